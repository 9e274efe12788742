import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Test } from '@nestjs/testing'
import { ManualClock } from '@spillway/core'
import { AppModule } from '../dist/app.module.js'
import { SpillwaySettings } from '../dist/spillway.settings.js'

/** Starts the shop with its own limits, on a clock that the test moves. */
async function openShop(t) {
  const clock = new ManualClock()
  const { rateLimit } = new SpillwaySettings().createSpillwayOptions()
  const module = await Test.createTestingModule({ imports: [AppModule] })
    .overrideProvider(SpillwaySettings)
    .useValue({ createSpillwayOptions: () => ({ rateLimit, clock }) })
    .compile()
  const app = module.createNestApplication({ logger: false, forceCloseConnections: true })
  t.after(() => app.close())
  await app.listen(0, '127.0.0.1')
  const url = await app.getUrl()
  const call = async (path, body) => {
    const post = body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }
    const response = await fetch(url + path, post)
    return { status: response.status, ...(await response.json()) }
  }
  return { call, clock }
}

test('the sixth look at the products in ten seconds gets the fallback', async (t) => {
  const { call, clock } = await openShop(t)
  for (let i = 0; i < 5; i++) assert.equal((await call('/products')).status, 200)
  assert.deepEqual(await call('/products'), {
    status: 429,
    message: 'You are browsing quickly. Try again in a moment.',
  })
  await clock.advance('10s')
  assert.equal((await call('/products')).status, 200)
})

test('a fourth attempt after three wrong passwords is banned for an hour', async (t) => {
  const { call, clock } = await openShop(t)
  const login = async (password) => (await call('/login', { password })).status
  for (let i = 0; i < 3; i++) assert.equal(await login('guess'), 401)
  assert.equal(await login('open sesame'), 429)
  await clock.advance('59m')
  assert.equal(await login('open sesame'), 429)
  await clock.advance('1m')
  assert.equal(await login('open sesame'), 201)
})

test('orders are invoiced while the bank is down, and paid once it is back', async (t) => {
  const { call, clock } = await openShop(t)
  for (let i = 0; i < 3; i++) assert.equal((await call('/orders', { card: 'outage' })).payment, 'invoiced')
  assert.equal((await call('/orders', { card: 'good' })).payment, 'invoiced')
  await clock.advance('30s')
  assert.equal((await call('/orders', { card: 'good' })).payment, 'paid')
})

test('declined cards reach the customer and leave the breaker closed', async (t) => {
  const { call } = await openShop(t)
  for (let i = 0; i < 4; i++) assert.equal((await call('/orders', { card: 'declined' })).status, 402)
  assert.equal((await call('/orders', { card: 'good' })).payment, 'paid')
})
