import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { connectDashboard } from '@spillway/dashboard'
import { redisSource } from '@spillway/redis'
import { Redis } from 'ioredis'
import { WebSocket } from 'ws'
import { describeWithRedis, RedisServer } from '../../../test/support/redis-server'
import {
  afterTest,
  apiAt,
  calls,
  command,
  engine,
  INSTANCE_TOKEN,
  instanceOf,
  reported,
  spawnCommand,
  temporaryFolder,
  TOKEN,
  until,
  WITH_TOKENS,
} from './support'

const RULE = { name: 'jobs', kind: 'rate', resource: 'job', by: 'caller', limit: 2, window: '1h' }
const OTHER = { name: 'reports', kind: 'concurrency', resource: 'report', limit: 1 }
const labels = (spillway) =>
  spillway
    .rules()
    .map(({ label }) => label)
    .join()

it('sums a cluster, sends it rules, resets a client everywhere, and sees an instance go', async () => {
  const server = await command()
  const { api } = server
  const [one, two] = await Promise.all([instanceOf(server, 'one'), instanceOf(server, 'two')])
  const { version } = (await api.save([RULE])).body
  await until(() => labels(one) === 'jobs' && labels(two) === 'jobs')
  await calls(one, 3, 'job', { caller: 'web' })
  await calls(two, 7, 'job', { caller: 'web' })

  await until(async () => (await api.get('resources'))[0]?.refused === 6)
  expect(await api.get('resources')).toMatchObject([{ resource: 'job', admitted: 4 }])
  const instances = await api.get('instances')
  expect(instances).toMatchObject(Array(2).fill({ health: 'healthy', rulesVersion: version }))
  const { id } = instances.find(({ name }) => name === 'two')
  expect(await api.get(`resources?instance=${id}`)).toMatchObject([{ admitted: 2, refused: 5 }])
  expect((await api.get('activity')).hotKeys).toEqual([{ rule: 'jobs', key: 'web', admitted: 4, refused: 6 }])

  expect((await api.send('POST', 'peek', { key: ['web'] })).body.standings).toMatchObject([{ refusedOn: 2 }])
  await api.send('POST', 'reset', { key: ['web'] })
  expect([await calls(one, 1, 'job', { caller: 'web' }), await calls(two, 1, 'job', { caller: 'web' })]).toEqual([1, 1])

  two.connection.close()
  await until(async () => (await api.get('instances')).some((it) => it.id === id && it.health === 'gone'))
  expect(labels(two)).toBe('jobs')
})

it('makes tokens that only its owner can read, and keeps them through a restart', async () => {
  const first = await command([])
  const [, token] = /#token=(\w{48})/.exec(first.run.output)!
  const [, instanceToken] = /Instance token: +(\w{48})/.exec(first.run.output)!
  expect(await first.stop('SIGINT')).toEqual([0, null])
  expect(statSync(join(first.folder, 'spillway-dashboard.json')).mode & 0o077).toBe(0)

  const { url } = await command([], first.folder)
  expect(await apiAt(url, token).get('apps')).toEqual({ apps: [] })
  expect((await apiAt(url, instanceToken).send('GET', 'apps')).status).toBe(401)
  expect((await apiAt(url, instanceToken).send('PUT', 'rules', { rules: [], replaces: 'none' })).status).toBe(401)
})

it('loses no rules or history in a crash, and briefs an instance that comes later', async () => {
  const first = await command()
  await instanceOf(first, 'one')
  await first.api.save([RULE], 'hold the jobs')
  await first.stop('SIGKILL')

  const second = await command(WITH_TOKENS, first.folder)
  expect(await second.api.get('history')).toMatchObject([{ note: 'hold the jobs' }, { rules: [] }])
  expect(labels(await instanceOf(second, 'two'))).toBe('jobs')
  expect(second.run.output).not.toContain(TOKEN)
})

it('wipes nothing when it starts empty, and spreads what instances hold only once an editor saves', async () => {
  const first = await command()
  const veteran = await instanceOf(first, 'veteran')
  await first.api.save([RULE])
  await until(() => labels(veteran) === 'jobs')
  await first.stop()

  const second = await command([...WITH_TOKENS, '--port', first.port])
  await reported(second, 'veteran')
  const newcomer = await instanceOf(second, 'newcomer')
  expect([labels(veteran), labels(newcomer)]).toEqual(['jobs', ''])
  const { rules, unrecorded } = await second.api.get('rules')
  expect([rules, unrecorded]).toEqual([[RULE], true])
  expect((await second.api.send('PUT', 'rules', { rules: [], replaces: 'none' })).status).toBe(409)
  await second.api.save([...rules, OTHER])
  await until(() => labels(veteran) === 'jobs,reports' && labels(newcomer) === 'jobs,reports')
})

