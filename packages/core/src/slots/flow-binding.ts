import { Charge, type ChargeMode } from '../algorithms/charge'
import type { Quota } from '../algorithms/quota'
import { type ActiveFlowRule, isFlowRule } from '../rules/active-rule'
import { addressKey, joinValues, keyOf } from '../rules/keys'
import { type KeySelector, MAX_VALUES } from '../rules/selector'
import type { Call, RuleCharge } from './call'
import type { MissingValues } from './missing-values'
import type { Scope } from './slot'

/** A flow rule as it bears on the calls of one scope: it works out what each call is charged, and to which keys. */
export class FlowBinding {
  private readonly caller: string | undefined
  /** Whether each caller has a budget of its own. */
  private readonly perCaller: boolean
  private hasSeenValue = false

  private constructor(
    readonly rule: ActiveFlowRule,
    /** Whether the rule can refuse these calls. */
    private readonly guards: boolean,
    /** Whether the rule names these calls as `related`. */
    private readonly watches: boolean,
    private readonly namedCallers: ReadonlySet<string>,
    private readonly missing: MissingValues,
  ) {
    this.caller = rule.definition.caller
    this.perCaller = this.caller === 'other' && !rule.related
  }

  static forScope({ rules, watchers, namedCallers }: Scope, missing: MissingValues): FlowBinding[] {
    const guarding = new Set(rules.filter(isFlowRule))
    const watching = new Set(watchers)
    return Array.from(
      new Set([...guarding, ...watching]),
      (rule) => new FlowBinding(rule, guarding.has(rule), watching.has(rule), namedCallers, missing),
    )
  }

  /** Adds the call's charges. Returns false if the rule must refuse it because it cannot be counted. */
  addCharges(call: Call): boolean {
    const mode = this.modeFor(call)
    if (!mode) return true
    const { rule } = this
    if (rule.selector) return this.addKeyed(call, mode, rule.selector)
    if (this.perCaller) this.add(call, mode, rule.quotas.of(call.caller!), keyOf(call.caller!))
    else this.add(call, mode, rule.quotas.base, '')
    return true
  }

  private addKeyed(call: Call, mode: ChargeMode, selector: KeySelector): boolean {
    const { pattern, related } = this.rule
    // Counting a lost address under any stand-in would give a second budget to whoever hangs up in time.
    if (selector.usesAddress && call.request?.address()?.standing === 'lost') return mode === 'record'

    const values = selector.values(call, (mode === 'record' ? related! : pattern).route)
    if (!this.hasSeenValue) {
      this.hasSeenValue = values !== ''
      this.missing.note(this.rule, !this.hasSeenValue)
    }
    if (values === '') return this.addByAddress(call, mode)
    if (typeof values === 'string') this.addValue(call, mode, values)
    else if (values.length > MAX_VALUES) return mode === 'record'
    else for (const value of values) this.addValue(call, mode, value)
    return true
  }

  private modeFor(call: Call): ChargeMode | undefined {
    const guarded = this.guards && this.covers(call)
    if (!this.rule.related) return guarded ? 'take' : undefined
    if (guarded) return this.watches ? 'take' : 'check'
    return this.watches ? 'record' : undefined
  }

  private covers({ caller, entrance }: Call): boolean {
    if (this.rule.entrance && !this.rule.entrance.matches(entrance)) return false
    if (this.caller === 'other') return caller !== undefined && !this.namedCallers.has(caller)
    return this.caller === undefined || this.caller === caller
  }

  private addValue(call: Call, mode: ChargeMode, value: string): void {
    const { rule } = this
    // IPv6 clients are counted by network, but an override names whole addresses and ranges.
    const listedAs = rule.quotas.hasOverrides && rule.selector!.text === 'ip' ? call.request!.address()!.full : value
    this.add(call, mode, rule.quotas.of(listedAs), keyOf(this.withCaller(value, call)))
  }

  private addByAddress(call: Call, mode: ChargeMode): boolean {
    const address = this.rule.definition.ifMissing === 'skip' ? undefined : call.request?.address()
    if (!address) return true
    if (address.standing === 'lost') return mode === 'record'
    const key = addressKey(keyOf(this.withCaller(address.key, call)))
    this.add(call, mode, this.rule.quotas.base, key)
    return true
  }

  private add(call: Call, mode: ChargeMode, quota: Quota, key: string): void {
    const { rule } = this
    const cost = mode === 'check' ? 1 : call.cost
    const charge = new Charge(quota, key, cost, mode, rule.quotas.maxWaitMs, call.priority, rule.dryRun, rule)
    // Most calls have one charge, and pushing it onto an empty array would make room for seventeen.
    if (call.charges.length === 0) call.charges = [charge]
    else (call.charges as RuleCharge[]).push(charge)
  }

  private withCaller(value: string, call: Call): string {
    return this.perCaller ? joinValues([call.caller!, value]) : value
  }
}
