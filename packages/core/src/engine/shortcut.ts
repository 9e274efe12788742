import { Charge } from '../algorithms/charge'
import { type ActiveFlowRule, type ActiveRule, isFlowRule } from '../rules/compile'
import type { Ticket, TimedCall } from '../slots/breaker/breaker'
import type { BreakerStep } from '../slots/breaker/breaker-slot'
import type { Outcome, RuleCharge } from '../slots/call'
import type { Scope } from '../slots/slot'
import type { TimeSeries } from '../stats/time-series'
import { outcomeOf, type RunningCall } from './call-context'
import type { BuiltInSlots, Runtime } from './runtime'

/** Whether a rule has one budget for all calls, answers at once, and is left unchanged by a call that it refuses. */
function isPlainLimit(rule: ActiveFlowRule): boolean {
  const { base, maxWaitMs } = rule.quotas
  const readsCall =
    base.keyed || rule.metered || (rule.related ?? rule.entrance ?? rule.definition.caller) !== undefined
  const learns = base.banForMs + base.warmUpMs > 0 || (rule.bounds ?? rule.clients) !== undefined
  return !readsCall && !learns && !base.refundable && maxWaitMs === 0
}

function isPlain(rule: ActiveRule): boolean {
  return rule.kind === 'breaker' || (isFlowRule(rule) && isPlainLimit(rule))
}

/** A call that a shortcut has admitted. */
class PlainCall implements RunningCall, TimedCall {
  errored = false
  finished = false
  ticket: Ticket | undefined = undefined
  private readonly startedAt: number

  constructor(
    private readonly shortcut: Shortcut,
    readonly resource: string,
    readonly series: TimeSeries,
    public now: number,
  ) {
    this.startedAt = now
  }

  get ran(): boolean {
    return true
  }

  get responded(): boolean {
    return false
  }

  responseTimeMs(now: number): number {
    return now - this.startedAt
  }

  within<T>(fn: () => T): T {
    return fn()
  }

  exit(error?: unknown, outcome: Outcome = outcomeOf(error)): void {
    this.errored = outcome === 'failure'
    this.finished = outcome !== 'unknown'
    this.shortcut.exit(this)
  }
}

/**
 * A chain specialised for rules that read nothing of a call: breakers, and limits with one budget. It goes straight to
 * their state, with no `CallContext` and no new charges, in less than half the time. It only ever admits: a call that it
 * cannot admit has used nothing, and goes down the chain.
 */
export class Shortcut {
  /**
   * All calls use these, since a call is done with their answers before the next one starts. None is a dry run's, so
   * that any objection leaves them all unused.
   */
  private readonly charges: readonly RuleCharge[]
  private readonly concurrencyCharges: readonly RuleCharge[]
  private readonly breakers: BreakerStep | undefined

  private constructor(
    private readonly runtime: Runtime,
    private readonly slots: BuiltInSlots,
    scope: Scope,
  ) {
    this.charges = scope.rules
      .filter(isFlowRule)
      .map((rule) => new Charge(rule.quotas.base, '', 1, 'take', 0, false, false, rule))
    this.concurrencyCharges = this.charges.filter(({ rule }) => rule.kind === 'concurrency')
    this.breakers = slots.breakers.attach(scope)
  }

  /** Undefined if the calls of a scope need the whole chain. */
  static of(runtime: Runtime, scope: Scope): Shortcut | undefined {
    const { builtInSlots, store } = runtime
    const fits = !store && !scope.nested && scope.watchers.length === 0 && scope.rules.every(isPlain)
    return builtInSlots && fits ? new Shortcut(runtime, builtInSlots, scope) : undefined
  }

  /** Starts a call that has the default cost, and no caller, priority or signal. */
  admit(resource: string): RunningCall | undefined {
    const { runtime, slots, breakers, charges } = this
    const now = runtime.clock.now()
    if (runtime.outbound.pauses.leftMs(resource, now) > 0) return undefined
    // Before the charges, because a breaker's listener may make a call of its own.
    if (breakers && !breakers.admits(resource, now)) return undefined
    slots.dispatcher.memory.take(charges, now)
    for (let i = 0; i < charges.length; i++) if (!charges[i]!.allowed) return undefined
    const call = new PlainCall(this, resource, slots.stats.seriesNamed(resource, now), now)
    call.series.begin(now, true)
    call.ticket = breakers?.start(call)
    return call
  }

  exit(call: PlainCall): void {
    const { runtime, concurrencyCharges } = this
    const now = (call.now = runtime.clock.now())
    const timeMs = call.responseTimeMs(now)
    runtime.events.completed(call.resource, timeMs, call.errored)
    this.breakers?.exit(call, call.ticket)
    for (let i = 0; i < concurrencyCharges.length; i++) {
      const charge = concurrencyCharges[i]!
      charge.held = true
      this.slots.dispatcher.settle(charge, false)
    }
    call.series.end(now, timeMs, call.errored)
  }
}
