import { getEventListeners } from 'node:events'
import { BlockedError, ConfigError, TimeoutError } from '@spillway/core'
import { setUp, thrownBy } from './set-up'

const DOWN = new Error('down')
const ONE_AT_ONCE = { kind: 'concurrency', resource: 'api', limit: 1 }
const BREAKER = { kind: 'breaker', name: 'guard', resource: 'api', maxErrors: 0, minCalls: 1, openFor: '30s' }
const TOKENS = { kind: 'rate', resource: 'api', limit: 100, window: '1h', unit: 'tokens' }

const failing = () => jest.fn(() => Promise.reject(DOWN))
const hang = () => new Promise(() => {})
const caught = (promise) => promise.catch((error) => error)

describe('timeout', () => {
  test('aborts the signal, rejects, and counts as an error', async () => {
    const { spillway, clock, heard, passes } = setUp([BREAKER])
    const [timeouts, signals] = [heard('timeout'), []]
    const ending = caught(spillway.run('api', ({ signal }) => (signals.push(signal), hang()), { timeout: '2s' }))
    await clock.advance(1_999)
    expect(signals[0].aborted).toBe(false)
    await clock.advance(1)
    expect(await ending).toBeInstanceOf(TimeoutError)
    expect(signals[0].reason).toBe(await ending)
    expect(timeouts).toEqual([{ resource: 'api', attempt: 1, timeoutMs: 2_000 }])
    expect(passes('api')).toBe(false)
  })

  test('keeps the slot until the function ends, and settles its late result', async () => {
    const { spillway, clock, passes, enter } = setUp([ONE_AT_ONCE, TOKENS])
    const work = Promise.withResolvers()
    const options = { timeout: '1s', cost: { tokens: 1 }, settle: (tokens) => ({ tokens }), fallback: () => 'late' }
    const ending = spillway.run('api', () => work.promise, options)
    await clock.advance(5_000)
    expect([await ending, passes('api')]).toEqual(['late', false])
    work.resolve(40)
    await clock.advance(0)
    expect(enter('api', { cost: { tokens: 0 } }).decision.remaining).toBe(60)
  })

  test('is retried only if retry.if says so', async () => {
    const { spillway, clock } = setUp([])
    const [plain, asked] = [jest.fn(hang), jest.fn(hang)]
    void caught(spillway.run('api', plain, { timeout: '1s', retry: 2 }))
    void caught(spillway.run('api', asked, { timeout: '1s', retry: { times: 2, if: () => true } }))
    await clock.advance(10_000)
    expect([plain.mock.calls.length, asked.mock.calls.length]).toEqual([1, 3])
  })
})

