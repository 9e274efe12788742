import type { Charge } from '../algorithms/charge'
import type { ActiveFlowRule, ActiveRule } from '../rules/active-rule'
import type { Target } from '../rules/resource-pattern'
import type { CallFacts } from '../rules/selector'
import type { Block } from './block'

export type { Objection } from './objection'

/** How a call ended, for rules that count only failures or successes. A hang-up is `unknown`, and earns no refund. */
export type Outcome = 'success' | 'failure' | 'unknown'

/** A call as slots see it. */
export interface Call extends CallFacts {
  readonly cost: number
  readonly inbound: boolean
  readonly priority: boolean
  /** The outermost call that this one runs under, or this one. */
  readonly entrance: Target
  /** The call that this one runs directly under, where the engine follows calls. */
  readonly parent: Call | undefined
  /** Aborts when the caller gives up. */
  readonly signal: AbortSignal | undefined
  /** The clock's time as of the present hook. */
  readonly now: number
  /** When it was admitted, after any wait. */
  readonly startedAt: number
  /** Set for `exit`. */
  readonly outcome: Outcome
  /** Set for `exit`: whether it ended in an error. A refusal or a hang-up is none. */
  readonly errored: boolean
  /** Set for `exit`: whether it was cancelled, and so never ran. */
  readonly cancelled: boolean
  /** What it asks of the rate and concurrency rules, with their answers. */
  charges: readonly RuleCharge[]
  /** Objects to the call on a rule's behalf. Returns the block for the hook to return, or nothing for a dry run. */
  object(rule: ActiveRule, retryAfterMs: number, key?: string): Block | undefined
}

/** A charge that knows its rule. */
export type RuleCharge = Charge<ActiveFlowRule>
