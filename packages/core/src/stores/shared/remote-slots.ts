import { BoundedCache } from '../../algorithms/bounded-cache'
import type { Quota } from '../../algorithms/quota'
import type { Clock } from '../../time/clock'
import type { SharedCharge } from './shared-charge'

const MAX_KEYS = 10_000

/**
 * The concurrency slots that other instances were last seen to hold. Nobody tells this process when they end, so they count
 * for as long as those of a dead instance would.
 */
export class RemoteSlots {
  private readonly seen = new BoundedCache<{ readonly cost: number; readonly until: number }>(MAX_KEYS)

  constructor(
    private readonly clock: Clock,
    private readonly leaseMs: number,
  ) {}

  /** @param own What this process has in flight on the key, with the charge itself. */
  note({ row, limit, remaining }: SharedCharge, own: number): void {
    const cost = Math.max(0, Math.floor(limit - remaining - own))
    if (cost > 0 || this.seen.get(row.name)) this.seen.set(row.name, { cost, until: this.clock.now() + this.leaseMs })
  }

  /** A charge's quota, less those slots. */
  quotaLeftFor({ row, quota }: SharedCharge): Quota {
    const others = quota.algorithm === 'concurrency' ? this.seen.get(row.name) : undefined
    if (!others || others.until <= this.clock.now()) return quota
    const limit = Math.max(0, quota.limit - others.cost)
    return { ...quota, limit, burst: limit }
  }
}
