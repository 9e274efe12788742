import { ConfigError, Spillway, VersionConflictError } from '@spillway/core'
import { redisSource } from '@spillway/redis'
import { describeWithRedis, RedisServer, until } from '../../../test/support/redis-server'
import { CLIENTS, closeAll, closedLater, MAIN_CLIENTS } from './support/clients'
import { relayTo } from './support/relay'

const limitOf = (limit) => [{ kind: 'rate', name: 'jobs', resource: 'job', limit, window: '1h' }]

describeWithRedis('redisSource', () => {
  let server
  beforeAll(async () => (server = await RedisServer.start()))
  afterAll(() => server.kill())
  beforeEach(() => server.command('FLUSHALL'))
  afterEach(closeAll)

  const sourceOn = (client = 'ioredis', options = {}) =>
    redisSource(CLIENTS[client](server), { app: 'shop', timeout: '10s', ...options })
  const save = async (source, rules, note?) => source.write(rules, { replaces: (await source.read()).version, note })

  async function follower(source) {
    const spillway = closedLater(new Spillway({ logger: { warn() {}, error() {} } }))
    const events = []
    spillway.on('rules', (event) => events.push(event))
    await spillway.follow(source)
    const has = ({ version }) => events.findLast(({ status }) => status === 'loaded')?.version === version
    const complaints = () => events.filter(({ status }) => status === 'rejected').map(({ error }) => error.message)
    return { has, complaints, admits: async () => !(await spillway.enter('job')).blocked }
  }

  it.each(Object.keys(CLIENTS))('brings a change to every follower, on %s', async (client) => {
    const editor = sourceOn(client)
    expect(await editor.read()).toEqual({ rules: [], version: '0' })
    await save(editor, limitOf(0))
    const followers = [await follower(sourceOn(client)), await follower(sourceOn(client))]
    for (const { admits } of followers) expect(await admits()).toBe(false)

    const saved = await save(editor, limitOf('1'))
    expect(await editor.read()).toEqual({ rules: limitOf(1), version: saved.version })
    await until(() => followers.every(({ has }) => has(saved)))
    for (const { admits } of followers) expect([await admits(), await admits()]).toEqual([true, false])
  })

  it('lets one of two editors of the same version win', async () => {
    const writes = [1, 2].map((limit) => sourceOn().write(limitOf(limit), { replaces: '0' }))
    const results = await Promise.allSettled(writes)
    const present = await sourceOn().read()
    expect(results).toContainEqual({ status: 'fulfilled', value: present })
    expect(results).toContainEqual({ status: 'rejected', reason: new VersionConflictError('0', present.version) })
  })

  it('keeps the last 20 revisions, newest first, and rolls back to one', async () => {
    const source = sourceOn()
    expect(await source.history()).toEqual([])
    for (let limit = 1; limit <= 25; limit++) await save(source, limitOf(limit), `to ${limit}`)
    const history = await source.history()
    expect(history.map(({ note }) => note)).toEqual(Array.from({ length: 20 }, (_, i) => `to ${25 - i}`))
    expect(Math.abs(history[0].savedAt - Date.now())).toBeLessThan(60_000)
    expect(await server.command('HLEN spillway:rules:shop')).toBe(':22')
    expect(await save(source, history[3].rules)).toEqual({ rules: limitOf(22), version: expect.stringMatching(/^26-/) })
  })

  it('keeps apps and prefixes apart', async () => {
    await save(sourceOn(), limitOf(1))
    expect((await sourceOn('ioredis', { app: '{shop}' }).read()).rules).toEqual([])
    expect((await sourceOn('ioredis', { prefix: 'staging:' }).read()).rules).toEqual([])
  })

  it.each([
    ['an invalid rule', limitOf(-1), 'ERR_SPILLWAY_INVALID_OPTION'],
    ['a function', [{ ...limitOf(1)[0], by: () => 'key' }], 'ERR_SPILLWAY_UNSUPPORTED_RULE'],
    [
      'more than 8 MiB',
      Array.from({ length: 9_000 }, (_, i) => ({ ...limitOf(1)[0], name: String(i).padEnd(990, '-') })),
      'ERR_SPILLWAY_TOO_LARGE',
    ],
  ])('refuses to save %s', async (_, rules, code) => {
    const source = sourceOn()
    await expect(save(source, rules)).rejects.toMatchObject({ code })
    expect(await source.history()).toEqual([])
  })

  it('puts the rules back when Redis is emptied, for instances that start later', async () => {
    const saved = await save(sourceOn(), limitOf(0), 'closed')
    const { admits, complaints } = await follower(sourceOn())
    await server.command('FLUSHALL')
    const source = sourceOn()
    await until(async () => (await source.read()).version === saved.version)
    expect(await source.history()).toMatchObject([{ ...saved, note: 'closed' }])
    expect([await admits(), await (await follower(sourceOn())).admits(), complaints()]).toEqual([false, false, []])
  })

  it('builds an edit on the rules that it follows, though Redis has only just lost them', async () => {
    const source = sourceOn()
    const { has } = await follower(source)
    const saved = await save(source, limitOf(0))
    await server.command('FLUSHALL')
    expect(await source.read()).toEqual(saved)
    await until(() => has(saved))
  })

  it('does not undo a removal when Redis goes back to older rules', async () => {
    const source = sourceOn()
    await save(source, limitOf(0))
    await server.command('COPY spillway:rules:shop snapshot')
    const { admits, has } = await follower(sourceOn())
    const removal = await save(source, [])
    await until(() => has(removal))
    await server.command('RENAME snapshot spillway:rules:shop')
    await until(async () => (await source.read()).version === removal.version)
    expect([(await source.read()).rules, await admits()]).toEqual([[], true])
  })

  it('follows rules that were saved to an emptied Redis before it could put its own back', async () => {
    const source = sourceOn()
    await save(source, limitOf(0))
    const before = await save(source, limitOf(0))
    const relay = await relayTo(server)
    const { admits, has } = await follower(redisSource(CLIENTS.ioredis(relay), { app: 'shop', timeout: '10s' }))
    const release = relay.hold()
    await server.command('FLUSHALL')
    const after = await save(source, limitOf(1))
    release()
    await until(() => has(after))
    await expect(source.write([], { replaces: before.version })).rejects.toThrow(VersionConflictError)
    expect(await admits()).toBe(true)
  })

  it('keeps the last good rules when a document has another format, which stops a start-up', async () => {
    await save(sourceOn(), limitOf(0))
    const { admits, complaints } = await follower(sourceOn())
    await server.command(`HSET spillway:rules:shop version 2-a serial 2 2 '{"format":2,"rules":[]}'`)
    await until(() => complaints().length > 0)
    expect(complaints()).toEqual([expect.stringContaining('has format 2')])
    expect(await admits()).toBe(false)
    await expect(follower(sourceOn())).rejects.toThrow(ConfigError)
  })

  it.each(MAIN_CLIENTS)('lets an app start without Redis, and catches up, on %s', async (client) => {
    await server.kill()
    const source = sourceOn(client, { timeout: '200ms' })
    const { admits, complaints, has } = await follower(source)
    expect(complaints()).toHaveLength(1)
    await expect(source.read()).rejects.toMatchObject({ code: 'ERR_SPILLWAY_REDIS_UNAVAILABLE' })

    await server.restart()
    const saved = await save(sourceOn(), limitOf(0))
    await until(() => has(saved))
    expect(await admits()).toBe(false)
  })

  it('keeps the rules while Redis is frozen, and follows again afterwards', async () => {
    await save(sourceOn(), limitOf(0))
    const { admits, complaints, has } = await follower(sourceOn('ioredis', { timeout: '500ms' }))
    server.freeze()
    await until(() => complaints().length > 0).finally(() => server.thaw())
    expect(await admits()).toBe(false)
    const saved = await save(sourceOn(), limitOf(1))
    await until(() => has(saved))
  })

  it('names a bad client or option', () => {
    expect(() => redisSource(server.url, { app: 'shop' })).toThrow(/client: .* is not an ioredis or node-redis client/)
    expect(() => sourceOn('ioredis', { app: undefined })).toThrow(/app: it is missing/)
    expect(() => sourceOn('ioredis', { timeout: 5 })).toThrow(/timeout: 5 is not a duration/)
  })
})
