import { randomUUID } from 'node:crypto'
import { createLimiter, ManualClock } from '@spillway/core'
import * as fc from 'fast-check'
import { describeWithRedis, RedisServer, until } from '../../../test/support/redis-server'
import { CLIENTS, closeAll } from './support/clients'
import { admitted, batchesOf, engineOn, patientStore, storeOnClock } from './support/stores'

const { array, constantFrom, nat, record } = fc
const WINDOW_MS = 10_000

describeWithRedis('reservations', () => {
  let server
  beforeAll(async () => (server = await RedisServer.start()))
  afterAll(() => server.kill())
  afterEach(closeAll)

  function instances(count, budget) {
    const [clock, prefix] = [new ManualClock(), `${randomUUID()}:`]
    const stores = Array.from({ length: count }, () => storeOnClock(server, clock, undefined, { prefix }))
    const limiters = stores.map((store) =>
      createLimiter({ name: 'api', window: `${WINDOW_MS}ms`, store, clock, ...budget }),
    )
    /** A round trip of each store, by which all that it has sent has arrived. */
    const synced = () => Promise.all(limiters.map((limiter) => limiter.peek('nobody')))
    return { clock, stores, limiters, synced }
  }

  async function roundTripsFor(calls, rule, options = {}) {
    const client = CLIENTS.ioredis(server)
    const store = patientStore(client, { prefix: `${randomUUID()}:`, ...options })
    const spillway = engineOn(store, [{ kind: 'rate', resource: 'job', limit: 100_000, window: '1h', ...rule }])
    const batches = batchesOf(client)
    for (let i = 0; i < calls; i++) (await spillway.enter('job')).exit()
    return batches.length
  }

  it.each(['sliding-window', 'fixed-window'])('serve a busy key of a %s with few round trips', async (algorithm) => {
    expect(await roundTripsFor(2_000, { algorithm })).toBeLessThan(30)
  })

  it.each([
    ['a ban', { banFor: '1h', by: [] }],
    ['refunds', { count: 'successes' }],
    ['a bucket', { algorithm: 'token-bucket' }],
    ['a small limit', { limit: 100 }],
    ['reservations: false', {}, { reservations: false }],
  ])('are not taken with %s', async (_, rule, options = {}) => {
    expect(await roundTripsFor(60, rule, options)).toBeGreaterThanOrEqual(60)
  })

  it.each(['sliding-window', 'fixed-window'])(
    'never admit too much under a %s, and leave a key all of its limit',
    async (algorithm) => {
      const burst = record({
        instance: nat(2),
        calls: constantFrom(1, 3, 20, 60, 150),
        atOnce: fc.boolean(),
        cost: constantFrom(1, 1, 1, 3),
        thenMs: constantFrom(0, 0, 1, 40, 99, 100, 350, 2_500, 9_900),
      })
      const scenario = record({
        limit: constantFrom(160, 400, 1_000),
        bursts: array(burst, { minLength: 15, maxLength: 30 }),
      })
      let hidden = 0

      const property = fc.asyncProperty(scenario, async ({ limit, bursts }) => {
        const { clock, limiters, synced } = instances(3, { limit, algorithm })
        const log = []
        const used = (spanMs) => {
          if (algorithm === 'sliding-window') return log.filter((at) => at > clock.now() - spanMs).length
          const openedAt = log.reduce((start, at) => (at >= start + WINDOW_MS ? at : start), -Infinity)
          return clock.now() < openedAt + WINDOW_MS ? log.filter((at) => at >= openedAt).length : 0
        }
        const take = async (limiter, cost) => {
          const { allowed, remaining } = await limiter.take('ada', cost)
          if (allowed) log.push(...new Array(cost).fill(clock.now()))
          expect(used(WINDOW_MS)).toBeLessThanOrEqual(limit)
          return { allowed, remaining }
        }
        for (const { instance, calls, atOnce, cost, thenMs } of bursts) {
          if (atOnce) await admitted(calls, () => take(limiters[instance], cost))
          else for (let i = 0; i < calls; i++) await take(limiters[instance], cost)
          const { remaining } = await limiters[(instance + 1) % 3].peek('ada')
          hidden += Number(remaining < limit - used(WINDOW_MS + 300))
          await clock.advance(thenMs)
          await synced()
        }

        // Once every reservation has ended, all that was not used is there. A reserved call counts for two cells longer.
        await clock.advance(200)
        await synced()
        expect((await limiters[0].peek('ada')).remaining).toBeGreaterThanOrEqual(limit - used(WINDOW_MS + 300))
        await clock.advance(2 * WINDOW_MS)
        const inBurst = await admitted(limit, (i) => take(limiters[i % 3], 1))
        await synced()
        await clock.advance(200)
        await synced()
        expect(inBurst + (await limiters[0].peek('ada')).remaining).toBe(limit)
        await closeAll()
      })
      await fc.assert(property, {
        seed: Number(process.env.SEED ?? 1),
        numRuns: Number(process.env.RUNS ?? 12),
        endOnFailure: true,
      })
      // Otherwise no reservation was ever taken, and this has shown nothing.
      expect(hidden).toBeGreaterThan(0)
    },
    600_000,
  )

  it('reach a client that was refused meanwhile, once they are handed back', async () => {
    const { clock, limiters } = instances(2, { limit: 1_000, window: '1h' })
    for (let i = 0; i < 100; i++) await limiters[0].take('ada')
    let total = 100
    const takeAll = async () => {
      while ((await limiters[1].take('ada')).allowed) total++
      return total
    }
    expect(await takeAll()).toBeLessThan(1_000)
    await clock.advance('2s')
    await until(async () => (await takeAll()) >= 1_000, 5_000)
    expect(total).toBe(1_000)
  })

  it('are handed back for a look-up, on close, and not after a reset', async () => {
    const { clock, stores, limiters, synced } = instances(3, { limit: 1_000, window: '1h' })
    const [one, two, other] = limiters
    const remaining = async () => (await other.peek('ada')).remaining
    const takeMany = async (limiter) => {
      for (let i = 0; i < 20; i++) await limiter.take('ada')
    }
    await takeMany(one)
    expect(await remaining()).toBeLessThan(980)
    expect([(await one.peek('ada')).remaining, await remaining()]).toEqual([980, 980])
    await takeMany(two)
    await stores[1].close()
    expect(await remaining()).toBe(960)

    await takeMany(one)
    await clock.advance(0.25)
    await other.reset('ada')
    await other.take('ada', 100)
    await clock.advance('2s')
    await synced()
    expect(await remaining()).toBe(900)
  })

  it('end with a reload that lowers the limit', async () => {
    const rule = { kind: 'rate', name: 'api', resource: 'job', limit: 100_000, window: '1h' }
    const spillway = engineOn(patientStore(CLIENTS.ioredis(server), { prefix: `${randomUUID()}:` }), [rule])
    for (let i = 0; i < 20; i++) await spillway.enter('job')
    spillway.setRules([{ ...rule, limit: 20 }])
    expect((await spillway.enter('job')).blocked).toBeDefined()
  })

  it('take back a call that a later rule refuses', async () => {
    const { clock, stores } = instances(1, { limit: 1 })
    const rules = [
      { kind: 'rate', name: 'api', resource: 'job', limit: 1_000, window: '1h', by: 'caller' },
      { kind: 'breaker', resource: 'job', maxErrors: 0, minCalls: 1 },
    ]
    const spillway = engineOn(stores[0], rules, { clock })
    for (let i = 0; i < 20; i++) (await spillway.enter('job', { caller: 'ada' })).exit(i === 19 && new Error('failed'))
    for (let i = 0; i < 20; i++) expect((await spillway.enter('job', { caller: 'ada' })).blocked.kind).toBe('breaker')
    expect(await spillway.peek('ada')).toMatchObject([{ remaining: 980 }])
  })
})
