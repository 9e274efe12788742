import type { ActivityView, AppsView, BreakerView, CallerView, InstanceView, ResourceView } from '../api-types'
import { MAX_LISTED } from '../protocol'
import type { Hub } from './hub'
import type { Ring } from './ring'
import type { Selection } from './selection'

/** Folds the items that share a key into one. */
export function mergeBy<T>(items: readonly T[], keyOf: (item: T) => unknown, merge: (one: T, other: T) => T): T[] {
  const merged = new Map<string, T>()
  for (const item of items) {
    const key = JSON.stringify(keyOf(item))
    const earlier = merged.get(key)
    merged.set(key, earlier ? merge(earlier, item) : item)
  }
  return [...merged.values()]
}

export function appsOf(hub: Hub): AppsView {
  const apps = Array.from(hub.apps.values(), (app) => {
    const connected = app.connected()
    const unwell = connected.filter(({ health }) => health !== 'healthy').length
    return { name: app.name, instances: connected.length, unwell }
  })
  return { apps: apps.sort((one, other) => one.name.localeCompare(other.name)) }
}

export function instancesOf(hub: Hub, { app, second }: Selection): InstanceView[] {
  return Array.from(app.instances.values(), ({ id, name, health, seenAt, status, traffic }) => ({
    id,
    name,
    health,
    lastSeenMsAgo: Math.round(hub.clock.now() - seenAt),
    ...traffic.total.summary(second),
    eventLoopDelayMs: status?.eventLoopDelayMs,
    cpu: status?.cpu,
    keys: status?.keys,
    store: status?.store,
    rulesVersion: status?.rulesVersion,
    rejectedSource: status?.rejectedSource,
  }))
}

export function resourcesOf({ traffic, second }: Selection): ResourceView[] {
  return Array.from(traffic.resources, ([resource, timeline]) => ({ resource, ...timeline.summary(second) }))
}

export function callersOf({ traffic, second }: Selection): CallerView[] {
  return Array.from(traffic.callers, ([key, timeline]) => {
    const [resource, caller] = JSON.parse(key) as [string, string]
    return { resource, caller, ...timeline.summary(second) }
  })
}

export function activityOf({ instances, traffic, second }: Selection): ActivityView {
  const statuses = instances.flatMap(({ status }) => status ?? [])
  const counts = (rings: ReadonlyMap<string, Ring> | undefined, dryRun: boolean): ActivityView['byRule'] =>
    Array.from(rings ?? [], ([rule, ring]) => ({ rule, dryRun, count: Math.round(ring.sum(second)) }))

  const breakers = new Map<string, BreakerView>()
  for (const { rule, resource, state } of statuses.flatMap((status) => status.breakers)) {
    const key = JSON.stringify([rule, resource])
    if (!breakers.has(key)) breakers.set(key, { rule, resource, states: { closed: 0, open: 0, 'half-open': 0 } })
    breakers.get(key)!.states[state]++
  }

  return {
    byRule: [...counts(traffic.total.refusedBy, false), ...counts(traffic.total.dryRunBy, true)],
    refusals: traffic.refusals.toReversed(),
    breakers: [...breakers.values()],
    queues: mergeBy(
      statuses.flatMap(({ queues }) => queues),
      ({ rule }) => rule,
      (one, other) => ({ ...one, waiting: one.waiting + other.waiting }),
    ),
    hotKeys: mergeBy(
      statuses.flatMap(({ hotKeys }) => hotKeys),
      ({ rule, key }) => [rule, key],
      (one, other) => ({ ...one, admitted: one.admitted + other.admitted, refused: one.refused + other.refused }),
    )
      .sort((one, other) => other.admitted + other.refused - one.admitted - one.refused)
      .slice(0, MAX_LISTED),
  }
}
