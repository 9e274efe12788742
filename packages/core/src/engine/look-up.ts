import { Charge } from '../algorithms/charge'
import { amountOf, type Cost } from '../algorithms/cost'
import type { Quota } from '../algorithms/quota'
import { show } from '../config/options'
import { type ClientAddress, parseAddress } from '../keys/address'
import { buildKeys } from '../keys/key'
import type { KeySource } from '../keys/selector'
import { targetOf } from '../matching/resource-pattern'
import type { ActiveFlowRule, ActiveRule } from '../rules/compile'
import { planOf, Plans } from '../rules/plans'
import type { RuleCharge } from '../slots/call'

/** A client as a rule's `by` sees it: an address, a header's value, a user's id. A list for a `by` that is a list. */
export type KeyValue = string | number | readonly (string | number)[]

/** What a middleware makes of every request, so that a look-up can do the same. */
export interface RequestDefaults {
  readonly ipv6Prefix?: number | undefined
  readonly cost: Cost
  readonly priority: boolean
  /** Whether it has `enabled: false`. */
  readonly disabled?: boolean
}

/** A rule to look in, and the calls that meet it. */
export interface Subject {
  readonly rule: ActiveFlowRule
  readonly defaults: readonly RequestDefaults[]
  /** The plans among which it stands, if it is for one. */
  readonly plans: Plans | undefined
}

/** Which of a client's budgets are meant: that of its own key; also that of its address; or also those of its preflights. */
export type Reach = 'key' | 'address' | 'preflights'

export const PLAIN_CALL: RequestDefaults = { cost: 1, priority: false }

/** For a look-up that could only give a misleading answer. */
export function lookUpError(message: string): RangeError {
  return Object.assign(new RangeError(message), { code: 'ERR_SPILLWAY_INVALID_LOOKUP' })
}

export function partsOf(rule: ActiveFlowRule): number {
  return (rule.selector?.size ?? 0) + (rule.perCaller || rule.keyIsGiven ? 1 : 0)
}

/** What a rule reads of a call, as text such as `caller, ip`. */
export function byOf(rule: ActiveRule): string {
  const byCaller = 'perCaller' in rule && rule.perCaller
  return [byCaller && 'caller', rule.selector?.text.replaceAll('+', ', ')].filter(Boolean).join(', ')
}

/** The address that a value names. For an IPv6 network, which is how such a client's key shows, that is its first. */
export function addressOf(value: string, ipv6Prefix?: number): ClientAddress | undefined {
  return parseAddress(value.includes(':') ? value.replace(/\/\d+$/, '') : value, ipv6Prefix)
}

/** A call that has some values for a rule's `by`. */
export function sourceWith(given: readonly string[], address: string | undefined, ipv6Prefix?: number): KeySource {
  return {
    resource: '',
    caller: undefined,
    given,
    ipv6Prefix,
    address: () =>
      address ? (addressOf(address, ipv6Prefix) ?? { full: address, key: address, standing: 'known' }) : undefined,
  }
}

/** The calls that a key stands for: one with those values and, for an address, one from there that lacks them. */
export function sourcesOf(rule: ActiveFlowRule, key: KeyValue, { ipv6Prefix }: RequestDefaults): KeySource[] {
  const { selector } = rule
  const values = [key].flat().map(String)
  const whole = values.length === partsOf(rule)
  const caller = rule.perCaller ? values.shift() : undefined
  const source = (given: readonly string[], address: string | undefined): KeySource => ({
    ...sourceWith(given, address, ipv6Prefix),
    caller,
  })
  const byAddress = selector && selector.text !== 'ip' && values.length === 1 && addressOf(values[0]!)
  return [
    ...(whole ? [source(values, values[selector?.addressIndex ?? -1])] : []),
    ...(byAddress ? [source([], values[0])] : []),
  ]
}

/** What a client's next call would ask of a rule, as charges that use nothing. */
export function chargesOf({ rule, defaults }: Subject, key: KeyValue, reach: Reach): RuleCharge[] {
  const charges = new Map<string, RuleCharge>()
  const { quotas } = rule
  for (const each of defaults) {
    const addKey = (source: KeySource, quota: Quota, built: string): void => {
      const cost = amountOf(each.cost, quota.unit) ?? (quota.unit === undefined ? 1 : 0)
      charges.set(
        quota.id + built,
        new Charge(quota, built, cost, 'check', quotas.maxWaitMs, each.priority, false, rule),
      )
      const twin = quota.banForMs > 0 && quotas.twinOf(quota)
      if (twin) addKey(source, twin, built)
    }
    for (const source of sourcesOf(rule, key, each)) {
      if (reach !== 'key' || source.given!.length > 0 || rule.perCaller) buildKeys(rule, source, { addKey })
      if (reach === 'preflights' && !rule.keyIsGiven)
        buildKeys(rule, { ...source, isPreflight: () => true }, { addKey })
    }
  }
  return [...charges.values()]
}

/** The keyed rate rules. Throws if the key has the wrong number of parts for all of them. */
export function fitting(subjects: readonly Subject[], key: KeyValue): Subject[] {
  const { length } = [key].flat()
  const keyed = subjects.filter(({ rule }) => rule.kind === 'rate' && rule.quotas.base.keyed)
  const first = keyed[0]?.rule
  if (!first || keyed.some(({ rule }) => partsOf(rule) === length)) return keyed
  throw lookUpError(
    `The rule ${show(first.label)} counts by ${byOf(first)}. Give a key of ${partsOf(first)} parts, not ${length}`,
  )
}

/** A look-up names no call, so the plans that count for a rule are those of the rules which cover all of its resource. */
export function plansByResource(rules: readonly ActiveFlowRule[]): (rule: ActiveFlowRule) => Plans | undefined {
  const withPlans = rules.filter((rule) => planOf(rule) !== undefined)
  const known = new Map<string, Plans | undefined>()
  return ({ pattern, definition }) => {
    if (definition.plan === undefined) return undefined
    if (!known.has(pattern.text)) {
      const target = targetOf(pattern.text, pattern.inbound || pattern.route !== undefined)
      known.set(
        pattern.text,
        Plans.of(withPlans.filter((other) => other.pattern.text === pattern.text || other.pattern.matches(target))),
      )
    }
    return known.get(pattern.text)
  }
}

/** Throws unless the charges of the rules in force are for one limit. Its twin and its dry runs get the credit too. */
export function assertOneQuota(charges: readonly RuleCharge[], name: string | undefined): void {
  const enforced = charges.filter(({ rule }) => rule.dryRun === charges[0]!.rule.dryRun)
  const rules = new Map(enforced.map(({ rule }) => [rule.id, rule.label]))
  if (rules.size === 0)
    throw lookUpError(`No limit${name === undefined ? '' : ` named ${show(name)}`} has a period and counts by this key`)
  if (rules.size === 1) return
  throw lookUpError(
    `A credit is for one limit, and ${rules.size} have a period: ${show([...rules.values()])}. For rule, give the name of the limit ` +
      'or, if limiters share that, of the limiter. If plans differ in its period or unit, give plan too',
  )
}
