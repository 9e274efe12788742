import { Charge, type Decision, decisionOf } from '../algorithms/charge'
import { assertCost, type Cost, MAX_FORCED_COST } from '../algorithms/cost'
import type { RateCounter } from '../algorithms/rate-counter'
import type { ConfigIssue } from '../config/config-error'
import { field } from '../config/fields'
import { parseOptions, show } from '../config/options'
import { keyOf } from '../keys/key'
import type { Quotas } from '../rules/quotas'
import type { Store } from '../stores/store'
import type { Clock } from '../time/clock'
import type { Duration } from '../time/duration'
import type { CallContext, Deciding } from './call-context'
import { RUNTIME_FIELDS, NAME_NEEDED } from './engine-options'
import type { Entry } from './entry'
import type { CreditOptions, Standing } from './key-admin'
import { LimitGroup } from './limit-group'
import { checkChoice, fieldsOfChoice, sharedOf } from './limit-options'
import type { Limiter, LimiterDecision, LimiterOptions, LonePeek, PlanOptions, TakeOptions } from './limiter-types'
import { PLAIN_CALL } from './look-up'
import { Spillway } from './spillway'

const SUBJECT = 'createLimiter options'
const LIMITS = field.optional(field.custom('a list of at least one limit', (it) => Array.isArray(it) && it.length > 0))
const ANY = field.optional(field.custom('anything', () => true))
const CALL_FIELDS = { cost: ANY, plan: ANY, calendar: ANY, signal: ANY }
const NO_LIMIT: Decision = { allowed: true, limit: Infinity, remaining: Infinity, resetMs: 0, retryAfterMs: 0 }

const LOCAL_WITH_STORE: ConfigIssue = {
  code: 'ERR_SPILLWAY_CONFLICTING_OPTIONS',
  path: ['local'],
  message: 'it cannot be used with store. Remove one.',
}

function textOf(key: string | number): string {
  if (typeof key === 'string') return key
  if (typeof key === 'number' || typeof key === 'bigint') return String(key)
  throw new TypeError(`A key must be a string or a number, not ${show(key)}`)
}

/** A cost by unit in place of `{ cost }`, or a misspelt `plan`, would be billed wrongly without a word. */
function checkNames(options: object | undefined): void {
  for (const name in options) {
    if (name !== 'cost' && name !== 'plan' && name !== 'calendar' && name !== 'signal')
      parseOptions('call options', CALL_FIELDS, options)
  }
}

function answerOf(answer: Decision): Decision {
  return answer.unavailable ? { ...decisionOf(answer), unavailable: true } : decisionOf(answer)
}

/** A limit that needs nothing of the engine but its counts. Going straight to those is three times as fast. */
interface Shortcut {
  readonly quotas: Quotas
  /** Reused by `takeSync`, which is done with it before it returns. */
  readonly scratch: Charge
  readonly counter: RateCounter
}

class KeyedLimiter implements Limiter<LonePeek | Standing[]> {
  private readonly clock: Clock
  private readonly store: Store | undefined
  private readonly shortcut: Shortcut | undefined

  constructor(
    private readonly engine: Spillway,
    private readonly limiter: LimitGroup,
    private readonly isLone: boolean,
  ) {
    const [rule] = isLone ? limiter.rulesOf(limiter.listed[0]!) : []
    this.clock = engine.clock
    this.store = engine.stores.shared
    if (rule?.kind !== 'rate' || rule.metered || rule.dryRun || rule.quotas.base.refundable) return
    const { quotas } = rule
    this.shortcut = { quotas, scratch: new Charge(quotas.base, '', 1), counter: engine.stores.memory.pin(quotas.base) }
  }

  get size(): number {
    return this.store ? 0 : this.engine.stores.memory.size
  }

  close(): Promise<void> {
    return this.engine.close()
  }

  takeSync(key: string | number, cost: Cost = 1, options?: PlanOptions): LimiterDecision {
    const { shortcut } = this
    if (this.store) throw new TypeError('takeSync cannot wait for a store. Use await limiter.take(key).')
    if (!shortcut || typeof cost !== 'number')
      return this.conclude(this.decide(key, cost, options, 'immediate') as CallContext)
    const { scratch } = shortcut
    const text = textOf(key)
    assertCost(cost)
    scratch.quota = shortcut.quotas.of(text)
    scratch.key = keyOf(text)
    scratch.cost = cost
    shortcut.counter.decide(scratch, this.clock.now(), true)
    return decisionOf(scratch)
  }

