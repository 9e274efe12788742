import { Alarm } from '../../time/alarm'
import { systemClock } from '../../time/clock'
import type { Backend } from './backend'
import type { PendingBatch } from './pending-batch'
import { isTimeout, type RequestQueue } from './request-queue'
import { Unanswered } from './unanswered'

/** A shard is down once its answers have been missing, or late, for this long past their deadlines. */
const GRACE_MS = 400
/** Fewer late answers in a row than this never put a shard down. */
const MIN_LATE_IN_A_ROW = 3
const PROBE_INTERVAL_MS = 400

/** What the shards of one store share. */
export interface ShardHost {
  readonly backend: Backend
  readonly requests: RequestQueue
  newBatch(shard: string): PendingBatch
  onDown(error: unknown): void
  /** Some calls have been decided without a shard that is not down. */
  onLate(error: unknown): void
  /** The shard is up, and the outcome of every batch that missed its deadline is known. */
  onInSync(shard: string): void
}

/** Sends one shard its batches, judges its health by their answers, and finds out what became of those that had none. */
export class Shard {
  down = false
  /** The batches that missed their answers, with when they did. They may have been applied, or may yet be. */
  private readonly inDoubt = new Map<PendingBatch, number>()
  private readonly freeLanes: number[] = []
  private lanes = 0
  private serial = 0
  private lateInARow = 0
  private lateSince = 0
  private error: unknown
  private readonly probes = new Unanswered()
  private readonly alarm = new Alarm(systemClock, () => this.check())

  constructor(
    private readonly name: string,
    private readonly host: ShardHost,
  ) {}

  /** Whether it is up, with no batch in doubt. Changes wait for that, so that no call is counted twice for a moment. */
  get inSync(): boolean {
    return !this.down && this.inDoubt.size === 0
  }

  /** The changes to counts and bans that may not have been applied. */
  get changesInDoubt(): number {
    const operations = [...this.inDoubt.keys()].flatMap((batch) => batch.operations)
    return operations.filter(({ kind }) => !['take', 'lease', 'credit'].includes(kind)).length
  }

  send(batch: PendingBatch): void {
    if (this.down) return this.drop(batch)
    const { backend, requests } = this.host
    let answer: Promise<boolean> | undefined
    const exchange = (progress: () => void): Promise<boolean> =>
      (answer = backend.apply(this.assignLane(batch), progress))
    requests.request(exchange, batch.weight, this.name).then(
      (applied) => {
        this.lateInARow = 0
        this.freeLanes.push(batch.lane)
        if (applied) batch.end(true)
        else this.drop(batch)
      },
      (error: unknown) => {
        if (isTimeout(error)) this.noteLate(error, batch)
        else this.fail(error, batch)
        if (!answer) return this.drop(batch)
        this.inDoubt.set(batch, systemClock.now())
        this.alarm.set(GRACE_MS)
        batch.miss()
        answer.then(
          (applied) => this.resolve(batch, applied),
          (failure: unknown) => this.inDoubt.has(batch) && this.fail(failure, batch),
        )
      },
    )
  }

  /** Finds the outcome of every batch in doubt, and brings the shard up if it then takes a write in time. Never rejects. */
  async recover(): Promise<void> {
    try {
      await Promise.all(Array.from(this.inDoubt.keys(), (batch) => this.cancel(batch)))
      if (!this.down) return
      const probe = this.assignLane(this.host.newBatch(this.name))
      await this.cancel(probe).finally(() => this.freeLanes.push(probe.lane))
    } catch {
      // It stays down, for the reason that has been reported.
      return
    }
    this.down = false
    this.lateInARow = 0
    if (this.inSync) this.host.onInSync(this.name)
  }

  close(): void {
    this.alarm.stop()
    this.inDoubt.clear()
    this.down = true
  }

  private assignLane(batch: PendingBatch): PendingBatch {
    batch.lane = this.freeLanes.pop() ?? this.lanes++
    batch.serial = this.serial++
    return batch
  }

  private drop(batch: PendingBatch): void {
    batch.miss()
    batch.end(false)
  }

  private resolve(batch: PendingBatch, applied: boolean): void {
    if (!this.inDoubt.has(batch)) return
    batch.end(applied)
    this.inDoubt.delete(batch)
    this.freeLanes.push(batch.lane)
    if (this.inSync) this.host.onInSync(this.name)
  }

  private cancel(batch: PendingBatch): Promise<void> {
    const exchange = async (progress: () => void): Promise<void> => {
      this.resolve(batch, await this.probes.track(this.host.backend.cancel(batch, progress)))
    }
    return this.host.requests.request(exchange, 1, this.name)
  }

  private noteLate(error: unknown, batch: PendingBatch): void {
    const now = systemClock.now()
    this.error = error
    if (!this.down && batch.operations.some(({ kind }) => kind === 'take')) this.host.onLate(error)
    if (this.lateInARow++ === 0) this.lateSince = now
    if (this.lateInARow >= MIN_LATE_IN_A_ROW && now >= this.lateSince + GRACE_MS) this.fail(error, batch)
  }

  private fail(error: unknown, batch: PendingBatch): void {
    this.error = error
    // A client that its owner has closed is no outage until a call needs it.
    const isNeeded = this.host.backend.client.state !== 'closed' || batch.operations.some(({ kind }) => kind === 'take')
    if (this.down || !isNeeded) return
    this.down = true
    this.alarm.set(PROBE_INTERVAL_MS)
    this.host.requests.dropWaiting(error, this.name)
    this.host.onDown(error)
  }

  private check(): void {
    const now = systemClock.now()
    if (this.down) {
      if (!this.probes.isStuck && this.host.backend.client.state === 'ready') void this.recover()
      return this.alarm.set(PROBE_INTERVAL_MS)
    }
    const [oldest] = this.inDoubt
    if (!oldest) return
    const [batch, missedAt] = oldest
    if (now >= missedAt + GRACE_MS) this.fail(this.error, batch)
    else this.alarm.set(missedAt + GRACE_MS - now)
  }
}
