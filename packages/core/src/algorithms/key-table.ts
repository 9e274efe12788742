import type { Cancel, Clock } from '../time/clock'
import { KeyIndex } from './key-index'
import { type AccountOwner, MemoryAccount } from './memory-budget'
import { FULL_WIDTH, PAGE_BITS, PAGE_ROWS, rowOf, RowPage } from './row-page'
import type { TableHost } from './table-host'

const MIN_ROWS = 4
const MIN_SWEEP_INTERVAL_MS = 1_000
/** A slice of a sweep ends after this much work; looking at a row is 1 unit. Many tables may sweep in one turn. */
const SWEEP_SLICE = 8_192
const REMOVAL_WORK = 32
const LIST_NODE_WORK = 4
/** Eviction compares this many rows, and goes on to the second figure while all that it has seen are exhausted. */
const MIN_CANDIDATES = 8
const MAX_CANDIDATES = 128
/** The pressure of a row that has used all of its limit. */
const EXHAUSTED = 255
/** A table takes new keys until it holds this many times what is free of the budget. */
const KEYS_MULTIPLE = 2

/** How many keys a table gives up at a time, for a smaller one. */
const KEYS_TO_SHED = 128

const MEMORY_WARNING =
  'has used its part of maxMemory. It now evicts lightly used keys, which resets their counts. Other keys may be ' +
  'limited early. Raise maxMemory if they are real clients. [WARN_SPILLWAY_MEMORY_FULL]'
const MAX_KEYS_WARNING =
  'has reached maxKeys. It now evicts lightly used keys, which resets their counts. Raise maxKeys if they are real ' +
  'clients. [WARN_SPILLWAY_MEMORY_FULL]'

/**
 * A few numbers for each key, within `maxKeys` and a memory budget, and no timer for any. It grows by pages, so growing
 * copies next to nothing. The row of the key numbered `n` is row `rowOf(n)` of `pageOf(n)`.
 *
 * Number 0 stands for every key that is absent. Its row is all zeros, so that reading a new key needs no branch, and
 * must not be written. A key's number holds only until the next `add` or `remove`.
 */
export class KeyTable implements AccountOwner {
  private readonly clock: Clock
  private readonly account: MemoryAccount
  private readonly reusesStrings: boolean
  private pages!: RowPage[]
  private index!: KeyIndex
  /** How many rows are EXHAUSTED. */
  private exhausted = 0
  private evictionCursor = 0
  private sweepAt = Infinity
  private cancelSweep: Cancel | undefined
  private warn: ((message: string) => void) | undefined

  constructor(
    { clock, budget, warn, reusesStrings = false }: TableHost,
    /** Called when a sweep has freed the last key. */
    private readonly onEmpty?: () => void,
    /** How many numbers each key has. */
    private readonly width: number = FULL_WIDTH,
  ) {
    this.clock = clock
    this.warn = warn
    this.reusesStrings = reusesStrings
    this.account = new MemoryAccount(budget, this)
    this.clear()
  }

  get size(): number {
    return this.index.size
  }

  get canShed(): boolean {
    return this.exhausted * 2 < this.size
  }

  pageOf(number: number): RowPage {
    return this.pages[number >> PAGE_BITS]!
  }

  /** A view of a key's numbers. It takes an object, so hot paths go by `pageOf`. */
  valuesOf(number: number): Float64Array {
    return this.pageOf(number).valuesOf(rowOf(number))
  }

  /** The key's number, or 0. An expired row comes back blank. */
  find(key: string, now: number): number {
    return this.renew(this.index.find(key), now)
  }

  /** The key's number, or 0, whether it has expired or not. */
  locate(key: string): number {
    return this.index.find(key)
  }

  /** Blanks a key's row if it has expired, and returns its number. */
  renew(number: number, now: number): number {
    if (number !== 0 && this.expiresAt(number) <= now) this.blank(number)
    return number
  }

  /**
   * Whether a key can be added, and be expected to stay. No exhausted row is evicted for it, so where those are most,
   * new keys would only evict each other from the few that are left.
   */
  hasRoom(now: number, maxKeys: number): boolean {
    if (!this.isFull(maxKeys)) return true
    if (!this.canShed) return false
    if (this.pressureOf(this.victim(now)) !== EXHAUSTED) return true
    this.evictionCursor += MAX_CANDIDATES
    return false
  }

  /** Numbers a key that has no row, and gives it a blank one. A full table evicts another key for it. */
  add(key: string, now: number, maxKeys: number): number {
    if (this.isFull(maxKeys)) {
      const victim = this.victim(now)
      const isLoss = this.size >= maxKeys && this.expiresAt(victim) !== 0
      this.removeNumber(victim)
      this.evictionCursor += MIN_CANDIDATES
      if (isLoss) this.warnOnce(MAX_KEYS_WARNING)
    }
    return this.append(key, now)
  }

  /** As `add`, but evicts nothing. The caller bounds the keys. */
  append(key: string, now: number): number {
    const number = this.index.add(key)
    const { pages } = this
    if (number >> PAGE_BITS === pages.length) pages.push(new RowPage(PAGE_ROWS, this.account, this.width))
    else if (number < PAGE_ROWS && number === pages[0]!.rows) pages[0]!.resize(number * 2)
    if (this.sweepAt > now + MIN_SWEEP_INTERVAL_MS) this.scheduleSweep(now, MIN_SWEEP_INTERVAL_MS)
    return number
  }

