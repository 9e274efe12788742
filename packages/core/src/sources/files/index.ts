// The YAML library and all that reads and writes files load on first use, so that a plain limiter starts quickly.
/* eslint-disable @typescript-eslint/no-require-imports */
import type { Rule } from '../../rules/rule'
import type { WritableRuleSource } from '../../rules/rule-source'
import type * as Editing from './editing'
import type * as FileSource from './file-source'
import type * as FormatRules from './format-rules'
import type * as RuleFile from './rule-file'
import type * as RuleText from './rule-text'

/**
 * Rules in a YAML or JSON file. A change is in force within a second, and a bad one leaves the last good rules.
 * Writing keeps the file's comments.
 *
 * @example
 * await spillway.follow(fileSource('rules.yaml'))
 */
export function fileSource(path: string | URL): WritableRuleSource {
  return (require('./file-source') as typeof FileSource).fileSource(path)
}

/**
 * Reads and checks a rule file: YAML or JSON, with Spillway's rules or Sentinel's.
 * Rejects with one `ConfigError` that gives the line of each thing that is wrong.
 *
 * @example
 * test('the rules are valid', () => loadRules('rules.yaml'))
 */
export function loadRules(path: string | URL): Promise<Rule[]> {
  return (require('./rule-file') as typeof RuleFile).loadRules(path)
}

/** Reads the text of a rule file. Each issue of the `ConfigError` that it throws has `name:line` as its location. */
export function parseRuleText(text: string, name: string): Rule[] {
  return (require('./rule-text') as typeof RuleText).parseRuleText(text, name)
}

/** Checks rules, and writes them as a YAML rule file. */
export function formatRules(rules: readonly Rule[]): string {
  return (require('./format-rules') as typeof FormatRules).formatRules(rules)
}

/** The functions that read and change the text of rule files. */
export function ruleFileEditing(): typeof Editing {
  return require('./editing') as typeof Editing
}
