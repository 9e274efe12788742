import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout } from 'node:timers/promises'
import { describeWithRedis, RedisServer, until } from '../../../test/support/redis-server'
import { CLIENTS, closeAll, closedLater, MAIN_CLIENTS } from './support/clients'
import { engineOn, patientStore } from './support/stores'

describeWithRedis('processes on one Redis', () => {
  let server
  beforeAll(async () => (server = await RedisServer.start()))
  afterAll(() => server.kill())
  afterEach(closeAll)

  function start(task, client, options = {}) {
    const args = [task, client, server.url, JSON.stringify({ timeout: '20s', ...options })]
    const child = spawn(process.execPath, [join(__dirname, 'support/instance.mjs'), ...args], {
      stdio: ['pipe', 'pipe', 'inherit'],
    })
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]()
    const nextLine = async () => (await lines.next()).value
    return closedLater({ child, nextLine, exit: once(child, 'exit'), close: () => child.kill('SIGKILL') })
  }

  it('admit exactly 1,000 when four race for that limit, and then exit unaided', async () => {
    const racers = [...MAIN_CLIENTS, ...MAIN_CLIENTS].map((client) => start('race', client))
    for (const { nextLine } of racers) expect(await nextLine()).toBe('ready')
    for (const { child } of racers) child.stdin.end()
    const counts = await Promise.all(racers.map(async ({ nextLine }) => Number(await nextLine())))
    expect(counts.reduce((sum, count) => sum + count)).toBe(1_000)
    for (const { exit } of racers) expect(await exit).toEqual([0, null])
  })

  it('keep a place for as long as its holder lives, and no longer', async () => {
    const holder = start('hold', 'ioredis', { lease: '2s' })
    expect(await holder.nextLine()).toBe('holding')
    const spillway = engineOn(patientStore(CLIENTS.ioredis(server)), [
      { kind: 'concurrency', resource: 'hold', limit: 1 },
    ])
    await setTimeout(2_500)
    expect((await spillway.enter('hold')).blocked).toBeDefined()
    holder.close()
    await until(async () => !(await spillway.enter('hold')).blocked)
  })
})
