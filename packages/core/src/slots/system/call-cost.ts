/** A sample lasts at least this long, and until this many calls have ended. */
const MIN_SAMPLE_MS = 100
const MIN_SAMPLE_CALLS = 8
const SAMPLES_KEPT = 3

function idleMs(): number {
  return performance.eventLoopUtilization().idle
}

/** Adds a sample to the latest ones, and gives their median. */
function medianWith(samples: number[], sample: number): number {
  if (samples.push(sample) > SAMPLES_KEPT) samples.shift()
  return samples.toSorted((a, b) => a - b)[(samples.length - 1) >> 1]!
}

/**
 * Measures how long the event loop is busy for each call that it completes: the inverse of the process's capacity. All
 * work counts, refusals and background jobs included, so admitting at this pace fills the loop and no more.
 */
export class CallCost {
  /** The median of the last samples, which one long pause cannot move. 0 until there is one. */
  ms = 0
  /** Likewise, the longest time between two marks: about as long as the dearest calls hold the loop. */
  longestMs = 0
  /** The share of the capacity that was asked for in the last sample. */
  demand = 0
  offered = 0
  finished = 0
  private readonly costs: number[] = []
  private readonly stretches: number[] = []
  private markedAt = 0
  private stretchMs = 0
  private startedAt = 0
  private idleAtStartMs = 0

  /** Starts a new sample. */
  restart(now: number): void {
    this.startedAt = this.markedAt = now
    this.idleAtStartMs = idleMs()
    this.offered = this.finished = this.stretchMs = 0
  }

  /** Notes that the loop has got round to something: a call's start or end, or a timer. */
  mark(now: number): void {
    this.stretchMs = Math.max(this.stretchMs, now - this.markedAt)
    this.markedAt = now
  }

  /** Ends the sample if it is large enough, and says whether it did. */
  sample(now: number): boolean {
    const elapsedMs = now - this.startedAt
    if (elapsedMs < MIN_SAMPLE_MS || this.finished < MIN_SAMPLE_CALLS) return false
    const busyMs = Math.max(0, elapsedMs - (idleMs() - this.idleAtStartMs))
    this.ms = medianWith(this.costs, busyMs / this.finished)
    this.longestMs = medianWith(this.stretches, this.stretchMs)
    this.demand = (this.offered * this.ms) / elapsedMs
    this.restart(now)
    return true
  }
}
