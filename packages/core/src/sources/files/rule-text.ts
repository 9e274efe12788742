import { ConfigError, type ConfigIssue } from '../../config/config-error'
import { checkFields } from '../../config/options'
import { MAX_RULES, parseRules } from '../../rules/validate'
import type { Rule } from '../../rules/rule'
import { FILE_FIELDS, FORMAT_VERSION } from '../file-format'
import { fromSentinel, type SentinelRules } from '../sentinel'
import { readYaml } from './read-yaml'
import { asSentinelRules } from './sentinel-shape'
import { lineFinder } from './yaml-tree'

function fromDocument(document: unknown): Rule[] {
  const issues: ConfigIssue[] = []
  const { version = FORMAT_VERSION, rules = [] } = checkFields(FILE_FIELDS, document, [], issues)
  if (version !== FORMAT_VERSION) {
    // What else seems wrong may be right in that version.
    const message = `this release reads version ${FORMAT_VERSION}, not ${Number(version)}. Upgrade @spillway/core.`
    throw new ConfigError('rules', [{ code: 'ERR_SPILLWAY_UNREADABLE_RULES', path: ['version'], message }])
  }
  try {
    const parsed = parseRules(rules)
    if (issues.length === 0) return parsed
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error
    throw new ConfigError('rules', [...issues, ...error.issues])
  }
  throw new ConfigError('rules', issues)
}

function fromSentinelLists(lists: SentinelRules): Rule[] {
  const count = Object.values(lists).flat().length
  if (count <= MAX_RULES) return fromSentinel(lists)
  const message = `${count} rules are more than ${MAX_RULES}.`
  throw new ConfigError('rules', [{ code: 'ERR_SPILLWAY_TOO_LARGE', path: [], message }])
}

/**
 * Reads the text of a rule file: YAML or JSON, with Spillway's rules or Sentinel's.
 * Throws one `ConfigError` for all that is wrong; each issue's location is `name:line`.
 */
export function parseRuleText(text: string, name: string): Rule[] {
  const { value, events } = readYaml(text, name)
  const isList = Array.isArray(value)
  try {
    const sentinel = asSentinelRules(value)
    return sentinel ? fromSentinelLists(sentinel) : fromDocument(isList ? { rules: value } : value)
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error
    const lineOf = lineFinder(text, events)
    const issues = error.issues
      .map((issue) => ({ issue, line: lineOf(issue.path.slice(isList ? 1 : 0)) }))
      .sort((one, other) => one.line - other.line)
      .map(({ issue, line }) => ({ ...issue, location: `${name}:${line}` }))
    throw new ConfigError('rules', issues)
  }
}

/** The line on which each rule starts, in a valid file of Spillway's format. */
export function ruleLines(text: string): number[] {
  const { value, events } = readYaml(text, '')
  const lineOf = lineFinder(text, events)
  if (Array.isArray(value)) return value.map((_, i) => lineOf([i]))
  return (value as { readonly rules: readonly unknown[] }).rules.map((_, i) => lineOf(['rules', i]))
}
