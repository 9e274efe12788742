import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ManualClock } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { CLIENTS, closeAll, closedLater } from '../../packages/redis/test/support/clients'
import { describeWithRedis, RedisServer } from '../support/redis-server'

const GUIDES = readFileSync(join(__dirname, '../../docs/migrating.md'), 'utf8').split(/^## From /m)
const QUOTA_HEADER = /ratelimit|retry-after/

export const QUIET = { warn() {}, error() {} }
export const from = (address, path = '/') => ({ path, headers: { 'x-forwarded-for': address } })

/** What is compared of a response. */
export function seenIn(status, headers, body) {
  return {
    status,
    body,
    headers: Object.fromEntries(Object.entries(headers).filter(([name]) => QUOTA_HEADER.test(name))),
  }
}

/** Redis for one side of a row. `kill` ends it. */
async function startRedis(needed) {
  if (!needed) return {}
  const server = await RedisServer.start()
  const client = CLIENTS.ioredis(server, { enableOfflineQueue: false, maxRetriesPerRequest: 0 })
  await new Promise((resolve) => client.once('ready', resolve))
  const store = () => closedLater(redisStore(client, { timeout: '2s' }))
  const kill = () => Promise.all([new Promise((resolve) => client.once('close', resolve)), server.kill()])
  return { client, store, kill, stop: () => closeAll().then(() => server.kill()) }
}

/**
 * Plays a row's steps on one side. A number is a wait in milliseconds, `RESTART` a new instance, `OUTAGE` the end of Redis,
 * and anything else goes to the function that `start` gives.
 */
async function play(start, side, row) {
  const clock = new ManualClock()
  let now = Date.UTC(2027, 0, 15)
  const date = jest.spyOn(Date, 'now').mockImplementation(() => now)
  const redis = await startRedis(row.redis)
  try {
    const make = () => start(typeof side === 'function' ? side(redis) : side, clock)
    const seen = []
    let run = await make()
    for (const step of row.steps) {
      if (step === RESTART) run = await make()
      else if (step === OUTAGE) await redis.kill()
      else if (typeof step === 'number') await clock.advance(((now += step), step))
      else seen.push(await run(step))
    }
    return seen.map(row.compare ?? ((it) => it))
  } finally {
    date.mockRestore()
    await redis.stop?.()
  }
}

export const RESTART = Symbol('restart')
export const OUTAGE = Symbol('outage')
export const statusOnly = ({ status }) => status

/**
 * Holds each row of a guide to the real library. A row gives what each side changes in the guide's first example.
 * Spillway may send headers that the library does not.
 */
export function testGuide(library, { peer, ours }, rows) {
  const check = (row) => async () => {
    const expected = await play(peer, row.peer, row)
    expect(await play(ours, row.ours, row)).toMatchObject(expected)
    // The steps must show what the row changes.
    if (row.peer && !row.isLikeExample) expect(await play(peer, undefined, row).catch(String)).not.toEqual(expected)
  }
  const [example, ...others] = Object.entries(rows)

  test('every row of the guide is here', () => {
    const table = GUIDES.find((guide) => guide.startsWith(library)).match(/^\|.*?(?= +\|)/gm)
    expect(others.map(([title]) => title)).toEqual(table.slice(2).map((cell) => cell.slice(2).replaceAll('`', '')))
  })
  for (const [title, row] of [example, ...others]) {
    if (row.redis) describeWithRedis(title, () => test('keeps its behaviour', check(row)))
    else test(`${title} keeps its behaviour`, check(row))
  }
}
