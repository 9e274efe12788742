import { type ActiveFlowRule, type ActiveRule, isFlowRule } from '../../rules/compile'
import { DEFAULT_PLAN, type Plans } from '../../rules/plans'
import type { Snapshot } from '../../stats/snapshot'
import type { Call } from '../call'
import type { Scope, Slot, Step } from '../slot'
import type { ChargeDispatcher } from './charge-dispatcher'
import type { CommonLimits } from './common-limits'
import { FlowStep } from './flow-step'
import { MissingValues } from './missing-values'
import type { PeriodCalls } from './period-calls'
import { RuleBinding } from './rule-binding'
import type { UnitWatch } from './unit-watch'

/** Takes each call to the step of its plan. */
function stepByPlan(plans: Plans, missing: MissingValues, stepFor: (plan: string) => FlowStep): Step<void> {
  const steps = new Map(Array.from(plans.names, (plan) => [plan, stepFor(plan)]))
  const notePlan = missing.watchPlans(plans)
  const fallback = steps.get(DEFAULT_PLAN)!
  const stepOf = (call: Call): FlowStep => steps.get(call.plan!) ?? fallback
  const any = (hook: 'wait' | 'start' | 'exit'): true | undefined =>
    [...steps.values()].some((step) => step[hook]) || undefined
  return {
    check(call) {
      notePlan(call.plan)
      return stepOf(call).check(call)
    },
    release: (call) => stepOf(call).release(call),
    settle: (call, cost) => stepOf(call).settle(call, cost),
    wait: any('wait') && ((call) => stepOf(call).wait?.(call)),
    start: any('start') && ((call) => stepOf(call).start?.(call)),
    exit: any('exit') && ((call) => stepOf(call).exit?.(call)),
  }
}

/** Applies `rate` and `concurrency` rules, charging all of a call's or none. */
export class FlowSlot implements Slot {
  readonly name = 'flow'
  private readonly missing: MissingValues

  constructor(
    private readonly dispatcher: ChargeDispatcher,
    private readonly periods: PeriodCalls,
    private readonly units: UnitWatch,
    private readonly common: CommonLimits,
    warn: (message: string) => void,
  ) {
    this.missing = new MissingValues(warn)
  }

  load(rules: readonly ActiveRule[]): void {
    this.missing.keepOnly(rules)
    this.units.load(rules)
    this.common.load(rules)
  }

  attach(scope: Scope): Step | undefined {
    const { plans } = scope
    const rules = new Set<ActiveFlowRule>([...scope.rules.filter(isFlowRule), ...scope.watchers])
    const all = Array.from(rules, (rule) => new RuleBinding(rule, scope, this.missing, this.periods, this.common))
    const stepFor = (bindings: readonly RuleBinding[]): FlowStep => new FlowStep(bindings, this.dispatcher, this.units)
    if (all.length === 0) return undefined
    return plans
      ? stepByPlan(plans, this.missing, (plan) => stepFor(all.filter(({ rule }) => plans.applies(rule, plan))))
      : stepFor(all)
  }

  report(snapshot: Snapshot): void {
    snapshot.autoLimits = this.common.report()
    snapshot.keys = this.dispatcher.memory.size
  }
}