describe('retry', () => {
  test('backs off with jitter, up to maxDelay, and numbers the attempts', async () => {
    const { spillway, clock } = setUp([])
    const times = []
    const work = ({ attempt }) => (times.push(clock.now()), attempt < 5 ? Promise.reject(DOWN) : attempt)
    const ending = spillway.run('api', work, { retry: { times: 9, delay: '1s', maxDelay: '4s' } })
    await clock.advance(60_000)
    expect(await ending).toBe(5)
    for (const [i, mostMs] of [1_000, 2_000, 4_000, 4_000].entries()) {
      expect(times[i + 1] - times[i]).toBeGreaterThanOrEqual(mostMs / 2)
      expect(times[i + 1] - times[i]).toBeLessThanOrEqual(mostMs + 1)
    }
  })

  test('makes 1,210 attempts of a thousand calls to a dead service, and has a budget again later', async () => {
    const { spillway, clock } = setUp([])
    const work = failing()
    const endings = Array.from({ length: 1_000 }, () => caught(spillway.run('api', work, { retry: 3 })))
    await clock.advance(11_000)
    expect(new Set(await Promise.all(endings))).toEqual(new Set([DOWN]))
    expect(work).toHaveBeenCalledTimes(1_210)
    expect(spillway.snapshot().outbound).toMatchObject([{ resource: 'api', retries: 210, retriesDenied: 1_000 }])
    await caught(spillway.run('api', work, { retry: { times: 3, delay: '0s' } }))
    expect(work).toHaveBeenCalledTimes(1_214)
  })

  test("that is refused gives the last attempt's outcome", async () => {
    const { spillway } = setUp([BREAKER])
    const work = failing()
    const options = { retry: { times: 3, delay: '0s' }, onBlocked: () => 'refused' }
    await expect(spillway.run('api', work, options)).rejects.toBe(DOWN)
    expect([await spillway.run('api', work, options), work.mock.calls.length]).toEqual(['refused', 1])
  })

  test('charges and settles each attempt, and returns the last failed result', async () => {
    const { spillway, enter, figures } = setUp([TOKENS])
    const result = await spillway.run('api', ({ attempt }) => attempt, {
      retry: { times: 2, delay: '0s' },
      cost: { tokens: 20 },
      failed: async () => true,
      settle: (tokens) => ({ tokens }),
      fallback: () => 'fallback',
    })
    expect([result, figures('api').total.errors]).toEqual([3, 3])
    expect(enter('api', { cost: { tokens: 0 } }).decision.remaining).toBe(94)
  })

  test('leaves alone a refusal further in, and an error that is ignored', async () => {
    const { spillway, passes } = setUp([BREAKER, { ...ONE_AT_ONCE, resource: 'inner', limit: 0 }])
    const [inner, work] = [jest.fn(() => spillway.run('inner', hang)), failing()]
    await expect(spillway.run('api', inner, { retry: 2 })).rejects.toBeInstanceOf(BlockedError)
    await expect(spillway.run('api', work, { retry: 2, ignore: () => true, fallback: () => 1 })).rejects.toBe(DOWN)
    expect([inner.mock.calls.length, work.mock.calls.length, passes('api')]).toEqual([1, 1, true])
  })

  test('ends when the caller gives up between attempts, and leaves no listener', async () => {
    const { spillway, clock } = setUp([])
    const [controller, work] = [new AbortController(), failing()]
    const ending = caught(spillway.run('api', work, { retry: 3, timeout: '1s', signal: controller.signal }))
    await clock.advance(10)
    controller.abort('gone')
    expect([await ending, work.mock.calls.length]).toEqual(['gone', 1])
    expect(getEventListeners(controller.signal, 'abort')).toEqual([])
  })
})

test.each(['failed', 'settle'])('a %s that throws is logged, and the result stands', async (option) => {
  const { spillway, errors } = setUp([])
  expect(await spillway.run('api', () => 7, { retry: 1, [option]: () => JSON.parse('{') })).toBe(7)
  expect(errors.join()).toMatch(option)
})

test('ignore may be async', async () => {
  expect(await setUp([]).spillway.run('api', failing(), { ignore: async () => false, fallback: () => 7 })).toBe(7)
})

test('only a function that declares a parameter gets one', async () => {
  const { spillway } = setUp([])
  expect(await spillway.run('api', (page = 7) => page, { timeout: '1s' })).toBe(7)
  expect(await spillway.run('api', ({ attempt, signal }) => [attempt, signal.aborted])).toEqual([1, false])
})

test.each([
  [{ timeOut: '1s' }, 'timeout'],
  [{ timeout: 1_000 }, 'timeout'],
  [{ retry: -1 }, 'times'],
  [{ retry: true }, 'times'],
  [{ retry: { times: 1, dealy: '1s' } }, 'delay'],
  [{ retry: { times: 1, if: true } }, 'if'],
  [{ failed: true }, 'failed'],
])('run refuses %j', async (options, named) => {
  const work = jest.fn()
  const error = await caught(setUp([]).spillway.run('api', work, options))
  expect([error instanceof ConfigError, error.message, work.mock.calls]).toEqual([
    true,
    expect.stringContaining(named),
    [],
  ])
})

test('enter refuses an option that only run has', () => {
  expect(thrownBy(() => setUp([]).enter('api', { timeout: '1s' }))).toBeInstanceOf(ConfigError)
})

