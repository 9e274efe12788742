import type { ActiveRule } from '../rules/compile'
import type { RequestRecord } from '../stats/request-record'
import { type ResourceSeries, ResourceStats } from '../stats/resource-stats'
import type { Snapshot } from '../stats/snapshot'
import type { TimeSeries } from '../stats/time-series'
import type { Call, Objection } from './call'
import type { ClientStats } from './client-stats'
import type { Scope, Slot, Step } from './slot'

type Counted = readonly TimeSeries[] | undefined

/**
 * Counts calls by resource, caller and entrance, and by client. A request brings a record of
 * its own. That is only placed here: the request's state fills it in, once the answer is known.
 */
export class StatsSlot implements Slot, Step<Counted> {
  readonly name = 'stats'
  private readonly stats = new ResourceStats()
  private namedResources = new Set<string>()

  constructor(private readonly clients: ClientStats) {}

  attach({ rules }: Scope): Step<Counted> {
    const fair = rules.filter(({ clients, dryRun }) => clients && !dryRun)
    const lists = rules.filter((rule) => rule.kind === 'access')
    if (fair.length + lists.length === 0) return this
    return {
      start: (call) => {
        for (const rule of fair) this.clients.countShare(call, rule, true)
        return this.start(call)
      },
      refused: (call, objection) => {
        for (const rule of fair) if (rule.label === objection.block.rule) this.clients.countShare(call, rule, false)
        for (const rule of lists) if (rule.label === objection.block.rule) this.clients.countDenied(call, rule)
        this.refused(call, objection)
      },
      exit: (call, counted) => this.exit(call, counted),
    }
  }

  load(rules: readonly ActiveRule[]): void {
    this.namedResources = new Set(rules.map(({ pattern }) => pattern.text))
    this.clients.load(rules)
  }

  start(call: Call): Counted {
    this.clients.countKeys(call, true)
    if (call.record) return void this.place(call, call.record)
    const counted = this.seriesOf(call)
    for (let i = 0; i < counted.length; i++) counted[i]!.begin(call.now, true)
    return counted
  }

  refused(call: Call, { block, dryRun }: Objection): void {
    if (!dryRun) this.clients.countKeys(call, false)
    if (call.record && !dryRun) return this.place(call, call.record)
    const counted = this.seriesOf(call)
    for (let i = 0; i < counted.length; i++) counted[i]!.refuse(call.now, block.kind, block.rule, dryRun)
  }

  exit(call: Call, counted: Counted): void {
    if (!counted) return
    const timeMs = call.ran ? call.responseTimeMs(call.now) : undefined
    for (let i = 0; i < counted.length; i++) counted[i]!.end(call.now, timeMs, call.errored)
  }

  report(snapshot: Snapshot, seconds: number): void {
    snapshot.resources = this.stats.figures(snapshot.nowMs, seconds)
    this.clients.report(snapshot)
  }

  /** The series of a resource, whoever calls it. */
  seriesNamed(resource: string, now: number): ResourceSeries {
    return this.stats.find(resource) ?? this.stats.open(resource, now, this.namedResources.has(resource))
  }

  /** The call of `protect` knows the route and the caller best, even if a limiter came before it. */
  private place(call: Call, record: RequestRecord): void {
    if (!record.placed || call.resource === record.resource) record.place(this.seriesOf(call), call.now)
  }

  private seriesOf(call: Call): readonly TimeSeries[] {
    const { stats } = this
    const { caller, entrance, now } = call
    const resource = call.record?.resource ?? call.resource
    const series = this.seriesNamed(resource, now)
    series.inbound ||= call.inbound || call.record !== undefined
    const nested = entrance.resource !== call.resource && entrance.resource !== resource
    if (caller === undefined && !nested) return series.alone
    const counted: TimeSeries[] = [series]
    if (caller !== undefined) counted.push(stats.branch(series.callers, caller, now))
    if (nested) counted.push(stats.branch(series.entrances, entrance.resource, now))
    return counted
  }
}
