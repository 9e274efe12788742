import type { Clock } from '@spillway/core'
import type { ClientState } from '@spillway/core/store'
import { type Database, type Transaction, unavailable } from '../database'
import { Connections, type PostgresPool, type Query } from './connections'
import { NO_ROW, RowCache, type SeenRow } from './row-cache'
import { namesOf, NOW, postgresSchema, selectRowsSql } from './schema'
import { ServerTime } from './server-time'

/** The first try goes by what this process remembers, and the second by what the first was told. */
const TRIES_WITHOUT_LOCKS = 2
/** How far ahead of the database's clock, and how far behind it, a transaction's time may be. */
const MAX_LEAD_MS = 1
const MAX_LAG_MS = 1_000

/** By SQLSTATE. */
const MISSING = new Set(['42P01', '42883'])
const SERIALIZATION_FAILURE = '40001'
const ADVICE: Readonly<Record<string, string>> = {
  '25006': 'Connect to the primary, and turn default_transaction_read_only off',
  '42501':
    'Run postgresSchema() in a migration, and grant this role USAGE on the schema, EXECUTE on the function, and SELECT, INSERT, UPDATE and DELETE on the table',
  '42703': 'The option table names a table that is not for counts. Give another',
  '53100': 'Free some space on its disk',
  '55P03': 'Another session has locked the table of counts',
}

type Rows = ReadonlyMap<string, SeenRow>
type RowsReply = [time: number, rows: [name: string, version: number, hex: string][] | null]

function codeOf(error: unknown): string {
  return (error as { readonly code?: string }).code ?? ''
}

/** Random, not sequential, so that a row which is removed and made again does not repeat one. */
function newVersion(): number {
  return 1 + Math.floor(Math.random() * 2 ** 52)
}

/**
 * A table that several instances write, with optimistic concurrency control. A transaction is worked out from the rows as
 * they were last seen, and one statement commits it if they are still so. That takes one round trip, and holds no lock
 * across any. Only a transaction that has lost twice locks its rows first, so that no instance starves.
 */
export class PostgresDatabase implements Database {
  readonly name = 'PostgreSQL'
  readonly errorCode = 'ERR_SPILLWAY_POSTGRES_UNAVAILABLE'
  readonly losesReplies = true
  private readonly connections: Connections
  private readonly names: ReturnType<typeof namesOf>
  private readonly cache = new RowCache()
  private readonly time: ServerTime
  private hasTable = false
  private isStarting = false
  private hasFailed = false

  constructor(
    pool: PostgresPool,
    private readonly table: string,
    private readonly timeoutMs: number,
    clock: Clock,
  ) {
    this.connections = new Connections(pool, timeoutMs)
    this.names = namesOf(table)
    this.time = new ServerTime(clock)
  }

  /** A pool closes its idle connections. Opening one again may take longer than a decision waits, and is no outage. */
  get state(): ClientState {
    const { pool } = this.connections
    if (pool.ending) return 'closed'
    if (this.hasFailed) return 'ready'
    if (this.isStarting) return 'starting'
    return this.hasTable && pool.totalCount > 0 ? 'ready' : 'lazy'
  }

  get delay(): string {
    if (this.connections.waiting > 0) return 'the pool has no free connection'
    return `it is slow or unreachable, or another session has locked ${this.table}`
  }

  wake(): void {
    const started = (): void => void (this.isStarting = false)
    this.isStarting = true
    this.use(() => Promise.resolve()).then(started, started)
  }

  transact(transaction: Transaction): Promise<boolean> {
    if (!transaction.isWanted()) return Promise.resolve(false)
    return this.use(async (query) => {
      // Names are ASCII, so this is the order of every instance.
      const names = [...transaction.names].sort()
      let rows: Rows | undefined = new Map(names.map((name) => [name, this.cache.get(name)]))
      for (let tries = 0; rows && transaction.isWanted(); tries++) {
        transaction.progress()
        rows = await (tries < TRIES_WITHOUT_LOCKS
          ? this.commitUnlocked(query, transaction, rows)
          : this.commitLocked(query, transaction, names))
      }
      return !rows
    })
  }

  removeExpired(limit: number): Promise<number> {
    const { table } = this.names
    const sql = `WITH removed AS (
      DELETE FROM ${table} WHERE key = ANY (ARRAY(
        SELECT key FROM ${table} WHERE expires_at < (SELECT (${NOW})::bigint) ORDER BY expires_at LIMIT $1 FOR UPDATE SKIP LOCKED
      )) RETURNING 1
    ) SELECT count(*)::text AS reply FROM removed`
    return this.use(async (query) => Number(await this.connections.inTransaction(query, () => query(sql, [limit]))))
  }

