// Hono middleware on real requests, headers on.
import { getConnInfo } from '@hono/node-server/conninfo'
import { rateLimit } from '@spillway/web/hono'
import { timeHono } from '../lib/http-batch.mjs'
import { PLENTY } from '../lib/peers.mjs'
import { addresses } from '../lib/timing.mjs'

const KEYS = addresses(2_000)
const manyClients = (i) => ({ headers: { 'x-key': KEYS[i % KEYS.length] } })

async function peer(limit, byHeader) {
  const { rateLimiter } = await import('hono-rate-limiter')
  const keyGenerator = byHeader ? (c) => c.req.header('x-key') : (c) => getConnInfo(c).remote.address
  return rateLimiter({ limit, windowMs: 60_000, keyGenerator })
}

const measure = (title, limit, options) => ({
  title,
  unit: 'ns',
  contenders: {
    'spillway rateLimit': () =>
      timeHono(rateLimit({ limit, window: '1m', ...(options?.request && { by: 'header.x-key' }) }), options),
    'hono-rate-limiter': async () => timeHono(await peer(limit, options?.request), options),
  },
})

export default [
  measure('Admitted', PLENTY),
  measure('Admitted, 2,000 keys', PLENTY, { request: manyClients }),
  measure('Refused', 1, { outcome: 'refused' }),
]
