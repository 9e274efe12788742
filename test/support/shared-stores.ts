import { randomUUID } from 'node:crypto'
import { MemoryStore } from '@spillway/core'
import { postgresStore, sqliteStore } from '@spillway/sql'
import { closedLater } from '../../packages/redis/test/support/clients'
import { storeOnClock } from '../../packages/redis/test/support/stores'
import {
  describeWithPostgres,
  describeWithSqlite,
  newFile,
  newTable,
  onClock,
  poolOnClock,
} from '../../packages/sql/test/support/databases'
import { describeWithRedis, RedisServer, until } from './redis-server'

const patient = (clock) => ({ clock, timeout: '1y', lease: '1y' })

/**
 * `describe` for each shared store, on its real database. The suite gets two functions:
 * - `newCounts(clock, now?)` gives a function that opens a store. All that it opens share their counts, which start empty,
 *   and the database's clock follows `clock`, or `now`.
 * - `setDown(isDown)` has the database refuse every write, or take them again.
 */
export function describeEachSharedStore(title, suite) {
  describeWithRedis(`${title} Redis`, () => {
    let server
    beforeAll(async () => (server = await RedisServer.start()))
    afterAll(() => server.kill())
    suite({
      newCounts(clock, now = () => clock.now()) {
        const prefix = `${randomUUID()}:`
        return (options = {}) => storeOnClock(server, clock, now, { prefix, ...options })
      },
      setDown: (isDown) => server.command(`CONFIG SET min-replicas-to-write ${Number(isDown)}`),
    })
  })

  describeWithPostgres(`${title} PostgreSQL`, (postgres) => {
    let wasDown = false
    suite({
      newCounts(clock, now = () => clock.now()) {
        const table = newTable()
        return (options = {}) =>
          closedLater(postgresStore(poolOnClock(postgres.server, now), { table, ...patient(clock), ...options }))
      },
      async setDown(isDown) {
        if (isDown === wasDown) return
        wasDown = isDown
        const value = isDown ? 'on' : 'off'
        await postgres.sql(`ALTER SYSTEM SET default_transaction_read_only = ${value}`)
        await postgres.sql('SELECT pg_reload_conf()')
        await until(async () => (await postgres.sql('SHOW transaction_read_only'))[0].transaction_read_only === value)
      },
    })
  })

  describeWithSqlite(`${title} SQLite`, ({ open }) => {
    const connections = []
    let isDown = false
    const apply = (db) => (db.isOpen ?? db.open) && db.exec(`PRAGMA query_only = ${isDown}`)
    suite({
      newCounts(clock, now = () => clock.now()) {
        const file = newFile()
        return (options = {}) => {
          const db = onClock(open(file), now)
          connections.push(db)
          apply(db)
          return closedLater(sqliteStore(db, { ...patient(clock), ...options }))
        }
      },
      setDown(down) {
        isDown = down
        connections.forEach(apply)
      },
    })
  })
}

/** The same, and for a `MemoryStore`, which has no `setDown`. */
export function describeEachStore(title, suite) {
  describe(`${title} MemoryStore`, () =>
    suite({
      newCounts(clock) {
        const store = new MemoryStore(clock)
        closedLater(store)
        return () => store
      },
    }))
  describeEachSharedStore(title, suite)
}
