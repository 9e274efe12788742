import { toDuration } from '@spillway/core/internal'
import type { SkippedGroup } from '../logs/skipped-lines'
import { formatChange, formatCount, formatNumber, formatShare, formatTime } from '../output/format'
import type { Comparison, Difference, ReplayedRule, ReplayReport, RuleReport } from './report'

// The sentences and tables that the terminal's report and the page have in common.

/** A rule's name, with its plan, since rules of different plans may share a name. */
function nameOf({ name, plan }: RuleReport): string {
  return plan === undefined ? name : `${name} (plan ${plan})`
}

export function titleOf(rule: RuleReport): string {
  return rule.dryRun ? `${nameOf(rule)} (dry run)` : nameOf(rule)
}

function clientsOf(count: number, approximate: boolean | undefined): string {
  return `${approximate ? 'about ' : ''}${formatCount(count, 'client')}`
}

export function describeSpan({ requests, skipped, firstRequest, lastRequest }: ReplayReport): string {
  const unread = skipped > 0 ? ` (${formatCount(skipped, 'line')} skipped)` : ''
  return `${formatCount(requests, 'request')}${unread}, from ${formatTime(firstRequest)} to ${formatTime(lastRequest)} UTC`
}

/** Rows of a label, a number of requests and their share. */
export function totalsOf(report: ReplayReport): [string, string, string][] {
  const { requests, admitted, refused, failed, dryRunRefused, rules } = report
  const totals = [
    ['Admitted', admitted, true],
    ['Refused', refused, true],
    ['Failed', failed, failed > 0],
    ['Dry runs would refuse', dryRunRefused, rules.some(({ dryRun }) => dryRun)],
  ] as const
  return totals
    .filter(([, , isShown]) => isShown)
    .map(([label, count]) => [label, formatNumber(count), formatShare(count, requests)])
}

/** A warning that the totals leave some rules out, if they do. */
export function describeLeftOut({ rules, against }: ReplayReport): string | undefined {
  const count = [...rules, ...(against?.rules ?? [])].filter(({ notReplayed }) => notReplayed).length
  return count > 0 ? `The totals leave out ${formatCount(count, 'rule')} that the log has no data for.` : undefined
}

export function describeResult(rule: ReplayedRule): string {
  const { matched, refused, clientsRefused, approximate, dryRun } = rule
  if (matched === 0) return 'No request matched it.'
  const verb = dryRun ? 'Would refuse' : 'Refused'
  if (refused === 0) return `${verb} none of ${formatCount(matched, 'request')}.`
  const share = formatShare(refused, matched)
  return `${verb} ${formatNumber(refused)} of ${formatCount(matched, 'request')} (${share}), from ${clientsOf(clientsRefused, approximate)}.`
}

/** For a rule that has refused something. */
export function describeWhen(
  { firstRefusal, lastRefusal, refusedOverTime }: ReplayedRule,
  { timeline }: ReplayReport,
): string {
  const most = Math.max(...refusedOverTime)
  const mostAt = Date.parse(timeline.start) + refusedOverTime.indexOf(most) * timeline.stepMs
  return (
    `First at ${formatTime(firstRefusal!)}, last at ${formatTime(lastRefusal!)}. ` +
    `Most in the ${toDuration(timeline.stepMs)} from ${formatTime(mostAt)}: ${formatNumber(most)}.`
  )
}

/** Each kind of change, with a sentence about it. */
export function differencesOf({ newlyRefused, newlyAdmitted }: Comparison): [string, Difference][] {
  const describe = (label: string, { requests, clients, approximate }: Difference): string =>
    requests === 0
      ? `${label}: none.`
      : `${label}: ${formatCount(requests, 'request')}, from ${clientsOf(clients, approximate)}.`
  return [
    [describe('Newly refused', newlyRefused), newlyRefused],
    [describe('Newly admitted', newlyAdmitted), newlyAdmitted],
  ]
}

/** A table of what each rule refuses before and after, with its heading. Rules are paired by name. */
export function changesOf(report: ReplayReport, against: Comparison): string[][] {
  const byName = (rules: readonly RuleReport[]): Map<string, RuleReport> =>
    new Map(rules.map((rule) => [nameOf(rule), rule]))
  const [before, after] = [byName(against.rules), byName(report.rules)]
  const cell = (rule: RuleReport | undefined): string =>
    !rule
      ? '-'
      : rule.refused === null
        ? 'not replayed'
        : `${formatNumber(rule.refused)}${rule.dryRun ? ' (dry run)' : ''}`
  const rows = Array.from(new Set([...after.keys(), ...before.keys()]), (name) => {
    const [old, next] = [before.get(name), after.get(name)]
    const isKnown = old?.refused !== null && next?.refused !== null
    return [name, cell(old), cell(next), isKnown ? formatChange((next?.refused ?? 0) - (old?.refused ?? 0)) : '']
  })
  const total = [
    formatNumber(against.refused),
    formatNumber(report.refused),
    formatChange(report.refused - against.refused),
  ]
  return [['Refused by', 'Before', 'After', 'Change'], ...rows, ['All rules in force', ...total]]
}

export function describeSkipped({ count, reason }: SkippedGroup): string {
  return `Skipped lines that ${reason}: ${formatNumber(count)}`
}
