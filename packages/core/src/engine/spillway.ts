import { ConfigError } from '../config/config-error'
import { field } from '../config/fields'
import { parseOptions, show } from '../config/options'
import { displayKey, keyOf } from '../keys/key'
import { joinValues } from '../keys/selector'
import type { ActiveFlowRule, QuotaEvent } from '../rules/compile'
import { validateRules } from '../rules/validate'
import { describeRule, type RuleInForce } from '../rules/public-rule'
import type { Rule } from '../rules/rule'
import type { RuleSource, Unwatch } from '../rules/rule-source'
import { AccessSlot } from '../slots/access-slot'
import { type BreakerSetting, BreakerSlot } from '../slots/breaker/breaker-slot'
import { CallTreeSlot } from '../slots/call-tree-slot'
import { ClientStats } from '../slots/client-stats'
import { ChargeDispatcher } from '../slots/flow/charge-dispatcher'
import { CommonLimits } from '../slots/flow/common-limits'
import { FlowSlot } from '../slots/flow/flow-slot'
import { PeriodCalls } from '../slots/flow/period-calls'
import { UnitWatch } from '../slots/flow/unit-watch'
import { GuardedStore } from '../stores/guarded-store'
import { LogSlot } from '../slots/log-slot'
import type { Slot } from '../slots/slot'
import { StatsSlot } from '../slots/stats-slot'
import { SystemSlot } from '../slots/system/system-slot'
import type { Snapshot } from '../stats/snapshot'
import { HISTORY_SECONDS } from '../stats/time-series'
import { MemoryStore } from '../stores/memory-store'
import { describeEvent, lacksMethod, type Store, type StoreEvent } from '../stores/store'
import { type Clock, systemClock } from '../time/clock'
import { type Duration, toMs } from '../time/duration'
import { Advisor } from './advisor'
import { Nesting } from './call-context'
import { describeDisabled, ENGINE_FIELDS, shareBudget, type SpillwayOptions } from './engine-options'
import type { EnterOptions, Entry } from './entry'
import { Events, type Listener, type SpillwayEvents } from './events'
import { Explainer, type Explanation } from './explain'
import { follow } from './follow'
import { type CreditOptions, KeyAdmin, type LookUpOptions, type Standing } from './key-admin'
import { type KeyValue, lookUpError } from './look-up'
import type { Work } from './outbound/attempt'
import { Outbound } from './outbound/outbound'
import { type FetchOptions, type OfRequest, wrapFetch } from './outbound/wrap-fetch'
import { answersPing } from './ping-store'
import { QueuedCalls } from './queued-calls'
import { Reporter } from './reporter'
import { RuleRegistry } from './rule-registry'
import { run } from './run'
import { checkEnterOptions, NO_OPTIONS, type RunOptions } from './run-options'

const PAUSE_FIELDS = { resource: field.text(), duration: field.duration(0) }
const BREAKER_FIELDS = { name: field.text(), setting: field.choice(['open', 'closed', 'auto']) }

function checkSlots(slots: Slot[]): Slot[] {
  const isSlot = (slot: Partial<Slot> | undefined): boolean =>
    typeof slot?.name === 'string' && typeof slot.attach === 'function'
  if (Array.isArray(slots) && slots.every(isSlot)) return slots
  const message = `it returned ${show(slots)}. Return a list of slots, each with a name and an attach method.`
  throw new ConfigError('Spillway options', [{ code: 'ERR_SPILLWAY_INVALID_OPTION', path: ['slots'], message }])
}

/**
 * The engine: it holds rules, decides on calls, and keeps their statistics.
 *
 * @example
 * const spillway = new Spillway({ rules: [{ kind: 'breaker', resource: 'payments', maxErrorRatio: 0.5 }] })
 * await spillway.run('payments', () => charge(order), { fallback: () => payLater(order) })
 */
