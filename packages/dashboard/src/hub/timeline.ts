import { percentile } from '@spillway/core/internal'
import type { RuleCount, Summary } from '../api-types'
import { MAX_HISTOGRAM_BUCKETS, type Row } from '../protocol'
import { type MemoryBudget, SeriesMap } from './memory-budget'
import { Ring } from './ring'

/** The first six are in the order of a row's totals. */
export const COLUMN = { admitted: 0, refused: 1, errors: 2, completed: 3, sumMs: 4, inFlight: 5, p95Ms: 6 } as const
const COLUMNS = 7

/** The seconds that one report covers. They are several if a tick was missed, and then share its counts evenly. */
export interface Span {
  readonly first: number
  readonly last: number
}

type RuleRings = SeriesMap<Ring>

/** The statistics of one stream of calls, second by second. */
export class Timeline {
  /** For a resource: whether its calls are requests. */
  inbound = false
  refusedBy: RuleRings | undefined
  dryRunBy: RuleRings | undefined
  private readonly ring: Ring
  /** The newest second's response times from all who have reported it, since percentiles cannot be added up. */
  private times: number[] = []

  static bytesFor(seconds: number): number {
    return Ring.bytesFor(seconds, COLUMNS)
  }

  constructor(
    private readonly seconds: number,
    private readonly budget: MemoryBudget,
  ) {
    this.ring = new Ring(seconds, COLUMNS)
  }

  get newest(): number {
    return this.ring.newest
  }

  add({ first, last }: Span, { inbound = false, totals, times, refusedBy, dryRunBy }: Row): void {
    const { ring } = this
    this.inbound ||= inbound
    const share = 1 / (last - first + 1)
    if (last > ring.newest) this.closeSecond()
    for (let second = first; second <= last; second++) {
      const start = ring.open(second)
      for (let column = 0; column < COLUMN.inFlight; column++) ring.cells[start + column]! += totals[column]! * share
      ring.cells[start + COLUMN.inFlight]! += totals[COLUMN.inFlight]
      if (refusedBy) tally((this.refusedBy ??= this.ruleRings()), second, refusedBy, share)
      if (dryRunBy) tally((this.dryRunBy ??= this.ruleRings()), second, dryRunBy, share)
    }
    if (times && last === ring.newest) this.mergeTimes(times)
  }

  /** Says that no more will be added to the newest second. */
  closeSecond(): void {
    this.storePercentile()
    this.times.length = 0
  }

  get(second: number, column: number): number {
    if (column === COLUMN.p95Ms && second === this.ring.newest) this.storePercentile()
    return this.ring.get(second, column)
  }

  summary(until: number): Summary {
    const sum = (column: number): number => this.ring.sum(until, column)
    const completed = sum(COLUMN.completed)
    return {
      admitted: Math.round(sum(COLUMN.admitted)),
      refused: Math.round(sum(COLUMN.refused)),
      errors: Math.round(sum(COLUMN.errors)),
      meanMs: completed > 0 ? sum(COLUMN.sumMs) / completed : null,
      inFlight: this.ring.get(until, COLUMN.inFlight),
    }
  }

  /** What each rule refused in the span of the tables, or would have. Most first. */
  byRule(until: number): RuleCount[] {
    const counts = (rings: RuleRings | undefined, dryRun: boolean): RuleCount[] =>
      Array.from(rings ?? [], ([rule, ring]) => ({ rule, dryRun, count: Math.round(ring.sum(until)) }))
        .filter(({ count }) => count > 0)
        .sort((one, other) => other.count - one.count)
    return [...counts(this.refusedBy, false), ...counts(this.dryRunBy, true)]
  }

  dropRulesOlderThan(second: number): void {
    this.refusedBy?.dropOlderThan(second)
    this.dryRunBy?.dropOlderThan(second)
  }

  free(): void {
    this.dropRulesOlderThan(Infinity)
  }

  /** Both lists are in rising order of their bounds. */
  private mergeTimes(added: readonly number[]): void {
    const { times } = this
    for (let from = 0, to = 0; from < added.length; from += 2) {
      while (to < times.length && times[to]! < added[from]!) to += 2
      if (times[to] === added[from]) times[to + 1]! += added[from + 1]!
      else if (to === times.length && to < 2 * MAX_HISTOGRAM_BUCKETS) times.push(added[from]!, added[from + 1]!)
      else if (times.length < 2 * MAX_HISTOGRAM_BUCKETS) times.splice(to, 0, added[from]!, added[from + 1]!)
    }
  }

  private storePercentile(): void {
    const { ring, times } = this
    if (times.length === 0) return
    const histogram: [number, number][] = []
    for (let i = 0; i < times.length; i += 2) histogram.push([times[i]!, times[i + 1]!])
    ring.cells[ring.open(ring.newest) + COLUMN.p95Ms] = percentile(histogram, 0.95)
  }

  private ruleRings(): RuleRings {
    return new SeriesMap(this.budget, Ring.bytesFor(this.seconds, 1), () => new Ring(this.seconds, 1))
  }
}

function tally(rings: RuleRings, second: number, counts: readonly [string, number][], share: number): void {
  for (const [rule, count] of counts) {
    const ring = rings.open(rule)
    if (ring) ring.cells[ring.open(second)]! += count * share
  }
}
