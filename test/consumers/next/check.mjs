// Starts the production build, and uses it.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { setTimeout } from 'node:timers/promises'
import next from 'next'

const app = next({ dev: false })
await app.prepare()
const server = createServer(app.getRequestHandler())
await once(server.listen(0, '127.0.0.1'), 'listening')
const send = (path, init) => fetch(`http://127.0.0.1:${server.address().port}${path}`, init)

const post = (query = '') => send(`/api/users/7${query}`, { method: 'POST', body: '{"email":"a@example.com"}' })
const first = await post()
assert.deepEqual(await first.json(), { id: '7', email: 'a@example.com' })
assert.deepEqual([(await post()).status, (await post()).status, (await post('?skip')).status], [200, 429, 200])
assert.equal(
  (await send('/api/users/7', { method: 'PUT', body: '{"email":"b@example.com"}', redirect: 'manual' })).status,
  307,
)

const events = await send('/api/events')
assert.deepEqual([events.status, (await send('/api/events')).status], [200, 429])
await events.body.cancel()
await setTimeout(500)
assert.equal((await send('/api/events')).status, 200)

const page = await send('/spillway')
const script = await fetch(new URL(/src="(.*?)"/.exec(await page.text())[1], page.url))
const { resources } = await (
  await send('/spillway/api/resources?app=app', { headers: { authorization: 'Bearer a-token-for-this-test-alone' } })
).json()
assert.deepEqual([script.status, Array.isArray(resources)], [200, true])
process.exit()
