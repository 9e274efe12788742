import { parseAddress } from '../keys/address'
import type { KeySelector } from '../keys/selector'
import { type ActiveAccessRule, type ActiveFlowRule, type ActiveRule, isFlowRule } from '../rules/compile'
import { listOf } from '../rules/identity'
import { DEFAULT_PLAN, planOf, toPlan } from '../rules/plans'
import { offendingValue } from '../slots/access-slot'
import type { RuleCharge } from '../slots/call'
import type { ClientStats, SeenPlan } from '../slots/client-stats'
import { queuesForSlot } from '../slots/flow/charge-dispatcher'
import { isInUse, type KeyAdmin, type LookUpOptions, type Standing, standingOf } from './key-admin'
import { addressOf, byOf, chargesOf, type KeyValue, lookUpError, partsOf, sourceWith, type Subject } from './look-up'
import type { RuleRegistry } from './rule-registry'

/** What one rule would make of a client's next call. An access rule has no counts. */
export interface Finding extends Partial<Omit<Standing, 'rule' | 'allowed' | 'retryAfterMs'>> {
  readonly rule: string
  readonly kind: 'rate' | 'concurrency' | 'access'
  /** The rule's resource, or the name of its limiter. */
  readonly resource: string
  /** What it takes the key for, such as `ip`. Empty for a limit that all clients share. */
  readonly by: string
  /** Set if it reads only some of the key's values: their places. */
  readonly parts?: readonly number[]
  readonly dryRun: boolean
  /** False if the call would be refused or, with `queues`, would have to wait. */
  readonly allowed: boolean
  readonly retryAfterMs: number
  readonly banned?: true
  readonly queues?: true
  /** The limiter that it belongs to, if any. */
  readonly limiter?: string
  /** The plan that the rule is for, if any. */
  readonly plan?: string
  /** The plan of the client's latest call, where this process remembers it. */
  readonly seen?: { readonly plan: string; readonly msAgo: number }
}

/** What `explain` gives. */
export interface Explanation {
  readonly findings: Finding[]
  /** The rules that could not be asked, with what they need: the values of their `by`, or `limits`. */
  readonly unchecked: { readonly rule: string; readonly needs: string }[]
}

/** A `by` has up to eight selectors, and `caller: other` adds one. */
const MAX_VALUES = 9

/** One way to read a key: whole, or by some of its values. */
interface Reading {
  readonly values: readonly string[]
  readonly parts?: readonly number[]
}

/** The whole key, and each choice of its values, in their order, that is as long as some rule needs. */
function readingsOf(key: KeyValue, rules: readonly ActiveRule[]): Reading[] {
  const values = [key].flat().map(String)
  if (values.length > MAX_VALUES) throw lookUpError(`A key has at most ${MAX_VALUES} values, not ${values.length}`)
  const sizes = new Set([1, ...rules.map((rule) => (isFlowRule(rule) ? partsOf(rule) : rule.selector?.size))])
  const choices = values.reduce<number[][]>((all, _, place) => [...all, ...all.map((some) => [...some, place])], [[]])
  const partial = choices.filter(({ length }) => length > 0 && length < values.length && sizes.has(length))
  return [{ values }, ...partial.map((parts) => ({ values: parts.map((place) => values[place]!), parts }))]
}

/** Where a rule could read several of a key's values, those that it has counted or refuses are the ones that were meant. */
function likeliest(findings: readonly Finding[]): Finding[] {
  const byRule = Map.groupBy(findings, ({ rule, limiter }) => JSON.stringify([rule, limiter]))
  return [...byRule.values()].flatMap((same) => {
    const known = new Set(same.filter(({ allowed, used }) => !allowed || used).map(({ parts }) => String(parts)))
    return same.filter(({ parts }) => known.size === 0 || known.has(String(parts)))
  })
}

/** Whether some values have an address where a selector reads one. */
function hasAddressFor(selector: KeySelector | undefined, values: readonly string[]): boolean {
  const index = selector?.addressIndex ?? -1
  return index < 0 || addressOf(values.at(index - selector!.size) ?? '') !== undefined
}

/** Whether an address is being taken for something else, such as an API key, which it seldom is. */
function isOnlyAddress(selector: KeySelector | undefined, values: readonly string[]): boolean {
  return values.length === 1 && selector?.text !== 'ip' && addressOf(values[0]!) !== undefined
}

function findingOf(
  rule: ActiveAccessRule | ActiveFlowRule,
  { parts }: Reading,
): Omit<Finding, 'allowed' | 'retryAfterMs'> {
  const { label, kind, pattern, dryRun } = rule
  return { rule: label, kind, resource: pattern.text, by: byOf(rule), dryRun, ...(parts && { parts }) }
}

function askAccess(rule: ActiveAccessRule, readings: readonly Reading[]): Finding | undefined {
  const { selector, definition } = rule
  const findings = readings.flatMap((reading) => {
    const { values } = reading
    const address = values[selector.addressIndex]
    if (values.length !== selector.size || !(hasAddressFor(selector, values) || selector.usesCaller)) return []
    // A list may tell apart the addresses of one IPv6 network.
    const isNetwork = address !== undefined && addressOf(address) && !parseAddress(address)
    if (isNetwork && listOf(definition).some((value) => value.includes(':'))) return []
    const allowed = offendingValue(rule, sourceWith(values, address)) === undefined
    const isListed = allowed === (definition.allow !== undefined)
    if (!isListed && isOnlyAddress(selector, values)) return []
    return { isListed, finding: { ...findingOf(rule, reading), allowed, retryAfterMs: allowed ? 0 : Infinity } }
  })
  return (findings.find(({ isListed }) => isListed) ?? findings[0])?.finding
}

