export type { RedisClient } from './connection/connection'
export { redisSource, type RedisSourceOptions } from './source/redis-source'
