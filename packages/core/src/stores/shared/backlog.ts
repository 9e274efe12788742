import { EPSILON } from '../../algorithms/rounding'
import { Alarm } from '../../time/alarm'
import type { Clock } from '../../time/clock'
import type { Change, Row } from './backend'
import type { Batcher } from './batcher'
import { lifeOf, type SharedCharge } from './shared-charge'

const MAX_ENTRIES = 100_000
/** A full backlog compares this many rows of its shard with a new entry, to give up what matters for the shortest time. */
const CANDIDATES = 8
const SWEEP_INTERVAL_MS = 5_000
/** Written back at a time, so that live calls are never far back in the queue. */
const ROWS_AT_A_TIME = 256

/** One change that the backend has yet to apply. A `record` stands for all the calls of one cell or window. */
export class Entry {
  stage: 'waiting' | 'sent' | 'applied' = 'waiting'
  /** What was refunded of a `record` while it was on its way. */
  refunded = 0

  constructor(
    readonly kind: Exclude<Change['kind'], 'reserve'>,
    readonly charge: SharedCharge,
    /** When it stops mattering. */
    public expiresAt: number,
    readonly order: number,
  ) {}
}

/** The callbacks of a backlog. */
export interface BacklogListener {
  /** An entry is about to be sent. The result is called when its answer has come, or has been missed. */
  sending(entry: Entry): () => void
  applied(entry: Entry): void
  /** That many changes have been given up. */
  lost(count: number): void
}

/** A full backlog drops the lowest first. People bill from periods, so those rank above any window. */
function priorityOf({ charge, expiresAt }: Entry): number {
  return charge.period ? Infinity : expiresAt
}

/** Whether a record can take in a later call, and count it for as long as it must. */
function canJoin({ kind, charge, expiresAt }: Entry, later: SharedCharge, laterAt: number, now: number): boolean {
  const { quota, period } = charge
  if (kind !== 'record' || expiresAt <= now) return false
  if (period) return period.began!.endsAt === later.period!.endsAt && period.began!.serial === later.period!.serial
  if (quota.algorithm !== 'sliding-window') return true
  const cellsPerMs = quota.cells / quota.windowMs
  return Math.floor(expiresAt * cellsPerMs) === Math.floor(laterAt * cellsPerMs)
}

/**
 * Takes every change to the backend exactly once: at once if its shard is in sync, and otherwise when it is. A change is
 * sent again only when it is certain that it was not applied.
 */
export class Backlog {
  size = 0
  /** By shard, then by row: its entries, in order. */
  private readonly shards = new Map<string, Map<string, Entry[]>>()
  /** For each call that was admitted without the backend: the record that writes it back. */
  private readonly records = new WeakMap<SharedCharge, Entry>()
  private order = 0
  private lost = 0
  private closed = false
  private readonly sweeper: Alarm

  constructor(
    private readonly batcher: Batcher,
    private readonly clock: Clock,
    private readonly listener: BacklogListener,
  ) {
    this.sweeper = new Alarm(clock, () => this.sweep())
  }

  /** Resolves, if it could be sent at once, when it has been answered or has missed its answer. */
  add(kind: Entry['kind'], charge: SharedCharge, forMs: number = lifeOf(charge.quota)): Promise<void> | undefined {
    this.keep(new Entry(kind, charge, this.clock.now() + forMs, this.order++))
    return this.flush(charge.row)
  }

  /** Notes a call that was admitted without the backend, and counts until `expiresAt`. */
  record(charge: SharedCharge, expiresAt: number): void {
    const last = this.shards.get(charge.row.shard)?.get(charge.row.name)?.at(-1)
    if (last && canJoin(last, charge, expiresAt, this.clock.now())) {
      last.charge.cost += charge.cost
      last.expiresAt = expiresAt
      // The later call has the key's present plan, and may have run a bucket into debt.
      if (charge.period) last.charge.quota = charge.quota
      if (charge.mode === 'overdraw') last.charge.mode = charge.mode
      return void this.records.set(charge, last)
    }
    const entry = new Entry('record', charge.part(charge.cost), expiresAt, this.order++)
    entry.charge.period = charge.period?.sequel()
    this.records.set(charge, entry)
    this.keep(entry)
  }

  /** Gives a charge's cost back, whoever admitted it. */
  refund(charge: SharedCharge): Promise<void> | undefined {
    const record = this.records.get(charge)
    if (charge.cost === 0) return undefined
    return record ? this.reduce(record, charge.cost) : this.add('refund', charge)
  }

  /**
   * Takes back the cost and the notices of a charge whose answer came too late. It goes before the write-back of the same
   * call, so that no notice is reached by counting that twice.
   */
  undo(charge: SharedCharge): void {
    if (charge.quota.algorithm === 'concurrency' || !(charge.held || charge.period?.notices)) return
    if (!charge.held) charge.cost = 0
    this.keep(new Entry('refund', charge, this.clock.now() + lifeOf(charge.quota), -++this.order))
    void this.flush(charge.row)
  }

  /** A part of a charge is written back with the whole. */
  notePart(whole: SharedCharge, part: SharedCharge): void {
    const record = this.records.get(whole)
    if (record) this.records.set(part, record)
  }

  /** Sends what waits for a row, if its shard is in sync. */
  flush({ shard, name }: Row): Promise<void> | undefined {
    const rows = this.size > 0 ? this.shards.get(shard) : undefined
    const entries = rows?.get(name)
    if (!entries || !this.batcher.shard(shard).inSync) return undefined
    rows!.delete(name)
    this.size -= entries.length
    let finished: Promise<void> | undefined
    for (const entry of entries) finished = this.send(entry) ?? finished
    return finished
  }

