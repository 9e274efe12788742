import type { ArrayAccount } from './memory-budget'

const PAGE_BITS = 8
const PAGE_MASK = (1 << PAGE_BITS) - 1
/** A node is a time, a value, and the number of the next node. */
const NODE = 3
const VALUE = 1
const NEXT = 2
/** Lists grow until their table holds this many times what is free of the budget: further than it takes new keys. */
const LISTS_MULTIPLE = 8
/** Compacting copies every node in use, so it waits until there are few. */
const MAX_TO_COMPACT = 8_192

export type Pair = readonly [time: number, value: number]

/**
 * For each row of a page, a list of pairs of a time and a value. Nodes are numbered, with 0 for none.
 *
 * The nodes of all rows share one pool, because an array for each of a million keys is more than the garbage collector
 * can bear. The pool grows by pages, so growing copies nothing, and a table whose rows have no lists pays nothing.
 */
export class PairLists {
  /** The nodes in use. */
  private size = 0
  private readonly pages: Float64Array[] = []
  private allocated = 0
  private firstFree = 0
  /** The first and the last node of each row. */
  private ends: Int32Array | undefined = undefined
  /** The time of each row's first node. Every call reads it, and the node itself is unlikely to be in the CPU's cache. */
  private firstTimes: Float64Array | undefined = undefined

  constructor(
    private rows: number,
    private readonly account: ArrayAccount,
  ) {}

  /** Whether the budget has room for one more node. */
  get hasRoom(): boolean {
    return (
      this.firstFree !== 0 ||
      (this.allocated + 1) >> PAGE_BITS < this.pages.length ||
      this.account.mayGrow(LISTS_MULTIPLE)
    )
  }

  first(row: number): number {
    return this.ends ? this.ends[row * 2]! : 0
  }

  /** The time of a row's first node, or 0. */
  firstTime(row: number): number {
    return this.firstTimes ? this.firstTimes[row]! : 0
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

  set(row: number, node: number, time: number, value: number): void {
    this.write(node, 0, time)
    this.write(node, VALUE, value)
    if (node === this.first(row)) this.firstTimes![row] = time
  }

  push(row: number, time: number, value: number): void {
    const ends = this.ends ?? this.makeRows()
    const node = this.allocate()
    if (ends[row * 2] === 0) ends[row * 2] = node
    else this.write(ends[row * 2 + 1]!, NEXT, node)
    ends[row * 2 + 1] = node
    this.set(row, node, time, value)
    this.write(node, NEXT, 0)
  }

  /** Drops the first node of a row that has one. */
  shift(row: number): void {
    const node = this.first(row)
    const next = (this.ends![row * 2] = this.next(node))
    this.firstTimes![row] = next === 0 ? 0 : this.time(next)
    this.free(node)
  }

  /** Drops the node after this one, which must not be its row's last. */
  dropNext(row: number, node: number): void {
    const dropped = this.next(node)
    this.write(node, NEXT, this.next(dropped))
    if (this.ends![row * 2 + 1] === dropped) this.ends![row * 2 + 1] = node
    this.free(dropped)
  }

  length(row: number): number {
    let length = 0
    for (let node = this.first(row); node !== 0; node = this.next(node)) length++
    return length
  }

  /** A copy of a row's list. */
  pairsOf(row: number): Pair[] {
    const pairs: Pair[] = []
    for (let node = this.first(row); node !== 0; node = this.next(node)) pairs.push([this.time(node), this.value(node)])
    return pairs
  }

  replace(row: number, pairs: readonly Pair[]): void {
    this.clear(row)
    for (const [time, value] of pairs) this.push(row, time, value)
  }

  /** Empties a row's list, and returns how long it was. */
  clear(row: number): number {
    const before = this.size
    while (this.first(row) !== 0) this.shift(row)
    return before - this.size
  }

  /** Gives a row's list to one that has none, in this pool or another. */
  move(row: number, to: PairLists, toRow: number): void {
    for (let node = this.first(row); node !== 0; node = this.first(row)) {
      const time = this.time(node)
      const value = this.value(node)
      this.shift(row)
      to.push(toRow, time, value)
    }
  }

  /** Changes the number of rows. Those that go must have no lists. */
  resize(rows: number): void {
    const { ends, firstTimes, account } = this
    this.rows = rows
    if (!ends || !firstTimes) return
    this.makeRows().set(ends.subarray(0, rows * 2))
    this.firstTimes!.set(firstTimes.subarray(0, rows))
    account.release(ends)
    account.release(firstTimes)
  }

  /** Gives back the free nodes, if most are free. Returns how many nodes it copied. */
  compact(): number {
    if (this.pages.length < 2 || this.size * 4 > this.allocated || this.size > MAX_TO_COMPACT) return 0
    const copy = new PairLists(this.rows, this.account)
    for (let row = 0; row < this.rows; row++) this.move(row, copy, row)
    this.release()
    return Object.assign<PairLists, PairLists>(this, copy).size
  }

  /** Gives the pool's memory back to the budget. */
  release(): void {
    for (const array of [...this.pages, this.ends, this.firstTimes]) if (array) this.account.release(array)
  }

  private makeRows(): Int32Array {
    this.firstTimes = this.account.hold(new Float64Array(this.rows))
    return (this.ends = this.account.hold(new Int32Array(this.rows * 2)))
  }

  private allocate(): number {
    const free = this.firstFree
    this.size++
    if (free !== 0) {
      this.firstFree = this.next(free)
      return free
    }
    if (++this.allocated >> PAGE_BITS === this.pages.length) {
      this.pages.push(this.account.hold(new Float64Array(NODE << PAGE_BITS)))
    }
    return this.allocated
  }

  private free(node: number): void {
    this.write(node, NEXT, this.firstFree)
    this.firstFree = node
    this.size--
  }

  private read(node: number, field: number): number {
    return this.pages[node >> PAGE_BITS]![(node & PAGE_MASK) * NODE + field]!
  }

  private write(node: number, field: number, value: number): void {
    this.pages[node >> PAGE_BITS]![(node & PAGE_MASK) * NODE + field] = value
  }
}
