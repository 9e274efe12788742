// createLimiter beside the peers' in-memory stores.
import { setTimeout } from 'node:timers/promises'
import { createLimiter } from '@spillway/core'
import { answerFor } from '../lib/floors.mjs'
import { flexibleLimiter, PLENTY } from '../lib/peers.mjs'
import { addresses, bytesInUse, nsPerCall, sink } from '../lib/timing.mjs'

const ours =
  (options, method = 'takeSync') =>
  (limit, windowMs = 60_000) => {
    const limiter = createLimiter({ limit, window: `${windowMs}ms`, ...options })
    return (key) => limiter[method](key)
  }

/** Each gives a function that counts one call for a key. */
const PEERS = {
  'express-rate-limit (MemoryStore)': async (_limit, windowMs = 60_000) => {
    const { MemoryStore } = await import('express-rate-limit')
    const store = new MemoryStore()
    store.init({ windowMs })
    return (key) => store.increment(key)
  },
  'rate-limiter-flexible': async (limit, windowMs = 60_000) => {
    const limiter = await flexibleLimiter(limit, { duration: windowMs / 1_000 })
    return limit === PLENTY ? (key) => limiter.consume(key) : (key) => limiter.consume(key).catch((refusal) => refusal)
  },
  '@joint-ops/hitlimit (fixed window)': async (limit, windowMs = 60_000) => {
    const store = (await import('@joint-ops/hitlimit')).memoryStore()
    return (key) => store.hit(key, windowMs, limit)
  },
}

const each = (makers, measure) =>
  Object.fromEntries(Object.entries(makers).map(([name, make]) => [name, () => measure(make)]))

function speed(title, keyCount, makers, { limit = PLENTY, keysOf = addresses, textOf = (key) => key } = {}) {
  return {
    title,
    unit: 'ns',
    contenders: each(makers, async (make) => {
      const keys = keysOf(keyCount)
      const take = await make(limit)
      for (const key of keys) await take(textOf(key))
      return nsPerCall((i) => take(textOf(keys[i % keyCount])), { measureMs: keyCount > 1e5 ? 2_000 : undefined })
    }),
  }
}

const DEFAULT = { 'spillway takeSync': ours(), ...PEERS }
const WITH_FLOOR = { ...DEFAULT, 'floor: the key, the clock and an answer': () => answerFor }
const tokens = (count) => addresses(count).map((address) => Buffer.from(address.padEnd(30, '.')).toString('base64'))

/** Whether a contender's answer, at a limit of 100, is an admission. A refusal by rate-limiter-flexible is caught above. */
const admits = ({ allowed, totalHits, consumedPoints, count }) =>
  allowed ?? (totalHits ?? consumedPoints ?? count) <= 100

export default [
  {
    title: 'Most admitted within one true second, at 100 a second',
    unit: 'calls',
    rounds: 1,
    contenders: each(DEFAULT, async (make) => {
      const take = await make(100, 1_000)
      await take('client')
      let admitted = 0
      for (const pauseMs of [900, 200]) {
        await setTimeout(pauseMs)
        for (let i = 0; i < 200; i++) admitted += admits(await take('client'))
      }
      return admitted
    }),
  },
  speed('1 key', 1, WITH_FLOOR),
  speed('10,000 keys', 10_000, WITH_FLOOR),
  speed('1,000,000 keys', 1_000_000, WITH_FLOOR),
  speed('10,000 keys, refused', 10_000, DEFAULT, { limit: 1 }),
  speed('10,000 keys of 40 characters', 10_000, DEFAULT, { keysOf: tokens }),
  speed('10,000 keys, each call with a new string, as from a request', 10_000, DEFAULT, {
    keysOf: (count) => addresses(count).map((address) => Buffer.from(address)),
    textOf: (bytes) => bytes.latin1Slice(),
  }),
  speed('10,000 keys, other ways to count', 10_000, {
    'sliding window': ours(),
    'sliding window, await take': ours({}, 'take'),
    'sliding window with banFor': ours({ banFor: '1h' }),
    'sliding window with warmUp': ours({ warmUp: '10s' }),
    'sliding window with overrides': ours({ overrides: { vip: 1 } }),
    'fixed window': ours({ algorithm: 'fixed-window' }),
    'token bucket': ours({ algorithm: 'token-bucket' }),
    'leaky bucket': ours({ algorithm: 'leaky-bucket' }),
  }),
  {
    title: 'Memory for each of 1,000,000 keys seen once, key text aside',
    unit: 'bytes',
    rounds: 1,
    contenders: each(DEFAULT, async (make) => {
      const keys = addresses(1_000_000)
      const take = await make(100)
      const before = await bytesInUse()
      for (const key of keys) await take(key)
      const after = await bytesInUse()
      sink.last = [take, keys]
      return (after - before) / keys.length
    }),
  },
  {
    title: 'CPU time of a call that waits in a leaky bucket',
    unit: 'ns',
    contenders: Object.fromEntries(
      [1_000, 10_000, 100_000].map((length) => [
        `${length.toLocaleString('en')} waiting`,
        async () => {
          const limiter = createLimiter({ limit: length * 2, window: '1s', algorithm: 'leaky-bucket' })
          const drain = () => Promise.all(Array.from({ length }, () => limiter.take('key')))
          await drain()
          const before = process.cpuUsage()
          const decisions = await drain()
          const { user, system } = process.cpuUsage(before)
          if (!decisions.every(({ allowed }) => allowed)) throw new Error('A call was refused')
          return ((user + system) * 1_000) / length
        },
      ]),
    ),
  },
]