  /** Sends what waits for a shard, for as long as that stays in sync. */
  async drain(shard: string): Promise<void> {
    const rows = this.shards.get(shard)
    while (rows && rows.size > 0 && this.batcher.shard(shard).inSync && this.batcher.hasClient) {
      const sent: Promise<void>[] = []
      for (const name of rows.keys()) {
        if (sent.push(this.flush({ shard, name }) ?? Promise.resolve()) === ROWS_AT_A_TIME) break
      }
      await Promise.all(sent)
    }
    this.reportLost()
  }

  async drainAll(): Promise<void> {
    await Promise.all(Array.from(this.shards.keys(), (shard) => this.drain(shard)))
  }

  /** Gives up what still waits, and that many changes which are in doubt. It takes no more. */
  close(inDoubt: number): void {
    this.sweep()
    this.lost = this.size + inDoubt
    this.reportLost()
    this.closed = true
    this.shards.clear()
    this.size = 0
    this.sweeper.stop()
  }

  /** Takes back a part of a record, however far that has come. */
  private reduce(record: Entry, cost: number): Promise<void> | undefined {
    if (record.stage === 'waiting') record.charge.cost -= cost
    else if (record.stage === 'sent') record.refunded += cost
    else if (record.charge.held) return this.add('refund', record.charge.part(cost))
    return undefined
  }

  private keep(entry: Entry): void {
    if (this.closed) return
    const { shard, name } = entry.charge.row
    const rows = this.shards.get(shard) ?? new Map<string, Entry[]>()
    // A shard that is in use sends its changes at once, so another's backlog must not keep them out.
    const isFull = this.size >= MAX_ENTRIES && !this.batcher.shard(shard).inSync
    if (isFull && !this.makeRoom(rows, priorityOf(entry))) return void this.lost++
    const before = rows.get(name) ?? []
    // One that has come back unapplied goes before the newer ones. A reset makes all before it void.
    const entries = before.toSpliced(before.findLastIndex(({ order }) => order < entry.order) + 1, 0, entry)
    const resetAt = entries.findLastIndex(({ kind }) => kind === 'reset')
    if (resetAt > 0) entries.splice(0, resetAt)
    this.size += entries.length - before.length
    this.shards.set(shard, rows.set(name, entries))
    this.sweeper.set(SWEEP_INTERVAL_MS)
  }

  private makeRoom(rows: Map<string, Entry[]>, priority: number): boolean {
    let victim: string | undefined
    const names = rows.keys()
    for (let seen = 0; seen < Math.min(CANDIDATES, rows.size); seen++) {
      const name = names.next().value!
      const entries = rows.get(name)!
      const highest = entries.reduce((most, entry) => Math.max(most, priorityOf(entry)), 0)
      // An entry that expires only a little later evicts nothing.
      if (highest + SWEEP_INTERVAL_MS < priority) [victim, priority] = [name, highest]
      // To the back, so that the next search looks at others.
      rows.delete(name)
      rows.set(name, entries)
    }
    if (victim === undefined) return false
    const entries = rows.get(victim)!
    rows.delete(victim)
    this.size -= entries.length
    this.lost += entries.filter((entry) => this.isLive(entry)).length
    return true
  }

  private isLive({ kind, charge, expiresAt }: Entry): boolean {
    return expiresAt > this.clock.now() && (kind !== 'record' || charge.cost > EPSILON)
  }

  private send(entry: Entry): Promise<void> | undefined {
    if (!this.isLive(entry)) return undefined
    const { kind, charge } = entry
    const { algorithm, limit, burst, windowMs } = charge.quota
    const forMs = entry.expiresAt - this.clock.now()
    // A bucket has been refilling meanwhile.
    if (kind === 'record' && algorithm.endsWith('bucket')) {
      const most = charge.mode === 'overdraw' ? Infinity : burst + (charge.maxWaitMs * limit) / windowMs
      charge.cost = Math.min(charge.cost, (forMs * limit) / windowMs, most)
    }
    entry.stage = 'sent'
    let onDone: (() => void) | undefined = this.listener.sending(entry)
    const done = (): void => {
      onDone?.()
      onDone = undefined
    }
    return this.batcher.add(charge.row.shard, {
      operation: { kind, charge, forMs },
      missed: done,
      ended: (applied) => {
        done()
        entry.stage = applied ? 'applied' : 'waiting'
        if (entry.refunded > 0) void this.reduce(entry, entry.refunded)
        entry.refunded = 0
        if (applied && kind === 'record') charge.period?.announce(charge.used, charge.limit)
        if (applied) this.listener.applied(entry)
        else this.keep(entry)
      },
    })
  }

  private sweep(): void {
    for (const rows of this.shards.values()) {
      for (const [name, entries] of rows) {
        if (entries.every((entry) => this.isLive(entry))) continue
        const kept = entries.filter((entry) => this.isLive(entry))
        this.size -= entries.length - kept.length
        if (kept.length > 0) rows.set(name, kept)
        else rows.delete(name)
      }
    }
    this.reportLost()
    if (this.size > 0) this.sweeper.set(SWEEP_INTERVAL_MS)
  }

  private reportLost(): void {
    if (this.lost > 0) this.listener.lost(this.lost)
    this.lost = 0
  }
}
