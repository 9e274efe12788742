/** How many seconds the charts show. */
export const CHART_SECONDS = 300
/** How many seconds the tables sum. */
export const TABLE_SECONDS = 60
/** Reports for later seconds arrive while a span is still on show. */
const SPARE_SECONDS = 2
/** What V8 spends on a typed array and the objects that hold it. */
const OVERHEAD_BYTES = 500

/** A few numbers for each of the latest seconds, in one flat array. */
export class Ring {
  /** The latest second that was written. */
  newest = -Infinity
  readonly cells: Float32Array
  private readonly length: number

  static bytesFor(seconds: number, columns: number): number {
    return (seconds + SPARE_SECONDS) * columns * Float32Array.BYTES_PER_ELEMENT + OVERHEAD_BYTES
  }

  constructor(
    seconds: number,
    private readonly columns: number,
  ) {
    this.length = seconds + SPARE_SECONDS
    this.cells = new Float32Array(this.length * columns)
  }

  /** The index of a second's first cell, having cleared what it replaces. Writes for a second too old are lost. */
  open(second: number): number {
    for (let stale = Math.max(this.newest, second - this.length) + 1; stale <= second; stale++) {
      const start = this.indexOf(stale)
      this.cells.fill(0, start, start + this.columns)
    }
    if (second > this.newest) this.newest = second
    return this.holds(second) ? this.indexOf(second) : this.cells.length
  }

  get(second: number, column = 0): number {
    return this.holds(second) ? this.cells[this.indexOf(second) + column]! : 0
  }

  /** The sum of a column over the span of the tables. */
  sum(until: number, column = 0): number {
    let sum = 0
    for (let second = until - TABLE_SECONDS + 1; second <= until; second++) sum += this.get(second, column)
    return sum
  }

  private holds(second: number): boolean {
    return second <= this.newest && second > this.newest - this.length
  }

  private indexOf(second: number): number {
    return (((second % this.length) + this.length) % this.length) * this.columns
  }
}
