import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { createLimiter, ManualClock, MemoryStore, Spillway } from '@spillway/core'
import { setUp, thrownBy } from './set-up'

const MB = 2 ** 20

/** Plays a scenario of measured-floods.mjs in a process of its own, whose memory holds nothing else. */
async function measured(scenario, input = {}, flags = []) {
  const args = ['--expose-gc', ...flags, join(__dirname, 'measured-floods.mjs'), scenario, JSON.stringify(input)]
  return JSON.parse((await promisify(execFile)(process.execPath, args)).stdout)
}

const rate = (fields) => ({ kind: 'rate', resource: 'r', by: 'caller', limit: 3, window: '1h', ...fields })

/** An engine with only its rules, so that all it keeps is their counts. */
function engineWith(rules, maxMemory) {
  const engine = setUp(rules, { maxMemory, slots: (all) => all.filter(({ name }) => name === 'flow') })
  const flood = (count, { resource = 'r' } = {}) => {
    for (let i = 0; i < count; i++) engine.passes(resource, { caller: `key-${i}` })
  }
  return { ...engine, flood }
}

describe('ten keyed rules stay within maxMemory, and free no exhausted key', () => {
  it.each([
    ['keys seen once', {}, { count: 60_000 }],
    ['long keys', {}, { count: 20_000, prefix: 'ж'.repeat(120) }],
    ['keys that use up their limits', { limit: 1 }, { count: 30_000 }],
    ['keys that are banned', { limit: 1, banFor: '1h' }, { count: 20_000, calls: 2 }],
    ['keys that warm up', { limit: 9, warmUp: '1h' }, { count: 20_000 }],
  ])('under a flood of %s', async (_, fields, flood) => {
    const { bytes, spentPasses, codes } = await measured('tenRules', { fields, ...flood })
    expect(bytes).toBeLessThan(6 * MB)
    expect(bytes).toBeGreaterThan(2 * MB)
    expect([spentPasses, codes]).toEqual([false, expect.arrayContaining(['WARN_SPILLWAY_MEMORY_FULL'])])
  })
})

it('keys that come back in every cell stay within maxMemory, and none gets more than its limit', async () => {
  const { bytes, admittedAt, codes } = await measured('everyCell')
  expect(bytes).toBeLessThan(2 * MB)
  expect(admittedAt.length).toBeGreaterThanOrEqual(60)
  expect(admittedAt.filter((second, i) => admittedAt[i + 30] - second < 60)).toEqual([])
  expect(codes).toEqual(['WARN_SPILLWAY_MEMORY_FULL'])
})

it('limiters that are given no maxMemory share a quarter of the heap limit', async () => {
  const { share } = await measured('tenLimiters', {}, ['--max-old-space-size=64', '--max-semi-space-size=8'])
  expect(share).toBeLessThan(0.25)
  expect(share).toBeGreaterThan(0.1)
})

it('a flooded rule leaves room for the others', () => {
  const { flood, admitted } = engineWith([rate({ resource: 'flooded' }), rate({ limit: 2 })], '8MB')
  flood(200_000, { resource: 'flooded' })
  flood(5_000)
  const left = Array.from({ length: 5_000 }, (_, i) => admitted(2, 'r', { caller: `key-${i}` }))
  expect(new Set(left)).toEqual(new Set([1]))
})

it('rules that were flooded first give way to a later one, but keep their exhausted keys and bans', () => {
  const names = ['a', 'b', 'c', 'd', 'e', 'f']
  const rules = [...names.map((resource) => rate({ resource, banFor: '1d' })), rate({ name: 'login', limit: 2 })]
  const { flood, admitted, warnings } = engineWith(rules, '8MB')
  admitted(3, 'a', { caller: 'spent' })
  admitted(4, 'a', { caller: 'banned' })
  for (const resource of names) flood(100_000, { resource })
  for (let i = 0; i < 2; i++) flood(2_000)
  expect(Array.from({ length: 2_000 }, (_, i) => admitted(1, 'r', { caller: `key-${i}` }))).not.toContain(1)
  expect(['spent', 'banned'].map((caller) => admitted(1, 'a', { caller }))).toEqual([0, 0])
  expect(warnings.join()).not.toContain('login')
  expect(warnings[0]).toContain('the rule "rate a by caller per 1h" has used its part')
})

