import type { Algorithm } from './algorithm'
import type { Bans } from './bans'
import type { Charge } from './charge'
import { fingerprint } from './fingerprint'
import { fixedWindow } from './fixed-window'
import { bytesInMap } from './key-index'
import { KeyTable } from './key-table'
import { leakyBucket } from './leaky-bucket'
import type { Counter } from './counter'
import type { AlgorithmName, Quota } from './quota'
import { EPSILON, roundUp } from './rounding'
import { EXPIRES_AT, ROW, rowOf, type RowPage } from './row-page'
import { admitToOpenCell, slidingWindow } from './sliding-window'
import { hostFor, type TableHost } from './table-host'
import { tokenBucket } from './token-bucket'
import { addDemand, followWarmth, warmLimit, warmUpStepMs } from './warm-up'

const BY_NAME: Record<AlgorithmName, Algorithm> = {
  'sliding-window': slidingWindow,
  'fixed-window': fixedWindow,
  'token-bucket': tokenBucket,
  'leaky-bucket': leakyBucket,
}

/** The wait for a call that only unsettled charges keep out. They may be refunded at any moment. */
const UNSETTLED_RETRY_MS = 1_000

/** How many counts the keys share that a full table has no room for: as many as fit in a share of the free memory. */
const MIN_OVERFLOW_COUNTS = 32
const MAX_OVERFLOW_COUNTS = 16_000
const OVERFLOW_SHARE = 1 / 16
const OVERFLOW_COUNT_BYTES = bytesInMap(5) + 2 * ROW * Float64Array.BYTES_PER_ELEMENT
const OVERFLOW_WARNING =
  'has no room for more keys, and most have used up their limits. Until some expire, new keys are counted by ' +
  'their hash, and may share a count. Raise maxKeys or maxMemory if they are real clients. [WARN_SPILLWAY_KEYS_FULL]'

/** One rate rule's counts, with the bans and the warm-up that every algorithm shares. */
export class RateCounter implements Counter {
  private readonly host: TableHost
  private readonly algorithm: Algorithm
  private readonly slides: boolean
  private readonly counts: KeyTable
  private warmth: KeyTable | undefined
  /** For new keys while `counts` is full, mostly of exhausted ones: evicting either kind would lift its limit. */
  private overflow: KeyTable | undefined
  private overflowCounts = 0
  /** For each key, the cost of calls whose outcome may still refund them. */
  private readonly unsettled = new Map<string, number>()

  constructor(
    quota: Quota,
    host: TableHost,
    private readonly bans: Bans,
    /** Called when the last key has been freed. */
    private readonly onEmpty?: () => void,
  ) {
    this.host = hostFor(host, quota)
    this.algorithm = BY_NAME[quota.algorithm as AlgorithmName]
    this.slides = quota.algorithm === 'sliding-window'
    this.counts = this.newTable()
  }

  get size(): number {
    return this.counts.size + (this.overflow?.size ?? 0)
  }

  decide(charge: Charge, now: number, commit: boolean): void {
    const { counts } = this
    const { quota } = charge
    const number = counts.locate(charge.key)
    const page = counts.pageOf(number)
    const row = rowOf(number)
    const plain =
      commit &&
      this.slides &&
      !quota.refundable &&
      quota.banForMs + quota.warmUpMs === 0 &&
      charge.mode !== 'check' &&
      charge.cost > 0
    if (plain && admitToOpenCell(page.values, row * ROW, now, charge)) {
      charge.allowed = charge.held = true
      charge.retryAfterMs = charge.waitMs = 0
      counts.setPressure(page, row, 1 - charge.remaining / quota.limit)
    } else if (number !== 0 || counts.hasRoom(now, quota.maxKeys)) {
      this.decideInFull(charge, counts, counts.renew(number, now), now, commit)
    } else {
      const overflow = (this.overflow ??= this.newOverflow())
      this.decideInFull(charge, overflow, overflow.find(this.overflowKey(charge.key), now), now, commit)
    }
  }

  private decideInFull(charge: Charge, counts: KeyTable, number: number, now: number, commit: boolean): void {
    const { algorithm } = this
    const shared = counts !== this.counts
    const { quota, key, cost, mode } = charge
    if (quota.limit === 0) return refuseForGood(charge)
    charge.limit = quota.warmUpMs === 0 ? quota.limit : warmLimit((this.warmth ??= this.newTable()), charge, now)

    let page = counts.pageOf(number)
    let row = rowOf(number)
    let delayMs = algorithm.delay(page, row, now, charge, cost)
    if (cost === 0) delayMs = 0
    let retryAfterMs = delayMs - charge.maxWaitMs
    if (retryAfterMs > EPSILON && quota.warmUpMs > 0) retryAfterMs = this.refusedWhileWarming(charge, now, retryAfterMs)
    const over = retryAfterMs > EPSILON && retryAfterMs !== Infinity
    const mayYetFit = over && quota.refundable && this.fitsWithoutUnsettled(charge, page, row, now)
    if (mayYetFit) retryAfterMs = Math.min(retryAfterMs, UNSETTLED_RETRY_MS)
    // A shared count may have been used up by others.
    if (quota.banForMs > 0) retryAfterMs = this.applyBan(charge, now, retryAfterMs, over && !mayYetFit && !shared)
    const allowed = retryAfterMs <= EPSILON || mode === 'record'

    charge.allowed = allowed
    charge.retryAfterMs = allowed ? 0 : roundUp(retryAfterMs)
    charge.waitMs = allowed && delayMs > EPSILON && mode === 'take' && !charge.dryRun ? delayMs : 0
    charge.held = allowed && commit && mode !== 'check' && cost > 0
    if (charge.held) {
      if (number === 0) {
        number = shared ? counts.append(this.overflowKey(key), now) : counts.add(key, now, quota.maxKeys)
        page = counts.pageOf(number)
        row = rowOf(number)
      }
      charge.note = shared ? counts : undefined
      algorithm.use(page, row, now, charge)
      if (quota.warmUpMs > 0) addDemand(this.warmth!, charge, now, cost)
      if (quota.refundable) this.addUnsettled(key, cost)
    }
    algorithm.report(page, row, now, charge)
    if (mayYetFit) charge.resetMs = Math.min(charge.resetMs, UNSETTLED_RETRY_MS)
    if (number !== 0) counts.setPressure(page, row, 1 - charge.remaining / quota.burst)
    if (!allowed && quota.banForMs > 0 && this.bans.leftMs(charge, now) > 0) {
      charge.remaining = 0
      charge.resetMs = roundUp(this.bans.leftMs(charge, now))
    }
    this.host.budget.rebalance()
  }

