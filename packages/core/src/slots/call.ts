import type { Charge } from '../algorithms/charge'
import type { Cost } from '../algorithms/cost'
import type { Client, FairCredits } from '../algorithms/fair-credits'
import { displayKey } from '../keys/key'
import type { KeySource, RequestFacts } from '../keys/selector'
import type { Target } from '../matching/resource-pattern'
import type { RoutePath } from '../matching/route-path'
import type { ActiveFlowRule, ActiveRule } from '../rules/compile'
import type { RequestRecord } from '../stats/request-record'
import type { Calendar } from '../time/calendar'
import type { Waiter } from '../time/sleep'
import type { Block, BlockedLimit } from './block'
import type { Tuned } from './flow/common-limits'

/** How a call ended, for rules that count only failures or successes. A hang-up is `unknown`, and earns no refund. */
export type Outcome = 'success' | 'failure' | 'unknown'

/**
 * For rules that count failures: whose doing an outcome is. What is the `service`'s is refunded. What is `unclear` keeps
 * its charge, even if it looks like a success, and earns no ban.
 */
export type Blame = 'client' | 'unclear' | 'service'

/** A call as slots see it. */
export interface Call extends KeySource, Waiter {
  readonly args: readonly unknown[] | undefined
  readonly request: RequestFacts | undefined
  readonly route: RoutePath | undefined
  /** In requests. */
  readonly cost: number
  /** Its cost as it was given, with any other units. */
  readonly estimate: Cost
  readonly plan: string | undefined
  readonly calendar: Calendar | null | undefined
  /** Whether it has already happened, and so is counted whether it fits or not. */
  readonly forced: boolean
  readonly inbound: boolean
  readonly priority: boolean
  /** The outermost call that this one runs under, or this one. */
  readonly entrance: Target
  /** The call that this one runs directly under, where the engine follows calls. */
  readonly parent: Call | undefined
  /** Aborts when the caller gives up. */
  readonly signal: AbortSignal | undefined
  /** Whether it no longer waits: its caller has given up, or a reload has moved it under other rules. */
  readonly withdrawn: boolean
  /** How long it had waited under the rules before a reload. */
  readonly queuedMs: number
  /** While it waits: the rule whose queue it is in. */
  queuedBy: string | undefined
  /** The clock's time as of the present hook. */
  readonly now: number
  /** When it was admitted, after any wait. */
  readonly startedAt: number
  /** Whether it has been admitted, and has not ended. */
  readonly running: boolean
  /** Whether its request's response has begun. */
  readonly responded: boolean
  /** For a request: where its statistics are counted. */
  readonly record: RequestRecord | undefined
  /** Set for `exit`. */
  readonly outcome: Outcome
  /** Set for `exit`. */
  readonly blame: Blame
  /** Set for `exit`: whether it ended in an error. A refusal or a hang-up is none. */
  readonly errored: boolean
  /** Set for `exit`: whether it was cancelled, and its charges handed back. */
  readonly cancelled: boolean
  /** Set for `exit`: false if it was cancelled, or if a later limiter refused its request. */
  readonly ran: boolean
  /** Set for `exit`: whether its work was seen to end, even if nobody was left to take the result. */
  readonly finished: boolean
  /** Set for `exit`, if its request has become a WebSocket or the like: resolves when that closes. */
  readonly holdsSlotsUntil: Promise<void> | undefined
  /** What it asks of the rate and concurrency rules, with their answers. */
  charges: readonly RuleCharge[]
  /** For each of its charges that has been settled, in their order. */
  settlements: (Settled | undefined)[] | undefined
  /** How long it has run. For a request, that leaves out later waits, and ends with the first byte of the response. */
  responseTimeMs(now: number): number
  /** Objects to the call on a rule's behalf. Returns the block for the hook to return, or nothing for a dry run. */
  object(
    rule: ActiveRule,
    retryAfterMs: number,
    key?: string,
    kind?: Block['kind'],
    limit?: BlockedLimit,
  ): Block | undefined
}

/** A charge that knows its rule. */
export type RuleCharge = Charge<ActiveFlowRule> & { common?: CommonUse }

/** What a charge of a concurrency rule with `auto` or `fairBy` has besides. */
export interface CommonUse {
  readonly tuned: Tuned | undefined
  readonly client: Client | undefined
  readonly credits: FairCredits | undefined
  /** Set while its slot counts towards its client's share. */
  release: (() => void) | undefined
}

/** Keeps a charge at the true cost of its call. */
export interface Settled {
  /** Resolves when the store has heard. */
  settle(cost: number): void | Promise<void>
}

/** A refusal, or what would have been one but for `dryRun`. */
export class Objection {
  readonly #key: string | undefined
  readonly #masked: boolean

  constructor(
    readonly block: Block,
    readonly dryRun = false,
    key?: string,
    masked = false,
  ) {
    this.#key = key
    this.#masked = masked
  }

  /** The key that was refused, masked if it may be a credential. Masking costs a hash, so it waits until asked for. */
  get key(): string | undefined {
    return this.#key ? displayKey(this.#key, this.#masked) : undefined
  }
}
