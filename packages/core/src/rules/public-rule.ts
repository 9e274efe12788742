import { type ActiveRule, isFlowRule } from './compile'
import type { Origin, Rule } from './rule'
import { digestsOf, replaceListed } from './secret-values'

/** A rule in force, as plain data that is safe to show. */
export interface RuleInForce {
  /** What refusals and statistics call it. */
  readonly label: string
  readonly origin: Origin
  /** Secret values are replaced by their digests, which mean the same. A `by` or `fairBy` that has a function is left out. */
  readonly rule: Rule
  /** Whether `by` was left out for having a function. */
  readonly byFunction: boolean
  /** Set for a limit of a limiter: that limiter's name. */
  readonly limiter?: string
}

/** Describes a rule without giving away its secrets. */
export function describeRule(active: ActiveRule, origin: Origin): RuleInForce {
  const { definition, label, selector, clients } = active
  const limiter = isFlowRule(active) ? active.limiter : undefined
  const byFunction = selector !== undefined && selector.functions.length > 0
  const leftOut = [byFunction && 'by', clients?.selector.functions.length && 'fairBy']
  const hidden = replaceListed(definition, digestsOf(definition))
  const fields = Object.entries(hidden).filter(([name, value]) => value !== undefined && !leftOut.includes(name))
  return {
    label,
    origin,
    rule: Object.fromEntries(fields) as unknown as Rule,
    byFunction,
    ...(limiter !== undefined && { limiter }),
  }
}
