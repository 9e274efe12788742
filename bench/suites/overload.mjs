// Load shedding. A run is a second at half of capacity, then the overload, whose onset counts, then 70% of capacity.
// Capacity is nominal: 1,000 ms divided by the handler's CPU time, with nothing allowed for HTTP.
import { offer, randomNumbers } from '../lib/open-loop.mjs'
import { withServer } from '../lib/server-process.mjs'

const IN_TIME_MS = 250
const WARM_UP_MS = 1_000
const LOAD_MS = 8_000
const CALM_MS = 1_500
const HEALTH_EVERY_MS = 100

function schedule({ routes, times, poisson, prioritized, small, pauseMs }, capacity) {
  const random = randomNumbers(2027)
  const requests = []
  let dueMs = 0
  for (const [phase, share, endMs] of [
    ['warm-up', 0.5, WARM_UP_MS],
    ['load', times, WARM_UP_MS + LOAD_MS],
    ['calm', 0.7, WARM_UP_MS + LOAD_MS + CALM_MS],
  ]) {
    for (; dueMs < endMs; dueMs += (1_000 / (capacity * share)) * (poisson ? -Math.log(random()) : 1)) {
      const [cpu, io] = routes[Math.floor(random() * routes.length)]
      const priority = random() < (prioritized ?? 0)
      const isSmall = small !== undefined && random() < small
      const tenant = small === undefined ? '' : `?tenant=${isSmall ? Math.floor(random() * 8) : 'flood'}`
      requests.push({ phase, dueMs, priority, isSmall, path: `/work/${cpu}/${io}${priority ? '?priority' : tenant}` })
    }
  }
  for (let at = 0; at < dueMs; at += HEALTH_EVERY_MS) requests.push({ phase: 'health', dueMs: at, path: '/health' })
  if (pauseMs) requests.push({ phase: 'pause', dueMs: WARM_UP_MS + LOAD_MS - pauseMs, path: `/work/${pauseMs}/0` })
  return requests.sort((a, b) => a.dueMs - b.dueMs)
}

const inTime = ({ status, latencyMs }) => status === 200 && latencyMs <= IN_TIME_MS
const shed = ({ status }) => status === 503

function summarize(requests, capacity, shape) {
  const of = (phase) => requests.filter((request) => request.phase === phase)
  const load = of('load')
  const percent = (count, spanMs) => (100 * count) / ((capacity * spanMs) / 1_000)
  const latencies = load.filter(({ status }) => status === 200).map(({ latencyMs }) => latencyMs)
  const halves = new Array(LOAD_MS / 500).fill(0)
  for (const { dueMs } of load.filter(inTime)) halves[Math.floor((dueMs - WARM_UP_MS) / 500)]++
  const lastBad = of('calm').findLast((request) => !inTime(request))
  const priority = load.filter((request) => request.priority)
  const small = load.filter(({ isSmall }) => isSmall)
  return {
    value: percent(load.filter(inTime).length, LOAD_MS),
    'p99 ms': latencies.sort((a, b) => a - b)[Math.floor(latencies.length * 0.99)],
    'worst 500 ms, %': percent(Math.min(...halves), 500),
    shed: load.filter(shed).length,
    'health checks shed': of('health').filter(shed).length,
    'recovery ms': lastBad ? lastBad.dueMs - WARM_UP_MS - LOAD_MS : 0,
    ...(shape.small && {
      'small tenants answered, %': (100 * small.filter(({ status }) => status === 200).length) / small.length,
    }),
    ...(shape.prioritized && { 'priority answered, %': (100 * priority.filter(inTime).length) / priority.length }),
  }
}

function measure(title, shape, names = ['spillway', 'overload-protection', 'overload-protection at 20 ms']) {
  const capacity = (1_000 * shape.routes.length) / shape.routes.reduce((sum, [cpu]) => sum + cpu, 0)
  const run = (name) =>
    withServer(new URL('../lib/overload-server.mjs', import.meta.url), [name], async (port) => {
      const requests = schedule(shape, capacity)
      await offer(port, requests, shape)
      return summarize(requests, capacity, shape)
    })
  const contenders = Object.fromEntries(names.map((name) => [name, () => run(name)]))
  return { title, unit: '% of capacity within 250 ms', better: 'higher', rounds: 1, contenders }
}

const ALL = [
  'spillway',
  'spillway on Koa',
  'spillway on Nest',
  'overload-protection',
  'overload-protection at 20 ms',
  'toobusy-js',
  'no protection',
]
const CPU = [[4, 0]]
const IO = [[4, 20]]
const MIX = [[0.5, 0], [0.5, 5], [2, 50], [4, 0], [4, 20], [25, 10]] // prettier-ignore

export default [
  measure('4 ms of CPU, 3 times capacity', { routes: CPU, times: 3 }, ALL),
  measure('20 ms of I/O then 4 ms of CPU, 3 times capacity', { routes: IO, times: 3 }, ALL),
  measure('4 ms of CPU, 70% of capacity, random arrivals', { routes: CPU, times: 0.7, poisson: true }),
  measure('I/O then CPU, 70% of capacity, random arrivals', { routes: IO, times: 0.7, poisson: true }),
  measure('A mix of six routes, 70% of capacity, random arrivals', { routes: MIX, times: 0.7, poisson: true }),
  measure('70% of capacity, ending in a 500 ms pause', { routes: CPU, times: 0.7, pauseMs: 500 }),
  measure('3 times capacity, one call in ten with priority', { routes: IO, times: 3, prioritized: 0.1 }, ['spillway']),
  measure(
    'A tenant at 10 times capacity, and eight small ones at 30% together',
    { routes: [[10, 0]], times: 10.3, small: 0.3 / 10.3, poisson: true },
    ['spillway with fairBy', 'spillway'],
  ),
  measure('0.5 ms of CPU, 3 times capacity', { routes: [[0.5, 0]], times: 3 }),
  measure('40 ms of CPU, 3 times capacity', { routes: [[40, 0]], times: 3 }),
  measure('A mix of six routes, 3 times capacity, random arrivals', { routes: MIX, times: 3, poisson: true }),
  measure('I/O then CPU, 10 times capacity', { routes: IO, times: 10 }),
  measure('4 ms of CPU, 3 times capacity, a new connection each', { routes: CPU, times: 3, keepAlive: false }),
  measure('I/O then CPU, 3 times capacity, a new connection each', { routes: IO, times: 3, keepAlive: false }),
  measure('70% of capacity, random arrivals, a new connection each', {
    routes: CPU,
    times: 0.7,
    poisson: true,
    keepAlive: false,
  }),
]
