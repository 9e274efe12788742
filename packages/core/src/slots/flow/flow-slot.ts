import { Charge, type ChargeMode } from '../../algorithms/charge'
import type { Quota } from '../../algorithms/quota'
import { buildKeys, type KeySink } from '../../keys/key'
import { type ActiveFlowRule, type ActiveRule, isFlowRule } from '../../rules/compile'
import type { Snapshot } from '../../stats/snapshot'
import type { MemoryStore } from '../../stores/memory-store'
import type { Store } from '../../stores/store'
import type { Clock } from '../../time/clock'
import type { Blame, Call, Outcome, RuleCharge } from '../call'
import { ChargeDispatcher, objectTo, queuesForSlot } from './charge-dispatcher'
import { MissingValues } from './missing-values'
import type { Scope, Slot, Step, Verdict } from '../slot'

/** A rule as it bears on the calls of one scope: it works out what each call is charged. */
class RuleBinding implements KeySink<Call> {
  /** Whether the rule can refuse these calls. */
  private readonly guards: boolean
  /** Whether the rule names these calls as `related`. */
  private readonly watches: boolean
  private readonly caller: string | undefined
  /** Whether it takes from every call, as most rules do. */
  private readonly takesAll: boolean
  private awaitsValue: boolean

  constructor(
    readonly rule: ActiveFlowRule,
    private readonly scope: Scope,
    private readonly missing: MissingValues,
  ) {
    this.watches = scope.watchers.includes(rule)
    this.guards = !this.watches || scope.rules.includes(rule)
    this.caller = rule.definition.caller
    this.takesAll = !rule.related && !rule.entrance && this.caller === undefined
    this.awaitsValue = rule.selector !== undefined
  }

