const CELLS = 100

/** The number and the sum of the values added in the last window. Each is counted for at most 1% longer. */
export class RollingSum {
  count = 0
  sum = 0
  /** Triples of expiry, count and sum, oldest first. */
  private readonly cells: number[] = []
  private cellEndsAt = -Infinity

  constructor(private readonly windowMs: number) {}

  add(value: number, now: number): void {
    const { cells } = this
    this.expire(now)
    if (now >= this.cellEndsAt) {
      cells.push(0, 0, 0)
      this.cellEndsAt = now + this.windowMs / CELLS
    }
    const at = cells.length - 3
    cells[at] = now + this.windowMs
    cells[at + 1]!++
    cells[at + 2]! += value
    this.count++
    this.sum += value
  }

  /** Brings `count` and `sum` up to date. */
  expire(now: number): void {
    const { cells } = this
    while (cells.length > 0 && cells[0]! <= now) {
      const [, count, sum] = cells.splice(0, 3)
      this.count -= count!
      this.sum = this.count === 0 ? 0 : this.sum - sum!
    }
  }
}
