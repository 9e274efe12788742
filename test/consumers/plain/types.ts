// Compiled as CommonJS and as an ES module, with strict and without skipLibCheck.
import type { ReplayReport } from '@spillway/cli'
import { createLimiter, fileSource, type Rule, Spillway } from '@spillway/core'
import { connectDashboard, dashboard } from '@spillway/dashboard'
import { protect, rateLimit } from '@spillway/express'
import { rateLimit as koaRateLimit } from '@spillway/koa'
import { instrument } from '@spillway/opentelemetry'
import { registerMetrics } from '@spillway/prometheus'
import { redisStore } from '@spillway/redis'
import { postgresStore } from '@spillway/sql'
import express from 'express'
import { Redis } from 'ioredis'
import Koa from 'koa'
import { Pool } from 'pg'

const rules: Rule[] = [{ kind: 'breaker', resource: 'payments', maxErrorRatio: 0.5 }]
const spillway = new Spillway({ rules, store: redisStore(new Redis()) })
void spillway.follow(fileSource('rules.yaml'))
registerMetrics(spillway)
instrument(spillway, { attributes: { engine: 'web' } })
export const refusedBy = (report: ReplayReport): (number | null)[] => report.rules.map(({ refused }) => refused)
connectDashboard(spillway, { url: 'http://127.0.0.1:7000', token: 'token', app: 'shop' })

express()
  .use('/spillway', dashboard(spillway, { token: 'token' }))
  .use(protect(spillway), rateLimit({ limit: 100, window: '1m', by: (req) => req.get('x-api-key') }))
  .get('/', (_req, res) => void res.json(res.locals.rateLimit?.remaining))
new Koa().use(koaRateLimit({ limit: 100, window: '1m', skip: (ctx) => ctx.path === '/health' }))

export const paid: Promise<number | 'later'> = spillway.run('payments', async () => 1, {
  fallback: () => 'later' as const,
})

createLimiter({ name: 'jobs', limit: 1, window: '1m', store: postgresStore(new Pool()) })

// @ts-expect-error A duration has a unit.
createLimiter({ limit: 1, window: '60' })
