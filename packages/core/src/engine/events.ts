import type { QuotaEvent } from '../rules/compile'
import type { Block } from '../slots/block'
import type { BreakerEvent } from '../slots/breaker/breaker-slot'
import type { StoreEvent } from '../stores/store'
import type { Reporter } from './reporter'

/** A call was refused, or would have been but for `dryRun`. */
export interface BlockedEvent extends Block {
  readonly dryRun: boolean
  /** The key that was refused, masked if it may be a credential. */
  readonly key: string | undefined
  readonly caller: string | undefined
  /** Set where `resource` is the name of a limiter: the route under which its request is counted. */
  readonly route?: string
}

/** New rules are in force, or a source gave rules that are not. `source` is undefined for `setRules`. */
export type RulesEvent =
  | { readonly status: 'loaded'; readonly source: string | undefined; readonly version: string | undefined }
  | { readonly status: 'rejected'; readonly source: string; readonly error: unknown }

/** What `spillway.on` can listen for. */
export interface SpillwayEvents {
  blocked: BlockedEvent
  breaker: BreakerEvent
  /** An admitted call has ended. A request is told of once, under the resource that its statistics have. */
  completed: { readonly resource: string; readonly responseTimeMs: number; readonly errored: boolean }
  /** A resource is paused for that long, or with 0 no longer. */
  pause: { readonly resource: string; readonly forMs: number }
  /** An attempt follows one that threw `error` or had a failed result. One that is `denied` is over the budget, and not made. */
  retry: { readonly resource: string; readonly attempt: number; readonly error: unknown; readonly denied: boolean }
  timeout: { readonly resource: string; readonly attempt: number; readonly timeoutMs: number }
  /** Its `key` is masked if it may be a credential. */
  quota: QuotaEvent
  rules: RulesEvent
  store: StoreEvent
  /** A call's wait in a queue or for a pause is over, however it ended. */
  waited: { readonly resource: string; readonly rule: string; readonly waitedMs: number }
}

/** Hears an event. One that throws or rejects is reported, and harms neither the call nor other listeners. */
export type Listener<Name extends keyof SpillwayEvents> = (event: SpillwayEvents[Name]) => unknown

type Listeners = { [Name in keyof SpillwayEvents]: readonly Listener<Name>[] }

/** An emitter that keeps its listeners' faults from spreading, which Node's does not. */
export class Events {
  private readonly listeners: Listeners = {
    blocked: [],
    breaker: [],
    completed: [],
    pause: [],
    quota: [],
    retry: [],
    rules: [],
    store: [],
    timeout: [],
    waited: [],
  }

  constructor(private readonly reporter: Reporter) {}

  on<Name extends keyof SpillwayEvents>(name: Name, listener: Listener<Name>): void {
    if (!Object.hasOwn(this.listeners, name)) {
      throw new TypeError(`There is no event ${String(name)}. Use one of ${Object.keys(this.listeners).join(', ')}.`)
    }
    this.listeners[name] = [...this.listeners[name], listener] as unknown as Listeners[Name]
  }

  off<Name extends keyof SpillwayEvents>(name: Name, listener: Listener<Name>): void {
    const listeners: readonly Listener<Name>[] = this.listeners[name]
    this.listeners[name] = listeners.filter((other) => other !== listener) as unknown as Listeners[Name]
  }

  has(name: keyof SpillwayEvents): boolean {
    return this.listeners[name].length > 0
  }

  /** Emits `completed`. Every call comes here, so the event is made only for a listener. */
  completed(resource: string, responseTimeMs: number, errored: boolean): void {
    if (this.listeners.completed.length > 0) this.emit('completed', { resource, responseTimeMs, errored })
  }

  emit<Name extends keyof SpillwayEvents>(name: Name, event: SpillwayEvents[Name]): void {
    for (const listener of this.listeners[name]) this.reporter.guard(`a '${name}' listener`, () => listener(event))
  }
}
