import { toMs } from '../time/duration'
import type { RateRule, Rule } from './rule'

/** A rule, and where it came from. */
export interface LayeredRule<R extends Rule = Rule> {
  readonly rule: R
  /** `declared` by an adapter or decorator, given in `code` to the engine, or read from a `source`. */
  readonly origin: 'declared' | 'code' | 'source'
}

/** A limit of a `rateLimit()` or `@RateLimit()`, with the label that it goes by. */
export interface LabelledLimit extends LayeredRule<RateRule> {
  readonly label: string
}

/** A dry run tries a change beside the rule in force. It never switches that rule off. */
function replaces(later: Rule, earlier: Rule): boolean {
  return !later.dryRun || earlier.dryRun === true
}

function hasKeyFunction(rule: Rule): boolean {
  return 'by' in rule && [rule.by].flat().some((selector) => typeof selector === 'function')
}

/** Puts each dry run after the rule in force that has its name, which would otherwise take its place. */
export function withTrialsLast(rules: readonly Rule[]): Rule[] {
  const enforced = new Set(rules.filter(({ dryRun }) => !dryRun).map(({ name }) => name))
  const isTrial = ({ dryRun, name }: Rule): boolean => dryRun === true && name !== undefined && enforced.has(name)
  return [...rules.filter((rule) => !isTrial(rule)), ...rules.filter(isTrial)]
}

/** Lays rules over one another: each takes the place of an earlier one that has its name. */
export function overlay(layers: readonly LayeredRule[]): LayeredRule[] {
  const result: LayeredRule[] = []
  const places = new Map<string, number>()
  for (let layered of layers) {
    const { rule } = layered
    const place = rule.name === undefined ? undefined : places.get(rule.name)
    const earlier = place === undefined ? undefined : result[place]!.rule
    // A file cannot hold a function, so a rule that names no `by` keeps the one in code.
    if (earlier?.kind === rule.kind && hasKeyFunction(earlier) && !('by' in rule)) {
      layered = { ...layered, rule: { ...rule, by: (earlier as RateRule).by } as Rule }
    }
    if (earlier && replaces(rule, earlier)) result[place!] = layered
    else if (rule.name !== undefined && !earlier) places.set(rule.name, result.push(layered) - 1)
    else result.push(layered)
  }
  return result
}

/** An override changes the fields that it gives, and keeps the place, the identity and the other fields of the limit. */
function merge({ rule: limit, label }: LabelledLimit, { rule, origin }: LayeredRule<RateRule>): LabelledLimit {
  const { cells, burst, reserve, maxWait, ...general } = limit
  const sameAlgorithm = rule.algorithm === undefined || rule.algorithm === (limit.algorithm ?? 'sliding-window')
  const inherited = sameAlgorithm ? { ...general, cells, burst, reserve, maxWait } : general
  return {
    label,
    origin,
    rule: { ...inherited, ...rule, dryRun: rule.dryRun, name: limit.name, resource: limit.resource },
  }
}

/**
 * Applies overrides to the limits of one limiter. One that has a limit's label changes that limit. One that has the
 * limiter's name changes the limit with the same window or, if there is none, stands in for them all.
 */
export function overrideLimits(
  name: string,
  limits: readonly LabelledLimit[],
  overrides: readonly LayeredRule<RateRule>[],
): LabelledLimit[] {
  let result = [...limits]
  const dryRuns: LabelledLimit[] = []
  for (const override of overrides) {
    const { rule } = override
    const exact =
      result.find(({ label }) => label === rule.name) ??
      (rule.name === name ? result.find((limit) => toMs(limit.rule.window) === toMs(rule.window)) : undefined)
    const target = exact ?? (rule.name === name ? result[0] : undefined)
    if (!target) continue
    const merged = merge(exact ?? { ...target, label: name }, override)
    if (!replaces(rule, target.rule)) dryRuns.push(merged)
    else result = exact ? result.with(result.indexOf(exact), merged) : [merged]
  }
  return [...result, ...dryRuns]
}
