/** What the store uses of a client from a `pg` Pool. */
interface PoolClient {
  query(config: { text: string; values?: unknown[] }): Promise<{ rows: unknown[] }>
  release(destroy?: boolean): void
  on(event: 'error', listener: () => void): unknown
  off(event: 'error', listener: () => void): unknown
}

/** What the store uses of a `pg` Pool. */
export interface PostgresPool {
  connect(): Promise<PoolClient>
  on(event: 'error', listener: () => void): unknown
  off(event: 'error', listener: () => void): unknown
  readonly totalCount: number
  readonly ending?: boolean
}

/** Runs SQL, and gives the `reply` column of its first row. */
export type Query = (text: string, values?: unknown[]) => Promise<string>

/** How much longer than a decision waits the server lets a lock be waited for, or be held by a silent instance. */
const LOCK_GRACE_MS = 1_000
/** How much longer than that a connection may be silent. */
const SILENCE_MS = 3_000
const MAX_TIMEOUT_MS = 3_600_000

/** An `error` event with no listener ends the process. The query that meets a broken connection reports it. */
function ignore(): void {}

/** Borrows connections from a pool, and leaves no setting on them, since a pooler may give each transaction another. */
export class Connections {
  /** How many jobs wait for the pool. */
  waiting = 0
  readonly lockTimeoutMs: number

  constructor(
    readonly pool: PostgresPool,
    timeoutMs: number,
  ) {
    this.lockTimeoutMs = Math.ceil(Math.min(timeoutMs, MAX_TIMEOUT_MS)) + LOCK_GRACE_MS
    pool.on('error', ignore)
  }

  /** A connection on which anything has failed is closed, which also ends its transaction. */
  async use<T>(job: (query: Query) => Promise<T>): Promise<T> {
    this.waiting++
    const client = await this.pool.connect().finally(() => this.waiting--)
    const query: Query = async (text, values) => {
      const config = { text, values, query_timeout: this.lockTimeoutMs + SILENCE_MS }
      // Several statements give a list of results, and none of those is needed.
      const { rows = [] } = await client.query(config)
      return String((rows[0] as { readonly reply: unknown } | undefined)?.reply)
    }
    let failed = true
    client.on('error', ignore)
    try {
      const result = await job(query)
      failed = false
      return result
    } finally {
      client.release(failed)
      client.off('error', ignore)
    }
  }

  /** Runs a job in a transaction whose locks nobody waits long for. */
  async inTransaction<T>(query: Query, job: () => Promise<T>): Promise<T> {
    await query(`BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = ${this.lockTimeoutMs};
      SET LOCAL idle_in_transaction_session_timeout = ${this.lockTimeoutMs}`)
    const result = await job()
    await query('COMMIT')
    return result
  }

  close(): void {
    this.pool.off('error', ignore)
  }
}
