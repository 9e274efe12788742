import { ConfigError, type ConfigIssue } from '../config/config-error'
import { checkFields, isRecord, MAX_ISSUES, show } from '../config/options'
import { Consistency } from './consistency'
import { Identity, isFlow, planIn } from './identity'
import type { Rule, RuleKind } from './rule'
import { fieldsFor, KIND, RULE_FIELDS } from './schema'

/** The most rules in one rule set. */
export const MAX_RULES = 50_000

declare const VALID: unique symbol

/** A rule that `validateRule` has passed. Only such a rule compiles, so a merged one cannot skip validation. */
export type Valid<R extends Rule = Rule> = R & { readonly [VALID]: true }

/** Checks a rule, and adds all that is wrong to `issues`. The result is valid if it added none. */
export function validateRule(input: unknown, path: ConfigIssue['path'], issues: ConfigIssue[]): Valid | undefined {
  const before = issues.length
  const { kind } = checkFields({ kind: KIND }, isRecord(input) ? { kind: input.kind } : input, path, issues)
  if (!kind) return undefined
  const rule = checkFields(fieldsFor(input, RULE_FIELDS[kind as RuleKind]), input, path, issues) as unknown as Valid
  if (issues.length === before) new Consistency(path, issues).rule(rule)
  return rule
}

/** Finds rules that cannot be told apart. A name may be used once in each plan. */
export class Duplicates {
  /** By name: the plans that have it, with `undefined` for all. */
  private readonly names = new Map<string, Map<string | undefined, string>>()
  private readonly identities = new Map<string, string>()

  constructor(private readonly issues: ConfigIssue[]) {}

  /** @param place What messages call it. */
  checkName(rule: Rule, path: ConfigIssue['path'], place: string): void {
    if (rule.name === undefined) return
    const plan = planIn(rule)
    // A dry run may have the name of a rule in force, to try a change beside it.
    const role = `${rule.dryRun === true} ${rule.name}`
    const plans = this.names.get(role) ?? new Map<string | undefined, string>()
    const [first] = plan === undefined ? plans.values() : [plans.get(plan) ?? plans.get(undefined)]
    const message = `${show(rule.name)} is also the name of ${first}. Give each its own.`
    if (first) this.issues.push({ code: 'ERR_SPILLWAY_DUPLICATE_NAME', path: [...path, 'name'], message })
    else this.names.set(role, plans.set(plan, place))
  }

  /** Their order could tell two such rules apart, but would not pair them with those of another plan. */
  checkIdentity(rule: Valid, path: ConfigIssue['path'], place: string): void {
    if (!isFlow(rule) || rule.plan === undefined || rule.name !== undefined) return
    const identity = JSON.stringify([rule.plan, rule.dryRun === true, new Identity(rule).id])
    const first = this.identities.get(identity)
    const message = `it counts the same calls in the same way as ${first}. Give each a name, or remove one.`
    if (first) this.issues.push({ code: 'ERR_SPILLWAY_DUPLICATE_NAME', path, message })
    else this.identities.set(identity, place)
  }
}

/**
 * Checks a list of rules, and returns them in their clean form: numbers as numbers, choices in lower case.
 * Throws one `ConfigError` for all that is wrong; each issue's path starts with `['rules', index]`.
 */
export function parseRules(input: unknown): Rule[] {
  return validateRules(input)
}

/** `parseRules`, for the engine. */
export function validateRules(input: unknown): Valid[] {
  const issues: ConfigIssue[] = []
  const rules: Valid[] = []
  if (!Array.isArray(input)) {
    issues.push({
      code: 'ERR_SPILLWAY_INVALID_OPTION',
      path: ['rules'],
      message: `${show(input)} is not a list of rules.`,
    })
  } else if (input.length > MAX_RULES) {
    issues.push({
      code: 'ERR_SPILLWAY_TOO_LARGE',
      path: ['rules'],
      message: `${input.length} rules are more than ${MAX_RULES}.`,
    })
  } else {
    const duplicates = new Duplicates(issues)
    for (const [i, item] of input.entries()) {
      const before = issues.length
      if (before >= MAX_ISSUES) break
      const rule = validateRule(item, ['rules', i], issues)
      if (!rule) continue
      rules.push(rule)
      if (issues.length === before) duplicates.checkIdentity(rule, ['rules', i], `rules[${i}]`)
      duplicates.checkName(rule, ['rules', i], `rules[${i}]`)
    }
  }
  if (issues.length > 0) throw new ConfigError('rules', issues)
  return rules
}
