import type { Algorithm } from './algorithm'
import type { Charge } from './charge'
import { EXPIRES_AT, type KeyTable, ROW } from './key-table'
import { EPSILON, roundDown, roundUp } from './rounding'

// The newest cell lives in the row: it expires when the row does. Older cells are pairs of expiry and count in the
// row's list, oldest first. A call touches the list only when a cell opens or expires.
const TOTAL = 1
const NEWEST_COUNT = 2
const OLDEST_EXPIRES_AT = 3

const NO_CELLS: readonly number[] = []

/** Cells lie on a fixed grid, so two expiries tell whether they belong to the same one. */
function sameCell(oneAt: number, otherAt: number, { quota }: Charge): boolean {
  const cellsPerMs = quota.cells / quota.windowMs
  return Math.floor(oneAt * cellsPerMs) === Math.floor(otherAt * cellsPerMs)
}

/** Drops older cells from the front while they are expired or empty. */
function dropSpentCells(table: KeyTable, row: number, now: number): void {
  const { values } = table
  const at = row * ROW
  const older = table.lists[row] ?? []
  let spent = 0
  for (; spent < older.length && (older[spent]! <= now || older[spent + 1]! < EPSILON); spent += 2) {
    values[at + TOTAL]! -= older[spent + 1]!
  }
  if (spent < older.length) {
    older.splice(0, spent)
    values[at + OLDEST_EXPIRES_AT] = older[0]!
  } else {
    table.setList(row, undefined)
    values[at + TOTAL] = values[at + NEWEST_COUNT]!
    values[at + OLDEST_EXPIRES_AT] = values[at + EXPIRES_AT]!
  }
}

/** The time at which cells that hold `excess` will have expired. */
function freedAt(table: KeyTable, row: number, excess: number): number {
  const older = table.lists[row] ?? NO_CELLS
  for (let i = 0; i < older.length; i += 2) {
    excess -= older[i + 1]!
    if (excess <= EPSILON) return older[i]!
  }
  return table.values[row * ROW + EXPIRES_AT]!
}

function closeNewestCell(table: KeyTable, row: number): void {
  const { values } = table
  const at = row * ROW
  const expiresAt = values[at + EXPIRES_AT]!
  const count = values[at + NEWEST_COUNT]!
  if (values[at + OLDEST_EXPIRES_AT] === expiresAt) table.setList(row, [expiresAt, count])
  else table.lists[row]!.push(expiresAt, count)
  values[at + NEWEST_COUNT] = 0
}

/**
 * Never admits more than the limit in any span of the window. Each cell expires one window after its *last*
 * admission, so a call is counted for at least a window and at most one cell longer.
 */
export const slidingWindow: Algorithm = {
  delay(table: KeyTable, row: number, now: number, charge: Charge, cost: number): number {
    const { values } = table
    const at = row * ROW
    if (values[at + OLDEST_EXPIRES_AT]! <= now && values[at + EXPIRES_AT] !== 0) dropSpentCells(table, row, now)
    const excess = values[at + TOTAL]! + cost - charge.limit
    if (excess <= EPSILON) return 0
    return cost > charge.limit + EPSILON ? Infinity : freedAt(table, row, excess) - now
  },

  use(table: KeyTable, row: number, now: number, charge: Charge): void {
    const { values } = table
    const at = row * ROW
    const expiresAt = now + charge.quota.windowMs
    const newestExpiresAt = values[at + EXPIRES_AT]!
    if (!sameCell(newestExpiresAt, expiresAt, charge) && values[at + NEWEST_COUNT]! > 0) closeNewestCell(table, row)
    else if (values[at + OLDEST_EXPIRES_AT] === newestExpiresAt) values[at + OLDEST_EXPIRES_AT] = expiresAt
    values[at + EXPIRES_AT] = expiresAt
    values[at + NEWEST_COUNT]! += charge.cost
    values[at + TOTAL]! += charge.cost
    charge.receipt = expiresAt
  },

  refund(table: KeyTable, row: number, now: number, charge: Charge): void {
    const { values } = table
    const at = row * ROW
    const older = table.lists[row] ?? []
    let counts: Float64Array | number[] = values
    let index = at + NEWEST_COUNT
    if (!sameCell(values[at + EXPIRES_AT]!, charge.receipt, charge)) {
      counts = older
      index = older.findLastIndex((value, i) => i % 2 === 0 && sameCell(value, charge.receipt, charge)) + 1
      if (index === 0) return
    }
    // Once its own time is up, the cell may have expired and been opened again by other calls.
    if (charge.receipt <= now) return
    const amount = Math.min(charge.cost, counts[index]!)
    counts[index]! -= amount
    values[at + TOTAL]! -= amount
    if (older.length > 0) dropSpentCells(table, row, now)
  },

  report({ values }: KeyTable, row: number, now: number, charge: Charge): void {
    const total = values[row * ROW + TOTAL]!
    charge.remaining = roundDown(charge.limit - total)
    charge.resetMs = total > EPSILON ? roundUp(values[row * ROW + OLDEST_EXPIRES_AT]! - now) : 0
  },
}
