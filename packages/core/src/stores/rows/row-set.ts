import { banLeftMs, earnBan, extendBan, setBan } from '../../algorithms/ban'
import { decideConcurrency } from '../../algorithms/concurrency-counter'
import { decideAll } from '../../algorithms/counter'
import { UNCOUNTED } from '../../algorithms/memory-budget'
import { addCredit, closePeriod, isOutdated, noteShares, periodLimit } from '../../algorithms/period'
import { algorithmOf, decideRate, type RateState } from '../../algorithms/rate-decision'
import { EXPIRES_AT, RowPage } from '../../algorithms/row-page'
import { TICKS_PER_MS } from '../../time/clock'
import type { Batch, Change, Credit, Operation, Row, RowCharge } from '../shared/backend'
import { type RowWrite, StoredRow } from './stored-row'

/** The names under which a database keeps one key of one quota. */
export interface NamedRow extends Row {
  /** The row that holds its bans, where that is not its own. */
  readonly banName: string | undefined
}

type NamedCharge = RowCharge<NamedRow>

/** Gives what a database holds under a name. */
export type ReadRow = (name: string) => Buffer | undefined

/** Adds the names of all the rows that a batch may read or write. */
export function addRowNames({ operations }: Batch<NamedRow>, names: Set<string>): void {
  const add = ({ row }: { readonly row: NamedRow }): void => {
    names.add(row.name)
    if (row.banName) names.add(row.banName)
  }
  for (const operation of operations) {
    if (operation.kind === 'take') operation.charges.forEach(add)
    else add(operation.kind === 'lease' ? operation : operation.charge)
  }
}

function toTicks(timeMs: number): number {
  return Math.floor(timeMs * TICKS_PER_MS) / TICKS_PER_MS
}

/**
 * Runs the algorithms over rows that a database keeps as bytes, at one instant. The database has only to store `writes`
 * atomically, if the rows that were read have not changed meanwhile. If they have, apply the batches to a new set.
 */
export class RowSet implements RateState {
  readonly page: RowPage
  private readonly rows = new Map<string, StoredRow>()
  private readonly time: number
  private batch!: Batch<NamedRow>
  /** The row that is being decided on. */
  private current!: StoredRow

  /**
   * @param size How many rows the batches name.
   * @param time The database's, in milliseconds of Unix time.
   */
  constructor(
    size: number,
    private readonly read: ReadRow,
    time: number,
  ) {
    this.page = new RowPage(size, UNCOUNTED)
    this.time = toTicks(time)
  }

  /** The rows that have changed. */
  get writes(): RowWrite[] {
    const writes: RowWrite[] = []
    for (const [name, row] of this.rows) if (row.changed) writes.push(row.toWrite(name))
    return writes
  }

  /** Changes the rows, and writes the answers into the batch's charges. */
  apply(batch: Batch<NamedRow>): void {
    this.batch = batch
    for (const operation of batch.operations) this.perform(operation)
  }

  /** @internal */
  get row(): number {
    return this.current.row
  }

  /** @internal */
  decide(charge: NamedCharge, _time: number, commit: boolean): void {
    const row = this.open(charge)
    if (charge.quota.algorithm === 'concurrency') {
      decideConcurrency(charge, row.leased, commit)
      if (charge.held) this.addUnsettled(charge)
    } else {
      decideRate(algorithmOf(charge.quota), this, charge, row.now, commit)
      this.stamp(charge)
    }
  }

  /** @internal */
  claim(): void {
    this.current.changed = true
  }

  /** @internal */
  warmth(_charge: NamedCharge, _now: number, claim: boolean): Float64Array {
    const warmth = this.current.part('warmth', claim)
    // Reading the warm-up state also advances it.
    if (warmth[EXPIRES_AT] !== 0) this.claim()
    return warmth
  }

  /** @internal */
  unsettled(): number {
    return this.current.leased
  }

  /** @internal */
  addUnsettled({ cost }: NamedCharge): void {
    this.current.lease(this.batch.holder, this.batch.leaseMs, cost)
  }

  /** @internal */
  banLeftMs(charge: NamedCharge): number {
    const leftIn = (row: StoredRow, name: 'ban' | 'manualBan'): number =>
      row.has(name) ? banLeftMs(row.part(name, false), row.now) : 0
    return Math.max(
      leftIn(this.current, 'manualBan'),
      charge.quota.banForMs > 0 ? leftIn(this.bansOf(charge), 'ban') : 0,
    )
  }

