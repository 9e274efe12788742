import { createLimiter, ManualClock, MemoryStore } from '@spillway/core'
import { ALGORITHMS } from '@spillway/core/store'
import { storeSuite } from '@spillway/core/testing'
import { rateLimit } from '@spillway/express'
import express from 'express'
import supertest from 'supertest'
import { closeAll, closedLater } from '../../packages/redis/test/support/clients'
import { admitted } from '../../packages/redis/test/support/stores'
import { describeEachSharedStore } from '../support/shared-stores'

function conformance(makeStore) {
  afterEach(closeAll)
  for (const { title, run } of storeSuite(makeStore)) it(title, run)

  it('gives the longer ban when two limits of one limiter are broken at once', async () => {
    const clock = new ManualClock()
    const store = makeStore(clock)
    const limits = [
      { limit: 1, window: '1s', banFor: '1m' },
      { limit: 1, window: '1m', banFor: '1h' },
    ]
    const limiter = rateLimit({ name: 'api', by: 'header.x-user', limits, store, clock })
    const app = express().use(limiter, (_req, res) => res.end())
    const send = () => supertest(app).get('/').set('x-user', 'ada')
    await send().expect(200)
    await send().expect(429).expect('Retry-After', '3600')
  })
}

describe('MemoryStore', () => conformance((clock) => closedLater(new MemoryStore(clock))))

it.each([
  ['forgets nothing on reset', { reset() {} }],
  ['refunds nothing', { settle: (charge) => void (charge.held = false) }],
  ['throws', { take: () => Promise.reject(new Error('broken')) }],
])('the suite fails a store that %s', async (_, fault) => {
  const cases = storeSuite((clock) => Object.assign(new MemoryStore(clock), fault))
  const tried = cases.filter(({ title }) => title.startsWith('sliding-window'))
  const results = await Promise.allSettled(tried.map(({ run }) => run()))
  expect(results.map(({ status }) => status)).toContain('rejected')
})

describeEachSharedStore('on', ({ newCounts }) => {
  conformance((clock) => newCounts(clock)())

  it.each(ALGORITHMS)(
    `gives %s no lock-out and no extra quota when the database's clock steps back`,
    async (algorithm) => {
      const clock = new ManualClock()
      let stepMs = 0
      const store = newCounts(clock, () => clock.now() + stepMs)()
      const noQueue = algorithm === 'leaky-bucket' && { maxWait: '0s' }
      const limiter = createLimiter({ name: 'test', algorithm, limit: 1, window: '10s', store, clock, ...noQueue })
      await limiter.take('ada')
      stepMs = -3_600_000
      expect(await limiter.take('ada')).toMatchObject({ allowed: false, retryAfterMs: 10_000 })
      await clock.advance('9s')
      expect(await limiter.peek('ada')).toMatchObject({ allowed: false, retryAfterMs: 1_000 })
      await clock.advance('1s')
      expect(await admitted(3, () => limiter.take('ada'))).toBe(1)
    },
  )
})
