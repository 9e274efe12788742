import { ConfigError, type ConfigIssue } from '../config/config-error'
import { MAX_ISSUES } from '../config/options'
import { unitOf } from '../rules/identity'
import type { Rule } from '../rules/rule'
import { lacksMethod, type Store } from '../stores/store'

const NEEDS_STORE =
  'it needs a store, since a restart must not refill it. Give one such as sqliteStore(db), or new MemoryStore() to accept that loss.'

function issuesOf(rule: Rule, store: Store | undefined, path: ConfigIssue['path']): ConfigIssue[] {
  if (rule.kind !== 'rate' || rule.local) return []
  if (!store)
    return rule.period ? [{ code: 'ERR_SPILLWAY_MISSING_OPTION', path: [...path, 'period'], message: NEEDS_STORE }] : []
  const needs = [
    ['period', 'credit', rule.period !== undefined],
    [rule.period ? 'period' : 'unit', 'refund', (rule.period ?? unitOf(rule)) !== undefined],
    ['banFor', 'ban', Array.isArray(rule.banFor) && rule.banFor.length > 1],
  ] as const
  return needs
    .filter(([, method, isNeeded]) => isNeeded && !store[method])
    .map(([name, method]) => lacksMethod(method, [...path, name]))
}

/** Throws a `ConfigError` for rules that their store cannot count as they say. */
export function assertSupported(
  subject: string,
  rules: readonly Rule[],
  store: Store | undefined,
  pathOf: (index: number) => ConfigIssue['path'],
): void {
  const issues = rules.flatMap((rule, i) => issuesOf(rule, store, pathOf(i)))
  if (issues.length > 0)
    throw new ConfigError(
      subject,
      [...new Map(issues.map((issue) => [JSON.stringify(issue), issue])).values()].slice(0, MAX_ISSUES),
    )
}
