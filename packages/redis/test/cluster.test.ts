import { randomUUID } from 'node:crypto'
import { setTimeout } from 'node:timers/promises'
import { redisSource } from '@spillway/redis'
import { describeWithRedis, RedisCluster } from '../../../test/support/redis-server'
import { CLIENTS, closeAll, CLUSTER_CLIENTS, MAIN_CLIENTS } from './support/clients'
import { admitted, batchesOf, engineOn, instanceOn, patientStore, statusesOf } from './support/stores'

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

  it('says once what to set, to a client that takes a sharded service for one server', async () => {
    const { limiter, store, statuses } = instanceOn(CLIENTS.ioredis(cluster.masters[0]), { prefix })
    const errors = []
    store.watch(({ error }) => errors.push(error))
    for (let i = 0; i < 15; i++) await Promise.all([limiter.take(i), setTimeout(100)])
    expect([statuses, errors]).toMatchObject([['down'], [{ message: expect.stringContaining(`prefix: '{shop}:'`) }]])
  })
})
