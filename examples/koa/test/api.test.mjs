import assert from 'node:assert/strict'
import { once } from 'node:events'
import { test } from 'node:test'
import { ManualClock } from '@spillway/core'
import { createApi } from '../app.js'

async function openApi(t) {
  const clock = new ManualClock()
  const { app, spillway } = createApi({ clock, logger: { warn() {}, error: console.error } })
  const server = app.listen(0, '127.0.0.1')
  await once(server, 'listening')
  t.after(() => {
    server.close()
    server.closeAllConnections()
    return spillway.close()
  })
  const call = (path, key) =>
    fetch(`http://127.0.0.1:${server.address().port}${path}`, { headers: { 'x-api-key': key } })
  const statuses = async (count, path, key) => {
    const seen = []
    while (seen.length < count) seen.push((await call(path, key)).status)
    return seen
  }
  return { clock, call, statuses }
}

test('each account gets the limits of its plan', async (t) => {
  const { call, statuses, clock } = await openApi(t)
  assert.deepEqual(await statuses(6, '/weather?city=oslo', 'free-key'), [200, 200, 200, 200, 200, 429])
  const { headers } = await call('/weather?city=oslo', 'pro-key')
  assert.equal(headers.get('ratelimit-policy'), '"plan-1s";q=10;w=1, "plan-1h";q=1000;w=3600')
  await clock.advance('1m')
  assert.deepEqual(await statuses(1, '/weather?city=oslo', 'free-key'), [200])
})

test('each city costs one, and a refused request costs nothing', async (t) => {
  const { call, statuses } = await openApi(t)
  assert.deepEqual(await statuses(2, '/weather?city=oslo&city=lima&city=pune', 'free-key'), [200, 429])
  assert.deepEqual(await (await call('/weather?city=lima', 'free-key')).json(), {
    weather: [{ city: 'lima', celsius: 19 }],
    quotaLeft: 1,
  })
})

test('all accounts share the budget for the history of a city', async (t) => {
  const { statuses } = await openApi(t)
  assert.deepEqual(await statuses(2, '/history/oslo', 'pro-key'), [200, 200])
  assert.deepEqual(await statuses(1, '/history/oslo', 'free-key'), [429])
  assert.deepEqual(await statuses(1, '/history/lima', 'free-key'), [200])
})

test('guessing at keys earns a ban of an hour', async (t) => {
  const { statuses, clock } = await openApi(t)
  assert.deepEqual(await statuses(21, '/weather', 'guess'), [...Array(20).fill(401), 429])
  assert.deepEqual(await statuses(1, '/weather', 'pro-key'), [429])
  await clock.advance('1h')
  assert.deepEqual(await statuses(1, '/weather', 'pro-key'), [200])
})
