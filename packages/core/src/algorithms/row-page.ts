import type { ArrayAccount } from './memory-budget'
import { PairLists } from './pair-lists'

/** The most numbers that a row has. */
export const FULL_WIDTH = 4
/** The one field that the table reads: the time at which the row stops mattering. The others are the owner's. */
export const EXPIRES_AT = 0

export const PAGE_BITS = 10
export const PAGE_ROWS = 1 << PAGE_BITS

/** The row that a key's number has in its page. */
export function rowOf(number: number): number {
  return number & (PAGE_ROWS - 1)
}

/** The rows of some keys, in typed arrays: no object for a key. Field `f` of row `r` is `values[r * width + f]`. */
export class RowPage {
  values: Float64Array
  /** How much of its limit each row had used when last seen, as the table rates it. */
  pressure: Uint8Array
  /** For rows that need more numbers. */
  readonly lists: PairLists

  constructor(
    rows: number,
    private readonly account: ArrayAccount,
    readonly width: number = FULL_WIDTH,
  ) {
    this.values = account.hold(new Float64Array(rows * width))
    this.pressure = account.hold(new Uint8Array(rows))
    this.lists = new PairLists(rows, account)
  }

  get rows(): number {
    return this.pressure.length
  }

  expiresAt(row: number): number {
    return this.values[row * this.width + EXPIRES_AT]!
  }

  valuesOf(row: number): Float64Array {
    return this.values.subarray(row * this.width, (row + 1) * this.width)
  }

  blank(row: number): void {
    const { values, width } = this
    for (let field = 0; field < width; field++) values[row * width + field] = 0
    this.pressure[row] = 0
    this.lists.clear(row)
  }

  /** Moves a row to a blank one, of this page or another of its width. */
  move(row: number, to: RowPage, toRow: number): void {
    const { values, width } = this
    for (let field = 0; field < width; field++) to.values[toRow * width + field] = values[row * width + field]!
    to.pressure[toRow] = this.pressure[row]!
    this.lists.move(row, to.lists, toRow)
    this.blank(row)
  }

  /** Changes the number of rows. Those that go must be blank. */
  resize(rows: number): void {
    const { values, pressure, account, width } = this
    this.values = account.hold(new Float64Array(rows * width))
    this.pressure = account.hold(new Uint8Array(rows))
    this.values.set(values.subarray(0, rows * width))
    this.pressure.set(pressure.subarray(0, rows))
    account.release(values)
    account.release(pressure)
    this.lists.resize(rows)
  }

  /** Gives the page's memory back to the budget. It must not be used again. */
  release(): void {
    this.account.release(this.values)
    this.account.release(this.pressure)
    this.lists.release()
  }
}
