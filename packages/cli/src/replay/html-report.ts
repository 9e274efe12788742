import type { SkippedGroup } from '../logs/skipped-lines'
import { formatNumber } from '../output/format'
import { Html, html } from '../output/html'
import { chart } from './chart'
import type { ClientCount, Comparison, ReplayedRule, ReplayReport, RuleReport } from './report'
import { REPORT_STYLE } from './report-style'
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

function table([heading = [], ...rows]: readonly (readonly string[])[], className: string): Html {
  return html`<table class="${className}">
    <tr>
      ${heading.map((cell) => html`<th>${cell}</th>`)}
    </tr>
    ${rows.map(
      (row) =>
        html`<tr>
          ${row.map((cell) => html`<td>${cell}</td>`)}
        </tr>`,
    )}
  </table>`
}

function clientTable(clients: readonly ClientCount[]): Html | false {
  const rows = clients.map(({ key, refused }) => [key, formatNumber(refused)])
  return rows.length > 0 && table([['Top clients', 'Requests'], ...rows], 'clients')
}

function note(text: string | undefined): Html | false {
  return text !== undefined && html`<p class="note">${text}</p>`
}

function result(rule: ReplayedRule, report: ReplayReport): Html {
  const [label, colour] = rule.dryRun ? (['Would refuse', 'trial'] as const) : (['Refused', 'refused'] as const)
  return html`<p><b>${describeResult(rule)}</b></p>
    ${rule.caveats.map(note)}
    ${
      rule.refused > 0 && [
        html`<p>${describeWhen(rule, report)}</p>`,
        chart({ label, colour, counts: rule.refusedOverTime }, report),
        clientTable(rule.topClients),
      ]
    }`
}

function ruleSection(rule: RuleReport, report: ReplayReport): Html {
  return html`<section>
    <h3>${titleOf(rule)}</h3>
    <p class="muted"><code>${rule.description}</code></p>
    ${rule.notReplayed === undefined ? result(rule, report) : note(`Not replayed. ${rule.notReplayed}`)}
  </section>`
}

function comparison(report: ReplayReport, against: Comparison): Html {
  const max = Math.max(...against.refusedOverTime, ...report.refusedOverTime)
  return html`<h2>Against ${against.file}</h2>
    <section>
      ${table(changesOf(report, against), 'changes')}
      ${
        max > 0 && [
          chart({ label: 'Refused before,', colour: 'refused', counts: against.refusedOverTime, max }, report),
          chart({ label: 'Refused after,', colour: 'refused', counts: report.refusedOverTime, max }, report),
        ]
      }
      ${differencesOf(against).map(([sentence, { topClients }]) => [html`<p><b>${sentence}</b></p>`, clientTable(topClients)])}
    </section>`
}

function skippedSection(group: SkippedGroup): Html {
  return html`<section>
    <h3>${describeSkipped(group)}</h3>
    ${group.examples.map(({ file, line, text }) => html`<p><span class="muted">${file}:${line}</span> <code>${text}</code></p>`)}
  </section>`
}

/** A report as one page, which has no script and loads nothing. */
export function formatHtml(report: ReplayReport): string {
  const { file, refused, rules, against, skippedLines, notes } = report
  const totals = totalsOf(report).map(
    ([label, count, share]) =>
      html`<div>
        <dt>${label}</dt>
        <dd><b>${count}</b> ${share}</dd>
      </div>`,
  )
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>Replay of ${file}</title>
        <style>
          ${new Html(REPORT_STYLE)}
        </style>
      </head>
      <body>
        <h1>Replay of ${file}</h1>
        <p class="muted">${describeSpan(report)}</p>
        <dl class="totals">${totals}</dl>
        ${[describeLeftOut(report), ...notes].map(note)}
        <section>
          ${chart({ label: 'Requests', colour: 'traffic', counts: report.requestsOverTime }, report)}
          ${refused > 0 && !against && chart({ label: 'Refused', colour: 'refused', counts: report.refusedOverTime }, report)}
        </section>
        ${against && comparison(report, against)}
        <h2>Rules</h2>
        ${rules.map((rule) => ruleSection(rule, report))}
        ${skippedLines.length > 0 && [html`<h2>Skipped lines</h2>`, skippedLines.map(skippedSection)]}
      </body>
    </html>`.text
}
