import type { Decision } from '../algorithms/charge'
import type { Cost } from '../algorithms/cost'
import type { Audience } from '../rules/rule'
import type { Store } from '../stores/store'
import type { Clock } from '../time/clock'
import type { Duration } from '../time/duration'
import type { EnterOptions, Entry } from './entry'
import type { CreditOptions, Standing } from './key-admin'
import type { LimitChoice } from './limit-options'
import type { Logger } from './reporter'

type WithoutKeys<T> = T extends unknown ? Omit<T, Exclude<keyof Audience, 'local'>> : never

/** What `createLimiter` takes: one limit, `limits` or `plans`, and the options of its engine. */
export type LimiterOptions = WithoutKeys<LimitChoice<never>> & {
  /** Needed with a store: limiters with the same name, algorithm and window share their counts. */
  readonly name?: string
  readonly store?: Store
  readonly clock?: Clock
  /** The most memory for its keys: bytes, or text such as `'64MB'`. By default it shares the budget of the process. */
  readonly maxMemory?: number | string
  /** Gets warnings, and hears of a store that throws. Default `console`. */
  readonly logger?: Logger
}

/** Whose limits apply to a call, and where its periods start. */
export type PlanOptions = Pick<EnterOptions, 'plan' | 'calendar'>

/** What `take` may be told. */
export type TakeOptions = Pick<EnterOptions, 'plan' | 'calendar' | 'signal'>

/** A limiter's answer. With `limits` or `plans`, it is that of the limit which refused, or else of the one with the least left. */
export interface LimiterDecision extends Decision {
  /** With `limits` or `plans`: the limit that refused. */
  readonly rule?: string
}

/** Budgets for each key, with no framework and no rules. `Peek` is a list of rows for `limits` and `plans`. */
export interface Limiter<Peek = LonePeek> {
  /** Uses `cost` (default 1) of a key's budget if it fits, after any wait in a queue. `signal` gives up that wait. */
  take(key: string | number, cost?: Cost, options?: TakeOptions): Promise<LimiterDecision>
  /** The same for a limiter without a store. It never waits: a call that would have to is refused. */
  takeSync(key: string | number, cost?: Cost, options?: PlanOptions): LimiterDecision
  /**
   * Asks to start a call that holds a concurrency slot, or whose true cost comes later.
   *
   * @example
   * const entry = await limiter.enter(tenant, { cost: { tokens: 500 }, plan: 'pro' })
   * if (entry.blocked) return
   * const { tokens } = await complete(prompt).finally(() => entry.exit())
   * await entry.settle({ tokens })
   */
  enter(key: string | number, options?: TakeOptions & { readonly cost?: Cost }): Promise<Entry>
  /** Uses `cost` after the fact, whether it fits or not. */
  record(key: string | number, cost?: Cost, options?: PlanOptions): Promise<LimiterDecision>
  /** What a key has left, and whether a call of cost 1 would pass. It uses nothing up. */
  peek(key: string | number, options?: PlanOptions): Promise<Peek>
  /** Raises a key's limit for its open period, or else for the next to open. In an outage it rejects. */
  credit(key: string | number, amount: number, options?: CreditOptions): Promise<{ applied: boolean }>
  /** Refuses a key for a time. `'0s'` lifts its ban. */
  ban(key: string | number, duration: Duration): Promise<void>
  /** Forgets what a key has used, closes its period, and lifts its ban. */
  reset(key: string | number): Promise<void>
  /** For a limiter that is no longer used: frees its memory and timers. A store stays open. */
  close(): Promise<void>
  /** The number of keys held in this process. */
  readonly size: number
}

/** What a limiter of one limit says of a key. For a unit or a period, that has a row's further fields. */
export type LonePeek = Decision & Partial<Pick<Standing, 'unit' | 'used' | 'resetsAt' | 'approximate'>>
