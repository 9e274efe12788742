import type { Clock } from '../../time/clock'
import type { Take } from './backend'
import type { Backlog } from './backlog'
import type { Batcher } from './batcher'
import type { KeyCache } from './key-cache'
import type { KeyState } from './key-state'
import type { Leases } from './leases'
import type { LocalCounts } from './local-counts'
import type { Task } from './pending-batch'
import type { RefusalCache } from './refusal-cache'
import type { Reservations } from './reservations'
import { copyAnswer, isLeased, SharedCharge } from './shared-charge'

/** What deciding on charges needs. */
export interface Parts {
  readonly clock: Clock
  readonly batcher: Batcher
  readonly backlog: Backlog
  readonly keys: KeyCache
  readonly leases: Leases
  readonly local: LocalCounts
  readonly refusals: RefusalCache
  readonly reservations: Reservations
}

/**
 * The order in which a decision visits shards. A client's own limit comes before one that all share, so that a flood
 * from one never holds the others' budget. Bans come last, so that none is earned by a charge that is then handed back.
 */
function rank(charges: readonly SharedCharge[]): number {
  if (charges.some(({ quota }) => quota.banForMs > 0)) return 2
  return charges.some(({ quota }) => quota.keyed) ? 0 : 1
}

/** Tells the caller of a charge its answer, and leaves the charge where `settle` finds it. */
function deliver(charge: SharedCharge): void {
  copyAnswer(charge, charge.original)
  charge.original.note = charge
}

function decideLocally({ local, leases }: Parts, charges: readonly SharedCharge[], mayCommit: boolean): void {
  local.decide(charges, mayCommit)
  for (const charge of charges) {
    deliver(charge)
    if (charge.held && isLeased(charge.quota)) leases.hold(charge)
  }
}

/**
 * A decision on its way to one shard. If its answer is not in time, it is made here and written back like any other, and
 * whatever the backend turns out to have charged for it is refunded. So it is charged once.
 */
class TakeTask implements Task, Take {
  readonly kind = 'take'
  readonly operation = this
  private inTime = true

  constructor(
    private readonly parts: Parts,
    readonly charges: readonly SharedCharge[],
    readonly mayCommit: boolean,
    private readonly askedAt: number,
    /** Whether it has all the charges of its decision. */
    private readonly isWhole: boolean,
    /** For a decision of one charge: the state of its key. */
    private readonly state: KeyState | undefined,
  ) {}

  missed(): void {
    this.inTime = false
    for (const charge of this.charges) if (isLeased(charge.quota)) this.parts.leases.missed(charge)
    const copies = this.charges.map(({ original, row }) => new SharedCharge(original, row))
    decideLocally(this.parts, copies, this.mayCommit)
  }

  ended(applied: boolean): void {
    if (this.inTime) return this.answered()
    if (applied) for (const charge of this.charges) this.parts.backlog.undo(charge)
  }

  private answered(): void {
    const { charges, state, askedAt } = this
    const { leases, local, refusals, reservations } = this.parts
    for (const charge of charges) {
      const inFlight = isLeased(charge.quota) ? leases.answered(charge) : 0
      if (charge.quota.algorithm === 'concurrency') local.followSlots(charge, inFlight)
      else local.follow(charge)
      deliver(charge)
      charge.period?.announce(charge.used, charge.limit)
    }
    if (state) reservations.answered(charges[0]!, state, askedAt)
    if (this.isWhole && !state?.reservation) refusals.remember(charges, askedAt)
  }
}

/** Takes and settles charges: in the backend or, for a shard that is down, in this process. */
export class SharedCounts {
  constructor(private readonly parts: Parts) {}

  /**
   * Answers charges as one decision.
   * @param state For a decision of one charge: the state of its key.
   */
  take(charges: readonly SharedCharge[], state: KeyState | undefined): void | Promise<void> {
    const inOneShard = state !== undefined || charges.every(({ row }) => row.shard === charges[0]!.row.shard)
    return inOneShard ? this.takeInShard(charges, true, true, state) : this.takeAcrossShards(charges)
  }

  /** Resolves, if a refund could be sent at once, when that has been answered or has missed its answer. */
  settle(charge: SharedCharge, refund: boolean): Promise<void> | undefined {
    const { backlog, leases, local, refusals } = this.parts
    const { quota, row } = charge
    local.settle(charge, refund)
    refusals.forget(row.name)
    const refunded = refund && quota.algorithm !== 'concurrency' ? backlog.refund(charge) : undefined
    if (isLeased(quota)) leases.release(charge, refusals.suspend(row.name))
    return refunded
  }

  private takeInShard(
    charges: readonly SharedCharge[],
    mayCommit: boolean,
    isWhole: boolean,
    state?: KeyState,
  ): void | Promise<void> {
    const { parts } = this
    const { batcher, backlog, leases, refusals, reservations } = parts
    const { shard } = charges[0]!.row
    for (const charge of charges) reservations.release(charge.row)
    if (batcher.shard(shard).down) return decideLocally(parts, charges, mayCommit)

    for (const charge of charges) {
      refusals.forget(charge.row.name)
      void backlog.flush(charge.row)
      if (isLeased(charge.quota)) leases.asking(charge)
    }
    return batcher.add(shard, new TakeTask(parts, charges, mayCommit, parts.clock.now(), isWhole, state))
  }

  /** After a refusal the other shards are still asked, because one of them may have the longer wait. */
  private async takeAcrossShards(charges: readonly SharedCharge[]): Promise<void> {
    const groups = [...Map.groupBy(charges, ({ row }) => row.shard).values()]
    const askedAt = this.parts.clock.now()
    let refused = false
    for (const group of groups.sort((one, other) => rank(one) - rank(other))) {
      await this.takeInShard(group, !refused, false)
      refused ||= group.some(({ original }) => original.refuses)
    }
    if (!refused) return
    const answers = charges.map(({ original }) => original.note as SharedCharge)
    for (const charge of answers) if (charge.held) this.handBack(charge)
    if (answers.every(({ local, unavailable }) => !local && !unavailable))
      this.parts.refusals.remember(answers, askedAt)
  }

  private handBack(charge: SharedCharge): void {
    void this.settle(charge, true)
    charge.held = false
    charge.remaining = Math.floor(Math.min(charge.remaining + charge.cost, Math.max(charge.limit, charge.quota.burst)))
    deliver(charge)
  }
}