  close(): void {
    this.connections.close()
  }

  /** A table that has gone is made again, once. */
  private async use<T>(job: (query: Query) => Promise<T>): Promise<T> {
    const { hasTable } = this
    try {
      const result = await this.connections.use((query) =>
        hasTable ? job(query) : this.setUp(query).then(() => job(query)),
      )
      this.hasFailed = false
      return result
    } catch (error) {
      if (hasTable && MISSING.has(codeOf(error))) {
        this.hasTable = false
        return this.use(job)
      }
      this.hasFailed = true
      throw unavailable(this, error, ADVICE[codeOf(error)])
    }
  }

  /** A role that may not make the table works once a migration has. `IF NOT EXISTS` alone fails when two run at once. */
  private async setUp(query: Query): Promise<void> {
    const { table, commit } = this.names
    const probe = `SELECT json_build_array(${NOW}, to_regclass($1) IS NOT NULL AND to_regproc($2) IS NOT NULL)::text AS reply`
    const [time, exists] = JSON.parse(await query(probe, [table, commit])) as [number, boolean]
    this.time.note(time, Infinity)
    const make = `SELECT pg_advisory_xact_lock(hashtext('spillway')); ${postgresSchema({ table: this.table })}`
    if (!exists) await this.connections.inTransaction(query, () => query(make))
    this.hasTable = true
  }

  private commitUnlocked(query: Query, transaction: Transaction, rows: Rows): Promise<Rows | undefined> {
    const committing = this.commit(query, transaction, rows, this.time.now(), Math.min(this.timeoutMs, MAX_LAG_MS))
    // Where the default isolation is stricter than READ COMMITTED, a conflict is an error.
    return committing.catch((error: Error) => (codeOf(error) === SERIALIZATION_FAILURE ? rows : Promise.reject(error)))
  }

  /** A row that is not there is locked by making it, empty and expired. */
  private commitLocked(query: Query, transaction: Transaction, names: readonly string[]): Promise<Rows | undefined> {
    const lock = `WITH locked AS (
      INSERT INTO ${this.names.table} AS stored SELECT unnest($1::text[]), $2, '', 0
      ON CONFLICT (key) DO UPDATE SET version = stored.version RETURNING key, version, state
    ) ${selectRowsSql('locked')}`
    return this.connections.inTransaction(query, async () => {
      transaction.progress()
      const reply = JSON.parse(await query(lock, [names, newVersion()])) as RowsReply
      const rows = this.cacheRows(reply, names)
      if (!transaction.isWanted()) return rows
      transaction.progress()
      const stale = await this.commit(query, transaction, rows, reply[0], this.timeoutMs)
      transaction.progress()
      return stale
    })
  }

  /** Gives nothing if it has committed, and otherwise the rows as they are. */
  private async commit(
    query: Query,
    transaction: Transaction,
    rows: Rows,
    time: number,
    withinMs: number,
  ): Promise<Rows | undefined> {
    const writes = new Map(transaction.run((name) => rows.get(name)!.bytes, time).map((write) => [write.name, write]))
    const names = [...rows.keys()]
    const version = newVersion()
    const reply = await query(`SELECT ${this.names.commit}($1, $2, $3, $4, $5, $6, $7, $8) AS reply`, [
      names,
      Array.from(rows.values(), (row) => row.version),
      names.map((name) => writes.get(name)?.bytes),
      names.map((name) => writes.get(name)?.expiresAt),
      version,
      time - MAX_LEAD_MS,
      time + withinMs,
      this.connections.lockTimeoutMs,
    ])
    const result = JSON.parse(reply) as number | RowsReply
    this.time.note(typeof result === 'number' ? result : result[0], time)
    if (typeof result !== 'number') return this.cacheRows(result, names)
    for (const [name, { bytes }] of writes) this.cache.set(name, { version, bytes })
    return undefined
  }

  private cacheRows([, found]: RowsReply, names: readonly string[]): Rows {
    const rows = new Map(names.map((name) => [name, NO_ROW]))
    for (const [name, version, hex] of found ?? [])
      rows.set(name, { version, bytes: hex ? Buffer.from(hex, 'hex') : undefined })
    for (const [name, row] of rows) this.cache.set(name, row)
    return rows
  }
}
