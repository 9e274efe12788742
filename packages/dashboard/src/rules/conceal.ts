import { type Rule, type RuleInForce, Spillway } from '@spillway/core'

const LISTS = ['overrides', 'allow', 'deny', 'weights'] as const
/** Stands for a `by` that is a function or is not known. The engine takes its values for secrets. */
const UNKNOWN_BY = (): undefined => undefined

type Fields = Record<string, unknown>

/** Overrides that no key selects were written for a limit that is not there, whose keys may be credentials. */
function hasStrayOverrides({ rule, byFunction }: RuleInForce): boolean {
  const { overrides, by, caller } = rule as Rule & Fields
  return overrides !== undefined && by === undefined && caller !== 'other' && !byFunction
}

/** A named rule without `by` may take it from the limit in code that it overrides. */
function withInheritedBy(rule: Rule, inForce: ReadonlyMap<string | undefined, RuleInForce>): Fields {
  const { name, ...fields } = rule as Rule & Fields
  if (name === undefined || fields.by !== undefined || !['overrides', 'allow', 'deny'].some((list) => list in rule))
    return fields
  const overridden = inForce.get(name)
  if (!overridden || overridden.byFunction || hasStrayOverrides(overridden))
    return rule.kind === 'access' && !overridden ? fields : { ...fields, by: UNKNOWN_BY }
  const { by = 'caller', reveal } = overridden.rule as Rule & Fields
  // A parameter is as little a secret as a caller, and would need a route that has it.
  const selectors = [by].flat().map((selector) => String(selector).replace(/^param\..*/, 'caller'))
  return { reveal, ...fields, by: selectors }
}

/** Each rule that lists values, with the form in which it would be in force. Nothing else bears on what is concealed. */
export function listingRules(rules: readonly Rule[], inForce: readonly RuleInForce[]): Map<Rule, Fields> {
  const listing = rules.filter((rule) => LISTS.some((list) => list in rule))
  const byName = new Map<string | undefined, RuleInForce>()
  if (listing.length > 0) for (const it of inForce.toReversed()) byName.set(it.rule.name, it).set(it.label, it)
  return new Map(listing.map((rule) => [rule, withInheritedBy(rule, byName)]))
}

/**
 * Replaces the secret values that valid rules list by their digests, which mean the same. An engine that takes no calls
 * does the work, so that what counts as a secret is decided in one place.
 */
export function conceal(rules: readonly Rule[], inForce: readonly RuleInForce[]): Rule[] {
  const listing = listingRules(rules, inForce)
  if (listing.size === 0) return [...rules]
  const engine = new Spillway({ rules: [...listing.values()] as unknown as Rule[], slots: () => [] })
  const originals = [...listing.keys()]
  const described = new Map(engine.rules().map(({ rule }, i) => [originals[i], rule as Rule & Fields]))
  void engine.close()
  return rules.map((rule) => {
    const hidden = described.get(rule)
    if (!hidden) return rule
    return { ...rule, ...Object.fromEntries(LISTS.filter((list) => list in rule).map((list) => [list, hidden[list]])) }
  })
}

/** An instance hides only the values that it knows for secrets. */
export function concealInForce(inForce: readonly RuleInForce[]): RuleInForce[] {
  const strays = inForce.filter(hasStrayOverrides)
  const hidden = new Map(
    conceal(
      strays.map(({ rule }) => rule),
      [],
    ).map((rule, i) => [strays[i], rule]),
  )
  return inForce.map((it) => (hidden.has(it) ? { ...it, rule: hidden.get(it)! } : it))
}
