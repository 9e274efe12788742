import type { CallKind, ChartsView, Points, RulePoints } from '../api-types'
import type { Hub } from './hub'
import { CHART_SECONDS, type Ring } from './ring'
import type { Selection } from './selection'
import { COLUMN } from './timeline'
import { AUTO, VITAL } from './traffic'

/** Past this many, the rules that refused least share a line. */
const MAX_RULE_LINES = 6
const MAX_AUTO_LIMITS = 12
/** About how long a cluster takes to report. */
const REPORTING_MS = 300

/** The last five minutes of one of a selection's resources, or of all its calls of one kind: requests, if it has any. */
export function chartsOf(hub: Hub, selection: Selection, resource: string | undefined, wanted?: string): ChartsView {
  const { app, picked, traffic, second: until } = selection
  const { vitals } = traffic
  const kinds = traffic.kindsAt(until)
  const total: CallKind = wanted === 'calls' || wanted === 'requests' ? wanted : (kinds[0] ?? 'requests')
  const timeline = resource === undefined ? traffic.totals[total] : traffic.resources.get(resource)
  const endsAt = Math.round(Date.now() - hub.msSince(until))
  const seconds = Array.from({ length: CHART_SECONDS }, (_, i) => until - CHART_SECONDS + 1 + i)
  const kept = resource === undefined ? CHART_SECONDS : traffic.resourceSeconds
  const points = (read: (second: number) => number): Points =>
    seconds.map((second) => {
      const value = second > until - kept && vitals.get(second, VITAL.reports) > 0 ? read(second) : NaN
      return Number.isFinite(value) ? Math.round(value * 1_000) / 1_000 : null
    })
  const get = (second: number, column: number): number => timeline?.get(second, column) ?? 0
  const column = (index: number): Points => points((second) => get(second, index))

  const ruleLines = (rings: ReadonlyMap<string, Ring> | undefined, dryRun: boolean): RulePoints[] => {
    const ranked = [...(rings ?? [])]
      .map(([rule, ring]) => ({ rule, ring, count: seconds.reduce((sum, second) => sum + ring.get(second), 0) }))
      .sort((one, other) => other.count - one.count)
    const rest = ranked.length > MAX_RULE_LINES ? ranked.splice(MAX_RULE_LINES - 1) : []
    const lines = ranked
      .sort((one, other) => one.rule.localeCompare(other.rule))
      .map(({ rule, ring }) => ({ rule, dryRun, points: points((second) => ring.get(second)) }))
    if (rest.length === 0) return lines
    const others = points((second) => rest.reduce((sum, { ring }) => sum + ring.get(second), 0))
    return [...lines, { rule: `${rest.length} other rules`, dryRun, points: others }]
  }

  return {
    of: resource === undefined ? total : timeline?.inbound ? 'requests' : 'calls',
    kinds,
    endsAt,
    nextInMs: Math.max(100, Math.round(REPORTING_MS - hub.msSince(until + 1))),
    admitted: column(COLUMN.admitted),
    refused: column(COLUMN.refused),
    errors: column(COLUMN.errors),
    completed: column(COLUMN.completed),
    inFlight: column(COLUMN.inFlight),
    meanMs: points((second) => get(second, COLUMN.sumMs) / get(second, COLUMN.completed)),
    p95Ms: points((second) => get(second, COLUMN.p95Ms) || NaN),
    byRule: [...ruleLines(timeline?.refusedBy, false), ...ruleLines(timeline?.dryRunBy, true)],
    autoLimits: Array.from(traffic.autoLimits, ([rule, ring]) => ({
      rule,
      limit: points((second) => ring.get(second, AUTO.limit) || NaN),
      inFlight: points((second) => (ring.get(second, AUTO.limit) ? ring.get(second, AUTO.inFlight) : NaN)),
    })).slice(0, MAX_AUTO_LIMITS),
    instances: seconds.map((second) => vitals.get(second, VITAL.reports)),
    missing: (picked ? [picked] : [...app.instances.values()])
      .filter(({ health }) => health === 'gone' || health === 'late')
      .map(({ name, health, reported }) => ({ name, health, since: endsAt - (until - reported) * 1_000 })),
    eventLoopDelayMs: points((second) => vitals.get(second, VITAL.maxDelayMs)),
    maxCpu: points((second) => vitals.get(second, VITAL.maxCpu)),
    meanCpu: points((second) => vitals.get(second, VITAL.sumCpu) / vitals.get(second, VITAL.reports)),
  }
}
