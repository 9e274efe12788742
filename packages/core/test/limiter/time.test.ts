import { setTimeout } from 'node:timers/promises'
import { createLimiter, ManualClock } from '@spillway/core'

afterEach(() => jest.restoreAllMocks())

describe('the real clock', () => {
  it('refuses the second call of a 30-day window', async () => {
    const limiter = createLimiter({ limit: 1, window: '30 days' })
    limiter.takeSync('a')
    await setTimeout(20)
    expect(limiter.takeSync('a').allowed).toBe(false)
  })

  it.each([-3_600_000, 3_600_000])('ignores a step of the wall clock by %i ms', (stepMs) => {
    const limiter = createLimiter({ limit: 1, window: '10m' })
    limiter.takeSync('a')
    jest.spyOn(Date, 'now').mockReturnValue(Date.now() + stepMs)
    const { allowed, retryAfterMs } = limiter.takeSync('a')
    expect(allowed).toBe(false)
    expect(retryAfterMs).toBeLessThanOrEqual(600_000)
  })

  it('does not wake a waiter whose wait is longer than a Node timer', async () => {
    const limiter = createLimiter({ limit: 1, window: '60 days', algorithm: 'leaky-bucket' })
    await limiter.take('a')
    await expect(limiter.take('a', 1, { signal: AbortSignal.timeout(20) })).rejects.toMatchObject({
      name: 'TimeoutError',
    })
  })
})

describe(`jest's fake timers`, () => {
  afterEach(() => jest.useRealTimers())

  it('drive the real clock, from their own origin', async () => {
    jest.useFakeTimers()
    const limiter = createLimiter({ limit: 1, window: '1m', banFor: '15m', algorithm: 'leaky-bucket' })
    expect([limiter.takeSync('a').allowed, limiter.takeSync('a').retryAfterMs]).toEqual([true, 900_000])
    await jest.advanceTimersByTimeAsync(900_000)
    expect(limiter.takeSync('a').allowed).toBe(true)
  })

  it('show that times stay exact after years of uptime', () => {
    jest.useFakeTimers()
    const limiter = createLimiter({ limit: 1, window: '1m' })
    // Sums lose a bit where they cross a power of two.
    jest.advanceTimersByTime(2 ** 36 - 30_000)
    const times = Array.from({ length: 200 }, (_, i) => (jest.advanceTimersByTime(0.013), limiter.takeSync(i).resetMs))
    expect(new Set(times)).toEqual(new Set([60_000]))
  })
})

describe('ManualClock', () => {
  it('fires timers in order, each at its time, with those that they set', async () => {
    const clock = new ManualClock()
    const fired = []
    const note = (name) => () => fired.push(`${name} ${clock.now()}`)
    clock.schedule(20, note('second'))
    clock.schedule(20, note('third'))
    clock.schedule(5, () => clock.schedule(5, note('first')))
    clock.schedule(15, note('cancelled'))()
    clock.schedule(1001, note('too late'))
    await clock.advance('1s')
    expect(fired).toEqual(['first 10', 'second 20', 'third 20'])
    expect(clock.now()).toBe(1000)
  })

  it.each([-1, NaN, '5'])('does not advance by %p', async (by) => {
    await expect(new ManualClock().advance(by)).rejects.toThrow(RangeError)
  })
})

test('advanceSync fires timers at their own times, those of one time in order, and none that was cancelled', () => {
  const clock = new ManualClock()
  const fired = []
  const add = (name, delayMs) => clock.schedule(delayMs, () => fired.push(`${name} at ${clock.now()}`))
  const cancels = [add('a', 20), add('b', 10), add('c', 20), add('d', 20), add('e', 31)]
  cancels[2]()
  clock.advanceSync(30)
  expect([...fired, clock.now()]).toEqual(['b at 10', 'a at 20', 'd at 20', 30])
})