it('tells an instance once that its token is wrong, even if it is the editor’s', async () => {
  const { url, api } = await command()
  const logger = { warn: jest.fn(), error: jest.fn() }
  connectDashboard(engine(), { url, token: TOKEN, app: 'shop', logger })
  await until(() => logger.warn.mock.calls.length > 0)
  await instanceOf({ url }, 'right')
  expect(logger.warn.mock.calls).toEqual([[expect.stringContaining('not its instance token')]])
  expect(await api.get('instances')).toMatchObject([{ name: 'right' }])
})

it('drops a connection that sends what it cannot read, and carries on', async () => {
  const { url, api } = await command()
  for (const message of ['{', 'null', '{"type":"report","second":1,"rows":[{"totals":[-1]}]}']) {
    const socket = new WebSocket(`${url}/connect?format=1&app=shop&id=1&name=odd`, {
      headers: { authorization: `Bearer ${INSTANCE_TOKEN}` },
    })
    await once(socket, 'open')
    socket.send(message)
    await once(socket, 'close')
  }
  await until(async () => (await api.get('instances'))[0].health === 'gone')
})

it('outlives an answer that is wrong in millions of places', async () => {
  const { url, api } = await command()
  const socket = new WebSocket(`${url}/connect?format=1&app=shop&id=1&name=odd`, {
    headers: { authorization: `Bearer ${INSTANCE_TOKEN}` },
  })
  afterTest(() => socket.terminate())
  socket.on('message', (data) => {
    const { type, id } = JSON.parse(String(data))
    if (type === 'ask') socket.send(`{"type":"answer","id":${id},"value":[${'{},'.repeat(2_000_000)}{}]}`)
  })
  await once(socket, 'open')
  expect((await api.get('call-tree')).detail).toMatch(/^odd (gave an answer that cannot be read|did not answer)/)
  expect((await api.send('GET', 'apps')).status).toBe(200)
})

it('holds up neither an instance’s calls nor its exit, whether it is running, frozen or gone', async () => {
  const server = await command()
  const script = `
    const spillway = new (require('@spillway/core').Spillway)()
    const logger = { warn() {}, error() {} }
    require('./').connectDashboard(spillway, { url: '${server.url}', token: '${INSTANCE_TOKEN}', app: 'shop', logger })
    setTimeout(() => spillway.run('job', () => console.log('ran')), 300)`
  const runApp = async () =>
    (await promisify(execFile)(process.execPath, ['-e', script], { cwd: join(__dirname, '..'), timeout: 12_000 }))
      .stdout
  expect(await runApp()).toBe('ran\n')
  server.run.child.kill('SIGSTOP')
  expect(await runApp()).toBe('ran\n')
  await server.stop('SIGKILL')
  expect(await runApp()).toBe('ran\n')
})

it.each([
  ['the same token for both', ['--token', TOKEN, '--instance-token', TOKEN], undefined, /must differ/],
  ['a port that is none', ['--port', 'http'], undefined, /port/],
  ['a file of a later format', [], '{"format":2}', /format 2/],
  ['a broken file', [], '{"format":1,"tokens":{"editor":"sk_live', /left as it is/],
])('refuses to start with %s', async (_title, flags, content, message) => {
  const folder = temporaryFolder()
  const path = join(folder, 'spillway-dashboard.json')
  if (content) writeFileSync(path, content)
  const run = spawnCommand(folder, flags)
  expect(await run.closed).toEqual([1, null])
  expect(run.output).toMatch(message)
  expect(run.output).not.toContain('sk_live')
  if (content) expect(readFileSync(path, 'utf8')).toBe(content)
})

describeWithRedis('with --redis', () => {
  it('writes to the rules that instances follow, and has them again when Redis has lost them', async () => {
    const redis = await RedisServer.start()
    afterTest(() => redis.kill())
    const client = new Redis(redis.url)
    afterTest(() => client.disconnect())
    const server = await command([...WITH_TOKENS, '--redis', redis.url])
    const { api } = server
    const spillway = await instanceOf(server, 'one')
    await spillway.follow(redisSource(client, { app: 'shop' }))

    expect((await api.get('rules')).destination).toEqual({ mode: 'source', name: 'redis:shop' })
    const { version } = (await api.save([RULE])).body
    await until(async () => (await api.get('instances'))[0].rulesVersion === version)
    expect(await calls(spillway, 5, 'job', { caller: 'web' })).toBe(2)
    expect((await api.send('PUT', 'rules', { rules: [], replaces: '0' })).status).toBe(409)

    await redis.command('FLUSHALL')
    await until(async () => (await redis.command('EXISTS spillway:rules:shop')) === ':1')
    expect(await api.get('rules')).toMatchObject({ rules: [RULE], version })
    expect(await server.stop()).toEqual([0, null])
  })
})