export class Spillway {
  readonly clock: Clock
  readonly store: Store | undefined
  /** @internal */
  readonly registry: RuleRegistry
  /** @internal */
  readonly keys: KeyAdmin
  /** @internal */
  readonly stores: ChargeDispatcher
  /** @internal */
  readonly clients = new ClientStats()
  private readonly events: Events
  private readonly breakers = new BreakerSlot((event) => this.events.emit('breaker', event))
  /** What `close` must stop. */
  private readonly watches = new Set<Unwatch>()
  private storeStatus: StoreEvent['status'] = 'up'

  /** @param watchesStore False for a limiter's own engine, which need not be closed, and leaves the store to log its outages. */
  constructor(options: SpillwayOptions = {}, watchesStore = true) {
    const {
      rules = [],
      store,
      clock = systemClock,
      logger = console,
      maxMemory,
      enabled,
      slots,
    } = parseOptions('Spillway options', ENGINE_FIELDS, options)
    const reporter = new Reporter(logger, clock)
    const warn = (message: string): void => reporter.warn(message)
    const events = (this.events = new Events(reporter))
    this.clock = clock
    this.store = store
    const memory = new MemoryStore(clock, warn)
    shareBudget(maxMemory, clock, [memory, store])
    const guarded = store && new GuardedStore(store, memory, (error) => reporter.fault('the store', error))
    const stores = (this.stores = new ChargeDispatcher(clock, memory, guarded))
    const periods = new PeriodCalls(clock, warn, (rule, event) => this.announce(rule, event))
    const units = new UnitWatch(warn)
    const common = new CommonLimits()
    const stats = new StatsSlot(this.clients)
    const builtIn = [
      new CallTreeSlot(),
      stats,
      new LogSlot(clock, warn),
      new AccessSlot(),
      new SystemSlot(clock),
      new FlowSlot(stores, periods, units, common, warn),
      this.breakers,
    ]
    this.registry = new RuleRegistry({
      clock,
      store,
      enabled: enabled !== false,
      events,
      reporter,
      slots: slots ? checkSlots(slots(builtIn)) : builtIn,
      builtInSlots: slots ? undefined : { stats, dispatcher: stores, breakers: this.breakers },
      advisor: new Advisor(reporter, clock, store),
      nesting: new Nesting(),
      queued: new QueuedCalls(),
      outbound: new Outbound(clock, events, guarded),
      units,
      generation: 0,
    })
    this.keys = new KeyAdmin(this.registry, stores, periods, common)
    this.registry.setCode(validateRules(rules))
    if (enabled === false) warn(describeDisabled('the engine'))

    store?.logTo?.(warn)
    if (!watchesStore) return
    const unwatch = store?.watch?.((event) => {
      this.storeStatus = event.status
      reporter.warn(describeEvent(event))
      events.emit('store', event)
    })
    if (unwatch) this.watches.add(unwatch)
  }

  /**
   * Asks to start a call. Returns the entry itself when nothing must be awaited.
   *
   * @example
   * const entry = await spillway.enter('report')
   * if (entry.blocked) return tryLater(entry.blocked.retryAfterMs)
   * stream.once('close', () => entry.exit(stream.errored))
   */
  enter(resource: string, options: EnterOptions = NO_OPTIONS): Entry | Promise<Entry> {
    if (options !== NO_OPTIONS) checkEnterOptions(options)
    const entry = this.registry.enter(resource, options)
    if (!options.inbound) void this.registry.runtime.outbound.shared?.refresh(resource)
    return entry
  }

  /**
   * Runs a function if the rules admit it. A refusal goes to `onBlocked`, else to `fallback`, else is a `BlockedError`.
   *
   * @example
   * await spillway.run('prices', ({ signal }) => readPrices({ signal }), { timeout: '2s', retry: 2 })
   */
  run<T, Blocked = never, Fallback = never>(
    resource: string,
    fn: Work<T>,
    options: RunOptions<Blocked, Fallback, NoInfer<T>> = NO_OPTIONS,
  ): Promise<T | Blocked | Fallback> {
    // Not an async function, which would add a promise and three turns of the microtask queue to each call.
    try {
      return run(this.registry, resource, fn, options) as Promise<T>
    } catch (error) {
      // eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors -- whatever was thrown is passed on
      return Promise.reject(error)
    }
  }

