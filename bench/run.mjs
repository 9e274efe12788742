// Runs the suites, each contender in a process of its own, and prints Markdown tables.
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, writeFileSync } from 'node:fs'
import { cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { median } from './lib/timing.mjs'

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, rounds: { type: 'string' }, json: { type: 'string' } },
})
const suites =
  positionals.length > 0
    ? positionals
    : readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace('.mjs', ''))

async function runAlone(suite, index, name) {
  const child = fork(new URL('lib/contender.mjs', import.meta.url), [suite, index, name], {
    execArgv: ['--expose-gc'],
    env: { ...process.env, NODE_ENV: 'production' },
  })
  let result
  child.on('message', (message) => (result = message))
  const [code] = await once(child, 'close')
  if (result === undefined) throw new Error(`${name} failed with exit code ${code}`)
  return result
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
    const runs = new Map(Object.keys(measure.contenders).map((name) => [name, []]))
    for (let round = 0; round < Number(options.rounds ?? measure.rounds ?? 3); round++) {
      for (const [name, list] of runs) list.push(await runAlone(suite, index, name))
    }
    const rows = [...runs].map(([name, list]) => ({ name, ...median(list, ({ value }) => value) }))
    print(measure, rows)
    results.push({ suite, title: measure.title, unit: measure.unit, rows })
  }
}
if (options.json) writeFileSync(options.json, JSON.stringify(results, null, 2))
