import { ConfigError } from '../../config/config-error'
import type { Rule } from '../../rules/rule'
import { FORMAT_VERSION } from '../file-format'
import { unreadable } from './file-errors'
import { formatRules } from './format-rules'
import { isSame, pairRules } from './pair-up'
import { readYaml } from './read-yaml'
import { parseRuleText } from './rule-text'
import { asSentinelRules } from './sentinel-shape'
import { editYaml, type RuleOrigin } from './yaml-editor'

export const SENTINEL_READ_ONLY = `it holds Sentinel's rules, which cannot be written back. Edit it, or save its rules to a new file.`

/** A valid rule file. */
export interface Original {
  readonly text: string
  readonly rules: readonly Rule[]
}

/** Whether a valid rule file is in Sentinel's format. */
export function isSentinelText(text: string): boolean {
  return asSentinelRules(readYaml(text, '').value) !== undefined
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text)
    return true
  } catch {
    return false
  }
}

function edit(
  name: string,
  original: Original | undefined,
  rules: readonly Rule[],
  origins?: readonly RuleOrigin[],
): string {
  const content = original ? readYaml(original.text, name).value : { version: FORMAT_VERSION }
  if (asSentinelRules(content)) {
    const issue = {
      code: 'ERR_SPILLWAY_UNSUPPORTED_RULE',
      path: [],
      location: name,
      message: SENTINEL_READ_ONLY,
    } as const
    throw new ConfigError('rules', [issue])
  }
  const needsJson = /\.json$/i.test(name)
  if (original && isSame(original.rules, rules) && (!needsJson || isJson(original.text))) return original.text
  if (needsJson) {
    const indent = /^[ \t]+(?=\S)/m.exec(original?.text ?? '')?.[0] ?? 2
    return `${JSON.stringify(Array.isArray(content) ? rules : { ...content, rules }, null, indent)}\n`
  }
  if (!original) return formatRules(rules)
  return editYaml(original.text, original.rules, rules, origins ?? pairRules(original.rules, rules))
}

/**
 * The text of a file with other rules in it, in the form that it had. It is read back, so that no bad file is saved.
 * @param origins Where each rule comes from. Without them, that is judged by similarity.
 */
export function rewrite(
  name: string,
  original: Original | undefined,
  rules: readonly Rule[],
  origins?: readonly RuleOrigin[],
): string {
  const text = edit(name, original, rules, origins)
  if (text !== original?.text && !isSame(parseRuleText(text, name), rules)) {
    throw unreadable(name, 'these rules cannot be written into its layout. Edit the file itself.')
  }
  return text
}
