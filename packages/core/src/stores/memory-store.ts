import { Bans } from '../algorithms/bans'
import { type Charge, splitOff } from '../algorithms/charge'
import { ConcurrencyCounter } from '../algorithms/concurrency-counter'
import { type Counter, decideAll } from '../algorithms/counter'
import { MemoryBudget } from '../algorithms/memory-budget'
import type { CreditResult } from '../algorithms/period'
import type { Quota } from '../algorithms/quota'
import { RateCounter } from '../algorithms/rate-counter'
import type { TableHost } from '../algorithms/table-host'
import { type Clock, systemClock } from '../time/clock'
import type { Store } from './store'

/** Counts in this process. It answers at once, and forgets a rule when its last key is freed. */
export class MemoryStore implements Store {
  private readonly counters = new Map<string, Counter>()
  private readonly host: TableHost & { budget: MemoryBudget }
  private readonly bans: Bans
  /** The counter that was last asked for, and its quota. Many engines have one rule, which then needs no look-up. */
  private latest: Counter | undefined = undefined
  private latestQuota: Quota | undefined = undefined

  constructor(
    private readonly clock: Clock = systemClock,
    /** Hears that a rule has no room for more keys. */
    warn: (message: string) => void = (message) => console.warn(`spillway: ${message}`),
  ) {
    this.host = { clock, warn, budget: MemoryBudget.of(undefined, clock) }
    this.bans = new Bans(this.host)
  }

  /** The number of keys held, over all rules. */
  get size(): number {
    let size = 0
    for (const counter of this.counters.values()) size += counter.size
    return size
  }

  /** @param now The clock's time, for a caller that has just read it. */
  take(charges: readonly Charge[], now: number = this.clock.now()): void {
    if (charges.length === 1) this.decide(charges[0]!, now, true)
    else decideAll(this, charges, now, true)
  }

  /** @internal */
  decide(charge: Charge, now: number, commit: boolean): void {
    this.counterOf(charge.quota).decide(charge, now, commit)
  }

  settle(charge: Charge, refund: boolean): void {
    if (!charge.held) return
    charge.held = false
    this.counters.get(charge.quota.id)?.settle(charge, refund)
  }

  reset(quota: Quota, key: string): void {
    const counter = this.counters.get(quota.id)
    if (counter instanceof RateCounter) counter.reset(quota, key)
    this.bans.forget(quota, key)
  }

  refund(charge: Charge, cost: number): void {
    this.settle(splitOff(charge, cost), true)
  }

  credit(charge: Charge, id: number): CreditResult {
    return (this.counterOf(charge.quota) as RateCounter).credit(charge, this.clock.now(), id)
  }

  ban(quota: Quota, key: string, forMs: number): void {
    this.bans.set(quota, key, this.clock.now(), forMs)
  }

  /**
   * A quota's counter, for a caller that keeps it and so saves looking it up. It is never forgotten.
   * @internal
   */
  pin(quota: Quota): RateCounter {
    const counter = new RateCounter(quota, { ...this.host, reusesStrings: true }, this.bans)
    this.counters.set(quota.id, counter)
    this.latest = undefined
    return counter
  }

  /**
   * Takes over a key's count, or its ban, from another store's answer to a rate charge. Returns a receipt for its cost.
   * @internal
   */
  follow(charge: Charge, banned: boolean): number {
    const now = this.clock.now()
    if (!banned) this.bans.set(charge.quota, charge.key, now, 0)
    // The answer to a banned key says nothing of its count.
    if (!banned || charge.allowed) return (this.counterOf(charge.quota) as RateCounter).follow(charge, now)
    this.bans.follow(charge, now)
    return 0
  }

  /** @internal */
  useBudget(budget: MemoryBudget): void {
    this.host.budget = budget
  }

  /** @internal */
  expiryOf(charge: Charge): number {
    return (this.counterOf(charge.quota) as RateCounter).expiryOf(charge, this.clock.now())
  }

  /** @internal */
  banLeftMs(charge: Charge): number {
    return this.bans.earnedLeftMs(charge, this.clock.now())
  }

  /** Drops all rate counts and bans, and the timers that sweep them. Calls in flight keep their concurrency slots. */
  close(): void {
    for (const [id, counter] of this.counters) {
      if (!(counter instanceof RateCounter)) continue
      counter.close()
      this.counters.delete(id)
    }
    this.latest = undefined
    this.bans.close()
  }

  private counterOf(quota: Quota): Counter {
    if (this.latest && this.latestQuota === quota) return this.latest
    this.latestQuota = quota
    return (this.latest = this.counters.get(quota.id) ?? this.open(quota))
  }

  private open(quota: Quota): Counter {
    const { id, algorithm } = quota
    const forget = (): void => {
      if (this.counters.get(id) === counter) this.counters.delete(id)
      this.latest = undefined
    }
    const counter: Counter =
      algorithm === 'concurrency' ? new ConcurrencyCounter() : new RateCounter(quota, this.host, this.bans, forget)
    this.counters.set(id, counter)
    return counter
  }
}
