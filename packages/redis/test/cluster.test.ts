import { randomUUID } from 'node:crypto'
import { createLimiter } from '@spillway/core'
import { redisSource } from '@spillway/redis'
import { describeWithRedis, RedisCluster, until } from '../../../test/support/redis-server'
import { closeAll, CLUSTER_CLIENTS, MAIN_CLIENTS } from './support/clients'
import { admitted, batchesOf, engineOn, patientStore, statusesOf } from './support/stores'

describeWithRedis('on a Redis Cluster', () => {
  let cluster, prefix
  beforeAll(async () => (cluster = await RedisCluster.start()))
  afterAll(() => cluster.kill())
  beforeEach(() => (prefix = `${randomUUID()}:`))
  afterEach(closeAll)

  const storeOn = (name, options = {}) => patientStore(CLUSTER_CLIENTS[name](cluster), { prefix, ...options })
  const perCaller = { kind: 'rate', resource: 'job', by: 'caller', limit: 3, window: '1h' }
  const forAll = { kind: 'rate', resource: 'job', limit: 10, window: '1h' }
  const countersOn = async (node) =>
    (await node.command(`KEYS *${prefix}*`))
      .split('\r\n')
      .filter((line) => line.includes(prefix) && !line.includes('$'))

  it.each(Object.keys(CLUSTER_CLIENTS))('spreads clients over the masters, braces or not, on %s', async (name) => {
    const stores = [storeOn(name), storeOn(name)]
    const statuses = stores.map(statusesOf)
    const engines = stores.map((store) => engineOn(store, [perCaller, { ...perCaller, limit: 2, window: '1d' }]))
    const enter = (i) => engines[Math.floor(i / 300) % 2].enter('job', { caller: `{same}${i % 300}` })
    expect(await admitted(1_200, enter)).toBe(600)
    for (const master of cluster.masters) expect((await countersOn(master)).length).toBeGreaterThan(120)
    expect(statuses).toEqual([[], []])
  })

  it.each(MAIN_CLIENTS)('hands back what a refused call took in another slot, on %s', async (name) => {
    const store = storeOn(name)
    const spillway = engineOn(store, [forAll, perCaller])
    const flood = (caller) => admitted(20, () => spillway.enter('job', { caller }))
    expect([await flood('a'), await flood('b'), await flood('c'), await flood('d')]).toEqual([3, 3, 3, 1])
    spillway.setRules([{ ...forAll, limit: 100 }, perCaller])
    expect(await flood('d')).toBe(2)
  })

  it('bans nobody for charges that another slot refuses', async () => {
    const spillway = engineOn(storeOn('ioredis'), [
      { ...perCaller, banFor: '1d' },
      { ...forAll, limit: 1 },
    ])
    const flood = () => admitted(20, () => spillway.enter('job', { caller: 'ada' }))
    expect(await flood()).toBe(1)
    spillway.setRules([{ ...perCaller, banFor: '1d' }, forAll])
    expect((await spillway.enter('job', { caller: 'ada' })).blocked).toBeUndefined()
  })

  it('decides in one script where the prefix has a hash tag', async () => {
    const client = CLUSTER_CLIENTS.ioredis(cluster)
    const spillway = engineOn(patientStore(client, { prefix: `{shop}${prefix}` }), [forAll, perCaller])
    await spillway.enter('job', { caller: 'first' })
    const batches = batchesOf(client)
    expect(await admitted(12, (i) => spillway.enter('job', { caller: `caller ${i}` }))).toBe(9)
    expect(batches.map((keys) => keys.length)).toEqual([13])
  })

  it.each(MAIN_CLIENTS)('counts and keeps rules under a keyPrefix, on %s', async (name) => {
    const client = CLUSTER_CLIENTS[name](cluster, { keyPrefix: 'app:' })
    const store = patientStore(client, { prefix })
    const statuses = statusesOf(store)
    const source = redisSource(client, { app: 'shop', prefix, timeout: '20s' })
    await source.write([perCaller], { replaces: '0' })
    const spillway = engineOn(store, [])
    await spillway.follow(source)
    expect(await admitted(200, (i) => spillway.enter('job', { caller: `caller ${i % 20}` }))).toBe(60)
    expect(statuses).toEqual([])
  })

  it('limits through a failover, and then goes on from the counts that the replica has', async () => {
    const [master] = cluster.masters
    const replica = await cluster.addReplica(master)
    const instances = MAIN_CLIENTS.map((name) => {
      const store = storeOn(name, { timeout: '1s' })
      const limiter = createLimiter({ name, limit: 5, window: '1h', store })
      return { statuses: statusesOf(store), take: (count) => admitted(count * 30, (i) => limiter.take(i % 30)) }
    })
    for (const { take } of instances) expect(await take(2)).toBe(60)
    const offsetOf = async (node) => /master_repl_offset:(\d+)/.exec(await node.command('INFO replication'))[1]
    const written = Number(await offsetOf(master))
    await until(async () => Number(await offsetOf(replica)) >= written)

    await master.kill()
    expect(await Promise.all(instances.map(({ take }) => take(1)))).toEqual([30, 30])
    await until(() => instances.every(({ statuses }) => statuses.at(-1) === 'up'), 40_000)

    // Redis never hears of a call decided locally, so a key has two or three left.
    for (const { take, statuses } of instances) {
      const count = await take(5)
      expect(count).toBeGreaterThan(60)
      expect(count).toBeLessThanOrEqual(90)
      expect(statuses[0]).toBe('down')
    }
  }, 60_000)
})
