import type { Charge } from '../algorithms/charge'
import type { MemoryBudget } from '../algorithms/memory-budget'
import type { Quota } from '../algorithms/quota'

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
   * Ends a charge that is `held`, and does nothing for any other. A concurrency charge frees its place; a rate charge
   * gets its cost back if `refund`. Every held charge of a concurrency or `refundable` quota is settled in the end.
   */
  settle(charge: Charge, refund: boolean): void
  /** Forgets what a key has used of a rate quota, and lifts its ban. */
  reset(quota: Quota, key: string): void | Promise<void>
  /** Reports changes of health until the returned function is called. */
  watch?(listener: (event: StoreEvent) => void): () => void
  /** Is offered the log of each engine and limiter that uses it, for its warnings. */
  logTo?(warn: (message: string) => void): void
  /**
   * Keeps the counts that it opens from now on within the `maxMemory` of an engine or a limiter that uses it.
   * @internal
   */
  useBudget?(budget: MemoryBudget): void
}
