import type { Store, StoreEvent } from '@spillway/core'
import { parseOptions, SHARED_STORE_FIELDS, sharedStore, type SharedStoreOptions } from '@spillway/core/store'
import { Connection, type RedisClient } from '../connection/connection'
import { DEFAULT_PREFIX, PREFIX } from '../connection/prefix'
import { RedisBackend } from './redis-backend'

/** What `redisStore` takes. */
export interface RedisStoreOptions extends SharedStoreOptions {
  /** Starts every key's name. Give each app its own. Default `'spillway:'`. */
  readonly prefix?: string
}

/** A store on Redis. */
export interface RedisStore extends Store {
  /** Reports the start and the end of each outage, until the returned function is called. */
  watch(listener: (event: StoreEvent) => void): () => void
  /** Hands back its reservations, writes back what it can, and stops using Redis. The client stays open. */
  close(): Promise<void>
}

const FIELDS = { prefix: PREFIX, ...SHARED_STORE_FIELDS }

/**
 * Shares limits among all instances that use the same Redis. When Redis fails, each goes on from the counts that it last
 * saw, and writes back what it has admitted once Redis returns.
 *
 * @example
 * app.use(rateLimit({ name: 'api', limit: 100, window: '1m', store: redisStore(new Redis()) }))
 */
export function redisStore(client: RedisClient, options: RedisStoreOptions = {}): RedisStore {
  const connection = Connection.of(client, 'redisStore client')
  const { prefix = DEFAULT_PREFIX, ...shared } = parseOptions('redisStore options', FIELDS, options)
  return sharedStore(new RedisBackend(connection, prefix), shared)
}
