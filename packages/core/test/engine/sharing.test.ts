import { ConfigError } from '@spillway/core'
import { LOADS, simulate, sum, summaryOf } from '../../../../bench/lib/simulation.mjs'
import { setUp, thrownBy } from './set-up'

const AUTO = { kind: 'concurrency', name: 'db', resource: 'db', limit: 'auto' }
const FAIR = { kind: 'concurrency', name: 'db', resource: 'db', limit: 10, fairBy: 'arg.0' }

const load = (rates, more = {}) => [{ seconds: 20, workers: 10, serviceMs: 100, rates, ...more }]

describe('an automatic limit', () => {
  test('finds the capacity', async () => {
    const { throughput, latency } = summaryOf(
      await simulate({ rule: AUTO, phases: LOADS['five workers, twice capacity'] }),
    )
    expect(throughput).toBeGreaterThan(0.95)
    expect(latency).toBeLessThan(1.6)
  })

  test('refuses nothing below capacity', async () => {
    expect(summaryOf(await simulate({ rule: AUTO, phases: load({ all: 600 }, { workers: 100 }) })).refused).toBe(0)
  })

  test('is not raised by fast failures', async () => {
    const [{ limit }] = await simulate({ rule: AUTO, phases: load({ all: 1_000 }, { failing: 0.8, seconds: 40 }) })
    expect(limit).toBeLessThan(20)
  })

  test('starts at 20 within its bounds, which a reload can change', () => {
    const { spillway, enter } = setUp([{ ...AUTO, limit: { max: 2 }, maxWait: '0ms' }])
    expect([1, 2, 3].map(() => !enter('db').blocked)).toEqual([true, true, false])
    spillway.setRules([{ ...AUTO, limit: { min: 3 } }])
    expect(spillway.snapshot().autoLimits).toEqual([{ rule: 'db', limit: 3, inFlight: 2 }])
    expect(setUp([{ ...AUTO, limit: ' Auto' }]).spillway.snapshot().autoLimits[0].limit).toBe(20)
  })
})

describe('fairBy', () => {
  test.each([
    [{ ...FAIR, limit: 0 }, /^sha256:\w{12}$/],
    [{ ...FAIR, limit: 0, reveal: true }, /^acme$/],
    [{ kind: 'system', maxConcurrency: 0, fairBy: 'arg.0' }, /^sha256:\w{12}$/],
  ])('names the client that %j refuses, masked unless it is revealed', (rule, key) => {
    const { passes, heard } = setUp([rule])
    const events = heard('blocked')
    passes('db', { args: ['acme'], inbound: true })
    expect(events).toMatchObject([{ key: expect.stringMatching(key) }])
  })

  test.each([10, 'auto'])('serves small clients beside a flood, under a limit of %s', async (limit) => {
    const [{ served, refused }] = await simulate({
      rule: { ...FAIR, limit },
      phases: load({ a: 10, b: 10, flood: 1_000 }),
    })
    expect(Object.keys(refused)).toEqual(['flood'])
    expect(sum(served)).toBeGreaterThan(0.95 * 2_000)
  })

  test.each(['1s', '0ms'])('splits the limit by weight, with a maxWait of %s', async (maxWait) => {
    const [{ served }] = await simulate({
      rule: { ...FAIR, maxWait, weights: { a: 3 } },
      phases: load({ a: 300, b: 900 }),
    })
    expect(Math.abs(served.a / served.b / 3 - 1)).toBeLessThan(0.1)
  })

  test('shares the time in slots, and not the number of calls', async () => {
    const phases = load({ quick: 300, slow: 300 })
    const [{ served }] = await simulate({ rule: FAIR, phases, slowness: { slow: 4 } })
    expect(Math.abs(served.quick / served.slow / 4 - 1)).toBeLessThan(0.15)
  })

  test("turns away the flood's last call when the queue is full", async () => {
    const { begin, clock } = setUp([{ ...FAIR, limit: 1, maxQueue: 3 }])
    const calls = ['flood', 'flood', 'flood', 'flood', 'small'].map((client) => begin('db', { args: [client] }))
    await clock.advance(10)
    calls[0].entry.exit()
    await clock.advance(0)
    expect(calls.map(({ entry }) => entry && !entry.blocked)).toEqual([true, undefined, undefined, false, true])
  })

  test('has a system rule shed the flood', async () => {
    const rule = { kind: 'system', maxRate: 100, fairBy: 'arg.0' }
    const [phase] = load({ a: 5, flood: 1_000 }, { workers: 100 })
    // Until another client calls, the flood may take all of a second's calls.
    const [, { served, refused }] = await simulate({ rule, phases: [{ ...phase, seconds: 2 }, phase] })
    expect((refused.a ?? 0) / served.a).toBeLessThan(0.02)
  })
})

test.each([
  { ...AUTO, by: 'ip' },
  { ...AUTO, limit: { min: 5, max: 2 } },
  { ...FAIR, fairBy: undefined, weights: { a: 2 } },
  { ...FAIR, weights: { a: 0 } },
])('%j is refused', (rule) => expect(thrownBy(() => setUp([rule]))).toBeInstanceOf(ConfigError))
