import { setTimeout } from 'node:timers/promises'
import { closedLoop, drawsOf } from '../lib/closed-loop.mjs'
import { PLENTY } from '../lib/peers.mjs'
import { skip, withCluster, withDistantRedis, withRedis } from '../lib/redis.mjs'
import { addresses } from '../lib/timing.mjs'

/** One call at a time, it takes this long to make enough calls for V8 to optimise them. */
const WARM_UP_MS = 1_500
/** Longer than a reservation lives, so that handing them back is part of the measure. */
const MEASURE_MS = 1_500

// Each limiter gives a function that resolves to whether a key's call is admitted.

const spillway = (budget, options) => async (redis, limit, windowMs) => {
  const { createLimiter } = await import('@spillway/core')
  const { redisStore } = await import('@spillway/redis')
  const store = redisStore(redis, options)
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
  // On a Cluster it loads its scripts on every master, as its docs say to.
  const onCluster = async ({ key, command }) =>
    key ? redis.call(...command) : (await Promise.all(redis.nodes('master').map((node) => node.call(...command))))[0]
  const store = new RedisStore(
    redis.isCluster ? { sendCommandCluster: onCluster } : { sendCommand: (...command) => redis.call(...command) },
  )
  await store.init({ windowMs })
  return (key) => store.increment(key).then(({ totalHits }) => totalHits <= limit)
}

const LIMITERS = { spillway: spillway(), 'rate-limiter-flexible': flexible(), 'rate-limit-redis': rateLimitRedis }

function contenders(limiters, measure, withServer = withRedis) {
  return Object.fromEntries(
    Object.entries(limiters).map(([name, make]) => [name, () => withServer((redis) => measure(redis, make))]),
  )
}

async function cpuMicroseconds(redis) {
  const infos = await Promise.all((redis.nodes?.('master') ?? [redis]).map((node) => node.info('cpu')))
  const seconds = [...infos.join().matchAll(/used_cpu_(?:sys|user):([\d.]+)/g)].map(([, text]) => Number(text))
  return seconds.reduce((sum, each) => sum + each) * 1e6
}

/** With a `limit` that is neither 1 nor plenty, calls have either outcome. */
function throughput(title, { keyCount, skew = 0, inFlight, limit = PLENTY, limiters = LIMITERS, withServer }) {
  const measure = async (redis, make) => {
    const take = await make(redis, limit, 60_000)
    const keys = drawsOf(keyCount, skew)
    await take(keys[0])
    const runFor = closedLoop(take, keys, inFlight, limit === 1 ? true : limit === PLENTY ? false : undefined)
    await runFor(WARM_UP_MS)
    const cpuBefore = await cpuMicroseconds(redis)
    const { calls, perSecond } = await runFor(MEASURE_MS)
    return { value: perSecond, 'µs of Redis a call': ((await cpuMicroseconds(redis)) - cpuBefore) / calls }
  }
  return { title, unit: 'calls/s', better: 'higher', skip, contenders: contenders(limiters, measure, withServer) }
}

/** The growth of `used_memory` for each of 100,000 keys with one call, hash tables included. */
async function bytesForKeysSeenOnce(redis, make) {
  const take = await make(redis, 100, 600_000)
  const keys = addresses(100_001)
  const used = async () => Number(/used_memory:(\d+)/.exec(await redis.info('memory'))[1])
  await take(keys.pop())
  const before = await used()
  for (let i = 0; i < keys.length; i += 100) await Promise.all(keys.slice(i, i + 100).map(take))
  await setTimeout(500)
  return ((await used()) - before) / keys.length
}

/** `MEMORY USAGE` of one client's key, after calls every few milliseconds for more than its window of 2 s. */
async function bytesForBusyKey(redis, make) {
  const take = await make(redis, 1_000, 2_000)
  const endAt = performance.now() + 2_500
  while (await setTimeout(3, performance.now() < endAt)) await take('203.0.113.7')
  const keys = (await redis.keys('*')).filter((key) => !key.includes('$'))
  if (keys.length !== 1) throw new Error(`Expected one key, and found ${keys.length}`)
  return redis.memory('USAGE', keys[0])
}

const memory = (title, measure, limiters) => ({
  title,
  unit: 'bytes',
  rounds: 1,
  skip,
  contenders: contenders(limiters, measure),
})

const MANY = { keyCount: 10_000, inFlight: 128 }
const ONE_BY_ONE = { keyCount: 10_000, inFlight: 1 }

export default [
  throughput('One key, 128 in flight', { keyCount: 1, inFlight: 128 }),
  throughput('10,000 keys, 128 in flight', MANY),
  throughput('10,000 keys, 128 in flight, other settings', {
    ...MANY,
    limiters: {
      'spillway, no reservations': spillway({}, { reservations: false }),
      'spillway, token-bucket': spillway({ algorithm: 'token-bucket' }),
      'rate-limit-redis': rateLimitRedis,
    },
  }),
  throughput('10,000 keys, Zipf, one call at a time', { ...ONE_BY_ONE, skew: 1 }),
  throughput('10,000 keys, one call at a time', ONE_BY_ONE),
  throughput('10,000 keys, one call at a time, 100 a minute', { ...ONE_BY_ONE, limit: 100 }),
  throughput('10,000 keys, Zipf, 128 in flight, 100 a minute', { ...MANY, skew: 1, limit: 100 }),
  throughput('10,000 keys, 128 in flight, Cluster', { ...MANY, withServer: withCluster }),
  throughput('10,000 keys, Zipf, 128 in flight, 2 ms away', { ...MANY, skew: 1, withServer: withDistantRedis }),
  throughput('A refused key, 128 in flight', {
    keyCount: 1,
    inFlight: 128,
    limit: 1,
    limiters: {
      ...LIMITERS,
      'rate-limiter-flexible, inMemoryBlockOnConsumed': flexible((limit) => ({ inMemoryBlockOnConsumed: limit + 1 })),
    },
  }),
  memory('Redis memory, a key with one call', bytesForKeysSeenOnce, LIMITERS),
  memory('Redis memory, a key with its cells full', bytesForBusyKey, {
    ...LIMITERS,
    'spillway, cells: 10': spillway({ cells: 10 }),
    'spillway, fixed-window': spillway({ algorithm: 'fixed-window' }),
  }),
]
