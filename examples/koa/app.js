import Router from '@koa/router'
import { Spillway } from '@spillway/core'
import { protect, rateLimit } from '@spillway/koa'
import Koa from 'koa'

const ACCOUNTS = new Map([
  ['free-key', { id: 1, plan: 'free' }],
  ['pro-key', { id: 2, plan: 'pro' }],
])

const PLANS = {
  free: [{ limit: 5, window: '1m' }],
  pro: [
    { limit: 10, window: '1s' },
    { limit: 1_000, window: '1h' },
  ],
}

const TEMPERATURES = new Map([
  ['lima', 19],
  ['oslo', 4],
  ['pune', 31],
])

function authenticate(ctx, next) {
  ctx.state.user = ACCOUNTS.get(ctx.get('x-api-key'))
  if (!ctx.state.user) ctx.throw(401)
  return next()
}

const citiesOf = (ctx) => [ctx.query.city ?? []].flat()

/** A weather API with a quota for each plan. Tests give it a `ManualClock` and a quiet logger. */
export function createApi({ clock, logger } = {}) {
  const spillway = new Spillway({
    clock,
    logger,
    rules: [
      { kind: 'rate', resource: 'GET /history/:city', by: 'param.city', limit: 2, window: '10s' },
      { kind: 'system', maxEventLoopDelay: '200ms', exempt: ['GET /health'] },
    ],
  })

  // Whoever guesses at keys is banned by address. Every other answer gets its charge back.
  const guesses = rateLimit({
    spillway,
    name: 'wrong-keys',
    limit: 20,
    window: '10m',
    count: 'failures',
    failed: (ctx) => ctx.status === 401,
    banFor: '1h',
    headers: false,
  })
  const quota = rateLimit({
    spillway,
    name: 'plan',
    by: 'user.id',
    limits: (ctx) => PLANS[ctx.state.user.plan],
    cost: (ctx) => Math.max(1, citiesOf(ctx).length),
  })

  const router = new Router()
  router.get('/health', (ctx) => {
    ctx.body = { status: 'ok' }
  })
  router.get('/weather', guesses, authenticate, quota, (ctx) => {
    const weather = citiesOf(ctx).map((city) => ({ city, celsius: TEMPERATURES.get(city) ?? null }))
    ctx.body = { weather, quotaLeft: ctx.state.rateLimit.remaining }
  })
  router.get('/history/:city', guesses, authenticate, quota, (ctx) => {
    const celsius = TEMPERATURES.get(ctx.params.city) ?? ctx.throw(404)
    ctx.body = { city: ctx.params.city, celsius: [celsius - 2, celsius + 1, celsius] }
  })

  const app = new Koa()
  app.use(protect(spillway))
  app.use(router.routes())
  return { app, spillway }
}
