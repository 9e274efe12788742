import { ConfigError } from '../rules/config-error'
import { parseOptions, show } from '../rules/options'
import { parseRules } from '../rules/parse-rules'
import { describeRule, type RuleInForce } from '../rules/public-rule'
import type { ActiveRule } from '../rules/active-rule'
import type { Rule } from '../rules/rule'
import type { RuleSource, Unwatch } from '../rules/rule-source'
import { AccessSlot } from '../slots/access-slot'
import { BreakerSlot } from '../slots/breaker-slot'
import { CallTreeSlot } from '../slots/call-tree-slot'
import { FlowSlot } from '../slots/flow-slot'
import { GuardedStore } from '../slots/guarded-store'
import { LogSlot } from '../slots/log-slot'
import type { Slot } from '../slots/slot'
import { StatsSlot } from '../slots/stats-slot'
import { SystemSlot } from '../slots/system-slot'
import type { Snapshot } from '../stats/snapshot'
import { HISTORY_SECONDS } from '../stats/time-series'
import { MemoryStore } from '../stores/memory-store'
import type { Store, StoreEvent } from '../stores/store'
import { type Clock, systemClock } from '../time/clock'
import { ENGINE_FIELDS, type SpillwayOptions } from './engine-options'
import type { EnterOptions, Entry } from './entry'
import { Events, type Listener, type SpillwayEvents } from './events'
import { follow } from './follow'
import { KeyDesk, type KeyValue, lookUpError, type Standing } from './key-desk'
import { Nesting } from './nesting'
import { Reporter } from './reporter'
import { RuleBook } from './rule-book'
import { runEntry, type RunOptions } from './run'

const NO_OPTIONS = {}

function checkSlots(slots: Slot[]): Slot[] {
  const isSlot = (slot: Partial<Slot> | undefined): boolean =>
    typeof slot?.name === 'string' && typeof slot.attach === 'function'
  if (Array.isArray(slots) && slots.every(isSlot)) return slots
  const message = `it returned ${show(slots)}. Return a list of slots, each with a name and an attach method.`
  throw new ConfigError('Spillway options', [{ code: 'ERR_SPILLWAY_INVALID_OPTION', path: ['slots'], message }])
}

/**
 * The engine: it holds rules, decides on calls, and keeps their figures.
 *
 * @example
 * const spillway = new Spillway({ rules: [{ kind: 'breaker', resource: 'payments', maxErrorRatio: 0.5 }] })
 * await spillway.run('payments', () => charge(order), { fallback: () => payLater(order) })
 */
export class Spillway {
  readonly clock: Clock
  readonly store: Store | undefined
  /** @internal */
  readonly book: RuleBook
  /** @internal */
  readonly keys: KeyDesk
  private readonly memory: MemoryStore
  private readonly events: Events
  /** What `close` must stop. */
  private readonly watches = new Set<Unwatch>()
  private storeStatus: StoreEvent['status'] = 'up'

