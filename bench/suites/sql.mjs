import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { POSTGRES, PostgresServer } from '../../test/support/postgres-server.cjs'
import { closedLoop, drawsOf } from '../lib/closed-loop.mjs'
import { PLENTY } from '../lib/peers.mjs'

/** One call at a time, it takes this long to make enough calls for V8 to optimise them. */
const WARM_UP_MS = 3_000
const MEASURE_MS = 2_000
const TABLE = 'limits'

/** Both contenders get the same connection with the same durability: every commit waits for the disk on PostgreSQL. */
const DATABASES = {
  PostgreSQL: {
    skip: spawnSync(POSTGRES.binary, POSTGRES.args).status !== 0 && 'postgres was not found',
    async open(use) {
      const { Pool } = await import('pg')
      const server = await PostgresServer.start([])
      const pool = new Pool({ host: server.host, port: server.port, user: server.user }).on('error', () => {})
      return use(pool).finally(() => server.kill())
    },
    store: 'postgresStore',
    peer: ['RateLimiterPostgres', 'pool'],
    /** Copies the table's longest-lived row under a million other keys. */
    async fill(pool) {
      await pool.query(`INSERT INTO ${TABLE} SELECT (jsonb_populate_record(template, jsonb_build_object('key', md5(n::text)))).*
        FROM (SELECT ${TABLE} AS template FROM ${TABLE} WHERE key NOT LIKE '$%' LIMIT 1) first, generate_series(1, 1000000) n`)
      await pool.query(`VACUUM ANALYZE ${TABLE}`)
      await pool.query('CHECKPOINT')
    },
  },
  SQLite: {
    async open(use) {
      const { default: Database } = await import('better-sqlite3')
      const dir = mkdtempSync(join(tmpdir(), 'spillway-bench-'))
      const db = new Database(join(dir, 'limits.db'))
      db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL')
      return use(db).finally(() => rmSync(dir, { recursive: true }))
    },
    store: 'sqliteStore',
    peer: ['RateLimiterSQLite', 'better-sqlite3'],
    fill(db) {
      const [, ...columns] = db.pragma(`table_info(${TABLE})`).map(({ name }) => name)
      db.exec(`WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1000000)
        INSERT INTO ${TABLE} SELECT hex(randomblob(16)), ${columns}
        FROM (SELECT * FROM ${TABLE} WHERE key NOT LIKE '$%' LIMIT 1), numbers`)
      db.pragma('wal_checkpoint(TRUNCATE)')
    },
  },
}

// Each limiter gives a function that resolves to whether a key's call is admitted.

const spillway = (options) => async (database, connection) => {
  const { createLimiter } = await import('@spillway/core')
  // No call may be decided without the database, however long a checkpoint holds it up.
  const settings = { table: TABLE, timeout: '1m', onOutage: 'deny', ...options }
  const store = (await import('@spillway/sql'))[database.store](connection, settings)
  store.watch(() => {})
  const limiter = createLimiter({ name: 'api', limit: PLENTY, window: '10m', store })
  return (key) => limiter.take(key).then(({ allowed }) => allowed)
}

async function flexible({ peer: [name, storeType] }, storeClient) {
  const Limiter = (await import('rate-limiter-flexible'))[name]
  const options = { storeClient, storeType, tableName: TABLE, points: PLENTY, duration: 600 }
  let limiter
  await promisify((ready) => (limiter = new Limiter(options, ready)))()
  return (key) => limiter.consume(key).then(() => true)
}

const LIMITERS = { spillway: spillway(), 'rate-limiter-flexible': flexible }
const UNRESERVED = { 'spillway, no reservations': spillway({ reservations: false }), 'rate-limiter-flexible': flexible }

function throughput(name, title, { keyCount, inFlight, large = false, limiters = LIMITERS }) {
  const database = DATABASES[name]
  const measure = async (make, connection) => {
    const take = await make(database, connection)
    const keys = drawsOf(keyCount, 0)
    await take(keys[0])
    if (large) await database.fill(connection)
    const runFor = closedLoop(take, keys, inFlight, false)
    await runFor(WARM_UP_MS)
    return (await runFor(MEASURE_MS)).perSecond
  }
  const contenders = Object.entries(limiters).map(([label, make]) => [
    label,
    () => database.open((it) => measure(make, it)),
  ])
  return {
    title: `${name}, ${title}`,
    unit: 'calls/s',
    better: 'higher',
    skip: database.skip,
    contenders: Object.fromEntries(contenders),
  }
}

const ONE_KEY = { keyCount: 1, inFlight: 128 }
const MANY = { keyCount: 10_000, inFlight: 128 }
const ONE_BY_ONE = { keyCount: 10_000, inFlight: 1 }

export default Object.keys(DATABASES).flatMap((name) => [
  throughput(name, 'one key, 128 in flight', ONE_KEY),
  throughput(name, 'one key, 128 in flight, no reservations', { ...ONE_KEY, limiters: UNRESERVED }),
  throughput(name, '10,000 keys, 128 in flight', MANY),
  throughput(name, '10,000 keys, 128 in flight, no reservations', { ...MANY, limiters: UNRESERVED }),
  throughput(name, '10,000 keys, one call at a time', ONE_BY_ONE),
  throughput(name, '10,000 keys, one call at a time, no reservations', { ...ONE_BY_ONE, limiters: UNRESERVED }),
  throughput(name, 'a million rows, 10,000 keys, 128 in flight', { ...MANY, large: true }),
  throughput(name, 'a million rows, 10,000 keys, one call at a time', { ...ONE_BY_ONE, large: true }),
  throughput(name, 'a million rows, mostly new keys, 128 in flight', {
    keyCount: 1_000_000,
    inFlight: 128,
    large: true,
  }),
])
