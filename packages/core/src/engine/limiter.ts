import { Bans } from '../algorithms/bans'
import { assertCost, Charge, type ChargeMode, type Decision, decisionOf } from '../algorithms/charge'
import { RateCounter } from '../algorithms/rate-counter'
import type { TableHost } from '../algorithms/table-host'
import type { ConfigIssue } from '../config/config-error'
import { field } from '../config/fields'
import { type Fields, parseOptions, show } from '../config/options'
import { keyOf } from '../keys/key'
import { type ActiveFlowRule, compileRule, Namespace } from '../rules/compile'
import type { Quotas } from '../rules/quotas'
import type { Budget } from '../rules/rule'
import { BUDGET_FIELDS } from '../rules/schema'
import { type Valid, validateRule } from '../rules/validate'
import { GuardedStore } from '../stores/guarded-store'
import { MemoryStore } from '../stores/memory-store'
import type { Store } from '../stores/store'
import { type Clock, systemClock } from '../time/clock'
import { sleep } from '../time/sleep'
import { checkWorkers } from './advisor'
import { budgetFor, FOUNDATION_FIELDS, NAME_NEEDED } from './engine-options'
import { type Logger, Reporter } from './reporter'

/** What `createLimiter` takes. */
export interface LimiterOptions extends Budget {
  /** Needed with a store: limiters with the same name, algorithm and window share their counts. */
  readonly name?: string
  readonly store?: Store
  readonly clock?: Clock
  /** The most memory for its keys: bytes, or text such as `'64MB'`. By default it shares the budget of the process. */
  readonly maxMemory?: number | string
  /** Says that each worker of a cluster is meant to count for itself. */
  readonly local?: boolean
  /** Gets warnings, and hears of a store that throws. Default `console`. */
  readonly logger?: Logger
}

/** One budget for each key, with no framework and no rules. */
export interface Limiter {
  /** Uses `cost` (default 1) of a key's budget if it fits, after any wait in a queue. `signal` gives up that wait. */
  take(key: string | number, cost?: number, options?: { readonly signal?: AbortSignal }): Promise<Decision>
  /** The same for a limiter without a store. It never waits: a call that would have to is refused. */
  takeSync(key: string | number, cost?: number): Decision
  /** What a key has left, and whether a call of cost 1 would pass. It uses nothing up. */
  peek(key: string | number): Promise<Decision>
  /** Forgets what a key has used, and lifts its ban. */
  reset(key: string | number): Promise<void>
  /** The number of keys held in this process. */
  readonly size: number
}

const FIELDS: Fields = {
  ...BUDGET_FIELDS,
  name: field.optional(field.text()),
  local: field.optional(field.flag()),
  ...FOUNDATION_FIELDS,
}

const LOCAL_WITH_STORE: ConfigIssue = {
  code: 'ERR_SPILLWAY_CONFLICTING_OPTIONS',
  path: ['local'],
  message: 'it cannot go with store. Leave one out.',
}

function textOf(key: string | number): string {
  if (typeof key === 'string') return key
  if (typeof key === 'number' || typeof key === 'bigint') return String(key)
  throw new TypeError(`A key is text or a number, not ${show(key)}`)
}

function answerOf(charge: Charge): Decision {
  return charge.unavailable ? { ...decisionOf(charge), unavailable: true } : decisionOf(charge)
}

class KeyedLimiter implements Limiter {
  /** Reused by `takeSync`, which is done with it before it returns. */
  private readonly scratch: Charge
  private readonly clock: Clock
  private readonly bans: Bans
  /** Without a store it counts here. One rule needs no `MemoryStore` to find its counter. */
  private readonly counter: RateCounter

  constructor(
    private readonly quotas: Quotas,
    private readonly store: Store | undefined,
    host: TableHost,
  ) {
    this.clock = host.clock
    this.scratch = new Charge(quotas.base, '', 1)
    this.bans = new Bans(host)
    this.counter = new RateCounter(quotas.base, host, this.bans)
  }

  get size(): number {
    return this.counter.size
  }

  takeSync(key: string | number, cost = 1): Decision {
    if (this.store) throw new TypeError('takeSync cannot wait for a store. Use await limiter.take(key).')
    const { scratch } = this
    const text = textOf(key)
    assertCost(cost)
    scratch.quota = this.quotas.of(text)
    scratch.key = keyOf(text)
    scratch.cost = cost
    this.counter.decide(scratch, this.clock.now(), true)
    return decisionOf(scratch)
  }

  async take(key: string | number, cost = 1, options?: { readonly signal?: AbortSignal }): Promise<Decision> {
    const { store, clock } = this
    const signal = options?.signal
    signal?.throwIfAborted()
    if (!store && this.quotas.maxWaitMs === 0) return this.takeSync(key, cost)

    const charge = this.chargeFor(key, cost, 'take')
    const answer = store ? store.take([charge]) : this.counter.decide(charge, clock.now(), true)
    if (answer) await answer
    if (charge.waitMs > 0 && !(await sleep(clock, charge.waitMs, { signal }))) {
      if (store) store.settle(charge, true)
      else this.counter.settle(charge, clock.now(), true)
      throw signal!.reason
    }
    return answerOf(charge)
  }

  async peek(key: string | number): Promise<Decision> {
    const charge = this.chargeFor(key, 1, 'check')
    if (this.store) await this.store.take([charge])
    else this.counter.decide(charge, this.clock.now(), false)
    return answerOf(charge)
  }

  async reset(key: string | number): Promise<void> {
    const charge = this.chargeFor(key, 1, 'check')
    if (this.store) return this.store.reset(charge.quota, charge.key)
    this.counter.reset(charge.key)
    this.bans.lift(charge.quota, charge.key)
  }

  private chargeFor(key: string | number, cost: number, mode: ChargeMode): Charge {
    const text = textOf(key)
    assertCost(cost)
    return new Charge(this.quotas.of(text), keyOf(text), cost, mode, this.quotas.maxWaitMs)
  }
}

/**
 * Makes a limiter for anything that has a key: jobs, messages, logins.
 *
 * @example
 * const limiter = createLimiter({ limit: 100, window: '1m' })
 * const { allowed, retryAfterMs } = await limiter.take(user.id)
 */
export function createLimiter(options: LimiterOptions): Limiter {
  let limit: Valid | undefined
  const parsed = parseOptions('createLimiter options', FIELDS, options, (clean, issues) => {
    const budget = Object.fromEntries(Object.entries(clean).filter(([key]) => key in BUDGET_FIELDS))
    limit = validateRule({ ...budget, name: 'limiter' }, [], issues, 'limiter')
    if (clean.store && clean.local) issues.push(LOCAL_WITH_STORE)
    if (clean.store && clean.name === undefined) issues.push(NAME_NEEDED)
  })
  const { name = '', store, clock = systemClock, logger = console } = parsed
  const { quotas } = compileRule({ ...limit!, name }, new Namespace(), {
    label: name,
    givenKey: 'key',
  }) as ActiveFlowRule
  const reporter = new Reporter(logger, clock)
  if (!store && !parsed.local) checkWorkers(reporter)
  const warn = (message: string): void => reporter.warn(message)
  store?.logTo?.(warn)
  const fallback = store && new MemoryStore(clock, warn)
  const guarded = fallback && new GuardedStore(store, fallback, (error) => reporter.fault('the store', error))
  return new KeyedLimiter(quotas, guarded, {
    clock,
    warn,
    budget: budgetFor(parsed.maxMemory, clock, [fallback, store]),
  })
}
