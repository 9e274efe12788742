import { setImmediate } from 'node:timers/promises'
import { addRowNames, type Batch, type NamedRow, type ReadRow, RowSet, type RowWrite } from '@spillway/core/store'
import type { Database } from './database'
import { journalName } from './row-names'

/** No more batches join a transaction that has this many rows, so that it holds its locks for a few milliseconds. */
const MAX_ROWS = 256
const MAX_BATCHES = 16

interface Job {
  readonly batch: Batch<NamedRow>
  /** False for one that only asks what became of its batch. */
  readonly applies: boolean
  readonly progress: () => void
  readonly resolve: (applied: boolean) => void
  readonly reject: (error: unknown) => void
}

function isWanted({ applies, batch }: Job): boolean {
  return !applies || !batch.missed
}

/**
 * Applies batches in order, one transaction at a time. Those that have queued up meanwhile share the next.
 *
 * A transaction whose connection breaks is in doubt. So each that writes also writes its number into the store's journal
 * row. The next one reads there which were committed, and by changing that row makes sure that no other ever is.
 */
export class BatchQueue {
  private readonly waiting: Job[] = []
  private running: readonly Job[] | undefined
  private serial = 0
  /** By the number of their transaction. */
  private readonly inDoubt = new Map<number, readonly Batch[]>()
  private readonly applied = new WeakSet<Batch>()
  private journalUntil = 0

  constructor(
    private readonly database: Database,
    private readonly onCommit: () => void,
  ) {}

  add(batch: Batch<NamedRow>, applies: boolean, progress: () => void): Promise<boolean> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ batch, applies, progress, resolve, reject })
      if (!this.running) void this.drain()
    })
  }

  private async drain(): Promise<void> {
    while (this.waiting.length > 0) {
      this.running = []
      // The rest of this turn's calls join in, and SQLite, which answers at once, lets the event loop turn.
      await setImmediate()
      await this.commitNext()
    }
    this.running = undefined
  }

  private async commitNext(): Promise<void> {
    const { waiting } = this
    const journal = journalName(waiting[0]!.batch.holder)
    const names = new Set([journal])
    const jobs: Job[] = (this.running = [])
    while (waiting.length > 0 && names.size < MAX_ROWS && jobs.length < MAX_BATCHES) {
      const job = waiting.shift()!
      if (job.applies) addRowNames(job.batch, names)
      jobs.push(job)
    }

    const serial = ++this.serial
    let batches: Batch<NamedRow>[] = []
    let committed: number[] | undefined
    const run = (read: ReadRow, time: number): RowWrite[] => {
      batches = jobs.filter((job) => job.applies && isWanted(job)).map(({ batch }) => batch)
      const rows = new RowSet(names.size, read, time)
      for (const batch of batches) rows.apply(batch)
      const { writes } = rows
      committed = undefined
      const isCertain = writes.length === 0 || !this.database.losesReplies
      if (isCertain && jobs.every(({ applies }) => applies)) return writes
      committed = this.inDoubt.size > 0 ? this.committedOf(read(journal)) : []
      const bytes = Buffer.from(JSON.stringify([...committed, serial]))
      return [...writes, { name: journal, bytes, expiresAt: this.journalExpiry(jobs, time) }]
    }

    try {
      const transaction = { names, run, isWanted: () => jobs.some(isWanted), progress: this.progress }
      if (await this.database.transact(transaction)) this.noteCommit(batches, committed)
    } catch (error) {
      if (batches.length > 0 && this.database.losesReplies) this.inDoubt.set(serial, batches)
      for (const { reject } of [...jobs, ...waiting.splice(0)]) reject(error)
      return
    }
    for (const { batch, resolve } of jobs) resolve(this.applied.has(batch))
  }

  /** @param committed Those in doubt that were committed, if the journal was written. */
  private noteCommit(batches: readonly Batch[], committed: readonly number[] | undefined): void {
    for (const batch of batches) this.applied.add(batch)
    for (const serial of committed ?? []) for (const batch of this.inDoubt.get(serial)!) this.applied.add(batch)
    if (committed) this.inDoubt.clear()
    for (const { progress } of this.waiting) progress()
    this.onCommit()
  }

  private committedOf(journal: Buffer | undefined): number[] {
    const serials = journal ? (JSON.parse(journal.toString()) as number[]) : []
    return serials.filter((serial) => this.inDoubt.has(serial))
  }

  /** It moves in large steps, so that most writes leave the index of expiries alone. */
  private journalExpiry(jobs: readonly Job[], time: number): number {
    const keepMs = Math.max(...jobs.map(({ batch }) => batch.keepMs))
    if (time + keepMs > this.journalUntil) this.journalUntil = Math.ceil(time + 2 * keepMs)
    return this.journalUntil
  }

  private readonly progress = (): void => {
    for (const { progress } of [...(this.running ?? []), ...this.waiting]) progress()
  }
}
