import { amountOf, type Cost } from '../../algorithms/cost'
import type { ActiveFlowRule } from '../../rules/compile'
import type { Store } from '../../stores/store'
import type { Call, RuleCharge, Settled } from '../call'
import type { Step, Verdict } from '../slot'
import { type ChargeDispatcher, objectTo, queuesForSlot } from './charge-dispatcher'
import type { RuleBinding } from './rule-binding'
import { Settlement } from './settlement'
import type { UnitWatch } from './unit-watch'

/** Of two refusals, the one to report: a rate rule's wait is known, so it comes before a concurrency rule's hint. */
function worse(one: RuleCharge | undefined, other: RuleCharge): RuleCharge {
  if (!one) return other
  if (one.rule.kind === other.rule.kind || Math.max(one.retryAfterMs, other.retryAfterMs) === Infinity) {
    return other.retryAfterMs > one.retryAfterMs ? other : one
  }
  return one.rule.kind === 'rate' ? one : other
}

/**
 * Whether a call's end gives a charge back. A request that never ran has used none of a unit, though it still counts as a
 * request. Under `failures`, an unclear end refunds only the count that bans.
 */
function isRefunded({ quota, rule: { definition } }: RuleCharge, { outcome, blame, ran }: Call): boolean {
  if (!ran && quota.unit !== undefined) return true
  if (!quota.refundable) return false
  if ('count' in definition && definition.count === 'successes') return outcome === 'failure'
  return blame === 'unclear' ? quota.banForMs > 0 : blame === 'service' || outcome === 'success'
}

function onlyChargeOf(rule: ActiveFlowRule, charges: readonly RuleCharge[]): RuleCharge | undefined {
  const first = charges.findIndex((charge) => charge.rule === rule)
  return charges[first + 1]?.rule === rule ? undefined : charges[first]
}

/** Takes each call through some rate and concurrency rules. */
export class FlowStep implements Step<void> {
  // Set only where some rule needs them, because each hook has its price for every call.
  readonly wait: ((call: Call) => Verdict | Promise<Verdict>) | undefined
  readonly start: ((call: Call) => void) | undefined
  readonly exit: ((call: Call) => void) | undefined
  /** The store that decides at once on all the charges, if there is one. */
  private readonly onlyStore: Store | undefined
  /** The one rule that makes calls wait, if that is for a concurrency slot, and all the rules have one store. */
  private readonly onlyQueue: ActiveFlowRule | undefined
  /** One rule for each unit. */
  private readonly withUnits: readonly ActiveFlowRule[]

  constructor(
    private readonly bindings: readonly RuleBinding[],
    private readonly dispatcher: ChargeDispatcher,
    private readonly units: UnitWatch,
  ) {
    const rules = bindings.map(({ rule }) => rule)
    const stores = new Set(rules.map((rule) => dispatcher.storeOf(rule)))
    this.onlyStore = stores.size === 1 && !rules.some(queuesForSlot) ? dispatcher.storeOf(rules[0]!) : undefined
    const waiting = rules.filter(({ quotas }) => quotas.maxWaitMs > 0)
    this.onlyQueue = stores.size === 1 && waiting.length === 1 ? waiting.find(queuesForSlot) : undefined
    this.wait = waiting.length > 0 ? (call) => dispatcher.wait(call) : undefined
    this.start = bindings.some(({ isCommon }) => isCommon) ? (call) => dispatcher.start(call) : undefined
    this.withUnits = [
      ...new Map(rules.flatMap((rule) => (rule.quotas.base.unit ? [[rule.quotas.base.unit, rule]] : []))).values(),
    ]
    const needsOutcome = rules.some(
      ({ kind, quotas: { base } }) => kind === 'concurrency' || base.refundable || base.unit,
    )
    this.exit = needsOutcome ? (call) => this.end(call) : undefined
  }

  check(call: Call): Verdict | Promise<Verdict> {
    const { dispatcher, onlyStore, bindings } = this
    for (let i = 0; i < bindings.length; i++) {
      const binding = bindings[i]!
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
    const slot = this.onlyQueue && onlyChargeOf(this.onlyQueue, charges)
    if (slot && !dispatcher.hasQueue(slot)) return this.askWithSlot(call, slot)
    const asked = onlyStore ? charges : charges.filter(({ rule }) => !queuesForSlot(rule))
    // Those that queue have not been asked yet, and must not read as refused.
    if (asked !== charges) for (const charge of charges) charge.allowed = true
    const answer = onlyStore ? onlyStore.take(asked) : dispatcher.takeMixed(asked, call.now)
    return answer ? answer.then(() => this.judge(call, asked)) : this.judge(call, asked)
  }

  /** Saves a round trip: as a dry run, the slot is taken with the rest if it is free, and refuses nothing if it is not. */
  private askWithSlot(call: Call, slot: RuleCharge): Verdict | Promise<Verdict> {
    slot.dryRun = true
    const answer = this.dispatcher.storeOf(slot.rule).take(call.charges)
    const judge = (): Verdict => {
      slot.dryRun = false
      slot.allowed = true
      return this.judge(call, call.charges)
    }
    return answer ? answer.then(judge) : judge()
  }

  release(call: Call): void {
    for (const charge of call.charges) this.finish(call, charge, true)
  }

  settle(call: Call, cost: Cost): void | Promise<unknown> {
    let told: Promise<unknown> | undefined
    if (typeof cost === 'number') for (const rule of this.withUnits) this.units.notePlain(rule)
    for (let i = 0; i < call.charges.length; i++) {
      const charge = call.charges[i]!
      const amount = amountOf(cost, charge.quota.unit)
      // A dry run has counted only what it would have admitted.
      if (amount === undefined || charge.rule.kind !== 'rate' || !charge.allowed || charge.mode === 'check') continue
      if (!call.running && isRefunded(charge, call)) continue
      const settlements = (call.settlements ??= new Array<Settled | undefined>(call.charges.length))
      const settlement = (settlements[i] ??= new Settlement(charge, this.dispatcher.storeOf(charge.rule)))
      const settled = settlement.settle(amount)
      if (settled) told = told ? Promise.all([told, settled]) : settled
    }
    return told
  }

  private judge(call: Call, charges: readonly RuleCharge[]): Verdict {
    let worst: RuleCharge | undefined
    for (let i = 0; i < charges.length; i++) {
      const charge = charges[i]!
      if (this.start) this.dispatcher.leaveRoom(charge, call.now)
      if (charge.allowed) continue
      if (charge.dryRun) objectTo(call, charge)
      else worst = worse(worst, charge)
    }
    if (!worst) return undefined
    this.release(call)
    return objectTo(call, worst)
  }

  private end(call: Call): void {
    const { cancelled, holdsSlotsUntil } = call
    for (const charge of call.charges) {
      if (charge.rule.kind === 'concurrency') {
        if (holdsSlotsUntil) void holdsSlotsUntil.then(() => this.dispatcher.free(charge, call))
        else this.dispatcher.free(charge, call)
      } else {
        const refund = cancelled || isRefunded(charge, call)
        if (refund || charge.quota.refundable) this.finish(call, charge, refund)
      }
    }
    if (!cancelled) for (const rule of this.withUnits) this.units.noteEnd(rule)
  }

  private finish({ charges, settlements }: Call, charge: RuleCharge, refund: boolean): void {
    const settlement = refund ? settlements?.[charges.indexOf(charge)] : undefined
    const told = settlement?.settle(0)
    if (told) void told.then(() => this.dispatcher.settle(charge, refund))
    else this.dispatcher.settle(charge, refund)
  }
}
