import { isDeepStrictEqual } from 'node:util'
import { ConfigError, type RuleInForce, type RuleSource, type Spillway } from '@spillway/core'
import { previewRules } from '@spillway/core/internal'
import { type Answer, MAX_LISTED, type Question } from '../protocol'
import { planOf, withoutNumber } from '../rules/in-force'
import { DirectSource } from './direct-source'

type Preview = Answer<'preview'>

function changesBetween(before: readonly RuleInForce[], after: readonly RuleInForce[]): Preview['changes'] {
  const placeOf = ({ label, rule }: RuleInForce): string => JSON.stringify([label, planOf(rule)])
  const left = Map.groupBy(before, placeOf)
  const changes = after.flatMap((next) => {
    const old = left.get(placeOf(next))?.shift()
    return old && isDeepStrictEqual(old.rule, next.rule) ? [] : { before: old, after: next }
  })
  return [...changes, ...[...left.values()].flat().map((old) => ({ before: old }))]
}

/** What would change here if a source gave other rules. It changes nothing. */
export function preview(spillway: Spillway, source: RuleSource, question: Question & { topic: 'preview' }): Preview {
  const names = new Set<string | undefined>(question.names)
  const hasName = ({ label, rule }: RuleInForce): boolean => names.has(rule.name) || names.has(withoutNumber(label))
  try {
    const asLast = source instanceof DirectSource && !source.isInUse
    const { inForce, warnings } = previewRules(spillway, source, question.rules, asLast)
    const changes = changesBetween(spillway.rules(), inForce)
    return {
      issues: [],
      changes: changes.slice(0, MAX_LISTED),
      changeCount: changes.length,
      named: inForce.filter(hasName).slice(0, MAX_LISTED),
      warnings: warnings.slice(0, MAX_LISTED),
    }
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error
    const issues = error.issues.slice(0, MAX_LISTED).map((issue) => ({ ...issue, path: [...issue.path] }))
    return { issues, changes: [], changeCount: 0, named: [], warnings: [] }
  }
}
