import { PRESENCE_MS } from '@spillway/core/store'
import { script } from '../../connection/script'

/**
 * Takes an instance, whether it has news, and whether to look at the settings. Gives the number of instances, a token that
 * changes with any news, and the eviction policy if it is in effect and may be read.
 */
export const SIGN_IN = script(`
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
redis.call('ZADD', KEYS[1], now, ARGV[1])
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - ${PRESENCE_MS})
redis.call('ZREMRANGEBYSCORE', KEYS[1], now + ${PRESENCE_MS}, '+inf')
redis.call('PEXPIRE', KEYS[1], ${PRESENCE_MS})
local token = ARGV[2] == 'false' and redis.call('GET', KEYS[2]) or table.concat({ ARGV[1], clock[1], clock[2] }, ':')
redis.call('PSETEX', KEYS[2], ${PRESENCE_MS}, token)

local info = ARGV[3] == 'true' and redis.pcall('INFO', 'memory')
local policy = type(info) == 'string' and info:match('maxmemory:[1-9]') and info:match('maxmemory_policy:([%w-]+)')
return { redis.call('ZCARD', KEYS[1]), token, policy ~= 'noeviction' and policy or '' }
`)
