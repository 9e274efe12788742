import type { Charge } from '../../algorithms/charge'
import { detach } from '../../algorithms/detach'
import type { Quota } from '../../algorithms/quota'
import { Alarm } from '../../time/alarm'
import { systemClock } from '../../time/clock'
import type { Backend, Row } from './backend'
import type { Reservation } from './reservations'

const MAX_KEYS = 32_768
const LIFE_MS = 60_000

/** A key's row, which takes a hash to name, and how busy the key has lately been in this process. */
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

/** The states of recent keys. It starts again when it is full or old: what is in use is soon back. */
export class KeyCache {
  private states = new WeakMap<Quota, Map<string, KeyState>>()
  private size = 0
  private readonly alarm = new Alarm(systemClock, () => this.clear())

  constructor(private readonly backend: Backend) {}

  of({ quota, key }: Charge): KeyState {
    return this.states.get(quota)?.get(key) ?? this.add(quota, key)
  }

  close(): void {
    this.alarm.stop()
    this.clear()
  }

  private add(quota: Quota, key: string): KeyState {
    if (this.size >= MAX_KEYS) this.clear()
    const ownKey = detach(key)
    const state = new KeyState(this.backend.rowOf(quota, ownKey))
    const byKey = this.states.get(quota)
    if (byKey) byKey.set(ownKey, state)
    else this.states.set(quota, new Map([[ownKey, state]]))
    this.size++
    this.alarm.set(LIFE_MS)
    return state
  }

  private clear(): void {
    this.states = new WeakMap()
    this.size = 0
  }
}
