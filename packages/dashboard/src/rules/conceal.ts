import { type Rule, type RuleInForce, Spillway } from '@spillway/core'

const LISTS = ['overrides', 'allow', 'deny'] as const
/** Stands for a `by` that is a function or is not known. The engine takes its values for secrets. */
const UNKNOWN_BY = (): undefined => undefined

type Fields = Record<string, unknown>

/** A named rule without `by` may take it from the limit in code that it overrides. */
function withInheritedBy(rule: Rule, inForce: readonly RuleInForce[]): Fields {
  const { name, ...fields } = rule as Rule & Fields
  if (name === undefined || fields.by !== undefined) return fields
  const overridden = inForce.find((it) => it.label === name || it.rule.name === name)
  if (!overridden || overridden.byFunction)
    return rule.kind === 'access' && !overridden ? fields : { ...fields, by: UNKNOWN_BY }
  const { by = 'caller', reveal } = overridden.rule as Rule & Fields
  // A parameter is as little a secret as a caller, and would need a route that has it.
  const selectors = [by].flat().map((selector) => String(selector).replace(/^param\..*/, 'caller'))
  return { reveal, ...fields, by: selectors }
}

/**
 * Replaces the secret values that valid rules list by their digests, which mean the same. An engine that takes no calls
 * does the work, so that what counts as a secret is decided in one place.
 */
export function conceal(rules: readonly Rule[], inForce: readonly RuleInForce[]): Rule[] {
  const listing = rules.filter((rule) => LISTS.some((list) => list in rule))
  if (listing.length === 0) return [...rules]
  const engine = new Spillway({
    rules: listing.map((rule) => withInheritedBy(rule, inForce) as unknown as Rule),
    slots: () => [],
  })
  const described = new Map(engine.rules().map(({ rule }, i) => [listing[i], rule as Rule & Fields]))
  void engine.close()
  return rules.map((rule) => {
    const hidden = described.get(rule)
    if (!hidden) return rule
    return { ...rule, ...Object.fromEntries(LISTS.filter((list) => list in rule).map((list) => [list, hidden[list]])) }
  })
}
