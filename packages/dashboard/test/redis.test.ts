// The command keeps rules in a real Redis, which is slow, loses its data, or fails over.
import { redisSource, redisStore } from '@spillway/redis'
import { Cluster, Redis } from 'ioredis'
import { describeWithRedis, RedisCluster, RedisServer, startSentinel } from '../../../test/support/redis-server'
import { closeAll } from '../../redis/test/support/clients'
import { relayTo } from '../../redis/test/support/relay'
import { afterTest, calls, command, instanceOf, labels, until, WITH_TOKENS } from './support'

const RULE = { name: 'jobs', kind: 'rate', resource: 'job', by: 'caller', limit: 2, window: '1h' }
const OTHER = { name: 'reports', kind: 'concurrency', resource: 'report', limit: 1 }
const urlOf = ({ host, port }) => `redis://${host}:${port}`

jest.setTimeout(60_000)
afterEach(closeAll)

async function started<T extends { kill(): Promise<unknown> }>(starting: Promise<T>) {
  const servers = await starting
  afterTest(() => servers.kill())
  return servers
}

/** The command, and one instance that follows its rules through a client of its own. */
async function cluster(flags, client, options = {}) {
  client.on('error', () => {})
  afterTest(() => client.disconnect())
  const server = await command([...WITH_TOKENS, '--redis', ...flags])
  const spillway = await instanceOf(server, 'one', options)
  await spillway.follow(redisSource(client, { app: 'shop' }))
  const { api } = server
  const inForce = (version) => until(async () => (await api.get('instances'))[0].rulesVersion === version)
  await until(async () => (await api.send('GET', 'rules')).status === 200)
  return { server, api, spillway, inForce }
}

/** The body of a save that adds a rule, which would show if it were made twice. */
async function adding(api, rule) {
  const { yaml: base, version: replaces } = await api.get('rules')
  return { base, replaces, changes: [{ rule }] }
}

