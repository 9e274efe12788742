import type { AppsView, CallerView, InstanceView, ResourceView } from '../api-types'
import type { Hub } from './hub'
import type { Selection } from './selection'

export function appsOf(hub: Hub): AppsView {
  const apps = Array.from(hub.apps.values(), (app) => {
    const connected = app.connected()
    const unwell = connected.filter(({ health }) => health !== 'healthy').length
    return { name: app.name, instances: connected.length, unwell }
  })
  return { apps: apps.sort((one, other) => one.name.localeCompare(other.name)) }
}

export function instancesOf(hub: Hub, { app, second }: Selection): InstanceView[] {
  const [kind = 'requests'] = app.traffic.kindsAt(second)
  return Array.from(app.instances.values(), ({ id, name, health, seenAt, status, traffic, rulesVersion }) => ({
    id,
    name,
    health,
    lastSeenMsAgo: Math.round(hub.clock.now() - seenAt),
    ...traffic.totals[kind].summary(second),
    eventLoopDelayMs: status?.eventLoopDelayMs,
    cpu: status?.cpu,
    keys: status?.keys,
    store: status?.store,
    storeBacklog: status?.storeBacklog,
    rulesVersion,
    rejectedSource: status?.sources.findLast(({ rejected }) => rejected)?.name,
  }))
}

export function resourcesOf({ traffic, second }: Selection): ResourceView[] {
  return Array.from(traffic.resources, ([resource, timeline]) => ({
    resource,
    inbound: timeline.inbound,
    ...timeline.summary(second),
    byRule: timeline.byRule(second),
  }))
}

export function callersOf({ traffic, second }: Selection): CallerView[] {
  return Array.from(traffic.callers, ([key, timeline]) => {
    const [resource, caller] = JSON.parse(key) as [string, string]
    return { resource, caller, ...timeline.summary(second) }
  })
}
