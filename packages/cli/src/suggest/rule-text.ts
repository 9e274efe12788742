import type { RateRule } from '@spillway/core'
import { dump } from 'js-yaml'
import { formatCount, formatNumber } from '../output/format'
import { printable } from '../output/printable'
import type { ReplayedRule, ReplayReport } from '../replay/report'
import { describeResult, describeSpan } from '../replay/wording'
import { quantile } from './choose-limits'

/** A suggested rule, and the peaks of its clients in rising order. */
export interface Suggestion {
  readonly rule: RateRule
  readonly peaks: readonly number[]
}

/** The clients that the peaks were taken from. */
export interface ClientTotals {
  readonly clients: number
  readonly refused: number
  /** How many clients each one stands for. More than 1 if they are a sample. */
  readonly weight: number
}

const CLIENTS_SHOWN = 3

function comment(lines: readonly string[]): string {
  return lines.map((line) => `# ${printable(line)}`.trimEnd()).join('\n')
}

function evidenceFor({ rule, peaks }: Suggestion, result: ReplayedRule, { weight }: ClientTotals): string[] {
  const at = (share: number): string => formatNumber(quantile(peaks, share))
  const top = result.topClients.slice(0, CLIENTS_SHOWN).map(({ key, refused }) => `${key} (${formatNumber(refused)})`)
  return [
    `${weight > 1 ? 'About ' : ''}${formatCount(peaks.length * weight, 'client')}. Most requests of each in ${rule.window}: ` +
      `median ${at(0.5)}, 99th percentile ${at(0.99)}, 99.9th ${at(0.999)}, highest ${at(1)}${weight > 1 ? ' in the sample' : ''}.`,
    describeResult(result),
    ...(top.length > 0 ? [`Most refused: ${top.join(', ')}.`] : []),
  ]
}

function headingOf(report: ReplayReport, { clients, refused, weight }: ClientTotals): string[] {
  const about = weight > 1 ? 'about ' : ''
  return [
    `Suggested from ${describeSpan(report)}.`,
    `As dry runs, these rules would have reported ${formatCount(report.dryRunRefused, 'request')}, ` +
      `from ${about}${formatNumber(refused * weight)} of ${about}${formatCount(clients * weight, 'client')}.`,
    'The aim is one client in a thousand. Each limit is the most that any of the other clients sent, with no margin.',
    'Counts are as the rules make them: a sliding window counts a request for up to 1% longer than its window.',
    ...(clients < 1_000
      ? ['The log has few clients, so these numbers are rough. Use a longer log if you have one.']
      : []),
    '',
    'They are dry runs, which refuse nothing. Try replay --enforce, watch them on live traffic, then remove dryRun.',
  ]
}

/**
 * Writes a rule file, with the evidence for each number in comments.
 * @param report Of a replay of these rules.
 */
export function formatSuggestions(
  suggestions: readonly Suggestion[],
  report: ReplayReport,
  totals: ClientTotals,
): string {
  const entries = suggestions.map((suggestion, place) => {
    const evidence = evidenceFor(suggestion, report.rules[place] as ReplayedRule, totals)
    return `${comment(evidence)}\n${dump([suggestion.rule], { lineWidth: -1 }).trimEnd()}`.replace(/^/gm, '  ')
  })
  return `${comment(headingOf(report, totals))}\nversion: 1\nrules:\n${entries.join('\n\n')}`
}
