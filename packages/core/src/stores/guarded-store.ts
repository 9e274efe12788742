import type { Charge } from '../algorithms/charge'
import type { CreditResult } from '../algorithms/period'
import type { Quota } from '../algorithms/quota'
import { ConfigError } from '../config/config-error'
import type { MemoryStore } from './memory-store'
import { type FullStore, lacksMethod, type LaterMethod, type Store } from './store'

/** Keeps the rules in force when a store breaks its contract and throws: those charges are counted in memory. */
export class GuardedStore implements FullStore {
  private readonly heldByFallback = new WeakSet<Charge>()

  constructor(
    readonly store: Store,
    private readonly fallback: MemoryStore,
    private readonly onFault: (error: unknown) => void,
  ) {}

  take(charges: readonly Charge[]): void | Promise<void> {
    try {
      const answer = this.store.take(charges)
      return answer ? answer.then(undefined, (error) => this.fallBack(charges, error)) : undefined
    } catch (error) {
      return this.fallBack(charges, error)
    }
  }

  settle(charge: Charge, refund: boolean): void {
    if (this.heldByFallback.has(charge)) return this.fallback.settle(charge, refund)
    try {
      const result: unknown = this.store.settle(charge, refund)
      if (result instanceof Promise) result.catch(this.onFault)
    } catch (error) {
      this.onFault(error)
    }
  }

  /** A store that cannot keeps the larger charge. */
  refund(charge: Charge, cost: number): void | Promise<void> {
    if (this.heldByFallback.has(charge)) return this.fallback.refund(charge, cost)
    try {
      return this.storeWith('refund').refund(charge, cost)?.then(undefined, this.onFault)
    } catch (error) {
      return this.onFault(error)
    }
  }

  credit(charge: Charge, id: number): CreditResult | Promise<CreditResult> {
    return this.storeWith('credit').credit(charge, id)
  }

  ban(quota: Quota, key: string, forMs: number): void | Promise<void> {
    const store = this.storeWith('ban')
    this.fallback.ban(quota, key, forMs)
    return store.ban(quota, key, forMs)
  }

  reset(quota: Quota, key: string): void | Promise<void> {
    this.fallback.reset(quota, key)
    return this.store.reset(quota, key)
  }

  private storeWith(method: LaterMethod): FullStore {
    if (this.store[method]) return this.store as FullStore
    throw new ConfigError('store', [lacksMethod(method, [])])
  }

  private fallBack(charges: readonly Charge[], error: unknown): void {
    this.onFault(error)
    for (const charge of charges) charge.period &&= charge.period.silent()
    this.fallback.take(charges)
    for (const charge of charges)
      if (charge.held) this.heldByFallback.add(charge)
      else this.heldByFallback.delete(charge)
  }
}
