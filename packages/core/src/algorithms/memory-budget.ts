import { getHeapStatistics } from 'node:v8'
import type { Clock } from '../time/clock'

/** What V8 spends on a typed array and its buffer, besides their contents. */
const ARRAY_OVERHEAD_BYTES = 200
/** No table grows by more than this at once. */
const MAX_STEP_BYTES = 64 * 1024
/** A table may always have this much, so that a rule works however little is left. */
const MIN_BYTES = 8 * 1024

/** The memory that some key tables share. */
export class MemoryBudget {
  private static readonly defaults = new WeakMap<Clock, MemoryBudget>()

  private constructor(public freeBytes: number) {}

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
}

/**
 * One table's part of a budget. A table may grow to a multiple of what is still free (the dynamic threshold of
 * Choudhury and Hahne), so that flooded tables end up with equal parts, and leave room for the others.
 */
export class MemoryAccount {
  private bytes = 0

  constructor(
    private readonly budget: MemoryBudget,
    /** Called each time that the table is refused more. */
    private readonly onFull: () => void,
  ) {}

  /** Whether the table may take one more step of growth, and then hold at most `multiple` times what is free. */
  mayGrow(multiple: number): boolean {
    const { bytes } = this
    const step = Math.min(bytes, MAX_STEP_BYTES)
    if (bytes < MIN_BYTES || bytes + step <= multiple * (this.budget.freeBytes - step)) return true
    this.onFull()
    return false
  }

  /** Notes memory that was taken or, if negative, given back. */
  add(bytes: number): void {
    this.bytes += bytes
    this.budget.freeBytes -= bytes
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
