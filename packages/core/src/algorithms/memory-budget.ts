import { getHeapStatistics } from 'node:v8'
import type { Clock } from '../time/clock'

/** What V8 spends on a typed array and its buffer, besides their contents. */
const ARRAY_OVERHEAD_BYTES = 300
/** The rest of a budget is left for what is not counted: small objects, and arrays that await the garbage collector. */
const COUNTED_SHARE = 7 / 8
/** No table grows by more than this at once. */
const MAX_STEP_BYTES = 64 * 1024
/** A table may always have this much, so that a rule works however little is left. */
const MIN_BYTES = 8 * 1024
/** Looking for a table that can give way visits all the large ones, so it is done once for this many requests. */
const REQUESTS_PER_SEARCH = 16

/** The memory that some key tables share. */
export class MemoryBudget {
  private static readonly defaults = new WeakMap<Clock, MemoryBudget>()
  /** The accounts that hold enough to be worth taking from. */
  readonly large = new Set<MemoryAccount>()
  /** What the latest account held that is about to run out of room. */
  private needyBytes = Infinity
  /** What the largest account that can give way held, at the latest search. */
  private largestBytes = 0
  private requests = 0

  freeBytes: number

  private constructor(maxBytes: number) {
    this.freeBytes = maxBytes * COUNTED_SHARE
  }

  /**
   * A budget of that size, or else the default one: a quarter of the heap's limit, for all the limiters of the process.
   * A clock of your own has a default of its own, since keys on a clock that nobody advances are never freed.
   */
  static of(maxBytes: number | undefined, clock: Clock): MemoryBudget {
    if (maxBytes !== undefined) return new MemoryBudget(maxBytes)
    const budget = this.defaults.get(clock) ?? new MemoryBudget(getHeapStatistics().heap_size_limit / 4)
    this.defaults.set(clock, budget)
    return budget
  }

  /** Notes that an account of that size will soon be refused more. */
  request(bytes: number): void {
    if (this.requests++ % REQUESTS_PER_SEARCH === 0) this.needyBytes = bytes
  }

  /** Has the largest table give way to one of less than half its size. Keys' numbers do not hold across this. */
  rebalance(): void {
    if (this.needyBytes === Infinity) return
    let largest: MemoryAccount | undefined
    for (const account of this.large) {
      if (account.bytes > (largest?.bytes ?? 0) && account.owner.canShed) largest = account
    }
    this.largestBytes = largest?.bytes ?? 0
    if (this.givesWayTo(this.needyBytes)) largest?.owner.shed()
    this.needyBytes = Infinity
  }

  /** Whether a larger table gives way to an account of that size. */
  givesWayTo(bytes: number): boolean {
    return this.largestBytes > 2 * bytes
  }
}

/** A table, as its account sees it. */
export interface AccountOwner {
  readonly canShed: boolean
  /** Gives up a few of its keys. */
  shed(): void
  /** It has been refused more memory. */
  noteFull(): void
}

/** Counts the arrays of some pages. */
export type ArrayAccount = Pick<MemoryAccount, 'hold' | 'release' | 'mayGrow'>

/** For pages that last a moment, and belong to no budget. */
export const UNCOUNTED: ArrayAccount = { hold: (array) => array, release: () => undefined, mayGrow: () => true }

/**
 * One table's part of a budget. A table may grow to a multiple of what is still free (the dynamic threshold of
 * Choudhury and Hahne), so that tables that grow together end up with equal parts. One that came first
 * gives way to those that come later.
 */
export class MemoryAccount {
  bytes = 0

  constructor(
    private readonly budget: MemoryBudget,
    readonly owner: AccountOwner,
  ) {}

  /** What is left of the whole budget. */
  get freeBytes(): number {
    return Math.max(0, this.budget.freeBytes)
  }

  /** Whether it holds about as much as is free, or more. */
  get isTight(): boolean {
    return this.bytes + 2 * MAX_STEP_BYTES > this.budget.freeBytes
  }

  /** Whether the table may take one more step of growth: to `multiple` times what is free, or more while another gives way. */
  mayGrow(multiple: number): boolean {
    const { bytes, budget } = this
    const step = Math.min(bytes, MAX_STEP_BYTES)
    if (this.isTight) budget.request(bytes)
    if (bytes < MIN_BYTES || bytes + step <= multiple * (budget.freeBytes - step)) return true
    // A larger table frees its pages a little later than this one needs them.
    if (budget.givesWayTo(bytes) && budget.freeBytes >= 2 * step) return true
    this.owner.noteFull()
    return false
  }

  /** Notes memory that was taken or, if negative, given back. */
  add(bytes: number): void {
    const { budget } = this
    const wasLarge = this.bytes > 2 * MAX_STEP_BYTES
    this.bytes += bytes
    budget.freeBytes -= bytes
    if (wasLarge === this.bytes > 2 * MAX_STEP_BYTES) return
    if (wasLarge) budget.large.delete(this)
    else budget.large.add(this)
  }

  /** Counts a new array, and returns it. */
  hold<T extends ArrayBufferView>(array: T): T {
    this.add(array.byteLength + ARRAY_OVERHEAD_BYTES)
    return array
  }

  release(array: ArrayBufferView): void {
    this.add(-array.byteLength - ARRAY_OVERHEAD_BYTES)
  }

  releaseAll(): void {
    this.add(-this.bytes)
  }
}
