import { Charge } from '../../algorithms/charge'
import type { MemoryBudget } from '../../algorithms/memory-budget'
import type { CreditResult } from '../../algorithms/period'
import type { OutagePolicy, Quota } from '../../algorithms/quota'
import { type Clock, systemClock } from '../../time/clock'
import { MemoryStore } from '../memory-store'
import { describeEvent, type Store, type StoreEvent } from '../store'
import type { Backend, Credit } from './backend'
import { Backlog, type Entry } from './backlog'
import { Batcher } from './batcher'
import { Health } from './health'
import { InstanceRegistry } from './instance-registry'
import { KeyCache } from './key-cache'
import { Reservation } from './key-state'
import { Leases } from './leases'
import { LocalCounts } from './local-counts'
import { RefusalCache } from './refusal-cache'
import { RemoteSlots } from './remote-slots'
import { RequestQueue } from './request-queue'
import { Reservations } from './reservations'
import { isOftenRefunded, lifeOf, SharedCharge } from './shared-charge'
import { type Parts, SharedCounts } from './shared-counts'

/** The options of a shared store, checked and with their defaults. */
export interface SharedSettings {
  readonly timeoutMs: number
  readonly leaseMs: number
  readonly onOutage: OutagePolicy
  readonly reservations: boolean
  readonly clock: Clock
}

/** A ban by hand may outlast its rule's window, so an unban or a reset stays in the backlog for at least this long. */
const MIN_UNBAN_KEEP_MS = 86_400_000
const LATE_WARNING_INTERVAL_MS = 60_000

/** Whether an applied change may have ended a refusal that other instances have cached. */
function mayLiftRefusal({ kind, charge }: Entry): boolean {
  if (kind === 'release') return charge.remaining < charge.quota.limit / 2
  return kind === 'refund' ? !isOftenRefunded(charge) : kind !== 'record' && kind !== 'ban'
}

/**
 * A store on a backend that several instances share. Each decision goes to the first that can answer it: a reservation, a
 * cached refusal, the backend, or this process's own counts.
 */
export class SharedStore implements Store {
  private readonly health = new Health((event) => this.warn(describeEvent(event)))
  private readonly memory: MemoryStore
  private readonly registry: InstanceRegistry
  private readonly parts: Parts
  private readonly counts: SharedCounts
  private log: ((message: string) => void) | undefined
  private warnedOfLateAt = -Infinity
  private closing: Promise<void> | undefined

  constructor(
    private readonly backend: Backend,
    { timeoutMs, leaseMs, onOutage, reservations: reserves, clock }: SharedSettings,
  ) {
    const { name } = backend.client
    const requests = new RequestQueue(backend.client, timeoutMs)
    const refusals = new RefusalCache(clock)
    const onDown = (error: unknown): void => void (this.closing ?? this.health.fail(error))
    const batcher = new Batcher(
      { backend, requests, onDown, onLate: this.noteLate, onInSync: (shard) => void this.catchUp(shard) },
      leaseMs,
    )
    const registry = (this.registry = new InstanceRegistry(backend, requests, () => refusals.clear(), this.warn))
    const backlog = new Backlog(batcher, clock, {
      sending: ({ charge }) => refusals.suspend(charge.row.name),
      applied: (entry) => mayLiftRefusal(entry) && registry.invalidateRefusals(),
      lost: (count) =>
        this.warn(
          `changes to counts and bans could not be written back to ${name}: ${count} lost. [WARN_SPILLWAY_WRITE_BACK_LOST]`,
        ),
    })
    this.memory = new MemoryStore(clock, this.warn)
    const local = new LocalCounts(this.memory, backlog, onOutage, registry, new RemoteSlots(clock, leaseMs))
    const leases = new Leases(batcher, backlog, leaseMs)
    const reservations = new Reservations(batcher, backlog, local, clock, reserves)
    this.parts = { clock, batcher, backlog, keys: new KeyCache(backend), leases, local, refusals, reservations }
    this.counts = new SharedCounts(this.parts)
  }

  get backlog(): number {
    return this.parts.backlog.size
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
    if (charges.every(({ quota }) => quota.keyed)) registry.signInOnce()
    else registry.heartbeat()
    return answer
  }

  settle(charge: Charge, refund: boolean): void {
    const { note } = charge
    if (!charge.held) return
    charge.held = false
    if (note instanceof SharedCharge) void this.counts.settle(note, refund)
    else if (note instanceof Reservation && refund) this.parts.reservations.refund(note, charge.cost)
  }

  /** Like `ban` and `reset`, it resolves when the backend has it or, if that cannot be now, when it waits to be written back. */
  refund(charge: Charge, cost: number): void | Promise<void> {
    const { note } = charge
    if (note instanceof SharedCharge) {
      const part = note.splitOff(cost)
      this.parts.backlog.notePart(note, part)
      return this.counts.settle(part, true)
    }
    charge.cost -= cost
    this.parts.reservations.refund(note as Reservation, cost)
  }

  /** It is never written back: its sender tries again. */
  async credit(charge: Charge, id: number): Promise<CreditResult> {
    const { keys, refusals, backlog, batcher, local } = this.parts
    const shared = new SharedCharge(charge, keys.of(charge).row)
    const operation: Credit = { kind: 'credit', charge: shared, id, result: undefined }
    let result: CreditResult | undefined
    const ended = (applied: boolean): void => {
      if (!applied) return
      result = operation.result
      local.follow(shared)
      refusals.forget(shared.row.name)
      this.registry.invalidateRefusals()
    }
    void backlog.flush(shared.row)
    await batcher.add(shared.row.shard, { operation, ended })
    if (result) return result
    const { name, errorCode } = this.backend.client
    throw Object.assign(new Error(`${name} has not confirmed the credit. Send it again, with the same id`), {
      code: errorCode,
    })
  }

  ban(quota: Quota, key: string, forMs: number): Promise<void> {
    this.memory.ban(quota, key, forMs)
    return forMs > 0 ? this.changeKey('manual-ban', quota, key, forMs) : this.changeKey('unban', quota, key)
  }

  async reset(quota: Quota, key: string): Promise<void> {
    if (quota.algorithm === 'concurrency') return
    this.memory.reset(quota, key)
    await this.changeKey('reset', quota, key)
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

  private async changeKey(
    kind: Entry['kind'],
    quota: Quota,
    key: string,
    forMs = Math.max(lifeOf(quota), MIN_UNBAN_KEEP_MS),
  ): Promise<void> {
    const { keys, reservations, refusals, backlog, batcher } = this.parts
    const charge = new Charge(quota, key, 1)
    const state = keys.of(charge)
    reservations.release(state.row)
    refusals.forget(state.row.name)
    await backlog.add(kind, new SharedCharge(charge, state.row), forMs)
    if (batcher.shard(state.row.shard).inSync) await this.registry.signIn()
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

  private readonly noteLate = (error: unknown): void => {
    if (systemClock.now() < this.warnedOfLateAt + LATE_WARNING_INTERVAL_MS) return
    this.warnedOfLateAt = systemClock.now()
    this.warn(
      `${(error as Error).message}. Late calls are decided as onOutage says, so limits may not be exact. ` +
        `If this keeps happening, raise the store's timeout. [WARN_SPILLWAY_STORE_LATE]`,
    )
  }

  private readonly warn = (message: string): void => {
    if (this.log) this.log(message)
    else console.warn(`spillway: ${message}`)
  }
}
