import { Charge, isForced } from '../../algorithms/charge'
import type { OutagePolicy, Quota } from '../../algorithms/quota'
import type { MemoryStore } from '../memory-store'
import type { Backlog } from './backlog'
import type { RemoteSlots } from './remote-slots'
import { copyAnswer, type SharedCharge } from './shared-charge'

/** The hint for a call that may be refused only because the backend cannot be asked. */
const RETRY_AFTER_MS = 1_000

/**
 * Whether instances split a budget among them in an outage. A client may send all its calls to one instance, so a budget
 * for each key applies in full.
 */
function isSplit({ keyed, banForMs }: Quota): boolean {
  return !keyed && banForMs === 0
}

/** This process's own copy of the counts. It follows the backend's answers, and decides when there are none. */
export class LocalCounts {
  constructor(
    private readonly memory: MemoryStore,
    private readonly backlog: Backlog,
    private readonly policy: OutagePolicy,
    private readonly registry: { readonly instances: number },
    private readonly remoteSlots: RemoteSlots,
  ) {}

  /** Takes over the count that the backend has reported for a rate charge. */
  follow(charge: SharedCharge): void {
    charge.localReceipt = this.memory.follow(charge, charge.banned)
  }

  /**
   * The same for a concurrency charge.
   * @param own What this process has in flight on the key.
   */
  followSlots(charge: SharedCharge, own: number): void {
    this.remoteSlots.note(charge, own)
    if (charge.held) this.memory.take([(charge.local = this.localOf(charge, 'record'))])
  }

  /** Answers charges as one decision, each by its policy, and notes what must be written back. */
  decide(charges: readonly SharedCharge[], mayCommit: boolean): void {
    const { memory } = this
    const commits = mayCommit && !charges.some((charge) => this.denies(charge) && !charge.dryRun)
    const deciding = charges.filter((charge) => !this.denies(charge))
    for (const charge of deciding) {
      const allows = this.policyOf(charge) === 'allow'
      charge.local = this.localOf(
        charge,
        !commits ? 'check' : allows && charge.mode === 'take' ? 'record' : charge.mode,
      )
      charge.local.dryRun ||= allows
    }
    const wereBanned = deciding.map((charge) => memory.banLeftMs(charge) > 0)
    memory.take(deciding.map(({ local }) => local!))

    for (const charge of charges) if (this.denies(charge)) deny(charge)
    deciding.forEach((charge, i) => {
      this.answer(charge)
      if (charge.held && charge.quota.algorithm !== 'concurrency') {
        this.backlog.record(charge, memory.expiryOf(charge))
      }
      if (!wereBanned[i] && memory.banLeftMs(charge) > 0) void this.backlog.add('ban', charge, memory.banLeftMs(charge))
    })
  }

  settle(charge: SharedCharge, refund: boolean): void {
    if (charge.local) return this.memory.settle(charge.local, refund)
    if (!refund && !charge.quota.refundable) return
    const local = new Charge(charge.quota, charge.key, charge.cost)
    local.held = true
    local.limit = charge.limit
    local.receipt = charge.localReceipt
    local.period = charge.period
    this.memory.settle(local, refund)
  }

  private policyOf({ quota }: Charge): OutagePolicy {
    return quota.onOutage ?? this.policy
  }

  private denies(charge: Charge): boolean {
    return this.policyOf(charge) === 'deny' && !isForced(charge.mode)
  }

  /** An instance keeps to its share of a split budget by counting each call once for every instance. */
  private localOf(charge: SharedCharge, mode: Charge['mode']): Charge {
    const { key, cost, maxWaitMs, priority, dryRun } = charge
    const quota = this.remoteSlots.quotaLeftFor(charge)
    const weighted = isSplit(quota)
      ? Math.max(cost, Math.min(cost * this.registry.instances, quota.burst - quota.reserve))
      : cost
    const local = new Charge(quota, key, weighted, mode, maxWaitMs, priority, dryRun)
    local.period = charge.period?.silent()
    return local
  }

  private answer(charge: SharedCharge): void {
    const local = charge.local!
    copyAnswer(local, charge)
    // The backend may number a period otherwise than this process has.
    if (charge.period) charge.period.serial = charge.period.began?.serial ?? 0
    if (local.cost > charge.cost) charge.remaining = Math.floor((local.remaining * charge.cost) / local.cost)
    if (local.quota !== charge.quota) {
      charge.limit = charge.quota.limit
      if (!charge.allowed && charge.cost <= charge.limit) charge.retryAfterMs = RETRY_AFTER_MS
    }
    if (this.policyOf(charge) === 'allow') {
      charge.allowed = true
      charge.retryAfterMs = 0
    } else if (!charge.allowed && isSplit(charge.quota) && charge.retryAfterMs < Infinity) {
      // The other instances may have left much of the budget.
      charge.retryAfterMs = Math.min(charge.retryAfterMs, RETRY_AFTER_MS)
      charge.resetMs = Math.min(charge.resetMs, RETRY_AFTER_MS)
    }
  }
}

function deny(charge: Charge): void {
  charge.allowed = charge.held = false
  charge.unavailable = true
  charge.limit = charge.quota.limit
  charge.remaining = charge.waitMs = 0
  charge.resetMs = charge.retryAfterMs = RETRY_AFTER_MS
  charge.used = 0
  if (charge.period) charge.period.endsAt = charge.period.bounds.endsAt
}
