import { Fifo, type Linked } from '../../algorithms/fifo'
import { EPSILON, roundUp } from '../../algorithms/rounding'
import type { ActiveBreakerRule } from '../../rules/compile'
import { msOr } from '../../time/duration'
import { RollingSum } from '../../stats/rolling-sum'
import type { BreakerState } from '../../stats/snapshot'
import type { Call } from '../call'

const DEFAULT_MIN_CALLS = 5
const DEFAULT_OPEN_FOR_MS = 30_000
/** The hint for a call that is refused while probes are out. */
const PROBING_RETRY_MS = 1_000

/** A breaker rule's fields as numbers. */
export class BreakerPolicy {
  readonly windowMs: number
  readonly openForMs: number
  /** `Infinity` for a breaker that goes by errors. */
  readonly slowerThanMs: number
  readonly probes: number
  private readonly minCalls: number
  private readonly maxBad: number
  private readonly maxRatio: number

  constructor({ definition, windowMs }: ActiveBreakerRule) {
    this.windowMs = windowMs
    this.openForMs = msOr(definition.openFor, DEFAULT_OPEN_FOR_MS)
    this.slowerThanMs = msOr(definition.slowerThan, Infinity)
    this.probes = Number(definition.probes ?? 1)
    this.minCalls = Number(definition.minCalls ?? DEFAULT_MIN_CALLS)
    this.maxBad = Number(definition.maxErrors ?? Infinity)
    this.maxRatio = Number(definition.maxErrorRatio ?? definition.maxSlowRatio ?? Infinity)
  }

  trips(calls: number, bad: number): boolean {
    if (bad === 0 || calls < this.minCalls) return false
    return bad > this.maxBad || bad / calls > this.maxRatio || (bad === calls && this.maxRatio === 1)
  }
}

/** Each phase keeps the calls that it admitted and must keep an eye on, oldest first. */
type Phase =
  | { readonly state: 'closed'; readonly watched: Fifo<Watch>; readonly results: RollingSum }
  | { readonly state: 'open'; readonly watched: Fifo<Watch>; readonly openedAt: number }
  | { readonly state: 'half-open'; readonly watched: Fifo<Watch>; passed: number }

/** What a breaker reads of a call. */
export type TimedCall = Pick<Call, 'resource' | 'now' | 'errored' | 'ran' | 'finished' | 'responded' | 'responseTimeMs'>

/** A running call that may become overdue. */
interface Watch extends Linked<Watch> {
  readonly call: TimedCall
  /** When it would have started had it run without a pause, as of the last look. */
  runningSince: number
  /** Whether its result has been counted before its end. */
  isCounted: boolean
}

/** An admission. The call's result counts only in the phase that admitted it. */
export interface Ticket {
  readonly breaker: Breaker
  readonly phase: Phase
  readonly watch: Watch | undefined
  /** The same call's ticket from another breaker. */
  readonly sibling: Ticket | undefined
}

/** The state machine of one circuit breaker. It moves when it is used or looked at, and has no timers. */
export class Breaker {
  /** Whether it is held in its state by hand. */
  forced = false
  private phase: Phase
  private inFlight = 0
  /** The ticket of all calls of this phase that have no watch and no sibling, as most have not. */
  private common: Ticket | undefined = undefined

  constructor(
    public policy: BreakerPolicy,
    private readonly onChange: (previous: BreakerState) => void,
  ) {
    this.phase = this.closed()
  }

  get state(): BreakerState {
    return this.phase.state
  }

  /** 0 if a call may pass now, else the time after which it might. */
  retryAfterMs(now: number): number {
    if (this.forced) return this.state === 'open' ? this.policy.openForMs : 0
    if (this.phase.watched.size > 0) this.judgeOverdue(now)
    const { phase, policy } = this
    if (phase.state === 'closed') return 0
    if (phase.state === 'open') return roundUp(phase.openedAt + policy.openForMs - now)
    return phase.watched.size + phase.passed < policy.probes ? 0 : Math.min(PROBING_RETRY_MS, policy.openForMs)
  }

