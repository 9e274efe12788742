import { toDuration } from '../../time/duration'
import { field } from '../../config/fields'
import type { Rule } from '../../rules/rule'
import { check, COMMON_FIELDS, fail, text, validated } from './reader'

const OFF = -1

const THRESHOLD_FIELDS = {
  qps: field.optional(field.number(OFF)),
  maxThread: field.optional(field.number(OFF)),
  avgRt: field.optional(field.number(OFF)),
  highestSystemLoad: field.optional(field.number(OFF)),
  highestCpuUsage: field.optional(field.number(OFF, 1)),
}

const FIELDS = {
  ...COMMON_FIELDS,
  resource: text(),
  ...THRESHOLD_FIELDS,
  // The name of `highestSystemLoad` in what older dashboards store.
  avgLoad: THRESHOLD_FIELDS.highestSystemLoad,
}

type Name = keyof typeof THRESHOLD_FIELDS

/** The thresholds that a `SystemRule` has switched on. */
export type Thresholds = Partial<Record<Name, number>>

function toRule({ qps, maxThread, avgRt, highestSystemLoad, highestCpuUsage }: Thresholds): Rule {
  return validated({
    kind: 'system',
    maxRate: qps,
    maxConcurrency: maxThread,
    maxResponseTime: avgRt === undefined ? undefined : toDuration(avgRt),
    maxLoad: highestSystemLoad,
    maxCpu: highestCpuUsage,
  })
}

/** Reads a `SystemRule`. */
export function systemThresholds(input: unknown): Thresholds {
  const given = check(FIELDS, input)
  const rule = { ...given, highestSystemLoad: given.highestSystemLoad ?? given.avgLoad }
  const names = Object.keys(THRESHOLD_FIELDS) as Name[]
  const on = names.filter((name) => (rule[name] ?? OFF) >= 0)
  if (on.length === 0) fail([], `it sets none of ${names.join(', ')}.`, 'ERR_SPILLWAY_MISSING_OPTION')
  const thresholds = Object.fromEntries(on.map((name) => [name, rule[name]]))
  // Validated here, so that a fault is reported against this rule and not the merged one.
  toRule(thresholds)
  return thresholds
}

/** One rule with the lowest value of each threshold, as Sentinel has it; none for an empty list. */
export function systemRules(all: readonly Thresholds[]): Rule[] {
  const lowest: Thresholds = {}
  for (const [name, value] of all.flatMap((thresholds) => Object.entries(thresholds) as [Name, number][])) {
    lowest[name] = Math.min(lowest[name] ?? Infinity, value)
  }
  return all.length > 0 ? [toRule(lowest)] : []
}
