// What a dashboard needs of an engine beyond its public API.
import { isMasked } from '../keys/mask'
import { splitValues } from '../keys/selector'
import { targetOf } from '../matching/resource-pattern'
import { isFlowRule } from '../rules/compile'
import { describeRule, type RuleInForce } from '../rules/public-rule'
import type { RuleSet, RuleSource } from '../rules/rule-source'
import { validateRules } from '../rules/validate'
import { warningsAbout } from './advisor'
import { lookUpError } from './look-up'
import type { Spillway } from './spillway'

/** The rules that each source last gave, with their secrets. */
export function rulesOfSources(spillway: Spillway): ReadonlyMap<RuleSource, RuleSet | undefined> {
  return spillway.registry.sources
}

/** Has `explain` go by the plan of each client's latest call. It costs every metered call a little. */
export function rememberPlans(spillway: Spillway): void {
  spillway.clients.rememberPlans()
}

/**
 * What would be in force if a source gave some rules, and the warnings that this would add. Throws the `ConfigError` with
 * which the engine would refuse them.
 * @param asLast Whether the source would first move behind all others.
 */
export function previewRules(
  { registry }: Spillway,
  source: RuleSource,
  rules: unknown,
  asLast: boolean,
): { inForce: RuleInForce[]; warnings: string[] } {
  const compiled = registry.trySource(source, { rules: validateRules(rules), version: '' }, asLast)
  return {
    inForce: compiled.listed.map(({ active, origin }) => describeRule(active, origin)),
    warnings: [...warningsAbout(compiled).difference(warningsAbout(registry.rules))],
  }
}

/** The rules whose resource covers that of a call. */
export function rulesCovering({ registry }: Spillway, resource: string, inbound: boolean): RuleInForce[] {
  const { rules } = registry
  const matching = new Set(rules.matching(targetOf(resource, inbound)))
  return rules.placed.flatMap(({ active, origin }) => (matching.has(active) ? describeRule(active, origin) : []))
}

/** The values of a key that statistics or events show for a rule, which may have joined or masked them. */
export function valuesOfShownKey({ registry, clients, clock }: Spillway, label: string, shown: string): string[] {
  const rules = registry.rules.listed.map(({ active }) => active).filter((rule) => rule.label === label)
  const text = shown.replace(/ \(preflight\)$/, '')
  const key = isMasked(text) ? rules.map((rule) => clients.unmask(rule, text, clock.now())).find(Boolean) : text
  if (key === undefined)
    throw lookUpError('This masked key is not among the busiest keys of this instance. Give the unmasked value')
  const [rule] = rules
  const split = (joined: string): string[] =>
    ((rule?.selector ?? rule?.clients?.selector)?.size ?? 1) > 1 ? splitValues(joined) : [joined]
  if (!rule?.selector || !isFlowRule(rule) || !rule.perCaller) return split(key)
  const [caller, rest = ''] = splitValues(key)
  return [caller!, ...split(rest)]
}
