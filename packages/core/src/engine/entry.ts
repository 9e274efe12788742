import type { Decision } from '../algorithms/charge'
import type { Cost } from '../algorithms/cost'
import type { RequestFacts } from '../keys/selector'
import type { Block } from '../slots/block'
import type { Outcome, RuleCharge } from '../slots/call'
import type { Calendar } from '../time/calendar'

/** What the engine may be told about a call. */
export interface EnterOptions {
  /** Who is calling. Nested calls inherit it. */
  readonly caller?: string
  /** The outermost resource that the call is made under. Nested calls inherit it. */
  readonly entrance?: string
  /** What `by: 'arg.N'` reads. */
  readonly args?: readonly unknown[]
  /** How much of each limit the call uses: a number of requests, by default 1, or an amount for each unit. */
  readonly cost?: Cost
  /** For rules with a `plan`. */
  readonly plan?: string | null | undefined
  /** For rules with a `period`: the client's own anchor or time zone. */
  readonly calendar?: Calendar | null | undefined
  /** Whether it comes from outside the process. `system` rules and the resource `*` apply to inbound calls alone. */
  readonly inbound?: boolean
  /** A priority call may use a token bucket's `reserve`, and is shed last. */
  readonly priority?: boolean
  /** Gives up a wait. The call then leaves its queue, never runs, and rejects with the signal's reason. */
  readonly signal?: AbortSignal
  /** For adapters: the request that `by` reads. */
  readonly request?: RequestFacts
}

/** A call that the engine has decided on. */
export interface Entry {
  /** Set if the call was refused. It then needs no `exit`. */
  readonly blocked: Block | undefined
  /** The answer of the rate rule that refused, or else of the one with the least left. */
  readonly decision: Decision | undefined
  /** The answers of all its rate and concurrency rules. */
  readonly charges: readonly RuleCharge[]
  /** Whether anything depends on `exit` being called. */
  readonly needsExit: boolean
  /**
   * Ends the call. A second exit does nothing.
   * @param error What it failed with, if anything. A `BlockedError` is a refusal further in, and counts as no error.
   * @param outcome For rules with `count`. Default `failure` with an error and `success` without.
   */
  exit(error?: unknown, outcome?: Outcome): void
  /**
   * Replaces the cost that it entered with by the true one, in the units that are given. It may come several times with a
   * running total, and after `exit`. It never rejects.
   *
   * @example
   * await entry.settle({ tokens: answer.usage.total })
   */
  settle(cost: Cost): Promise<void>
  /** Ends a call that will not run after all, and hands back all that it was charged. */
  cancel(): void
  /** Runs a function so that the calls which it makes, also after `await`, are nested under this one. */
  within<T>(fn: () => T): T
}