  constructor(options: SpillwayOptions = {}) {
    const {
      rules = [],
      store,
      clock = systemClock,
      logger = console,
      slots,
    } = parseOptions('Spillway options', ENGINE_FIELDS, options)
    const reporter = new Reporter(logger, clock)
    const events = (this.events = new Events(reporter))
    this.clock = clock
    this.store = store
    this.memory = new MemoryStore(clock)
    this.keys = new KeyDesk(this.memory, store)
    const guarded = store && new GuardedStore(store, this.memory, (error) => reporter.fault('the store', error))
    const builtIn = [
      new CallTreeSlot(),
      new StatsSlot(),
      new LogSlot(clock, (line) => reporter.warn(line)),
      new AccessSlot(),
      new SystemSlot(clock),
      new FlowSlot(clock, this.memory, guarded, (message) => reporter.warn(message)),
      new BreakerSlot((event) => events.emit('breaker', event)),
    ]
    this.book = new RuleBook({
      clock,
      events,
      reporter,
      slots: slots ? checkSlots(slots(builtIn)) : builtIn,
      nesting: new Nesting(),
    })
    this.setRules(rules)

    const unwatch = store?.watch?.((event) => {
      this.storeStatus = event.status
      reporter.warn(event.status === 'up' ? 'the store is back' : `the store is down: ${String(event.error)}`)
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
    if (typeof resource !== 'string') throw new TypeError(`A resource is named by text, not by ${show(resource)}`)
    const { chain, target } = this.book.edition.pathOf(resource, options.inbound === true)
    return chain.enter(target, options)
  }

  /** Runs a function if the rules admit it. A refusal goes to `onBlocked`, else to `fallback`, else is a `BlockedError`. */
  run<T, Blocked = never, Fallback = never>(
    resource: string,
    fn: () => T | PromiseLike<T>,
    options: RunOptions<Blocked, Fallback> = NO_OPTIONS,
  ): Promise<T | Blocked | Fallback> {
    // Not an async function, which would add a promise and three turns of the microtask queue to each call.
    try {
      const entry = this.enter(resource, options)
      if (entry instanceof Promise) return entry.then((decided) => runEntry(decided, fn, options))
      return Promise.resolve(runEntry(entry, fn, options))
    } catch (error) {
      // eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors -- whatever was thrown is passed on
      return Promise.reject(error)
    }
  }

  /** Replaces the rules given to the constructor or to an earlier `setRules`. Bad rules throw, and change nothing. */
  setRules(rules: readonly Rule[]): void {
    this.book.code = parseRules(rules)
    this.book.publish()
    this.events.emit('rules', { status: 'loaded', source: undefined, version: this.book.version })
  }

  /** For adapters and decorators: adds rules that `setRules` leaves alone. */
  declare(rules: readonly Rule[]): void {
    const parsed = parseRules(rules)
    const taken = new Set(this.book.declared.map(({ name }) => name))
    const index = parsed.findIndex(({ name }) => name !== undefined && taken.has(name))
    if (index >= 0) {
      const message = `${show(parsed[index]!.name)} is already declared. Give each rule its own.`
      throw new ConfigError('rules', [{ code: 'ERR_SPILLWAY_DUPLICATE_NAME', path: ['rules', index, 'name'], message }])
    }
    this.book.declared.push(...parsed)
    this.book.invalidate()
  }

  /**
   * Keeps a source's rules in force, over those in code. Rejects if its first rules are bad; later bad ones are reported,
   * and the last good ones stay. The function that it resolves with stops following, and takes the rules out of force.
   */
  async follow(source: RuleSource): Promise<() => Promise<void>> {
    const following = follow(this.book, source)
    const unwatch = async (): Promise<void> => {
      if (this.watches.delete(unwatch)) await following.then((stop) => stop(), ignore)
    }
    this.watches.add(unwatch)
    await following
    return async () => {
      await unwatch()
      this.book.sources.delete(source)
      this.book.publish()
    }
  }

  /** The sources that it follows, in order. */
  sources(): RuleSource[] {
    return [...this.book.sources.keys()]
  }

  /** The rules in force, wherever they came from, with their secrets hidden. */
  rules(): RuleInForce[] {
    return this.book.edition.listed.map(({ active, origin }) => describeRule(active, origin))
  }

  /** Where a client stands with each keyed rate rule, or with those of one name. It uses nothing up. */
  async peek(key: KeyValue, ruleName?: string): Promise<Standing[]> {
    return this.keys.peek(this.rulesNamed(ruleName), key)
  }

  /** Forgets what a client has used and lifts its bans, in all keyed rate rules or in those of one name. */
  async reset(key: KeyValue, ruleName?: string): Promise<void> {
    return this.keys.reset(this.rulesNamed(ruleName), key)
  }

  /** The present figures. `seconds` is how many finished seconds to give for each series: up to 60, the default. */
  snapshot({ seconds = HISTORY_SECONDS }: { readonly seconds?: number } = {}): Snapshot {
    const { book } = this
    const snapshot: Snapshot = {
      nowMs: this.clock.now(),
      resources: [],
      callTree: [],
      hotKeys: [],
      breakers: [],
      queues: [],
      keys: 0,
      store: this.store && this.storeStatus,
      rulesVersion: book.version,
    }
    book.refresh()
    book.eachSlot((slot) => slot.report?.(snapshot, seconds))
    return snapshot
  }

  /** Builds the call tree until the returned function is called. Meanwhile every promise in the process is slower. */
  watchCallTree(): () => void {
    let watching = true
    if (this.book.callTreeWatchers++ === 0) this.book.invalidate()
    return () => {
      if (watching && --this.book.callTreeWatchers === 0) this.book.publish()
      watching = false
    }
  }

  on<Name extends keyof SpillwayEvents>(name: Name, listener: Listener<Name>): this {
    this.events.on(name, listener)
    return this
  }

  off<Name extends keyof SpillwayEvents>(name: Name, listener: Listener<Name>): this {
    this.events.off(name, listener)
    return this
  }

  /** Stops following sources, writes the last log lines and frees its memory. Your Redis client stays open. */
  async close(): Promise<void> {
    await Promise.all(Array.from(this.watches, async (unwatch) => unwatch()))
    this.watches.clear()
    this.book.eachSlot((slot) => slot.close?.())
    this.book.runtime.nesting.turn(false)
    this.memory.close()
  }

  private rulesNamed(name: string | undefined): ActiveRule[] {
    const rules = this.book.edition.listed.map(({ active }) => active)
    if (name === undefined) return rules
    const named = rules.filter(({ label, definition }) => label === name || definition.name === name)
    if (named.length > 0 || this.book.groups.some((group) => group.name === name)) return named
    throw lookUpError(`No rule is named ${show(name)}`)
  }
}

function ignore(): void {
  // Whoever called `follow` has had the error.
}
