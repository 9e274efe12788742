import type { Clock, Quota, Store, StoreEvent } from '@spillway/core'
import { type Cancel, Charge, systemClock } from '@spillway/core/kit'
import type { Connection } from '../connection/connection'
import { Link, unavailable } from '../connection/link'
import type { Answered } from './batch'
import { Batcher } from './batcher'
import type { Claim } from './claim'
import { Fallback, type OutagePolicy } from './fallback'
import { Health } from './health'
import { KeySpace } from './key-space'
import { isLeased } from './protocol'
import { RefusalCache } from './refusal-cache'
import { Roster } from './roster'
import { SharedCounts } from './shared-counts'

export interface Settings {
  readonly prefix: string
  readonly timeoutMs: number
  readonly leaseMs: number
  readonly onOutage: OutagePolicy
  readonly clock: Clock
}

/** News takes one beat to leave an instance and one to reach the next. */
const BEAT_MS = 400
/** Remembered refusals are repeated only this long after news was last asked for. */
const TRUST_MS = 900

/** Sends each decision to whoever can answer it: a remembered refusal, Redis, or the fallback. */
export class CoordinatingStore implements Store {
  private readonly health = new Health()
  private readonly keys: KeySpace
  private readonly link: Link
  private readonly batcher: Batcher
  private readonly refusals: RefusalCache
  private readonly roster: Roster
  private readonly shared: SharedCounts
  private readonly fallback: Fallback
  private renewAt = 0
  private cancelBeat: Cancel
  private closed = false

  constructor(
    private readonly connection: Connection,
    private readonly settings: Settings,
  ) {
    const keys = (this.keys = new KeySpace(settings.prefix, connection.isCluster))
    const link = (this.link = new Link(connection, settings.timeoutMs))
    this.batcher = new Batcher(connection, link, keys, settings.leaseMs, settings.clock, (error, tag) =>
      this.fail(error, tag),
    )
    this.refusals = new RefusalCache(settings.clock)
    this.roster = new Roster(connection, link, keys, () => this.refusals.clear())
    this.shared = new SharedCounts(this.batcher, this.health, this.refusals, this.roster)
    this.fallback = new Fallback(settings.onOutage, this.roster, settings.clock)
    this.cancelBeat = this.scheduleBeat(0)
  }

  take(charges: readonly Charge[]): void | Promise<void> {
    if (charges.length === 0) return undefined
    const claims = charges.map((charge) => this.keys.claim(charge))
    if (this.health.outage) return this.takeInOutage(claims)
    if (this.refusals.recall(claims) && systemClock.now() < this.roster.heardAt + TRUST_MS) return undefined
    return this.shared.take(claims, this.answered)
  }

  settle(charge: Charge, refund: boolean): void {
    const claim = charge.note as Claim | undefined
    if (!claim || !charge.held) return
    charge.held = false
    this.fallback.settle(claim, refund)
    this.shared.settle(claim, refund)
  }

  async reset(quota: Quota, key: string): Promise<void> {
    if (quota.algorithm === 'concurrency') return
    this.fallback.reset(quota, key)
    if (!(await this.shared.reset(this.keys.claim(new Charge(quota, key, 1))))) {
      throw unavailable(`The key was reset in this process only. ${String(this.health.outage?.error)}`)
    }
    this.roster.announce()
    await this.roster.signIn().catch((error: unknown) => this.fail(error))
  }

  watch(listener: (event: StoreEvent) => void): () => void {
    return this.health.watch(listener)
  }

  async close(): Promise<void> {
    this.closed = true
    this.cancelBeat()
    await this.batcher.drain()
    this.health.close(unavailable('The store is closed'))
    this.fallback.close()
  }

  private readonly answered: Answered = (succeeded, claims, askedAt) => {
    if (!succeeded) return this.takeInOutage(claims)
    this.refusals.remember(claims, askedAt)
    for (const claim of claims) {
      if (!claim.shared) continue
      claim.charge.note = claim
      this.fallback.record(claim)
    }
  }

  private takeInOutage(claims: readonly Claim[]): void {
    // What Redis has refused stays refused, bans above all.
    if (this.fallback.policy === 'local' && this.refusals.recall(claims)) return
    this.fallback.decide(claims)
    for (const claim of claims) {
      if (!claim.charge.held) continue
      claim.charge.note = claim
      if (isLeased(claim.charge.quota)) this.shared.leases.hold(claim)
    }
  }

  private fail(error: unknown, tag?: string): void {
    if (this.closed) return
    this.health.fail(error, tag)
    this.link.dropWaiting(error)
  }

  private scheduleBeat(delayMs: number): Cancel {
    return systemClock.schedule(delayMs, () => void this.beat(), { background: true })
  }

  private async beat(): Promise<void> {
    const { state } = this.connection
    this.refusals.sweep()
    // When the client connects, and when it closes, is its owner's affair.
    if (state !== 'lazy' && state !== 'closed' && !this.link.stuck) {
      await this.keepInTouch().catch((error: unknown) => this.connection.state !== 'closed' && this.fail(error))
    }
    if (!this.closed) this.cancelBeat = this.scheduleBeat(Math.min(BEAT_MS, this.settings.leaseMs / 4))
  }

  /** Signs in, ends an outage if Redis takes writes again, and renews leases. */
  private async keepInTouch(): Promise<void> {
    const { health, roster } = this
    const { outage, suspect } = health
    if (outage && this.connection.state !== 'ready') return
    if (suspect !== undefined) await this.batcher.probe(suspect)
    await roster.signIn()
    if (this.closed) return
    if (outage) health.recover()
    if (health.outage || (!outage && systemClock.now() < this.renewAt)) return
    this.renewAt = systemClock.now() + this.settings.leaseMs / 4
    this.shared.leases.renew()
  }
}
