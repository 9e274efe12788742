import type { SkippedGroup } from '../logs/skipped-lines'
import { formatNumber } from '../output/format'
import { printable } from '../output/printable'
import { formatTable } from '../output/table'
import type { ClientCount, Comparison, ReplayReport, RuleReport } from './report'
import {
  changesOf,
  describeLeftOut,
  describeResult,
  describeSkipped,
  describeSpan,
  describeWhen,
  differencesOf,
  titleOf,
  totalsOf,
} from './wording'

const CLIENTS_SHOWN = 5

function indented(line: string): string {
  return `  ${printable(line)}`
}

function clientLines(clients: readonly ClientCount[]): string[] {
  const rows = clients.slice(0, CLIENTS_SHOWN).map(({ key, refused }) => [`  ${key}`, formatNumber(refused)])
  return rows.length > 0 ? [formatTable(rows)] : []
}

function ruleLines(rule: RuleReport, report: ReplayReport): string[] {
  const heading = [printable(titleOf(rule)), indented(rule.description)]
  if (rule.notReplayed !== undefined) return [...heading, indented(`Not replayed. ${rule.notReplayed}`)]
  return [
    ...heading,
    indented(describeResult(rule)),
    ...(rule.refused > 0 ? [indented(describeWhen(rule, report))] : []),
    ...clientLines(rule.topClients),
    ...rule.caveats.map((caveat) => indented(`Note: ${caveat}`)),
  ]
}

function comparisonLines(report: ReplayReport, against: Comparison): string[] {
  return [
    printable(`Against ${against.file}`),
    formatTable(changesOf(report, against)),
    '',
    ...differencesOf(against).flatMap(([sentence, { topClients }]) => [indented(sentence), ...clientLines(topClients)]),
  ]
}

/** The paragraphs about skipped lines, and the notes. */
export function formatRemarks({ skippedLines, notes }: ReplayReport): string[] {
  const skipped = (group: SkippedGroup): string[] => [
    describeSkipped(group),
    ...group.examples.map(({ file, line, text }) => indented(`${file}:${line}: ${text}`)),
  ]
  return [...skippedLines.map((group) => skipped(group).join('\n')), ...notes.map((note) => printable(`Note: ${note}`))]
}

/** A report for a terminal. */
export function formatText(report: ReplayReport): string {
  const paragraphs = [
    [describeSpan(report), formatTable(totalsOf(report)), describeLeftOut(report) ?? []].flat(),
    ...report.rules.map((rule) => ruleLines(rule, report)),
    ...(report.against ? [comparisonLines(report, report.against)] : []),
  ]
  return [...paragraphs.map((lines) => lines.join('\n')), ...formatRemarks(report)].join('\n\n')
}
