import type { Charge } from '../algorithms/charge'
import type { MemoryBudget } from '../algorithms/memory-budget'
import type { CreditResult } from '../algorithms/period'
import type { Quota } from '../algorithms/quota'
import type { ConfigIssue } from '../config/config-error'

/** A change in the health of a store. */
export interface StoreEvent {
  readonly status: 'up' | 'down'
  /** Why it is down. */
  readonly error?: unknown
}

/** An event as the log shows it. */
export function describeEvent({ status, error }: StoreEvent): string {
  return status === 'up' ? 'the store is back' : `the store is down: ${String(error)}`
}

/** Where counts are kept. A store deals with its own outages: `take` answers even then. */
export interface Store {
  /**
   * Answers every charge, as one decision. If any charge `refuses`, none is used and none is `held`.
   * No two of the charges have the same quota id and key.
   */
  take(charges: readonly Charge[]): void | Promise<void>
  /**
   * Ends a charge that is `held`, and does nothing for any other. A concurrency charge frees its slot; a rate charge
   * gets its cost back if `refund`. Every held charge of a concurrency or `refundable` quota is settled in the end.
   */
  settle(charge: Charge, refund: boolean): void
  /**
   * Gives back a part of what a rate charge has used, whether it is still `held` or has been kept, and lowers its cost by
   * that. A limit with a `unit` needs it.
   */
  refund?(charge: Charge, cost: number): void | Promise<void>
  /**
   * Raises a key's limit by the charge's cost, for its open period or else the next to open. It rejects if it cannot be
   * sure that it has. A limit with a `period` needs it.
   * @param id A number below 0 that applies once, or 0.
   */
  credit?(charge: Charge, id: number): CreditResult | Promise<CreditResult>
  /** Refuses a key of a rate quota for that long. 0 lifts its bans. A list in `banFor` needs it too. */
  ban?(quota: Quota, key: string, forMs: number): void | Promise<void>
  /** Forgets what a key has used of a rate quota, and lifts its ban. */
  reset(quota: Quota, key: string): void | Promise<void>
  /** Reports changes of health until the returned function is called. */
  watch?(listener: (event: StoreEvent) => void): () => void
  /** How many changes to counts and bans wait to be written back after an outage. */
  readonly backlog?: number
  /** Is offered the log of each engine and limiter that uses it, for its warnings. */
  logTo?(warn: (message: string) => void): void
  /**
   * Keeps the counts that it opens from now on within the `maxMemory` of an engine or a limiter that uses it.
   * @internal
   */
  useBudget?(budget: MemoryBudget): void
}

/** The methods that only some rules and calls need. */
export type LaterMethod = 'refund' | 'credit' | 'ban'

/** A store that has them all. */
export type FullStore = Store & Required<Pick<Store, LaterMethod>>

/** What is wrong with something that needs a method which its store does not have. */
export function lacksMethod(method: LaterMethod, path: ConfigIssue['path']): ConfigIssue {
  const message = `this needs a store with the method ${method}(), and this store has none. Add it, or use one of Spillway's own.`
  return { code: 'ERR_SPILLWAY_CONFLICTING_OPTIONS', path, message }
}