  /** @internal */
  earnBan(charge: NamedCharge): void {
    const bans = this.bansOf(charge)
    const { changed } = bans
    // A banned key that keeps calling must not cost a write each time.
    if (!earnBan(bans.part('ban', true), charge.quota, bans.now)) bans.changed = changed
  }

  private perform(operation: Operation<NamedRow>): void {
    if (operation.kind === 'take') return decideAll(this, operation.charges, this.time, operation.mayCommit)
    if (operation.kind === 'lease') {
      const { row, change, least, most } = operation
      return this.load(row.name, 0).lease(this.batch.holder, this.batch.leaseMs, change, least, most)
    }
    this.open(operation.charge)
    if (operation.kind === 'credit') return this.credit(operation)
    const { kind, charge, forMs } = operation
    if (kind === 'record' || kind === 'reserve') this.count(charge, toTicks(forMs), kind === 'reserve')
    else if (kind === 'refund' || kind === 'release') this.refund(charge, kind === 'release')
    else if (kind === 'reset') this.reset(charge)
    else this.changeBan(operation)
  }

  /** A write-back is counted whether it fits or not, and a reservation only if it fits in half the limit. */
  private count(charge: NamedCharge, forMs: number, reserves: boolean): void {
    const { page, row, now } = this.current
    const { quota, mode, period } = charge
    const algorithm = algorithmOf(quota)
    charge.limit = quota.limit / 2
    charge.held = period
      ? !isOutdated(page, row, charge)
      : quota.limit > 0 && (algorithm.delay(page, row, now, charge, charge.cost) === 0 || !reserves)
    charge.limit = period ? periodLimit(page, row, charge) : quota.limit
    if (charge.held) {
      this.claim()
      if (mode === 'take') charge.mode = 'record'
      algorithm.use(page, row, now, charge, forMs)
      charge.mode = mode
    }
    algorithm.report(page, row, now, charge)
    if (period && charge.held) noteShares(page, row, charge, false)
    this.stamp(charge)
  }

  private credit(credit: Credit<NamedRow>): void {
    const { page, row, now } = this.current
    const { charge, id } = credit
    credit.result = addCredit(page, row, now, charge, id)
    if (credit.result === 'applied') this.claim()
    charge.allowed = true
    charge.limit = periodLimit(page, row, charge)
    algorithmOf(charge.quota).report(page, row, now, charge)
    this.stamp(charge)
  }

  private changeBan({ kind, charge, forMs }: Change<NamedRow>): void {
    const { current } = this
    const bans = this.bansOf(charge)
    if (kind === 'ban') return extendBan(bans.part('ban', true), charge.quota, bans.now, forMs)
    if (kind === 'manual-ban') return setBan(current.part('manualBan', true), current.now, forMs)
    current.forget('manualBan')
    if (bans.has('ban')) setBan(bans.part('ban', true), bans.now, 0)
  }

  private reset(charge: NamedCharge): void {
    const { current } = this
    if (charge.quota.algorithm === 'period') closePeriod(current.page, current.row)
    else current.page.blank(current.row)
    current.restart()
    current.forget('manualBan')
    this.bansOf(charge).forget('ban')
  }

  private refund(charge: NamedCharge, releases: boolean): void {
    const { current } = this
    const { page, row, now } = current
    const { quota, receipt, chargedAt } = charge
    const algorithm = algorithmOf(quota)
    if (releases) algorithm.report(page, row, now, charge)
    if (!current.keepIfLive() || (releases && !current.holdsChargeOf(chargedAt))) return
    this.claim()
    charge.receipt = receipt - current.offsetAt(chargedAt)
    algorithm.refund(page, row, now, charge)
    charge.receipt = receipt
  }

  /** Adds to an answer what the shared layer needs. */
  private stamp(charge: NamedCharge): void {
    charge.banned = this.banLeftMs(charge) > 0
    charge.unavailable = false
    charge.chargedAt = this.time
    if (charge.held) charge.receipt += this.current.offsetAt(this.time)
  }

  private open({ row, quota }: NamedCharge): StoredRow {
    const stored = (this.current = this.load(row.name, quota.windowMs))
    stored.keepIfLive()
    return stored
  }

  private bansOf({ row }: NamedCharge): StoredRow {
    return row.banName ? this.load(row.banName, 0) : this.current
  }

  private load(name: string, windowMs: number): StoredRow {
    const { rows } = this
    let row = rows.get(name)
    if (!row) rows.set(name, (row = new StoredRow(this.page, rows.size, this.read(name), this.time, windowMs)))
    return row
  }
}
