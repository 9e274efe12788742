// Koa middleware on real requests, headers on.
import { Spillway } from '@spillway/core'
import { protect, rateLimit } from '@spillway/koa'
import { setHeaders } from '../lib/floors.mjs'
import { timeKoa } from '../lib/http-batch.mjs'
import { flexibleKoa, koaRatelimit, PLENTY } from '../lib/peers.mjs'

function onlyHeaders({ req, res }, next) {
  setHeaders((name, value) => res.setHeader(name, value), req.headers['x-forwarded-for'] ?? req.socket)
  return next()
}

const measure = (title, limit, options) => ({
  title,
  unit: 'ns',
  contenders: {
    'spillway rateLimit': () => timeKoa(rateLimit({ limit, window: '1m' }), options),
    'spillway protect, with statistics': () => {
      const rules = [{ kind: 'rate', resource: '/*', limit, window: '1m', by: 'ip' }]
      return timeKoa(protect(new Spillway({ rules, logger: { warn() {}, error: console.error } })), options)
    },
    'koa-ratelimit': async () => timeKoa(await koaRatelimit(limit), options),
    'rate-limiter-flexible with glue': async () => timeKoa(await flexibleKoa(limit), options),
    ...(!options && { 'floor: two headers': () => timeKoa(onlyHeaders) }),
  },
})

export default [measure('Admitted', PLENTY), measure('Refused', 1, { outcome: 'refused' })]
