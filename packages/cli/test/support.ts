import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Readable, Writable } from 'node:stream'
import { run } from '@spillway/cli'

export const START = Date.parse('2027-01-31T12:00:00Z')

const folder = mkdtempSync(join(tmpdir(), 'spillway-cli-'))
afterAll(() => rmSync(folder, { recursive: true }))
let files = 0

/** Writes text, bytes or lines to a new file, and gives its path. */
export function file(content, name = 'access.log') {
  const path = join(folder, `${++files}-${name}`)
  writeFileSync(path, Array.isArray(content) ? `${content.join('\n')}\n` : content)
  return path
}

export const rulesFile = (rules) => file(JSON.stringify({ rules }), 'rules.json')

/** A stream that keeps what is written to it. */
export function recorder(more = {}) {
  const write = (chunk, _encoding, done) => {
    stream.text += chunk
    done()
  }
  const stream = Object.assign(new Writable({ write }), { text: '' }, more)
  return stream
}

export async function spillway(args, { input = [], isTTY = false } = {}) {
  const stdin = Object.assign(Readable.from(input.map((chunk) => Buffer.from(chunk))), { isTTY })
  const [stdout, stderr] = [recorder(), recorder({ isTTY })]
  const code = await run(args, { stdin, stdout, stderr })
  return { code, stdout: stdout.text, stderr: stderr.text }
}

/** The JSON report for some lines, or for the log at a path. */
export async function replay(log, rules, ...flags) {
  const path = typeof log === 'string' ? log : file(log)
  const { code, stdout, stderr } = await spillway(['replay', path, '--rules', rulesFile(rules), '--json', ...flags])
  if (code !== 0) throw new Error(stderr)
  return JSON.parse(stdout)
}

/** A line in the combined format, `at` seconds after the start. */
export function combined({
  at = 0,
  ip = '192.0.2.1',
  request = 'GET /',
  status = 200,
  agent = 'curl/8',
  extra = '',
} = {}) {
  const [, day, month, year, time] = new Date(START + at * 1000).toUTCString().split(' ')
  return `${ip} - - [${day}/${month}/${year}:${time} +0000] "${request} HTTP/1.1" ${status} 12 "-" "${agent}"${extra}`
}

/** pino-http's line for a request that arrived `atMs` after the start. */
export function pino({
  atMs = 0,
  ip = '192.0.2.1',
  request = 'GET /',
  status = 200,
  tookMs = 0,
  headers = {},
  ...more
} = {}) {
  const [method, url] = request.split(' ')
  const req = { method, url, headers, remoteAddress: ip }
  return JSON.stringify({
    time: START + atMs + tookMs,
    req,
    res: { statusCode: status },
    responseTime: tookMs,
    ...more,
  })
}

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i))

export const perClient = (limit, more = {}) => ({
  kind: 'rate',
  name: 'cap',
  resource: '*',
  limit,
  window: '1m',
  by: 'ip',
  ...more,
})
