// The main job, by `import`, with the core that `require` gives.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { Spillway } from '@spillway/core'
import { dashboard } from '@spillway/dashboard'
import { rateLimit } from '@spillway/express'
import { rateLimit as koaRateLimit } from '@spillway/koa'
import { registerMetrics } from '@spillway/prometheus'
import { redisStore } from '@spillway/redis'
import { postgresSchema } from '@spillway/sql'
import express from 'express'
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
const app = express()
  .use('/spillway', dashboard(spillway, { token: 'a-token-for-this-test-alone' }))
  .use(rateLimit({ name: 'api', limit: 1, window: '1m', spillway }))
  .get('/', (_req, res) => res.send('ok'))
assert.deepEqual(await statuses(app, ['/', '/', '/spillway/', '/spillway/api/apps']), [200, 429, 200, 401])
assert.match(await register.metrics(), /^spillway_.*rule="api".* 1$/m)

const koa = new Koa().use(koaRateLimit({ limit: 1, window: '1m' })).use((ctx) => (ctx.body = 'ok'))
assert.deepEqual(await statuses(koa, ['/', '/']), [200, 429])
