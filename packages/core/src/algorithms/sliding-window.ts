import type { Algorithm } from './algorithm'
import { type Charge, usedOf } from './charge'
import { EXPIRES_AT, type RowPage } from './row-page'
import { EPSILON, roundDown, roundUp } from './rounding'

// The newest cell lives in the row: it expires when the row does. Older cells are pairs of expiry and count in the
// row's list, oldest first. A call touches the list only when a cell opens or expires.
const TOTAL = 1
const NEWEST_COUNT = 2

/** Cells lie on a fixed grid, so two expiries tell whether they belong to the same one. */
function sameCell(oneAt: number, otherAt: number, { quota }: Charge): boolean {
  const cellsPerMs = quota.cells / quota.windowMs
  return Math.floor(oneAt * cellsPerMs) === Math.floor(otherAt * cellsPerMs)
}

/** When the oldest cell expires, or 0 for a blank row. */
function oldestExpiry({ values, width, lists }: RowPage, row: number): number {
  return lists.firstTime(row) || values[row * width + EXPIRES_AT]!
}

/** Drops older cells from the front while they are expired or empty. */
function dropSpentCells({ values, width, lists }: RowPage, row: number, now: number): void {
  const at = row * width
  for (let cell = lists.first(row); cell !== 0; cell = lists.first(row)) {
    if (lists.time(cell) > now && lists.value(cell) >= EPSILON) return
    values[at + TOTAL]! -= lists.value(cell)
    lists.shift(row)
  }
  values[at + TOTAL] = values[at + NEWEST_COUNT]!
}

function dropExpiredCells(page: RowPage, row: number, now: number): void {
  const firstAt = page.lists.firstTime(row)
  if (firstAt !== 0 && firstAt <= now) dropSpentCells(page, row, now)
}

/** The time until cells that hold `excess` have expired. */
function timeToFree({ values, width, lists }: RowPage, row: number, now: number, excess: number): number {
  for (let cell = lists.first(row); cell !== 0; cell = lists.next(cell)) {
    excess -= lists.value(cell)
    if (excess <= EPSILON) return lists.time(cell) - now
  }
  return values[row * width + EXPIRES_AT]! - now
}

/** Joins the two neighbouring cells that span the least time, under the later expiry. False if there are no two. */
function joinCells({ lists }: RowPage, row: number): boolean {
  let best = 0
  let bestSpanMs = Infinity
  // The oldest cell may have begun long before, so it is joined last.
  let startAt = -Number.MAX_SAFE_INTEGER
  for (let cell = lists.first(row); cell !== 0 && lists.next(cell) !== 0; cell = lists.next(cell)) {
    const spanMs = lists.time(lists.next(cell)) - startAt
    if (spanMs < bestSpanMs) [best, bestSpanMs] = [cell, spanMs]
    startAt = lists.time(cell)
  }
  if (best === 0) return false
  const later = lists.next(best)
  lists.set(row, best, lists.time(later), lists.value(best) + lists.value(later))
  lists.dropNext(row, best)
  return true
}

/** Without the memory for that, two older cells are joined, or this one stays open. Calls then count for longer. */
function closeNewestCell(page: RowPage, row: number): void {
  const { values, lists } = page
  if (!lists.hasRoom && !joinCells(page, row)) return
  lists.push(row, values[row * page.width + EXPIRES_AT]!, values[row * page.width + NEWEST_COUNT]!)
  values[row * page.width + NEWEST_COUNT] = 0
}

/** Adds to the newest cell, or to one after it. */
function count(page: RowPage, row: number, charge: Charge, cost: number, expiresAt: number): void {
  const { values } = page
  const at = row * page.width
  if (!sameCell(values[at + EXPIRES_AT]!, expiresAt, charge) && values[at + NEWEST_COUNT]! > 0)
    closeNewestCell(page, row)
  values[at + EXPIRES_AT] = expiresAt
  values[at + NEWEST_COUNT]! += cost
  values[at + TOTAL]! += cost
}

function countInOlderCell({ values, width, lists }: RowPage, row: number, charge: Charge, expiresAt: number): void {
  const cells = lists.pairsOf(row)
  const same = cells.findIndex(([cellAt]) => sameCell(cellAt, expiresAt, charge))
  const [cellAt, cost] = same < 0 ? [expiresAt, 0] : cells.splice(same, 1)[0]!
  cells.push([Math.max(cellAt, expiresAt), cost + charge.cost])
  lists.replace(
    row,
    cells.sort(([oneAt], [otherAt]) => oneAt - otherAt),
  )
  values[row * width + TOTAL]! += charge.cost
}

/** Takes `excess` out of the oldest cells. */
function forgetOldest(page: RowPage, row: number, now: number, excess: number): void {
  const { values, lists } = page
  values[row * page.width + TOTAL]! -= excess
  for (let cell = lists.first(row); cell !== 0 && excess > 0; cell = lists.next(cell)) {
    const amount = Math.min(excess, lists.value(cell))
    lists.set(row, cell, lists.time(cell), lists.value(cell) - amount)
    excess -= amount
  }
  values[row * page.width + NEWEST_COUNT]! -= excess
  dropSpentCells(page, row, now)
}