  /** Holds it in a state. One that is let go starts closed, and knows nothing of earlier calls. */
  force(state: 'open' | 'closed' | undefined, now: number): void {
    if (!state && !this.forced) return
    this.forced = state !== undefined
    if (state === 'open') this.open(now)
    else this.moveTo(this.closed())
  }

  /** Admits a call for which `retryAfterMs` has just given 0. */
  admit(call: TimedCall, sibling: Ticket | undefined): Ticket {
    this.inFlight++
    const { phase } = this
    if (phase.state !== 'closed' || this.policy.slowerThanMs !== Infinity) return this.admitWatched(call, sibling)
    if (sibling) return { breaker: this, phase, watch: undefined, sibling }
    return (this.common ??= { breaker: this, phase, watch: undefined, sibling })
  }

  finish({ phase, watch }: Ticket, call: TimedCall): void {
    this.inFlight--
    if (phase !== this.phase || watch?.isCounted) return
    if (watch) phase.watched.remove(watch)
    const { slowerThanMs } = this.policy
    const bad = slowerThanMs === Infinity ? call.errored : call.responseTimeMs(call.now) > slowerThanMs
    // A call that never ran, or was given up, says nothing for the health of what it called.
    if (call.ran && !this.forced && (bad || call.finished)) this.count(bad, call.now)
  }

  /** What would be lost with this breaker: 0 for nothing, 1 for evidence, 2 for refusals in force, and 3 for a setting. */
  worth(now: number): number {
    if (this.forced) return 3
    if (this.retryAfterMs(now) > 0) return 2
    const { phase } = this
    if (phase.state !== 'closed') return 1
    phase.results.expire(now)
    return phase.results.sum > 0 || this.inFlight > 0 ? 1 : 0
  }

  private admitWatched(call: TimedCall, sibling: Ticket | undefined): Ticket {
    const phase: Phase =
      this.phase.state === 'open' ? { state: 'half-open', watched: new Fifo(), passed: 0 } : this.phase
    const watch: Watch = { call, runningSince: call.now, isCounted: false, previous: undefined, next: undefined }
    phase.watched.push(watch)
    // Only now that the probe has its place, because a listener may make a call of its own.
    if (phase !== this.phase) this.moveTo(phase)
    return { breaker: this, phase, watch, sibling }
  }

  /** A call that hangs is slow as soon as its time is up. A probe that hangs for `openFor` makes way for another. */
  private judgeOverdue(now: number): void {
    const { phase, policy } = this
    const timed = policy.slowerThanMs !== Infinity
    const patienceMs = timed ? policy.slowerThanMs : policy.openForMs
    for (let watch = phase.watched.first; watch && this.phase === phase; watch = phase.watched.first) {
      if (now - watch.runningSince <= patienceMs) return
      phase.watched.remove(watch)
      if (!timed) continue
      const timeMs = watch.call.responseTimeMs(now)
      if (timeMs > patienceMs || watch.call.responded) {
        watch.isCounted = true
        this.count(timeMs > patienceMs, now)
      } else {
        // It has spent some of its time in a later queue. Rounding up keeps it from being due again at once.
        watch.runningSince = Math.min(now, now - timeMs + EPSILON)
        phase.watched.push(watch)
      }
    }
  }

  private count(bad: boolean, now: number): void {
    const { phase, policy } = this
    if (phase.state === 'closed') {
      phase.results.add(bad ? 1 : 0, now)
      if (policy.trips(phase.results.count, phase.results.sum)) this.open(now)
    } else if (phase.state === 'half-open') {
      if (bad) this.open(now)
      else if (++phase.passed >= policy.probes) this.moveTo(this.closed())
    }
  }

  private open(now: number): void {
    this.moveTo({ state: 'open', watched: new Fifo(), openedAt: now })
  }

  private closed(): Phase {
    return { state: 'closed', watched: new Fifo(), results: new RollingSum(this.policy.windowMs) }
  }

  private moveTo(phase: Phase): void {
    const previous = this.phase.state
    this.phase = phase
    this.common = undefined
    this.onChange(previous)
  }
}
