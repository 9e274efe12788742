import { performance } from 'node:perf_hooks'
import type { Cancel, Clock } from '../time/clock'

/** The loop is sampled this many times in each span of the maximum delay. */
const BEATS_PER_MAX_DELAY = 4
/** A turn this many times longer than the maximum is overload, not an ordinary burst. */
const ONSET_FACTOR = 3
/** Admissions are paced to leave the loop a little idle, which is what drains its queue. */
const TARGET_UTILIZATION = 0.97
/** Capacity is measured over at least this long, and if it can be, over this many calls. */
const MIN_SAMPLE_MS = 100
const MIN_SAMPLE_CALLS = 8
const MAX_SAMPLE_MS = 1_000
/** With no calls for this long, the sampling stops. */
const REST_AFTER_MS = 1_000

function idleMs(): number {
  return performance.eventLoopUtilization().idle
}

/**
 * Keeps the event loop's queue short when more is offered than the process can do.
 *
 * Node has no queue to measure: waiting requests sit in the kernel, and a call's work may come long after it was
 * admitted. So the shedder measures the busy time that a call costs, and in overload admits calls only as fast as that
 * cost can be worked off. Whatever the estimate, it refuses once the present turn of the loop is older than the maximum.
 */
export class LoadShedder {
  private overloaded = false
  /** The estimated work that has been admitted and not yet done. */
  private backlogMs = 0
  private backlogAt = 0
  private costMs = 0
  /** The last three measurements. The estimate is their median, which one long pause cannot move. */
  private readonly costs: number[] = []

  private sampleAt = 0
  private sampleIdleMs = 0
  private offered = 0
  private finished = 0

  private beatDueAt = Infinity
  private lastCallAt = 0
  private cancelBeat: Cancel | undefined

  constructor(
    private readonly clock: Clock,
    public maxDelayMs: number,
  ) {
    this.wake(clock.now())
  }

  /** Whether a call may pass. One that does must be reported to `finish`. */
  admits(now: number, priority: boolean): boolean {
    if (this.beatDueAt === Infinity) this.wake(now)
    this.lastCallAt = now
    this.offered++
    const { maxDelayMs, costMs } = this
    const lateMs = now - this.beatDueAt
    this.overloaded ||= lateMs > ONSET_FACTOR * maxDelayMs + costMs
    if (!this.overloaded) return true

    this.backlogMs = Math.max(0, this.backlogMs - (now - this.backlogAt) * TARGET_UTILIZATION)
    this.backlogAt = now
    const toleranceMs = priority ? ONSET_FACTOR * (maxDelayMs + costMs) : maxDelayMs
    if (lateMs > toleranceMs || this.backlogMs > toleranceMs) return false
    this.backlogMs += costMs
    return true
  }

  finish(): void {
    this.finished++
  }

  close(): void {
    this.cancelBeat?.()
  }

  private wake(now: number): void {
    this.lastCallAt = now
    this.startSample(now)
    this.scheduleBeat(now)
  }

  private scheduleBeat(now: number): void {
    const intervalMs = Math.max(1, this.maxDelayMs / BEATS_PER_MAX_DELAY)
    this.beatDueAt = now + intervalMs
    this.cancelBeat = this.clock.schedule(intervalMs, () => this.beat(), { background: true })
  }

  private beat(): void {
    const now = this.clock.now()
    const elapsedMs = now - this.sampleAt
    if (elapsedMs >= (this.finished >= MIN_SAMPLE_CALLS ? MIN_SAMPLE_MS : MAX_SAMPLE_MS)) this.endSample(now, elapsedMs)
    if (this.beatDueAt - this.lastCallAt < REST_AFTER_MS) return this.scheduleBeat(now)
    this.beatDueAt = Infinity
    this.overloaded = false
  }

  private endSample(now: number, elapsedMs: number): void {
    const busyMs = Math.max(0, elapsedMs - (idleMs() - this.sampleIdleMs))
    if (this.finished > 0) {
      if (this.costs.push(busyMs / this.finished) > 3) this.costs.shift()
      this.costMs = this.costs.toSorted((a, b) => a - b)[(this.costs.length - 1) >> 1]!
    }
    if (this.offered * this.costMs < elapsedMs * TARGET_UTILIZATION) this.overloaded = false
    this.startSample(now)
  }

  private startSample(now: number): void {
    this.sampleAt = now
    this.sampleIdleMs = idleMs()
    this.offered = this.finished = 0
  }
}
