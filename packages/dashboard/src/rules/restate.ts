// The page uses this too, so it imports nothing but types.
import type { RuleInForce } from '@spillway/core'

/** A second rule of one name, as a dry run beside a limit in code is, has a number after its label. */
export function withoutNumber(label: string): string {
  return label.replace(/ #\d+$/, '')
}

/** A rule in force, as the rule that would take its place. */
export function restate({ label, rule }: RuleInForce): Record<string, unknown> {
  if (rule.name === undefined) return { ...rule }
  const { by, ...rest }: Record<string, unknown> = { ...rule, name: withoutNumber(label) }
  // A limit that stands on a route has no pattern for its parameter to be in. An override inherits that `by`.
  const isInherited = JSON.stringify([by]).includes('"param.') && !JSON.stringify(rest.resource).includes('/')
  return by === undefined || isInherited ? rest : { ...rest, by }
}
