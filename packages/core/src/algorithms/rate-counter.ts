import type { Algorithm } from './algorithm'
import type { Bans } from './bans'
import type { Charge } from './charge'
import { fingerprint } from './fingerprint'
import { bytesInMap } from './key-index'
import { KeyTable } from './key-table'
import type { Counter } from './counter'
import { addCredit, closePeriod, type CreditResult } from './period'
import type { Quota } from './quota'
import { algorithmOf, decideRate, type RateState } from './rate-decision'
import { EPSILON } from './rounding'
import { FULL_WIDTH, rowOf, type RowPage } from './row-page'
import { admitToOpenCell, openCell } from './sliding-window'
import { hostFor, type TableHost } from './table-host'
import { followWarmth } from './warm-up'

/** How many counts the keys share that a full table has no room for: as many as fit in a share of the free memory. */
const MIN_OVERFLOW_COUNTS = 32
const MAX_OVERFLOW_COUNTS = 16_000
const OVERFLOW_SHARE = 1 / 16
const OVERFLOW_COUNT_BYTES = bytesInMap(5) + 2 * FULL_WIDTH * Float64Array.BYTES_PER_ELEMENT
const OVERFLOW_WARNING =
  'has no room for more keys, and most have used up their limits. Until some expire, new keys are counted by ' +
  'their hash, and may share a count. Raise maxKeys or maxMemory if they are real clients. [WARN_SPILLWAY_KEYS_FULL]'

/** The share of its limit that an answer says is used. A key with credit counts as exhausted, so that it is not evicted. */
function pressureOf({ quota, limit, remaining }: Charge): number {
  return limit > quota.limit ? 1 : 1 - remaining / quota.burst
}

/** One rate rule's counts in this process. While it decides on a key, it is also that key's state, which saves an object. */
export class RateCounter implements Counter, RateState {
  page: RowPage
  row = 0
  /** The table and the number of the key that is being decided on. */
  private table: KeyTable
  private number = 0
  private readonly host: TableHost
  private readonly algorithm: Algorithm
  private readonly slides: boolean
  private readonly counts: KeyTable
  private warmths: KeyTable | undefined
  /** For new keys while `counts` is full, mostly of exhausted ones: evicting either kind would lift its limit. */
  private overflow: KeyTable | undefined
  private overflowCounts = 0
  /** For each key, the cost of calls whose outcome may still refund them. */
  private readonly unsettledCosts = new Map<string, number>()

  constructor(
    quota: Quota,
    host: TableHost,
    private readonly bans: Bans,
    /** Called when the last key has been freed. */
    private readonly onEmpty?: () => void,
  ) {
    this.host = hostFor(host, quota)
    this.algorithm = algorithmOf(quota)
    this.slides = quota.algorithm === 'sliding-window'
    this.table = this.counts = this.newTable(this.algorithm.width)
    this.page = this.counts.pageOf(0)
  }

  get size(): number {
    return this.counts.size + (this.overflow?.size ?? 0)
  }

  decide(charge: Charge, now: number, commit: boolean): void {
    const { counts } = this
    const number = counts.locate(charge.key)
    const page = counts.pageOf(number)
    const isPlain = commit && this.isPlain(charge)
    if (isPlain && admitToOpenCell(page, rowOf(number), now, charge)) {
      charge.allowed = charge.held = true
      charge.retryAfterMs = charge.waitMs = 0
      counts.setPressure(page, rowOf(number), 1 - charge.remaining / charge.limit)
    } else if (isPlain && openCell(page, rowOf(number), now, charge)) {
      this.decide(charge, now, commit)
      this.host.budget.rebalance()
    } else {
      this.decideInFull(charge, number, now, commit)
    }
  }

  claim(charge: Charge, now: number): void {
    const { table } = this
    const { key, quota } = charge
    const shared = table !== this.counts
    charge.note = shared ? table : undefined
    if (this.number !== 0) return
    this.moveTo(table, shared ? table.append(this.overflowKey(key), now) : table.add(key, now, quota.maxKeys))
  }

  warmth({ key, quota }: Charge, now: number, claim: boolean): Float64Array {
    const table = (this.warmths ??= this.newTable())
    return table.valuesOf(table.find(key, now) || (claim ? table.add(key, now, quota.maxKeys) : 0))
  }

  unsettled({ key }: Charge): number {
    return this.unsettledCosts.get(key) ?? 0
  }

  addUnsettled(charge: Charge, cost: number = charge.cost): void {
    const total = this.unsettled(charge) + cost
    if (total > EPSILON) this.unsettledCosts.set(charge.key, total)
    else if (this.unsettledCosts.delete(charge.key)) this.noteIfEmpty()
  }

  banLeftMs(charge: Charge, now: number): number {
    return this.bans.leftMs(charge, now)
  }

