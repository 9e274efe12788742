// Runs the suites, each contender in a process of its own, and prints Markdown tables.
import { fork } from 'node:child_process'
import { readdirSync, writeFileSync } from 'node:fs'
import { cpus } from 'node:os'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { median } from './lib/timing.mjs'
import { takeTurns } from './lib/turns.mjs'

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string' },
    rounds: { type: 'string' },
    json: { type: 'string' },
    against: { type: 'string' },
  },
})
const suites =
  positionals.length > 0
    ? positionals
    : readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace('.mjs', ''))

/** Runs one round of some contenders, each from the bench folder and the measure that it names. */
async function runRound(suite, contenders) {
  const start = ({ folder, index, name }) =>
    fork(join(folder, 'lib/contender.mjs'), [suite, index, name], {
      execArgv: ['--expose-gc'],
      env: { ...process.env, NODE_ENV: 'production' },
    })
  const results = await takeTurns(contenders.map((contender) => () => start(contender)))
  const failed = contenders.find((_, i) => !results[i])
  if (failed) throw new Error(`${failed.name} failed`)
  return results
}

/** The first contender of a measure in another checkout, if that has the measure. */
async function contendersIn(checkout, suite, { title, contenders }) {
  const folder = resolve(checkout, 'bench')
  const { default: measures } = await import(pathToFileURL(join(folder, `suites/${suite}.mjs`)))
  const index = measures.findIndex((measure) => measure.title === title)
  return index < 0 ? [] : [{ name: Object.keys(contenders)[0], label: checkout, folder, index }]
}

function format(value) {
  return typeof value === 'number' ? value.toLocaleString('en', { maximumSignificantDigits: 3 }) : (value ?? '')
}

function print({ title, unit, better = 'lower' }, rows) {
  const extras = [...new Set(rows.flatMap(Object.keys))].filter((key) => key !== 'name' && key !== 'value')
  const [ours] = rows
  const ratio = (row) => (better === 'lower' ? row.value / ours.value : ours.value / row.value)
  const table = [
    [title, unit, ...extras, 'ratio'],
    ...rows.map((row) => [
      row.name,
      format(row.value),
      ...extras.map((key) => format(row[key])),
      row === ours ? '' : `${ratio(row).toFixed(2)}x`,
    ]),
  ]
  const widths = table[0].map((_, column) => Math.max(...table.map((cells) => cells[column].length)))
  table.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  )
  console.log(
    `\n${table.map((cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`).join('\n')}`,
  )
}

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model.trim()}`)
const results = []
for (const suite of suites) {
  const { default: measures } = await import(`./suites/${suite}.mjs`)
  console.log(`\n## ${suite}`)
  for (const [index, measure] of measures.entries()) {
    if (options.only && !new RegExp(options.only).test(measure.title)) continue
    if (measure.skip) {
      console.log(`\nSkipped "${measure.title}": ${measure.skip}`)
      continue
    }
    const contenders = Object.keys(measure.contenders).map((name) => ({ name, folder: import.meta.dirname, index }))
    if (options.against) contenders.splice(1, 0, ...(await contendersIn(options.against, suite, measure)))
    const rounds = []
    while (rounds.length < Number(options.rounds ?? measure.rounds ?? 3)) rounds.push(await runRound(suite, contenders))
    const rows = contenders.map(({ name, label = name }, i) => ({
      name: label,
      ...median(
        rounds.map((round) => round[i]),
        ({ value }) => value,
      ),
    }))
    print(measure, rows)
    results.push({ suite, title: measure.title, unit: measure.unit, rows })
  }
}
if (options.json) writeFileSync(options.json, JSON.stringify(results, null, 2))
