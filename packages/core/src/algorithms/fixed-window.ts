import type { Algorithm } from './algorithm'
import { type Charge, usedOf } from './charge'
import { EXPIRES_AT, type RowPage } from './row-page'
import { EPSILON, roundDown, roundUp } from './rounding'

const COUNT = 1

/** A counter that opens with a key's first call and is dropped one window later. */
export const fixedWindow: Algorithm = {
  width: 2,

  delay({ values, width }: RowPage, row: number, now: number, charge: Charge, cost: number): number {
    if (values[row * width + COUNT]! + cost <= charge.limit + EPSILON) return 0
    return cost > charge.limit + EPSILON ? Infinity : values[row * width + EXPIRES_AT]! - now
  },

  use({ values, width }: RowPage, row: number, now: number, charge: Charge, forMs: number): void {
    const at = row * width
    if (values[at + EXPIRES_AT] === 0) values[at + EXPIRES_AT] = now + forMs
    values[at + COUNT]! += charge.cost
    charge.receipt = values[at + EXPIRES_AT]!
  },

  refund({ values, width }: RowPage, row: number, _now: number, charge: Charge): void {
    const at = row * width
    if (values[at + EXPIRES_AT] === charge.receipt) values[at + COUNT] = Math.max(0, values[at + COUNT]! - charge.cost)
  },

  follow({ values, width }: RowPage, row: number, now: number, charge: Charge): number {
    const at = row * width
    const count = usedOf(charge)
    // Receipts go by the expiry, so it stays unless the other store's window is clearly another one.
    const isNew = now + charge.resetMs > values[at + EXPIRES_AT]! + charge.quota.windowMs / 100
    if (isNew || values[at + EXPIRES_AT] === 0) values[at + EXPIRES_AT] = now + charge.resetMs
    // With nothing remaining, a count that is not given may be above the limit.
    values[at + COUNT] =
      isNew || charge.remaining > 0 || charge.used >= 0 ? count : Math.max(count, values[at + COUNT]!)
    return values[at + EXPIRES_AT]!
  },

  report({ values, width }: RowPage, row: number, now: number, charge: Charge): void {
    const count = (charge.used = values[row * width + COUNT]!)
    charge.remaining = roundDown(charge.limit - count)
    charge.resetMs = count > EPSILON ? roundUp(values[row * width + EXPIRES_AT]! - now) : 0
  },
}
