import { Charge } from '../../algorithms/charge'
import type { MemoryBudget } from '../../algorithms/memory-budget'
import type { OutagePolicy, Quota } from '../../algorithms/quota'
import type { Clock } from '../../time/clock'
import { MemoryStore } from '../memory-store'
import { describeEvent, type Store, type StoreEvent } from '../store'
import type { Backend } from './backend'
import { Backlog, type Entry } from './backlog'
import { Batcher } from './batcher'
import { Health } from './health'
import { InstanceRegistry } from './instance-registry'
import { KeyCache } from './key-cache'
import { Reservation } from './key-state'
import { Leases } from './leases'
import { LocalCounts } from './local-counts'
import { OtherSlots } from './other-slots'
import { RefusalCache } from './refusal-cache'
import { RequestQueue } from './request-queue'
import { Reservations } from './reservations'
import { SharedCharge } from './shared-charge'
import { type Parts, SharedCounts } from './shared-counts'

/** The options of a shared store, checked and with their defaults. */
export interface SharedSettings {
  readonly timeoutMs: number
  readonly leaseMs: number
  readonly onOutage: OutagePolicy
  readonly reservations: boolean
  readonly clock: Clock
}

/** Whether an applied change may have ended a refusal that other instances remember. */
function isNews({ kind, charge: { quota, maxWaitMs, remaining } }: Entry): boolean {
  if (kind === 'release') return remaining < quota.limit / 2
  return kind === 'reset' || (kind === 'refund' && !quota.refundable && maxWaitMs === 0)
}

/**
 * A store on a backend that several instances share. Each decision goes to the first that can answer it: a reservation, a
 * remembered refusal, the backend, or this process's own counts.
 */
export class SharedStore implements Store {
  private readonly health = new Health((event) => this.warn(describeEvent(event)))
  private readonly memory: MemoryStore
  private readonly registry: InstanceRegistry
  private readonly parts: Parts
  private readonly counts: SharedCounts
  private log: ((message: string) => void) | undefined
  private closing: Promise<void> | undefined

  constructor(
    private readonly backend: Backend,
    { timeoutMs, leaseMs, onOutage, reservations: reserves, clock }: SharedSettings,
  ) {
    const { name } = backend.client
    const requests = new RequestQueue(backend.client, timeoutMs)
    const refusals = new RefusalCache(clock)
    const onDown = (error: unknown): void => void (this.closing ?? this.health.fail(error))
    const batcher = new Batcher({ backend, requests, onDown, onSettled: (shard) => void this.catchUp(shard) }, leaseMs)
    const registry = (this.registry = new InstanceRegistry(backend, requests, () => refusals.clear(), this.warn))
    const backlog = new Backlog(batcher, clock, {
      sending: ({ charge }) => refusals.suspend(charge.row.name),
      applied: (entry) => isNews(entry) && registry.announce(),
      lost: (count) =>
        this.warn(
          `changes to counts and bans could not be written back to ${name}: ${count} lost. [WARN_SPILLWAY_WRITE_BACK_LOST]`,
        ),
    })
    this.memory = new MemoryStore(clock, this.warn)
    const local = new LocalCounts(this.memory, backlog, onOutage, registry, new OtherSlots(clock, leaseMs))
    const leases = new Leases(batcher, backlog, leaseMs)
    const reservations = new Reservations(batcher, backlog, local, clock, reserves)
    this.parts = { clock, batcher, backlog, keys: new KeyCache(backend), leases, local, refusals, reservations }
    this.counts = new SharedCounts(this.parts)
  }

  take(charges: readonly Charge[]): void | Promise<void> {
    if (charges.length === 0) return undefined
    const { keys, reservations, refusals } = this.parts
    const { registry } = this
    const state = charges.length === 1 ? keys.of(charges[0]!) : undefined
    if (state && reservations.serve(charges[0]!, state)) return undefined
    const shared = charges.map((charge) => new SharedCharge(charge, (state ?? keys.of(charge)).row))
    if (refusals.recall(shared) && registry.isUpToDate()) return undefined
    const answer = this.counts.take(shared, state)
    if (!answer) return undefined
    if (charges.every(({ quota }) => quota.keyed)) registry.introduce()
    else registry.attend()
    return answer
  }

  settle(charge: Charge, refund: boolean): void {
    const { note } = charge
    if (!charge.held) return
    charge.held = false
    if (note instanceof SharedCharge) this.counts.settle(note, refund)
    else if (note instanceof Reservation && refund) this.parts.reservations.refund(note, charge.cost)
  }

  /** Resolves when the backend has it or, if that cannot be now, when it is waiting to be written back. */
  async reset(quota: Quota, key: string): Promise<void> {
    if (quota.algorithm === 'concurrency') return
    const { keys, reservations, refusals, backlog, batcher } = this.parts
    const charge = new Charge(quota, key, 1)
    const state = keys.of(charge)
    reservations.release(state)
    refusals.forget(state.row.name)
    this.memory.reset(quota, key)
    await backlog.add('reset', new SharedCharge(charge, state.row))
    if (batcher.shard(state.row.shard).settled) await this.registry.signIn()
  }

  /** Reports the start and the end of each outage, until the returned function is called. */
  watch(listener: (event: StoreEvent) => void): () => void {
    return this.health.watch(listener)
  }

  logTo(warn: (message: string) => void): void {
    this.log ??= warn
  }

  /** @internal */
  useBudget(budget: MemoryBudget): void {
    this.memory.useBudget(budget)
  }

  /** Hands back its reservations, writes back what it can, and stops using the database. Later calls are decided locally. */
  close(): Promise<void> {
    return (this.closing ??= this.shutDown())
  }

  private async shutDown(): Promise<void> {
    const { batcher, backlog, keys, leases, refusals, reservations } = this.parts
    reservations.close()
    await batcher.drain()
    await backlog.drainAll()
    await batcher.idle()
    await this.registry.close()
    backlog.close(batcher.close())
    for (const part of [keys, leases, refusals]) part.close()
    this.backend.close?.()
  }

  /** The outage is over, for those who watch, once all that happened in it has been written back. */
  private async catchUp(shard: string): Promise<void> {
    const { batcher, backlog, leases } = this.parts
    leases.renew(shard)
    await backlog.drain(shard)
    if (batcher.allUp && backlog.size === 0) this.health.recover()
  }

  private readonly warn = (message: string): void => {
    if (this.log) this.log(message)
    else console.warn(`spillway: ${message}`)
  }
}
