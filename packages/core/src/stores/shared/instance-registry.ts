import { Alarm } from '../../time/alarm'
import { systemClock } from '../../time/clock'
import type { Backend } from './backend'
import type { RequestQueue } from './request-queue'
import { Unanswered } from './unanswered'

/** An instance counts for this long after it last signed in. */
export const PRESENCE_MS = 5_000
/** News takes at most this long to leave an instance, and as long to reach the next. */
const NEWS_INTERVAL_MS = 400
/** An instance that has not asked for news for this long may have missed some. */
const MAX_STALE_MS = 900
/** Signing in belongs to no shard, so its timeouts drop no batches. */
const NO_SHARD = '\0'

/**
 * Counts the live instances, and invalidates their cached refusals. To sign in is to send a heartbeat, which an instance
 * does only while its calls need the answer. "News" is the flag on a heartbeat that makes all instances drop their caches.
 */
export class InstanceRegistry {
  /** The most that were seen lately, because after a restart of the database they come back one by one. */
  instances = 1
  /** All news from before this time has been received. */
  private syncedAt = -Infinity
  private askedAt = -Infinity
  private countedAt = -Infinity
  private token: string | undefined
  private hasNews = false
  private readonly unanswered = new Unanswered()
  private readonly alarm = new Alarm(systemClock, () => void this.signIn())
  private closed = false

  constructor(
    private readonly backend: Backend,
    private readonly requests: RequestQueue,
    private readonly onNews: () => void,
    private readonly warn: (message: string) => void,
  ) {}

  /** Signs in once, if it never has. */
  signInOnce(): void {
    if (this.token === undefined) this.signInAfter(PRESENCE_MS)
  }

  /** Keeps this instance counted, and its count of the others fresh. */
  heartbeat(): void {
    const wasAbsent = systemClock.now() > this.askedAt + PRESENCE_MS
    this.signInAfter(PRESENCE_MS / 3)
    // Others that start at about the same time are not there yet.
    if (wasAbsent) this.alarm.set(NEWS_INTERVAL_MS)
  }

  /** Whether cached refusals are fresh enough to use. It signs in when that is due. */
  isUpToDate(): boolean {
    return this.signInAfter(NEWS_INTERVAL_MS) < this.syncedAt + MAX_STALE_MS
  }

  /** Has every instance forget its refusals. */
  invalidateRefusals(): void {
    this.hasNews = true
    this.alarm.set(NEWS_INTERVAL_MS)
  }

  /** Never rejects: a failure shows in the calls that meet it. */
  async signIn(): Promise<void> {
    const { backend, hasNews } = this
    const askedAt = systemClock.now()
    if (this.closed || backend.client.state === 'closed') return
    if (this.unanswered.isStuck || backend.client.state === 'lost')
      return hasNews ? this.invalidateRefusals() : undefined
    this.askedAt = askedAt
    this.hasNews = false
    const exchange = async (): Promise<void> => {
      const { instances, token } = await this.unanswered.track(backend.signIn(hasNews, this.warn))
      this.update(instances, token, askedAt)
    }
    await this.requests.request(exchange, 1, NO_SHARD).catch(() => hasNews && this.invalidateRefusals())
  }

  /** Sends any news, and signs in no more. */
  async close(): Promise<void> {
    if (this.hasNews) await this.signIn()
    this.closed = true
    this.alarm.stop()
  }

  /** Returns the time. */
  private signInAfter(intervalMs: number): number {
    const now = systemClock.now()
    if (now >= this.askedAt + intervalMs && this.backend.client.state !== 'lost') {
      void this.signIn()
    }
    return now
  }

  private update(instances: number, token: string, askedAt: number): void {
    if (token !== this.token) this.onNews()
    this.token = token
    // A gap between this instance's own heartbeats is no evidence that the others have left.
    if (askedAt > this.syncedAt + PRESENCE_MS / 2) this.countedAt = askedAt
    this.syncedAt = askedAt
    if (instances >= this.instances || askedAt > this.countedAt + PRESENCE_MS) {
      this.instances = instances
      this.countedAt = askedAt
    }
  }
}
