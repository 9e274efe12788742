import type { RefusalView } from '../api-types'
import type { Report } from '../protocol'
import { type Allowance, SeriesMap } from './allowance'
import { CHART_SECONDS, Ring, TABLE_SECONDS } from './ring'
import { type Span, Timeline } from './timeline'

export const VITAL = { reports: 0, sumCpu: 1, maxCpu: 2, maxDelayMs: 3 } as const
const MAX_REFUSALS_KEPT = 100

/** The last five minutes of one instance, or of all of an app's. With no room left, new resources count in its total only. */
export class Traffic {
  readonly total: Timeline
  readonly resources: SeriesMap<Timeline>
  /** By the JSON of `[resource, caller]`. */
  readonly callers: SeriesMap<Timeline>
  readonly vitals = new Ring(CHART_SECONDS, Object.keys(VITAL).length)
  /** Oldest first. */
  readonly refusals: RefusalView[] = []

  /** @param resourceSeconds How long each resource's own figures are kept. */
  constructor(
    allowance: Allowance,
    readonly resourceSeconds = CHART_SECONDS,
  ) {
    const timelines = (seconds: number): SeriesMap<Timeline> =>
      new SeriesMap(allowance, Timeline.bytesFor(seconds), () => new Timeline(seconds, allowance))
    this.total = new Timeline(CHART_SECONDS, allowance)
    this.resources = timelines(resourceSeconds)
    this.callers = timelines(TABLE_SECONDS)
  }

  add(span: Span, { rows, status }: Report, refusals: readonly RefusalView[]): void {
    for (const row of rows) {
      if (row.caller === undefined) {
        this.total.add(span, row)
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
    }
    this.refusals.push(...refusals)
    this.refusals.splice(0, this.refusals.length - MAX_REFUSALS_KEPT)
  }

  /** Lets go of the newest second's response times at once. Held for a second, a cluster's would fill the old heap. */
  closeSecond(): void {
    for (const timeline of this.resources.values()) timeline.closeSecond()
  }

  /** Frees all that has nothing to show at a second. */
  sweep(second: number): void {
    this.resources.dropOlderThan(second - this.resourceSeconds)
    this.callers.dropOlderThan(second - TABLE_SECONDS)
    for (const timeline of [this.total, ...this.resources.values()]) timeline.dropRulesOlderThan(second - CHART_SECONDS)
  }

  free(): void {
    this.sweep(Infinity)
  }
}
