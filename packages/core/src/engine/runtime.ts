import type { BreakerSlot } from '../slots/breaker/breaker-slot'
import type { ChargeDispatcher } from '../slots/flow/charge-dispatcher'
import type { UnitWatch } from '../slots/flow/unit-watch'
import type { Slot } from '../slots/slot'
import type { StatsSlot } from '../slots/stats-slot'
import type { Store } from '../stores/store'
import type { Clock } from '../time/clock'
import type { Advisor } from './advisor'
import type { Nesting } from './call-context'
import type { Events } from './events'
import type { Outbound } from './outbound/outbound'
import type { QueuedCalls } from './queued-calls'
import type { Reporter } from './reporter'

/** The state of the built-in slots, which a shortcut goes straight to. */
export interface BuiltInSlots {
  readonly stats: StatsSlot
  readonly dispatcher: ChargeDispatcher
  readonly breakers: BreakerSlot
}

/** What all the chains of an engine share. */
export interface Runtime {
  readonly clock: Clock
  /** As the user gave it. */
  readonly store: Store | undefined
  /** If false, only access rules apply. */
  readonly enabled: boolean
  readonly slots: readonly Slot[]
  /** Undefined if the user has chosen the slots. */
  readonly builtInSlots: BuiltInSlots | undefined
  readonly events: Events
  readonly reporter: Reporter
  readonly advisor: Advisor
  readonly nesting: Nesting
  readonly queued: QueuedCalls
  readonly outbound: Outbound
  readonly units: UnitWatch
  /** Rises whenever the rules change. */
  generation: number
}
