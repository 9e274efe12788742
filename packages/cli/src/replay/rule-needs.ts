import type { ActiveRule } from '@spillway/core'
import { type ResourcePattern, toMs } from '@spillway/core/internal'
import type { LogContents } from '../logs/log-contents'
import { formatCount } from '../output/format'

/** A rule that looks at less time than this is sensitive to where in its second a request came. */
const SHORT_WINDOW_MS = 10_000

function selectorsOf({ definition, selector }: ActiveRule): string[] {
  const by = ('by' in definition ? definition.by : undefined) ?? selector?.text
  const fairBy = 'fairBy' in definition ? definition.fairBy : undefined
  return [by, fairBy].flat().filter((each) => typeof each === 'string')
}

function needsDuration({ definition }: ActiveRule): boolean {
  return (
    ['slowerThan', 'maxConcurrency', 'maxResponseTime'].some((name) => name in definition) ||
    definition.kind === 'concurrency'
  )
}

function needsStatus({ definition }: ActiveRule): boolean {
  if (definition.kind === 'rate') return (definition.count ?? 'all') !== 'all'
  return definition.kind === 'breaker' && definition.slowerThan === undefined
}

/** The fields that a log must have for a rule to be replayed. */
export function fieldsNeededBy(rule: ActiveRule): string[] {
  const { caller, plan, unit = 'requests' } = rule.definition as { caller?: string; plan?: string; unit?: string }
  return [
    ...selectorsOf(rule).filter((selector) => !/^(resource$|param\.|arg\.)/.test(selector)),
    caller !== undefined && 'caller',
    plan !== undefined && 'plan',
    unit !== 'requests' && `cost.${unit}`,
    needsDuration(rule) && 'duration',
    needsStatus(rule) && 'status',
  ].filter((field) => field !== false)
}

function patternsOf(rule: ActiveRule): ResourcePattern[] {
  const others = rule.kind === 'rate' || rule.kind === 'concurrency' ? [rule.related, rule.entrance] : []
  return [rule.pattern, ...others].filter((pattern) => pattern !== undefined)
}

function whyLacking(field: string): string {
  if (/^(query|cookie)\./.test(field)) return `No line has ${field}.`
  const what = field === 'ip' ? 'an IP address' : field
  return `No line has ${what}. If the log has it elsewhere, give --field ${field}=SOURCE${field === 'duration' ? ':UNIT' : ''}.`
}

/** Why a rule cannot be replayed on a log, if it cannot. */
export function whyNotReplayed(rule: ActiveRule, log: LogContents, hasRoutes: boolean): string | undefined {
  const { definition, pattern } = rule
  const name = patternsOf(rule).find((each) => each.name !== undefined)?.name
  if (name !== undefined) {
    return `"${name}" is a name that the app's code uses, and a log has only routes. To try the rule on requests, give it a route or '*'.`
  }
  if (['maxEventLoopDelay', 'maxCpu', 'maxLoad'].some((threshold) => threshold in definition))
    return 'It depends on the load of the process, which a log does not have.'
  for (const selector of selectorsOf(rule)) {
    const isForeignParameter = selector.startsWith('param.') && !pattern.route?.parameters.includes(selector.slice(6))
    if (selector.startsWith('arg.') || isForeignParameter) return `It counts by ${selector}, which a log does not have.`
    if (selector === 'resource' && !hasRoutes && pattern.route?.open !== false)
      return `It counts each route separately, and a log does not have the app's routes. List them, as in --route '/users/:id'.`
  }
  const lacking = fieldsNeededBy(rule).find((field) => log.lacks(field))
  return lacking && whyLacking(lacking)
}

/** Why a rule that has matched no request cannot be said to refuse nothing, if that is so. */
export function whyNeverMatched({ pattern }: ActiveRule): string | undefined {
  if (!pattern.regex || pattern.text.includes('/')) return undefined
  return `Its regex matches no path. It may be for names that the app's code uses, and a log has only routes.`
}

function dependsOnBursts({ definition }: ActiveRule): boolean {
  if (definition.kind !== 'rate') return definition.kind === 'concurrency' || definition.kind === 'system'
  const { algorithm, window } = definition
  return algorithm === 'leaky-bucket' || (window !== undefined && toMs(window) < SHORT_WINDOW_MS)
}

/** What a replay does about times that are in whole seconds. */
export interface Timing {
  readonly isSpread: boolean
  readonly truncatesDurations: boolean
}

/** Where the replay of a rule may differ from what the rule would do live. */
export function caveatsOf(rule: ActiveRule, log: LogContents, { isSpread, truncatesDurations }: Timing): string[] {
  const { definition } = rule
  const overlaps = !truncatesDurations && log.withoutDuration < log.requests
  const isSensitive = dependsOnBursts(rule) || (overlaps && needsStatus(rule))
  return [
    isSensitive &&
      log.inWholeSeconds &&
      !isSpread &&
      'The log has whole seconds, so the requests of a second arrive together. For this rule that matters: --spread spaces them evenly.',
    selectorsOf(rule).includes('ip') &&
      log.withoutAddress > 0 &&
      `${formatCount(log.withoutAddress, 'request')} had no IP address, and counted as one client, "unknown".`,
    'maxKeys' in definition && 'Once it has maxKeys keys, it may evict different keys than it would live.',
    needsDuration(rule) &&
      log.withoutDuration > 0 &&
      `${formatCount(log.withoutDuration, 'request')} had no duration, and took no time.`,
    rule.kind === 'concurrency' &&
      rule.bounds !== undefined &&
      'Live, response times follow an automatic limit. Logged ones do not, so this is a rough guide.',
    'period' in definition && 'Quotas start empty, whatever clients had used before the log begins.',
  ].filter((caveat) => caveat !== false)
}
