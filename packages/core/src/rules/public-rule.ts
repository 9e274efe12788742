import type { ActiveRule } from './compile'
import { AddressRange } from '../keys/address'
import { digestOf, isDigest } from '../keys/mask'
import type { Fairness, Origin, Rule } from './rule'
import { listsSecrets } from './secret-values'

/** A rule in force, as plain data that is safe to show. */
export interface RuleInForce {
  /** What refusals and figures call it. */
  readonly label: string
  readonly origin: Origin
  /** Secret values are replaced by their digests, which mean the same. A `by` or `fairBy` that has a function is left out. */
  readonly rule: Rule
  /** Whether `by` was left out for having a function. */
  readonly byFunction: boolean
}

/** Describes a rule without giving away its secrets. */
export function describeRule({ definition, label, selector, clients }: ActiveRule, origin: Origin): RuleInForce {
  const byFunction = selector !== undefined && selector.functions.length > 0
  const masked = listsSecrets(definition)
  const hide = (value: string | number, by = selector): string => {
    const text = String(value)
    return isDigest(text) || AddressRange.parse(text) ? text : digestOf(by?.normalize(text) ?? text)
  }
  const fields = Object.entries(definition).flatMap(([name, value]: [string, unknown]): [string, unknown][] => {
    if (value === undefined || (name === 'by' && byFunction)) return []
    if (name === 'fairBy' && clients!.selector.functions.length > 0) return []
    if (name === 'weights' && listsSecrets({ ...definition, by: (definition as Fairness).fairBy })) {
      return [
        [
          name,
          Object.fromEntries(
            Object.entries(value as object).map(([key, weight]) => [hide(key, clients!.selector), weight]),
          ),
        ],
      ]
    }
    if (masked && (name === 'allow' || name === 'deny')) return [[name, (value as string[]).map((it) => hide(it))]]
    if (!masked || name !== 'overrides') return [[name, value]]
    return [[name, Object.fromEntries(Object.entries(value as object).map(([key, limit]) => [hide(key), limit]))]]
  })
  return { label, origin, rule: Object.fromEntries(fields) as unknown as Rule, byFunction }
}
