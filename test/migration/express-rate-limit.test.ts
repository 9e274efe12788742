import { rateLimit } from '@spillway/express'
import express from 'express'
import { rateLimit as peerRateLimit } from 'express-rate-limit'
import { RedisStore } from 'rate-limit-redis'
import supertest from 'supertest'
import { serve } from '../servers/support'
import { from, OUTAGE, QUIET, RESTART, seenIn, statusOnly, testGuide } from './guide'

async function start(limiter, { read = () => 'ok', call }) {
  const app = express().set('trust proxy', 1).use(limiter)
  app.get('/', (req, res) => res.status(Number(req.query.status ?? 200)).send(read(req, res)))
  const { url } = await serve(app)
  return async (step) => {
    if (step === CALL) return { result: await call(limiter) }
    const { status, headers, text } = await supertest(url)
      .get(step.path ?? step)
      .set(step.headers ?? {})
    return seenIn(status, headers, text)
  }
}

const sides = {
  peer: ({ read, call, ...options } = {}) =>
    start(peerRateLimit({ windowMs: 60_000, limit: 2, logger: QUIET, ...options }), { read, call }),
  ours({ read, call, ...options } = {}, clock) {
    const onBlocked = (req, res) => res.status(429).send('Too many requests, please try again later.')
    const example = { window: '1m', limit: 2, algorithm: 'fixed-window', headers: 'legacy', onBlocked }
    return start(rateLimit({ ...example, clock, logger: QUIET, ...options }), { read, call })
  },
}

const CALL = Symbol('call')
const THREE = ['/', '/', '/']
const statuses = (...list) => list.map((status) => `/?status=${status}`)
const same = (options) => ({ peer: options, ours: options })
const byQuery = (req, res) => `${req.query.key}${res.statusCode}`
const onRedis = ({ client }) => ({ store: new RedisStore({ sendCommand: (...args) => client.call(...args) }) })
const handler = (req, res) => res.status(418).json({ path: req.path })
const withoutPartition = ({ headers }) =>
  JSON.stringify(headers, Object.keys(headers).sort()).replace(/; pk=:.*?:| /g, '')

testGuide('express-rate-limit', sides, {
  'the example': { steps: ['/', 59_000, '/', '/', from('203.0.113.7'), 1_000, ...THREE] },
  'windowMs: 5000': { peer: { windowMs: 5_000 }, ours: { window: '5s' }, steps: [...THREE, 5_000, '/'] },
  'limit, max': { peer: { limit: undefined, max: 1 }, ours: { limit: 1 }, steps: THREE },
  'limit as a function': {
    peer: { limit: (req) => Number(req.query.limit) },
    ours: { limit: undefined, window: undefined, limits: (req) => ({ limit: req.query.limit, window: '1m' }) },
    steps: ['/?limit=1', '/?limit=3', '/?limit=3', '/?limit=3'],
  },
  keyGenerator: {
    peer: { keyGenerator: byQuery },
    ours: { by: byQuery },
    steps: ['a', 'a', 'b', 'a'].map((key) => `/?key=${key}`),
  },
  ipv6Subnet: {
    peer: { ipv6Subnet: false },
    ours: { ipv6Prefix: 128 },
    steps: ['::a', '::a', '::b', '::a'].map((end) => from(`2001:db8${end}`)),
  },
  skip: { ...same({ skip: (req) => req.query.skip }), steps: ['/?skip=1', ...THREE, '/?skip=1'] },
  skipSuccessfulRequests: {
    peer: { skipSuccessfulRequests: true },
    ours: { count: 'failures', failed: (req, res) => res.statusCode >= 400 },
    steps: statuses(200, 302, 503, 200, 401, 200),
  },
  skipFailedRequests: {
    peer: { skipFailedRequests: true },
    ours: { count: 'successes' },
    steps: statuses(500, 200, 404, 200, 200),
  },
  requestWasSuccessful: {
    peer: { skipSuccessfulRequests: true, requestWasSuccessful: (req, res) => res.statusCode !== 202 },
    ours: { count: 'failures', failed: (req, res) => res.statusCode === 202 },
    steps: statuses(401, 202, 401, 202, 200),
  },
  'message, statusCode': {
    peer: { message: { slow: 'down' }, statusCode: 503 },
    ours: { onBlocked: (req, res) => res.status(503).send({ slow: 'down' }) },
    steps: THREE,
  },
  handler: { peer: { handler }, ours: { onBlocked: handler }, steps: THREE },
  'standardHeaders: true': {
    peer: { standardHeaders: true },
    ours: { headers: ['draft-6', 'legacy'] },
    steps: ['/', 1_500, '/', '/'],
  },
  "standardHeaders: 'draft-7'": {
    peer: { standardHeaders: 'draft-7' },
    ours: { headers: ['draft-7', 'legacy'] },
    steps: THREE,
  },
  "standardHeaders: 'draft-8', identifier": {
    peer: { standardHeaders: 'draft-8', identifier: 'api' },
    ours: { headers: ['draft-10', 'legacy'], name: 'api' },
    steps: THREE,
    compare: withoutPartition,
  },
  'legacyHeaders: false': {
    peer: { standardHeaders: true, legacyHeaders: false },
    ours: { headers: 'draft-6' },
    steps: THREE,
    compare: withoutPartition,
  },
  'req.rateLimit': {
    peer: { read: ({ rateLimit }) => [rateLimit.limit, rateLimit.remaining, rateLimit.resetTime - Date.now()] },
    ours: { read: (_, { locals: { rateLimit } }) => [rateLimit.limit, rateLimit.remaining, rateLimit.resetMs] },
    steps: ['/', 1_000, '/'],
  },
  'getKey(key)': {
    peer: { call: async (limiter) => (await limiter.getKey('127.0.0.1')).totalHits },
    ours: { call: async (limiter) => (await limiter.peek('127.0.0.1'))[0].used },
    steps: ['/', CALL, '/', CALL],
  },
  'resetKey(key)': {
    peer: { call: (limiter) => limiter.resetKey('127.0.0.1') },
    ours: { call: (limiter) => limiter.reset('127.0.0.1') },
    steps: [...THREE, CALL, '/'],
  },
  store: {
    redis: true,
    peer: onRedis,
    ours: ({ store }) => ({ store: store(), name: 'api' }),
    steps: ['/', RESTART, '/', '/'],
    compare: statusOnly,
  },
  passOnStoreError: {
    redis: true,
    peer: (redis) => ({ ...onRedis(redis), passOnStoreError: true }),
    ours: ({ store }) => ({ store: store(), name: 'api', onOutage: 'allow' }),
    steps: ['/', OUTAGE, ...THREE],
    compare: statusOnly,
  },
})
