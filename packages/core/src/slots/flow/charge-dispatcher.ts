import { REQUESTS } from '../../algorithms/cost'
import { reserveOf } from '../../algorithms/fair-credits'
import { EPSILON } from '../../algorithms/rounding'
import type { ActiveFlowRule } from '../../rules/compile'
import type { MemoryStore } from '../../stores/memory-store'
import type { FullStore } from '../../stores/store'
import type { Clock } from '../../time/clock'
import { sleep } from '../../time/sleep'
import type { BlockedLimit } from '../block'
import type { Call, RuleCharge } from '../call'
import type { Verdict } from '../slot'
import { WaitQueues } from './wait-queues'

/** The hint for a call that got no slot from a queue. */
const QUEUE_RETRY_MS = 1_000

/** Whether a rule's calls take their slots by queueing, after every slot has agreed, and not with the other charges. */
export function queuesForSlot(rule: ActiveFlowRule): boolean {
  return rule.kind === 'concurrency' && rule.quotas.maxWaitMs > 0 && !rule.dryRun
}

/** Has a charge's rule object to a call. */
export function objectTo(call: Call, charge: RuleCharge, retryAfterMs: number = charge.retryAfterMs): Verdict {
  const { rule, key, unavailable } = charge
  if (unavailable) return call.object(rule, retryAfterMs, key, 'store')
  return call.object(rule, retryAfterMs, key, rule.kind, rule.metered ? limitOf(charge) : undefined)
}

function limitOf({ rule, quota, period, cost, used, limit, retryAfterMs }: RuleCharge): BlockedLimit {
  const { definition } = rule
  const named = { policy: rule.policy ?? (definition.name && rule.label), unit: quota.unit ?? REQUESTS }
  if (!period || definition.kind !== 'rate')
    return { ...named, reason: retryAfterMs === Infinity ? 'too-large' : 'too-fast' }
  // A ban may refuse a call that fits.
  const isSpent = used + cost > limit + EPSILON || used >= limit - EPSILON
  const reason = limit > 0 && cost > limit + EPSILON ? 'too-large' : isSpent ? 'spent' : 'too-fast'
  return { ...named, reason, period: definition.period, resetsAt: new Date(period.endsAt) }
}

/** Takes charges to the right stores, holds calls in their queues, and ends the charges afterwards. */
export class ChargeDispatcher {
  private readonly localQueues: WaitQueues
  private readonly sharedQueues: WaitQueues

  constructor(
    private readonly clock: Clock,
    readonly memory: MemoryStore,
    readonly shared: FullStore | undefined,
  ) {
    this.localQueues = WaitQueues.of(memory)
    this.sharedQueues = WaitQueues.of(shared ?? memory)
  }

  storeOf(rule: ActiveFlowRule): FullStore {
    return this.shared && !rule.local ? this.shared : this.memory
  }

  /** Takes charges that may belong to different stores. If either refuses, the caller hands back what the other took. */
  takeMixed(charges: readonly RuleCharge[], now: number): void | Promise<void> {
    const local = charges.filter(({ rule }) => this.storeOf(rule) === this.memory)
    const shared = charges.filter(({ rule }) => this.storeOf(rule) !== this.memory)
    this.memory.take(local, now)
    if (shared.length === 0) return
    // The shared rules are still asked, because one of them may have the longer wait.
    if (local.some(({ refuses }) => refuses)) {
      for (const charge of shared) charge.mode = 'check'
    }
    return this.shared!.take(shared)
  }

  /** Waits out the pacing of rate rules, then takes a slot in each concurrency queue. */
  wait(call: Call): Verdict | Promise<Verdict> {
    let longest: RuleCharge | undefined
    for (const charge of call.charges) if (charge.waitMs > (longest?.waitMs ?? 0)) longest = charge
    if (!longest) return this.queue(call, 0)
    call.queuedBy = longest.rule.label
    const paced = sleep(this.clock, longest.waitMs, call)
    return paced.then((due) => (due && !call.withdrawn ? this.queue(call, 0) : undefined))
  }

  settle(charge: RuleCharge, refund: boolean): void {
    if (!charge.held) return
    this.storeOf(charge.rule).settle(charge, refund)
    if (charge.rule.kind === 'concurrency') this.queuesOf(charge.rule).freed(charge)
  }

  /** Refuses a client that is above its share the last slots of a fair limit with no queue, so that others find one. */
  leaveRoom(charge: RuleCharge, now: number): void {
    const { credits, client } = charge.common ?? {}
    if (!credits?.hasCompany(client!, now) || !charge.held || credits.hasCredit(client!)) return
    if (charge.remaining >= reserveOf(charge.limit)) return
    this.settle(charge, true)
    charge.allowed = false
    charge.retryAfterMs = QUEUE_RETRY_MS
  }

  /** A call with charges of rules that have `auto` or `fairBy` has been admitted. */
  start({ charges, now }: Call): void {
    for (const charge of charges) {
      if (!charge.common || !charge.held) continue
      const { tuned, credits, client } = charge.common
      tuned?.auto.begin(now)
      if (credits) credits.admit(client!)
      else if (client) this.queuesOf(charge.rule).hold(charge, this.clock)
    }
  }

  /** Frees the concurrency slot of a call that was admitted. */
  free(charge: RuleCharge, call: Call): void {
    const tuned = charge.held && charge.common?.tuned
    if (tuned) {
      const now = this.clock.now()
      const result = call.errored ? 'error' : call.ran && call.outcome === 'success' ? 'success' : 'other'
      tuned.auto.end(now, now - call.startedAt, result)
      tuned.quota.limit = tuned.auto.limit
    }
    this.settle(charge, call.cancelled)
  }

  /** Whether calls are waiting for a slot of this charge's key. */
  hasQueue(charge: RuleCharge): boolean {
    return this.queuesOf(charge.rule).has(charge)
  }

  private queuesOf({ local }: ActiveFlowRule): WaitQueues {
    return local ? this.localQueues : this.sharedQueues
  }

  private queue(call: Call, from: number): Verdict | Promise<Verdict> {
    for (let i = from; i < call.charges.length; i++) {
      const charge = call.charges[i]!
      if (!queuesForSlot(charge.rule) || (charge.held && !this.hasQueue(charge))) continue
      // A queue has formed while it was being answered.
      this.settle(charge, true)
      const refuse = (): Verdict => objectTo(call, charge, charge.retryAfterMs || QUEUE_RETRY_MS)
      const placed = this.queuesOf(charge.rule).acquire(charge, this.storeOf(charge.rule), call, this.clock)
      if (placed === false) return refuse()
      if (placed === true) continue
      call.queuedBy = charge.rule.label
      return placed.then((admitted) => {
        if (call.withdrawn) return undefined
        return admitted ? this.queue(call, i + 1) : refuse()
      })
    }
    return undefined
  }
}
