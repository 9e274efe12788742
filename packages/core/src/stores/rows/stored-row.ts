import { EPSILON } from '../../algorithms/rounding'
import { EXPIRES_AT, FULL_WIDTH, type RowPage } from '../../algorithms/row-page'
import { TICKS_PER_MS } from '../../time/clock'
import { decodeCounts, decodeTime, encodeRow, type RowExtras, type RowTime } from './row-format'

/**
 * Instances read the database's clock with different lags. So a short step back only holds a row's time still: if each
 * were added to its skew, its time would run fast.
 */
const MAX_LAG_MS = 2_000
/** A row outlasts its latest change by this, so that none is dropped while another instance is writing over it. */
const MIN_KEEP_MS = 2_000
/** A row is kept for up to twice as long as it matters, so that most writes leave the index of expiries alone. */
const MAX_SLACK_MS = 3_600_000

const PARTS = ['warmth', 'ban', 'manualBan'] as const
type Part = (typeof PARTS)[number]

/** A row to store. The database may drop it after `expiresAt`, by its own clock. */
export interface RowWrite {
  readonly name: string
  readonly bytes: Buffer
  readonly expiresAt: number
}

/** One key's state, read from a database at one instant. */
export class StoredRow {
  changed = false
  /** The row's own time. */
  readonly now: number
  private readonly clock: RowTime
  private extras: RowExtras | undefined

  /**
   * @param time The database's.
   * @param windowMs A new row's time starts at a multiple of it, so that its cells lie where those of earlier rows did.
   */
  constructor(
    readonly page: RowPage,
    readonly row: number,
    bytes: Buffer | undefined,
    private readonly time: number,
    windowMs: number,
  ) {
    const stored = bytes && decodeTime(bytes)
    const isLive = stored && time - stored.origin + stored.skew < stored.keptUntil
    const origin = Math.floor(windowMs > 0 ? Math.floor(time / windowMs) * windowMs : time)
    const clock = (this.clock = isLive ? stored : { origin, skew: 0, writtenAt: 0, keptUntil: 0, countsFrom: time })
    const backMs = clock.writtenAt - (time - clock.origin + clock.skew)
    if (backMs > MAX_LAG_MS) {
      clock.skew += backMs
      this.changed = true
    }
    this.now = Math.max(clock.writtenAt, time - clock.origin + clock.skew)
    if (isLive) this.extras = decodeCounts(bytes, page, row)
  }

  /** The cost that all holders have in flight or unsettled. */
  get leased(): number {
    let total = 0
    for (const [cost, expiresAt] of Object.values(this.extras?.leases ?? {})) if (expiresAt > this.now) total += cost
    return total
  }

  /** Blanks the count if it has expired. Returns whether a live count remains. */
  keepIfLive(): boolean {
    if (this.page.expiresAt(this.row) > this.now) return true
    this.page.blank(this.row)
    return false
  }

  /** Its row of warm-up or one of its bans, which is blank if it has expired. `claim` says that it will be written. */
  part(name: Part, claim: boolean): Float64Array {
    const values = this.extras?.[name]
    this.changed ||= claim
    if (values && values[EXPIRES_AT]! > this.now) return values
    return claim ? ((this.extras ??= {})[name] = new Float64Array(FULL_WIDTH)) : new Float64Array(FULL_WIDTH)
  }

  /** Changes a holder's lease, keeps it between two bounds, and renews it. */
  lease(holder: string, forMs: number, change: number, least = 0, most = Infinity): void {
    const leases = ((this.extras ??= {}).leases ??= {})
    const [before, expiresAt] = leases[holder] ?? [0, 0]
    const cost = Math.max(least, Math.min(most, (expiresAt > this.now ? before : 0) + change))
    leases[holder] = [cost, cost > EPSILON ? this.now + forMs : 0]
    this.changed = true
  }

  /** Whether it has such a part, expired or not. */
  has(name: Part): boolean {
    return this.extras?.[name] !== undefined
  }

  forget(name: Part): void {
    if (!this.has(name)) return
    this.extras![name] = undefined
    this.changed = true
  }

  /** Its count has been reset. */
  restart(): void {
    this.clock.countsFrom = this.time + 1 / TICKS_PER_MS
    this.changed = true
  }

  /** Whether what was charged at that time of the database's is still in the row. */
  holdsChargeOf(chargedAt: number): boolean {
    return chargedAt >= this.clock.countsFrom
  }

  /** What to add to a receipt, which is a time of the row's, so that any row of the key can read it. */
  offsetAt(chargedAt: number): number {
    return this.clock.origin - chargedAt
  }

  toWrite(name: string): RowWrite {
    const { clock, now, page, row } = this
    const extrasUntil = this.dropExpiredExtras()
    const until = Math.max(page.expiresAt(row), extrasUntil, now + MIN_KEEP_MS)
    const keptUntil = until + Math.min(until - now, MAX_SLACK_MS)
    if (until > clock.keptUntil || keptUntil + MAX_SLACK_MS < clock.keptUntil) clock.keptUntil = keptUntil
    clock.writtenAt = now
    const bytes = encodeRow(clock, page, row, extrasUntil > now ? this.extras : undefined)
    return { name, bytes, expiresAt: Math.ceil(clock.keptUntil + clock.origin - clock.skew) }
  }

  /** Returns when the last of the remaining extras expires. */
  private dropExpiredExtras(): number {
    const { extras, now } = this
    if (!extras) return 0
    let until = 0
    const isLive = (expiresAt = 0): boolean => {
      until = Math.max(until, expiresAt)
      return expiresAt > now
    }
    for (const name of PARTS) if (!isLive(extras[name]?.[EXPIRES_AT])) extras[name] = undefined
    extras.leases &&= Object.fromEntries(Object.entries(extras.leases).filter(([, lease]) => isLive(lease[1])))
    return until
  }
}
