import { createLimiter } from '@spillway/core'
import { RateLimiterMemory, RateLimiterRedis, RateLimiterUnion } from 'rate-limiter-flexible'
import { OUTAGE, QUIET, RESTART, testGuide } from './guide'

const EXAMPLE = { points: 3, duration: 60 }

/** A step is a call on each side. */
const sides = {
  peer({ make = (options) => new RateLimiterMemory(options), ...options } = {}) {
    const limiter = make({ ...EXAMPLE, ...options })
    return async ([call]) => call(limiter)
  },
  ours(options, clock) {
    const limiter = createLimiter({
      limit: 3,
      window: '60s',
      algorithm: 'fixed-window',
      clock,
      logger: QUIET,
      ...options,
    })
    return async ([, call]) => call(limiter)
  },
}

const take = (cost?, key = 'a') => [
  (limiter) =>
    limiter.consume(key, cost).then(
      () => true,
      () => false,
    ),
  async (limiter) => (await limiter.take(key, cost)).allowed,
]
const ONE = take()
const FOUR = Array(4).fill(ONE)
const NUMBERS = [
  (limiter) =>
    limiter
      .consume('a')
      .catch((refusal) => refusal)
      .then((it) => [it.remainingPoints, it.msBeforeNext]),
  (limiter) => limiter.take('a').then((it) => [it.remaining, it.allowed ? it.resetMs : it.retryAfterMs]),
]
const ignoringResults = (...calls) => calls.map((call) => async (limiter) => void (await call(limiter)))
const onRedis = (client, more) => ({
  make: (options) => new RateLimiterRedis({ ...options, storeClient: client, keyPrefix: 'api', ...more }),
})
const shared = ({ store }) => ({ store: store(), name: 'api' })

testGuide('rate-limiter-flexible', sides, {
  'the example': { steps: [ONE, 59_000, ...FOUR, take(1, 'b'), 1_001, ...FOUR] },
  points: { peer: { points: 1 }, ours: { limit: 1 }, steps: FOUR },
  'duration: 5': { peer: { duration: 5 }, ours: { window: '5s' }, steps: [...FOUR, 5_001, ONE] },
  'blockDuration: 900': {
    peer: { blockDuration: 900 },
    ours: { banFor: '900s' },
    steps: [...FOUR, 899_000, ONE, 1_001, ONE],
  },
  'consume(key, points)': { steps: [take(2), take(1), take(1), take(4, 'b')] },
  'remainingPoints, msBeforeNext': { steps: [NUMBERS, 1_000, NUMBERS, NUMBERS, NUMBERS] },
  'get(key)': {
    steps: [
      ONE,
      [async (it) => (await it.get('a')).remainingPoints, async (it) => (await it.peek('a')).remaining],
      ...FOUR,
    ],
  },
  'delete(key)': {
    steps: [
      ...FOUR,
      ignoringResults(
        (it) => it.delete('a'),
        (it) => it.reset('a'),
      ),
      ONE,
    ],
  },
  'penalty(key, points)': {
    steps: [
      ignoringResults(
        (it) => it.penalty('a', 2),
        (it) => it.record('a', 2),
      ),
      ONE,
      ONE,
    ],
  },
  'reward(key, points), after consume': {
    steps: [
      ignoringResults(
        (it) => it.consume('a').then(() => it.reward('a', 1)),
        (it) => it.enter('a').then((entry) => entry.settle(0)),
      ),
      ...FOUR,
    ],
  },
  'block(key, 900)': {
    steps: [
      ignoringResults(
        (it) => it.block('a', 900),
        (it) => it.ban('a', '900s'),
      ),
      899_000,
      ONE,
      1_001,
      ONE,
    ],
  },
  RateLimiterUnion: {
    peer: {
      make: (options) =>
        new RateLimiterUnion(
          new RateLimiterMemory(options),
          new RateLimiterMemory({ points: 1, duration: 1, keyPrefix: 'burst' }),
        ),
    },
    ours: {
      limit: undefined,
      window: undefined,
      limits: [
        { limit: 3, window: '60s' },
        { limit: 1, window: '1s' },
      ],
    },
    steps: [ONE, 1_001, ONE, 1_001, ONE, 1_001, ONE, 60_000, ONE, ONE],
  },
  'RateLimiterRedis, keyPrefix': {
    redis: true,
    peer: ({ client }) => onRedis(client),
    ours: shared,
    steps: [ONE, RESTART, ...FOUR],
  },
  insuranceLimiter: {
    redis: true,
    peer: ({ client }) => onRedis(client, { insuranceLimiter: new RateLimiterMemory(EXAMPLE) }),
    ours: shared,
    steps: [RESTART, OUTAGE, ...FOUR],
    isLikeExample: true,
  },
})
