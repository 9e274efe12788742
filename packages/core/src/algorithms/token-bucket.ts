import type { Algorithm } from './algorithm'
import type { Charge } from './charge'
import { EXPIRES_AT, type RowPage } from './row-page'
import { EPSILON, roundDown, roundUp } from './rounding'

// The row holds the tokens that are missing, not those that are left: a blank row is then a full bucket, and a changed
// limit keeps what was used. The row expires when the bucket is full again.
const MISSING = 1
const COUNTED_AT = 2
const LAST_FULL_AT = 3

function msPerToken(charge: Charge): number {
  return charge.quota.windowMs / charge.limit
}

/** Warm-up shrinks the bucket as it does the rate, but never so far that nothing fits. */
function size({ quota, limit }: Charge): number {
  return limit === quota.limit ? quota.burst : Math.max((quota.burst * limit) / quota.limit, Math.min(quota.burst, 1))
}

/** The part of the bucket that this call may use. */
function usable(charge: Charge): number {
  const { burst, reserve } = charge.quota
  if (charge.priority || reserve === 0) return size(charge)
  return Math.max(size(charge) * (1 - reserve / burst), Math.min(burst - reserve, 1))
}

function missing({ values, width }: RowPage, row: number, now: number, charge: Charge): number {
  const refilled = (now - values[row * width + COUNTED_AT]!) / msPerToken(charge)
  return Math.max(0, values[row * width + MISSING]! - refilled)
}

function setMissing({ values, width }: RowPage, row: number, now: number, charge: Charge, tokens: number): void {
  values[row * width + MISSING] = tokens
  values[row * width + COUNTED_AT] = now
  values[row * width + EXPIRES_AT] = now + tokens * msPerToken(charge)
}

/** Refills continuously. A call that waits takes its tokens at once, so later calls queue behind it. */
export const tokenBucket: Algorithm = {
  width: 4,

  delay(page: RowPage, row: number, now: number, charge: Charge, cost: number): number {
    const room = usable(charge)
    if (cost > room + EPSILON) return Infinity
    const shortfall = missing(page, row, now, charge) + cost - room
    return shortfall > EPSILON ? shortfall * msPerToken(charge) : 0
  },

  use(page: RowPage, row: number, now: number, charge: Charge): void {
    const before = missing(page, row, now, charge)
    if (before === 0) page.values[row * page.width + LAST_FULL_AT] = now
    // Calls that are only recorded empty the bucket, but run up no debt beyond it.
    const after = charge.mode === 'record' ? Math.min(before + charge.cost, size(charge)) : before + charge.cost
    setMissing(page, row, now, charge, after)
    charge.receipt = now
  },

  refund(page: RowPage, row: number, now: number, charge: Charge): void {
    // If the bucket has been full since the charge, time has already given the tokens back.
    if (page.values[row * page.width + LAST_FULL_AT]! > charge.receipt) return
    setMissing(page, row, now, charge, Math.max(0, missing(page, row, now, charge) - charge.cost))
  },

  follow(page: RowPage, row: number, now: number, charge: Charge): number {
    const toNextToken = charge.resetMs / msPerToken(charge)
    const tokens = charge.remaining + 1 - toNextToken
    setMissing(page, row, now, charge, Math.max(toNextToken, usable(charge) - tokens))
    return now
  },

  report(page: RowPage, row: number, now: number, charge: Charge): void {
    const used = (charge.used = missing(page, row, now, charge))
    const tokens = usable(charge) - used
    charge.remaining = roundDown(tokens)
    charge.resetMs = roundUp(Math.min(used, charge.remaining + 1 - tokens) * msPerToken(charge))
  },
}
