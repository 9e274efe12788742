import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { setTimeout } from 'node:timers/promises'
import { PLENTY } from '../lib/peers.mjs'
import { addresses } from '../lib/timing.mjs'

const BINARY = process.env.SPILLWAY_REDIS_SERVER || 'redis-server'
const HOST = '127.0.0.1'
/** One call at a time, it takes this long to make enough calls for V8 to optimise them. */
const WARM_UP_MS = 1_500
const MEASURE_MS = 1_000
const skip = spawnSync(BINARY, ['--version']).status !== 0 && `${BINARY} was not found`

/** Runs `use` with an ioredis client on a new server. */
async function withRedis(use) {
  const { Redis } = await import('ioredis')
  const free = createServer().listen(0, HOST)
  await once(free, 'listening')
  const { port } = free.address()
  await once(free.close(), 'close')
  const server = spawn(BINARY, ['--bind', HOST, '--port', port, '--save', ''], { stdio: 'ignore' })
  const redis = new Redis(port, HOST).on('error', () => {})
  try {
    await redis.ping()
    return await use(redis)
  } finally {
    redis.disconnect()
    server.kill()
  }
}

// Each limiter gives a function that resolves to whether a key's call is admitted.

const spillway = (budget) => async (redis, limit, windowMs) => {
  const { createLimiter } = await import('@spillway/core')
  const { redisStore } = await import('@spillway/redis')
  const store = redisStore(redis)
  store.watch(({ error }) => {
    throw new Error('Calls were decided without Redis', { cause: error })
  })
  const limiter = createLimiter({ name: 'api', limit, window: `${windowMs}ms`, store, ...budget })
  return (key) => limiter.take(key).then(({ allowed }) => allowed)
}

const flexible = (optionsFor) => async (redis, limit, windowMs) => {
  const { RateLimiterRedis, RateLimiterRes } = await import('rate-limiter-flexible')
  const options = { storeClient: redis, points: limit, duration: windowMs / 1_000, ...optionsFor?.(limit) }
  const limiter = new RateLimiterRedis(options)
  return (key) =>
    limiter.consume(key).then(
      () => true,
      (refusal) => (refusal instanceof RateLimiterRes ? false : Promise.reject(refusal)),
    )
}

async function rateLimitRedis(redis, limit, windowMs) {
  const { RedisStore } = await import('rate-limit-redis')
  const store = new RedisStore({ sendCommand: (command, ...args) => redis.call(command, ...args) })
  await store.init({ windowMs })
  return (key) => store.increment(key).then(({ totalHits }) => totalHits <= limit)
}

const LIMITERS = { spillway: spillway(), 'rate-limiter-flexible': flexible(), 'rate-limit-redis': rateLimitRedis }

function contenders(limiters, measure) {
  return Object.fromEntries(
    Object.entries(limiters).map(([name, make]) => [name, () => withRedis((redis) => measure(redis, make))]),
  )
}

function throughput(title, { keyCount, inFlight, admitted = true, limiters = LIMITERS }) {
  const measure = async (redis, make) => {
    const take = await make(redis, admitted ? PLENTY : 1, 60_000)
    const keys = addresses(keyCount)
    await take(keys[0])
    let calls = 0
    const runFor = async (durationMs) => {
      const [callsBefore, startedAt] = [calls, performance.now()]
      const caller = async () => {
        for (let mine = 1; performance.now() < startedAt + durationMs; mine++) {
          if ((await take(keys[calls++ % keyCount])) !== admitted) throw new Error('A call had the wrong outcome')
          // Refusals that need no round trip would otherwise never let the event loop turn.
          if (!admitted && mine % 16 === 0) await new Promise(setImmediate)
        }
      }
      await Promise.all(Array.from({ length: inFlight }, caller))
      return ((calls - callsBefore) * 1_000) / (performance.now() - startedAt)
    }
    await runFor(WARM_UP_MS)
    return runFor(MEASURE_MS)
  }
  return { title, unit: 'calls/s', better: 'higher', skip, contenders: contenders(limiters, measure) }
}

/** `MEMORY USAGE` of one client's key, after calls every few milliseconds for `busyMs` of a 2 s window. */
function memory(title, busyMs, limiters) {
  const measure = async (redis, make) => {
    const take = await make(redis, 1_000, 2_000)
    const endAt = performance.now() + busyMs
    do await take('203.0.113.7')
    while (await setTimeout(3, performance.now() < endAt))
    const keys = (await redis.keys('*')).filter((key) => !key.includes('$'))
    if (keys.length !== 1) throw new Error(`Expected one key, and found ${keys.length}`)
    return redis.memory('USAGE', keys[0])
  }
  return { title, unit: 'bytes', rounds: 1, skip, contenders: contenders(limiters, measure) }
}

export default [
  throughput('One key, 128 in flight', { keyCount: 1, inFlight: 128 }),
  throughput('10,000 keys, 128 in flight', { keyCount: 10_000, inFlight: 128 }),
  throughput('10,000 keys, 128 in flight, other algorithms', {
    keyCount: 10_000,
    inFlight: 128,
    limiters: {
      'spillway, fixed-window': spillway({ algorithm: 'fixed-window' }),
      'spillway, token-bucket': spillway({ algorithm: 'token-bucket' }),
      'rate-limit-redis': rateLimitRedis,
    },
  }),
  throughput('10,000 keys, one call at a time', { keyCount: 10_000, inFlight: 1 }),
  throughput('A refused key, 128 in flight', {
    keyCount: 1,
    inFlight: 128,
    admitted: false,
    limiters: {
      ...LIMITERS,
      'rate-limiter-flexible, inMemoryBlockOnConsumed': flexible((limit) => ({ inMemoryBlockOnConsumed: limit + 1 })),
    },
  }),
  memory('Redis memory, a key with one call', 0, LIMITERS),
  memory('Redis memory, a key with its cells full', 2_500, {
    ...LIMITERS,
    'spillway, cells: 10': spillway({ cells: 10 }),
    'spillway, fixed-window': spillway({ algorithm: 'fixed-window' }),
  }),
]