  async take(key: string | number, cost: Cost = 1, options?: TakeOptions): Promise<LimiterDecision> {
    const { store, shortcut } = this
    if (shortcut?.quotas.maxWaitMs !== 0 || typeof cost !== 'number') {
      const call = this.decide(key, cost, options)
      return this.conclude(call instanceof Promise ? await call : call)
    }
    options?.signal?.throwIfAborted()
    if (!store) return this.takeSync(key, cost)
    const text = textOf(key)
    assertCost(cost)
    const charge = new Charge(shortcut.quotas.of(text), keyOf(text), cost)
    const answer = store.take([charge])
    if (answer) await answer
    return answerOf(charge)
  }

  async enter(key: string | number, options?: TakeOptions & { readonly cost?: Cost }): Promise<Entry> {
    const call = this.decide(key, options?.cost, options)
    return call instanceof Promise ? await call : call
  }

  async record(key: string | number, cost: Cost = 1, options?: PlanOptions): Promise<LimiterDecision> {
    assertCost(cost, MAX_FORCED_COST)
    return this.conclude(await this.decide(key, cost, options, 'forced'))
  }

  async peek(key: string | number, options?: PlanOptions): Promise<LonePeek | Standing[]> {
    const rows = await this.engine.keys.peek({ key: textOf(key), limiter: this.limiter, options })
    if (!this.isLone) return rows
    const { rule, ...row } = rows[0] ?? { rule: undefined, ...NO_LIMIT }
    return this.shortcut || !rule ? answerOf(row) : row
  }

  async credit(key: string | number, amount: number, options?: CreditOptions): Promise<{ applied: boolean }> {
    return this.engine.keys.credit({ key: textOf(key), limiter: this.limiter, options }, amount)
  }

  async ban(key: string | number, duration: Duration): Promise<void> {
    return this.engine.keys.ban({ key: textOf(key), limiter: this.limiter }, duration)
  }

  async reset(key: string | number): Promise<void> {
    return this.engine.keys.reset({ key: textOf(key), limiter: this.limiter })
  }

  private decide(
    key: string | number,
    cost: Cost | undefined,
    options?: TakeOptions,
    manner?: 'immediate' | 'forced',
  ): Deciding {
    checkNames(options)
    const { plan, calendar, signal } = options ?? {}
    const given = [textOf(key)]
    return this.limiter.enter({
      given,
      cost,
      plan,
      calendar,
      signal,
      immediate: manner === 'immediate',
      forced: manner === 'forced',
    })
  }

  private conclude(call: CallContext): LimiterDecision {
    const { blocked, charges } = call
    call.exit(undefined, 'unknown')
    if (!blocked) return { ...(call.decision ?? NO_LIMIT), allowed: true, retryAfterMs: 0 }
    const refuser = charges.find(({ rule, allowed }) => !allowed && rule.label === blocked.rule)!
    return { ...answerOf(refuser), retryAfterMs: blocked.retryAfterMs, ...(!this.isLone && { rule: blocked.rule }) }
  }
}

/**
 * Makes a limiter for anything that has a key: jobs, messages, logins.
 *
 * @example
 * const limiter = createLimiter({ limit: 100, window: '1m' })
 * const { allowed, retryAfterMs } = await limiter.take(user.id)
 */
export function createLimiter(
  options: LimiterOptions & ({ readonly limits: object } | { readonly plans: object }),
): Limiter<Standing[]>
export function createLimiter(options: LimiterOptions): Limiter
export function createLimiter(given: LimiterOptions): Limiter<LonePeek | Standing[]> {
  const fields = { ...fieldsOfChoice(given), limits: LIMITS, ...RUNTIME_FIELDS }
  const options = parseOptions(SUBJECT, fields, given, (clean, issues) => {
    checkChoice(clean, issues)
    if (clean.store && clean.local) issues.push(LOCAL_WITH_STORE)
    if (clean.store && clean.name === undefined) issues.push(NAME_NEEDED)
  })
  const { name = 'limiter', limits, plans, onQuota, store, clock, logger, maxMemory } = options
  const engine = new Spillway(
    { store, clock, logger, maxMemory, slots: (all) => all.filter((slot) => slot.name === 'flow') },
    false,
  )
  const limiter = new LimitGroup(engine.registry, {
    name,
    limits,
    plans,
    onQuota,
    shared: sharedOf(options),
    keyIsGiven: true,
    subject: SUBJECT,
  })
  engine.keys.limiters.set(limiter, PLAIN_CALL)
  return new KeyedLimiter(engine, limiter, !limits && !plans)
}
