import type { Charge } from '../algorithms/charge'
import { ConcurrencyLedger } from '../algorithms/concurrency-ledger'
import type { Ledger } from '../algorithms/ledger'
import type { Quota } from '../algorithms/quota'
import { RateLedger } from '../algorithms/rate-ledger'
import { type Clock, systemClock } from '../time/clock'
import type { Store } from './store'

/** Counts in this process. It answers at once, and forgets a rule when its last key is freed. */
export class MemoryStore implements Store {
  private readonly ledgers = new Map<string, Ledger>()

  constructor(private readonly clock: Clock = systemClock) {}

  /** The number of keys held, over all rules. */
  get size(): number {
    let size = 0
    for (const ledger of this.ledgers.values()) size += ledger.size
    return size
  }

  /** @param now The clock's time, for a caller that has just read it. */
  take(charges: readonly Charge[], now: number = this.clock.now()): void {
    if (charges.length === 1) return this.ledgerOf(charges[0]!.quota).decide(charges[0]!, now, true)
    // The last charge is tried for real: if it passes too, only the others need a second look.
    const last = charges.length - 1
    let refused = false
    for (let i = 0; i <= last; i++) {
      const charge = charges[i]!
      this.ledgerOf(charge.quota).decide(charge, now, i === last && !refused)
      refused ||= charge.refuses
    }
    if (refused) return
    for (let i = 0; i < last; i++) this.ledgerOf(charges[i]!.quota).decide(charges[i]!, now, true)
  }

  settle(charge: Charge, refund: boolean): void {
    if (!charge.held) return
    charge.held = false
    this.ledgers.get(charge.quota.id)?.settle(charge, this.clock.now(), refund)
  }

  reset(quota: Quota, key: string): void {
    this.ledgers.get(quota.id)?.reset(key)
  }

  /** Drops all counts, and the timers that sweep them. */
  close(): void {
    for (const ledger of this.ledgers.values()) ledger.close()
    this.ledgers.clear()
  }

  private ledgerOf(quota: Quota): Ledger {
    return this.ledgers.get(quota.id) ?? this.open(quota)
  }

  private open({ id, algorithm }: Quota): Ledger {
    const forget = (): void => {
      if (this.ledgers.get(id) === ledger) this.ledgers.delete(id)
    }
    const ledger: Ledger =
      algorithm === 'concurrency' ? new ConcurrencyLedger() : new RateLedger(algorithm, this.clock, forget)
    this.ledgers.set(id, ledger)
    return ledger
  }
}
