import type { Charge } from './charge'
import type { RowPage } from './row-page'

/**
 * The arithmetic of one algorithm on one row of a key table. A blank row is a key that has used nothing.
 * The limit to apply is `charge.limit`, which is under the quota's during warm-up.
 */
export interface Algorithm {
  /** How many numbers of a row it uses. */
  readonly width: number
  /** The time until `cost` fits: 0 for now, `Infinity` for never. It comes first, and may tidy the row. */
  delay(page: RowPage, row: number, now: number, charge: Charge, cost: number): number
  /**
   * Uses the charge's cost, after `charge.waitMs`, and writes its receipt.
   * @param forMs How long a window counts it: less than its length for a write-back, and more for a reservation.
   */
  use(page: RowPage, row: number, now: number, charge: Charge, forMs: number): void
  /** Gives the cost back to the time slice that was charged, if that still counts. */
  refund(page: RowPage, row: number, now: number, charge: Charge): void
  /** Makes the row agree with the answer that another store has written into the charge. Returns a receipt for its cost. */
  follow(page: RowPage, row: number, now: number, charge: Charge): number
  /** Writes `used`, `remaining` and `resetMs`. */
  report(page: RowPage, row: number, now: number, charge: Charge): void
}
