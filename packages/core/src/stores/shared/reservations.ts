import type { Charge } from '../../algorithms/charge'
import type { Quota } from '../../algorithms/quota'
import { roundDown, roundUp } from '../../algorithms/rounding'
import { Alarm } from '../../time/alarm'
import type { Clock } from '../../time/clock'
import type { Row } from './backend'
import type { Backlog } from './backlog'
import type { Batcher } from './batcher'
import { type KeyState, Reservation } from './key-state'
import type { LocalCounts } from './local-counts'
import type { SharedCharge } from './shared-charge'

const MAX_LIFE_MS = 1_000
/** A key is busy once it has had this many calls in the time that a reservation lives. */
const MIN_BUSY_CALLS = 2
/** A reservation for fewer calls saves too little to be worth what it hides from other instances. */
const MIN_CALLS = 8
/** It is for this many times what its key has lately used… */
const DEMAND_MULTIPLE = 2
/** …or, where that is more, a negligible share of the limit, for up to so many calls… */
const SMALL_SHARE = 1 / 10_000
const MAX_SMALL_CALLS = 1_000
/** …and never for more than this share. */
const MAX_SHARE = 1 / 20
/** Those that have ended are handed back together, this often. */
const RELEASE_INTERVAL_MS = 50

function reservationMsOf({ windowMs, cells }: Quota): number {
  return Math.min(MAX_LIFE_MS, Math.floor(windowMs / cells))
}

/** A bucket is left out, since tokens that are taken early and spent late could add up to more than its burst. */
function mayReserve({ quota, mode, cost }: Charge): boolean {
  const isPlain = quota.algorithm.endsWith('window') && !quota.refundable && quota.banForMs + quota.warmUpMs === 0
  return (
    isPlain && quota.unit === undefined && mode === 'take' && cost > 0 && quota.limit * MAX_SHARE >= cost * MIN_CALLS
  )
}

/**
 * Serves busy keys with no round trip. A reservation lives for a cell of the window at most, from before it was asked for,
 * and the backend counts it until a window after that. So no call is admitted that the backend is not counting.
 */
export class Reservations {
  /** By row. The quotas of several plans, or from before a reload, have one row and a `KeyState` each. */
  private readonly open = new Map<string, Reservation>()
  private readonly alarm: Alarm

  constructor(
    private readonly batcher: Batcher,
    private readonly backlog: Backlog,
    private readonly local: LocalCounts,
    private readonly clock: Clock,
    private enabled: boolean,
  ) {
    this.alarm = new Alarm(clock, () => this.releaseEnded(clock.now()))
  }

  /** Admits a call from its key's reservation, if that covers it. */
  serve(charge: Charge, state: KeyState): boolean {
    const { reservation } = state
    const { cost, quota } = charge
    if (reservation === undefined || cost > reservation.left || charge.mode !== 'take' || cost === 0) return false
    const now = this.clock.now()
    if (now >= reservation.endsAt) return false
    reservation.left -= cost
    state.demand += cost
    charge.allowed = charge.held = true
    charge.unavailable = false
    charge.limit = quota.limit
    charge.remaining = roundDown(state.remaining + reservation.left)
    charge.resetMs = Math.max(1, roundUp(reservation.resetAt - now))
    charge.retryAfterMs = charge.waitMs = 0
    charge.note = reservation
    return true
  }

  /** Takes in the backend's answer to a call, and sends for a reservation if its key is busy. */
  answered(charge: SharedCharge, state: KeyState, askedAt: number): void {
    const { reservation } = state
    state.remaining = charge.remaining
    // What this process has reserved meanwhile is still the key's to use.
    if (reservation && (charge.allowed || !this.serve(charge.original, state))) {
      charge.original.remaining = roundDown(charge.remaining + reservation.left)
    }
    if (!this.enabled || !charge.held || !mayReserve(charge)) return
    const { quota, cost } = charge
    const now = this.clock.now()
    const lifeMs = reservationMsOf(quota)
    const demand = state.noteDemand(cost, now, lifeMs)
    if (reservation || state.reserving || demand < cost * MIN_BUSY_CALLS || (now - askedAt) * 2 > lifeMs) return
    const wanted = Math.max(demand * DEMAND_MULTIPLE, Math.min(quota.limit * SMALL_SHARE, cost * MAX_SMALL_CALLS))
    const amount = Math.floor(Math.min(wanted, quota.limit * MAX_SHARE, charge.remaining - quota.limit / 2))
    if (amount >= cost * MIN_CALLS) this.reserve(charge.part(amount), state, now, lifeMs)
  }

  refund(reservation: Reservation, cost: number): void {
    if (reservation.state.reservation === reservation) reservation.left += cost
    else this.handBack(reservation.charge.part(cost))
  }

  /** Hands back what is left of a key's reservation. */
  release({ name }: Row): void {
    const reservation = this.open.size > 0 && this.open.get(name)
    if (reservation) this.end(reservation)
  }

  /** Hands back all, and takes no more. */
  close(): void {
    this.enabled = false
    this.releaseEnded(Infinity)
    this.alarm.stop()
  }

  private reserve(charge: SharedCharge, state: KeyState, askedAt: number, lifeMs: number): void {
    const { algorithm, windowMs } = charge.quota
    const slides = algorithm === 'sliding-window'
    let inTime = true
    state.reserving = true
    void this.batcher.add(charge.row.shard, {
      operation: { kind: 'reserve', charge, forMs: slides ? windowMs + lifeMs : windowMs },
      missed: () => (inTime = state.reserving = false),
      ended: (applied) => {
        if (inTime) state.reserving = false
        if (!applied || !charge.held) return
        if (!inTime || !this.enabled) return void this.backlog.add('release', charge)
        this.release(charge.row)
        this.local.follow(charge)
        state.remaining = charge.remaining
        // A fixed window counts it only until the window ends. The backend has rounded that time up.
        const endsAt = askedAt + (slides ? lifeMs : Math.min(lifeMs, charge.resetMs - 1))
        state.reservation = new Reservation(charge, state, endsAt, this.clock.now() + charge.resetMs)
        this.open.set(charge.row.name, state.reservation)
        this.alarm.set(RELEASE_INTERVAL_MS)
      },
    })
  }

  private releaseEnded(now: number): void {
    for (const reservation of this.open.values()) if (reservation.endsAt <= now) this.end(reservation)
    if (this.open.size > 0) this.alarm.set(RELEASE_INTERVAL_MS)
  }

  private end(reservation: Reservation): void {
    const { state, left, charge } = reservation
    this.open.delete(charge.row.name)
    state.reservation = undefined
    if (left > 0) this.handBack(charge.part(left))
  }

  private handBack(charge: SharedCharge): void {
    this.local.settle(charge, true)
    void this.backlog.add('release', charge)
  }
}