  /**
   * Gives a `fetch` whose requests are calls of a resource, and which honours `Retry-After`.
   *
   * @example
   * const openai = new OpenAI({ fetch: spillway.wrapFetch('llm', { timeout: '60s', retry: 3 }), maxRetries: 0 })
   */
  wrapFetch(resource: OfRequest<string>, options: FetchOptions = NO_OPTIONS): typeof fetch {
    return wrapFetch(this.registry, resource, options)
  }

  /** Has a resource take no calls for a time, on every instance that shares the store. `'0s'` lifts its pause. */
  async pause(resource: string, duration: Duration): Promise<void> {
    const given = parseOptions('pause arguments', PAUSE_FIELDS, { resource, duration })
    if (this.store && !this.store.ban) throw new ConfigError('store', [lacksMethod('ban', [])])
    await this.registry.runtime.outbound.pause(resource, toMs(given.duration))
  }

  /** Holds the breakers of a rule's name, or else of a resource, open or closed in this process. `'auto'` lets them go. */
  setBreaker(name: string, setting: BreakerSetting): void {
    const given = parseOptions('setBreaker arguments', BREAKER_FIELDS, { name, setting })
    void this.registry.rules
    if (!this.breakers.set(given.name, given.setting, this.clock.now()))
      throw lookUpError(`No breaker has the name or the resource ${show(name)}`)
  }

  /** Replaces the rules given to the constructor or to an earlier `setRules`. Bad rules throw, and change nothing. */
  setRules(rules: readonly Rule[]): void {
    this.registry.reload(() => this.registry.setCode(validateRules(rules)))
    this.events.emit('rules', { status: 'loaded', source: undefined, version: this.registry.version })
  }

  /** For adapters and decorators: adds rules that `setRules` leaves alone. */
  declare(rules: readonly Rule[]): void {
    this.registry.declare(validateRules(rules))
  }

  /**
   * Keeps a source's rules in force, over those in code. Rejects if its first rules are bad; later bad ones are reported,
   * and the last good ones stay. The function that it resolves with stops following, and takes the rules out of force.
   */
  async follow(source: RuleSource): Promise<() => Promise<void>> {
    const following = follow(this.registry, source)
    const unwatch = async (): Promise<void> => {
      if (this.watches.delete(unwatch)) await following.then((stop) => stop(), ignore)
    }
    this.watches.add(unwatch)
    await following
    return async () => {
      await unwatch()
      this.registry.reload(() => {
        this.registry.sources.delete(source)
        this.registry.publish()
      })
    }
  }

  /** The sources that it follows, in order. */
  sources(): RuleSource[] {
    return [...this.registry.sources.keys()]
  }

  /** The rules in force, wherever they came from, with their secrets hidden. */
  rules(): RuleInForce[] {
    return this.registry.rules.listed.map(({ active, origin }) => describeRule(active, origin))
  }

  /** Where a client stands with each keyed rate rule, or with those of one name. It uses nothing up. */
  async peek(key: KeyValue, ruleName?: string, options?: LookUpOptions): Promise<Standing[]> {
    return this.keys.peek({ key, name: ruleName, options })
  }

  /**
   * What each rate, concurrency and access rule would make of a client's next call. It uses nothing up.
   *
   * @example
   * const { findings } = await spillway.explain(['203.0.113.7', apiKey], { plan: 'pro' })
   * findings.filter(({ allowed, dryRun }) => !allowed && !dryRun)
   */
  async explain(key: KeyValue, options?: LookUpOptions): Promise<Explanation> {
    return new Explainer(this.registry, this.keys, this.clients).explain(key, options)
  }

