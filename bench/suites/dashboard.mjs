// The real command on one core, with 500 simulated instances and one open page.
// History is full after five minutes: DASHBOARD_SECONDS=330 shows the memory of a server that has run for long.
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { WebSocket } from 'ws'

const INSTANCES = 500
const RESOURCES = 50
const ADMITTED_EACH = 20
const SECONDS = Number(process.env.DASHBOARD_SECONDS ?? 20)
const WARM_UP_MS = 3_000
const BIN = fileURLToPath(new URL('../../packages/dashboard/bin/spillway-dashboard.mjs', import.meta.url))
const TELL_USAGE = `data:text/javascript,process.on('message', () => process.send(process.resourceUsage()))`

/** Every resource has ten buckets of response times, and one in five has a rule that refuses. */
function reportOf(instance) {
  const times = [2, 2.38, 2.83, 3.36, 4, 4.76, 5.66, 8, 16, 64].flatMap((upToMs) => [upToMs, ADMITTED_EACH / 10])
  const rows = Array.from({ length: RESOURCES }, (_, i) => ({
    resource: `GET /api/things-${i}/:id`,
    inbound: true,
    totals: [ADMITTED_EACH, i % 5 === 0 ? 3 : 0, 1, ADMITTED_EACH, 212.345, 2],
    times,
    refusedBy: i % 5 === 0 ? [[`limit-${i}`, 3]] : undefined,
  }))
  const keys = Array.from({ length: 20 }, (_, i) => ({ rule: 'limit-0', key: `10.${instance % 250}.0.${i}` }))
  const status = {
    eventLoopDelayMs: 1.5,
    cpu: 0.4,
    keys: 1_000,
    breakers: [{ rule: 'payments', resource: 'payments', state: 'closed' }],
    storeBacklog: 0,
    sources: [],
    queues: [],
    pauses: [],
    autoLimits: [],
    fairShares: [],
    hotKeys: keys.map((key) => ({ ...key, admitted: 100, refused: 3 })),
  }
  const refusals = keys.slice(0, 10).map((key) => ({ ...key, kind: 'rate', resource: rows[0].resource, dryRun: false }))
  return JSON.stringify({ type: 'report', status, rows, refusals })
}

async function connect(url, instance) {
  const socket = new WebSocket(`${url}connect?format=2&app=shop&id=${instance}&name=web-${instance}`, {
    headers: { authorization: 'Bearer instance' },
  })
  const fields = reportOf(instance).slice(1)
  socket.on('message', (order) => socket.send(`{"second":${JSON.parse(order).second},${fields}`))
  await once(socket, 'open')
  return socket
}

function startServer(folder) {
  const pin = spawnSync('taskset', ['-c', '0', 'true']).status === 0 ? ['taskset', '-c', '0'] : []
  const flags = ['--port', '0', '--token', 'editor', '--instance-token', 'instance']
  const [program, ...args] = [...pin, process.execPath, '--import', TELL_USAGE, BIN, ...flags]
  return {
    pinned: pin.length > 0,
    server: spawn(program, args, { cwd: folder, stdio: ['ignore', 'pipe', 'inherit', 'ipc'] }),
  }
}

/** The longest that the newest second with every instance's calls in it had been over, while it was still the newest. */
async function worstLagMs(get) {
  const endAt = Date.now() + SECONDS * 1_000
  let worst = 0
  let wholeAt
  for (let round = 0; Date.now() < endAt; round++) {
    const tables = round % 10 === 0 ? ['activity', 'resources', 'instances'].map((path) => get(path)) : []
    const { admitted, endsAt } = await get('charts')
    if (wholeAt !== undefined) worst = Math.max(worst, Date.now() - wholeAt)
    const whole = admitted.lastIndexOf(INSTANCES * RESOURCES * ADMITTED_EACH)
    if (whole < 0) throw new Error('No second has the calls of every instance')
    wholeAt = endsAt - (admitted.length - 1 - whole) * 1_000
    await Promise.all([...tables, sleep(100)])
  }
  return worst
}

async function measure() {
  const folder = mkdtempSync(join(tmpdir(), 'spillway-bench-'))
  const { server, pinned } = startServer(folder)
  const sockets = []
  const usage = async () => {
    server.send('usage')
    const [{ userCPUTime, systemCPUTime, maxRSS }] = await once(server, 'message')
    return { cpuMs: (userCPUTime + systemCPUTime) / 1_000, atMs: performance.now(), peakMb: maxRSS / 1_024 }
  }
  try {
    const [url] = /http\S+/.exec(await once(server.stdout, 'data'))
    const get = async (path, query = '') =>
      (await fetch(`${url}api/${path}?app=shop${query}`, { headers: { authorization: 'Bearer editor' } })).json()
    for (let i = 0; i < INSTANCES; i++) sockets.push(await connect(url, i))
    await sleep(WARM_UP_MS)

    const before = await usage()
    const lagMs = await worstLagMs(get)
    const after = await usage()
    if ((await get('resources', `&instance=${INSTANCES - 1}`)).length !== RESOURCES) {
      throw new Error('The last instance has lost the history of some resources')
    }
    return {
      value: lagMs,
      'peak RSS, MB': after.peakMb,
      'CPU, % of a core': (100 * (after.cpuMs - before.cpuMs)) / (after.atMs - before.atMs),
      'pinned to one core': pinned ? 'yes' : 'no',
    }
  } finally {
    for (const socket of sockets) socket.terminate()
    if (server.kill('SIGKILL')) await once(server, 'exit')
    rmSync(folder, { recursive: true })
  }
}

export default [
  {
    title: `${INSTANCES} instances of ${RESOURCES} resources, ${SECONDS} s: the cluster view at its furthest behind`,
    unit: 'ms',
    rounds: 1,
    contenders: { spillway: measure },
  },
]
