// Bundled with all that it imports, and run where there is no node_modules.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { fileSource, Spillway } from '@spillway/core'
import { protect } from '@spillway/core/node'
import { dashboard } from '@spillway/dashboard'
import { rateLimit } from '@spillway/web/hono'
import { Hono } from 'hono'

async function main() {
  writeFileSync('rules.yaml', `rules: [{ kind: rate, resource: { regex: '/a+' }, limit: 1, window: 1m, by: ip }]`)
  const spillway = new Spillway()
  await spillway.follow(fileSource('rules.yaml'))
  const page = dashboard(spillway, { token: 'a-token-for-this-test-alone', path: '/spillway' })
  const guard = protect(spillway)
  const server = createServer((req, res) => page(req, res, () => guard(req, res, () => res.end())))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const get = (path) => fetch(`http://127.0.0.1:${server.address().port}${path}`)
  assert.deepEqual([(await get('/a')).status, (await get('/aa')).status], [200, 429])
  const [, script] = /src="\.(.*?)"/.exec(await (await get('/spillway/')).text())
  assert.equal((await get(`/spillway${script}`)).status, 200)
  server.close()
  await spillway.close()

  const app = new Hono().use(rateLimit({ limit: 1, window: '1m', by: 'resource' })).get('/', (c) => c.text('ok'))
  assert.deepEqual([(await app.request('/')).status, (await app.request('/')).status], [200, 429])
}

void main()
