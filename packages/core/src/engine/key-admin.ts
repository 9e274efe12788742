import { type Decision, decisionOf, isTighter, usedOf } from '../algorithms/charge'
import { assertAmount, REQUESTS } from '../algorithms/cost'
import { creditIdOf, MAX_CREDIT_IDS } from '../algorithms/period'
import { field } from '../config/fields'
import { parseOptions, show } from '../config/options'
import { isMasked } from '../keys/mask'
import { type ActiveRule, isFlowRule } from '../rules/compile'
import type { LabelledLimit } from '../rules/limits'
import { planOf, toPlan } from '../rules/plans'
import type { AnyLimit } from '../rules/rule'
import type { RuleCharge } from '../slots/call'
import type { ChargeDispatcher } from '../slots/flow/charge-dispatcher'
import type { CommonLimits } from '../slots/flow/common-limits'
import type { PeriodCalls } from '../slots/flow/period-calls'
import { wasDecidedLocally } from '../stores/shared/shared-charge'
import type { Calendar } from '../time/calendar'
import { type Duration, toMs } from '../time/duration'
import type { LimitGroup } from './limit-group'
import {
  assertOneQuota,
  plansByResource,
  chargesOf,
  fitting,
  type KeyValue,
  lookUpError,
  partsOf,
  PLAIN_CALL,
  type Reach,
  type RequestDefaults,
  sourcesOf,
  type Subject,
} from './look-up'
import type { RuleRegistry } from './rule-registry'

/** Where a key stands with one rule. */
export interface Standing extends Decision {
  readonly rule: string
  readonly unit: string
  /** After a true cost that did not fit, it is more than `limit`. */
  readonly used: number
  /** For a period: when it ends. */
  readonly resetsAt?: Date
  /** Set if the store could not be asked. The row then has what this process knows, which may be nothing. */
  readonly approximate?: true
}

/** What `peek` and `reset` may be told. */
export interface LookUpOptions {
  /** For a limiter whose `limits` is a function: what that gives for this client. */
  readonly limits?: AnyLimit<never> | readonly AnyLimit<never>[]
  /** The client's plan. Without it, `peek` goes by `default`. */
  readonly plan?: string | null | undefined
  /** The client's calendar. It matters only while the client has no open period. */
  readonly calendar?: Calendar | null | undefined
}

/** What `credit` may be told. */
export interface CreditOptions extends LookUpOptions {
  /** The name of the limit, unless there is only one with a period. */
  readonly rule?: string
  /** Makes it safe to send the credit again: an id applies once. */
  readonly id?: string | number
}

/** What is looked up: the rules of one name, those of one limiter, or with neither, all. */
export interface LookUp {
  readonly key: KeyValue
  readonly name?: string | undefined
  readonly limiter?: LimitGroup
  readonly options?: LookUpOptions | undefined
}

const FIELDS = {
  limits: field.optional(field.custom('a limit, or a list of them', (it) => typeof it === 'object')),
  plan: field.optional(field.custom('text', (it) => it === null || it === '' || toPlan(it) !== undefined)),
  calendar: field.optional(field.custom('an object with anchor and timeZone', (it) => typeof it === 'object')),
}
const CREDIT_FIELDS = { ...FIELDS, rule: field.optional(field.text()), id: field.optional(field.text()) }

function limitsNeeded({ name }: LimitGroup): RangeError {
  return lookUpError(
    `The limiter ${show(name)} gets its limits from a function, and this process does not know this client's. ` +
      'Pass { limits }, with what the function gives for the client',
  )
}

function isNarrow({ name, limiter }: LookUp): boolean {
  return name !== undefined || limiter !== undefined
}

/** Leaves out the rules of other plans than the client's. */
function inPlan(subjects: readonly Subject[], lookUp: LookUp): Subject[] {
  const plan = toPlan(lookUp.options?.plan)
  return subjects.filter(({ rule, plans }) => {
    if (!plans || planOf(rule) === undefined) return true
    if (isNarrow(lookUp)) plans.assertTakes(plan)
    return plans.applies(rule, plan)
  })
}

/** Whether an answer shows that its key has used some of the limit. */
export function isInUse(charge: RuleCharge): boolean {
  return (charge.period || charge.rule.kind === 'concurrency' ? usedOf(charge) : charge.resetMs) > 0
}