  /** Forgets what a client has used and lifts its bans, in all keyed rate rules or in those of one name. */
  async reset(key: KeyValue, ruleName?: string, options?: LookUpOptions): Promise<void> {
    return this.keys.reset({ key, name: ruleName, options })
  }

  /**
   * Raises a client's limit for its open period, or else for the next to open. In an outage it rejects.
   *
   * @example
   * await spillway.credit('acme', 1_000_000, { rule: 'monthly', id: 'invoice-1042' })
   */
  async credit(key: KeyValue, amount: number, options?: CreditOptions): Promise<{ applied: boolean }> {
    return this.keys.credit({ key, options }, amount)
  }

  /** Has all keyed rate rules, or those of one name, refuse a client for a time. `'0s'` lifts its bans. */
  async ban(key: KeyValue, duration: Duration, ruleName?: string, options?: LookUpOptions): Promise<void> {
    return this.keys.ban({ key, name: ruleName, options }, duration)
  }

  /** The present statistics. `seconds` is how many finished seconds to give for each series: up to 60, the default. */
  snapshot({ seconds = HISTORY_SECONDS }: { readonly seconds?: number } = {}): Snapshot {
    const { registry } = this
    // Reading the rules makes sure that the slots have heard of the latest.
    void registry.rules
    const snapshot: Snapshot = {
      nowMs: this.clock.now(),
      resources: [],
      callTree: [],
      hotKeys: [],
      fairShares: [],
      breakers: [],
      queues: registry.runtime.queued.report(),
      autoLimits: [],
      outbound: registry.runtime.outbound.report(),
      keys: 0,
      store: this.store && this.storeStatus,
      storeBacklog: this.store?.backlog ?? 0,
      rulesVersion: registry.version,
    }
    registry.eachSlot((slot) => slot.report?.(snapshot, seconds))
    return snapshot
  }

  /** For a health check: asks the store, since an idle one does not notice an outage. With no store it is `up`. */
  async pingStore(): Promise<'up' | 'down'> {
    return !this.store || ((await answersPing(this.store)) && this.storeStatus === 'up') ? 'up' : 'down'
  }

  /** Builds the call tree until the returned function is called. Meanwhile every promise in the process is slower. */
  watchCallTree(): () => void {
    let watching = true
    if (this.registry.callTreeWatchers++ === 0) this.registry.invalidate()
    return () => {
      if (watching && --this.registry.callTreeWatchers === 0) this.registry.publish()
      watching = false
    }
  }

  /** Adds a listener. One that throws or rejects is logged, and harms nothing else. */
  on<Name extends keyof SpillwayEvents>(name: Name, listener: Listener<Name>): this {
    this.events.on(name, listener)
    return this
  }

  /** Removes a listener. */
  off<Name extends keyof SpillwayEvents>(name: Name, listener: Listener<Name>): this {
    this.events.off(name, listener)
    return this
  }

  /** Stops following sources, writes the last log lines and frees its memory. Your Redis client stays open. */
  async close(): Promise<void> {
    await Promise.all(Array.from(this.watches, async (unwatch) => unwatch()))
    this.watches.clear()
    this.registry.eachSlot((slot) => slot.close?.())
    this.registry.runtime.nesting.turn(false)
    this.registry.runtime.advisor.close()
    this.stores.memory.close()
  }

  private announce({ onQuota, masked }: ActiveFlowRule, event: QuotaEvent): void {
    const { key } = event
    if (onQuota) this.registry.runtime.reporter.guard('onQuota', () => onQuota(event))
    const shown = typeof key === 'string' ? key : joinValues(key)
    this.events.emit('quota', { ...event, key: masked && shown ? displayKey(keyOf(shown), true) : key })
  }
}

function ignore(): void {
  // Whoever called `follow` has had the error.
}
