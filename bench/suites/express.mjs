// Express middleware on real requests, headers on.
import { Spillway } from '@spillway/core'
import { protect, rateLimit } from '@spillway/express'
import { setHeaders } from '../lib/floors.mjs'
import { timeExpress } from '../lib/http-batch.mjs'
import { expressRateLimit, flexibleExpress, hitlimitExpress, PLENTY } from '../lib/peers.mjs'
import { addresses } from '../lib/timing.mjs'

const ours = (options) => rateLimit({ limit: PLENTY, window: '1m', ...options })

const timed = (makers, options) =>
  Object.fromEntries(
    Object.entries(makers).map(([name, make]) => [name, async () => timeExpress(await make(), options)]),
  )

function onlyHeaders(req, res, next) {
  setHeaders((name, value) => res.setHeader(name, value), req.headers['x-forwarded-for'] ?? req.socket)
  next()
}

const byAddress = (title, limit, options) => ({
  title,
  unit: 'ns',
  contenders: timed(
    {
      'spillway rateLimit': () => ours({ limit }),
      'express-rate-limit': () => expressRateLimit(limit),
      'rate-limiter-flexible with glue': () => flexibleExpress(limit),
      '@joint-ops/hitlimit (fixed window)': () => hitlimitExpress(limit),
      ...(!options && { 'floor: two headers': () => onlyHeaders }),
    },
    options,
  ),
})

const CLIENTS = addresses(10_000)
const behindProxy = (addressOf) => ({
  before: (app) => app.set('trust proxy', 1),
  request: (i) => ({ headers: { 'x-forwarded-for': addressOf(i % CLIENTS.length) } }),
})

/** Every part of the request varies over 10,000 values. */
const RICH_REQUESTS = {
  before: (app, express) => app.use(express.json(), (req, _res, next) => ((req.user = { id: req.body.id }), next())),
  request: (i) => {
    const id = `client-${i % 10_000}`
    const headers = { 'x-api-key': id, cookie: `theme=dark; session=${id}`, 'content-type': 'application/json' }
    return { path: `/search?key=${id}`, headers, body: JSON.stringify({ id }) }
  },
}

const keyed = (by, keyOf, label = by) => ({
  title: `By ${label}`,
  unit: 'ns',
  contenders: timed(
    {
      'spillway rateLimit': () => ours({ by }),
      'rate-limiter-flexible with glue': () => flexibleExpress(PLENTY, keyOf),
    },
    RICH_REQUESTS,
  ),
})

const STACK = [
  { limit: PLENTY, window: '1s' },
  { limit: PLENTY, window: '1h' },
]

function protecting(otherRoutes, request) {
  const rule = (resource) => ({ kind: 'rate', resource, limit: PLENTY, window: '1m', by: 'ip' })
  const others = Array.from({ length: otherRoutes }, (_, i) => rule(`GET /other-${i}/:id`))
  const middleware = protect(new Spillway({ rules: [...others, rule('GET /users/:id')] }))
  return timeExpress(middleware, { request, after: (app) => app.get('/users/:id', () => {}) })
}

export default [
  byAddress('Admitted', PLENTY),
  byAddress('Refused', 1, { outcome: 'refused' }),
  byAddress(
    '10,000 IPv4 clients behind a proxy',
    PLENTY,
    behindProxy((i) => CLIENTS[i]),
  ),
  byAddress(
    '10,000 IPv6 clients behind a proxy',
    PLENTY,
    behindProxy((i) => `2001:db8:${i.toString(16)}::1`),
  ),
  keyed('header.x-api-key', (req) => req.headers['x-api-key']),
  keyed('query.key', (req) => req.query.key),
  keyed('cookie.session', (req) => /session=([^;]*)/.exec(req.headers.cookie)[1]),
  keyed('body.id', (req) => req.body.id.trim().toLowerCase()),
  keyed('user.id', (req) => req.user.id),
  keyed(
    (req) => req.user.id,
    (req) => req.user.id,
    'a function',
  ),
  keyed(['ip', 'user.id'], (req) => `${req.ip}|${req.user.id}`, 'address and user.id'),
  {
    title: 'Other options of rateLimit',
    unit: 'ns',
    contenders: timed({
      'one limit': () => ours(),
      'two stacked limits': () => rateLimit({ limits: STACK }),
      'two limits from a function': () => rateLimit({ limits: () => STACK }),
      'count: failures': () => ours({ count: 'failures', banFor: '1h' }),
      'on an engine, with statistics': () => ours({ spillway: new Spillway() }),
      'express-rate-limit, skipSuccessfulRequests': () => expressRateLimit(PLENTY, { skipSuccessfulRequests: true }),
    }),
  },
  {
    title: 'protect, with statistics',
    unit: 'ns',
    contenders: {
      '10 rules': () => protecting(9, () => ({ path: '/users/1' })),
      '10,000 rules': () => protecting(9_999, () => ({ path: '/users/1' })),
      '10 rules, a new path each time': () => protecting(9, (i) => ({ path: `/users/${i}` })),
      '10,000 rules, a new path each time': () => protecting(9_999, (i) => ({ path: `/users/${i}` })),
    },
  },
]
