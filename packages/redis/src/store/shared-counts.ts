import type { Batcher } from './batcher'
import type { Answered } from './batch'
import type { Claim } from './claim'
import type { Health } from './health'
import { Leases } from './leases'
import { isLeased } from './protocol'
import type { RefusalCache } from './refusal-cache'
import type { Roster } from './roster'

/**
 * The order in which a decision visits slots. A client's own limit comes before one that all share, so that a flood
 * from one never holds the others' budget. Bans come last, so that none is earned by a charge that is then handed back.
 */
function rank(claims: readonly Claim[]): number {
  if (claims.some(({ charge }) => charge.quota.banForMs > 0)) return 2
  return claims.some(({ charge }) => charge.quota.keyed) ? 0 : 1
}

/** Takes and settles claims in Redis. */
export class SharedCounts {
  readonly leases: Leases

  constructor(
    private readonly batcher: Batcher,
    private readonly health: Health,
    private readonly refusals: RefusalCache,
    private readonly roster: Roster,
  ) {
    this.leases = new Leases(batcher)
  }

  /** Answers claims as one decision. If Redis fails to, none is left `shared`. */
  take(claims: readonly Claim[], answered: Answered): Promise<void> {
    const inOneSlot = claims.length === 1 || claims.every(({ tag }) => tag === claims[0]!.tag)
    return inOneSlot ? this.takeInSlot(claims, true, answered) : this.takeAcrossSlots(claims, answered)
  }

  settle(claim: Claim, refund: boolean): void {
    const { quota } = claim.charge
    const reachable = !this.health.outage
    if (isLeased(quota)) this.leases.release(claim, reachable, this.refusals.pardon(claim.name))
    this.refusals.forget(claim.name)
    if (!refund || !claim.shared || !reachable || quota.algorithm === 'concurrency') return
    const pardoned = this.refusals.pardon(claim.name)
    this.batcher.batchFor(claim.tag).refund(claim, () => {
      pardoned()
      if (!quota.refundable && claim.charge.maxWaitMs === 0) this.roster.announce()
    })
  }

  async reset({ name, tag }: Claim): Promise<boolean> {
    const pardoned = this.refusals.pardon(name)
    const succeeded =
      !this.health.outage && (await new Promise<boolean>((done) => this.batcher.batchFor(tag).reset(name, done)))
    pardoned()
    return succeeded
  }

  private takeInSlot(claims: readonly Claim[], mayCommit: boolean, answered: Answered): Promise<void> {
    let listener = answered
    for (const claim of claims) {
      this.refusals.forget(claim.name)
      if (isLeased(claim.charge.quota)) listener = this.withLease(claim, listener)
    }
    const batch = this.batcher.batchFor(claims[0]!.tag)
    batch.take(claims, mayCommit, listener)
    return batch.finished
  }

  private withLease(claim: Claim, answered: Answered): Answered {
    this.leases.asking(claim)
    return (succeeded, claims, askedAt) => {
      this.leases.answered(claim, succeeded)
      answered(succeeded, claims, askedAt)
    }
  }

  /** After a refusal the other slots are still asked, because one of them may have the longer wait. */
  private async takeAcrossSlots(claims: readonly Claim[], answered: Answered): Promise<void> {
    const tags = new Set(claims.map(({ tag }) => tag))
    const parts = Array.from(tags, (tag) => claims.filter((claim) => claim.tag === tag))
    let succeeded = true
    let refused = false
    let firstAskedAt = Infinity
    for (const part of parts.sort((one, other) => rank(one) - rank(other))) {
      succeeded &&= !this.health.outage
      if (!succeeded) break
      await this.takeInSlot(part, !refused, (heard, _, askedAt) => {
        succeeded = heard
        firstAskedAt = Math.min(firstAskedAt, askedAt)
      })
      refused ||= part.some(({ charge }) => charge.refuses)
    }
    if (refused || !succeeded) for (const claim of claims) if (claim.shared) this.handBack(claim)
    answered(succeeded, claims, firstAskedAt)
  }

  private handBack(claim: Claim): void {
    const { charge } = claim
    this.settle(claim, true)
    charge.held = claim.shared = false
    charge.remaining = Math.floor(Math.min(charge.remaining + charge.cost, Math.max(charge.limit, charge.quota.burst)))
  }
}
