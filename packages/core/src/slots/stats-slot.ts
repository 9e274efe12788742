import { type ActiveRule, isFlowRule } from '../rules/active-rule'
import { displayKey } from '../rules/keys'
import { ResourceStats } from '../stats/resource-stats'
import type { Snapshot } from '../stats/snapshot'
import type { TimeSeries } from '../stats/time-series'
import { TopKeys } from '../stats/top-keys'
import type { Call, Objection } from './call'
import type { Slot, Step } from './slot'

const HOT_KEYS_SHOWN = 20

/** One series for most calls, and a list for one that has a caller or an entrance too. */
type Counted = TimeSeries | TimeSeries[]

/** Counts calls by resource, caller and entrance, and finds the busiest keys of each rule. */
export class StatsSlot implements Slot, Step<Counted> {
  readonly name = 'stats'
  private readonly stats = new ResourceStats()
  private rules: readonly ActiveRule[] = []
  private namedResources = new Set<string>()
  /** By rule id. */
  private readonly hotKeys = new Map<string, TopKeys>()

  attach(): Step {
    return this
  }

  load(rules: readonly ActiveRule[]): void {
    this.rules = rules
    this.namedResources = new Set(rules.map(({ pattern }) => pattern.text))
    const ids = new Set(rules.map(({ id }) => id))
    for (const id of this.hotKeys.keys()) if (!ids.has(id)) this.hotKeys.delete(id)
  }

  start(call: Call): Counted {
    const counted = this.seriesOf(call)
    if (!Array.isArray(counted)) counted.admit(call.now)
    else for (const series of counted) series.admit(call.now)
    this.countKeys(call, true)
    return counted
  }

  refused(call: Call, { block, dryRun }: Objection): void {
    const counted = this.seriesOf(call)
    if (!Array.isArray(counted)) counted.refuse(call.now, block.kind, block.rule, dryRun)
    else for (const series of counted) series.refuse(call.now, block.kind, block.rule, dryRun)
    if (!dryRun) this.countKeys(call, false)
  }

  exit({ now, startedAt, errored, cancelled }: Call, counted: Counted): void {
    if (cancelled) for (const series of [counted].flat()) series.cancel(now)
    else if (!Array.isArray(counted)) counted.complete(now, now - startedAt, errored)
    else for (const series of counted) series.complete(now, now - startedAt, errored)
  }

  report(snapshot: Snapshot, seconds: number): void {
    snapshot.resources = this.stats.figures(snapshot.nowMs, seconds)
    const rules = new Map(this.rules.filter(isFlowRule).map((rule) => [rule.id, rule]))
    snapshot.hotKeys = [...rules.values()].flatMap(({ id, label, masked }) => {
      const top = this.hotKeys.get(id)?.top(HOT_KEYS_SHOWN, snapshot.nowMs) ?? []
      const keys = top.map((counts) => ({ ...counts, key: displayKey(counts.key, masked) }))
      return keys.length > 0 ? [{ rule: label, keys }] : []
    })
  }

  private seriesOf({ resource, caller, entrance, now }: Call): Counted {
    const { stats } = this
    const series = stats.find(resource) ?? stats.open(resource, now, this.namedResources.has(resource))
    if (caller === undefined && entrance.resource === resource) return series
    const counted: TimeSeries[] = [series]
    if (caller !== undefined) counted.push(stats.branch(series.callers, caller, now))
    if (entrance.resource !== resource) counted.push(stats.branch(series.entrances, entrance.resource, now))
    return counted
  }

  /** A key counts as refused only where its own rule objected. */
  private countKeys({ charges, now }: Call, admitted: boolean): void {
    for (const { quota, key, allowed } of charges) {
      if (!quota.keyed || (allowed && !admitted)) continue
      let top = this.hotKeys.get(quota.id)
      if (!top) this.hotKeys.set(quota.id, (top = new TopKeys()))
      top.add(key, allowed, now)
    }
  }
}
