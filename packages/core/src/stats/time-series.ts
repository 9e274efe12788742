import { bucketOf, BUCKETS, type Histogram, percentile, toHistogram } from './histogram'
import type { Counts, Figures, SecondCounts } from './snapshot'

/** How many seconds are kept. */
export const HISTORY_SECONDS = 60

type Tally = Map<string, number> | undefined

function add(tally: Tally, name: string, count: number): Map<string, number> {
  return (tally ??= new Map<string, number>()).set(name, (tally.get(name) ?? 0) + count)
}

function merge(into: Tally, from: Tally): Tally {
  for (const [name, count] of from ?? []) into = add(into, name, count)
  return into
}

const NONE: Readonly<Record<string, number>> = Object.freeze({})

function toRecord(tally: Tally): Readonly<Record<string, number>> {
  return tally ? Object.fromEntries(tally) : NONE
}

/** Counters for some span of time. */
class Counters {
  admitted = 0
  refused = 0
  completed = 0
  errors = 0
  sumMs = 0
  byKind: Tally = undefined
  byRule: Tally = undefined
  dryRuns: Tally = undefined
  readonly times = new Float64Array(BUCKETS)

  add(other: Counters): this {
    this.admitted += other.admitted
    this.refused += other.refused
    this.completed += other.completed
    this.errors += other.errors
    this.sumMs += other.sumMs
    this.byKind = merge(this.byKind, other.byKind)
    this.byRule = merge(this.byRule, other.byRule)
    this.dryRuns = merge(this.dryRuns, other.dryRuns)
    for (let bucket = 0; bucket < BUCKETS; bucket++) this.times[bucket]! += other.times[bucket]!
    return this
  }

  clear(): void {
    this.admitted = this.refused = this.completed = this.errors = this.sumMs = 0
    this.byKind = this.byRule = this.dryRuns = undefined
    this.times.fill(0)
  }

  toCounts(histogram: Histogram = toHistogram(this.times)): Counts {
    const { admitted, refused, completed, errors, sumMs } = this
    return {
      admitted,
      refused,
      refusedByKind: toRecord(this.byKind),
      refusedByRule: toRecord(this.byRule),
      dryRunByRule: toRecord(this.dryRuns),
      completed,
      errors,
      responseTime: {
        sumMs,
        meanMs: completed > 0 ? sumMs / completed : 0,
        p50Ms: percentile(histogram, 0.5),
        p95Ms: percentile(histogram, 0.95),
        p99Ms: percentile(histogram, 0.99),
      },
    }
  }
}

/** The last minute of one stream of calls, by the second. It moves on when used, with no timer. */
export class TimeSeries {
  private inFlight = 0
  /** The end of the second that `current` counts. */
  private endsAt = -Infinity
  private readonly current = new Counters()
  /** All seconds before the current one. */
  private readonly earlier = new Counters()
  private readonly history: SecondCounts[] = []
  /** Refusals come in runs of one rule. The latest run is added to the tallies when it ends, or when they are read. */
  private readonly run = { kind: '', rule: '', length: 0 }

  /** A call comes into flight. A request is not `admitted` until it has passed every limiter. */
  begin(now: number, admitted: boolean): void {
    const counters = this.at(now)
    if (admitted) counters.admitted++
    this.inFlight++
  }

  admit(now: number): void {
    this.at(now).admitted++
  }

  refuse(now: number, kind: string, rule: string, dryRun: boolean): void {
    const counters = this.at(now)
    if (dryRun) return void (counters.dryRuns = add(counters.dryRuns, rule, 1))
    const { run } = this
    if (run.rule !== rule || run.kind !== kind) {
      this.tallyRun()
      run.rule = rule
      run.kind = kind
    }
    run.length++
    counters.refused++
  }

  /** A call leaves flight. One that never ran has no response time. */
  end(now: number, timeMs: number | undefined, errored: boolean): void {
    const counters = this.at(now)
    this.inFlight--
    if (timeMs === undefined) return
    counters.completed++
    counters.sumMs += timeMs
    counters.times[bucketOf(timeMs)]!++
    if (errored) counters.errors++
  }

  /** Whether it has nothing to show for the last minute. */
  isIdle(now: number): boolean {
    return this.inFlight === 0 && now >= this.endsAt + HISTORY_SECONDS * 1_000
  }

  /** @param seconds How many finished seconds to give, besides the present one. */
  figures(now: number, seconds: number): Figures {
    this.tallyRun()
    const total = new Counters().add(this.earlier).add(this.current)
    const histogram = toHistogram(total.times)
    const sinceMs = (Math.floor(now / 1_000) - seconds) * 1_000
    return {
      inFlight: this.inFlight,
      total: { ...total.toCounts(histogram), histogram },
      seconds: [...this.history, this.currentSecond()].filter(({ atMs }) => atMs >= sinceMs),
    }
  }

  private at(now: number): Counters {
    if (now >= this.endsAt) this.startSecond(now)
    return this.current
  }

  private startSecond(now: number): void {
    if (this.endsAt !== -Infinity) {
      this.tallyRun()
      if (this.history.push(this.currentSecond()) > HISTORY_SECONDS) this.history.shift()
      this.earlier.add(this.current)
      this.current.clear()
    }
    this.endsAt = (Math.floor(now / 1_000) + 1) * 1_000
  }

  private tallyRun(): void {
    const { run, current } = this
    if (run.length === 0) return
    current.byKind = add(current.byKind, run.kind, run.length)
    current.byRule = add(current.byRule, run.rule, run.length)
    run.length = 0
  }

  private currentSecond(): SecondCounts {
    return { atMs: this.endsAt - 1_000, inFlight: this.inFlight, ...this.current.toCounts() }
  }
}
