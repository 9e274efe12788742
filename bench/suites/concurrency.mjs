// Automatic limits and fair shares. The first two measures run in simulated time, and give the same on any machine.
import { spawnSync } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { Spillway } from '@spillway/core'
import { POSTGRES, PostgresServer } from '../../test/support/postgres-server.cjs'
import { LOADS, randomLoad, simulate, sum, summaryOf } from '../lib/simulation.mjs'
import { nsPerCall } from '../lib/timing.mjs'

const AUTO = { kind: 'concurrency', resource: 'db', limit: 'auto' }
const FAIR = { kind: 'concurrency', resource: 'db', limit: 40, fairBy: 'arg.0' }
const SIGMAS = [0.3, 1]
const SMALL = Object.fromEntries(Array.from({ length: 8 }, (_, i) => [`small-${i}`, 50]))
const POOL_SIZE = 10
const logger = { warn() {}, error: console.error }
const range = (from, count) => Array.from({ length: count }, (_, i) => from + i)
/** Each call has a text of its own, as a request does. */
const optionsOf = (i, tenants) => ({ args: [`t-${100_000 + ((i * 7_919) % tenants)}`] })

/** The worst of some runs of `[phases, seed]`, each at both spreads of the service time. */
const worstOf = (runs) => async () => {
  const summaries = []
  for (const [phases, seed] of runs)
    for (const sigma of SIGMAS) summaries.push(summaryOf(await simulate({ rule: AUTO, phases, sigma, seed })))
  const all = (name) => summaries.map((summary) => summary[name])
  return {
    value: 100 * Math.min(...all('throughput')),
    'latency over unloaded': Math.max(...all('latency')),
    'runs under 95% or over 1.6': `${summaries.filter((it) => it.throughput < 0.95 || it.latency > 1.6).length} of ${summaries.length}`,
    'refused, %': 100 * Math.max(...all('refused')),
  }
}

const sharing = (rule) => async () => {
  const run = (rates, more) =>
    simulate({ rule: { ...rule, ...more }, sigma: 1, phases: [{ seconds: 60, workers: 40, serviceMs: 40, rates }] })
  const [{ served, refused }] = await run({ ...SMALL, flood: 10_000 })
  const [heavy] = await run({ a: 2_000, b: 5_000 }, rule.fairBy && { weights: { a: 3 } })
  return {
    value: 100 * Math.min(...Object.keys(SMALL).map((name) => served[name] / (served[name] + (refused[name] ?? 0)))),
    'capacity used, %': sum(served) / 600,
    'weights of 3 to 1 give': heavy.served.a / heavy.served.b,
  }
}

/** Half of the slots are taken at all times, so no call waits. Each step ends the oldest call, and begins another. */
const deciding = (tenants) => () => {
  const spillway = new Spillway({ rules: [FAIR], logger })
  const running = []
  return nsPerCall((i) => {
    running[i % 20]?.exit()
    running[i % 20] = spillway.enter('db', optionsOf(i, tenants))
  })
}

/** A thousand calls wait at all times. Each step ends one call, which admits another, and adds one to the queue. */
const queueing = (tenants) => async () => {
  const spillway = new Spillway({ rules: [{ ...FAIR, maxWait: '1h' }], logger })
  const running = []
  let calls = 0
  const call = async () => running.push(await spillway.enter('db', optionsOf(calls++, tenants)))
  for (let i = 0; i < 1_040; i++) void call()
  await sleep(10)
  const step = async () => {
    while (running.length === 0) await undefined
    running.shift().exit()
    void call()
  }
  const ns = await nsPerCall(step, { warmUpMs: 1_000, measureMs: 1_000, size: 1_000 })
  for (; running.length > 0; await sleep(0)) for (const entry of running.splice(0)) entry.exit()
  return ns
}

const onPool = (rules) => async () => {
  const { Pool } = await import('pg')
  const server = await PostgresServer.start([])
  const pool = new Pool({ host: server.host, port: server.port, user: server.user, max: POOL_SIZE }).on(
    'error',
    () => {},
  )
  const spillway = new Spillway({ rules, logger })
  const load = async (clients, forMs, through) => {
    const [times, startedAt] = [[], performance.now()]
    const query = async () => {
      const sentAt = performance.now()
      await pool.query('SELECT pg_sleep(0.01 + random() * 0.02)')
      times.push(performance.now() - sentAt)
    }
    const client = async () => {
      while (performance.now() < startedAt + forMs) await through(query)
    }
    await Promise.all(range(0, clients).map(client))
    return { rate: times.length / (performance.now() - startedAt), latencyMs: sum(times) / times.length }
  }
  try {
    await load(POOL_SIZE, 500, (query) => query())
    const unloaded = await load(POOL_SIZE, 3_000, (query) => query())
    const { rate, latencyMs } = await load(200, 20_000, (query) => spillway.run('db', query))
    const limit = spillway.snapshot().autoLimits[0]?.limit
    return { value: (100 * rate) / unloaded.rate, 'latency over unloaded': latencyMs / unloaded.latencyMs, limit }
  } finally {
    await pool.end()
    await server.kill()
  }
}

const ONCE = { better: 'higher', rounds: 1 }

export default [
  {
    title: 'limit: auto, the worst run of each load',
    unit: '% of the possible throughput',
    ...ONCE,
    contenders: {
      ...Object.fromEntries(
        Object.entries(LOADS).map(([name, phases]) => [name, worstOf(range(2_001, 3).map((seed) => [phases, seed]))]),
      ),
      'thirty random loads': worstOf(range(2_001, 30).map((seed) => [randomLoad(seed), seed])),
    },
  },
  {
    title: 'Eight small tenants beside one that offers ten times the capacity',
    unit: "% of the worst-off small tenant's calls",
    ...ONCE,
    contenders: {
      fairBy: sharing(FAIR),
      'fairBy, with limit: auto': sharing({ ...FAIR, limit: 'auto' }),
      'fairBy, with no queue': sharing({ ...FAIR, maxWait: '0ms' }),
      'no fairBy': sharing({ kind: 'concurrency', resource: 'db', limit: 40 }),
    },
  },
  {
    title: 'A decision with fairBy',
    unit: 'ns',
    contenders: { '10 tenants': deciding(10), '100,000 tenants': deciding(100_000) },
  },
  {
    title: 'A call through a fair queue of 1,000',
    unit: 'ns',
    contenders: { '10 tenants': queueing(10), '1,000 tenants': queueing(1_000), '100,000 tenants': queueing(100_000) },
  },
  {
    title: '200 clients on a PostgreSQL pool of 10',
    unit: '% of the possible throughput',
    ...ONCE,
    skip: spawnSync(POSTGRES.binary, POSTGRES.args).status !== 0 && 'postgres was not found',
    contenders: { 'limit: auto': onPool([AUTO]) },
  },
]