describe('pause', () => {
  test('refuses calls until it ends or is lifted', async () => {
    const { spillway, clock, enter, passes, heard } = setUp([])
    const pauses = heard('pause')
    await spillway.pause('api', '20s')
    await clock.advance(5_000)
    expect(enter('api').blocked).toEqual({ kind: 'pause', rule: 'pause', resource: 'api', retryAfterMs: 15_000 })
    expect(spillway.snapshot().outbound).toMatchObject([{ pauses: 1, pausedForMs: 15_000 }])
    expect(passes('other')).toBe(true)
    await spillway.pause('api', '0s')
    expect([passes('api'), pauses.map(({ forMs }) => forMs)]).toEqual([true, [20_000, 0]])
  })

  test('is waited out up to maxWait in all, under the rules that are in force at its end', async () => {
    const { spillway, clock } = setUp([])
    const call = (maxWait) => spillway.run('api', () => clock.now(), { maxWait, onBlocked: ({ kind }) => kind })
    await spillway.pause('api', '10s')
    const calls = ['5s', '12s', '30s', '30s'].map(call)
    await clock.advance(5_000)
    await spillway.pause('api', '10s')
    spillway.setRules([{ kind: 'rate', resource: 'api', limit: 1, window: '1m' }])
    await clock.advance(10_000)
    expect(await Promise.all(calls)).toEqual(['pause', 'pause', 15_000, 'rate'])
  })

  test('holds back a call that was in a queue, which keeps no slot meanwhile', async () => {
    const { spillway, clock, enter, figures } = setUp([{ ...ONE_AT_ONCE, maxWait: '2s' }])
    const first = enter('api')
    const queued = spillway.run('api', () => clock.now(), { maxWait: '30s' })
    await spillway.pause('api', '10s')
    first.exit()
    await clock.advance(10_000)
    expect(await queued).toBe(10_000)
    expect(figures('api')).toMatchObject({ inFlight: 0, total: { admitted: 2, refused: 0 } })
  })
})

describe('setBreaker', () => {
  test('holds a breaker open through time and a reload', async () => {
    const { spillway, clock, passes } = setUp([BREAKER])
    spillway.setBreaker('guard', 'open')
    spillway.setRules([{ ...BREAKER, openFor: '1s' }])
    await clock.advance(60_000)
    expect([passes('api'), spillway.snapshot().breakers]).toMatchObject([false, [{ state: 'open', forced: true }]])
    spillway.setBreaker('api', 'auto')
    expect(passes('api')).toBe(true)
  })

  test('keeps its holds when a reload changes the window', () => {
    const each = { ...BREAKER, name: 'each', resource: { regex: 'db-.*' }, by: 'resource' }
    const { spillway, passes } = setUp([BREAKER, each])
    spillway.setBreaker('api', 'open')
    spillway.setBreaker('each', 'open')
    spillway.setBreaker('db-1', 'auto')
    spillway.setRules([BREAKER, each].map((rule) => ({ ...rule, window: '42s' })))
    expect([passes('api'), passes('db-1'), passes('db-2')]).toEqual([false, true, false])
    spillway.setBreaker('api', 'auto')
    expect(passes('api')).toBe(true)
  })

  test('holds one closed, until it is let go', () => {
    const { spillway, fail } = setUp([BREAKER])
    spillway.setBreaker('api', 'closed')
    expect([fail('api'), fail('api')]).toEqual([true, true])
    spillway.setBreaker('api', 'auto')
    expect([fail('api'), fail('api')]).toEqual([true, false])
  })

  test('sets one resource of a rule by resource, or by its name all, those to come too', () => {
    const { spillway, passes } = setUp([{ ...BREAKER, resource: { regex: 'api-.*' }, by: 'resource' }])
    spillway.setBreaker('api-1', 'open')
    expect([passes('api-1'), passes('api-2')]).toEqual([false, true])
    spillway.setBreaker('guard', 'open')
    expect([passes('api-2'), passes('api-3')]).toEqual([false, false])
  })

  test('throws for an unknown name or setting', () => {
    const { spillway } = setUp([BREAKER])
    expect(() => spillway.setBreaker('apo', 'open')).toThrow('No breaker')
    expect(() => spillway.setBreaker('api', 'shut')).toThrow(ConfigError)
  })
})
