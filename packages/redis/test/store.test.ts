import { setTimeout } from 'node:timers/promises'
import { createLimiter } from '@spillway/core'
import { ALGORITHMS, Charge } from '@spillway/core/store'
import { redisStore } from '@spillway/redis'
import { RESP_TYPES } from 'redis'
import { describeWithRedis, RedisServer, until } from '../../../test/support/redis-server'
import { CLIENTS, closeAll, MAIN_CLIENTS } from './support/clients'
import { relayTo } from './support/relay'
import { admitted, batchesOf, engineOn, patientStore, statusesOf } from './support/stores'

describeWithRedis('redisStore', () => {
  let server, admin
  beforeAll(async () => (server = await RedisServer.start()))
  afterAll(() => server.kill())
  beforeEach(() => (admin = CLIENTS.ioredis(server)).flushall())
  afterEach(closeAll)

  const newStore = (options?) => patientStore(CLIENTS.ioredis(server), options)
  const limiterOn = (store, budget = {}) => createLimiter({ name: 'api', limit: 5, window: '1h', store, ...budget })
  const counters = async () => (await admin.keys('*')).filter((key) => !key.includes('$'))

  describe('clients', () => {
    it('shares one limit among all of them, however they decode replies', async () => {
      const clients = [
        ...Object.values(CLIENTS).map((connect) => connect(server)),
        CLIENTS.ioredis(server, { stringNumbers: true, enableAutoPipelining: true }),
        CLIENTS.ioredis(server, { lazyConnect: true, enableOfflineQueue: false, protocol: 2 }),
        CLIENTS['node-redis'](server).withTypeMapping({ [RESP_TYPES.BLOB_STRING]: Buffer }),
      ]
      const limiters = clients.map((client) => limiterOn(patientStore(client), { limit: 100 }))
      expect(await admitted(700, (i) => limiters[i % limiters.length].take('ada'))).toBe(100)
      for (const limiter of limiters) expect((await limiter.take('ada', 101)).retryAfterMs).toBe(Infinity)
    })

    it.each(MAIN_CLIENTS)('puts every key under the keyPrefix of %s', async (client) => {
      const limiter = limiterOn(patientStore(CLIENTS[client](server, { keyPrefix: 'app:' }), { prefix: 'shop:' }))
      expect(await admitted(9, () => limiter.take('ada'))).toBe(5)
      await limiter.reset('ada')
      expect(await admitted(9, () => limiter.take('ada'))).toBe(5)
      expect((await admin.keys('*')).filter((key) => !key.startsWith('app:shop:'))).toEqual([])
    })

    it.each(MAIN_CLIENTS)('counts each call once across SCRIPT FLUSH, on %s', async (client) => {
      const store = patientStore(CLIENTS[client](server))
      const statuses = statusesOf(store)
      for (const remaining of [4, 3, 2]) {
        expect(await limiterOn(store).take('ada')).toMatchObject({ remaining })
        await admin.script('FLUSH')
      }
      expect(statuses).toEqual([])
    })

    it('leaves a lazy client to connect when its owner says', async () => {
      const client = CLIENTS.ioredis(server, { lazyConnect: true })
      patientStore(client)
      await setTimeout(50)
      expect(client.status).toBe('wait')
    })

    it('frees its places when it closes, and leaves the client open', async () => {
      const client = CLIENTS.ioredis(server)
      const store = patientStore(client)
      const entry = await engineOn(store, [{ kind: 'concurrency', resource: 'job', limit: 1 }]).enter('job')
      expect(await counters()).toHaveLength(1)
      entry.exit()
      await store.close()
      expect(await counters()).toEqual([])
      expect(await client.ping()).toBe('PONG')
    })

    it.each([
      ['an HTTP client', { evalsha() {}, eval() {} }],
      ['an object with only the script commands', { evalSha() {}, eval() {} }],
    ])('refuses %s', (_, client) => {
      expect(() => redisStore(client)).toThrow(/client: .* is not an ioredis or node-redis client/s)
    })

    it.each([
      [{ timeout: 100 }, /timeout: 100 is not a duration/],
      [{ onOutage: 'open' }, /onOutage: 'open' is not one of 'local', 'allow', 'deny'/],
      [{ prefix: 'shop{}:' }, /prefix: .* no braces but one whole hash tag/],
      [{ prefixes: 'shop:' }, /prefixes: there is no such option/],
    ])('names what is wrong with %o', (options, message) => {
      expect(() => redisStore(admin, options)).toThrow(message)
    })
  })

  describe('keys', () => {
    it('writes a plain key as it is, and none that may be a credential', async () => {
      const store = newStore()
      await limiterOn(store).take('sk_live_secret')
      await engineOn(store, [{ kind: 'rate', resource: 'job', by: 'caller', limit: 1, window: '1h' }]).enter('job', {
        caller: 'billing',
      })
      const clients = (await counters()).map((key) => key.replace(/^spillway:[\w-]{8}/, ''))
      expect(new Set(clients)).toEqual(new Set([expect.stringMatching(/^[\w-]{13}$/), ':billing']))
    })

    it('keeps names and keys apart, whatever text they hold', async () => {
      const texts = ['a', 'a:b', 'b', '{a}', '}', '#a', '$instances', 'a\r\nb', '"]', 'é', 'x'.repeat(5_000)]
      const store = newStore()
      const engines = ['a', 'a:b', '{a}'].map((name) =>
        engineOn(store, [{ kind: 'rate', name, resource: 'job', by: 'caller', limit: 1, window: '1h' }]),
      )
      const enter = (i) => engines[i % 3].enter('job', { caller: texts[i % texts.length] })
      expect([await admitted(33, enter), await admitted(33, enter)]).toEqual([33, 0])
      expect((await counters()).filter((key) => /[{}\r"]/.test(key))).toEqual([])
    })

    it('leaves none without an expiry, after calls, refunds, bans and resets', async () => {
      const store = newStore()
      for (const algorithm of [...ALGORITHMS, 'concurrency']) {
        const budget = { limit: 3, windowMs: 60_000, cells: 100, burst: 3, reserve: 0, coldFactor: 3, maxKeys: 9 }
        for (const extra of [{}, { banForMs: 90_000 }, { warmUpMs: 60_000 }]) {
          const traits = { algorithm, banForMs: 0, warmUpMs: 0, refundable: true, keyed: true, secret: false }
          const quota = { ...budget, ...traits, ...extra, id: JSON.stringify([algorithm, extra]), banId: algorithm }
          for (const key of ['kept', 'refunded', 'reset', 'over']) {
            for (let i = 0; i < (key === 'over' ? 5 : 2); i++) {
              const charge = new Charge(quota, key, 1)
              await store.take([charge])
              if (key !== 'kept') store.settle(charge, key === 'refunded')
            }
          }
          await store.reset(quota, 'reset')
        }
      }
      expect((await counters()).length).toBeGreaterThan(25)
      const lives = await Promise.all((await admin.keys('*')).map((key) => admin.pttl(key)))
      expect(lives.filter((lifeMs) => lifeMs === -1 || lifeMs > 121_000)).toEqual([])
    })
  })

  describe('round trips', () => {
    async function watchedStore() {
      const client = CLIENTS.ioredis(server)
      const store = patientStore(client)
      // A reset returns once the store has signed in.
      await limiterOn(store).reset('nobody')
      return { store, batches: batchesOf(client) }
    }

    it('sends nothing while it is idle', async () => {
      const store = newStore()
      const spillway = engineOn(store, [
        { kind: 'rate', resource: 'job', limit: 1_000_000, window: '1m' },
        { kind: 'rate', resource: 'spent', limit: 1, window: '1h', by: 'caller' },
        { kind: 'concurrency', resource: 'slow', limit: 5 },
      ])
      for (const resource of ['job', 'spent', 'slow']) {
        for (let i = 0; i < 20; i++) (await spillway.enter(resource, { caller: 'ada' })).exit()
      }
      await setTimeout(1_500)
      await admin.config('RESETSTAT')
      await setTimeout(3_000)
      expect((await admin.info('commandstats')).match(/cmdstat_\w+/g)).toEqual(['cmdstat_config'])
    })

    it('sends the calls of one turn as one script call, with each key once', async () => {
      const { store, batches } = await watchedStore()
      const limiter = limiterOn(store)
      expect(await admitted(60, (i) => limiter.take(i % 10))).toBe(50)
      expect(batches.map((keys) => keys.length)).toEqual([10])
    })

    it('cuts a burst into bounded scripts, and does not take its length for an outage', async () => {
      const client = CLIENTS.ioredis(server)
      const store = patientStore(client, { timeout: '2s' })
      const [statuses, batches, limiter] = [statusesOf(store), batchesOf(client), limiterOn(store, { limit: 1 })]
      expect(await admitted(20_000, (i) => limiter.take(i % 10_000))).toBe(10_000)
      expect(Math.max(...batches.map((keys) => keys.length))).toBe(32)
      expect(statuses).toEqual([])
    })

    it.each([
      ['one limit', [{ limit: 1, window: '1h' }]],
      ['a ban', [{ limit: 1, window: '1h', banFor: '2h', count: 'failures' }]],
      [
        'stacked limits',
        [
          { limit: 100, window: '1h', by: undefined },
          { limit: 1, window: '1h' },
        ],
      ],
    ])('makes none for a client refused by %s', async (_, limits) => {
      const { store, batches } = await watchedStore()
      const rules = limits.map((limit) => ({ kind: 'rate', resource: 'job', by: 'caller', ...limit }))
      const spillway = engineOn(store, rules)
      const enter = () => spillway.enter('job', { caller: 'ada' })
      ;(await enter()).exit(new Error('failed'))
      await until(async () => {
        const before = batches.length
        expect(await admitted(100, enter)).toBe(0)
        return batches.length === before
      })
    })

    it('asks again for a smaller cost, a raised limit, or once the wait is over', async () => {
      const store = newStore()
      const limiter = limiterOn(store)
      await limiter.take('ada', 3)
      expect((await limiter.take('ada', 3)).allowed).toBe(false)
      expect((await limiter.take('ada', 2)).allowed).toBe(true)
      expect((await limiter.take('ada')).allowed).toBe(false)
      expect((await limiterOn(store, { limit: 6 }).take('ada')).allowed).toBe(true)

      const brief = limiterOn(store, { limit: 1, window: '200ms' })
      const [, { retryAfterMs }] = await Promise.all([brief.take('ada'), brief.take('ada')])
      await setTimeout(retryAfterMs + 2)
      expect((await brief.take('ada')).allowed).toBe(true)
    })

    it(`sees another instance's refund at once`, async () => {
      const rules = [{ kind: 'rate', resource: 'job', limit: 1, window: '1h', count: 'failures' }]
      const [store, other] = [newStore(), engineOn((await watchedStore()).store, rules)]
      const entry = await engineOn(store, rules).enter('job')
      expect((await other.enter('job')).blocked).toBeDefined()
      entry.exit()
      await store.close()
      expect((await other.enter('job')).blocked).toBeUndefined()
    })

    it(`sees another instance's reset within a second`, async () => {
      const [one, other] = [(await watchedStore()).store, newStore()].map((store) => limiterOn(store, { banFor: '1d' }))
      expect(await admitted(9, () => one.take('ada'))).toBe(5)
      await other.reset('ada')
      await setTimeout(1_000)
      expect((await one.take('ada')).allowed).toBe(true)
    })

    it('sees a charge that another instance hands back', async () => {
      const quota = { id: 'api', algorithm: 'fixed-window', limit: 1, windowMs: 3_600_000, burst: 1, cells: 1 }
      Object.assign(quota, { reserve: 0, banForMs: 0, warmUpMs: 0, coldFactor: 3, maxKeys: 9, keyed: true })
      const take = async (store) => {
        const charge = new Charge(quota, 'ada', 1)
        await store.take([charge])
        return charge
      }
      const [one, other] = [newStore(), (await watchedStore()).store]
      const charge = await take(one)
      expect((await take(other)).allowed).toBe(false)
      one.settle(charge, true)
      await until(async () => (await take(other)).allowed)
    })
  })

  describe('concurrency', () => {
    const rules = [{ kind: 'concurrency', resource: 'job', limit: 3 }]

    it('bounds the calls in flight over all instances', async () => {
      const engines = [engineOn(newStore(), rules), engineOn(newStore(), rules)]
      const entries = await Promise.all(Array.from({ length: 20 }, (_, i) => engines[i % 2].enter('job')))
      const inFlight = entries.filter(({ blocked }) => !blocked)
      expect(inFlight).toHaveLength(3)
      for (const entry of inFlight) entry.exit()
      await until(async () => (await counters()).length === 0)
    })

    it('is not upset by calls whose cost can never fit', async () => {
      const store = newStore()
      const [statuses, spillway] = [statusesOf(store), engineOn(store, rules)]
      const [first] = [await spillway.enter('job'), await spillway.enter('job')]
      const costs = [1, Number.MAX_VALUE, Number.MAX_VALUE]
      const count = admitted(3, (i) => spillway.enter('job', { cost: costs[i] }))
      first.exit()
      expect([await count, await admitted(5, () => spillway.enter('job')), statuses]).toEqual([1, 1, []])
    })

    it('gives a place that one instance frees to a waiter on another', async () => {
      const queued = [{ ...rules[0], limit: 1, maxWait: '20s' }]
      const entry = await engineOn(newStore(), queued).enter('job')
      const other = engineOn(newStore(), queued)
      const waiter = other.enter('job')
      expect(await Promise.race([waiter, setTimeout(100, 'waiting')])).toBe('waiting')
      entry.exit()
      expect((await waiter).blocked).toBeUndefined()
    })

    it('forms no line while the limit has room, however far off Redis is', async () => {
      const relay = await relayTo(server)
      relay.delay(() => 20)
      const client = CLIENTS.ioredis(relay)
      const spillway = engineOn(patientStore(client), [{ ...rules[0], limit: 500, maxWait: '20s', maxQueue: 1 }])
      await spillway.enter('job')
      const batches = batchesOf(client)
      expect(await admitted(300, () => spillway.enter('job'))).toBe(300)
      expect(batches.length).toBeLessThan(10)
    })

    it('empties a line in a few round trips once there is room, in order', async () => {
      const client = CLIENTS.ioredis(server)
      const spillway = engineOn(patientStore(client), [{ ...rules[0], limit: 200, maxWait: '20s' }])
      const holder = await spillway.enter('job', { cost: 200 })
      const order = []
      const waiters = Array.from(
        { length: 150 },
        async (_, i) => (await spillway.enter('job')).blocked ?? order.push(i),
      )
      await setTimeout(100)
      const batches = batchesOf(client)
      holder.exit()
      await Promise.all(waiters)
      expect(order).toEqual(Array.from({ length: 150 }, (_, i) => i))
      expect(batches.length).toBeLessThan(10)
    })

    it('claims its places again after Redis is emptied', async () => {
      const holder = engineOn(newStore({ lease: '2s' }), rules)
      expect(await admitted(2, () => holder.enter('job'))).toBe(2)
      await admin.flushall()
      await until(async () => (await counters()).length === 1)
      const other = engineOn(newStore(), rules)
      expect(await admitted(5, () => other.enter('job'))).toBe(1)
    })
  })
})
