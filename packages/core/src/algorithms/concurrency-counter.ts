import type { Charge } from './charge'
import type { Counter } from './counter'
import { EPSILON, roundDown } from './rounding'

/** Nobody knows when a call in flight will end, so a refusal suggests this wait. */
const RETRY_AFTER_MS = 1_000
/** A few keys stay at 0, because a Map that keeps being emptied makes itself anew each time. */
const MAX_IDLE_KEYS = 16

/** Answers a charge on a key that has `used` in flight. If it is then `held`, the caller adds its cost to that. */
export function decideConcurrency(charge: Charge, used: number, commit: boolean): void {
  const { quota, cost, mode } = charge
  const possible = quota.limit > 0 && cost <= quota.limit + EPSILON
  charge.allowed = mode === 'record' || (possible && (cost === 0 || used + cost <= quota.limit + EPSILON))
  charge.held = charge.allowed && commit && mode !== 'check' && cost > 0
  charge.limit = quota.limit
  charge.remaining = roundDown(quota.limit - (charge.held ? used + cost : used))
  charge.retryAfterMs = charge.allowed ? 0 : possible ? RETRY_AFTER_MS : Infinity
}

/** The cost in flight for each key. The calls bound the memory, so no key is ever evicted. */
export class ConcurrencyCounter implements Counter {
  private readonly inFlight = new Map<string, number>()

  get size(): number {
    return [...this.inFlight.values()].filter((used) => used > 0).length
  }

  decide(charge: Charge, _now: number, commit: boolean): void {
    const used = this.inFlight.get(charge.key) ?? 0
    decideConcurrency(charge, used, commit)
    if (charge.held) this.inFlight.set(charge.key, used + charge.cost)
  }

  settle({ key, cost }: Charge): void {
    const used = (this.inFlight.get(key) ?? 0) - cost
    if (used > EPSILON) this.inFlight.set(key, used)
    else if (this.inFlight.size <= MAX_IDLE_KEYS) this.inFlight.set(key, 0)
    else this.inFlight.delete(key)
  }
}
