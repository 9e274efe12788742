// A Fastify hook on real requests, headers on.
import { rateLimit } from '@spillway/fastify'
import { timeFastify } from '../lib/http-batch.mjs'
import { PLENTY } from '../lib/peers.mjs'
import { addresses } from '../lib/timing.mjs'

const KEYS = addresses(2_000)
const manyClients = (i) => ({ headers: { 'x-key': KEYS[i % KEYS.length] } })

async function peerOn(app, options) {
  await app.register(import('@fastify/rate-limit'), { global: false, timeWindow: 60_000, ...options })
  return app.rateLimit()
}

const measure = (title, limit, options) => ({
  title,
  unit: 'ns',
  contenders: {
    'spillway rateLimit': () =>
      timeFastify(() => rateLimit({ limit, window: '1m', ...(options?.request && { by: 'header.x-key' }) }), options),
    '@fastify/rate-limit': () =>
      timeFastify(
        (app) =>
          peerOn(app, { max: limit, ...(options?.request && { keyGenerator: (request) => request.headers['x-key'] }) }),
        options,
      ),
  },
})

export default [
  measure('Admitted', PLENTY),
  measure('Admitted, 2,000 keys', PLENTY, { request: manyClients }),
  measure('Refused', 1, { outcome: 'refused' }),
]