/** The answer to a look-up's charge, as plain data. */
export function standingOf(charge: RuleCharge): Standing {
  const { rule, quota, period } = charge
  const standing = { rule: rule.label, ...decisionOf(charge), unit: quota.unit ?? REQUESTS, used: usedOf(charge) }
  return {
    ...standing,
    ...(period && { resetsAt: new Date(period.endsAt) }),
    ...(charge.unavailable && { unavailable: true }),
    ...(wasDecidedLocally(charge) && { approximate: true }),
  }
}

/** Looks up and changes single keys: for billing, and for whoever must answer "why is this client refused?". */
export class KeyAdmin {
  readonly limiters = new Map<LimitGroup, RequestDefaults>()
  /** One for each `protect` on the engine. */
  readonly protects: RequestDefaults[] = []

  constructor(
    private readonly registry: RuleRegistry,
    private readonly stores: ChargeDispatcher,
    private readonly periods: PeriodCalls,
    private readonly common: CommonLimits,
  ) {}

  async peek(lookUp: LookUp): Promise<Standing[]> {
    const subjects = this.subjectsOf(lookUp, (limiter, limits) => {
      if (!limits && isNarrow(lookUp) && this.mayHaveCounted(limiter)) throw limitsNeeded(limiter)
      return limits ? [limits] : []
    })
    return (await this.check(fitting(inPlan(subjects, lookUp), lookUp.key), lookUp)).map(standingOf)
  }

  /** Asks some rules what they would answer to a client's next call. Gives the tightest answer of each that it would meet. */
  async check(subjects: readonly Subject[], lookUp: LookUp): Promise<RuleCharge[]> {
    const met = subjects.filter(
      ({ defaults }) => this.registry.runtime.enabled && !defaults.every(({ disabled }) => disabled),
    )
    // Limiters of one name, as on two of Nest's handlers, have one count.
    const distinct = Map.groupBy(met, ({ rule, defaults }) =>
      JSON.stringify([
        rule.id,
        rule.label,
        rule.quotas.base.limit,
        rule.definition.local,
        defaults.map(({ ipv6Prefix }) => ipv6Prefix),
      ]),
    )
    const answers = Array.from(distinct.values(), (same) => same[0]!).map(async (subject) => {
      const charges = this.chargesOf([subject], lookUp, 'address')
      if (charges.length === 0) return []
      await this.stores.storeOf(subject.rule).take(charges)
      const tightest = charges.reduce((one, other) => (isTighter(other, one) ? other : one))
      // A part of a key tells nothing, unless it is an address that calls without the other parts were counted by.
      return [lookUp.key].flat().length === partsOf(subject.rule) || isInUse(tightest) ? [tightest] : []
    })
    return (await Promise.all(answers)).flat()
  }

  async reset(lookUp: LookUp): Promise<void> {
    await this.change(lookUp, 'preflights', ({ rule, quota, key }) => this.stores.storeOf(rule).reset(quota, key))
  }

  async ban(lookUp: LookUp, duration: Duration): Promise<void> {
    const forMs = toMs(parseOptions('ban arguments', { duration: field.duration(0) }, { duration }).duration)
    const banned = await this.change(lookUp, 'address', ({ rule, quota, key }) =>
      this.stores.storeOf(rule).ban(quota, key, forMs),
    )
    if (banned === 0) throw lookUpError('No rate limit counts by this key, so nothing can ban it')
  }

  async credit(lookUp: Omit<LookUp, 'name'>, amount: number): Promise<{ applied: boolean }> {
    const given = lookUp.options ?? {}
    // An id that has gone missing on its way must not pass for none.
    const fields = Object.hasOwn(given, 'id') ? { ...CREDIT_FIELDS, id: field.text() } : CREDIT_FIELDS
    const { rule: name, id, ...options } = parseOptions<CreditOptions>('credit options', fields, given)
    assertAmount(amount)
    const narrowed = { ...lookUp, name, options }
    const subjects = this.subjectsOf(narrowed, (limiter, limits) => (limits ? [limits] : limiter.listed))
    const quotas = fitting(options.plan === undefined ? subjects : inPlan(subjects, narrowed), lookUp.key)
      .filter(({ rule }) => rule.calendar)
      .toSorted((one, other) => Number(one.rule.dryRun) - Number(other.rule.dryRun))
    const charges = this.chargesOf(quotas, narrowed, 'key')
    assertOneQuota(charges, name)

    const results = await Promise.all(
      charges.map(async (charge) =>
        this.stores
          .storeOf(charge.rule)
          .credit(Object.assign(charge, { cost: amount }), id === undefined ? 0 : creditIdOf(String(id))),
      ),
    )
    if (results[0] !== 'full') return { applied: results[0] === 'applied' }
    const error = new RangeError(
      `This key has had ${MAX_CREDIT_IDS} recent credits with ids, which is the maximum. Send fewer and larger ones`,
    )
    throw Object.assign(error, { code: 'ERR_SPILLWAY_TOO_LARGE' })
  }