/**
 * Never admits more than the limit in any span of the window. Each cell expires one window after its *last*
 * admission, so a call is counted for at least a window and at most one cell longer.
 */
export const slidingWindow: Algorithm = {
  width: 3,

  delay(page: RowPage, row: number, now: number, charge: Charge, cost: number): number {
    const { values } = page
    const at = row * page.width
    dropExpiredCells(page, row, now)
    const excess = values[at + TOTAL]! + cost - charge.limit
    if (excess <= EPSILON) return 0
    return cost > charge.limit + EPSILON ? Infinity : timeToFree(page, row, now, excess)
  },

  use(page: RowPage, row: number, now: number, charge: Charge, forMs: number): void {
    const { cells, windowMs } = charge.quota
    const newestAt = page.values[row * page.width + EXPIRES_AT]!
    // After a reservation, or for a write-back, the newest cell may lie after the call's own.
    if ((newestAt - now - forMs) * cells > windowMs) countInOlderCell(page, row, charge, (charge.receipt = now + forMs))
    else count(page, row, charge, charge.cost, (charge.receipt = Math.max(newestAt, now + forMs)))
  },

  refund(page: RowPage, row: number, now: number, charge: Charge): void {
    const { values, lists } = page
    const at = row * page.width
    // Once its own time is up, the cell may have expired and been opened again by other calls.
    if (charge.receipt <= now) return
    let cell = 0
    if (!sameCell(values[at + EXPIRES_AT]!, charge.receipt, charge)) {
      cell = lists.first(row)
      while (cell !== 0 && !sameCell(lists.time(cell), charge.receipt, charge)) cell = lists.next(cell)
      if (cell === 0) return
    }
    const count = cell === 0 ? values[at + NEWEST_COUNT]! : lists.value(cell)
    const amount = Math.min(charge.cost, count)
    if (cell === 0) values[at + NEWEST_COUNT] = count - amount
    else lists.set(row, cell, lists.time(cell), count - amount)
    values[at + TOTAL]! -= amount
    dropSpentCells(page, row, now)
  },

  /** Calls that were made elsewhere count from when they are first seen, but for the oldest, whose expiry is given. */
  follow(page: RowPage, row: number, now: number, charge: Charge): number {
    const { values } = page
    const at = row * page.width
    const used = usedOf(charge)
    const own = charge.held ? charge.cost : 0
    const expiresAt = now + charge.quota.windowMs
    if (values[at + EXPIRES_AT] === 0) {
      if (used - own >= 1) count(page, row, charge, 1, Math.min(expiresAt, now + charge.resetMs))
    } else dropExpiredCells(page, row, now)
    const added = Math.max(own, used - values[at + TOTAL]!)
    if (added > 0) count(page, row, charge, added, expiresAt)
    // With nothing remaining, a count that is not given may be above the limit.
    const excess = charge.remaining > 0 || charge.used >= 0 ? values[at + TOTAL]! - used : 0
    if (excess > EPSILON) forgetOldest(page, row, now, excess)
    return expiresAt
  },

  report(page: RowPage, row: number, now: number, charge: Charge): void {
    const total = page.values[row * page.width + TOTAL]!
    charge.used = Math.max(0, total)
    charge.remaining = roundDown(charge.limit - total)
    charge.resetMs = total > EPSILON ? roundUp(oldestExpiry(page, row) - now) : 0
  },
}

/**
 * The commonest call of all, in one pass: it fits with room to spare, and its key's newest cell is still open. For any
 * other call this returns false and changes nothing. It exists because V8 will not inline `delay`, `use` and `report`
 * together, which makes them a third slower.
 */
export function admitToOpenCell({ values, width, lists }: RowPage, row: number, now: number, charge: Charge): boolean {
  const { limit, windowMs } = charge.quota
  const at = row * width
  const expiresAt = now + windowMs
  const newestAt = values[at + EXPIRES_AT]!
  const firstAt = lists.firstTime(row)
  const total = values[at + TOTAL]! + charge.cost
  if (total > limit - 1 || (firstAt || newestAt) <= now || !sameCell(newestAt, expiresAt, charge)) return false
  values[at + EXPIRES_AT] = charge.receipt = expiresAt
  values[at + TOTAL] = total
  values[at + NEWEST_COUNT]! += charge.cost
  charge.limit = limit
  charge.remaining = Math.floor(limit - total + EPSILON)
  charge.resetMs = Math.ceil((firstAt || expiresAt) - now - EPSILON)
  return true
}

/** For a call with room to spare whose key is in use: moves its cells on, so that `admitToOpenCell` admits it. */
export function openCell(page: RowPage, row: number, now: number, charge: Charge): boolean {
  const { limit, windowMs } = charge.quota
  const newestAt = page.expiresAt(row)
  if (newestAt <= now || newestAt > now + windowMs) return false
  dropExpiredCells(page, row, now)
  if (page.values[row * page.width + TOTAL]! + charge.cost > limit - 1) return false
  count(page, row, charge, 0, now + windowMs)
  return true
}