  remove(key: string): void {
    const number = this.index.find(key)
    if (number !== 0) this.removeNumber(number)
  }

  /** Notes the share of its limit that a key has used. The fuller a row, the later it is evicted. */
  setPressure(page: RowPage, row: number, share: number): void {
    const { pressure } = page
    if (pressure[row] === EXHAUSTED) this.exhausted--
    if (share >= 1) this.exhausted++
    pressure[row] = share >= 1 ? EXHAUSTED : Math.max(0, share) * EXHAUSTED
  }

  /** Notes that a key has been given back a share of its limit. */
  relieve(page: RowPage, row: number, share: number): void {
    this.setPressure(page, row, page.pressure[row]! / EXHAUSTED - share)
  }

  shed(): void {
    const now = this.clock.now()
    for (let i = 0; i < KEYS_TO_SHED && this.canShed; i++) {
      const number = this.victim(now)
      const isExhausted = this.pressureOf(number) === EXHAUSTED
      this.evictionCursor += isExhausted ? MAX_CANDIDATES : MIN_CANDIDATES
      if (!isExhausted) this.removeNumber(number)
    }
    this.shrink()
    this.noteFull()
  }

  noteFull(): void {
    this.warnOnce(MEMORY_WARNING)
  }

  /** Drops every key, so that no timer refers to the table and it holds nothing of the budget. */
  clear(): void {
    this.cancelSweep?.()
    this.sweepAt = Infinity
    this.exhausted = 0
    this.pages = [new RowPage(MIN_ROWS, this.account, this.width)]
    this.index = new KeyIndex(this.account, this.reusesStrings)
    this.account.releaseAll()
  }

  private warnOnce(message: string): void {
    const { warn } = this
    this.warn = undefined
    warn?.(message)
  }

  private isFull(maxKeys: number): boolean {
    const { size } = this
    return size >= maxKeys || (size > 0 && !this.account.mayGrow(KEYS_MULTIPLE))
  }

  private expiresAt(number: number): number {
    return this.pageOf(number).expiresAt(rowOf(number))
  }

  private pressureOf(number: number): number {
    return this.pageOf(number).pressure[rowOf(number)]!
  }

  private blank(number: number): void {
    if (this.pressureOf(number) === EXHAUSTED) this.exhausted--
    this.pageOf(number).blank(rowOf(number))
  }

  private removeNumber(number: number): void {
    const last = this.size
    this.index.remove(number)
    this.blank(number)
    if (last !== number) this.pageOf(last).move(rowOf(last), this.pageOf(number), rowOf(number))
  }

  /** The key that is least missed: an expired one, which is blanked, else the emptiest of the next few. */
  private victim(now: number): number {
    const { size } = this
    let best = 0
    let least = Infinity
    for (let seen = 0; seen < Math.min(size, MAX_CANDIDATES); seen++) {
      const number = ((this.evictionCursor + seen) % size) + 1
      if (this.expiresAt(this.renew(number, now)) === 0) return number
      if (this.pressureOf(number) < least) least = this.pressureOf((best = number))
      if (seen >= MIN_CANDIDATES && least !== EXHAUSTED) return best
    }
    // Among exhausted keys, a flood reuses the newest row, so that it cannot wash them out.
    return this.pressureOf(size) < least ? size : best
  }

  /** Frees the pages, and the rows of the first page, that the keys no longer need. */
  private shrink(): void {
    const { pages, size } = this
    while (pages.length > (size >> PAGE_BITS) + 1) pages.pop()!.release()
    this.index.trim(pages.length)
    const fitting = Math.max(MIN_ROWS, 2 ** Math.ceil(Math.log2(size * 2 + 1)))
    if (fitting < pages[0]!.rows) pages[0]!.resize(fitting)
  }

  private scheduleSweep(now: number, delayMs: number): void {
    this.cancelSweep?.()
    this.sweepAt = now + delayMs
    this.cancelSweep = this.clock.schedule(delayMs, () => this.sweep(this.size, Infinity), { background: true })
  }

  /** Frees expired rows from `top` down, a slice at a time, then sleeps until the earliest of the rest expires. */
  private sweep(top: number, earliestAt: number, sizeBefore: number = this.size): void {
    const now = this.clock.now()
    // Keys added between slices were not looked at, and may expire at any time.
    if (this.size !== sizeBefore) earliestAt = now
    let number = Math.min(top, this.size)
    for (let work = 0; number > 0 && work < SWEEP_SLICE; number--, work++) {
      const { lists } = this.pageOf(number)
      const expiresAt = this.expiresAt(number)
      if (expiresAt > now) {
        earliestAt = Math.min(earliestAt, expiresAt)
      } else {
        work += REMOVAL_WORK + LIST_NODE_WORK * (lists.clear(rowOf(number)) + this.lengthOfList(this.size))
        this.removeNumber(number)
      }
      if (rowOf(number) === 1) work += LIST_NODE_WORK * lists.compact()
    }
    const { size } = this
    if (size === 0) {
      this.clear()
      return this.onEmpty?.()
    }
    this.shrink()
    if (number === 0) this.scheduleSweep(now, Math.max(MIN_SWEEP_INTERVAL_MS, earliestAt - now))
    else this.cancelSweep = this.clock.schedule(0, () => this.sweep(number, earliestAt, size), { background: true })
  }

  private lengthOfList(number: number): number {
    return this.pageOf(number).lists.length(rowOf(number))
  }
}
