import { randomBytes } from 'node:crypto'
import { nextTick } from 'node:process'
import { PendingBatch, type Task } from './pending-batch'
import { Shard, type ShardHost } from './shard'

/** Gathers the operations of one turn of the event loop, and sends them as one batch for each shard. */
export class Batcher {
  private readonly host: ShardHost
  private readonly shards = new Map<string, Shard>()
  private readonly open = new Map<string, PendingBatch>()
  private readonly inFlight = new Set<Promise<void>>()
  private flushDue = false
  private closed = false

  constructor(host: Omit<ShardHost, 'newBatch'>, leaseMs: number) {
    const holder = randomBytes(9).toString('base64url')
    this.host = { ...host, newBatch: (shard) => new PendingBatch(shard, holder, leaseMs) }
  }

  get allUp(): boolean {
    return [...this.shards.values()].every(({ down }) => !down)
  }

  /** False once its owner has closed the client. That is no outage until a call needs it, but nothing can be sent. */
  get hasClient(): boolean {
    return this.host.backend.client.state !== 'closed'
  }

  shard(name: string): Shard {
    let shard = this.shards.get(name)
    if (!shard) {
      this.shards.set(name, (shard = new Shard(name, this.host)))
      if (this.closed) shard.close()
    }
    return shard
  }

  /** Resolves once the task has been answered, or has missed its answer. */
  add(shard: string, task: Task): Promise<void> {
    let batch = this.open.get(shard)
    if (!batch || batch.full) {
      const full = batch
      this.open.set(shard, (batch = this.host.newBatch(shard)))
      this.flushSoon()
      if (full) this.send(full)
    }
    batch.add(task)
    return batch.finished
  }

  /** As `idle`, but shards that are out of use get one more try. */
  async drain(): Promise<void> {
    await this.idle()
    if (this.host.backend.client.state !== 'ready') return
    await Promise.all([...this.shards.values()].filter(({ inSync }) => !inSync).map((shard) => shard.recover()))
    await this.idle()
  }

  /** Puts every shard out of use. Returns the number of changes whose outcome will never be known. */
  close(): number {
    this.closed = true
    let inDoubt = 0
    for (const shard of this.shards.values()) {
      inDoubt += shard.changesInDoubt
      shard.close()
    }
    return inDoubt
  }

  /** Sends what is open, and waits until nothing is open or in flight. */
  async idle(): Promise<void> {
    while (this.open.size + this.inFlight.size > 0) {
      this.flush()
      await Promise.all(this.inFlight)
    }
  }

  /** With nothing in flight, traffic is light, and waiting for the rest of the turn would only add latency. */
  private flushSoon(): void {
    if (this.flushDue) return
    this.flushDue = true
    if (this.inFlight.size === 0) nextTick(this.flush)
    else setImmediate(this.flush)
  }

  private readonly flush = (): void => {
    this.flushDue = false
    const batches = [...this.open.values()]
    this.open.clear()
    for (const batch of batches) this.send(batch)
  }

  private send(batch: PendingBatch): void {
    const { finished } = batch
    this.inFlight.add(finished)
    void finished.then(() => this.inFlight.delete(finished))
    this.shard(batch.shard).send(batch)
  }
}