it('keys whose calls were refunded are not taken for exhausted', () => {
  const { flood, fail, warnings } = engineWith([rate({ limit: 1, count: 'failures' })], '1MB')
  flood(30_000)
  expect(Array.from({ length: 1_000 }, (_, i) => fail('r', { caller: `new-${i}` }))).not.toContain(false)
  expect(warnings.join()).not.toContain('KEYS_FULL')
})

it('steady clients under their limit are not refused when their cells no longer fit', async () => {
  const { clock, admitted, warnings } = engineWith([rate({ limit: 100, window: '1m' })], '1MB')
  let refused = 0
  for (let second = 0; second < 150; second++) {
    for (let i = 0; i < 1_500; i++) refused += 1 - admitted(1, 'r', { caller: `key-${i}` })
    await clock.advance('1s')
  }
  expect([refused, warnings.length]).toEqual([0, 1])
})

it('it bounds a MemoryStore that is given as the store', () => {
  const clock = new ManualClock()
  const store = new MemoryStore(clock, () => {})
  const limiter = createLimiter({ name: 'api', limit: 3, window: '1h', maxMemory: '1MB', store, clock })
  for (let i = 0; i < 50_000; i++) limiter.take(i)
  expect(store.size).toBeLessThan(15_000)
})

it.each([
  ['expire', ({ clock }) => clock.advance('2h')],
  ['are dropped by close()', ({ spillway }) => spillway.close()],
])('keys that %s give all their memory back to the budget', async (_, drop) => {
  const engine = engineWith([rate({ cells: 60 })], '8MB')
  const held = []
  for (let round = 0; round < 3; round++) {
    engine.flood(5_000)
    await engine.clock.advance('2m')
    engine.flood(120_000)
    held.push(engine.spillway.snapshot().keys)
    await drop(engine)
  }
  expect(held[0]).toBeLessThan(120_000)
  expect(Math.min(...held) / Math.max(...held)).toBeGreaterThan(0.97)
})

it('a rule that keeps a few keys gives back the memory of the rest', async () => {
  const { bytes, keys } = await measured('fewLeft')
  expect(keys).toBe(100)
  expect(bytes).toBeLessThan(1 * MB)
})

it('createLimiter takes it, and says once that it is reached', () => {
  const logger = { warn: jest.fn(), error: jest.fn() }
  const limiter = createLimiter({ limit: 3, window: '1h', maxMemory: MB, clock: new ManualClock(), logger })
  for (let i = 0; i < 50_000; i++) limiter.takeSync(i)
  expect(limiter.size).toBeLessThan(15_000)
  expect(logger.warn.mock.calls).toEqual([
    [expect.stringMatching(/the rule "limiter" has .*WARN_SPILLWAY_MEMORY_FULL/)],
  ])
})

it.each(['2MB', '2 mb', '2MiB', ' 2048KB ', '2097152', 2 * MB])('%p is two megabytes', (maxMemory) => {
  const keysWith = (size) => {
    const { flood, spillway } = engineWith([rate()], size)
    flood(50_000)
    return spillway.snapshot().keys
  }
  // The figure varies a little with the seed of the hashes.
  expect(keysWith(maxMemory) / keysWith(2 * MB)).toBeCloseTo(1, 0)
  expect(keysWith(maxMemory)).toBeLessThan(keysWith(3 * MB))
})

it.each([256, '256', '256M', 'lots', -1, NaN, Infinity])('%p is refused as maxMemory', (maxMemory) => {
  expect(thrownBy(() => new Spillway({ maxMemory })).message).toMatch(/maxMemory: .* is not a size of at least 1 MB/)
})