describeWithRedis('with --redis', () => {
  it('writes to the rules that instances follow, keeps comments, and can roll back the first save', async () => {
    const redis = await started(RedisServer.start())
    const { server, api, spillway, inForce } = await cluster([redis.url], new Redis(redis.url))
    expect((await api.get('rules')).destination).toEqual({ mode: 'source', name: 'redis:shop' })
    await api.edit({ text: `rules:\n  # Keeps the queue short.\n  - ${JSON.stringify(RULE)}\n` })
    await api.save([{ ...RULE, limit: 3 }])
    const { version, yaml } = await api.get('rules')
    await inForce(version)
    expect([yaml.includes('# Keeps the queue'), await calls(spillway, 5, 'job', { caller: 'web' })]).toEqual([true, 3])
    expect((await api.send('PUT', 'rules', { rules: [], replaces: '0' })).status).toBe(409)

    await api.edit({ rollBackTo: (await api.get('history')).at(-1).version })
    await until(() => labels(spillway) === '')
    expect((await api.get('history')).map(({ rules }) => rules.length)).toEqual([0, 1, 1, 0])
    expect(await server.stop()).toEqual([0, null])
  })

  it('drops no rule after Redis has lost its data, even before an instance can put them back', async () => {
    const redis = await started(RedisServer.start())
    const relay = await relayTo(redis)
    const { server, api, spillway, inForce } = await cluster([redis.url], new Redis(urlOf(relay)))
    await inForce((await api.save([RULE])).body.version)
    await instanceOf(server, 'newcomer')
    const { id } = (await api.get('instances')).find(({ name }) => name === 'newcomer')
    const release = relay.hold()
    await redis.command('FLUSHALL')

    expect((await api.send('PUT', `rules?instance=${id}`, { rules: [OTHER], replaces: '0' })).status).toBe(409)
    expect(await api.get(`rules?instance=${id}`)).toMatchObject({ rules: [RULE], unrecorded: true })
    expect(await api.edit({ changes: [{ rule: OTHER }] })).toMatchObject({ followers: 1, connected: 2 })
    expect(await api.get('rules')).toMatchObject({ rules: [RULE, OTHER], unrecorded: false })
    release()
    await until(() => labels(spillway) === 'jobs,reports')
  })

  it.each([
    // The first reply is to the read before the write.
    [
      'comes after 1.6 s',
      (relay) => {
        const delays = [0, 1_600]
        relay.delay(() => delays.shift() ?? 0)
      },
    ],
    ['is lost', (relay) => relay.loseReplyTo(/"reports"/)],
  ])('says that a save was made, and makes it once, when the answer %s', async (_title, disturb) => {
    const redis = await started(RedisServer.start())
    const relay = await relayTo(redis)
    const { api } = await cluster([urlOf(relay)], new Redis(redis.url))
    await api.save([RULE])
    const save = await adding(api, OTHER)
    disturb(relay)
    const answers = [await api.send('PUT', 'rules', save), await api.send('PUT', 'rules', save)]
    const { rules, version } = await api.get('rules')
    expect([answers, rules]).toEqual([Array(2).fill({ status: 200, body: { version } }), [RULE, OTHER]])
  })

  it('shows the cause, the rules in force, the history and what waits while Redis is down', async () => {
    const redis = await started(RedisServer.start())
    const client = new Redis(redis.url)
    const store = redisStore(client)
    afterTest(() => store.close())
    const { api, spillway, inForce } = await cluster([redis.url], client, { store })
    await inForce((await api.save([RULE])).body.version)
    await api.get('history')
    await redis.crash()

    await calls(spillway, 1, 'job', { caller: 'web' })
    await until(async () => (await api.get('activity')).store.down === 1)
    expect((await api.get('activity')).store).toEqual({ down: 1, backlog: 1 })
    expect((await api.post('peek', { key: 'web' })).standings).toMatchObject([{ used: 1, approximate: true }])
    expect(await api.get('rules')).toMatchObject({ status: 502, detail: expect.stringContaining('Redis') })
    expect([await api.get('in-force'), await api.get('history')]).toMatchObject([
      [{ rule: RULE }],
      [{ rules: [RULE] }, { rules: [] }],
    ])

    await redis.restart()
    await until(async () => (await api.get('activity')).store.down === 0)
    expect((await api.get('activity')).store).toEqual({ down: 0, backlog: 0 })
  })

  it('works on a Cluster', async () => {
    const { masters } = await started(RedisCluster.start())
    const { api, spillway } = await cluster([masters.map(urlOf).join(), '--redis-cluster'], new Cluster([...masters]))
    await api.save([RULE])
    await until(() => labels(spillway) === 'jobs')
    expect((await api.get('history')).length).toBe(2)
  })

  it('makes a save once through a Sentinel failover, and never says what is untrue', async () => {
    const { master, replica, sentinel } = await started(startSentinel())
    const client = new Redis({ sentinels: [{ host: sentinel.host, port: sentinel.port }], name: 'main' })
    const { api, spillway, inForce } = await cluster([sentinel.url, '--redis-sentinel', 'main'], client)
    await inForce((await api.save([RULE])).body.version)
    await master.replicatedTo(replica)
    const save = await adding(api, OTHER)

    // The instance lists its rules twice for a save. The second time is between the command's read and its write.
    const rules = spillway.rules()
    const listing = jest.spyOn(spillway, 'rules').mockReturnValueOnce(rules)
    listing.mockImplementationOnce(() => (master.freeze(), rules))
    const first = api.send('PUT', 'rules', save)
    await until(() => listing.mock.calls.length >= 2)
    await master.kill()
    expect([200, 504]).toContain((await first).status)
    await until(async () => (await api.send('PUT', 'rules', save)).status === 200, 40_000)

    expect((await api.get('history')).map(({ rules }) => rules)).toEqual([[RULE, OTHER], [RULE], []])
    await until(() => labels(spillway) === 'jobs,reports')
  })
})
