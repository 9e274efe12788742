import { createHash } from 'node:crypto'
import { createLimiter, ManualClock } from '@spillway/core'
import * as fc from 'fast-check'

function setUp(options) {
  const clock = new ManualClock()
  const warnings = []
  const logger = { warn: (line) => warnings.push(line), error: console.error }
  const limiter = createLimiter({ limit: 3, window: '1m', clock, logger, ...options })
  const flood = (count, prefix = 'flood') => Array.from({ length: count }, (_, i) => limiter.takeSync(`${prefix}-${i}`))
  return { clock, limiter, flood, warnings }
}

it('frees 100,000 one-off keys once their window has passed', async () => {
  const { clock, limiter, flood } = setUp({ window: '1s' })
  flood(100_000)
  expect(limiter.size).toBe(100_000)
  await clock.advance('2s')
  expect(limiter.size).toBe(0)
})

it('keeps every live count while the table grows, is swept and shrinks', async () => {
  const { clock, limiter, flood } = setUp({})
  flood(40_000)
  await clock.advance('30s')
  flood(300, 'stays')
  await clock.advance('10s')
  flood(300, 'stays')
  await clock.advance('25s')
  expect(limiter.size).toBe(300)
  expect(new Set(flood(300, 'stays').map(({ remaining, resetMs }) => `${remaining} ${resetMs}`))).toEqual(
    new Set(['0 25000']),
  )
})

it.each([50, 20_000])('finds each of about %i keys through any run of additions and removals', async (count) => {
  const { limiter, flood } = setUp({ limit: 1_000 })
  flood(count, 'key')
  const used = new Array(count).fill(1)
  for (const [i, reset] of await fc.sample(fc.noBias(fc.tuple(fc.nat(count - 1), fc.boolean())), {
    seed: 7,
    numRuns: 30_000,
  })) {
    if (reset) await limiter.reset(`key-${i}`)
    else limiter.takeSync(`key-${i}`)
    used[i] = reset ? 0 : used[i] + 1
  }
  expect(limiter.size).toBe(used.filter(Boolean).length)
  expect(flood(count, 'key').map(({ remaining }) => 999 - remaining)).toEqual(used)
})

describe('a flood of new keys past maxKeys', () => {
  it('that stay under their limit locks no newcomer out', () => {
    const { limiter, flood } = setUp({ limit: 2, maxKeys: 100 })
    expect(flood(5_000).every(({ allowed }) => allowed)).toBe(true)
    expect(limiter.size).toBe(100)
  })

  it('is logged once, when the first live count is lost', async () => {
    const { clock, flood, warnings } = setUp({ maxKeys: 100, window: '100ms' })
    flood(100, 'early')
    await clock.advance(200)
    flood(10)
    expect(warnings).toEqual([])
    flood(5_000)
    expect(warnings).toEqual([expect.stringMatching(/"limiter" has reached maxKeys.*WARN_SPILLWAY_MEMORY_FULL/)])
  })

  it.each([1, 499])('frees none of %i exhausted keys out of 500', (exhausted) => {
    const { flood } = setUp({ maxKeys: 500 })
    for (let i = 0; i < 3; i++) flood(exhausted, 'spent')
    flood(10_000)
    expect(flood(exhausted, 'spent').some(({ allowed }) => allowed)).toBe(false)
  })

  it('does not wash out the count of a client that is well on its way to the limit', () => {
    const { limiter, flood } = setUp({ limit: 10, maxKeys: 100 })
    for (let i = 0; i < 8; i++) limiter.takeSync('busy')
    flood(10_000)
    expect(limiter.takeSync('busy').remaining).toBe(1)
  })

  it('lifts no ban, even when every key in it is exhausted', () => {
    const { limiter, flood } = setUp({ limit: 1, banFor: '1h', maxKeys: 10 })
    limiter.takeSync('banned')
    limiter.takeSync('banned')
    flood(1_000)
    expect(limiter.takeSync('banned').retryAfterMs).toBe(3_600_000)
  })
})

it('tells long keys apart by all of their text', () => {
  const { limiter } = setUp({ limit: 1 })
  const long = 'x'.repeat(100_000)
  expect([`${long}a`, `${long}b`, `${long}a`].map((key) => limiter.takeSync(key).allowed)).toEqual([true, true, false])
})

it('compares keys as text, and takes no other kind', () => {
  const { limiter } = setUp({ limit: 1 })
  expect([7, '7', '__proto__', ''].map((key) => limiter.takeSync(key).allowed)).toEqual([true, false, true, true])
  expect(() => limiter.takeSync(undefined)).toThrow('A key must be a string or a number, not undefined')
})

it('gives overrides to named keys and to the secret behind a digest, but not to the digest', () => {
  const digest = `sha256:${createHash('sha256').update('secret').digest('hex')}`
  const { limiter } = setUp({ overrides: { vip: '10', blocked: 0, [digest]: { limit: 20 } } })
  expect(['vip', 'blocked', 'secret', digest, 'other'].map((key) => limiter.takeSync(key).limit)).toEqual([
    10, 0, 20, 3, 3,
  ])
})
