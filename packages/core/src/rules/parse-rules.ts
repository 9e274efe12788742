import { ConfigError, type ConfigIssue } from './config-error'
import { Consistency } from './consistency'
import { checkFields, type Fields, isRecord, MAX_ISSUES, show } from './options'
import type { Rule, RuleKind } from './rule'
import { KIND, RULE_FIELDS } from './schema'
import { withSecretsHidden } from './secret-values'

/** The most rules in one rule set. */
export const MAX_RULES = 50_000

function checkAs(fields: Fields, input: unknown, path: ConfigIssue['path']): [Rule, ConfigIssue[]] {
  const issues: ConfigIssue[] = []
  const rule = checkFields(fields, input, path, issues) as unknown as Rule
  if (issues.length === 0) new Consistency(path, issues).rule(rule)
  return [rule, issues]
}

function checkRule(input: unknown, path: ConfigIssue['path'], issues: ConfigIssue[]): Rule | undefined {
  const { kind } = checkFields({ kind: KIND }, isRecord(input) ? { kind: input.kind } : input, path, issues)
  if (!kind) return undefined
  const fields = RULE_FIELDS[kind as RuleKind]
  const [rule, found] = checkAs(fields, input, path)
  if (found.length === 0) return rule
  // Messages quote values, and a bad reload is logged.
  const [, safe] = checkAs(fields, withSecretsHidden(input as Record<string, unknown>, fields), path)
  for (const issue of safe.length > 0 ? safe : found) issues.push(issue)
  return rule
}

/**
 * Checks a list of rules, and returns them in their clean form: numbers as numbers, choices in lower case.
 * Throws one `ConfigError` for all that is wrong; each issue's path starts with `['rules', index]`.
 */
export function parseRules(input: unknown): Rule[] {
  const issues: ConfigIssue[] = []
  const rules: Rule[] = []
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
    const named = new Map<string, number>()
    for (const [i, item] of input.entries()) {
      if (issues.length >= MAX_ISSUES) break
      const rule = checkRule(item, ['rules', i], issues)
      if (rule) rules.push(rule)
      if (rule?.name === undefined) continue
      // A dry run may have the name of a rule in force, to try a change beside it.
      const role = `${rule.dryRun === true} ${rule.name}`
      if (named.has(role)) {
        const message = `${show(rule.name)} is also the name of rules[${named.get(role)}]. Give each rule its own.`
        issues.push({ code: 'ERR_SPILLWAY_DUPLICATE_NAME', path: ['rules', i, 'name'], message })
      } else {
        named.set(role, i)
      }
    }
  }
  if (issues.length > 0) throw new ConfigError('rules', issues)
  return rules
}
