import { systemClock } from '../../time/clock'

/** A client may never settle a command whose connection broke. */
const STUCK_MS = 5_000

/** The commands of one repeated job that a client has yet to settle, whether or not they are still waited for. */
export class Unanswered {
  private count = 0
  private sentAt = 0

  /** Whether another command would only pile up behind the last. */
  get isStuck(): boolean {
    return this.count > 0 && systemClock.now() < this.sentAt + STUCK_MS
  }

  track<T>(answer: Promise<T>): Promise<T> {
    this.count++
    this.sentAt = systemClock.now()
    return answer.finally(() => this.count--)
  }
}
