const START = 20
/** The limit is this many times the calls that the resource serves at once, so that it never waits for one. */
const HEADROOM = 1.35
/** Beyond these, latency over the baseline says that the resource has changed. */
const LEAST_RATIO = 1
const MOST_RATIO = 1.75
/** So does this, in two samples running. */
const SLOW_RATIO = 1.68
/** So does a throughput that is this many times above or below the full one. */
const THROUGHPUT_CHANGE = 1.3
/** The first samples at a steady limit add to what is known of the full throughput. */
const REFINING_SAMPLES = 3
/** A limit is in use if this share of the calls takes its last slot, and is what holds calls back at the second. */
const IN_USE = 0.01
const BINDING = 0.5
const SMOOTHING = 0.25
const STEP_UP = 2
/** From a limit that was right until now, since all that it adds may go to the resource's queue. */
const CAREFUL_STEP_UP = 1.5
const STEP_DOWN = 0.65
/** With this share of the full throughput or less, no call queues in the resource. */
const BELOW_CAPACITY = 0.85
/** A baseline is measured again after this many samples, since a resource can change in ways that show nowhere else. */
const BASELINE_SAMPLES = 80
/** The error that a long sample's mean may have, and the bounds on its calls. */
const PRECISION = 0.07
const SHORT_CALLS = 50
const LONG_CALLS = 400
/** Calls that queue have similar times, so a few of them can look precise although their throughput is not. */
const BASELINE_CALLS = 200

/** What some calls at one limit have shown. Latency is by Little's law, which counts the calls that have not ended too. */
class Sample {
  busyMs = 0
  /** The sum of the calls in flight over time. */
  callMs = 0
  admitted = 0
  filled = 0
  /** The calls that say something of the resource's speed, and those among them that succeeded. */
  ended = 0
  served = 0
  private sumMs = 0
  private sumOfSquares = 0

  get latencyMs(): number {
    return this.callMs / Math.max(this.served, 1)
  }

  get throughput(): number {
    return Math.max(this.served, 1) / this.busyMs
  }

  get inFlight(): number {
    return this.callMs / this.busyMs
  }

  get pressure(): number {
    return this.filled / Math.max(this.admitted, 1)
  }

  /** How many calls give a precise mean, if they vary as these do. */
  get preciseCalls(): number {
    const variation = (this.sumOfSquares * this.served) / this.sumMs ** 2 - 1
    return Math.min(variation / PRECISION ** 2 || 0, LONG_CALLS)
  }

  serve(timeMs: number): void {
    this.served++
    this.sumMs += timeMs
    this.sumOfSquares += timeMs ** 2
  }
}

type Phase =
  | { readonly name: 'up'; readonly lower: Sample }
  | { readonly name: 'down'; readonly full: Sample[] }
  /** `baseline` was taken below capacity, and `full` at it. */
  | { readonly name: 'steady'; readonly baseline: Sample; readonly full: Sample[]; age: number; wasSlow: boolean }
  | { readonly name: 'idle' }

/**
 * Finds the number of calls in flight at which a resource gives its full throughput without queueing.
 *
 * Latency alone cannot tell a queue from slower work, so it searches. It raises the limit until latency rises in place of
 * throughput, then lowers it until throughput falls. The latency there is the baseline, and the limit is then the full
 * throughput times the baseline. It stays there until latency or throughput changes. A limit that
 * is not in use is left alone.
 */
export class AutoLimit {
  inFlight = 0
  private level: number
  private phase: Phase = { name: 'idle' }
  private sample = new Sample()
  /** The calls that must end before a sample begins, because they were admitted under another limit. */
  private settling = 0
  private markedAt = 0
  /** The last latency that had no queue in it, as far as is known. */
  private calmMs = 0

  constructor(
    private min: number,
    private max: number,
  ) {
    this.level = this.bounded(START)
  }

  get limit(): number {
    return Math.round(this.level)
  }

  setBounds(min: number, max: number): void {
    this.min = min
    this.max = max
    this.level = this.bounded(this.level)
  }

  begin(now: number): void {
    this.mark(now)
    this.sample.admitted++
    if (++this.inFlight >= this.limit) this.sample.filled++
  }

  /** A call that fails in less than half the usual time has not been served, and says nothing. */
  end(now: number, timeMs: number, result: 'success' | 'error' | 'other'): void {
    this.mark(now)
    this.inFlight--
    if (result !== 'success' && !(timeMs > this.calmMs / 2 && this.calmMs > 0)) return
    if (this.settling > 0) {
      if (this.inFlight < this.limit && --this.settling === 0) this.sample = new Sample()
      return
    }
    const { sample } = this
    sample.ended++
    if (result !== 'error') sample.serve(timeMs)
    if (sample.ended >= Math.max(SHORT_CALLS, 2 * sample.inFlight, sample.preciseCalls / 2) && sample.busyMs > 0)
      this.judge(sample)
  }

