import { getHeapStatistics, setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { createLimiter, ManualClock } from '@spillway/core'
import { setUp } from './set-up'

setFlagsFromString('--expose-gc')
const collectGarbage = runInNewContext('gc')

function heapMegabytes() {
  collectGarbage()
  return getHeapStatistics().used_heap_size / 2 ** 20
}

const rate = (fields) => ({ kind: 'rate', resource: 'r', limit: 1, window: '1h', ...fields })
const sizeOf = (nodes) => nodes.reduce((size, { children }) => size + 1 + sizeOf(children), 0)

/** The heap's growth over the calls after the first 100,000, by which every bound has been reached. */
function growthUnder(calls, call) {
  for (let i = 0; i < 100_000; i++) call(i)
  const before = heapMegabytes()
  for (let i = 100_000; i < calls; i++) call(i)
  return heapMegabytes() - before
}

describe('a flood', () => {
  it('of 1,000,000 resource names leaves memory bounded and every rule in force', () => {
    const { spillway, passes, admitted, fail, figures } = setUp([
      rate({ resource: 'spent' }),
      rate({ resource: 'late' }),
      rate({ resource: '/late/*' }),
      rate({ resource: 'db', entrance: 'checkout' }),
      { kind: 'breaker', resource: 'broken', maxErrors: 0, minCalls: 1 },
    ])
    passes('spent')
    fail('broken')

    expect(growthUnder(1_000_000, (i) => passes(`name-${i}`))).toBeLessThan(10)

    expect(['spent', 'broken', 'late', 'GET /late/1'].map((resource) => admitted(3, resource))).toEqual([0, 0, 1, 1])
    expect(admitted(3, 'db', { entrance: 'checkout' })).toBe(1)
    const { resources, callTree } = spillway.snapshot()
    expect(resources.length).toBeLessThan(2_010)
    expect(sizeOf(callTree)).toBeLessThanOrEqual(4_000)
    expect(figures('late').total).toMatchObject({ admitted: 1, refused: 2 })
    expect(resources.reduce((sum, { total }) => sum + total.admitted, 0)).toBe(1_000_005)
  })

  it('of 1,000,000 callers leaves memory bounded, locks no newcomer out and frees no spent caller', () => {
    const { spillway, passes, admitted, figures } = setUp([
      rate({ caller: 'other', limit: 3, maxKeys: 10_000 }),
      rate({ caller: 'vip', limit: 5 }),
      { kind: 'concurrency', resource: 'r', by: 'caller', limit: 1 },
      { kind: 'access', resource: 'r', deny: ['crawler'] },
    ])
    admitted(3, 'r', { caller: 'spent' })

    expect(growthUnder(1_000_000, (i) => passes('r', { caller: `caller-${i}` }))).toBeLessThan(10)

    expect(['spent', 'new', 'vip', 'crawler'].map((caller) => admitted(9, 'r', { caller }))).toEqual([0, 3, 5, 0])
    expect(spillway.snapshot().keys).toBe(10_001)
    expect(figures('r').callers).toHaveLength(201)
    expect(figures('r').callers.at(-1).caller).toBe('(other)')
  })

  it('of entrances leaves an entrance rule in force', () => {
    const { passes, admitted, figures } = setUp([rate({ entrance: 'checkout' })])
    for (let i = 0; i < 10_000; i++) passes('r', { entrance: `entrance-${i}` })
    expect(admitted(3, 'r', { entrance: 'checkout' })).toBe(1)
    expect(figures('r').entrances).toHaveLength(201)
  })

  it.each(['passes', 'fail'])('of names that %s washes out neither an open breaker nor the evidence for one', (how) => {
    const engine = setUp([{ kind: 'breaker', resource: '/*', by: 'resource', maxErrors: 1, minCalls: 1 }])
    const { spillway, enter, fail, passes } = engine
    for (const resource of ['/open', '/open', '/shaky']) fail(resource)
    const running = [enter('/busy'), enter('/busy')]
    for (let i = 0; i < 30_000; i++) engine[how](`/${i}`)
    for (const entry of running) entry.exit(new Error('failed'))
    for (const resource of ['/shaky', '/new', '/new']) fail(resource)
    expect(['/open', '/shaky', '/busy', '/new'].filter((resource) => passes(resource))).toEqual([])
    expect(spillway.snapshot().breakers).toHaveLength(10_000)
  })

  it('that has passed gives its room to later resources and callers, and its keys back', async () => {
    const { spillway, clock, passes, figures } = setUp([rate({ by: 'caller', window: '1s' })])
    for (let i = 0; i < 5_000; i++) passes(i % 2 ? `name-${i}` : 'r', { caller: `caller-${i}` })
    await clock.advance('2m')
    expect(spillway.snapshot().keys).toBe(0)
    passes('later', { caller: 'a' })
    passes('r', { caller: 'b' })
    expect(['later', 'r'].map((name) => figures(name).callers.map(({ caller }) => caller))).toEqual([['a'], ['b']])
  })

  it('of names that have gone idle makes room for many new ones at once', async () => {
    const { spillway, clock, passes } = setUp([])
    for (let i = 0; i < 2_000; i++) passes(`old-${i}`)
    await clock.advance('2m')
    const names = Array.from({ length: 100 }, (_, i) => `new-${i}`)
    for (const name of names) passes(name)
    const held = spillway.snapshot().resources.map(({ resource }) => resource)
    expect([held.length, held[0], held.slice(-100)]).toEqual([2_000, 'old-100', names])
  })

  it('of very long names and callers keeps none of them whole', () => {
    const { spillway, passes } = setUp([rate({ resource: '*', by: ['resource', 'caller'] })])
    spillway.watchCallTree()
    const before = heapMegabytes()
    for (let i = 0; i < 1_000; i++) {
      const long = Buffer.alloc(50_000, `${i},`).toString()
      passes(long, { caller: long, inbound: true })
    }
    expect(heapMegabytes() - before).toBeLessThan(10)
    expect(spillway.snapshot().keys).toBe(1_000)
  })
})

it('a key that was sliced from a long text holds only itself', () => {
  const limiter = createLimiter({ limit: 1, window: '1h', clock: new ManualClock() })
  const before = heapMegabytes()
  for (let i = 0; i < 5_000; i++) limiter.takeSync(`${i}`.padEnd(10_000, 'x').slice(0, 40))
  expect(heapMegabytes() - before).toBeLessThan(3)
  expect(limiter.size).toBe(5_000)
})

describe.each(['sliding-window', 'fixed-window', 'token-bucket'])('a %s full of exhausted keys', (algorithm) => {
  function full(fields = {}) {
    const it = setUp([rate({ by: 'caller', limit: 2, maxKeys: 300, algorithm, ...fields })])
    for (let i = 0; i < 300; i++) for (let n = 0; n < 2; n++) it.fail('r', { caller: `spent-${i}` })
    return it
  }

  it('limits newcomers, frees no spent key, and says so once', () => {
    const { passes, warnings } = full()
    const turns = Array.from({ length: 30 }, (_, i) => passes('r', { caller: `new-${i % 3}` }))
    expect(turns.slice(0, 2)).toEqual([true, true])
    expect(turns.slice(6)).not.toContain(true)
    for (let i = 0; i < 300; i++) expect(passes('r', { caller: `spent-${i}` })).toBe(false)
    expect(warnings.filter((line) => line.includes('WARN_SPILLWAY_KEYS_FULL'))).toHaveLength(1)
  })

  it('limits newcomers when one row is left for them', async () => {
    const { spillway, passes } = full({ name: 'full' })
    await spillway.reset('spent-7', 'full')
    const turns = Array.from({ length: 100 }, (_, i) => passes('r', { caller: `new-${i % 2}` }))
    expect(turns.filter(Boolean)).toHaveLength(4)
  })

  it('refunds a newcomer, bans none, and frees all in the end', async () => {
    const { spillway, clock, admitted, fail, enter } = full({ count: 'failures', banFor: '1d' })
    const newcomer = { caller: 'new' }
    expect(admitted(5, 'r', newcomer)).toBe(5)
    expect([fail('r', newcomer), fail('r', newcomer)]).toEqual([true, true])
    expect(enter('r', newcomer).blocked.retryAfterMs).toBeLessThanOrEqual(3_700_000)
    await clock.advance('3h')
    expect(spillway.snapshot().keys).toBe(0)
  })

  it('holds a bounded number of keys under a flood', () => {
    const { spillway, passes } = full()
    for (let i = 0; i < 50_000; i++) passes('r', { caller: `new-${i}` })
    expect(spillway.snapshot().keys).toBeLessThanOrEqual(16_300)
  })
})
