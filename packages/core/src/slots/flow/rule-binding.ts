import { Charge, type ChargeMode } from '../../algorithms/charge'
import { amountOf } from '../../algorithms/cost'
import type { FairCredits } from '../../algorithms/fair-credits'
import type { Quota } from '../../algorithms/quota'
import { buildKeys, type KeySink } from '../../keys/key'
import type { ActiveFlowRule } from '../../rules/compile'
import type { Call, RuleCharge } from '../call'
import type { Scope } from '../slot'
import type { CommonLimits, Tuned } from './common-limits'
import type { MissingValues } from './missing-values'
import type { PeriodCalls } from './period-calls'

/** A rule as it bears on the calls of one scope: it works out what each call is charged. */
export class RuleBinding implements KeySink<Call> {
  /** Whether it is a concurrency rule with `auto` or `fairBy`. */
  readonly isCommon: boolean
  private readonly tuned: Tuned | undefined
  private readonly credits: FairCredits | undefined
  /** Whether the rule can refuse these calls. */
  private readonly guards: boolean
  /** Whether the rule names these calls as `related`. */
  private readonly watches: boolean
  private readonly caller: string | undefined
  /** Whether it takes from every call, as most rules do. */
  private readonly takesAll: boolean
  /** Whether it also has no key to build. */
  private readonly isOneBudget: boolean
  private awaitsValue: boolean

  constructor(
    readonly rule: ActiveFlowRule,
    private readonly scope: Scope,
    private readonly missing: MissingValues,
    private readonly periods: PeriodCalls,
    common: CommonLimits,
  ) {
    this.tuned = common.tunedOf(rule)
    this.credits = common.creditsOf(rule)
    this.isCommon = (this.tuned ?? rule.clients) !== undefined
    this.watches = scope.watchers.includes(rule)
    this.guards = !this.watches || scope.rules.includes(rule)
    this.caller = rule.definition.caller
    this.takesAll = !rule.related && !rule.entrance && this.caller === undefined
    this.isOneBudget = this.takesAll && !rule.quotas.base.keyed
    this.awaitsValue = rule.selector !== undefined
  }

  /** Adds the call's charges. Returns false if the rule must refuse it because it cannot be counted. */
  addCharges(call: Call): boolean {
    const { rule } = this
    if (this.isOneBudget && !call.forced) {
      this.addKey(call, rule.quotas.base, '', '')
      return true
    }
    const mode = this.modeFor(call)
    if (!mode) return true
    const result = buildKeys(rule, call, this, (mode === 'record' ? rule.related! : rule.pattern).route)
    if (result === 'uncountable') return mode === 'record'
    if (result !== 'found') this.missing.noteMissing(rule, call, result === 'pooled')
    else if (this.awaitsValue) {
      this.awaitsValue = false
      this.missing.noteFound(rule)
    }
    return true
  }

  addKey(call: Call, quota: Quota, key: string, value: string | undefined): void {
    const { rule } = this
    const mode = this.modeFor(call)!
    const cost =
      mode === 'check' ? 1 : quota.unit === undefined ? call.cost : (amountOf(call.estimate, quota.unit) ?? 0)
    const maxWaitMs = rule.quotas.maxWaitMs && Math.max(0, rule.quotas.maxWaitMs - call.queuedMs)
    const charge = new Charge(quota, key, cost, mode, maxWaitMs, call.priority, rule.dryRun, rule)
    if (rule.calendar) charge.period = this.periods.of(rule, quota, call, value)
    if (this.isCommon) this.addCommon(charge, call)
    // Most calls have one charge, and pushing it onto an empty array would make room for seventeen.
    if (call.charges.length === 0) call.charges = [charge]
    else (call.charges as RuleCharge[]).push(charge)
    const twin = quota.banForMs > 0 && call.request && rule.quotas.twinOf(quota)
    if (twin) this.addKey(call, twin, key, value)
  }

  /** An automatic limit counts calls, whatever their cost: it could fall below that. */
  private addCommon(charge: RuleCharge, call: Call): void {
    const { rule, tuned, credits } = this
    charge.common = { tuned, credits, client: rule.clients?.of(call, rule.pattern.route), release: undefined }
    if (!tuned) return
    charge.quota = tuned.quota
    charge.cost = 1
  }

  private modeFor(call: Call): ChargeMode | undefined {
    if (call.forced) return this.rule.kind === 'rate' ? 'overdraw' : undefined
    return this.takesAll ? 'take' : this.relationTo(call)
  }

  private relationTo(call: Call): ChargeMode | undefined {
    const guarded = this.guards && this.covers(call)
    if (!this.rule.related) return guarded ? 'take' : undefined
    if (guarded) return this.watches ? 'take' : 'check'
    return this.watches ? 'record' : undefined
  }

  private covers({ caller, entrance }: Call): boolean {
    if (this.rule.entrance && !this.rule.entrance.matches(entrance)) return false
    if (this.caller === 'other') return caller !== undefined && !this.scope.namedCallers.has(caller)
    return this.caller === undefined || this.caller === caller
  }
}
