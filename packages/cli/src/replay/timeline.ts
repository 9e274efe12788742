import { toMs } from '@spillway/core/internal'

const MAX_STEPS = 120
const ROUND_STEPS_MS = '1s 2s 5s 10s 30s 1m 2m 5m 10m 15m 30m 1h 2h 3h 6h 12h'.split(' ').map(toMs)
const DAY_MS = toMs('1d')

/** The time of a log, cut into round steps that fit a chart. */
export class Timeline {
  readonly startMs: number
  readonly stepMs: number
  private readonly steps: number

  constructor(firstMs: number, lastMs: number) {
    const leastMs = (lastMs - firstMs) / MAX_STEPS
    this.stepMs = ROUND_STEPS_MS.find((stepMs) => stepMs >= leastMs) ?? Math.ceil(leastMs / DAY_MS) * DAY_MS
    this.startMs = Math.floor(firstMs / this.stepMs) * this.stepMs
    this.steps = Math.floor((lastMs - this.startMs) / this.stepMs) + 1
  }

  /** A count of 0 for each step. */
  newCounts(): number[] {
    return new Array<number>(this.steps).fill(0)
  }

  /** Counts one event. A call may be refused in a queue after the log has ended, and is then in the last step. */
  count(counts: number[], timeMs: number): void {
    counts[Math.min(this.steps - 1, Math.floor((timeMs - this.startMs) / this.stepMs))]!++
  }
}
