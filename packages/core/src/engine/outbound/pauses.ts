import { roundUp } from '../../algorithms/rounding'
import type { Clock } from '../../time/clock'
import { sleep, type Waiter } from '../../time/sleep'
import type { OutboundLog } from './outbound-log'

/** Past this, the oldest pause makes room. */
const MAX_PAUSES = 100_000
/** The calls that may wait for one pause, as in a queue. */
const MAX_WAITING = 10_000
/** An end that moves by less is the same pause, heard of again. */
const SAME_PAUSE_MS = 500

interface Pause {
  endsAt: number
  readonly waiting: Set<Waiter>
}

/** The resources that take no calls for now, as this process knows them. */
export class Pauses {
  private readonly pauses = new Map<string, Pause>()
  private lastEndsAt = 0

  constructor(
    private readonly clock: Clock,
    private readonly log: OutboundLog,
  ) {}

  /** What is left of a resource's pause, or 0. */
  leftMs(resource: string, now: number): number {
    if (this.pauses.size === 0) return 0
    if (now >= this.lastEndsAt) this.pauses.clear()
    return Math.max(0, roundUp((this.pauses.get(resource)?.endsAt ?? 0) - now))
  }

  /** Takes the place of any pause that the resource has. 0 lifts it. */
  set(resource: string, forMs: number): void {
    const now = this.clock.now()
    const leftMs = this.leftMs(resource, now)
    if (leftMs === 0 && forMs === 0) return
    const waiting = this.pauses.get(resource)?.waiting ?? new Set()
    this.pauses.delete(resource)
    if (this.pauses.size >= MAX_PAUSES) this.pauses.delete(this.pauses.keys().next().value!)
    if (forMs > 0) this.pauses.set(resource, { endsAt: now + forMs, waiting })
    this.lastEndsAt = Math.max(this.lastEndsAt, now + forMs)
    if (leftMs > 0 && forMs > 0 && Math.abs(forMs - leftMs) < SAME_PAUSE_MS) return
    for (const waiter of waiting) waiter.interrupt?.()
    this.log.pause(resource, forMs)
  }

  /** Resolves when a pause has ended or changed, or the signal has aborted. Undefined if too many wait already. */
  wait(resource: string, leftMs: number, signal: AbortSignal | undefined): Promise<unknown> | undefined {
    const { waiting } = this.pauses.get(resource)!
    if (waiting.size >= MAX_WAITING) return undefined
    const waiter = { signal }
    waiting.add(waiter)
    return sleep(this.clock, leftMs, waiter).then(() => waiting.delete(waiter))
  }
}
