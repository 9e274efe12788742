import { BoundedCache } from '../../algorithms/bounded-cache'
import { Charge } from '../../algorithms/charge'
import type { Quota } from '../../algorithms/quota'
import { keyOf } from '../../keys/key'
import { wasDecidedLocally } from '../../stores/shared/shared-charge'
import type { FullStore } from '../../stores/store'
import type { Clock } from '../../time/clock'
import type { Pauses } from './pauses'

/** What has been read is read again in the background after the first of these, and is not relied on after the second. */
export const REFRESH_MS = 400
const STALE_MS = 1_000
const MAX_RESOURCES = 10_000

/** A pause is a ban under this quota, of which nothing is ever used. */
const PAUSES: Quota = {
  id: 'pause',
  banId: 'pause',
  algorithm: 'fixed-window',
  limit: 1,
  windowMs: 1_000,
  cells: 1,
  burst: 1,
  reserve: 0,
  banForMs: 0,
  warmUpMs: 0,
  coldFactor: 1,
  maxKeys: 100_000,
  onOutage: 'local',
  refundable: false,
  keyed: true,
  secret: true,
}

/** Banned while any resource is, so that at other times one read does for them all. */
const ANY = 'any'
const keyFor = (resource: string): string => keyOf(`of ${resource}`)

/** The reads of one key. */
interface Reading {
  /** When the last one that has been answered began. */
  at: number
  pending: Promise<void> | undefined
}

/** Starts a read, unless one is under way. */
function join(reading: Reading, now: number, read: () => Promise<void> | undefined): Promise<void> | undefined {
  reading.pending ??= read()?.then(() => void Object.assign(reading, { at: now, pending: undefined }))
  if (!reading.pending) reading.at = now
  return reading.pending
}

/** Keeps this process's pauses the same as those in a store. It reads only when calls come, and has no timer. */
export class SharedPauses {
  private readonly any: Reading = { at: -Infinity, pending: undefined }
  private anyEndsAt = 0
  private readonly readings = new BoundedCache<Reading>(MAX_RESOURCES)
  /** The resources whose pause the store may not have. It cannot lift those. */
  private readonly unwritten = new BoundedCache<boolean>(MAX_RESOURCES)
  /** Rises as a write begins and as it ends, so that a read which overlaps one is known. */
  private writes = 0

  constructor(
    private readonly store: FullStore,
    private readonly clock: Clock,
    private readonly pauses: Pauses,
  ) {}

  /** Rejects in an outage. */
  async write(resource: string, forMs: number): Promise<void> {
    const { store } = this
    this.unwritten.set(resource, true)
    this.writes++
    await store.ban(PAUSES, keyFor(resource), forMs)
    // In an outage a store takes a ban for this process alone, and does not say so.
    let isUp = false
    await this.read(ANY, (leftMs) => {
      isUp = true
      return leftMs < forMs ? store.ban(PAUSES, ANY, forMs) : undefined
    })
    if (!isUp) throw new Error('The store is down, so only this process knows of the change to the pause')
    this.anyEndsAt = Math.max(this.anyEndsAt, this.clock.now() + forMs)
    this.unwritten.set(resource, false)
    this.writes++
  }

  /** Reads again what is due. Returns a promise if what is known of the resource is too old to rely on. */
  refresh(resource: string): Promise<void> | undefined {
    const now = this.clock.now()
    const reading = this.update(this.any, now, () => this.read(ANY, (leftMs) => void (this.anyEndsAt = now + leftMs)))
    return reading ? reading.then(() => this.refreshOne(resource, now)) : this.refreshOne(resource, now)
  }

  /** For the calls that wait for a pause, which share one read. */
  catchUp(resource: string): Promise<void> | undefined {
    return join(this.readingOf(resource), this.clock.now(), () => this.readOne(resource))
  }

  /** Reads a resource's pause now. */
  readOne(resource: string): Promise<void> | undefined {
    const { pauses, writes } = this
    return this.read(keyFor(resource), (leftMs) => {
      const isLonger = leftMs > pauses.leftMs(resource, this.clock.now())
      if (isLonger || (writes === this.writes && !this.unwritten.get(resource))) pauses.set(resource, leftMs)
    })
  }

  private refreshOne(resource: string, now: number): Promise<void> | undefined {
    if (now >= this.anyEndsAt) return undefined
    return this.update(this.readingOf(resource), now, () => this.readOne(resource))
  }

  private readingOf(resource: string): Reading {
    return this.readings.get(resource) ?? this.readings.set(resource, { at: -Infinity, pending: undefined })
  }

  private update(reading: Reading, now: number, read: () => Promise<void> | undefined): Promise<void> | undefined {
    if (now - reading.at < REFRESH_MS) return undefined
    const pending = join(reading, now, read)
    return now - reading.at > STALE_MS ? pending : undefined
  }

  /** In an outage, nothing is heard. */
  private read(key: string, hear: (leftMs: number) => void | Promise<void>): Promise<void> | undefined {
    const charge = new Charge(PAUSES, key, 1, 'check')
    const tell = (): void | Promise<void> => (wasDecidedLocally(charge) ? undefined : hear(charge.retryAfterMs))
    return (this.store.take([charge])?.then(tell) ?? tell()) || undefined
  }
}
