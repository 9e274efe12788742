import type { CallKind, RefusalView } from '../api-types'
import type { Report } from '../protocol'
import { type MemoryBudget, SeriesMap } from './memory-budget'
import { CHART_SECONDS, Ring, TABLE_SECONDS } from './ring'
import { type Span, Timeline } from './timeline'

export const VITAL = { reports: 0, sumCpu: 1, maxCpu: 2, maxDelayMs: 3 } as const
export const AUTO = { limit: 0, inFlight: 1 } as const
const MAX_REFUSALS_KEPT = 100

/** The last five minutes of one instance, or of all of an app's. With no room left, new resources count in its totals only. */
export class Traffic {
  /** Kept separately, since a request may make many calls. */
  readonly totals: Readonly<Record<CallKind, Timeline>>
  readonly resources: SeriesMap<Timeline>
  /** By the JSON of `[resource, caller]`. */
  readonly callers: SeriesMap<Timeline>
  readonly vitals = new Ring(CHART_SECONDS, Object.keys(VITAL).length)
  /** By rule, summed over instances. */
  readonly autoLimits: SeriesMap<Ring>
  /** Oldest first. */
  readonly refusals: RefusalView[] = []

  /** @param resourceSeconds How long each resource's own statistics are kept. */
  constructor(
    budget: MemoryBudget,
    readonly resourceSeconds = CHART_SECONDS,
  ) {
    const timelines = (seconds: number): SeriesMap<Timeline> =>
      new SeriesMap(budget, Timeline.bytesFor(seconds), () => new Timeline(seconds, budget))
    this.totals = { requests: new Timeline(CHART_SECONDS, budget), calls: new Timeline(CHART_SECONDS, budget) }
    this.autoLimits = new SeriesMap(budget, Ring.bytesFor(CHART_SECONDS, 2), () => new Ring(CHART_SECONDS, 2))
    this.resources = timelines(resourceSeconds)
    this.callers = timelines(TABLE_SECONDS)
  }

  add(span: Span, { rows, status }: Report, refusals: readonly RefusalView[]): void {
    for (const row of rows) {
      if (row.caller === undefined) {
        this.totals[row.inbound ? 'requests' : 'calls'].add(span, row)
        this.resources.open(row.resource)?.add(span, row)
      } else {
        this.callers.open(JSON.stringify([row.resource, row.caller]))?.add(span, row)
      }
    }
    const { cells } = this.vitals
    for (let second = span.first; second <= span.last; second++) {
      const start = this.vitals.open(second)
      cells[start + VITAL.reports]! += 1
      cells[start + VITAL.sumCpu]! += status.cpu
      cells[start + VITAL.maxCpu] = Math.max(cells[start + VITAL.maxCpu]!, status.cpu)
      cells[start + VITAL.maxDelayMs] = Math.max(cells[start + VITAL.maxDelayMs]!, status.eventLoopDelayMs)
      for (const { rule, limit, inFlight } of status.autoLimits) {
        const ring = this.autoLimits.open(rule)
        if (!ring) continue
        ring.cells[ring.open(second) + AUTO.limit]! += limit
        ring.cells[ring.open(second) + AUTO.inFlight]! += inFlight
      }
    }
    this.refusals.push(...refusals)
    this.refusals.splice(0, this.refusals.length - MAX_REFUSALS_KEPT)
  }

  /** The kinds of call that the charts have at a second, requests first. */
  kindsAt(second: number): CallKind[] {
    return (['requests', 'calls'] as const).filter((kind) => this.totals[kind].newest > second - CHART_SECONDS)
  }

  /** Frees the newest second's histograms at once. Kept for a second, they would be promoted to V8's old generation. */
  closeSecond(): void {
    for (const timeline of this.resources.values()) timeline.closeSecond()
  }

  /** Frees the series that have expired at a second. */
  sweep(second: number): void {
    this.resources.dropOlderThan(second - this.resourceSeconds)
    this.callers.dropOlderThan(second - TABLE_SECONDS)
    this.autoLimits.dropOlderThan(second - CHART_SECONDS)
    for (const timeline of [...Object.values(this.totals), ...this.resources.values()])
      timeline.dropRulesOlderThan(second - CHART_SECONDS)
  }

  free(): void {
    this.sweep(Infinity)
  }
}
