import { Alarm } from '../../time/alarm'
import type { Clock } from '../../time/clock'
import { copyAnswer, isOftenRefunded, type SharedCharge } from './shared-charge'

const MAX_ENTRIES = 50_000
const SWEEP_INTERVAL_MS = 5_000

interface Refusal {
  readonly answers: readonly SharedCharge[]
  readonly answeredAt: number
  /** When one of the answers could next change by time alone. */
  expiresAt: number
}

/** Whether only time, a reset or a charge handed back can lift a refusal. */
function isCacheable(charge: SharedCharge): boolean {
  const { quota, banned } = charge
  return charge.refuses && quota.algorithm !== 'concurrency' && (banned || !isOftenRefunded(charge))
}

function isSameRequest(one: SharedCharge, other: SharedCharge): boolean {
  return (
    one.quota === other.quota &&
    one.key === other.key &&
    one.cost === other.cost &&
    one.period?.bounds === other.period?.bounds &&
    one.mode === other.mode &&
    one.maxWaitMs === other.maxWaitMs &&
    one.priority === other.priority &&
    one.dryRun === other.dryRun
  )
}

/**
 * Repeats the backend's refusals without asking again. Only an identical decision hits the cache: another cost,
 * priority or limit goes to the backend.
 */
export class RefusalCache {
  /** A refusal is stored under each of its client's rows, so that a change to any of them invalidates it. */
  private readonly refusals = new Map<string, Refusal>()
  /** The settlements and resets that the backend has yet to confirm, by key. A refusal that arrives meanwhile is older. */
  private readonly pendingChanges = new Map<string, number>()
  private clearedAt = -Infinity
  private readonly sweeper: Alarm

  constructor(private readonly clock: Clock) {
    this.sweeper = new Alarm(clock, () => this.sweep())
  }

  /** Answers the callers of the charges, if it can. */
  recall(charges: readonly SharedCharge[]): boolean {
    if (this.refusals.size === 0) return false
    for (const { row } of charges) {
      const refusal = this.refusals.get(row.name)
      if (refusal && this.repeat(refusal, charges)) return true
    }
    return false
  }

  /** Caches the backend's answer, if it is a cacheable refusal. Any answer invalidates the older ones for its rows. */
  remember(charges: readonly SharedCharge[], askedAt: number): void {
    for (const { row } of charges) this.forget(row.name)
    const refusing = charges.find(isCacheable)
    if (!refusing || askedAt < this.clearedAt) return
    const { key, quota } = refusing
    let lifeMs = quota.windowMs + quota.banForMs
    for (const charge of charges) {
      // The backend must see these refusals: warm-up counts them as demand, and they may earn another key a ban.
      if (charge.quota.warmUpMs > 0 || (charge.key !== key && charge.quota.banForMs > 0)) return
      if (charge.mode === 'check' || this.pendingChanges.has(charge.row.name)) return
      if (charge.quota.algorithm === 'concurrency' && !charge.allowed) return
      lifeMs = Math.min(lifeMs, charge.retryAfterMs || Infinity, charge.resetMs || Infinity)
    }
    const answers = charges.map((charge) => charge.part(charge.cost))
    // The backend rounds its times up.
    const refusal = { answers, answeredAt: this.clock.now(), expiresAt: askedAt + lifeMs - 1 }
    if (this.refusals.size >= MAX_ENTRIES) this.refusals.clear()
    for (const charge of charges) if (charge.key === key) this.refusals.set(charge.row.name, refusal)
    this.sweeper.set(SWEEP_INTERVAL_MS)
  }

  forget(name: string): void {
    const refusal = this.refusals.size > 0 && this.refusals.get(name)
    if (!refusal) return
    refusal.expiresAt = -Infinity
    this.refusals.delete(name)
  }

  /** Forgets a key, and keeps nothing about it until the result is called. */
  suspend(name: string): () => void {
    this.forget(name)
    this.pendingChanges.set(name, (this.pendingChanges.get(name) ?? 0) + 1)
    return () => {
      const left = this.pendingChanges.get(name)! - 1
      if (left > 0) this.pendingChanges.set(name, left)
      else this.pendingChanges.delete(name)
    }
  }

  clear(): void {
    this.refusals.clear()
    this.clearedAt = this.clock.now()
  }

  close(): void {
    this.clear()
    this.sweeper.stop()
  }

  private sweep(): void {
    const now = this.clock.now()
    for (const [name, { expiresAt }] of this.refusals) if (expiresAt <= now) this.refusals.delete(name)
    if (this.refusals.size > 0) this.sweeper.set(SWEEP_INTERVAL_MS)
  }

  private repeat({ answers, answeredAt, expiresAt }: Refusal, charges: readonly SharedCharge[]): boolean {
    const now = this.clock.now()
    if (now >= expiresAt || answers.length !== charges.length) return false
    if (!answers.every((answer, i) => isSameRequest(answer, charges[i]!))) return false
    const aged = (timeMs: number): number => timeMs && Math.ceil(timeMs - (now - answeredAt))
    answers.forEach((answer, i) => {
      const { original } = charges[i]!
      copyAnswer(answer, original)
      original.resetMs = aged(answer.resetMs)
      original.retryAfterMs = aged(answer.retryAfterMs)
      original.waitMs = 0
    })
    return true
  }
}
