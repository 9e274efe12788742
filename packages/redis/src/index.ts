export type { RedisClient } from './connection/connection'
export { redisSource, type RedisSourceOptions } from './source/redis-source'
export { type RedisStore, redisStore, type RedisStoreOptions } from './store/redis-store'
