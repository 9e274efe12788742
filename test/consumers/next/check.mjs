// Starts the production build, and uses it.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { setTimeout } from 'node:timers/promises'

const next = spawn(
  process.execPath,
  ['node_modules/next/dist/bin/next', 'start', '--hostname', '127.0.0.1', '--port', '0'],
  {
    stdio: ['ignore', 'pipe', 'inherit'],
    timeout: 60_000,
  },
)
process.on('exit', () => next.kill())
const origin = await new Promise((resolve) =>
  next.stdout.on('data', (text) => /http:\/\/127\S+/.exec(text)?.forEach(resolve)),
)
const send = (path, init) => fetch(origin + path, init)

const post = (query = '') => send(`/api/users/7${query}`, { method: 'POST', body: '{"email":"a@example.com"}' })
assert.deepEqual(await (await post()).json(), { id: '7', email: 'a@example.com' })
assert.deepEqual([(await post()).status, (await post()).status, (await post('?skip')).status], [200, 429, 200])
assert.equal(
  (await send('/api/users/7', { method: 'PUT', body: '{"email":"b@example.com"}', redirect: 'manual' })).status,
  307,
)

const events = await send('/api/events')
assert.deepEqual([events.status, (await send('/api/events')).status], [200, 429])
await events.body.cancel()
while ((await send('/api/events')).status !== 200) await setTimeout(20)

const page = await send('/spillway')
const script = await fetch(new URL(/src="(.*?)"/.exec(await page.text())[1], page.url))
const rules = await send('/spillway/api/rules?app=app', {
  headers: { authorization: 'Bearer a-token-for-this-test-alone' },
})
assert.equal(script.status, 200)
assert.match(await rules.text(), /api-concurrency/)
process.exit()
