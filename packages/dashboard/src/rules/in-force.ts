// The page uses this too, so it imports nothing but types.
import type { Rule, RuleInForce } from '@spillway/core'

/** A second rule of one name, as a dry run beside a limit in code is, has a number after its label. */
export function withoutNumber(label: string): string {
  return label.replace(/ #\d+$/, '')
}

/** The plan that a rule is for, if any. */
export function planOf(rule: Rule): string | undefined {
  return 'plan' in rule ? rule.plan : undefined
}

/** A rule in force, as the rule that would take its place. */
export function restate({ label, rule }: RuleInForce): Record<string, unknown> {
  if (rule.name === undefined) return { ...rule }
  const { by, ...rest }: Record<string, unknown> = { ...rule, name: withoutNumber(label) }
  // `by: param.x` is valid only with a route as the resource. A limiter has none, so its override inherits the `by`.
  const isInherited = JSON.stringify([by]).includes('"param.') && !JSON.stringify(rest.resource).includes('/')
  return by === undefined || isInherited ? rest : { ...rest, by }
}

/** Fields whose values may be hidden in one view of a rule, and not in another. */
const LISTS = ['overrides', 'allow', 'deny', 'weights']

function keyOf(rule: Rule, name: string | undefined, plan: unknown): string {
  const fields = Object.entries(rule).filter(([field]) => !LISTS.includes(field))
  return JSON.stringify(name === undefined ? fields.sort() : [name, rule.kind, rule.dryRun === true, plan])
}

/** What each edited rule has become on an instance, with any fields that it keeps from code. Undefined if it is not in force. */
export function inForceFor(rules: readonly Rule[], inForce: readonly RuleInForce[]): (RuleInForce | undefined)[] {
  const found = new Map<string, RuleInForce[]>()
  const edited = inForce.filter(({ origin }) => origin === 'source')
  // An override has the name of one limit or, failing that, of its limiter. One with no plan changes every plan.
  for (const nameOf of [({ label }: RuleInForce) => withoutNumber(label), ({ rule }: RuleInForce) => rule.name]) {
    for (const it of edited) {
      const name = it.rule.name && nameOf(it)
      for (const key of new Set([planOf(it.rule), undefined].map((plan) => keyOf(it.rule, name, plan)))) {
        if (!found.get(key)?.push(it)) found.set(key, [it])
      }
    }
  }
  return rules.map((rule) => found.get(keyOf(rule, rule.name, planOf(rule)))?.shift())
}
