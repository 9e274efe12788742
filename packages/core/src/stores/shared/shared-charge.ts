import { Charge, receiptOffset, splitOff } from '../../algorithms/charge'
import { detach } from '../../algorithms/detach'
import type { Quota } from '../../algorithms/quota'
import type { Row, RowCharge } from './backend'

/** Whether what a quota's charges hold must be known until they are settled. */
export function isLeased({ algorithm, refundable }: Quota): boolean {
  return algorithm === 'concurrency' || refundable
}

/** Whether outcomes, waiters that leave or true costs give cost back too often for other instances to be told each time. */
export function isOftenRefunded({ quota, maxWaitMs }: Charge): boolean {
  return quota.refundable || maxWaitMs > 0 || quota.unit !== undefined || quota.algorithm === 'period'
}

/** The longest that a charge on a quota can matter. */
export function lifeOf({ windowMs, burst, limit, banForMs }: Quota): number {
  return Math.max(windowMs * (limit > 0 ? Math.max(1, burst / limit) : 1), banForMs)
}

/** Copies an answer from one charge to another. */
export function copyAnswer(from: Charge, to: Charge): void {
  to.allowed = from.allowed
  to.held = from.held
  to.limit = from.limit
  to.remaining = from.remaining
  to.resetMs = from.resetMs
  to.retryAfterMs = from.retryAfterMs
  to.used = from.used
  to.waitMs = from.waitMs
  to.unavailable = from.unavailable
  to.banned = from.banned
  if (!from.period) return
  to.period!.endsAt = from.period.endsAt
  to.period!.serial = from.period.serial
}

/** A caller's charge as it goes to the backend. It is a copy, so that a late answer cannot change what the caller was told. */
export class SharedCharge extends Charge implements RowCharge {
  chargedAt = 0
  /** Where its cost stands in this process's own counts, if the backend has admitted it. */
  localReceipt = 0
  /** The same cost in this process's own counts, if it was decided there or takes a concurrency slot. */
  local: Charge | undefined = undefined

  constructor(
    readonly original: Charge,
    readonly row: Row,
  ) {
    super(
      original.quota,
      original.key,
      original.cost,
      original.mode,
      original.maxWaitMs,
      original.priority,
      original.dryRun,
    )
    this.period = original.period?.copy()
  }

  /** A part of its cost, with its answer and its receipts. It keeps nothing of the caller's alive, so it may be kept. */
  part(cost: number): SharedCharge {
    const { quota, key, mode, maxWaitMs, priority, dryRun } = this
    const part = new SharedCharge(new Charge(quota, detach(key), cost, mode, maxWaitMs, priority, dryRun), this.row)
    part.period = this.period?.copy()
    copyAnswer(this, part)
    part.receipt = this.receipt
    part.chargedAt = this.chargedAt
    part.localReceipt = this.localReceipt
    return part
  }

  /** As `splitOff` does to the caller's charge, here and in this process's own counts. */
  splitOff(cost: number): SharedCharge {
    const { local } = this
    const localPart = local && splitOff(local, (local.cost * cost) / this.cost)
    const part = new SharedCharge(splitOff(this.original, cost), this.row)
    this.cost -= cost
    copyAnswer(this, part)
    part.receipt = this.receipt + receiptOffset(this)
    part.localReceipt = this.localReceipt + receiptOffset(this)
    part.chargedAt = this.chargedAt
    part.local = localPart
    return part
  }
}

/** Whether a caller's charge was answered without the backend. */
export function wasDecidedLocally({ note }: Charge): boolean {
  return note instanceof SharedCharge && (note.local !== undefined || note.unavailable)
}
