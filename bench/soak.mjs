// Loads a server on loopback for some minutes, with churning keys, hang-ups, rule reloads and Redis restarts.
// It fails unless memory stays flat, no call is left in flight, and nothing goes unhandled.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { Agent, get } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { randomNumbers } from './lib/open-loop.mjs'
import { freePort } from '../test/support/free-port.cjs'
import { withServer } from './lib/server-process.mjs'

const REQUESTS_EACH_TICK = 10
const TICK_MS = 10
const MAX_OPEN_REQUESTS = 500
/** Statistics keep a minute, so memory is judged from after it. */
const SETTLED_AFTER_S = 80
const MAX_GROWTH = 1.1

const { values } = parseArgs({ options: { seconds: { type: 'string', default: '240' } } })
const seconds = Number(values.seconds)
assert(seconds >= 120 && seconds <= 3_600, '--seconds takes 120 to 3600')

const random = randomNumbers(2027)
const folder = mkdtempSync(join(tmpdir(), 'spillway-soak-'))
const rulesFile = join(folder, 'rules.json')

function writeRules(round) {
  const route = 'GET /items/:id'
  const rules = [
    { kind: 'system', maxEventLoopDelay: '20ms', fairBy: 'caller' },
    { kind: 'concurrency', resource: 'GET /chat/:id', limit: 'auto', fairBy: 'header.x-key', maxWait: '100ms' },
    { kind: 'rate', resource: route, by: 'param.id', limit: 20 + (round % 5), window: '2s' },
    { kind: 'rate', resource: route, by: 'header.x-key', limit: 10, window: '3s', local: true, name: `fresh-${round}` },
    { kind: 'rate', resource: route, limit: 800, window: '1s', algorithm: 'leaky-bucket', maxWait: '50ms' },
    { kind: 'concurrency', resource: route, by: 'caller', limit: 4 + (round % 3), maxWait: '100ms' },
    { kind: 'concurrency', resource: 'backend', limit: 12, maxWait: '50ms', local: true },
    {
      kind: 'rate',
      resource: 'backend',
      by: 'arg.0',
      entrance: route,
      limit: 5,
      window: '1s',
      algorithm: 'token-bucket',
    },
    { kind: 'breaker', resource: 'backend', maxErrorRatio: 0.15, minCalls: 20, window: '1s', openFor: '200ms' },
  ]
  writeFileSync(`${rulesFile}.new`, JSON.stringify({ rules }))
  renameSync(`${rulesFile}.new`, rulesFile)
}

const redisPort = await freePort()
const startRedis = () =>
  spawn(
    process.env.SPILLWAY_REDIS_SERVER ?? 'redis-server',
    ['--bind', '127.0.0.1', '--port', redisPort, '--save', ''],
    { cwd: folder, stdio: 'ignore' },
  )

const agent = new Agent({ keepAlive: true })
const answers = {}
let sent = 0
let open = 0

function request(port) {
  const id = random() < 0.2 ? 'hot' : sent
  const path = `/${random() < 0.2 ? 'chat' : 'items'}/${id}?ms=${Math.floor(random() * 20)}${random() < 0.1 ? '&fail=1' : ''}`
  const headers = { 'x-key': `key-${random() < 0.1 ? 'abuser' : sent}`, 'x-caller': `caller-${sent++ % 8}` }
  const note = (answer) => (answers[answer] = (answers[answer] ?? 0) + 1)
  const call = get({ host: '127.0.0.1', port, path, headers, agent }, (response) => note(response.resume().statusCode))
  open++
  call.on('error', () => note('hung up')).on('close', () => open--)
  if (random() < 0.05) setTimeout(random() * 20).then(() => call.res || call.destroy())
}

/** Does what a scraper of metrics and an open dashboard would. */
async function watch(port) {
  const headers = { authorization: 'Bearer soak', 'content-type': 'application/json' }
  const ask = (path, body) =>
    fetch(`http://127.0.0.1:${port}/${path}?app=app`, { headers, ...(body && { method: 'POST', body }) })
  const pages = ['metrics', 'spillway/api/activity', 'spillway/api/rules'].map((path) => ask(path))
  for (const response of await Promise.all([...pages, ask('spillway/api/peek', '{ "key": "caller-1" }')])) {
    assert(response.ok, await response.text())
  }
}

let redis = startRedis()
writeRules(0)
try {
  await withServer(new URL('lib/soak-server.mjs', import.meta.url), [redisPort, rulesFile], async (port, server) => {
    const sample = async () => (
      server.send('sample'),
      (await once(server, 'message', { signal: AbortSignal.timeout(10_000) }))[0]
    )
    const samples = []
    for (let second = 1; second <= seconds; second++) {
      for (const endAt = performance.now() + 1_000; performance.now() < endAt; await setTimeout(TICK_MS)) {
        for (let i = 0; i < REQUESTS_EACH_TICK && open < MAX_OPEN_REQUESTS; i++) request(port)
      }
      if (second % 2 === 0) writeRules(second)
      else await watch(port)
      if (second % 20 === 5) redis.kill('SIGKILL')
      if (second % 20 === 8) redis = startRedis()
      if (second % 20 === 0) console.log(JSON.stringify(samples[samples.push({ second, ...(await sample()) }) - 1]))
    }
    await setTimeout(8_000)
    const last = await sample()
    console.log({ sent, answers, last })

    const heaps = samples.filter(({ second }) => second >= SETTLED_AFTER_S).map(({ heapMb }) => heapMb)
    assert(heaps.at(-1) <= heaps[0] * MAX_GROWTH, `The heap grew from ${heaps[0]} to ${heaps.at(-1)} MB`)
    assert.deepEqual([last.inFlight, last.waiting, last.keys, last.faults], [0, 0, 0, 0])
    assert(last.outages > 0 && last.recoveries === last.outages && last.reloads > seconds / 4)
    console.log('The soak passed.')
  })
} finally {
  redis.kill('SIGKILL')
  agent.destroy()
  rmSync(folder, { recursive: true })
}
