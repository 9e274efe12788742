import type { PeriodCall } from './period-call'
import type { Quota } from './quota'

/**
 * What a charge asks for.
 * - `take`: use the cost if it fits, else refuse the whole decision.
 * - `check`: refuse the decision if the cost does not fit, and never use it.
 * - `record`: use the cost whether it fits or not. A token bucket is at most emptied.
 * - `overdraw`: the same, but a token bucket runs into debt too.
 */
export type ChargeMode = 'take' | 'check' | 'record' | 'overdraw'

/** Whether a charge in this mode is used even if it does not fit. */
export function isForced(mode: ChargeMode): boolean {
  return mode === 'record' || mode === 'overdraw'
}

/** A limit's answer to one call. */
export interface Decision {
  readonly allowed: boolean
  /** The limit in force for this key: less than the rule's while it warms up. */
  readonly limit: number
  /** How many more calls of cost 1 would be admitted now. */
  readonly remaining: number
  /** The time until `remaining` next rises; 0 when nothing is in use. */
  readonly resetMs: number
  /** 0 when allowed. `Infinity` when the cost can never fit, so that no retry can help. */
  readonly retryAfterMs: number
  /** True for a refusal under `onOutage: 'deny'`, which says nothing of the key's count. */
  readonly unavailable?: boolean
}

/** What one call asks of one key of one rule. A store fills in the answer, so a decision allocates nothing more. */
export class Charge<Rule = unknown> implements Decision {
  allowed = false
  limit = 0
  remaining = 0
  resetMs = 0
  retryAfterMs = 0
  /** How much of the limit is in use, which debt may make more than all of it. -1 where a store does not say. */
  used = -1
  /** Only for a quota with a period. */
  period: PeriodCall | undefined = undefined
  /** How long the call must wait for its turn. */
  waitMs = 0
  /** Whether the cost was used, and has been neither settled nor refunded since. */
  held = false
  /** Whether it was refused only because the store cannot be asked. */
  unavailable = false
  /** Whether its key is banned. */
  banned = false
  /** The store's own note of where the cost went, by which a refund finds it. */
  receipt = 0
  /** Anything more that the store must remember until the charge is settled. */
  note: unknown = undefined

  constructor(
    public quota: Quota,
    public key: string,
    public cost: number,
    public mode: ChargeMode = 'take',
    /** The longest wait that the call accepts. */
    public maxWaitMs = 0,
    /** Whether the call may use a token bucket's reserve. */
    public priority = false,
    /** A dry run is answered and counted like any other charge, but refuses nothing and never waits. */
    public dryRun = false,
    /** For whoever made the charge; a store ignores it. A subclass for it would be slower to construct. */
    readonly rule: Rule = undefined as Rule,
  ) {}

  /** Whether this answer refuses the decision that it is part of. */
  get refuses(): boolean {
    return !this.allowed && !this.dryRun
  }
}

/** The answer in a charge, as plain data. */
export function decisionOf({ allowed, limit, remaining, resetMs, retryAfterMs }: Decision): Decision {
  return { allowed, limit, remaining, resetMs, retryAfterMs }
}

/** Whether one answer is worse news for the client than another. */
export function isTighter(one: Decision, other: Decision): boolean {
  if (one.allowed !== other.allowed) return !one.allowed
  return one.allowed ? one.remaining < other.remaining : one.retryAfterMs > other.retryAfterMs
}

/** How much of its limit an answer says is in use. */
export function usedOf({ used, limit, remaining }: Charge): number {
  return used >= 0 ? used : Math.max(0, limit - remaining)
}

const keptQuotas = new WeakMap<Quota, Quota>()

/** The same count, for a cost that no outcome is going to refund. */
export function keptQuotaOf(quota: Quota): Quota {
  return quota.refundable ? keptQuotas.getOrInsertComputed(quota, () => ({ ...quota, refundable: false })) : quota
}

/** Moves the end of a charge's cost to a held charge of its own, which can then be refunded alone. */
export function splitOff(charge: Charge, cost: number): Charge {
  const { quota, key, mode, maxWaitMs, priority, dryRun } = charge
  const part = new Charge(charge.held ? quota : keptQuotaOf(quota), key, cost, mode, maxWaitMs, priority, dryRun)
  charge.cost -= cost
  part.held = true
  part.limit = charge.limit
  part.note = charge.note
  part.period = charge.period
  part.receipt = charge.receipt + receiptOffset(charge)
  return part
}

/** How far the receipt for what follows a charge's cost lies from its own. A leaky bucket books time for each. */
export function receiptOffset({ quota, cost, limit }: Charge): number {
  return quota.algorithm === 'leaky-bucket' ? (cost * quota.windowMs) / limit : 0
}