/** Answers "why is this client refused?" from every rule that tells clients apart, and from shared limits that are full. */
export class Explainer {
  constructor(
    private readonly registry: RuleRegistry,
    private readonly keys: KeyAdmin,
    private readonly clients: ClientStats,
  ) {}

  async explain(key: KeyValue, options: LookUpOptions = {}): Promise<Explanation> {
    const { listed, placed } = this.registry.rules
    const readings = readingsOf(
      key,
      listed.map(({ active }) => active),
    )
    const needs = new Map<string, string>()
    const asked = readings.map(async (reading) => {
      const subjects = this.keys.subjectsOf({ key: reading.values, options }, (limiter, limits) => {
        if (!limits) needs.set(limiter.name, 'limits')
        return limits ? [limits] : []
      })
      const [keyed, shared] = [true, false].map((it) => subjects.filter(({ rule }) => rule.quotas.base.keyed === it))
      for (const { rule } of keyed!) needs.set(rule.label, byOf(rule))
      const own = keyed!.filter(({ rule }) => hasAddressFor(rule.selector, reading.values))
      const isWhole = reading.parts === undefined
      return [
        ...(await this.askKeyed(own, reading, options)),
        ...(isWhole ? await this.askShared(shared!, reading) : []),
      ]
    })
    const answers = (await Promise.all(asked)).flat()
    const findings = likeliest(answers.flatMap(({ finding }) => finding ?? []))
    for (const { rule } of answers) for (const name of [rule.label, rule.limiter]) needs.delete(name!)

    for (const { active: rule } of placed) {
      if (rule.kind !== 'access') continue
      const finding = askAccess(rule, readings)
      if (finding) findings.push(finding)
      else needs.set(rule.label, byOf(rule))
    }
    return { findings, unchecked: Array.from(needs, ([rule, needs]) => ({ rule, needs })) }
  }

  /** With no plan given or remembered, it asks the rules of every plan. One of another plan has no finding. */
  private async askKeyed(
    subjects: readonly Subject[],
    reading: Reading,
    options: LookUpOptions,
  ): Promise<{ rule: ActiveFlowRule; finding?: Finding }[]> {
    const { values } = reading
    const seenBy = this.plansSeen(subjects, values)
    const asked = [...Map.groupBy(subjects, ({ rule }) => JSON.stringify([rule.limiter, planOf(rule)])).values()].map(
      async (group) => {
        const seen = seenBy.get(group[0]!.rule.limiter)
        const plan = toPlan(options.plan) ?? (seen && (seen.plan ?? DEFAULT_PLAN))
        const applies = ({ rule, plans }: Subject): boolean => plan === undefined || !plans || plans.applies(rule, plan)
        const lookUp = { key: values, options: { calendar: options.calendar ?? seen?.calendar } }
        const charges = await this.keys.check(group.filter(applies), lookUp)
        const isTelling = (charge: RuleCharge): boolean =>
          !charge.allowed || isInUse(charge) || !isOnlyAddress(charge.rule.selector, values)
        return [
          ...group.filter((subject) => !applies(subject)).map(({ rule }) => ({ rule })),
          ...charges.filter(isTelling).map((charge) => this.answerOf(charge, reading, seen)),
        ]
      },
    )
    return (await Promise.all(asked)).flat()
  }

  private async askShared(
    subjects: readonly Subject[],
    { values }: Reading,
  ): Promise<{ rule: ActiveFlowRule; finding: Finding }[]> {
    const isMet = ({ rule: { definition } }: Subject): boolean =>
      definition.caller === undefined || values.includes(definition.caller)
    const charges = await this.keys.check(subjects.filter(isMet), { key: [] })
    return charges.filter(({ allowed }) => !allowed).map((charge) => this.answerOf(charge, { values: [] }))
  }

  /** By limiter, what the client's latest call there said of its plan. */
  private plansSeen(subjects: readonly Subject[], values: readonly string[]): Map<string | undefined, SeenPlan> {
    const latest = new Map<string | undefined, SeenPlan>()
    for (const subject of subjects) {
      const { rule } = subject
      if (!rule.metered || partsOf(rule) < values.length) continue
      for (const { key } of chargesOf(subject, values, 'address')) {
        const seen = this.clients.planOf(rule, key)
        if (seen && seen.atMs >= (latest.get(rule.limiter)?.atMs ?? -Infinity)) latest.set(rule.limiter, seen)
      }
    }
    return latest
  }

  private answerOf(charge: RuleCharge, reading: Reading, seen?: SeenPlan): { rule: ActiveFlowRule; finding: Finding } {
    const { rule, allowed, banned } = charge
    const { limiter } = rule
    const plan = planOf(rule)
    const msAgo = seen && this.registry.runtime.clock.now() - seen.atMs
    const finding: Finding = {
      ...standingOf(charge),
      ...findingOf(rule, reading),
      ...(banned && { banned }),
      ...(!allowed && queuesForSlot(rule) && charge.retryAfterMs < Infinity && { queues: true }),
      ...(limiter !== undefined && { limiter }),
      ...(plan !== undefined && { plan }),
      ...(plan !== undefined && seen && { seen: { plan: seen.plan ?? DEFAULT_PLAN, msAgo: msAgo! } }),
    }
    return { rule, finding }
  }
}
