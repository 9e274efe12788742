import type { Algorithm } from './algorithm'
import type { Charge } from './charge'
import { EXPIRES_AT, type RowPage } from './row-page'
import { EPSILON, roundDown, roundUp } from './rounding'

// Each call books a stretch of time that is as long as its cost, and runs at the start of it. The row expires where the
// bookings end. Its list holds the gaps that refunds left before that, as pairs of start and end, earliest first.
const LIMIT = 1
const BOOKED_AT = 2

/** Past this many separate gaps, a freed place stays empty. */
const MAX_GAPS = 64

function stretchMs(charge: Charge, cost: number): number {
  return (cost * charge.quota.windowMs) / charge.limit
}

/** Whether the limit is higher than when the row was last booked. Its bookings then shrink, and its gaps are void. */
function isRaised({ values, width }: RowPage, row: number, { quota }: Charge): boolean {
  return values[row * width + LIMIT] !== 0 && values[row * width + LIMIT]! < quota.limit
}

/** Where the bookings end, at the pace now in force. */
function bookedUntil(page: RowPage, row: number, charge: Charge): number {
  const { values } = page
  const at = row * page.width
  if (!isRaised(page, row, charge)) return values[at + EXPIRES_AT]!
  const bookedAt = values[at + BOOKED_AT]!
  return bookedAt + ((values[at + EXPIRES_AT]! - bookedAt) * values[at + LIMIT]!) / charge.quota.limit
}

/** The first gap that still has room for the charge, or 0. */
function firstGap(page: RowPage, row: number, now: number, charge: Charge): number {
  const { lists } = page
  let gap = isRaised(page, row, charge) ? 0 : lists.first(row)
  while (gap !== 0 && lists.value(gap) - Math.max(lists.time(gap), now) < stretchMs(charge, charge.cost) - EPSILON) {
    gap = lists.next(gap)
  }
  return gap
}

/** Releases calls evenly spaced. Idle time earns no burst. */
export const leakyBucket: Algorithm = {
  width: 3,

  delay(page: RowPage, row: number, now: number, charge: Charge, cost: number): number {
    if (cost > Math.max(charge.quota.limit, 1) + EPSILON) return Infinity
    const endAt = bookedUntil(page, row, charge)
    // Only the check for a ban asks with less than the charge's cost: as if the difference had been refunded.
    if (cost < charge.cost) return Math.max(0, endAt - stretchMs(charge, charge.cost - cost) - now)
    const gap = firstGap(page, row, now, charge)
    return Math.max(0, (gap === 0 ? endAt : page.lists.time(gap)) - now)
  },

  use(page: RowPage, row: number, now: number, charge: Charge): void {
    const { values, lists } = page
    if (isRaised(page, row, charge)) lists.clear(row)
    values[row * page.width + EXPIRES_AT] = bookedUntil(page, row, charge)
    values[row * page.width + LIMIT] = charge.quota.limit
    values[row * page.width + BOOKED_AT] = now
    const gap = firstGap(page, row, now, charge)
    charge.receipt = Math.max(gap === 0 ? values[row * page.width + EXPIRES_AT]! : lists.time(gap), now)
    const endAt = charge.receipt + stretchMs(charge, charge.cost)
    if (gap === 0) values[row * page.width + EXPIRES_AT] = endAt
    else lists.set(row, gap, endAt, lists.value(gap))
  },

  refund(page: RowPage, row: number, now: number, charge: Charge): void {
    let startAt = charge.receipt
    let endAt = startAt + stretchMs(charge, charge.cost)
    const lastEndAt = page.values[row * page.width + EXPIRES_AT]!
    const moved = page.values[row * page.width + LIMIT]! > charge.quota.limit
    if (moved || endAt <= now || endAt > lastEndAt + EPSILON) return

    const { lists } = page
    const before: [number, number][] = []
    const after: [number, number][] = []
    for (let gap = lists.first(row); gap !== 0; gap = lists.next(gap)) {
      const from = lists.time(gap)
      const to = lists.value(gap)
      if (to - Math.max(from, now) <= EPSILON) continue
      if (to < startAt - EPSILON) before.push([from, to])
      else if (from > endAt + EPSILON) after.push([from, to])
      else [startAt, endAt] = [Math.min(from, startAt), Math.max(to, endAt)]
    }
    if (endAt >= lastEndAt - EPSILON) page.values[row * page.width + EXPIRES_AT] = startAt
    else if (before.length + after.length < MAX_GAPS && lists.hasRoom) before.push([startAt, endAt])
    lists.replace(row, [...before, ...after])
  },

  follow({ values, width, lists }: RowPage, row: number, now: number, charge: Charge): number {
    const at = row * width
    const startAt = now + (charge.allowed ? charge.waitMs : charge.retryAfterMs + charge.maxWaitMs)
    // Any other answer does not say where the bookings end.
    if (!charge.held && (charge.allowed || startAt === Infinity)) return 0
    lists.clear(row)
    values[at + EXPIRES_AT] = startAt + (charge.held ? stretchMs(charge, charge.cost) : 0)
    values[at + LIMIT] = charge.quota.limit
    values[at + BOOKED_AT] = now
    return startAt
  },

  report(page: RowPage, row: number, now: number, charge: Charge): void {
    const intervalMs = stretchMs(charge, 1)
    const backlogMs = Math.max(0, bookedUntil(page, row, charge) - now)
    charge.used = backlogMs / intervalMs
    const places = (charge.maxWaitMs - backlogMs) / intervalMs + 1
    charge.remaining = Math.min(roundDown(places), Math.max(1, roundDown(charge.limit)))
    charge.resetMs = roundUp(Math.min(backlogMs, (roundDown(places) + 1 - places) * intervalMs))
  },
}
