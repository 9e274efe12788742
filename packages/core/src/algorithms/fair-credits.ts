import { BoundedCache } from './bounded-cache'

/** The calls that a client may have saved up. */
const BURST = 32
const MAX_CLIENTS = 20_000
/** Room is kept for other clients for this long after one has called. */
const CONTENTION_MS = 10_000

/** The part of a limit that some calls leave for others: a tenth, and none of a limit of one. */
export function reserveOf(limit: number): number {
  return limit >= 2 && limit !== Infinity ? limit - Math.floor(limit * 0.9) : 0
}

/** A client of a rule with `fairBy`. */
export interface Client {
  readonly key: string
  readonly weight: number
}

/**
 * Shares admissions fairly where calls never queue, and capacity is not known ahead.
 *
 * Each call uses up credit, and all clients earn credit by their weights, but only when a call without any finds capacity to
 * spare. So a client below its share always has credit, and those above it take turns with what is left.
 */
export class FairCredits {
  /** In calls for each unit of weight: what everybody has earned, and what each client has used. */
  private earned = 0
  /** A client that is forgotten has its whole burst again. */
  private readonly used = new BoundedCache<number>(MAX_CLIENTS)
  private lastKey: string | undefined
  private contendedUntil = -Infinity

  /** Whether a client is below its share. */
  hasCredit(client: Client): boolean {
    return this.usedBy(client) < this.earned
  }

  /** Notes a call. Returns whether several clients have called lately, so that one above its share must leave room. */
  isContended({ key }: Client, now: number): boolean {
    if (key !== (this.lastKey ?? key)) this.contendedUntil = now + CONTENTION_MS
    this.lastKey = key
    return now < this.contendedUntil
  }

  admit(client: Client): void {
    const used = this.usedBy(client)
    this.earned = Math.max(this.earned, this.used.set(client.key, used + 1 / client.weight))
  }

  private usedBy({ key, weight }: Client): number {
    return Math.max(this.used.get(key) ?? -Infinity, this.earned - BURST / weight)
  }
}
