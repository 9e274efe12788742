import type { App } from './app'
import type { Hub } from './hub'
import type { Instance } from './instance'
import type { Traffic } from './traffic'

/** What a request is about: one instance, or a whole app. */
export interface Selection {
  readonly app: App
  /** Its instances that are connected. */
  readonly instances: readonly Instance[]
  /** The one instance that was asked about, if any. */
  readonly picked: Instance | undefined
  readonly traffic: Traffic
  /** The latest second to show. */
  readonly second: number
}

export function select(hub: Hub, appName: string, instanceId: string | undefined): Selection {
  const app = hub.app(appName)
  const one = instanceId === undefined ? undefined : app.instance(instanceId)
  return {
    app,
    instances: app.connected().filter((instance) => !one || instance === one),
    picked: one,
    traffic: (one ?? app).traffic,
    second: hub.shownSecond(app),
  }
}
