import type { Rule } from '@spillway/core'
import { plural, shortenDigests } from '../format'
import type { Fields } from './editor'
import { bounds } from './field-text'

const MAX_VALUES_NAMED = 3
const TOLD_ELSEWHERE = ['kind', 'name', 'resource', 'dryRun']

/** A field's value in a few words. */
function textOf(value: unknown): string {
  if (typeof value !== 'object' || value === null) return shortenDigests(String(value))
  if ('regex' in value) return `{ regex: ${String(value.regex)} }`
  const items: unknown[] = Array.isArray(value) ? value : Object.entries(value)
  const write = (item: unknown): string => (Array.isArray(item) ? item.map(textOf).join(': ') : textOf(item))
  return items.length > MAX_VALUES_NAMED ? plural(items.length, 'value') : items.map(write).join(', ')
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
      ? `${rule.limit}${rule.unit ? ` ${rule.unit}` : ''} per ${rule.window ?? rule.period}`
      : rule.kind === 'concurrency' && `${bounds.write(rule.limit)} at once`
  const told = lead ? [...TOLD_ELSEWHERE, 'limit', 'unit', 'window', 'period'] : TOLD_ELSEWHERE
  const rest = Object.entries(fields)
    .filter(([name]) => !told.includes(name))
    .map(([name, value]) => (value === true ? name : `${name} ${textOf(value)}`))
  return [lead, ...rest].filter(Boolean).join(' · ')
}
