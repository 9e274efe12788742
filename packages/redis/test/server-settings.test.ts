import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { redisSource } from '@spillway/redis'
import { describeWithRedis, RedisServer, until } from '../../../test/support/redis-server'
import { CLIENTS, closeAll, MAIN_CLIENTS } from './support/clients'
import { admitted, engineOn, instanceOn } from './support/stores'

const [ACL] = /^ACL SETUSER .*/m.exec(readFileSync(join(__dirname, '../../../docs/clusters.md'), 'utf8'))

describeWithRedis('the settings of the server', () => {
  let server
  beforeEach(async () => (server = await RedisServer.start()))
  afterEach(async () => {
    await closeAll()
    await server.kill()
  })

  it.each(MAIN_CLIENTS)('the ACL in the docs allows all that a store and a source do, on %s', async (name) => {
    expect(await server.command(ACL)).toBe('+OK')
    const client = CLIENTS[name](server, { username: 'spillway', password: 'PASSWORD' })
    const { store, limiter, statuses, warnings } = instanceOn(client, { timeout: '20s' }, { limit: 1_000 })
    const source = redisSource(client, { app: 'shop', timeout: '20s' })
    const rules = [
      { kind: 'concurrency', resource: 'job', limit: 5 },
      { kind: 'rate', name: 'job', resource: 'job', limit: 2, window: '1h', banFor: '1h', by: 'caller' },
    ]
    await source.write(rules, { replaces: '0' })
    const spillway = engineOn(store, [])
    await spillway.follow(source)
    expect(await admitted(5, () => spillway.enter('job', { caller: 'ada' }))).toBe(2)
    for (let i = 0; i < 50; i++) await limiter.take('ada')
    await limiter.reset('ada')
    await store.close()
    expect([statuses, warnings]).toEqual([[], []])
    // A client may try commands of its own that it does not need.
    expect(await server.command('ACL LOG')).not.toContain('\r\nlua\r\n')
  })

  it.each([
    [
      'maxmemory 100mb maxmemory-policy volatile-lru',
      [expect.stringMatching(/volatile-lru.*WARN_SPILLWAY_REDIS_EVICTS/)],
    ],
    ['maxmemory 100mb maxmemory-policy noeviction', []],
    ['maxmemory 0 maxmemory-policy allkeys-lru', []],
  ])('%s is warned of only if it evicts, and once', async (settings, expected) => {
    await server.command(`CONFIG SET ${settings}`)
    const { limiter, warnings } = instanceOn(CLIENTS.ioredis(server), { timeout: '20s' })
    await limiter.take('ada')
    await until(() => warnings.length === expected.length)
    await limiter.reset('ada')
    expect(warnings).toEqual(expected)
  })

  it('a user who may not read the eviction policy is limited all the same', async () => {
    await server.command(`${ACL} -info`)
    const client = CLIENTS['node-redis'](server, { username: 'spillway', password: 'PASSWORD' })
    const { limiter, statuses } = instanceOn(client, { timeout: '20s' })
    expect(await admitted(20, () => limiter.take('ada'))).toBe(10)
    await limiter.reset('ada')
    expect([await server.command('ZCARD spillway:v1:{roster}$instances'), statuses]).toEqual([':1', []])
  })
})
