// The main job, by `import`, with the core that `require` gives.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { createRequire } from 'node:module'
import { metrics } from '@opentelemetry/api'
import { Spillway } from '@spillway/core'
import { rateLimit as nodeRateLimit } from '@spillway/core/node'
import { dashboard } from '@spillway/dashboard'
import { rateLimit } from '@spillway/express'
import { rateLimit as fastifyRateLimit } from '@spillway/fastify'
import { rateLimit as koaRateLimit } from '@spillway/koa'
import { instrument } from '@spillway/opentelemetry'
import { registerMetrics } from '@spillway/prometheus'
import { redisStore } from '@spillway/redis'
import { postgresSchema } from '@spillway/sql'
import { rateLimit as webRateLimit } from '@spillway/web'
import { rateLimit as honoRateLimit } from '@spillway/web/hono'
import express from 'express'
import Fastify from 'fastify'
import { Hono } from 'hono'
import Koa from 'koa'
import { register } from 'prom-client'

const require = createRequire(import.meta.url)
assert.equal(require('@spillway/core').Spillway, Spillway)
assert.equal(require('@spillway/redis').redisStore, redisStore)
assert.match(postgresSchema(), /CREATE TABLE/)
assert(require('@spillway/core/rules.schema.json').$schema)

async function statuses(app, paths) {
  const server = app.listen(0, '127.0.0.1')
  await once(server, 'listening')
  const answers = []
  for (const path of paths) answers.push((await fetch(`http://127.0.0.1:${server.address().port}${path}`)).status)
  server.close()
  return answers
}

const spillway = new Spillway()
registerMetrics(spillway)
instrument(spillway, { meterProvider: metrics.getMeterProvider() })
const app = express()
  .use('/spillway', dashboard(spillway, { token: 'a-token-for-this-test-alone' }))
  .use(rateLimit({ name: 'api', limit: 1, window: '1m', spillway }))
  .get('/', (_req, res) => res.send('ok'))
assert.deepEqual(await statuses(app, ['/', '/', '/spillway/', '/spillway/api/apps']), [200, 429, 200, 401])
assert.match(await register.metrics(), /^spillway_.*rule="api".* 1$/m)

const koa = new Koa().use(koaRateLimit({ limit: 1, window: '1m' })).use((ctx) => (ctx.body = 'ok'))
assert.deepEqual(await statuses(koa, ['/', '/']), [200, 429])

const limit = nodeRateLimit({ limit: 1, window: '1m' })
const plain = createServer((req, res) => limit(req, res, () => res.end()))
assert.deepEqual(await statuses(plain, ['/', '/']), [200, 429])

const fastify = Fastify()
  .addHook('onRequest', fastifyRateLimit({ limit: 1, window: '1m' }))
  .get('/', () => 'ok')
assert.deepEqual(await statuses((await fastify.ready()).server, ['/', '/']), [200, 429])

const byRoute = { limit: 1, window: '1m', by: 'resource' }
const hono = new Hono().use(honoRateLimit(byRoute)).get('/:id', (c) => c.text('ok'))
for (const handle of [hono.fetch, webRateLimit(byRoute)(() => new Response('ok'))]) {
  const statusOf = async (path) => (await handle(new Request(`http://localhost${path}`))).status
  assert.deepEqual([await statusOf('/a'), await statusOf('/b')], [200, 429])
}
