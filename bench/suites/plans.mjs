// A whole plan: 100 calls a second, 8 at once, tokens a minute and tokens a month from the client's own day, with a notice at
// 80%. Each call enters with an estimate, settles its true cost, and ends. The limits are scaled so that none is reached.
import { closedLoop, drawsOf } from '../lib/closed-loop.mjs'
import { PLENTY } from '../lib/peers.mjs'
import { skip, withRedis } from '../lib/redis.mjs'

const ESTIMATE = 100
const TOKENS = PLENTY * ESTIMATE
const [WARM_UP_MS, MEASURE_MS] = [2_000, 1_500]

/** Half of the calls cost less than their estimate, and half more. */
let calls = 0
const trueCost = () => (calls++ % 2 === 0 ? 60 : 130)

// Each contender gives a function that makes one call for a customer, and resolves to whether it was admitted.

async function spillway(redis) {
  const { createLimiter, MemoryStore } = await import('@spillway/core')
  const { redisStore } = await import('@spillway/redis')
  const monthly = { name: 'monthly', unit: 'tokens', limit: TOKENS, period: 'month', notifyAt: [0.8, 1] }
  const limiter = createLimiter({
    name: 'api',
    store: redis ? redisStore(redis, { timeout: '1m', onOutage: 'deny' }) : new MemoryStore(),
    plans: {
      default: [{ limit: 10, window: '1s' }, monthly],
      pro: [
        { limit: PLENTY, window: '1s' },
        { concurrency: 1_000, maxWait: '2s' },
        { name: 'tpm', unit: 'tokens', limit: TOKENS, window: '1m' },
        monthly,
      ],
    },
    onQuota: console.error,
  })
  return async ({ id, plan, anchor, timeZone }) => {
    const entry = await limiter.enter(id, { plan, calendar: { anchor, timeZone }, cost: { tokens: ESTIMATE } })
    if (entry.blocked) return false
    await entry.settle({ tokens: trueCost() })
    entry.exit()
    return true
  }
}

/** The glue does less: its windows are fixed, it has no queue and no leases, and a refusal is undone in a second step. */
async function flexible(redis) {
  const { RateLimiterMemory, RateLimiterRedis } = await import('rate-limiter-flexible')
  const make = (keyPrefix, points, duration) =>
    new (redis ? RateLimiterRedis : RateLimiterMemory)({ storeClient: redis, keyPrefix, points, duration })
  // In memory a key's timer cannot run for a month, so the period is in the key, and the key never expires.
  const plans = {
    pro: [make('second', PLENTY, 1), make('slots', 1_000, 600), make('tpm', TOKENS, 60), make('month', TOKENS, 0)],
  }
  const periods = new Map()
  const monthKeyOf = ({ id, anchor, timeZone }) => {
    const known = periods.get(id)
    if (known && Date.now() < known.endsAt) return known.key
    const start = anchor.toTemporalInstant().toZonedDateTimeISO(timeZone)
    const { months } = start.until(Temporal.Now.zonedDateTimeISO(timeZone), { largestUnit: 'months' })
    periods.set(id, { key: `${id}:${months}`, endsAt: start.add({ months: months + 1 }).epochMilliseconds })
    return periods.get(id).key
  }
  const adjust = (limiter, key, more) => (more > 0 ? limiter.penalty(key, more) : limiter.reward(key, -more))

  return async (customer) => {
    const [second, slots, tpm, month] = plans[customer.plan]
    const { id } = customer
    const monthKey = monthKeyOf(customer)
    const charges = [
      [second, id, 1],
      [slots, id, 1],
      [tpm, id, ESTIMATE],
      [month, monthKey, ESTIMATE],
    ]
    try {
      await Promise.all(charges.map(([limiter, key, cost]) => limiter.consume(key, cost)))
    } catch {
      await Promise.all(charges.map(([limiter, key, cost]) => limiter.reward(key, cost)))
      return false
    }
    const more = trueCost() - ESTIMATE
    const [, { consumedPoints }] = await Promise.all([adjust(tpm, id, more), adjust(month, monthKey, more)])
    if (consumedPoints >= TOKENS * 0.8) console.error(id)
    void slots.reward(id)
    return true
  }
}

function throughput(title, { keyCount, inFlight, onRedis = false }) {
  const measure = async (make, redis) => {
    const customers = new Map()
    const customerOf = (id) => ({
      id,
      plan: 'pro',
      anchor: new Date(Date.UTC(2026, 0, 1) + customers.size * 1_234_567),
      timeZone: 'Europe/Berlin',
    })
    const draws = drawsOf(keyCount, 0).map((id) => customers.getOrInsertComputed(id, customerOf))
    const runFor = closedLoop(await make(redis), draws, inFlight, false)
    await runFor(WARM_UP_MS)
    return (await runFor(MEASURE_MS)).perSecond
  }
  const run = (make) => () => (onRedis ? withRedis((redis) => measure(make, redis)) : measure(make))
  const contenders = { spillway: run(spillway), 'rate-limiter-flexible and glue': run(flexible) }
  return { title, unit: 'calls/s', better: 'higher', skip: onRedis && skip, contenders }
}

export default [
  throughput('In memory, 10 customers', { keyCount: 10, inFlight: 1 }),
  throughput('In memory, 10,000 customers', { keyCount: 10_000, inFlight: 1 }),
  throughput('Redis, 10 customers, 128 in flight', { keyCount: 10, inFlight: 128, onRedis: true }),
  throughput('Redis, 10,000 customers, 128 in flight', { keyCount: 10_000, inFlight: 128, onRedis: true }),
  throughput('Redis, 1,000 customers, one call at a time', { keyCount: 1_000, inFlight: 1, onRedis: true }),
]
