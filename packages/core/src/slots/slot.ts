import type { Cost } from '../algorithms/cost'
import type { ActiveFlowRule, ActiveRule } from '../rules/compile'
import type { Plans } from '../rules/plans'
import type { Snapshot } from '../stats/snapshot'
import type { Block } from './block'
import type { Call, Objection } from './call'

/** A block refuses the call; nothing lets it go on. */
export type Verdict = Block | undefined

/** The rules that some calls have in common. */
export interface Scope {
  /** The rules that apply to them, in order. */
  readonly rules: readonly ActiveRule[]
  /** The rules that name their resource as `related`. */
  readonly watchers: readonly ActiveFlowRule[]
  /** The callers that rules of their resource name, and to whom `caller: 'other'` does not apply. */
  readonly namedCallers: ReadonlySet<string>
  /** Set if some of the rules are only for the calls of one plan. */
  readonly plans: Plans | undefined
  /** Whether the engine follows calls across `await`, so that `call.parent` is known. */
  readonly nested: boolean
  /** False for a limiter's calls and for the later stages of a request, which are no resources of their own. */
  readonly ownResource: boolean
}

/** What a slot does for each call of a scope. A hook that throws is reported, and the call goes on without it. */
export interface Step<State = unknown> {
  /** Decides on a call. The first step that objects refuses it. */
  check?(call: Call): Verdict | Promise<Verdict>
  /** Holds a call back until its turn, once every step has agreed. It ends early if `call.signal` aborts. */
  wait?(call: Call): Verdict | Promise<Verdict>
  /** A last word, only for a call that was held up since it was checked. */
  confirm?(call: Call): Verdict
  /** Gives back what `check` took, for a call that passed it but does not run. No call gets both this and `exit`. */
  release?(call: Call): void
  /** Hears of a refusal by any step, or of a dry run's. */
  refused?(call: Call, objection: Objection): void
  /** The call is admitted. What this returns is given to `exit`. */
  start?(call: Call): State
  /** An admitted call has been given its true cost, perhaps after its end, and perhaps not for the last time. */
  settle?(call: Call, cost: Cost): void | Promise<unknown>
  /** An admitted call has ended. Adapters watch for that only if some step has this hook. */
  exit?(call: Call, state: State): void
}

/**
 * One part of the chain that every call runs down.
 *
 * @example
 * const maintenance: Slot = {
 *   name: 'maintenance',
 *   attach: () => ({
 *     check: ({ resource }) => (closed ? { kind: 'system', rule: 'maintenance', resource, retryAfterMs: 60_000 } : undefined),
 *   }),
 * }
 * new Spillway({ slots: (builtIn) => [...builtIn, maintenance] })
 */
export interface Slot {
  readonly name: string
  /** Prepares for the calls of a scope, or returns nothing if it has no work there. Keep state in the slot, not the step. */
  attach(scope: Scope): Step | undefined
  /** Hears of all the rules in force, whenever they change. */
  load?(rules: readonly ActiveRule[]): void
  /** Adds what it knows to a snapshot. */
  report?(snapshot: Snapshot, seconds: number): void
  close?(): void
}
