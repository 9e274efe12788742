// `spillway replay` on ten million lines, beside merely reading them. It needs 3 GB in the temporary folder.
import { once } from 'node:events'
import { createReadStream } from 'node:fs'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { PassThrough } from 'node:stream'
import { json } from 'node:stream/consumers'
import { FORMATS, writeAccessLog } from '../lib/access-log.mjs'

const LINES = Number(process.env.REPLAY_LINES ?? 10_000_000)

const ONE_RULE = [{ kind: 'rate', resource: '*', limit: 60, window: '1m', by: 'ip' }]
const THREE_RULES = [
  ...ONE_RULE,
  { kind: 'rate', resource: '/api/*', limit: 1_000, window: '1h', by: 'ip' },
  { kind: 'rate', resource: 'POST /login', limit: 5, window: '15m', count: 'failures', banFor: '1h' },
]

async function readLines(log) {
  let count = 0
  await once(
    createInterface({ input: createReadStream(log), crlfDelay: Infinity }).on('line', () => count++),
    'close',
  )
  return count
}

function replayWith(rules) {
  return async (log) => {
    const { run } = await import('@spillway/cli')
    await writeFile(`${log}.rules.json`, JSON.stringify(rules))
    const stdout = new PassThrough()
    await run(['replay', log, '--rules', `${log}.rules.json`, '--json'], { stdout, stderr: process.stderr })
    const { requests, refused } = await json(stdout.end())
    if (refused === 0) throw new Error('The scraper was not refused')
    return requests
  }
}

/** Writes a log, which is then in the system's cache, and times a job on it. */
function onLog(format, lines, job) {
  return async () => {
    const folder = await mkdtemp(join(tmpdir(), 'spillway-bench-'))
    try {
      const log = join(folder, 'access.log')
      await writeAccessLog(log, format, lines)
      globalThis.gc()
      const [startedAt, cpu] = [performance.now(), process.cpuUsage()]
      if ((await job(log)) !== lines) throw new Error('Some lines were not read')
      const { user, system } = process.cpuUsage(cpu)
      const value = (performance.now() - startedAt) / 1e3
      return { value, 'CPU, s': (user + system) / 1e6, 'peak RSS, MB': process.resourceUsage().maxRSS / 1e3 }
    } finally {
      await rm(folder, { recursive: true })
    }
  }
}

function measure(name, lines, jobs) {
  const contenders = Object.entries(jobs).map(([title, job]) => [title, onLog(FORMATS[name], lines, job)])
  return {
    title: `${lines.toLocaleString('en')} lines, ${name}`,
    unit: 's',
    rounds: 1,
    contenders: Object.fromEntries(contenders),
  }
}

const PAIR = { 'replay, one rule': replayWith(ONE_RULE), 'node:readline': readLines }

export default [
  measure('combined', LINES, { ...PAIR, 'replay, three rules': replayWith(THREE_RULES) }),
  measure('combined', LINES / 10, PAIR),
  measure('pino', LINES / 2, PAIR),
]
