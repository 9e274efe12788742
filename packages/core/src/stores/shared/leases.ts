import { isForced } from '../../algorithms/charge'
import { MAX_FORCED_COST } from '../../algorithms/cost'
import { EPSILON } from '../../algorithms/rounding'
import { Alarm } from '../../time/alarm'
import { systemClock } from '../../time/clock'
import type { Row } from './backend'
import type { Backlog } from './backlog'
import type { Batcher } from './batcher'
import type { SharedCharge } from './shared-charge'

interface Lease {
  readonly row: Row
  /** The cost of the calls that were admitted, by the backend or without it, and are not settled. */
  held: number
  /** The cost of those that the backend has yet to answer. */
  asked: number
  /** Whether the backend may hold something under this store's name. */
  known: boolean
}

/**
 * What this store has in flight on each key. Every change to a lease carries its bounds, so a lost reply,
 * an outage or an emptied database is put right by the next renewal.
 */
export class Leases {
  private readonly leases = new Map<string, Lease>()
  private readonly renewal = new Alarm(systemClock, () => this.renew())

  constructor(
    private readonly batcher: Batcher,
    private readonly backlog: Backlog,
    private readonly leaseMs: number,
  ) {}

  asking(charge: SharedCharge): void {
    const lease = this.leaseOf(charge)
    lease.asked += maxGrantOf(charge)
    lease.known = true
  }

  /** Returns what this store now has in flight on the key. */
  answered(charge: SharedCharge): number {
    const lease = this.leaseOf(charge)
    lease.asked -= maxGrantOf(charge)
    if (charge.held) lease.held += charge.cost
    // After a refusal there is at most a stray remainder, which ends by itself.
    if (isIdle(lease) && this.isInSync(lease)) this.leases.delete(charge.row.name)
    return lease.held
  }

  /** The backend's answer has not come in time, so whatever it grants is not used. */
  missed(charge: SharedCharge): void {
    this.leaseOf(charge).asked -= maxGrantOf(charge)
  }

  /** Counts a call that was admitted without the backend. */
  hold(charge: SharedCharge): void {
    this.leaseOf(charge).held += charge.cost
  }

  /** @param done Called once the backend has answered or missed its answer, or at once if nothing is sent. */
  release(charge: SharedCharge, done: () => void): void {
    const lease = this.leaseOf(charge)
    lease.held -= charge.cost
    if (!lease.known && isIdle(lease)) this.leases.delete(charge.row.name)
    else if (this.isInSync(lease)) return void this.send(lease, -charge.cost).then(done)
    done()
  }

  /** Renews the leases of one shard, or of all. */
  renew(shard?: string): void {
    for (const lease of this.leases.values()) {
      if ((shard ?? lease.row.shard) === lease.row.shard && this.isInSync(lease)) void this.send(lease, 0)
    }
    if (this.leases.size > 0) this.renewal.set(this.leaseMs / 4)
  }

  close(): void {
    this.renewal.stop()
  }

  private isInSync({ row }: Lease): boolean {
    return this.batcher.shard(row.shard).inSync
  }

  /** Refunds go first: a charge that has lost its lease and is not yet refunded could earn a ban. */
  private send(lease: Lease, change: number): Promise<void> {
    const { row, held, asked } = lease
    lease.known = true
    void this.backlog.flush(row)
    return this.batcher.add(row.shard, {
      operation: { kind: 'lease', row, change, least: held, most: held + asked },
      ended: (applied) => {
        const isOver = applied && held + asked <= EPSILON && isIdle(lease) && this.isInSync(lease)
        if (isOver && this.leases.get(row.name) === lease) this.leases.delete(row.name)
      },
    })
  }

  private leaseOf({ row }: SharedCharge): Lease {
    let lease = this.leases.get(row.name)
    if (!lease) {
      this.leases.set(row.name, (lease = { row, held: 0, asked: 0, known: false }))
      this.renewal.set(this.leaseMs / 4)
    }
    return lease
  }
}

/** The most that the backend may grant a charge. A huge cost that cannot fit would ruin the precision of the sum. */
function maxGrantOf({ cost, mode, quota, period }: SharedCharge): number {
  return isForced(mode) || period
    ? Math.min(cost, MAX_FORCED_COST)
    : Math.min(cost, Math.max(quota.limit, quota.burst) + 1)
}

function isIdle({ held, asked }: Lease): boolean {
  return held + asked <= EPSILON
}
