import peerRateLimit from '@fastify/rate-limit'
import { rateLimit } from '@spillway/fastify'
import Fastify from 'fastify'
import { onEnd } from '../servers/support'
import { OUTAGE, QUIET, RESTART, seenIn, statusOnly, testGuide } from './guide'

const newApp = () => Fastify().addHook('onRequest', async (request, reply) => void (request.reply = reply))

function start(app, routeOptions = {}) {
  onEnd(() => app.close())
  app.all('/', () => 'ok').get('/own', routeOptions, () => 'ok')
  return async (step) => {
    const { statusCode, headers, body } = await app.inject(step)
    return seenIn(statusCode, headers, body.replace(/, retry in [^"]*/, ''))
  }
}

const onBlocked = (request, reply, done) => done(Object.assign(new Error('Rate limit exceeded'), { statusCode: 429 }))
const EXAMPLE = {
  limit: 2,
  window: '1 minute',
  algorithm: 'fixed-window',
  headers: 'legacy-seconds',
  ipv6Prefix: 64,
  onBlocked,
}

const sides = {
  async peer({ config, ...options } = {}) {
    const app = newApp()
    await app.register(peerRateLimit, { max: 2, timeWindow: '1 minute', ...options })
    return start(app, { config })
  },
  ours({ hook = 'onRequest', config, own, ...options } = {}, clock) {
    const app = newApp()
    const make = (more) => rateLimit({ ...EXAMPLE, clock, logger: QUIET, ...more })
    if (hook) app.addHook(hook, make(options))
    return start(app, { config, onRequest: own ? [make(own)] : [] })
  },
}

const THREE = ['/', '/', '/']
const at = (remoteAddress) => ({ url: '/', remoteAddress })
const byQuery = (request) => request.query.key
const skip = (request) => 'rateLimit' in request.routeOptions.config
const teapot = () => Object.assign(new Error('Slow down'), { statusCode: 418 })
const mark = (request) => request.reply.header('x-ratelimit-exceeded', request.ip)
const ONE_OWN = { rateLimit: { max: 1 } }

testGuide('@fastify/rate-limit', sides, {
  'the example': {
    steps: [
      '/',
      59_000,
      '/',
      '/',
      ...['0:1::1', '0:1::2', '0:2::1'].map((end) => at(`2001:db8:${end}`)),
      1_000,
      ...THREE,
    ],
  },
  max: { peer: { max: 1 }, ours: { limit: 1 }, steps: THREE },
  'timeWindow: 5000': { peer: { timeWindow: 5_000 }, ours: { window: '5s' }, steps: [...THREE, 5_000, '/'] },
  'max or timeWindow as a function': {
    peer: { max: (request) => Number(request.query.max), timeWindow: () => 5_000 },
    ours: { limit: undefined, window: undefined, limits: (request) => ({ limit: request.query.max, window: '5s' }) },
    steps: ['/?max=1', '/?max=3', '/?max=3', '/?max=3'],
  },
  keyGenerator: {
    peer: { keyGenerator: byQuery },
    ours: { by: byQuery },
    steps: ['a', 'a', 'b', 'a'].map((key) => `/?key=${key}`),
  },
  "hook: 'preHandler'": {
    peer: { hook: 'preHandler', keyGenerator: (request) => request.body.key },
    ours: { hook: 'preHandler', by: (request) => request.body.key },
    steps: ['a', 'a', 'b', 'a'].map((key) => ({ method: 'POST', url: '/', body: { key } })),
  },
  allowList: {
    peer: { allowList: ['127.0.0.1'] },
    ours: { skip: (request) => ['127.0.0.1'].includes(request.ip) },
    steps: [...THREE, at('10.0.0.1')],
  },
  ipv6Subnet: {
    peer: { ipv6Subnet: 48 },
    ours: { ipv6Prefix: 48 },
    steps: [1, 2, 3].map((part) => at(`2001:db8:0:${part}::1`)),
  },
  'global: false, with config.rateLimit on a route': {
    peer: { global: false, config: ONE_OWN },
    ours: { hook: null, own: { limit: 1 } },
    steps: [...THREE, '/own', '/own'],
  },
  'config.rateLimit, on a route of a limited app': {
    peer: { config: ONE_OWN },
    ours: { skip, config: ONE_OWN, own: { limit: 1 } },
    steps: [...THREE, '/own', '/own'],
  },
  'config: { rateLimit: false }': {
    peer: { config: { rateLimit: false } },
    ours: { skip, config: { rateLimit: false } },
    steps: [...THREE, '/own'],
  },
  errorResponseBuilder: {
    peer: { errorResponseBuilder: teapot },
    ours: { onBlocked: (request, reply, done) => done(teapot()) },
    steps: THREE,
  },
  onExceeded: {
    peer: { onExceeded: mark },
    ours: { onBlocked: (request, ...rest) => (mark(request), onBlocked(request, ...rest)) },
    steps: THREE,
  },
  enableDraftSpec: { peer: { enableDraftSpec: true }, ours: { headers: 'draft-6' }, steps: THREE },
  'addHeaders, addHeadersOnExceeding': {
    peer: { addHeaders: { 'x-ratelimit-reset': false }, addHeadersOnExceeding: { 'x-ratelimit-reset': false } },
    ours: { headers: ({ limit, remaining }) => ({ 'x-ratelimit-limit': limit, 'x-ratelimit-remaining': remaining }) },
    steps: THREE,
    compare: ({ headers }) => Object.entries(headers).sort(),
  },
  'redis, nameSpace': {
    redis: true,
    peer: ({ client }) => ({ redis: client, nameSpace: 'api' }),
    ours: ({ store }) => ({ store: store(), name: 'api' }),
    steps: ['/', RESTART, '/', '/'],
    compare: statusOnly,
  },
  skipOnError: {
    redis: true,
    peer: ({ client }) => ({ redis: client, skipOnError: true }),
    ours: ({ store }) => ({ store: store(), name: 'api', onOutage: 'allow' }),
    steps: ['/', OUTAGE, ...THREE],
    compare: statusOnly,
  },
})
