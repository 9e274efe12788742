import { recorded, replay, replayLoad, tagged, traces } from './replay'

const all = (answer, from, to) =>
  Object.fromEntries(Array.from({ length: to - from + 1 }, (_, i) => [from + i, answer]))

/** For each recording: what Spillway does instead, and its answers, by call id, where they are not Sentinel's. */
const DEPARTURES = {
  'flow-qps-overshoot': ['a second burst 501 ms after the first is refused', all('flow', 15, 24)],
  'flow-qps-prioritized': [
    'a priority call borrows nothing from the future, and never waits where there is room',
    { ...all('flow', 9, 13), ...all('pass', 16, 20) },
  ],
  'breaker-fixed-window': ['errors on both sides of a whole second add up', all('degrade', 5, 7)],

  'param-basic': [`1 and '1' share a budget`, all('param', 11, 12)],
  'param-exception-items': [`the item for 7 also holds for '7'`, all('param', 12, 13)],

  'param-collection': [
    'a refused list costs nothing, and a repeated element is charged once',
    { 6: 'pass', 8: 'pass' },
  ],
  'param-refill': ['tokens come back continuously', { ...all('pass', 10, 11), ...all('param', 14, 15) }],
  'queue-batch': [
    'a batch holds up the calls behind it, and one larger than the limit never fits',
    { 2: 'pass after 100', 4: 'pass after 700', 5: 'flow', 6: 'flow', 7: 'pass' },
  ],

  'authority-quirks': [
    'an allow list refuses a call with no caller, names are trimmed, and every rule applies',
    { 1: 'authority', 2: 'pass', 3: 'authority' },
  ],
  'breaker-error-ratio-one': ['a ratio of 1 opens when every call fails', all('degrade', 3, 11)],
  'breaker-half-open-stuck': ['a probe that never ends makes way for another', all('pass', 3, 5)],
  'breaker-stale-completion': ['only the probe decides a half-open breaker', all('degrade', 7, 8)],
  'flow-concurrency-batch': ['a batch holds as many places as it costs', all('flow', 4, 5)],
  'mixed-param-token-lost': ['a refused call spends no token', { 4: 'pass' }],
  'mixed-queue-wait-is-rt': [
    'a wait in a queue is no slowness',
    { 4: 'pass after 300', 5: 'pass after 400', 6: 'pass after 500' },
  ],
  'param-queue-edge': ['a wait of exactly the maximum is accepted, as in any queue', { 4: 'pass after 300' }],
  'system-thread': ['a concurrency of 2 admits 2', { 3: 'system', 9: 'system' }],
}

/** Whether each second is within 15% of Sentinel's figure for that second, the one before or the one after. */
function expectToFollow(seconds, sentinel) {
  const follows = (count, i) =>
    sentinel.slice(Math.max(0, i - 1), i + 2).some((other) => Math.abs(count - other) <= other * 0.15)
  expect(seconds).toHaveLength(sentinel.length)
  expect(seconds.map((count, i) => (follows(count, i) ? 'follows' : count))).toEqual(sentinel.map(() => 'follows'))
}

const RAMPS = [
  'warmup-10-5s',
  'warmup-20-10s',
  'warmup-100-10s',
  'warmup-1000-3s',
  'warmup-light-traffic',
  'warmup-medium-traffic',
  'warmup-queue-100-5s',
]

/** For each recording that needs a test of its own: what Spillway does, and the check of it. */
const OTHERS = {
  'flow-qps-sustained': [
    'an exact window admits the same under steady overload',
    async (name) => expect((await replayLoad(name)).released).toEqual(traces[name].passedPerSecond),
  ],
  'warmup-cold-again': [
    '2 s of idleness costs 2 s of warmth, and 30 s costs it all',
    async (name) => {
      const { released } = await replayLoad(name)
      const ramp = released.slice(0, 10)
      expectToFollow(ramp, traces[name].passedPerSecond.slice(0, 10))
      expect(released.slice(12, 18)).toEqual(ramp.slice(3, 9))
      expect(released.slice(48)).toEqual(ramp)
    },
  ],
  'warmup-queue-waits': [
    'the spacing shrinks from 300 ms to 100 ms, and no wait is over the maximum',
    async (name) => {
      const answers = await replay(name)
      expect(Object.values(answers).slice(0, 6)).toEqual(Object.values(recorded(name)).slice(0, 6))
      const passed = traces[name].events.filter(({ id }) => answers[id].startsWith('pass'))
      const waits = passed.map(({ id }) => Number(answers[id].split(' after ')[1] ?? 0))
      const releases = passed.map(({ t }, i) => t + waits[i])
      const gaps = releases.slice(1).map((at, i) => Math.round(at - releases[i]))
      expect(Math.max(...waits)).toBeLessThanOrEqual(1000)
      expect([gaps[0], gaps.at(-1)]).toEqual([300, 100])
      expect(gaps).toEqual(gaps.toSorted((a, b) => b - a))
    },
  ],
  'warmup-queue-3000': [
    'spacing under a millisecond still holds the limit',
    async (name) => {
      const { released } = await replayLoad(name)
      expect(released[0]).toBe(1000)
      expect(released.slice(3, 7)).toEqual([3000, 3000, 3000, 3000])
      expect(Math.max(...released)).toBe(3000)
    },
  ],
  'warmup-small-count': [
    'a limit under the cold factor admits, and warms up',
    async (name) => expect((await replayLoad(name)).released).toEqual([...Array(5).fill(1), ...Array(15).fill(2)]),
  ],
}

describe('recordings of Sentinel', () => {
  it('are each replayed by one test', () => {
    const replayed = [...tagged('portable'), ...Object.keys(DEPARTURES), ...RAMPS, ...Object.keys(OTHERS)]
    expect(replayed.toSorted()).toEqual(Object.keys(traces).toSorted())
    expect(replayed).toHaveLength(56)
  })

  it.each(tagged('portable'))('%s: every answer and every wait is the same', async (name) => {
    const { events, passedPerSecond, passedPerSecondByArrival } = traces[name]
    if (events) expect(await replay(name)).toEqual(recorded(name))
    else expect(await replayLoad(name)).toEqual({ released: passedPerSecond, byArrival: passedPerSecondByArrival })
  })

  it.each(RAMPS)('%s: the ramp is followed within 15%% and one second', async (name) => {
    expectToFollow((await replayLoad(name)).released, traces[name].passedPerSecond)
  })

  it.each(Object.entries(DEPARTURES).map(([name, rest]) => [name, ...rest]))('%s: %s', async (name, _, answers) => {
    expect(await replay(name)).toEqual({ ...recorded(name), ...answers })
  })

  it.each(Object.entries(OTHERS).map(([name, rest]) => [name, ...rest]))('%s: %s', (name, _, check) => check(name))
})
