// The server that the end-to-end suite loads: one JSON route behind one limiter.
import { Spillway } from '@spillway/core'
import * as spillwayExpress from '@spillway/express'
import * as spillwayKoa from '@spillway/koa'
import express from 'express'
import Koa from 'koa'
import * as peers from './peers.mjs'
import { announce } from './server-process.mjs'

const [framework, name, limitText] = process.argv.slice(2)
const limit = Number(limitText)
const { rateLimit, protect } = framework === 'express' ? spillwayExpress : spillwayKoa

const engine = () =>
  new Spillway({
    rules: [{ kind: 'rate', resource: '/*', limit, window: '1m', by: 'ip' }],
    logger: { warn() {}, error: console.error },
  })

/** Metrics scraped, and a dashboard fed, every second. */
async function watchedEngine() {
  const [{ registerMetrics }, { dashboard }, { register }] = await Promise.all([
    import('@spillway/prometheus'),
    import('@spillway/dashboard'),
    import('prom-client'),
  ])
  const spillway = engine()
  registerMetrics(spillway, register)
  dashboard(spillway, { token: 'a-token-for-the-benchmark' })
  setInterval(() => register.metrics(), 1_000)
  return spillway
}

const MIDDLEWARE = {
  'no limiter': () => undefined,
  'spillway rateLimit': () => rateLimit({ limit, window: '1m' }),
  'spillway protect': () => protect(engine()),
  'spillway protect, with metrics and the dashboard': async () => protect(await watchedEngine()),
  'spillway protect, with the call tree on': () => {
    const spillway = engine()
    spillway.watchCallTree()
    return protect(spillway)
  },
  'express-rate-limit': () => peers.expressRateLimit(limit),
  'koa-ratelimit': () => peers.koaRatelimit(limit),
  'rate-limiter-flexible with glue': () => (framework === 'express' ? peers.flexibleExpress : peers.flexibleKoa)(limit),
  '@joint-ops/hitlimit (fixed window)': () => peers.hitlimitExpress(limit),
}

const app = framework === 'express' ? express() : new Koa()
const middleware = await MIDDLEWARE[name]()
if (middleware) app.use(middleware)
if (framework === 'express') app.get('/', (_req, res) => res.json({ hello: 'world' }))
else app.use((ctx) => (ctx.body = { hello: 'world' }))
await announce(app.listen(0, '127.0.0.1'))