  /** Takes over a key's count from the answer that another store has written into a charge. Returns a receipt for its cost. */
  follow(charge: Charge, now: number): number {
    const { counts } = this
    const { quota, key } = charge
    if (charge.held && quota.refundable) this.addUnsettled(key, charge.cost)
    if (charge.resetMs === 0 && !charge.held) {
      counts.remove(key)
      return 0
    }
    if (quota.warmUpMs > 0) followWarmth((this.warmth ??= this.newTable()), charge, now)
    this.host.budget.rebalance()
    const number = counts.find(key, now) || (counts.hasRoom(now, quota.maxKeys) && counts.add(key, now, quota.maxKeys))
    if (!number) return 0
    const page = counts.pageOf(number)
    counts.setPressure(page, rowOf(number), 1 - charge.remaining / quota.burst)
    return this.algorithm.follow(page, rowOf(number), now, charge)
  }

  /** When all that a key has used stops counting. */
  expiryOf({ quota, key }: Charge, now: number): number {
    const number = this.counts.locate(key)
    return this.counts.pageOf(number).values[rowOf(number) * ROW + EXPIRES_AT] || now + quota.windowMs
  }

  settle(charge: Charge, now: number, refund: boolean): void {
    const { quota, key } = charge
    if (quota.refundable) this.addUnsettled(key, -charge.cost)
    if (!refund) return
    const shared = charge.note instanceof KeyTable
    const counts = shared ? (charge.note as KeyTable) : this.counts
    const number = counts.find(shared ? this.overflowKey(key) : key, now)
    const page = counts.pageOf(number)
    if (page.values[rowOf(number) * ROW + EXPIRES_AT] === 0) return
    this.algorithm.refund(page, rowOf(number), now, charge)
    counts.relieve(page, rowOf(number), charge.cost / quota.burst)
  }

  reset(key: string): void {
    if (this.counts.locate(key) === 0) this.overflow?.remove(this.overflowKey(key))
    else this.counts.remove(key)
  }

  close(): void {
    this.counts.clear()
    this.warmth?.clear()
    this.overflow?.clear()
  }

  /** A refusal shows that the allowance is in full use. A cost too large for it may fit once it has risen. */
  private refusedWhileWarming(charge: Charge, now: number, retryAfterMs: number): number {
    const { quota } = charge
    if (retryAfterMs === Infinity && (charge.limit === quota.limit || charge.cost > quota.burst)) return Infinity
    if (charge.mode !== 'check') addDemand(this.warmth!, charge, now, Infinity)
    return retryAfterMs === Infinity ? warmUpStepMs(quota) : retryAfterMs
  }

  private fitsWithoutUnsettled(charge: Charge, page: RowPage, row: number, now: number): boolean {
    const unsettled = this.unsettled.get(charge.key)
    if (unsettled === undefined) return false
    return this.algorithm.delay(page, row, now, charge, charge.cost - unsettled) - charge.maxWaitMs <= EPSILON
  }

  /** The wait once bans are counted. A key is banned when it is `over` even without its unsettled charges. */
  private applyBan(charge: Charge, now: number, retryAfterMs: number, over: boolean): number {
    const { bans } = this
    if (over && charge.mode === 'take' && !bans.beganBefore(charge, now)) bans.add(charge, now)
    const leftMs = bans.leftMs(charge, now)
    return leftMs > 0 ? Math.max(leftMs, retryAfterMs) : retryAfterMs
  }

  private addUnsettled(key: string, cost: number): void {
    const total = (this.unsettled.get(key) ?? 0) + cost
    if (total > EPSILON) this.unsettled.set(key, total)
    else if (this.unsettled.delete(key)) this.noteIfEmpty()
  }

  private newTable(): KeyTable {
    return new KeyTable(this.host, () => this.noteIfEmpty())
  }

  private newOverflow(): KeyTable {
    const affordable = Math.floor((this.host.budget.freeBytes * OVERFLOW_SHARE) / OVERFLOW_COUNT_BYTES)
    this.overflowCounts = Math.max(MIN_OVERFLOW_COUNTS, Math.min(MAX_OVERFLOW_COUNTS, affordable))
    this.host.warn(OVERFLOW_WARNING)
    return this.newTable()
  }

  private overflowKey(key: string): string {
    return `${(fingerprint(key)[0]! >>> 0) % this.overflowCounts}`
  }

  private noteIfEmpty(): void {
    const { size, warmth, unsettled } = this
    if (size + (warmth?.size ?? 0) + unsettled.size === 0) this.onEmpty?.()
  }
}

/** The answer of a limit of 0, for which no algorithm has a rate. */
function refuseForGood(charge: Charge): void {
  charge.allowed = charge.mode === 'record'
  charge.held = false
  charge.limit = charge.remaining = charge.resetMs = charge.waitMs = 0
  charge.retryAfterMs = charge.allowed ? 0 : Infinity
}
