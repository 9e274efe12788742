import { setImmediate, setTimeout } from 'node:timers/promises'
import { type ClientState, systemClock } from '@spillway/core/store'
import { type Database, type Transaction, unavailable } from '../database'

type Parameter = string | number | Uint8Array

interface Statement {
  get(...parameters: Parameter[]): unknown
  run(...parameters: Parameter[]): { readonly changes: number | bigint }
}

/** What the store uses of a better-sqlite3 `Database`, or of a `DatabaseSync` from `node:sqlite`. */
export interface SqliteConnection {
  prepare(sql: string): Statement
  exec(sql: string): unknown
  readonly open?: unknown
  readonly isOpen?: boolean
}

/** SQLite's own messages, which both drivers pass on. Their codes differ. */
const LOCKED = /database is locked/
const IN_TRANSACTION = /within a transaction/
const MISSING_TABLE = /no such table/
const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/no such column|has \d+ columns/, 'The option table names a table that is not for counts. Give another'],
  [/is full/, 'Free some space on its disk'],
  [/readonly/, 'Open it for writing, and let this process write to the file and to its folder'],
]
const NOW = `unixepoch('subsec') * 1000`

/** Other writers hold the lock for about this long. */
const RETRY_MS = 1
/** While one of them keeps it, it is tried less often. */
const MAX_RETRY_MS = 16
/** However long other writers keep getting the lock first, that is no outage until this. */
const MAX_BUSY_MS = 5_000

function schemaOf(table: string): string {
  return `
    CREATE TABLE IF NOT EXISTS "${table}" (key TEXT PRIMARY KEY, state BLOB NOT NULL, expires_at INTEGER NOT NULL);
    CREATE INDEX IF NOT EXISTS "${table}_expiry" ON "${table}" (expires_at)`
}

const STATEMENTS = {
  begin: 'BEGIN IMMEDIATE',
  commit: 'COMMIT',
  time: `SELECT ${NOW} AS time`,
  commits: 'PRAGMA data_version',
  read: 'SELECT state, expires_at FROM $table WHERE key = ?',
  // Naming expires_at would have SQLite write its index, even for the same value.
  update: 'UPDATE $table SET state = ? WHERE key = ?',
  replace: `INSERT INTO $table VALUES (?, ?, ?)
    ON CONFLICT (key) DO UPDATE SET state = excluded.state, expires_at = excluded.expires_at`,
  sweep: `DELETE FROM $table WHERE rowid IN (SELECT rowid FROM $table WHERE expires_at < ${NOW} LIMIT ?)`,
}

interface StoredRow {
  readonly state: Uint8Array
  readonly expires_at: number | bigint
}

/** A table in a file that several processes write. Each transaction runs whole in one turn of the event loop. */
export class SqliteDatabase implements Database {
  readonly name = 'SQLite'
  readonly errorCode = 'ERR_SPILLWAY_SQLITE_UNAVAILABLE'
  readonly losesReplies = false
  delay: string | undefined
  private readonly statements = new Map<keyof typeof STATEMENTS, Statement>()
  private hasTable = false
  private isClosed = false

  constructor(
    private readonly db: SqliteConnection,
    private readonly table: string,
  ) {}

  get state(): ClientState {
    return (this.db.isOpen ?? this.db.open) === false ? 'closed' : 'ready'
  }

  wake(): void {
    // It is open from the start.
  }

  async transact(transaction: Transaction): Promise<boolean> {
    const startedAt = systemClock.now()
    let commits: string | undefined
    let retryMs = RETRY_MS
    while (transaction.isWanted() && !this.isClosed) {
      if (this.tryLocked(() => this.run(transaction))) return true
      const before = commits
      commits = this.commitsOfOthers()
      retryMs = commits === before ? Math.min(retryMs * 2, MAX_RETRY_MS) : RETRY_MS
      if (before !== undefined && commits !== before && systemClock.now() < startedAt + MAX_BUSY_MS)
        transaction.progress()
      await setTimeout(retryMs, undefined, { ref: false })
    }
    return false
  }

  async removeExpired(limit: number): Promise<number> {
    let removed = 0
    await setImmediate()
    this.tryLocked(() => (removed = Number(this.statement('sweep').run(limit).changes)))
    // Other processes need a gap in which to get the lock.
    if (removed === limit) await setTimeout(2 * RETRY_MS, undefined, { ref: false })
    return removed
  }

  close(): void {
    this.isClosed = true
  }

  private run(transaction: Transaction): void {
    const expiries = new Map<string, number>()
    const read = (name: string): Buffer | undefined => {
      const row = this.statement('read').get(name) as StoredRow | undefined
      if (row) expiries.set(name, Number(row.expires_at))
      return row && Buffer.from(row.state.buffer, row.state.byteOffset, row.state.length)
    }
    const { time } = this.statement('time').get() as { readonly time: number }
    for (const { name, bytes, expiresAt } of transaction.run(read, time)) {
      if (expiries.get(name) === expiresAt) this.statement('update').run(bytes, name)
      else this.statement('replace').run(name, bytes, expiresAt)
    }
  }

  /** Does some work in a transaction of its own. False if that cannot begin now. */
  private tryLocked(work: () => unknown): boolean {
    try {
      if (!this.hasTable) this.setUp()
      this.inTransaction(work)
      this.delay = undefined
      return true
    } catch (error) {
      const text = String(error)
      if (LOCKED.test(text)) this.delay = 'another connection has locked the database'
      else if (IN_TRANSACTION.test(text)) this.delay = 'its connection is in a transaction. Give the store its own'
      else if (MISSING_TABLE.test(text) && this.hasTable) this.hasTable = false
      else throw unavailable(this, error, ADVICE.find(([pattern]) => pattern.test(text))?.[1])
      return false
    }
  }

  private setUp(): void {
    this.db.exec('PRAGMA busy_timeout = 0; PRAGMA journal_mode = WAL')
    this.inTransaction(() => this.db.exec(schemaOf(this.table)))
    this.hasTable = true
  }

  private inTransaction(work: () => unknown): void {
    this.statement('begin').run()
    try {
      work()
      this.statement('commit').run()
    } catch (error) {
      try {
        this.db.exec('ROLLBACK')
      } catch {
        // After some errors, such as a full disk, SQLite has rolled back already.
      }
      throw error
    }
  }

  /** Changes whenever another connection commits. */
  private commitsOfOthers(): string | undefined {
    try {
      return String((this.statement('commits').get() as { readonly data_version: number }).data_version)
    } catch {
      // An exclusive lock keeps readers out too.
      return undefined
    }
  }

  private statement(name: keyof typeof STATEMENTS): Statement {
    let statement = this.statements.get(name)
    if (!statement)
      this.statements.set(name, (statement = this.db.prepare(STATEMENTS[name].replaceAll('$table', `"${this.table}"`))))
    return statement
  }
}
