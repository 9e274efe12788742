import { type Backend, type Batch, type NamedRow, type Presence, systemClock } from '@spillway/core/store'
import { BatchQueue } from './batch-queue'
import type { Database } from './database'
import { randomId, signIn } from './instance-registry'
import { rowOf } from './row-names'

const SWEEP_INTERVAL_MS = 1_000
const SWEEP_ROWS = 250

/** Keeps counts in a table. Decisions have one connection to themselves; signing in and removing expired rows share another. */
export class SqlBackend implements Backend<NamedRow> {
  readonly rowOf = rowOf
  private readonly id = randomId()
  private readonly batches: BatchQueue
  private background: Promise<unknown> = Promise.resolve()
  private sweepAt = 0
  private closed = false

  constructor(readonly client: Database) {
    this.batches = new BatchQueue(client, () => systemClock.now() >= this.sweepAt && void this.sweep())
  }

  apply(batch: Batch<NamedRow>, progress: () => void): Promise<boolean> {
    return this.batches.add(batch, true, progress)
  }

  cancel(batch: Batch<NamedRow>, progress: () => void): Promise<boolean> {
    return this.batches.add(batch, false, progress)
  }

  signIn(hasNews: boolean): Promise<Presence> {
    return this.inBackground(() => signIn(this.client, this.id, hasNews))
  }

  close(): void {
    this.closed = true
    this.client.close()
  }

  /** Only traffic starts it, so an idle store sends nothing. */
  private async sweep(): Promise<void> {
    this.sweepAt = Infinity
    const step = async (): Promise<number> => (this.closed ? 0 : this.client.removeExpired(SWEEP_ROWS))
    // A failure that matters shows in the decisions that meet it.
    let removed = SWEEP_ROWS
    while (removed === SWEEP_ROWS) removed = await this.inBackground(step).catch(() => 0)
    this.sweepAt = systemClock.now() + SWEEP_INTERVAL_MS
  }

  private inBackground<T>(job: () => Promise<T>): Promise<T> {
    return (this.background = this.background.then(job, job))
  }
}
