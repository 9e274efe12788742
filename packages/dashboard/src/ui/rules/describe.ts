import type { Rule, RuleInForce } from '@spillway/core'
import { withoutNumber } from '../../rules/restate'
import { plural } from '../format'
import { type Fields, isSame } from './editor'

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
    rule.kind === 'rate' ? `${rule.limit} per ${rule.window}` : rule.kind === 'concurrency' && `${rule.limit} at once`
  const told = lead ? [...TOLD_ELSEWHERE, 'limit', 'window'] : TOLD_ELSEWHERE
  const rest = Object.entries(fields)
    .filter(([name]) => !told.includes(name))
    .map(([name, value]) => (value === true ? name : `${name} ${textOf(value)}`))
  return [lead, ...rest].filter(Boolean).join(' · ')
}

/** What figures call an edited rule. */
export function labelOf(rule: Rule, inForce: readonly RuleInForce[]): string | undefined {
  const edited = inForce.filter((it) => it.origin === 'source' && !it.rule.dryRun === !rule.dryRun)
  if (rule.name === undefined) return edited.find((it) => isSame(it.rule, rule))?.label
  const byLabel = edited.find(({ label }) => label === rule.name || withoutNumber(label) === rule.name)
  return (byLabel ?? edited.find((it) => it.rule.name === rule.name))?.label
}
