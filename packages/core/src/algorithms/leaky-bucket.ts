import type { Algorithm } from './algorithm'
import type { Charge } from './charge'
import { EXPIRES_AT, type KeyTable, ROW } from './key-table'
import { EPSILON, roundDown, roundUp } from './rounding'

// Each call books a stretch of time that is as long as its cost, and runs at the start of it. The row expires where the
// bookings end. Its list holds the gaps that refunds left before that, as pairs of start and end, earliest first.

/** Past this many separate gaps, a freed place stays empty. */
const MAX_GAPS = 64

function stretchMs(charge: Charge, cost: number): number {
  return (cost * charge.quota.windowMs) / charge.limit
}

/** The index of the first gap that still has room for a stretch, or -1. */
function firstGap(gaps: readonly number[], now: number, lengthMs: number): number {
  for (let i = 0; i < gaps.length; i += 2) {
    if (gaps[i + 1]! - Math.max(gaps[i]!, now) >= lengthMs - EPSILON) return i
  }
  return -1
}

/** Releases calls evenly spaced. Idle time earns no burst. */
export const leakyBucket: Algorithm = {
  delay(table: KeyTable, row: number, now: number, charge: Charge, cost: number): number {
    if (cost > Math.max(charge.quota.limit, 1) + EPSILON) return Infinity
    const endAt = table.values[row * ROW + EXPIRES_AT]!
    // Only the check for a ban asks with less than the charge's cost: as if the difference had been refunded.
    if (cost < charge.cost) return Math.max(0, endAt - stretchMs(charge, charge.cost - cost) - now)
    const gaps = table.lists[row]
    const gap = gaps ? firstGap(gaps, now, stretchMs(charge, cost)) : -1
    return Math.max(0, (gap < 0 ? endAt : gaps![gap]!) - now)
  },

  use(table: KeyTable, row: number, now: number, charge: Charge): void {
    const lengthMs = stretchMs(charge, charge.cost)
    const gaps = table.lists[row]
    const gap = gaps ? firstGap(gaps, now, lengthMs) : -1
    const [times, index] = gap < 0 ? [table.values, row * ROW + EXPIRES_AT] : [gaps!, gap]
    charge.receipt = Math.max(times[index]!, now)
    times[index] = charge.receipt + lengthMs
  },

  refund(table: KeyTable, row: number, now: number, charge: Charge): void {
    let startAt = charge.receipt
    let endAt = startAt + stretchMs(charge, charge.cost)
    const bookedUntil = table.values[row * ROW + EXPIRES_AT]!
    if (endAt <= now || endAt > bookedUntil + EPSILON) return

    const before: number[] = []
    const after: number[] = []
    const gaps = table.lists[row] ?? []
    for (let i = 0; i < gaps.length; i += 2) {
      const from = gaps[i]!
      const to = gaps[i + 1]!
      if (to - Math.max(from, now) <= EPSILON) continue
      if (to < startAt - EPSILON) before.push(from, to)
      else if (from > endAt + EPSILON) after.push(from, to)
      else [startAt, endAt] = [Math.min(from, startAt), Math.max(to, endAt)]
    }
    if (endAt >= bookedUntil - EPSILON) table.values[row * ROW + EXPIRES_AT] = startAt
    else if (before.length + after.length < MAX_GAPS * 2) before.push(startAt, endAt)
    table.setList(row, before.concat(after))
  },

  report({ values }: KeyTable, row: number, now: number, charge: Charge): void {
    const intervalMs = stretchMs(charge, 1)
    const backlogMs = Math.max(0, values[row * ROW + EXPIRES_AT]! - now)
    const places = (charge.maxWaitMs - backlogMs) / intervalMs + 1
    charge.remaining = Math.min(roundDown(places), Math.max(1, roundDown(charge.limit)))
    charge.resetMs = roundUp(Math.min(backlogMs, (roundDown(places) + 1 - places) * intervalMs))
  },
}
