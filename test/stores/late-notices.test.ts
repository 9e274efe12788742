import { createLimiter } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { postgresStore } from '@spillway/sql'
import { CLIENTS, closeAll, closedLater } from '../../packages/redis/test/support/clients'
import { relayTo } from '../../packages/redis/test/support/relay'
import { SILENT } from '../../packages/redis/test/support/stores'
import { describeWithPostgres, poolOn } from '../../packages/sql/test/support/databases'
import { describeWithRedis, RedisServer, until } from '../support/redis-server'

function suite(serverOf, storeOn) {
  afterEach(closeAll)

  it('announces no share that only a late answer had reached, and keeps it for when it is', async () => {
    const relay = await relayTo(serverOf())
    const shares = []
    const quota = { name: 'api', unit: 'tokens', limit: 1_000, period: 'year', notifyAt: [0.8] }
    const store = closedLater(storeOn(relay, { timeout: '300ms' }))
    const api = createLimiter({
      ...quota,
      store,
      logger: SILENT,
      onQuota: ({ share, used }) => shares.push([share, used]),
    })
    const isStored = async (used) => ((row) => row.used === used && !row.approximate)(await api.peek('acme'))
    await api.take('acme', { tokens: 10 })
    await until(() => isStored(10))

    relay.delay(() => 600)
    const entry = await api.enter('acme', { cost: { tokens: 900 } })
    await entry.settle({ tokens: 400 })
    relay.delay(() => 0)
    await until(() => isStored(410))
    expect(shares).toEqual([])
    await api.take('acme', { tokens: 400 })
    await until(() => shares.length > 0)
    expect(shares).toEqual([[0.8, 810]])
  })
}

describeWithRedis('Redis', () => {
  let server
  beforeAll(async () => (server = await RedisServer.start()))
  afterAll(() => server.kill())
  suite(
    () => server,
    (relay, options) => redisStore(CLIENTS.ioredis(relay), options),
  )
})

describeWithPostgres('PostgreSQL', (postgres) =>
  suite(
    () => postgres.server,
    (relay, options) => postgresStore(poolOn(relay), options),
  ),
)
