import { hash } from 'node:crypto'

/** Simulated time is of the size of a Unix time, so that the scripts meet real rounding. It is a whole number of days. */
const EPOCH_MS = 20_000 * 86_400_000

/** Stands in for the `redis` of a script: TIME and the expiry of strings follow the last argument. */
const PRELUDE = `
local real, simulated, ARGV = redis, tonumber(ARGV[#ARGV]), { unpack(ARGV, 1, #ARGV - 1) }
local redis = { call = function(command, ...)
  if command == 'TIME' then return { math.floor(simulated / 1000), math.floor(simulated % 1000 * 1000) } end
  if command == 'PSETEX' then
    local key, lifeMs, value = ...
    real.call('HSET', 'expiries', key, math.floor(simulated) + lifeMs)
    return real.call('SET', key, value)
  end
  if command == 'MGET' then
    for _, key in ipairs({ ... }) do
      if tonumber(real.call('HGET', 'expiries', key) or 0) < simulated then real.call('DEL', key) end
    end
  end
  return real.call(command, ...)
end }
`

/** An ioredis client on whose real server the store's own scripts see the time that `now` gives. */
export function withSimulatedTime(client, now) {
  const digests = new Map()
  const evalsha = async (sha, keyCount, args) => {
    if (!digests.has(sha)) throw new Error('NOSCRIPT')
    return client.evalsha(digests.get(sha), keyCount, ...args, EPOCH_MS + now())
  }
  return {
    get status() {
      return client.status
    },
    once: (event, listener) => client.once(event, listener),
    evalsha,
    eval: (source, keyCount, args) => {
      digests.set(hash('sha1', source), hash('sha1', PRELUDE + source))
      return client.eval(PRELUDE + source, keyCount, ...args, EPOCH_MS + now())
    },
  }
}
