import { isDeepStrictEqual } from 'node:util'
import { ConfigError } from '../config-error'
import type { Rule } from '../rule'
import { formatRules } from './format-rules'
import { readYaml } from './read-yaml'
import { unreadable } from './refusals'
import { FORMAT_VERSION, parseRuleText } from './rule-text'
import { asSentinelRules } from './sentinel-shape'
import type * as YamlEditing from './yaml-editor'

/** A valid rule file. */
export interface Original {
  readonly text: string
  readonly rules: readonly Rule[]
}

function edit(name: string, original: Original | undefined, rules: readonly Rule[]): string {
  const content = original ? readYaml(original.text, name).value : { version: FORMAT_VERSION }
  if (asSentinelRules(content)) {
    const message = `it holds Sentinel's rules, which cannot be written back. Edit it, or save its rules to a new file.`
    throw new ConfigError('rules', [{ code: 'ERR_SPILLWAY_UNSUPPORTED_RULE', path: [], location: name, message }])
  }
  if (/\.json$/i.test(name))
    return `${JSON.stringify(Array.isArray(content) ? rules : { ...content, rules }, null, 2)}\n`
  if (!original) return formatRules(rules)
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- only a process that writes should pay to load it
  const { editYaml } = require('./yaml-editor') as typeof YamlEditing
  return editYaml(original.text, original.rules, rules)
}

/** The text of a file with other rules in it, in the form that it had. It is read back, so that no bad file is saved. */
export function rewrite(name: string, original: Original | undefined, rules: readonly Rule[]): string {
  const edited = edit(name, original, rules)
  const text = original?.text.includes('\r\n') ? edited.replace(/\r?\n/g, '\r\n') : edited
  const plain = (value: unknown): unknown => JSON.parse(JSON.stringify(value))
  if (!isDeepStrictEqual(plain(parseRuleText(text, name)), plain(rules))) {
    throw unreadable(name, 'these rules cannot be written into its layout. Edit the file itself.')
  }
  return text
}
