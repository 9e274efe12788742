import { setImmediate, setTimeout } from 'node:timers/promises'
import { createLimiter } from '@spillway/core'
import { protect, rateLimit } from '@spillway/express'
import { redisStore } from '@spillway/redis'
import express from 'express'
import { createClient } from 'redis'
import supertest from 'supertest'
import { describeWithRedis, RedisServer, until } from '../../../test/support/redis-server'
import { CLIENTS, closeAll, closedLater, MAIN_CLIENTS } from './support/clients'
import { relayTo } from './support/relay'
import { admitted, batchesOf, engineOn, instanceOn, patientStore } from './support/stores'

const stall = (forMs) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, forMs)

describeWithRedis('redisStore in an outage', () => {
  let server
  beforeEach(async () => (server = await RedisServer.start()))
  afterEach(async () => {
    await closeAll()
    await server.kill()
  })

  const limiterOn = (store, budget = {}) => createLimiter({ name: 'api', limit: 10, window: '1h', store, ...budget })
  /** What Redis itself holds for a key. */
  const remainingInRedis = async (key) => (await limiterOn(patientStore(CLIENTS.ioredis(server))).peek(key)).remaining

  const FAULTS = {
    killed: [() => server.kill(), () => server.restart()],
    frozen: [() => server.freeze(), () => server.thaw()],
    // It is told to follow itself, so that it contacts nobody else.
    'read-only': [
      () => server.command(`REPLICAOF ${server.host} ${server.port}`),
      () => server.command('REPLICAOF NO ONE'),
    ],
    'out of memory': [() => server.command('CONFIG SET maxmemory 1'), () => server.command('CONFIG SET maxmemory 0')],
  }

  describe.each(MAIN_CLIENTS)('on %s', (name) => {
    it.each(Object.keys(FAULTS))('limits locally while Redis is %s, and writes that back', async (fault) => {
      const [begin, end] = FAULTS[fault]
      const { limiter, statuses, is } = instanceOn(CLIENTS[name](server))
      expect(await admitted(4, () => limiter.take('ada'))).toBe(4)

      await begin()
      expect(await admitted(20, () => limiter.take('ada'))).toBe(6)
      await is('down')
      expect(await Promise.race([limiter.take('bob'), setImmediate('waited')])).toMatchObject({ allowed: true })
      await setTimeout(500)
      expect(statuses).toEqual(['down'])

      await end()
      await is('up')
      // A server that was killed has lost the four calls that it had counted.
      expect([await remainingInRedis('ada'), await remainingInRedis('bob')]).toEqual([fault === 'killed' ? 4 : 0, 9])
      await limiter.take('eve')
      expect(await remainingInRedis('eve')).toBe(9)
    })

    it('starts without Redis, limits locally, and then shares', async () => {
      await server.kill()
      const { limiter, statuses, is } = instanceOn(CLIENTS[name](server))
      expect(await admitted(20, () => limiter.take('ada'))).toBe(10)
      await server.restart()
      await is('up')
      await limiter.take('bob')
      expect([await remainingInRedis('ada'), await remainingInRedis('bob')]).toEqual([0, 9])
      expect(statuses).toEqual(['down', 'up'])
    })

    it('waits for a first connection that takes longer than the deadline', async () => {
      const relay = await relayTo(server)
      const release = relay.hold()
      const { limiter, statuses } = instanceOn(CLIENTS[name](relay))
      const call = limiter.take('ada')
      await setTimeout(500)
      release()
      await call
      expect([await remainingInRedis('ada'), statuses]).toEqual([9, []])
    })

    it('does not take a stalled event loop for an outage', async () => {
      const { limiter, statuses } = instanceOn(CLIENTS[name](server), { timeout: '200ms' })
      await limiter.take('ada')
      // Before the script is handed to the client, before node-redis writes it, and while its reply waits.
      for (const turns of [0, 1, 2]) {
        const call = limiter.take('ada')
        for (let i = 0; i < turns; i++) await setImmediate()
        stall(300)
        await call
      }
      expect([await remainingInRedis('ada'), statuses]).toEqual([6, []])
    })

    it('charges once for a script whose reply was lost with the connection', async () => {
      const relay = await relayTo(server)
      const { limiter } = instanceOn(CLIENTS[name](relay), { timeout: '20s' })
      await limiter.take('ada')
      relay.loseReplyTo(/sliding-window/)
      expect(await limiter.take('ada')).toMatchObject({ allowed: true, remaining: 8 })
      expect(await remainingInRedis('ada')).toBe(8)
    })
  })

  it('gives up after 100 ms by default, and says why', async () => {
    const client = CLIENTS.ioredis(server)
    await client.ping()
    server.freeze()
    const spillway = engineOn(closedLater(redisStore(client)), [
      { kind: 'rate', resource: 'a', limit: 1, window: '1h' },
    ])
    const events = []
    spillway.on('store', (event) => events.push(event))
    expect(await admitted(3, () => spillway.enter('a'))).toBe(1)
    await until(() => events.length > 0)
    expect(events).toMatchObject([{ status: 'down', error: { message: 'Redis did not answer within 100 ms' } }])
    expect(spillway.snapshot().store).toBe('down')
  })

  it.each(['killed', 'frozen'])('piles nothing up in the client while Redis is %s', async (fault) => {
    const client = CLIENTS.ioredis(server)
    const { limiter, is } = instanceOn(client)
    await limiter.take('ada')
    await FAULTS[fault][0]()
    await limiter.take('ada')
    await is('down')
    await setTimeout(500)
    const [batches, before] = [batchesOf(client), client.commandQueue.length + client.offlineQueue.length]
    for (let i = 0; i < 10; i++) await Promise.all([admitted(100, limiter.take.bind(limiter)), setTimeout(100)])
    expect([batches.length, client.commandQueue.length + client.offlineQueue.length]).toEqual([0, before])
  })

  it('applies an unkeyed rule at its share of what is left, and a keyed one in full', async () => {
    const rules = [
      { kind: 'rate', resource: 'all', limit: 30, window: '1h' },
      { kind: 'rate', resource: 'each', limit: 30, window: '1h', by: 'caller' },
      { kind: 'rate', resource: 'tiny', limit: 2, window: '1h' },
      { kind: 'concurrency', resource: 'slow', limit: 6 },
    ]
    const clients = [0, 1, 2].map(() => CLIENTS.ioredis(server))
    // Two stores on one client are one instance. Each reset signs its store in.
    const instances = [...clients, clients[0]].map((client) => instanceOn(client))
    for (const { limiter } of instances) await limiter.reset('nobody')
    const spillway = engineOn(instances[3].store, rules)
    const enter = (count, resource) => admitted(count, () => spillway.enter(resource, { caller: 'ada' }))
    expect([await enter(4, 'all'), await enter(1, 'slow')]).toEqual([4, 1])

    await server.kill()
    const counts = await Promise.all(rules.map(({ resource }) => enter(50, resource)))
    expect(counts).toEqual([8, 30, 1, 1])
    for (const cost of [1, 20]) expect((await spillway.enter('all', { cost })).blocked.retryAfterMs).toBe(1_000)
  })

  it('goes on refusing a key that Redis has banned', async () => {
    const { store, is } = instanceOn(CLIENTS.ioredis(server))
    const limiter = limiterOn(store, { limit: 1, window: '50ms', banFor: '1h' })
    await limiter.reset('nobody')
    await admitted(2, () => limiter.take('ada'))
    await server.kill()
    await limiter.take('bob')
    await is('down')
    await setTimeout(1_000)
    expect((await limiter.take('ada')).retryAfterMs).toBeGreaterThan(3_000_000)
  })

  it('tells Redis of the places taken and freed while it was away', async () => {
    const rules = [{ kind: 'concurrency', resource: 'job', limit: 1, by: 'caller' }]
    const { store, is } = instanceOn(CLIENTS.ioredis(server), { lease: '1h' })
    const spillway = engineOn(store, rules)
    const before = await spillway.enter('job', { caller: 'freed' })
    server.freeze()
    await spillway.enter('job', { caller: 'taken' })
    before.exit()
    await is('down')
    server.thaw()
    await is('up')
    await store.close()
    const other = engineOn(patientStore(CLIENTS.ioredis(server)), rules)
    expect((await other.enter('job', { caller: 'freed' })).blocked).toBeUndefined()
    expect((await other.enter('job', { caller: 'taken' })).blocked).toBeDefined()
  })

  it.each([
    ['allow', { allowed: true, retryAfterMs: 0 }, 20],
    ['deny', { allowed: false, retryAfterMs: 1_000, unavailable: true }, 0],
  ])(`follows onOutage: '%s'`, async (onOutage, answer, count) => {
    const { limiter } = instanceOn(createClient({ url: server.url }), { onOutage })
    expect(await admitted(20, () => limiter.take('ada'))).toBe(count)
    expect(await limiter.take('ada')).toMatchObject(answer)
  })

  it('lets a login deny with a 503 while the catalogue allows, and writes back what was allowed', async () => {
    const { store, is } = instanceOn(CLIENTS.ioredis(server))
    const spillway = engineOn(store, [
      { kind: 'rate', resource: '/login', limit: 5, window: '1h', by: 'ip', onOutage: 'deny' },
      { kind: 'concurrency', resource: '/export', limit: 5, maxWait: '1m', onOutage: 'Deny' },
      { kind: 'rate', resource: '/*', limit: 1, window: '1h', by: 'ip', onOutage: 'deny', dryRun: true },
    ])
    const catalogue = rateLimit({ spillway, name: 'catalogue', limit: 2, window: '1h', onOutage: 'allow' })
    const app = express().use(protect(spillway), catalogue, (_req, res) => res.end())
    await server.kill()
    for (const path of ['/login', '/export']) {
      const { headers } = await supertest(app).get(path).expect(503).expect('Retry-After', '1')
      expect(headers.ratelimit).toBeUndefined()
    }
    for (let i = 0; i < 3; i++) await supertest(app).get('/items').expect(200)
    await expect(spillway.run('GET /export', () => 1)).rejects.toMatchObject({ status: 503, block: { kind: 'store' } })

    await server.restart()
    await is('up')
    await supertest(app).get('/items').expect(429)
  })

  it('takes no outage from answers that are late now and then, and charges each call once', async () => {
    const relay = await relayTo(server)
    const { limiter, statuses, store } = instanceOn(CLIENTS.ioredis(relay), { timeout: '100ms' }, { limit: 150 })
    await limiter.take('bob')
    let replies = 0
    relay.delay(() => (++replies % 25 === 0 ? 150 : 0))
    for (let i = 0; i < 140; i++) expect((await limiter.take('ada')).allowed).toBe(true)
    relay.delay(() => 0)
    await store.close()
    const other = limiterOn(patientStore(CLIENTS.ioredis(server)), { limit: 150 })
    expect([(await other.peek('ada')).remaining, statuses]).toEqual([10, []])
  })

  it('takes answers that are always late for an outage', async () => {
    const relay = await relayTo(server)
    const { limiter, statuses } = instanceOn(CLIENTS.ioredis(relay), { timeout: '100ms' })
    await limiter.take('ada')
    relay.delay(() => 150)
    await until(async () => (await limiter.take('bob')) && statuses.length > 0)
    await setTimeout(1_000)
    expect(statuses).toEqual(['down'])
  })

  it.each(MAIN_CLIENTS)(
    'shares from the first call with a Redis that is two thirds of the timeout away, on %s',
    async (name) => {
      const relay = await relayTo(server)
      relay.delay(() => 130)
      const instances = [0, 1].map(() => instanceOn(CLIENTS[name](relay), { timeout: '200ms' }))
      expect(await admitted(40, (i) => instances[i % 2].limiter.take('ada'))).toBe(10)
      expect(instances.flatMap(({ statuses }) => statuses)).toEqual([])
    },
  )

  it('logs an outage for a limiter whose store nobody watches', async () => {
    const logger = { warn: jest.fn(), error: jest.fn() }
    await limiterOn(closedLater(redisStore(createClient({ url: server.url }))), { logger }).take('ada')
    expect(logger.warn.mock.calls).toEqual([['spillway: the store is down: Error: The Redis client is closed']])
  })

  it('reports no outage when its owner closes the client', async () => {
    const client = CLIENTS.ioredis(server)
    const { limiter, statuses } = instanceOn(client)
    await limiter.take('ada')
    await client.quit()
    await setTimeout(900)
    expect(statuses).toEqual([])
  })
})
