import type { Row } from './backend'
import type { SharedCharge } from './shared-charge'

/** Cost that the backend has counted ahead for one key. Until it ends, this process admits calls from it alone. */
export class Reservation {
  left: number

  constructor(
    readonly charge: SharedCharge,
    readonly state: KeyState,
    readonly endsAt: number,
    /** When the count next falls. */
    readonly resetAt: number,
  ) {
    this.left = charge.cost
  }
}

/** A key's row, cached because naming it costs a hash, and how busy the key has lately been in this process. */
export class KeyState {
  reservation: Reservation | undefined = undefined
  /** Whether a reservation has been asked for, and not yet answered. */
  reserving = false
  /** What the backend last said was left. */
  remaining = 0
  /** The cost of its calls in the present span of time, and in the one before. */
  demand = 0
  private earlierDemand = 0
  private spanStartedAt = -Infinity

  constructor(readonly row: Row) {}

  /** Counts a call, and returns the most that the key has used in one of the last two spans. */
  noteDemand(cost: number, now: number, spanMs: number): number {
    if (now >= this.spanStartedAt + spanMs) {
      this.earlierDemand = now < this.spanStartedAt + 2 * spanMs ? this.demand : 0
      this.demand = 0
      this.spanStartedAt = now
    }
    return Math.max((this.demand += cost), this.earlierDemand)
  }
}
