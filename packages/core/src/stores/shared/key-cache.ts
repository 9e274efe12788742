import type { Charge } from '../../algorithms/charge'
import { detach } from '../../algorithms/detach'
import type { Quota } from '../../algorithms/quota'
import { Alarm } from '../../time/alarm'
import { systemClock } from '../../time/clock'
import type { Backend } from './backend'
import { KeyState } from './key-state'

const MAX_KEYS = 32_768
const LIFE_MS = 60_000

/** The states of recent keys. It is cleared when it is full or old, since busy keys are soon cached again. */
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
