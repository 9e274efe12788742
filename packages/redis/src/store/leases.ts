import { EPSILON } from '@spillway/core/kit'
import type { Batcher } from './batcher'
import type { Claim } from './claim'

interface Lease {
  readonly tag: string
  /** The cost of the calls that were admitted, by Redis or in an outage, and are not settled. */
  held: number
  /** The cost of those that Redis has yet to answer. */
  asked: number
  /** Whether Redis may hold something under this store's name. */
  known: boolean
}

/**
 * What this store has in flight on each key. Every message about a lease says what it must be between, so a lost reply,
 * an outage or an emptied Redis is put right by the next renewal.
 */
export class Leases {
  private readonly leases = new Map<string, Lease>()

  constructor(private readonly batcher: Batcher) {}

  asking(claim: Claim): void {
    const lease = this.leaseOf(claim)
    lease.asked += atStake(claim)
    lease.known = true
  }

  /** @param heard Whether Redis's answer arrived. */
  answered(claim: Claim, heard: boolean): void {
    const lease = this.leaseOf(claim)
    lease.asked -= atStake(claim)
    if (claim.shared) lease.held += claim.charge.cost
    // After a refusal there is at most a stray remainder, which ends by itself.
    if (heard && isIdle(lease)) this.leases.delete(claim.name)
  }

  /** Counts a call that was admitted without Redis. */
  hold(claim: Claim): void {
    this.leaseOf(claim).held += claim.charge.cost
  }

  /** @param done Hears when Redis has been told, or at once that it will not be. */
  release(claim: Claim, reachable: boolean, done: () => void): void {
    const lease = this.leaseOf(claim)
    lease.held -= claim.charge.cost
    if (!lease.known && isIdle(lease)) this.leases.delete(claim.name)
    else if (reachable) return this.tell(claim.name, lease, -claim.charge.cost, done)
    done()
  }

  renew(): void {
    for (const [name, lease] of this.leases) this.tell(name, lease, 0)
  }

  private tell(name: string, lease: Lease, change: number, done?: () => void): void {
    const { held, asked } = lease
    lease.known = true
    this.batcher.batchFor(lease.tag).lease(name, change, held, held + asked, (succeeded) => {
      if (succeeded && isIdle(lease) && this.leases.get(name) === lease) this.leases.delete(name)
      done?.()
    })
  }

  private leaseOf({ name, tag }: Claim): Lease {
    let lease = this.leases.get(name)
    if (!lease) this.leases.set(name, (lease = { tag, held: 0, asked: 0, known: false }))
    return lease
  }
}

/** The most that Redis may grant a claim. A vast cost that cannot fit would swamp the sum of the others. */
function atStake({ charge: { cost, mode, quota } }: Claim): number {
  return mode === 'record' ? cost : Math.min(cost, Math.max(quota.limit, quota.burst) + 1)
}

function isIdle({ held, asked }: Lease): boolean {
  return held + asked <= EPSILON
}