  earnBan(charge: Charge, now: number): void {
    // A shared count may have been used up by others.
    if (this.table === this.counts) this.bans.earn(charge, now)
  }

  /** Takes over a key's count from the answer that another store has written into a charge. Returns a receipt for its cost. */
  follow(charge: Charge, now: number): number {
    const { counts } = this
    const { quota, key } = charge
    if (charge.held && quota.refundable) this.addUnsettled(charge)
    if (charge.resetMs === 0 && !charge.held) {
      counts.remove(key)
      return 0
    }
    if (quota.warmUpMs > 0) followWarmth(this.warmth(charge, now, true), charge, now)
    this.host.budget.rebalance()
    const number = counts.find(key, now) || (counts.hasRoom(now, quota.maxKeys) && counts.add(key, now, quota.maxKeys))
    if (!number) return 0
    const page = counts.pageOf(number)
    counts.setPressure(page, rowOf(number), pressureOf(charge))
    return this.algorithm.follow(page, rowOf(number), now, charge)
  }

  /** When all that a key has used stops counting. */
  expiryOf({ quota, key }: Charge, now: number): number {
    const number = this.counts.locate(key)
    return this.counts.pageOf(number).expiresAt(rowOf(number)) || now + quota.windowMs
  }

  settle(charge: Charge, refund: boolean): void {
    const { quota, key } = charge
    if (quota.refundable) this.addUnsettled(charge, -charge.cost)
    if (!refund) return
    const now = this.host.clock.now()
    const shared = charge.note instanceof KeyTable
    const counts = shared ? (charge.note as KeyTable) : this.counts
    const number = counts.find(shared ? this.overflowKey(key) : key, now)
    const page = counts.pageOf(number)
    if (page.expiresAt(rowOf(number)) === 0) return
    this.algorithm.refund(page, rowOf(number), now, charge)
    counts.relieve(page, rowOf(number), charge.cost / quota.burst)
  }

  reset({ algorithm }: Quota, key: string): void {
    const { counts } = this
    const number = counts.locate(key)
    if (number === 0) this.overflow?.remove(this.overflowKey(key))
    else if (algorithm === 'period') closePeriod(counts.pageOf(number), rowOf(number))
    else counts.remove(key)
  }

  credit(charge: Charge, now: number, id: number): CreditResult {
    const { counts } = this
    this.moveTo(counts, counts.find(charge.key, now))
    this.claim(charge, now)
    // What has been paid for is the last to be evicted.
    counts.setPressure(this.page, this.row, 1)
    return addCredit(this.page, this.row, now, charge, id)
  }

  close(): void {
    this.counts.clear()
    this.warmths?.clear()
    this.overflow?.clear()
  }

  /** Whether a charge asks only for room in a sliding window. */
  private isPlain({ quota, mode, cost }: Charge): boolean {
    const isSimple = this.slides && !quota.refundable && quota.banForMs + quota.warmUpMs === 0
    return isSimple && mode !== 'check' && cost > 0 && !this.bans.hasManual(quota)
  }

  private decideInFull(charge: Charge, number: number, now: number, commit: boolean): void {
    const { counts } = this
    const isOwn = number !== 0 || counts.hasRoom(now, charge.quota.maxKeys)
    const table = isOwn ? counts : (this.overflow ??= this.newOverflow())
    this.moveTo(table, isOwn ? counts.renew(number, now) : table.find(this.overflowKey(charge.key), now))
    decideRate(this.algorithm, this, charge, now, commit)
    if (this.number !== 0) table.setPressure(this.page, this.row, pressureOf(charge))
    this.host.budget.rebalance()
    charge.period?.announce(charge.used, charge.limit)
  }

  private moveTo(table: KeyTable, number: number): void {
    this.table = table
    this.number = number
    this.page = table.pageOf(number)
    this.row = rowOf(number)
  }

  private newTable(width?: number): KeyTable {
    return new KeyTable(this.host, () => this.noteIfEmpty(), width)
  }

  private newOverflow(): KeyTable {
    const affordable = Math.floor((this.host.budget.freeBytes * OVERFLOW_SHARE) / OVERFLOW_COUNT_BYTES)
    this.overflowCounts = Math.max(MIN_OVERFLOW_COUNTS, Math.min(MAX_OVERFLOW_COUNTS, affordable))
    this.host.warn(OVERFLOW_WARNING)
    return this.newTable(this.algorithm.width)
  }

  private overflowKey(key: string): string {
    return `${(fingerprint(key)[0]! >>> 0) % this.overflowCounts}`
  }

  private noteIfEmpty(): void {
    const { size, warmths, unsettledCosts } = this
    if (size + (warmths?.size ?? 0) + unsettledCosts.size === 0) this.onEmpty?.()
  }
}
