import { assertCost, Charge, type ChargeMode, type Decision, decisionOf } from '../algorithms/charge'
import { RateLedger } from '../algorithms/rate-ledger'
import { identityOf } from '../rules/active-rule'
import { Consistency } from '../rules/consistency'
import { field } from '../rules/fields'
import { keyOf } from '../rules/keys'
import { type Fields, parseOptions, show } from '../rules/options'
import { Quotas } from '../rules/quotas'
import type { Budget } from '../rules/rule'
import { BUDGET_FIELDS } from '../rules/schema'
import type { Store } from '../stores/store'
import { type Clock, systemClock } from '../time/clock'
import { toMs } from '../time/duration'
import { sleep } from '../time/sleep'
import { FOUNDATION_FIELDS, NAME_NEEDED } from './engine-options'

/** What `createLimiter` takes. */
export interface LimiterOptions extends Budget {
  /** Needed with a store: limiters with the same name, algorithm and window share their counts. */
  readonly name?: string
  readonly store?: Store
  readonly clock?: Clock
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
  store: FOUNDATION_FIELDS.store,
  clock: FOUNDATION_FIELDS.clock,
}

function textOf(key: string | number): string {
  if (typeof key === 'string') return key
  if (typeof key === 'number' || typeof key === 'bigint') return String(key)
  throw new TypeError(`A key is text or a number, not ${show(key)}`)
}

class KeyedLimiter implements Limiter {
  /** Reused by `takeSync`, which is done with it before it returns. */
  private readonly scratch: Charge

  constructor(
    private readonly quotas: Quotas,
    private readonly ledger: RateLedger,
    private readonly clock: Clock,
    private readonly store: Store | undefined,
  ) {
    this.scratch = new Charge(quotas.base, '', 1)
  }

  get size(): number {
    return this.ledger.size
  }

  takeSync(key: string | number, cost = 1): Decision {
    if (this.store) throw new TypeError('takeSync cannot wait for a store. Use await limiter.take(key).')
    const { scratch } = this
    const text = textOf(key)
    assertCost(cost)
    scratch.quota = this.quotas.of(text)
    scratch.key = keyOf(text)
    scratch.cost = cost
    this.ledger.decide(scratch, this.clock.now(), true)
    return decisionOf(scratch)
  }

  async take(key: string | number, cost = 1, options?: { readonly signal?: AbortSignal }): Promise<Decision> {
    const { store, clock } = this
    const signal = options?.signal
    signal?.throwIfAborted()
    if (!store && this.quotas.maxWaitMs === 0) return this.takeSync(key, cost)

    const charge = this.chargeFor(key, cost, 'take')
    if (store) await store.take([charge])
    else this.ledger.decide(charge, clock.now(), true)
    if (charge.waitMs > 0 && !(await sleep(clock, charge.waitMs, signal))) {
      if (store) store.settle(charge, true)
      else this.ledger.settle(charge, clock.now(), true)
      throw signal!.reason
    }
    return decisionOf(charge)
  }

  async peek(key: string | number): Promise<Decision> {
    const charge = this.chargeFor(key, 1, 'check')
    if (this.store) await this.store.take([charge])
    else this.ledger.decide(charge, this.clock.now(), false)
    return decisionOf(charge)
  }

  async reset(key: string | number): Promise<void> {
    const charge = this.chargeFor(key, 1, 'check')
    if (this.store) await this.store.reset(charge.quota, charge.key)
    else this.ledger.reset(charge.key)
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
  const {
    name,
    store,
    clock = systemClock,
    ...budget
  } = parseOptions('createLimiter options', FIELDS, options, (clean, issues) => {
    new Consistency([], issues).budget(clean)
    if (clean.store && clean.name === undefined) issues.push(NAME_NEEDED)
  })
  const { algorithm = 'sliding-window' } = budget
  const id = identityOf(name ?? '', 'key', algorithm, toMs(budget.window))
  const quotas = new Quotas(budget, { id, algorithm, refundable: false, keyed: true, secret: true })
  return new KeyedLimiter(quotas, new RateLedger(algorithm, clock), clock, store)
}
