import { randomUUID } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import BetterSqlite3 from 'better-sqlite3'
import { Client, Pool } from 'pg'
import { POSTGRES, PostgresServer } from '../../../../test/support/postgres-server.cjs'
import { describeWith } from '../../../../test/support/programs'
import { closedLater } from '../../../redis/test/support/clients'

/** Simulated time is of the size of a Unix time, so that rows meet real rounding. It is a whole number of days. */
const EPOCH_MS = 20_000 * 86_400_000

export const newTable = () => `t_${randomUUID().replaceAll('-', '')}`

/** `describe` with a PostgreSQL of its own. The suite gets an object that has its settings once the tests run. */
export function describeWithPostgres(title, suite) {
  describeWith(POSTGRES, title, () => {
    const postgres = {
      server: undefined,
      /** Runs SQL on a connection of its own, and gives the rows. */
      async sql(text, values?) {
        const client = new Client(settingsOf(postgres.server))
        await client.connect()
        return (await client.query(text, values).finally(() => client.end())).rows
      },
    }
    beforeAll(async () => (postgres.server = await PostgresServer.start()))
    afterAll(() => postgres.server.kill())
    suite(postgres)
  })
}

const settingsOf = ({ host, port }) => ({ host, port, user: 'postgres', database: 'postgres' })

export function poolOn(server, options = {}) {
  const pool = new Pool({ ...settingsOf(server), ...options })
  closedLater({ close: () => pool.ending || pool.on('error', () => {}).end() })
  return pool
}

/** A pool on whose real server the store's own SQL sees the time that `now` gives. */
export function poolOnClock(server, now) {
  return poolOn(server).on('connect', (client) => {
    const query = client.query.bind(client)
    let told
    client.query = async (config) => {
      const text = config.text.replaceAll(
        'clock_timestamp()',
        `to_timestamp(current_setting('test.now')::float8 / 1000)`,
      )
      if (told !== now()) await query(`SET test.now = '${EPOCH_MS + (told = now())}'`)
      return query({ ...config, text })
    }
  })
}

const DRIVERS = {
  'better-sqlite3': (file, { readOnly = false } = {}) => new BetterSqlite3(file, { readonly: readOnly }),
  'node:sqlite': (file, options = {}) => new DatabaseSync(file, options),
}

/** `describe` for each SQLite driver. The suite gets its name, and a function that opens a file with it. */
export function describeWithSqlite(title, suite) {
  for (const [driver, openFile] of Object.entries(DRIVERS)) {
    const open = (file, options?) => {
      const db = openFile(file, options)
      closedLater({ close: () => (db.isOpen ?? db.open) && db.close() })
      return db
    }
    describe(`${title}, ${driver}`, () => suite({ driver, open }))
  }
}

export function newFile() {
  const dir = mkdtempSync(join(tmpdir(), 'spillway-sqlite-'))
  closedLater({ close: () => rmSync(dir, { recursive: true }) })
  return join(dir, 'limits.db')
}

/** Has a connection's SQL see the time that `now` gives. It does not wait for its disk. */
export function onClock(db, now) {
  db.function('unixepoch', { varargs: true }, () => (EPOCH_MS + now()) / 1_000 + 2 ** -22)
  db.exec('PRAGMA synchronous = OFF')
  return db
}
