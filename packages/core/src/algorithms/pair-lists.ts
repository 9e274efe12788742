const PAGE_BITS = 8
const PAGE_MASK = (1 << PAGE_BITS) - 1
/** A node is a time, a value, and the number of the next node. */
const NODE = 3
const VALUE = 1
const NEXT = 2

/**
 * For each row of a key table, a list of pairs of a time and a value. Nodes are numbered, with 0 for none.
 *
 * The nodes of all rows share one pool, because an array for each of a million keys is more than the garbage collector
 * can bear. The pool grows by pages, so growing copies nothing, and a table whose rows have no lists pays nothing.
 */
export class PairLists {
  /** The nodes in use. */
  size = 0
  private readonly pages: Float64Array[] = []
  private allocated = 0
  private firstFree = 0
  /** The first and the last node of each row. */
  private ends: Int32Array | undefined = undefined

  constructor(private rows: number) {}

  /** Whether most of the pool is free. */
  get isSparse(): boolean {
    return this.pages.length > 1 && this.size * 4 < this.allocated
  }

  first(row: number): number {
    return this.ends ? this.ends[row * 2]! : 0
  }

  next(node: number): number {
    return this.read(node, NEXT)
  }

  time(node: number): number {
    return this.read(node, 0)
  }

  value(node: number): number {
    return this.read(node, VALUE)
  }

  set(node: number, time: number, value: number): void {
    this.write(node, 0, time)
    this.write(node, VALUE, value)
  }

  push(row: number, time: number, value: number): void {
    const ends = (this.ends ??= new Int32Array(this.rows * 2))
    const node = this.allocate()
    this.set(node, time, value)
    this.write(node, NEXT, 0)
    if (ends[row * 2] === 0) ends[row * 2] = node
    else this.write(ends[row * 2 + 1]!, NEXT, node)
    ends[row * 2 + 1] = node
  }

  /** Drops the first node of a row that has one. */
  shift(row: number): void {
    const node = this.first(row)
    this.ends![row * 2] = this.next(node)
    this.write(node, NEXT, this.firstFree)
    this.firstFree = node
    this.size--
  }

  clear(row: number): void {
    while (this.first(row) !== 0) this.shift(row)
  }

  /** Gives one row's list to another, which must have none. */
  move(from: number, to: number): void {
    const { ends } = this
    if (!ends) return
    ends[to * 2] = ends[from * 2]!
    ends[to * 2 + 1] = ends[from * 2 + 1]!
    ends[from * 2] = 0
  }

  /** Changes the number of rows. Those that go must have no lists. */
  resize(rows: number): void {
    const kept = this.ends?.subarray(0, rows * 2)
    this.rows = rows
    if (kept) (this.ends = new Int32Array(rows * 2)).set(kept)
  }

  /** The same lists in a pool with no free nodes. */
  compacted(): PairLists {
    const copy = new PairLists(this.rows)
    for (let row = 0; row < this.rows; row++) {
      for (let node = this.first(row); node !== 0; node = this.next(node))
        copy.push(row, this.time(node), this.value(node))
    }
    return copy
  }

  private allocate(): number {
    const free = this.firstFree
    this.size++
    if (free !== 0) {
      this.firstFree = this.next(free)
      return free
    }
    if (++this.allocated >> PAGE_BITS === this.pages.length) this.pages.push(new Float64Array(NODE << PAGE_BITS))
    return this.allocated
  }

  private read(node: number, field: number): number {
    return this.pages[node >> PAGE_BITS]![(node & PAGE_MASK) * NODE + field]!
  }

  private write(node: number, field: number, value: number): void {
    this.pages[node >> PAGE_BITS]![(node & PAGE_MASK) * NODE + field] = value
  }
}
