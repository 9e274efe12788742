import type { Rule, RuleInForce } from '@spillway/core'
import { withoutNumber } from '../../rules/restate'
import { plural } from '../format'
import type { Fields } from './editor'
import { bounds } from './field-text'

const MAX_VALUES_NAMED = 3
const TOLD_ELSEWHERE = ['kind', 'name', 'resource', 'dryRun']

/** A field's value in a few words. */
export function textOf(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value).replace(/^(sha256:.{8}).{56}$/, '$1…')
  if ('regex' in value) return `{ regex: ${String(value.regex)} }`
  const items = Array.isArray(value) ? value : Object.keys(value)
  return items.length > MAX_VALUES_NAMED ? plural(items.length, 'value') : items.map(textOf).join(', ')
}

export function resourceOf(rule: Rule): string {
  return rule.kind === 'system' ? '*' : textOf(rule.resource)
}

export function nameOf(rule: Rule): string {
  return rule.name ?? `${rule.kind} ${resourceOf(rule)}`
}

/** What a rule does, in one line. */
export function summaryOf(rule: Rule, byFunction = false): string {
  const fields: Fields = { ...rule, ...(byFunction && { by: 'a function' }) }
  const lead =
    rule.kind === 'rate'
      ? `${rule.limit} per ${rule.window ?? rule.period}`
      : rule.kind === 'concurrency' && `${bounds.write(rule.limit)} at once`
  const told = lead ? [...TOLD_ELSEWHERE, 'limit', 'window', 'period'] : TOLD_ELSEWHERE
  const rest = Object.entries(fields)
    .filter(([name]) => !told.includes(name))
    .map(([name, value]) => (value === true ? name : `${name} ${textOf(value)}`))
  return [lead, ...rest].filter(Boolean).join(' · ')
}

/** What figures call each edited rule. Undefined for one that is not in force. */
export function labelsOf(rules: readonly Rule[], inForce: readonly RuleInForce[]): (string | undefined)[] {
  const keyOf = (rule: Rule, name: string | undefined): string =>
    JSON.stringify(name === undefined ? rule : [name, rule.dryRun === true])
  const edited = inForce.filter(({ origin }) => origin === 'source').toReversed()
  const labels = new Map<string, string[]>()
  const add = (key: string, label: string): unknown => labels.get(key)?.push(label) ?? labels.set(key, [label])
  // The last to be added is taken first. One of a limiter's stacked limits is named by its label.
  for (const { rule, label } of edited) add(keyOf(rule, rule.name), label)
  for (const { rule, label } of edited) if (rule.name !== undefined) add(keyOf(rule, withoutNumber(label)), label)
  return rules.map((rule) => labels.get(keyOf(rule, rule.name))?.pop())
}