  /** Adds the call's charges. Returns false if the rule must refuse it because it cannot be counted. */
  addCharges(call: Call): boolean {
    const { rule } = this
    const mode = this.takesAll ? 'take' : this.modeFor(call)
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

  addKey(call: Call, quota: Quota, key: string): void {
    const { rule } = this
    const mode = this.takesAll ? 'take' : this.modeFor(call)!
    const cost = mode === 'check' ? 1 : call.cost
    const maxWaitMs = rule.quotas.maxWaitMs && Math.max(0, rule.quotas.maxWaitMs - call.queuedMs)
    const charge = new Charge(quota, key, cost, mode, maxWaitMs, call.priority, rule.dryRun, rule)
    // Most calls have one charge, and pushing it onto an empty array would make room for seventeen.
    if (call.charges.length === 0) call.charges = [charge]
    else (call.charges as RuleCharge[]).push(charge)
    const twin = quota.banForMs > 0 && call.request && rule.quotas.twinOf(quota)
    if (twin) this.addKey(call, twin, key)
  }

  private modeFor(call: Call): ChargeMode | undefined {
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

/** Of two refusals, the one to report: a rate rule's wait is known, so it comes before a concurrency rule's hint. */
function worse(one: RuleCharge | undefined, other: RuleCharge): RuleCharge {
  if (!one) return other
  if (one.rule.kind === other.rule.kind || Math.max(one.retryAfterMs, other.retryAfterMs) === Infinity) {
    return other.retryAfterMs > one.retryAfterMs ? other : one
  }
  return one.rule.kind === 'rate' ? one : other
}

/** Whether a charge of a rule that counts failures is refunded. An unclear one is, only from the count that bans. */
function isNoFailure({ quota }: RuleCharge, outcome: Outcome, blame: Blame): boolean {
  return blame === 'unclear' ? quota.banForMs > 0 : blame === 'service' || outcome === 'success'
}

class FlowStep implements Step<void> {
  // Set only where some rule needs them, because each hook has its price for every call.
  readonly wait: ((call: Call) => Verdict | Promise<Verdict>) | undefined
  readonly exit: ((call: Call) => void) | undefined
  /** The store that decides at once on all the charges, if there is one. */
  private readonly onlyStore: Store | undefined

  constructor(
    private readonly bindings: readonly RuleBinding[],
    private readonly dispatcher: ChargeDispatcher,
  ) {
    const rules = bindings.map(({ rule }) => rule)
    const stores = new Set(rules.map((rule) => dispatcher.storeOf(rule)))
    this.onlyStore = stores.size === 1 && !rules.some(queuesForSlot) ? dispatcher.storeOf(rules[0]!) : undefined
    this.wait = rules.some(({ quotas }) => quotas.maxWaitMs > 0) ? (call) => dispatcher.wait(call) : undefined
    const needsOutcome = rules.some(({ kind, quotas }) => kind === 'concurrency' || quotas.base.refundable)
    this.exit = needsOutcome ? (call) => (call.cancelled ? this.release(call) : this.settle(call)) : undefined
  }

  check(call: Call): Verdict | Promise<Verdict> {
    const { dispatcher, onlyStore } = this
    for (const binding of this.bindings) {
      const block = binding.addCharges(call) ? undefined : call.object(binding.rule, Infinity)
      if (!block) continue
      // Nothing has been asked, so there are no answers to show.
      call.charges = []
      return block
    }
    const { charges } = call
    if (charges.length === 0) return undefined
    if (onlyStore !== dispatcher.memory) return this.ask(call)
    dispatcher.memory.take(charges, call.now)
    return this.judge(call, charges)
  }

  private ask(call: Call): Verdict | Promise<Verdict> {
    const { dispatcher, onlyStore } = this
    const { charges } = call
    const asked = onlyStore ? charges : charges.filter(({ rule }) => !queuesForSlot(rule))
    // Those that queue have not been asked yet, and must not read as refused.
    if (asked !== charges) for (const charge of charges) charge.allowed = true
    const answer = onlyStore ? onlyStore.take(asked) : dispatcher.takeMixed(asked, call.now)
    return answer ? answer.then(() => this.judge(call, asked)) : this.judge(call, asked)
  }

  release(call: Call): void {
    for (const charge of call.charges) this.dispatcher.settle(charge, true)
  }

  private judge(call: Call, charges: readonly RuleCharge[]): Verdict {
    let worst: RuleCharge | undefined
    for (const charge of charges) {
      if (charge.allowed) continue
      if (charge.dryRun) objectTo(call, charge)
      else worst = worse(worst, charge)
    }
    if (!worst) return undefined
    this.release(call)
    return objectTo(call, worst)
  }

  private settle({ charges, outcome, blame }: Call): void {
    for (const charge of charges) {
      const { definition } = charge.rule
      if (definition.kind === 'concurrency') this.dispatcher.settle(charge, false)
      else if (definition.count === 'failures') this.dispatcher.settle(charge, isNoFailure(charge, outcome, blame))
      else if (definition.count === 'successes') this.dispatcher.settle(charge, outcome === 'failure')
    }
  }
}

/** Applies `rate` and `concurrency` rules, charging all of a call's or none. */
export class FlowSlot implements Slot {
  readonly name = 'flow'
  private readonly dispatcher: ChargeDispatcher
  private readonly missing: MissingValues

  constructor(clock: Clock, memory: MemoryStore, shared: Store | undefined, warn: (message: string) => void) {
    this.missing = new MissingValues(warn)
    this.dispatcher = new ChargeDispatcher(clock, memory, shared)
  }

  load(rules: readonly ActiveRule[]): void {
    this.missing.keepOnly(rules)
  }

  attach(scope: Scope): Step | undefined {
    const rules = new Set([...scope.rules.filter(isFlowRule), ...scope.watchers])
    const bindings = Array.from(rules, (rule) => new RuleBinding(rule, scope, this.missing))
    return bindings.length > 0 ? new FlowStep(bindings, this.dispatcher) : undefined
  }

  report(snapshot: Snapshot): void {
    snapshot.keys = this.dispatcher.memory.size
    snapshot.queues = Array.from(this.dispatcher.waiting, ([rule, waiting]) => ({ rule, waiting }))
  }
}
