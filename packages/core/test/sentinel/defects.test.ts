import { fromSentinel } from '@spillway/core'
import * as fc from 'fast-check'
import { setUp } from '../engine/set-up'

// Faults of Sentinel 1.8.9 that no recording shows. Floods are in ../engine/floods.test.ts.

const from = (rules) => setUp(fromSentinel(rules))
const tripped = { resource: 'r', grade: 2, count: 0, minRequestAmount: 1, timeWindow: 5 }

describe('unlike Sentinel', () => {
  it('no span of a second holds more than the limit, whenever calls come', () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(fc.nat(700), fc.nat(12)), { minLength: 5, maxLength: 30 }), async (bursts) => {
        const { clock, admitted } = from({ flow: [{ resource: 'r', count: 10 }] })
        const times = []
        for (const [gapMs, calls] of bursts) {
          await clock.advance(gapMs)
          times.push(...Array(admitted(calls, 'r')).fill(clock.now()))
        }
        expect(times.filter((at, i) => times[i + 10] < at + 1000)).toEqual([])
      }),
      { seed: 1, numRuns: 100 },
    ))

  it('calls that come at once cannot slip in between the check and the count', async () => {
    const { spillway } = setUp([{ kind: 'rate', resource: 'r', limit: 10, window: '1s', by: async () => 'key' }])
    const entries = await Promise.all(Array.from({ length: 100 }, () => spillway.enter('r')))
    expect(entries.filter(({ blocked }) => !blocked)).toHaveLength(10)
  })

  it('each rule has its own window, so a rate under one a second admits', async () => {
    const { clock, admitted } = setUp([{ kind: 'rate', resource: 'r', limit: 1, window: '2s' }])
    const seconds = []
    for (; seconds.length < 4; await clock.advance('1s')) seconds.push(admitted(5, 'r'))
    expect(seconds).toEqual([1, 0, 1, 0])
  })

  it('adding a rule leaves the warmth and the queues of the others as they were', async () => {
    const warm = { resource: 'warm', count: 100, controlBehavior: 1, warmUpPeriodSec: 2 }
    const paced = { resource: 'paced', count: 10, controlBehavior: 2 }
    const { spillway, clock, admitted, begin } = from({ flow: [warm, paced] })
    for (let second = 0; second < 3; second++, await clock.advance('1s')) admitted(200, 'warm')
    begin('paced')
    spillway.setRules(fromSentinel({ flow: [{ resource: 'new', count: 1 }, warm, paced] }))
    expect(admitted(200, 'warm')).toBe(100)
    const next = begin('paced')
    await clock.advance('1s')
    expect(next.atMs).toBe(3100)
  })

  it('a queue of 0.2 a second loads, and paces', async () => {
    const { clock, begin } = from({
      flow: [{ resource: 'r', count: 0.2, controlBehavior: 2, maxQueueingTimeMs: 5000 }],
    })
    const calls = [begin('r'), begin('r')]
    await clock.advance('10s')
    expect(calls.map(({ atMs, entry }) => [atMs, entry.blocked])).toEqual([
      [0, undefined],
      [5000, undefined],
    ])
  })

  it('a hot-parameter queue paces at more than 2,000 a second', async () => {
    const { clock, begin } = from({
      param: [{ resource: 'r', paramIdx: 0, count: 4000, controlBehavior: 2, maxQueueingTimeMs: 1 }],
    })
    const calls = Array.from({ length: 8 }, () => begin('r', { args: ['a'] }))
    await clock.advance('1s')
    expect(calls.filter(({ entry }) => !entry.blocked).map(({ atMs }) => atMs)).toEqual([0, 0.25, 0.5, 0.75, 1])
  })

  it('an open breaker refuses a call before it queues, priority or not', () => {
    const { fail, enter } = from({ flow: [{ resource: 'r', count: 10, controlBehavior: 2 }], degrade: [tripped] })
    fail('r')
    expect([enter('r').blocked.kind, enter('r', { priority: true }).blocked.kind]).toEqual(['breaker', 'breaker'])
  })

  it('calls that hang trip a slow-call breaker', async () => {
    const { clock, enter } = from({ degrade: [{ resource: 'r', count: 50, minRequestAmount: 2, timeWindow: 5 }] })
    enter('r')
    enter('r')
    await clock.advance(51)
    expect(enter('r').blocked.kind).toBe('breaker')
  })

  it('an empty last system rule is an error, and switches nothing off', () => {
    expect(() => fromSentinel({ system: [{ qps: 1 }, {}] })).toThrow('system[1]: it sets none of')
  })

  it('a hot parameter gets no second helping at the edge of its period', async () => {
    const { clock, admitted } = from({ param: [{ resource: 'r', paramIdx: 0, count: 100 }] })
    admitted(1, 'r', { args: ['a'] })
    await clock.advance(999)
    const before = admitted(200, 'r', { args: ['a'] })
    await clock.advance(2)
    expect(before + admitted(200, 'r', { args: ['a'] })).toBe(100)
  })

  it('a negative index counts from the end of each call', () => {
    const { passes } = from({ param: [{ resource: 'r', paramIdx: -1, count: 1 }] })
    const calls = [['x', 'a'], ['a'], ['x', 'a', 'b']]
    expect(calls.map((args) => passes('r', { args }))).toEqual([true, false, true])
  })

  it('many other values do not evict a hot one', () => {
    const { passes } = from({ param: [{ resource: 'r', paramIdx: 0, count: 1 }] })
    passes('r', { args: ['hot'] })
    for (let i = 0; i < 10_000; i++) passes('r', { args: [i] })
    expect(passes('r', { args: ['hot'] })).toBe(false)
  })

  it('a chain rule holds under a route, with no set-up', async () => {
    const { spillway, passes } = from({
      flow: [{ resource: 'db', count: 0, strategy: 2, refResource: 'GET:/users/{id}' }],
    })
    const under = (route) => spillway.run(route, () => passes('db'), { inbound: true })
    expect([await under('GET /users/:id'), await under('GET /orders')]).toEqual([false, true])
  })

  it('a regex rule can warm up and queue, for each resource', async () => {
    const { clock, begin } = from({ flow: [{ resource: 'r.', regex: true, count: 30, controlBehavior: 3 }] })
    const calls = ['r1', 'r1', 'r2'].map((resource) => begin(resource))
    await clock.advance('1s')
    expect(calls.map(({ atMs }) => atMs)).toEqual([0, 100, 0])
  })
})
