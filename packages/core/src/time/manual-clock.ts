import type { Cancel, Clock } from './clock'
import { type Duration, toMs } from './duration'
import { nextTurn } from './sleep'

interface Timer {
  readonly dueAt: number
  readonly callback: () => void
}

/**
 * A clock that moves only when told to, so that tests never sleep.
 *
 * @example
 * const clock = new ManualClock()
 * const limiter = createLimiter({ limit: 1, window: '1m', clock })
 * limiter.takeSync('ada')
 * await clock.advance('1m')
 * limiter.takeSync('ada').allowed // true
 */
export class ManualClock implements Clock {
  private nowMs = 0
  /** The last fires first. */
  private readonly timers: Timer[] = []
  private readonly startedAt: number

  /** @param options `date` is where its calendar starts: a Date, or ISO text. Default the present. */
  constructor({ date = new Date() }: { readonly date?: Date | string } = {}) {
    this.startedAt = new Date(date).getTime()
    if (Number.isNaN(this.startedAt)) {
      throw new RangeError(`A clock starts at a date such as '2027-01-31T23:59:00Z', not at ${String(date)}`)
    }
  }

  now(): number {
    return this.nowMs
  }

  date(): number {
    return this.startedAt + this.nowMs
  }

  schedule(delayMs: number, callback: () => void): Cancel {
    const timer = { dueAt: this.nowMs + Math.max(0, delayMs), callback }
    this.timers.splice(this.placeFor(timer.dueAt), 0, timer)
    return () => {
      const index = this.timers.indexOf(timer, this.placeFor(timer.dueAt))
      if (index >= 0) this.timers.splice(index, 1)
    }
  }

  /** Moves time on by a duration or by milliseconds. Waiters wake in order, and each runs at its own time. */
  async advance(by: Duration | number): Promise<void> {
    const endAt = this.timeAfter(by)
    // Each pause lets promises that are already settled run on, before time moves under them.
    await nextTurn()
    while (this.fireNext(endAt)) await nextTurn()
    this.nowMs = Math.max(this.nowMs, endAt)
  }

  /** The same with no pauses: timers fire at their own times, but code that awaits one runs only afterwards. */
  advanceSync(by: Duration | number): void {
    const endAt = this.timeAfter(by)
    while (this.fireNext(endAt));
    this.nowMs = Math.max(this.nowMs, endAt)
  }

  private timeAfter(by: Duration | number): number {
    const stepMs = typeof by === 'number' ? by : toMs(by)
    if (!Number.isFinite(stepMs) || stepMs < 0) {
      throw new RangeError(`A clock advances by milliseconds or a duration such as '5s', not by ${String(by)}`)
    }
    return this.nowMs + stepMs
  }

  /** Fires the next timer, if it is due by some time. */
  private fireNext(endAt: number): boolean {
    const timer = this.timers.at(-1)
    if (!timer || timer.dueAt > endAt) return false
    this.timers.pop()
    this.nowMs = timer.dueAt
    timer.callback()
    return true
  }

  /** The number of timers that are due after some time. */
  private placeFor(dueAt: number): number {
    let low = 0
    for (let high = this.timers.length; low < high;) {
      const middle = (low + high) >>> 1
      if (this.timers[middle]!.dueAt > dueAt) low = middle + 1
      else high = middle
    }
    return low
  }
}
