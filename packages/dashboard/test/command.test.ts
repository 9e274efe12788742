import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { connectDashboard } from '@spillway/dashboard'
import { WebSocket } from 'ws'
import {
  afterTest,
  apiAt,
  calls,
  command,
  engine,
  INSTANCE_TOKEN,
  instanceOf,
  labels,
  reported,
  spawnCommand,
  temporaryFolder,
  TOKEN,
  until,
  WITH_TOKENS,
} from './support'

const RULE = { name: 'jobs', kind: 'rate', resource: 'job', by: 'caller', limit: 2, window: '1h' }
const OTHER = { name: 'reports', kind: 'concurrency', resource: 'report', limit: 1 }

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
  expect(await api.post(`reset?instance=${id}`, { key: ['web'] })).toMatchObject({ where: '2 of 2 instances' })
  expect([await calls(one, 1, 'job', { caller: 'web' }), await calls(two, 1, 'job', { caller: 'web' })]).toEqual([1, 1])

  two.connection.close()
  await until(async () => (await api.get('instances')).some((it) => it.id === id && it.health === 'gone'))
  expect(labels(two)).toBe('jobs')
  await until(async () => (await api.get('charts')).instances.at(-1) === 1)
  expect((await api.get('charts')).missing).toMatchObject([{ name: 'two', health: 'gone' }])
})

it('holds a breaker on the instance that is picked, and gives a client the plan that one instance has seen', async () => {
  const server = await command()
  const rules = [
    { name: 'fuse', kind: 'breaker', resource: 'pay', maxErrors: 5 },
    { ...RULE, plan: 'default' },
    { ...RULE, plan: 'pro', limit: 100 },
  ]
  const [one, two] = await Promise.all(['one', 'two'].map((name) => instanceOf(server, name, { rules })))
  const { id } = (await server.api.get('instances')).find(({ name }) => name === 'two')
  const done = await server.api.post(`breaker?instance=${id}`, { rule: 'fuse', setting: 'open' })
  expect([done.where, await calls(one, 1, 'pay'), await calls(two, 1, 'pay')]).toEqual(['"two" only', 1, 0])
  await until(() => server.run.output.includes('Hold open the breaker "fuse", on "two" only'))

  await calls(one, 3, 'job', { caller: 'web', plan: 'pro' })
  expect((await server.api.post('peek', { key: 'web' })).standings).toMatchObject([
    { plan: 'pro', used: 3, allowed: true },
  ])
})

it('bans a masked key on every instance, though only one has seen it', async () => {
  const server = await command()
  const [one, two] = await Promise.all(
    ['one', 'two'].map((name) => instanceOf(server, name, { rules: [{ ...RULE, by: 'arg.0' }] })),
  )
  await calls(one, 1, 'job', { args: ['sk_live_1'] })
  await until(async () => (await server.api.get('activity')).hotKeys.length > 0)
  const [{ key, rule }] = (await server.api.get('activity')).hotKeys
  const done = await server.api.post('ban', { key, shownBy: rule, duration: '1h' })
  expect([done.where, await calls(two, 1, 'job', { args: ['sk_live_1'] })]).toEqual(['2 of 2 instances', 0])
  expect(JSON.stringify(done) + server.run.output).not.toContain('sk_live')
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
    const socket = await impostor(url)
    socket.send(message)
    await once(socket, 'close')
  }
  await until(async () => (await api.get('instances'))[0].health === 'gone')
})

/** A connection that says that it is an instance. */
async function impostor(url) {
  const socket = new WebSocket(`${url}/connect?format=2&app=shop&id=1&name=odd`, {
    headers: { authorization: `Bearer ${INSTANCE_TOKEN}` },
  })
  afterTest(() => socket.terminate())
  await once(
    socket.on('error', () => {}),
    'open',
  )
  return socket
}

it('outlives an answer that is wrong in a hundred thousand places', async () => {
  const { url, api } = await command()
  const socket = await impostor(url)
  socket.on('message', (data) => {
    const { type, id } = JSON.parse(String(data))
    if (type === 'ask') socket.send(`{"type":"answer","id":${id},"value":[${'{},'.repeat(100_000)}{}]}`)
  })
  expect((await api.get('call-tree')).detail).toMatch(/^odd gave an answer that cannot be read/)
  expect((await api.send('GET', 'apps')).status).toBe(200)
})

it.each([
  ['is larger than 5242880 bytes', ' '.repeat(16 * 2 ** 20)],
  ['has more than 300000 objects and lists', `[${'{},'.repeat(1_000_000)}{}]`],
])('drops an instance, without parsing it, for a message that %s', async (reason, message) => {
  const { url, run } = await command()
  const socket = await impostor(url)
  socket.send(message)
  await until(() => run.output.includes(`dropped "odd" for a message that ${reason}`))
  await until(() => socket.readyState === socket.CLOSED)
})

it('drops an instance that answers what it was not asked', async () => {
  const { url, api } = await command()
  const socket = await impostor(url)
  socket.send('{"type":"answer","id":1,"value":null}')
  await once(socket, 'close')
  expect(await api.get('instances')).toMatchObject([{ health: 'gone' }])
})

it('keeps its file whole, and its rules as they were, when the disk takes only a part of a save', async () => {
  const server = await command(WITH_TOKENS, temporaryFolder(), ['/bin/sh', '-c', 'ulimit -f 16; exec "$@"', 'sh'])
  const spillway = await instanceOf(server, 'one')
  await server.api.save([RULE])
  const path = join(server.folder, 'spillway-dashboard.json')
  const before = readFileSync(path, 'utf8')
  const many = Array.from({ length: 1_000 }, (_, i) => ({ ...OTHER, name: `rule ${i}` }))
  expect(await server.api.save(many)).toMatchObject({
    status: 500,
    body: { detail: expect.stringContaining('Nothing was changed') },
  })
  expect([readFileSync(path, 'utf8'), readdirSync(server.folder)]).toEqual([before, ['spillway-dashboard.json']])
  expect([(await server.api.get('rules')).rules, labels(spillway)]).toEqual([[RULE], 'jobs'])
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
  ['several Redis servers that are no Cluster', ['--redis', 'redis://a,redis://b'], undefined, /--redis-cluster/],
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
