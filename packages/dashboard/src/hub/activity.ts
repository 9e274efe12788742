import type { ActivityView, BreakerView, RefusalView, RuleActivity } from '../api-types'
import { busiest } from '../instance/status'
import type { Status } from '../protocol'
import { mergeBy } from './merge-by'
import { TABLE_SECONDS } from './ring'
import type { Selection } from './selection'

/** For each rule: how many of the resources and clients that it refuses are named. */
const MAX_NAMED = 3

type KeyCounts = Status['hotKeys'][number]

function sumKeys<T extends KeyCounts>(keys: readonly T[]): T[] {
  const sum = (one: T, other: T): T => ({
    ...one,
    admitted: one.admitted + other.admitted,
    refused: one.refused + other.refused,
  })
  return busiest(mergeBy(keys, ({ rule, key }) => [rule, key], sum))
}

function breakersOf(statuses: readonly Status[]): BreakerView[] {
  const all = statuses.flatMap(({ breakers }) => breakers)
  return Array.from(Map.groupBy(all, ({ rule, resource }) => JSON.stringify([rule, resource])).values(), (same) => {
    const states = { closed: 0, open: 0, 'half-open': 0 }
    for (const { state } of same) states[state]++
    const { rule, resource } = same[0]!
    return { rule, resource, states, forced: same.filter(({ forced }) => forced).length }
  })
}

/** Whom a rule refuses most: by the counts of its keys where it has those, and else by the sample. */
function clientsOf(counted: readonly KeyCounts[], sampled: readonly RefusalView[]): string[] {
  const fromCounts = counted.filter(({ refused }) => refused > 0).sort((one, other) => other.refused - one.refused)
  if (fromCounts.length > 0) return fromCounts.map(({ key }) => key)
  const fromSample = Map.groupBy(
    sampled.flatMap(({ key, caller }) => key ?? caller ?? []),
    (key) => key,
  )
  return [...fromSample].sort(([, one], [, other]) => other.length - one.length).map(([key]) => key)
}

/** What each rule has refused in the last minute, where and whom: on one resource, or on all. */
function rulesOf({ traffic, second }: Selection, only: string | undefined, keys: readonly KeyCounts[]): RuleActivity[] {
  const keyOf = ({ rule, dryRun }: { rule: string; dryRun?: boolean }): string => `${dryRun === true} ${rule}`
  const places = [...traffic.resources]
    .flatMap(([resource, timeline]) => timeline.byRule(second).map((it) => ({ ...it, resource })))
    .sort((one, other) => other.count - one.count)
  const counts =
    only === undefined
      ? mergeBy(
          Object.values(traffic.totals).flatMap((timeline) => timeline.byRule(second)),
          keyOf,
          (one, other) => ({ ...one, count: one.count + other.count }),
        )
      : (traffic.resources.get(only)?.byRule(second) ?? [])
  const isRelevant = ({ at, resource }: RefusalView): boolean =>
    at > Date.now() - TABLE_SECONDS * 1_000 && resource === (only ?? resource)
  const placesByRule = Map.groupBy(places, keyOf)
  const keysByRule = Map.groupBy(keys, keyOf)
  const sampleByRule = Map.groupBy(traffic.refusals.filter(isRelevant), keyOf)
  return counts.map((it) => {
    const resources = placesByRule.get(keyOf(it)) ?? []
    // Keys are counted by rule, so they say nothing of one resource among several.
    const counted = only !== undefined && resources.length > 1 ? [] : (keysByRule.get(keyOf(it)) ?? [])
    return {
      ...it,
      resources: resources.slice(0, MAX_NAMED).map(({ resource, count }) => ({ resource, count })),
      resourceCount: resources.length,
      clients: clientsOf(counted, sampleByRule.get(keyOf(it)) ?? []).slice(0, MAX_NAMED),
    }
  })
}

/** All that is going on besides the counts of calls. With a resource, `byRule` and `refusals` are of that one. */
export function activityOf(selection: Selection, resource: string | undefined): ActivityView {
  const { app, instances, traffic } = selection
  const statuses = instances.flatMap(({ status }) => status ?? [])
  const hotKeys = sumKeys(statuses.flatMap((status) => status.hotKeys))
  const fairShares = sumKeys(statuses.flatMap((status) => status.fairShares))
  const pauses = Map.groupBy(
    statuses.flatMap((status) => status.pauses),
    (pause) => pause.resource,
  )
  return {
    instances: statuses.length,
    byRule: rulesOf(selection, resource, [...hotKeys, ...fairShares]),
    refusals: traffic.refusals.filter((it) => it.resource === (resource ?? it.resource)).reverse(),
    breakers: breakersOf(statuses),
    queues: mergeBy(
      statuses.flatMap(({ queues }) => queues),
      ({ rule }) => rule,
      (one, other) => ({ ...one, waiting: one.waiting + other.waiting }),
    ),
    pauses: Array.from(pauses, ([resource, same]) => ({
      resource,
      leftMs: Math.max(...same.map(({ leftMs }) => leftMs)),
      instances: same.length,
    })),
    hotKeys,
    fairShares,
    store: {
      down: statuses.filter(({ store }) => store === 'down').length,
      backlog: statuses.reduce((sum, { storeBacklog }) => sum + storeBacklog, 0),
    },
    actions: app.actions,
  }
}
