import type { Clock } from '@spillway/core'

/** The database's clock, carried forward from its replies. It lags by the time that the quickest of them took to come. */
export class ServerTime {
  private offsetMs = -Infinity

  constructor(private readonly clock: Clock) {}

  now(): number {
    return this.clock.now() + this.offsetMs
  }

  /**
   * Takes in the time in a reply.
   * @param expected What `now` gave before the query was sent.
   */
  note(time: number, expected: number): void {
    const offsetMs = time - this.clock.now()
    if (offsetMs > this.offsetMs || time < expected) this.offsetMs = offsetMs
  }
}
