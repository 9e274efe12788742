import type { Clock } from '@spillway/core'
import type { Cancel } from '@spillway/core/internal'
import { HttpError } from '../http-error'
import { MemoryBudget } from './memory-budget'
import { App } from './app'
import { Instance, type Channel } from './instance'
import { CHART_SECONDS } from './ring'
import { Traffic } from './traffic'

const MAX_APPS = 200
const MAX_INSTANCES = 2_000
/** Sums have memory of their own, so that no number of instances can crowd them out. */
const APP_HISTORY_BYTES = 64 * 2 ** 20
const INSTANCE_HISTORY_BYTES = 192 * 2 ** 20
/** One resource on one instance is most of what a large cluster stores, and the least often looked at. */
const INSTANCE_RESOURCE_SECONDS = 120
/** How long a second waits for the slowest instance before it is shown. */
const GRACE_MS = 700
const SWEEP_SECONDS = 10

/** Who an instance says it is. */
export interface Identity {
  readonly app: string
  /** Tells a process from all others, and stays the same when it connects again. */
  readonly id: string
  readonly name: string
}

/** Every app and instance that a dashboard knows. Once a second it asks them all to report. */
export class Hub {
  readonly apps = new Map<string, App>()
  private readonly appBudget = new MemoryBudget(APP_HISTORY_BYTES)
  private readonly instanceBudget = new MemoryBudget(INSTANCE_HISTORY_BYTES)
  /** The last second that was asked for. */
  private second: number
  private cancelTick: Cancel
  private rulesListener: ((app: App) => void) | undefined

  constructor(readonly clock: Clock) {
    this.second = Math.floor(clock.now() / 1_000) - 1
    this.cancelTick = this.scheduleTick()
  }

  app(name: string): App {
    const app = this.apps.get(name)
    if (!app) throw new HttpError(404, 'There is no app of that name.')
    return app
  }

  open(name: string): App {
    if (!this.apps.has(name)) this.apps.set(name, new App(name, new Traffic(this.appBudget)))
    return this.app(name)
  }

  /** Sets the listener that is called when an app's instances have new rules. */
  onNewRules(listener: (app: App) => void): void {
    this.rulesListener = listener
  }

  /** Throws unless an instance may join. At the limit, a disconnected instance is removed to make room. */
  makeRoom({ app, id }: Identity): void {
    if (this.apps.get(app)?.instances.has(id)) return
    if (!this.apps.has(app) && this.apps.size >= MAX_APPS)
      throw new HttpError(503, `There are ${MAX_APPS} apps already.`)
    const apps = [...this.apps.values()]
    if (apps.reduce((sum, { instances }) => sum + instances.size, 0) < MAX_INSTANCES) return
    for (const other of apps) {
      for (const instance of other.instances.values()) if (!instance.connected) return other.forget(instance)
    }
    throw new HttpError(503, `There are ${MAX_INSTANCES} instances already.`)
  }

  join({ app: appName, id, name }: Identity, channel: Channel): Instance {
    const app = this.open(appName)
    let instance = app.instances.get(id)
    if (!instance) {
      for (const other of app.instances.values()) if (other.name === name && !other.connected) app.forget(other)
      instance = new Instance(
        id,
        name,
        new Traffic(this.instanceBudget, INSTANCE_RESOURCE_SECONDS),
        app.traffic,
        this.clock,
      )
      app.instances.set(id, instance)
    }
    instance.attach(channel, this.second)
    return instance
  }

  /** The latest second that every instance has reported, or has had time to. */
  shownSecond(app: App): number {
    const { second } = this
    const isDue = (instance: Instance): boolean => instance.connected && instance.reported < second
    return this.msSince(second) < GRACE_MS && [...app.instances.values()].some(isDue) ? second - 1 : second
  }

  /** How long ago a second ended. */
  msSince(second: number): number {
    return this.clock.now() - (second + 1) * 1_000
  }

  close(): void {
    this.cancelTick()
    for (const app of this.apps.values()) for (const instance of app.instances.values()) instance.drop()
  }

  private scheduleTick(): Cancel {
    return this.clock.schedule(Math.max(0, -this.msSince(this.second + 1)), () => this.tick(), { background: true })
  }

  private tick(): void {
    const now = this.clock.now()
    const previous = this.second
    const second = (this.second = Math.max(previous + 1, Math.floor(now / 1_000) - 1))
    this.cancelTick = this.scheduleTick()
    for (const app of this.apps.values()) {
      for (const instance of app.instances.values()) instance.tick(second)
      const { rulesVersion } = app.connected()[0] ?? app
      if (rulesVersion !== app.rulesVersion) this.rulesListener?.(app)
      app.rulesVersion = rulesVersion
      if (Math.floor(second / SWEEP_SECONDS) > Math.floor(previous / SWEEP_SECONDS)) this.sweep(app)
    }
  }

  private sweep(app: App): void {
    for (const instance of app.instances.values()) {
      if (!instance.connected && instance.reported < this.second - CHART_SECONDS) app.forget(instance)
      else instance.traffic.sweep(this.second)
    }
    app.traffic.sweep(this.second)
    if (app.instances.size > 0 || app.pinned) return
    app.traffic.free()
    this.apps.delete(app.name)
  }
}
