// Requests a second over real HTTP: autocannon on one core, with 64 keep-alive connections, and the server on the other.
import { PLENTY } from '../lib/peers.mjs'
import { withServer } from '../lib/server-process.mjs'

function measure(title, framework, limit, names) {
  const run = (name) =>
    withServer(new URL('../lib/throughput-server.mjs', import.meta.url), [framework, name, limit], async (port) => {
      const { default: autocannon } = await import('autocannon')
      const load = (duration) => autocannon({ url: `http://127.0.0.1:${port}/`, connections: 64, duration })
      await load(1)
      const result = await load(2)
      const expected = result[limit === PLENTY ? '2xx' : '4xx']
      if (expected !== result.requests.total || result.errors > 0) throw new Error('Some requests had the wrong answer')
      return expected / result.duration
    })
  return {
    title,
    unit: 'requests/s',
    better: 'higher',
    contenders: Object.fromEntries(names.map((name) => [name, () => run(name)])),
  }
}

const OURS = ['spillway rateLimit', 'spillway protect']
const WATCHED = ['spillway protect, with metrics and the dashboard', 'spillway protect, with the call tree on']
const EXPRESS = ['express-rate-limit', 'rate-limiter-flexible with glue', '@joint-ops/hitlimit (fixed window)']
const KOA = ['koa-ratelimit', 'rate-limiter-flexible with glue']

export default [
  measure('Express, admitted', 'express', PLENTY, [...OURS, ...WATCHED, ...EXPRESS, 'no limiter']),
  measure('Express, refused', 'express', 1, [...OURS, ...EXPRESS]),
  measure('Koa, admitted', 'koa', PLENTY, [...OURS, ...KOA, 'no limiter']),
  measure('Koa, refused', 'koa', 1, [...OURS, ...KOA]),
]
