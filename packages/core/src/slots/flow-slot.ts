import { type ActiveRule, isFlowRule } from '../rules/active-rule'
import type { Snapshot } from '../stats/snapshot'
import type { MemoryStore } from '../stores/memory-store'
import type { Store } from '../stores/store'
import type { Clock } from '../time/clock'
import type { Call, RuleCharge } from './call'
import { FlowBinding } from './flow-binding'
import { FlowDesk, queuesForPlace } from './flow-desk'
import { MissingValues } from './missing-values'
import type { Scope, Slot, Step, Verdict } from './slot'

/** Of two refusals, the one to report: a rate rule's wait is known, so it comes before a concurrency rule's hint. */
function worse(one: RuleCharge | undefined, other: RuleCharge): RuleCharge {
  if (!one) return other
  if (one.rule.kind === other.rule.kind || Math.max(one.retryAfterMs, other.retryAfterMs) === Infinity) {
    return other.retryAfterMs > one.retryAfterMs ? other : one
  }
  return one.rule.kind === 'rate' ? one : other
}

class FlowStep implements Step<void> {
  // Set only where some rule needs them, because each hook has its price for every call.
  readonly wait: ((call: Call) => Verdict | Promise<Verdict>) | undefined
  readonly exit: ((call: Call) => void) | undefined
  /** The store that decides at once on all the charges, if there is one. */
  private readonly onlyStore: Store | undefined

  constructor(
    private readonly bindings: readonly FlowBinding[],
    private readonly desk: FlowDesk,
  ) {
    const rules = bindings.map(({ rule }) => rule)
    const stores = new Set(rules.map((rule) => desk.storeOf(rule)))
    this.onlyStore = stores.size === 1 && !rules.some(queuesForPlace) ? desk.storeOf(rules[0]!) : undefined
    this.wait = rules.some(({ quotas }) => quotas.maxWaitMs > 0) ? (call) => desk.wait(call) : undefined
    const needsOutcome = rules.some(({ kind, quotas }) => kind === 'concurrency' || quotas.base.refundable)
    this.exit = needsOutcome ? (call) => (call.cancelled ? this.release(call) : this.settle(call)) : undefined
  }

  check(call: Call): Verdict | Promise<Verdict> {
    const { desk, onlyStore } = this
    for (const binding of this.bindings) {
      const block = binding.addCharges(call) ? undefined : call.object(binding.rule, Infinity)
      if (!block) continue
      // Nothing has been asked, so there are no answers to show.
      call.charges = []
      return block
    }
    const { charges } = call
    if (charges.length === 0) return undefined
    if (onlyStore !== desk.memory) return this.ask(call)
    desk.memory.take(charges, call.now)
    return this.judge(call, charges)
  }

  private ask(call: Call): Verdict | Promise<Verdict> {
    const { desk, onlyStore } = this
    const { charges } = call
    const asked = onlyStore ? charges : charges.filter(({ rule }) => !queuesForPlace(rule))
    // Those that queue have not been asked yet, and must not read as refused.
    if (asked !== charges) for (const charge of charges) charge.allowed = true
    const answer = onlyStore ? onlyStore.take(asked) : desk.takeMixed(asked, call.now)
    return answer ? answer.then(() => this.judge(call, asked)) : this.judge(call, asked)
  }

  release(call: Call): void {
    for (const charge of call.charges) this.desk.settle(charge, true)
  }

  private judge(call: Call, charges: readonly RuleCharge[]): Verdict {
    let worst: RuleCharge | undefined
    for (const charge of charges) {
      if (charge.allowed) continue
      if (charge.dryRun) call.object(charge.rule, charge.retryAfterMs, charge.key)
      else worst = worse(worst, charge)
    }
    if (!worst) return undefined
    this.release(call)
    return call.object(worst.rule, worst.retryAfterMs, worst.key)
  }

  private settle({ charges, outcome }: Call): void {
    for (const charge of charges) {
      const { definition } = charge.rule
      if (definition.kind === 'concurrency') this.desk.settle(charge, false)
      else if (definition.count === 'failures') this.desk.settle(charge, outcome === 'success')
      else if (definition.count === 'successes') this.desk.settle(charge, outcome === 'failure')
    }
  }
}

/** Applies `rate` and `concurrency` rules, charging all of a call's or none. */
export class FlowSlot implements Slot {
  readonly name = 'flow'
  private readonly desk: FlowDesk
  private readonly missing: MissingValues

  constructor(clock: Clock, memory: MemoryStore, shared: Store | undefined, warn: (message: string) => void) {
    this.missing = new MissingValues(warn)
    this.desk = new FlowDesk(clock, memory, shared)
  }

  load(rules: readonly ActiveRule[]): void {
    this.missing.keepOnly(rules)
    for (const rule of rules) if (isFlowRule(rule)) this.desk.lines.follow(rule)
  }

  attach(scope: Scope): Step | undefined {
    const bindings = FlowBinding.forScope(scope, this.missing)
    return bindings.length > 0 ? new FlowStep(bindings, this.desk) : undefined
  }

  report(snapshot: Snapshot): void {
    snapshot.keys = this.desk.memory.size
    snapshot.queues = Array.from(this.desk.waiting, ([rule, waiting]) => ({ rule, waiting }))
  }
}
