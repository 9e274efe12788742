import { isDeepStrictEqual } from 'node:util'
import { REQUESTS } from '../algorithms/cost'
import type { ConfigIssue } from '../config/config-error'
import { show } from '../config/options'
import { planIn, spanOf, unitOf } from './identity'
import type { Fairness, FlowRule, Origin, RateRule, Rule } from './rule'
import { type Valid, validateRule } from './validate'

/** A rule, and where it came from. */
export interface LayeredRule<R extends Rule = Rule> {
  readonly rule: Valid<R>
  readonly origin: Origin
}

/** A dry run tries a change beside the rule in force. It never switches that rule off. */
export function replaces(later: Rule, earlier: Rule): boolean {
  return !later.dryRun || earlier.dryRun === true
}

function hasFunction(rule: Rule, option: 'by' | 'fairBy'): boolean {
  return [Reflect.get(rule, option)].flat().some((selector) => typeof selector === 'function')
}

/** Puts each dry run after the rule in force that has its name, which would otherwise take its place. */
export function withTrialsLast(rules: readonly Valid[]): Valid[] {
  const enforced = new Set(rules.filter(({ dryRun }) => !dryRun).map(({ name }) => name))
  const isTrial = ({ dryRun, name }: Rule): boolean => dryRun === true && name !== undefined && enforced.has(name)
  return [...rules.filter((rule) => !isTrial(rule)), ...rules.filter(isTrial)]
}

/** Runs a check of what an override makes of a rule in code. Gives nothing if that is no valid rule. */
export function validateMerged<R>(
  name: string,
  issues: ConfigIssue[],
  check: (found: ConfigIssue[]) => R,
): R | undefined {
  const found: ConfigIssue[] = []
  const rule = check(found)
  const location = `the override of ${JSON.stringify(name)}, with the fields that it keeps from code`
  for (const issue of found) issues.push({ ...issue, location })
  return found.length === 0 ? rule : undefined
}

/** Why an override cannot be applied. */
export function refusedOverride({ name }: Rule, field: string, message: string): ConfigIssue {
  return {
    code: 'ERR_SPILLWAY_CONFLICTING_OPTIONS',
    path: [field],
    message,
    location: `the override of ${JSON.stringify(name)}`,
  }
}

export const KEEPS_PERIOD =
  'it would remove a limit with a period, and what customers have used of it. Give the same period, or another name.'

/** Whether a rule has a period, and one that takes its place has another or none. */
export function dropsPeriod(later: Rule, earlier: Rule): boolean {
  return earlier.kind === 'rate' && earlier.period !== undefined && spanOf(later) !== earlier.period
}

/** Whether the rules that an override without a `plan` matches differ in more than theirs. */
export function refusesUnequal(override: Rule, targets: readonly FlowRule[], issues: ConfigIssue[]): boolean {
  const [first, ...others] = targets.map((rule) => ({ ...rule, plan: undefined }))
  if (others.every((other) => isDeepStrictEqual(other, first))) return false
  const plans = targets.map(({ plan }) => show(plan)).join(', ')
  issues.push(
    refusedOverride(override, 'plan', `it matches limits that differ, in the plans ${plans}. Give the plan to change.`),
  )
  return true
}

/** What a later rule makes of an earlier one of its name. */
function supersede(earlier: Rule, later: Valid, issues: ConfigIssue[]): Valid | undefined {
  if (replaces(later, earlier) && dropsPeriod(later, earlier))
    return void issues.push(refusedOverride(later, 'period', KEEPS_PERIOD))
  if (earlier.kind !== later.kind || unitOf(earlier) !== unitOf(later)) {
    const unit = earlier.kind === 'rate' ? ` on ${unitOf(earlier) ?? REQUESTS}` : ''
    const message = `it changes only a rule of its own kind and unit, and that name belongs to a rule of kind ${earlier.kind}${unit}. Give it another name.`
    return void issues.push(refusedOverride(later, earlier.kind === later.kind ? 'unit' : 'kind', message))
  }
  // A file cannot hold a function, so a rule that names no `by` keeps the one in code.
  const by = hasFunction(earlier, 'by') && !('by' in later) && { by: (earlier as RateRule).by }
  const fairBy = hasFunction(earlier, 'fairBy') && !('fairBy' in later) && { fairBy: (earlier as Fairness).fairBy }
  const plan = planIn(earlier) !== planIn(later) && { plan: planIn(earlier) }
  return by || fairBy || plan
    ? validateMerged(later.name!, issues, (found) => validateRule({ ...later, ...by, ...fairBy, ...plan }, [], found))
    : later
}

/**
 * Lays rules over one another: each takes the place of an earlier one that has its name and its plan or, if it has no plan,
 * of those in all plans. One that cannot is left out, and its faults are added to `issues`.
 */
export function overlay(layers: readonly LayeredRule[], issues: ConfigIssue[]): LayeredRule[] {
  const result: LayeredRule[] = []
  /** By name, then by plan. */
  const places = new Map<string, Map<string | undefined, number>>()
  for (const { rule, origin } of layers) {
    const plan = planIn(rule)
    const byPlan = rule.name === undefined ? undefined : places.get(rule.name)
    const taken = !byPlan ? [] : plan === undefined ? [...byPlan.values()] : [byPlan.get(plan) ?? []].flat()
    if (plan !== undefined && byPlan?.has(undefined) && !rule.dryRun) {
      issues.push(
        refusedOverride(rule, 'plan', 'the rule of that name is for all plans. Leave plan out, or give another name.'),
      )
    } else if (taken.length === 0) {
      const place = result.push({ rule, origin }) - 1
      if (rule.name !== undefined)
        places.set(rule.name, (byPlan ?? new Map<string | undefined, number>()).set(plan, place))
    } else if (
      taken.length === 1 ||
      !refusesUnequal(
        rule,
        taken.map((place) => result[place]!.rule as FlowRule),
        issues,
      )
    ) {
      for (const place of taken) {
        const earlier = result[place]!.rule
        const merged = supersede(earlier, rule, issues)
        if (merged) result[replaces(rule, earlier) ? place : result.length] = { rule: merged, origin }
      }
    }
  }
  return result
}
