import { field, parseOptions, sharedStore } from '@spillway/core/store'
import { SqlBackend } from '../sql-backend'
import { DEFAULT_TABLE, sqlFields, type SqlStore, type SqlStoreOptions, TABLE_NAME } from '../sql-store'
import { type SqliteConnection, SqliteDatabase } from './sqlite-database'

const FIELDS = sqlFields(TABLE_NAME, 'a name of up to 50 letters, digits and underscores that starts with no digit')
/** The callback-based `sqlite3` has these methods too, and `serialize` and `each` besides. */
const CONNECTION = field.custom('a database of better-sqlite3 or node:sqlite', (value) => {
  const { prepare, exec, each } = (value ?? {}) as Record<string, unknown>
  return typeof prepare === 'function' && typeof exec === 'function' && each === undefined
})

/**
 * Shares limits among the processes of one host, through a file, and keeps them through restarts. Give it a connection of
 * its own: it turns on WAL, and turns off SQLite's waiting for locks. `timeout` is `'1s'` by default.
 *
 * @example
 * app.use(rateLimit({ name: 'api', limit: 100, window: '1m', store: sqliteStore(new DatabaseSync('limits.db')) }))
 */
export function sqliteStore(db: SqliteConnection, options: SqlStoreOptions = {}): SqlStore {
  parseOptions('sqliteStore arguments', { db: field.unquoted(CONNECTION) }, { db })
  const { table = DEFAULT_TABLE, timeout = '1s', ...shared } = parseOptions('sqliteStore options', FIELDS, options)
  return sharedStore(new SqlBackend(new SqliteDatabase(db, table)), { ...shared, timeout })
}
