import { REQUESTS } from '../algorithms/cost'
import type { ConfigIssue } from '../config/config-error'
import { show } from '../config/options'
import { type Owner, spanOf, unitOf } from './identity'
import { inheritedBy, type LabelledLimit, validateLimit } from './limits'
import {
  dropsPeriod,
  KEEPS_PERIOD,
  type LayeredRule,
  refusedOverride,
  refusesUnequal,
  replaces,
  validateMerged,
} from './overrides'
import type { FlowRule } from './rule'

/** A limit as it is in force: as declared, or changed by an override. */
export type LayeredLimit = LabelledLimit & LayeredRule<FlowRule>

/** What an override does to the limits of one plan. */
interface Match {
  /** The limit whose fields it keeps. */
  readonly target: LayeredLimit
  /** The limits whose place it takes. */
  readonly replaced: readonly LayeredLimit[]
  readonly label: string
}

const OF_ALGORITHM = ['cells', 'burst', 'reserve', 'maxWait']
const NOT_OF_LIMIT = ['kind', 'resource', 'plan']

function hasPeriod(rule: FlowRule): boolean {
  return rule.kind === 'rate' && rule.period !== undefined
}

function without(fields: object, names: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).filter(([name]) => !names.includes(name)))
}

/** An override changes the fields that it gives, and keeps the place, the identity and the other fields of the limit. */
function merge(limit: FlowRule, override: FlowRule): object {
  const given = { ...override, dryRun: override.dryRun, name: limit.name }
  if (limit.kind !== 'rate' || override.kind !== 'rate') {
    return { ...without({ ...limit, ...given }, [...NOT_OF_LIMIT, 'limit']), concurrency: override.limit }
  }
  const sameAlgorithm = override.algorithm === undefined || override.algorithm === (limit.algorithm ?? 'sliding-window')
  return without({ ...inheritedBy(given, without(limit, sameAlgorithm ? [] : OF_ALGORITHM)), ...given }, NOT_OF_LIMIT)
}

/**
 * One that has a limit's label changes that limit. One that has the limiter's name changes the limit with the same window
 * or period. If there is none, it stands in for all those with windows or, if it has a period, beside them.
 */
function matchIn(limits: readonly LayeredLimit[], override: FlowRule, limiter: string): Match | undefined {
  const alike = limits.filter(({ rule }) => rule.kind === override.kind && unitOf(rule) === unitOf(override))
  const isForLimiter = override.name === limiter
  const exact =
    alike.find(
      ({ label, rule }) => label === override.name && (!isForLimiter || hasPeriod(rule) === hasPeriod(override)),
    ) ?? alike.find(({ rule }) => isForLimiter && spanOf(rule) === spanOf(override))
  if (exact) return { target: exact, replaced: [exact], label: exact.label }
  const windows = alike.filter(({ rule }) => !hasPeriod(rule))
  const target = isForLimiter && (windows[0] ?? alike[0])
  return target ? { target, replaced: hasPeriod(override) ? [] : windows, label: limiter } : undefined
}

/** Leaves out each override that a later one of its name, kind, unit and plan takes the place of. */
export function latestOf(overrides: readonly LayeredRule<FlowRule>[]): LayeredRule<FlowRule>[] {
  const result: LayeredRule<FlowRule>[] = []
  const places = new Map<string, number>()
  for (const override of overrides) {
    const { rule } = override
    const key = JSON.stringify([rule.name, rule.kind, unitOf(rule), rule.plan])
    const place = places.get(key)
    if (place === undefined) places.set(key, result.push(override) - 1)
    else result[replaces(rule, result[place]!.rule) ? place : result.length] = override
  }
  return result
}

/** What is wrong with an override that has a limiter's name or label, and has found no limit. */
export function unmatched(override: FlowRule): ConfigIssue {
  const { kind, plan } = override
  const limit = kind === 'rate' ? `rate limit on ${unitOf(override) ?? REQUESTS}` : 'concurrency limit'
  const message = `it changes only a ${limit}${plan === undefined ? '' : ` in the plan ${show(plan)}`}, and none has that name. Give the limit's own kind, unit and plan.`
  return refusedOverride(override, 'name', message)
}

/**
 * Applies overrides to the limits of one limiter. One that cannot be applied is left out, and its faults are added to `issues`.
 * @param matched Gets the overrides that have found a limit.
 */
export function overrideLimits(
  owner: Owner,
  limits: readonly LabelledLimit[],
  overrides: readonly LayeredRule<FlowRule>[],
  issues: ConfigIssue[],
  matched: Set<LayeredRule>,
): LayeredLimit[] {
  let result = limits.map((limit): LayeredLimit => ({ ...limit, origin: 'declared' }))
  const dryRuns: LayeredLimit[] = []
  for (const layered of overrides) {
    const { rule: override, origin } = layered
    const inPlan = result.filter(({ rule }) => (override.plan ?? rule.plan) === rule.plan)
    const matches = [...Map.groupBy(inPlan, ({ rule }) => rule.plan).values()].flatMap(
      (plan) => matchIn(plan, override, owner.name) ?? [],
    )
    if (matches.length > 0) matched.add(layered)
    if (
      refusesUnequal(
        override,
        matches.map(({ target }) => target.rule),
        issues,
      )
    )
      continue
    for (const { target, replaced, label } of matches) {
      const isTrial = !replaces(override, target.rule)
      if (!isTrial && replaced.some(({ rule }) => dropsPeriod(override, rule))) {
        issues.push(refusedOverride(override, 'period', KEEPS_PERIOD))
        continue
      }
      const merged = merge(target.rule, override)
      const rule = validateMerged(override.name!, issues, (found) =>
        validateLimit(merged, owner, target.rule.plan, [], found),
      )
      if (!rule) continue
      const limit = { label, rule, origin }
      if (isTrial) dryRuns.push(limit)
      else if (replaced.length === 0) result.push(limit)
      else result = result.flatMap((each) => (each === replaced[0] ? limit : replaced.includes(each) ? [] : each))
    }
  }
  return [...result, ...dryRuns]
}
