import { field, parseOptions, sharedStore, systemClock, toMs } from '@spillway/core/store'
import { SqlBackend } from '../sql-backend'
import { DEFAULT_TABLE, type SqlStore, type SqlStoreOptions } from '../sql-store'
import type { PostgresPool } from './connections'
import { PostgresDatabase } from './postgres-database'
import { POSTGRES_FIELDS } from './schema'

const POOL = field.custom('a Pool from pg. A single Client is not supported', (value) => {
  const { connect, totalCount } = (value ?? {}) as Record<string, unknown>
  return typeof connect === 'function' && typeof totalCount === 'number'
})

/**
 * Shares limits among all instances that use the same database. It makes its table on first use, and takes at most two of
 * the pool's connections. `timeout` is `'500ms'` by default.
 *
 * @example
 * app.use(rateLimit({ name: 'api', limit: 100, window: '1m', store: postgresStore(new pg.Pool()) }))
 */
export function postgresStore(pool: PostgresPool, options: SqlStoreOptions = {}): SqlStore {
  parseOptions('postgresStore arguments', { pool: field.unquoted(POOL) }, { pool })
  const {
    table = DEFAULT_TABLE,
    timeout = '500ms',
    ...shared
  } = parseOptions('postgresStore options', POSTGRES_FIELDS, options)
  const { clock = systemClock } = shared
  return sharedStore(new SqlBackend(new PostgresDatabase(pool, table, toMs(timeout), clock)), { ...shared, timeout })
}