  /**
   * Changes all the client's budgets that it can find, in every plan, and gives their number. Then it rejects, if the client
   * may have counts under limits that it cannot know.
   */
  private async change(lookUp: LookUp, reach: Reach, apply: (charge: RuleCharge) => unknown): Promise<number> {
    let unsure: LimitGroup | undefined
    const subjects = this.subjectsOf(lookUp, (limiter, limits) => {
      if (!limits && (isNarrow(lookUp) || limiter.listed.length === 0) && this.mayHaveCounted(limiter)) unsure = limiter
      return limits ? [limits, ...limiter.listed] : limiter.listed
    })
    const charges = this.chargesOf(fitting(subjects, lookUp.key), lookUp, reach)
    await Promise.all(charges.map(async (charge) => await apply(charge)))
    if (unsure) throw limitsNeeded(unsure)
    return charges.length
  }

  /** One for each count, however many plans have it. */
  private chargesOf(subjects: readonly Subject[], { key, options }: LookUp, reach: Reach): RuleCharge[] {
    const charges = new Map<string, RuleCharge>()
    for (const charge of subjects.flatMap((subject) => chargesOf(subject, key, reach))) {
      const { rule, quota } = charge
      const count = JSON.stringify([quota.id, quota.banForMs > 0 && quota.banId, rule.definition.local, charge.key])
      if (rule.calendar) charge.period = this.periods.of(rule, quota, { calendar: options?.calendar, plan: undefined })
      charge.quota = this.common.tunedOf(rule)?.quota ?? quota
      if (!charges.has(count)) charges.set(count, charge)
    }
    return [...charges.values()]
  }

  /**
   * The rate and concurrency rules that a look-up names, in all plans.
   * @param choose For a `limits` function: the lists to look in, given the client's own if that is known.
   */
  subjectsOf(
    lookUp: LookUp,
    choose: (limiter: LimitGroup, limits: readonly LabelledLimit[] | undefined) => LimitGroup['listed'],
  ): Subject[] {
    const { key, name, limiter: only, options = {} } = lookUp
    const { limits } = parseOptions('look-up options', FIELDS, options)
    if (!only?.keyIsGiven && [key].flat().some((part) => isMasked(String(part)))) {
      throw lookUpError('A masked key cannot be looked up. Give the unmasked value')
    }
    const hasName = ({ label, definition }: ActiveRule): boolean =>
      name === undefined || label === name || definition.name === name
    const { listed, placed } = this.registry.rules
    if (name !== undefined && !listed.some(({ active }) => hasName(active)) && !this.hasLimiter(name)) {
      throw lookUpError(`No rule is named ${show(name)}`)
    }

    const defaults = this.protects.length > 0 ? this.protects : [PLAIN_CALL]
    const rules = only ? [] : placed.map(({ active }) => active).filter(isFlowRule)
    const plansAt = plansByResource(rules)
    const subjects: Subject[] = rules.filter(hasName).map((rule) => ({ rule, defaults, plans: plansAt(rule) }))
    for (const [limiter, own] of this.limiters) {
      if ((only && limiter !== only) || (limiter.history && name !== undefined && !limiter.names.has(name))) continue
      const known = (): readonly LabelledLimit[] | undefined =>
        limits ? limiter.validate(limits) : limiter.latestLimitsOf((rule) => sourcesOf(rule, key, own))
      for (const list of new Set(limiter.history ? choose(limiter, known()) : limiter.listed)) {
        const all = limiter.rulesOf(list)
        const plans = limiter.plansOf(all)
        const named = all.filter((rule) => limiter.name === name || hasName(rule))
        for (const rule of named) subjects.push({ rule, defaults: [own], plans })
      }
    }
    return subjects
  }

  private hasLimiter(name: string): boolean {
    return [...this.limiters.keys()].some(({ names }) => names.has(name))
  }

  /** Whether a client that this process does not remember may have counts all the same. */
  private mayHaveCounted({ history }: LimitGroup): boolean {
    return this.stores.shared !== undefined || !history!.complete
  }
}