  private mark(now: number): void {
    const elapsedMs = this.inFlight > 0 ? now - this.markedAt : 0
    this.sample.busyMs += elapsedMs
    this.sample.callMs += elapsedMs * this.inFlight
    this.markedAt = now
  }

  /** Moves on, or leaves the sample to grow. */
  private judge(sample: Sample): void {
    const { phase } = this
    if (phase.name === 'up') return this.judgeUp(sample, phase.lower)
    if (sample.pressure < IN_USE) return this.rest(sample)
    if (phase.name === 'idle') return this.stepUp(sample)
    return phase.name === 'down' ? this.judgeDown(sample, phase.full) : this.judgeSteady(sample, phase)
  }

  private rest(sample: Sample): void {
    if (sample.served === sample.ended) this.calmMs = sample.latencyMs
    this.move(this.level, this.phase.name === 'steady' ? this.phase : { name: 'idle' })
  }

  private stepUp(sample: Sample): void {
    const step = this.phase.name === 'steady' ? CAREFUL_STEP_UP : STEP_UP
    this.calmMs ||= sample.latencyMs
    // Where the limit cannot rise, or most calls fail, only a lower one can show anything.
    if (this.level >= this.max || sample.served < sample.ended / 2) this.stepDown([sample])
    else this.move(this.level * step, { name: 'up', lower: sample })
  }

  private judgeUp(sample: Sample, lower: Sample): void {
    const queues = sample.latencyMs / lower.latencyMs > Math.sqrt(Math.max(sample.inFlight / lower.inFlight, 1.3))
    if (queues && (lower.pressure > BINDING || sample.pressure >= IN_USE)) this.stepDown([sample], lower.inFlight)
    else if (sample.pressure < IN_USE) this.rest(sample)
    else this.stepUp(sample)
  }

  /** @param full The samples at which the resource gave its full throughput. */
  private stepDown(full: Sample[], from: number = full.at(-1)!.inFlight): void {
    const expected = throughputOf(full) * this.calmMs
    this.move(Math.min(from * STEP_DOWN, Math.max(from * STEP_DOWN ** 2, expected)), { name: 'down', full })
  }

  private judgeDown(sample: Sample, full: Sample[]): void {
    const throughput = throughputOf(full)
    if (sample.throughput > BELOW_CAPACITY * throughput && this.limit > this.min)
      return this.stepDown([...full, sample])
    if (sample.ended < Math.max(BASELINE_CALLS, sample.preciseCalls)) return
    this.calmMs = sample.latencyMs
    this.move(HEADROOM * throughput * sample.latencyMs, {
      name: 'steady',
      baseline: sample,
      full,
      age: 0,
      wasSlow: false,
    })
  }

  private judgeSteady(sample: Sample, phase: Phase & { readonly name: 'steady' }): void {
    const { baseline, full, age, wasSlow } = phase
    const ratio = sample.latencyMs / baseline.latencyMs
    if (sample.ended < baseline.preciseCalls && ratio < 1.5 * MOST_RATIO) return
    const isBinding = sample.pressure > BINDING
    // The descent went by short samples, and may have stopped too early.
    const wasAtCapacity = baseline.throughput > BELOW_CAPACITY * sample.throughput && baseline.inFlight > this.min + 0.5
    if (age === 0 && isBinding && wasAtCapacity) return this.stepDown([sample, baseline])
    if (isBinding && age < REFINING_SAMPLES) full.push(sample)
    const gain = sample.throughput / throughputOf(full)
    const isSlow = ratio > SLOW_RATIO
    const hasChanged =
      ratio > MOST_RATIO ||
      (isSlow && wasSlow) ||
      gain > THROUGHPUT_CHANGE ||
      (isBinding && gain < 1 / THROUGHPUT_CHANGE) ||
      (isBinding && ratio < LEAST_RATIO * Math.min(1, this.limit / this.level) ** 2 && this.level < this.max)
    if (hasChanged || age >= BASELINE_SAMPLES) return this.stepUp(sample)
    const wanted = (HEADROOM * this.limit) / ratio
    this.move(this.level + (wanted - this.level) * SMOOTHING, { ...phase, age: age + 1, wasSlow: isSlow })
  }

  private move(level: number, phase: Phase): void {
    const before = this.limit
    this.level = this.bounded(level)
    this.phase = phase
    this.sample = new Sample()
    if (Math.abs(this.limit - before) > before / 5) this.settling = this.limit
  }

  private bounded(level: number): number {
    return Math.min(Math.max(level, this.min), this.max)
  }
}

function throughputOf(samples: readonly Sample[]): number {
  const sum = (valueOf: (sample: Sample) => number): number => samples.reduce((total, it) => total + valueOf(it), 0)
  return (
    Math.max(
      sum(({ served }) => served),
      1,
    ) / sum(({ busyMs }) => busyMs)
  )
}
