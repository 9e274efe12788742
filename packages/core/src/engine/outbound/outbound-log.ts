import { OVERFLOW } from '../../stats/resource-stats'
import type { OutboundStatus } from '../../stats/snapshot'
import type { Events } from '../events'

/** Resources may be named for tenants. Those past this number are counted together. */
const MAX_RESOURCES = 1_000

type Counts = Record<'retries' | 'retriesDenied' | 'timeouts' | 'pauses', number>

/** Tells listeners of retries, timeouts and pauses, and counts them for snapshots. */
export class OutboundLog {
  private readonly counts = new Map<string, Counts>()

  constructor(private readonly events: Events) {}

  retry(resource: string, attempt: number, error: unknown, denied: boolean): void {
    this.countsOf(resource)[denied ? 'retriesDenied' : 'retries']++
    this.events.emit('retry', { resource, attempt, error, denied })
  }

  timeout(resource: string, attempt: number, timeoutMs: number): void {
    this.countsOf(resource).timeouts++
    this.events.emit('timeout', { resource, attempt, timeoutMs })
  }

  pause(resource: string, forMs: number): void {
    if (forMs > 0) this.countsOf(resource).pauses++
    this.events.emit('pause', { resource, forMs })
  }

  report(pausedForMs: (resource: string) => number): OutboundStatus[] {
    return Array.from(this.counts, ([resource, counts]) => ({
      resource,
      ...counts,
      pausedForMs: pausedForMs(resource),
    }))
  }

  private countsOf(resource: string): Counts {
    const name = this.counts.size < MAX_RESOURCES || this.counts.has(resource) ? resource : OVERFLOW
    return this.counts.getOrInsertComputed(name, () => ({ retries: 0, retriesDenied: 0, timeouts: 0, pauses: 0 }))
  }
}
