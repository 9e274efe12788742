import type { Store, StoreEvent } from '@spillway/core'
import { field, type Fields, SHARED_STORE_FIELDS, type SharedStoreOptions } from '@spillway/core/store'

/** What both stores take. */
export interface SqlStoreOptions extends SharedStoreOptions {
  /** The table of counts. Give each app its own. Default `'spillway_counts'`. */
  readonly table?: string
}

/** A store on PostgreSQL or SQLite. */
export interface SqlStore extends Store {
  /** Reports the start and the end of each outage, until the returned function is called. */
  watch(listener: (event: StoreEvent) => void): () => void
  /** Hands back its reservations, writes back what it can, and stops using the database. Your connection stays open. */
  close(): Promise<void>
}

export const DEFAULT_TABLE = 'spillway_counts'

/** PostgreSQL cuts a name at 63 characters, and the index and the function add to the table's. */
export const TABLE_NAME = '[A-Za-z_]\\w{0,49}'

/** The fields of `SqlStoreOptions`, given what a table's name may be. */
export function sqlFields(pattern: string, description: string): Fields {
  const isName = (value: unknown): boolean => typeof value === 'string' && new RegExp(`^${pattern}$`).test(value)
  return { table: field.optional(field.custom(description, isName)), ...SHARED_STORE_FIELDS }
}
