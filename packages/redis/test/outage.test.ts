import { setImmediate, setTimeout } from 'node:timers/promises'
import { createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { createClient } from 'redis'
import { describeWithRedis, RedisServer, until } from '../../../test/support/redis-server'
import { CLIENTS, closeAll, closedLater, MAIN_CLIENTS } from './support/clients'
import { relayTo } from './support/relay'
import { admitted, batchesOf, engineOn, patientStore, statusesOf } from './support/stores'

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

  function instanceOn(client, options = {}) {
    const store = closedLater(redisStore(client, { timeout: '400ms', ...options }))
    const statuses = statusesOf(store)
    return { store, statuses, limiter: limiterOn(store), is: (status) => until(() => statuses.at(-1) === status) }
  }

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
    it.each(Object.keys(FAULTS))('limits locally while Redis is %s, and shares again afterwards', async (fault) => {
      const [begin, end] = FAULTS[fault]
      const { limiter, statuses, is } = instanceOn(CLIENTS[name](server))
      expect(await admitted(4, () => limiter.take('ada'))).toBe(4)

      await begin()
      expect(await admitted(20, () => limiter.take('ada'))).toBe(6)
      expect(await Promise.race([limiter.take('bob'), setImmediate('waited')])).toMatchObject({ allowed: true })
      await expect(limiter.reset('bob')).rejects.toMatchObject({ code: 'ERR_SPILLWAY_REDIS_UNAVAILABLE' })
      await setTimeout(500)
      expect(statuses).toEqual(['down'])

      await end()
      await is('up')
      // Nothing was replayed, and the script that met the frozen server charged nothing when it woke.
      expect(await remainingInRedis('ada')).toBe(fault === 'killed' ? 10 : 6)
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
      expect([await remainingInRedis('ada'), await remainingInRedis('bob')]).toEqual([10, 9])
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
    expect(events).toMatchObject([{ status: 'down', error: { message: 'Redis did not answer within 100 ms' } }])
    expect(spillway.snapshot().store).toBe('down')
  })

  it.each(['killed', 'frozen'])('piles nothing up in the client while Redis is %s', async (fault) => {
    const client = CLIENTS.ioredis(server)
    const { limiter, is } = instanceOn(client)
    await limiter.take('ada')
    await FAULTS[fault][0]()
    await is('down')
    const batches = batchesOf(client)
    for (let i = 0; i < 10; i++) await Promise.all([admitted(100, limiter.take.bind(limiter)), setTimeout(100)])
    expect([batches.length, client.offlineQueue.length]).toEqual([0, 0])
    expect(client.commandQueue.length).toBeLessThanOrEqual(1)
  })

  it('applies an unkeyed rule at its share, and a keyed one in full', async () => {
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
    expect(counts).toEqual([6, 30, 1, 1])
    expect((await spillway.enter('all', { cost: 20 })).blocked.retryAfterMs).toBe(1_000)
  })

  it('goes on refusing a key that Redis has banned', async () => {
    const { store, is } = instanceOn(CLIENTS.ioredis(server))
    const limiter = limiterOn(store, { limit: 1, window: '50ms', banFor: '1h' })
    await limiter.reset('nobody')
    await admitted(2, () => limiter.take('ada'))
    await server.kill()
    await is('down')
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
    server.thaw()
    await is('up')
    await store.close()
    const other = engineOn(patientStore(CLIENTS.ioredis(server)), rules)
    expect((await other.enter('job', { caller: 'freed' })).blocked).toBeUndefined()
    expect((await other.enter('job', { caller: 'taken' })).blocked).toBeDefined()
  })

  it.each([
    ['allow', { allowed: true, retryAfterMs: 0 }, 20],
    ['deny', { allowed: false, retryAfterMs: 1_000 }, 0],
  ])(`follows onOutage: '%s'`, async (onOutage, answer, count) => {
    const { limiter } = instanceOn(createClient({ url: server.url }), { onOutage })
    expect(await admitted(20, () => limiter.take('ada'))).toBe(count)
    expect(await limiter.take('ada')).toMatchObject(answer)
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
