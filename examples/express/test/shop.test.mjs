import assert from 'node:assert/strict'
import { once } from 'node:events'
import { test } from 'node:test'
import { setTimeout } from 'node:timers/promises'
import { ManualClock } from '@spillway/core'
import { createShop } from '../app.js'

async function openShop(t) {
  const clock = new ManualClock()
  const { app, spillway } = createShop({ clock, logger: { warn() {}, error: console.error } })
  const server = app.listen(0, '127.0.0.1')
  await once(server, 'listening')
  t.after(() => {
    server.close()
    server.closeAllConnections()
    return spillway.close()
  })
  const call = (path, { body, from = '203.0.113.1' } = {}) =>
    fetch(`http://127.0.0.1:${server.address().port}${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { 'content-type': 'application/json', 'x-forwarded-for': from },
      body: JSON.stringify(body),
    })
  const statuses = async (count, path, options) => {
    const seen = []
    while (seen.length < count) seen.push((await call(path, options)).status)
    return seen
  }
  return { clock, spillway, call, statuses }
}

test('a client gets 20 requests in 10 seconds, and the health check is not among them', async (t) => {
  const { call, statuses, clock } = await openShop(t)
  assert.deepEqual(await statuses(20, '/products'), Array(20).fill(200))
  const refused = await call('/products')
  assert.equal(refused.status, 429)
  assert.equal(refused.headers.get('retry-after'), '10')
  assert.equal(refused.headers.get('ratelimit'), '"per-client";r=0;t=10')
  assert.equal((await call('/health')).status, 200)
  assert.equal((await call('/products', { from: '203.0.113.2' })).status, 200)
  await clock.advance('10s')
  assert.equal((await call('/products')).status, 200)
})

test('a fourth guess at a password earns a ban of an hour, and right passwords cost nothing', async (t) => {
  const { statuses, clock } = await openShop(t)
  const right = { body: { user: 'demo', password: 'demo' } }
  assert.deepEqual(await statuses(4, '/login', right), [200, 200, 200, 200])
  assert.deepEqual(await statuses(4, '/login', { body: { user: 'demo', password: 'guess' } }), [401, 401, 401, 429])
  await clock.advance('59m')
  assert.deepEqual(await statuses(1, '/login', right), [429])
  await clock.advance('1m')
  assert.deepEqual(await statuses(1, '/login', right), [200])
})

test('each product has a budget of its own', async (t) => {
  const { statuses } = await openShop(t)
  assert.deepEqual(await statuses(6, '/products/1'), [200, 200, 200, 200, 200, 429])
  assert.deepEqual(await statuses(6, '/products/42'), Array(6).fill(200))
})

test('an order waits its turn', async (t) => {
  const { call, clock, spillway } = await openShop(t)
  await call('/orders', { body: { product: 1 } })
  const second = call('/orders', { body: { product: 2 } })
  while (spillway.snapshot().queues.length === 0) await setTimeout(5, undefined, { signal: t.signal })
  await clock.advance('200ms')
  assert.deepEqual(await (await second).json(), { product: 'Teapot', payment: 'paid' })
})

test('orders are invoiced while the payment provider is down, and paid once it is back', async (t) => {
  const { call, clock, spillway } = await openShop(t)
  const order = async (after) => {
    await clock.advance(after)
    return (await (await call('/orders', { body: { product: 1 } })).json()).payment
  }
  assert.deepEqual([await order('40s'), await order('1s'), await order('1s')], ['invoiced', 'invoiced', 'invoiced'])
  assert.equal(spillway.snapshot().breakers[0].state, 'open')
  assert.equal(await order('20s'), 'paid')
})

test('reports are for the office, two at a time', async (t) => {
  const { call, clock } = await openShop(t)
  assert.equal((await call('/admin/report')).status, 403)
  const reports = [1, 2, 3].map(async () => (await call('/admin/report', { from: '10.0.0.7' })).status)
  assert.equal(await Promise.race(reports), 429)
  await clock.advance('1s')
  assert.deepEqual((await Promise.all(reports)).sort(), [200, 200, 429])
})

test('an overloaded shop sheds all but its health check', async (t) => {
  const { call, spillway } = await openShop(t)
  for (let i = 0; i < 100; i++) await spillway.enter('import', { inbound: true })
  assert.equal((await call('/products')).status, 503)
  assert.equal((await call('/health')).status, 200)
})
