import { createLimiter, ManualClock, Spillway } from '@spillway/core'

function setUp(options) {
  const clock = new ManualClock()
  const limiter = createLimiter({ window: '1s', clock, ...options })
  const admitted = (calls, key = 'a') =>
    Array.from({ length: calls }, () => limiter.takeSync(key)).filter((it) => it.allowed).length
  return { clock, limiter, admitted }
}

const ALGORITHMS = ['sliding-window', 'fixed-window', 'token-bucket', 'leaky-bucket']

describe('the sliding window', () => {
  it('admits 100 in a true second where a fixed window admits 199', async () => {
    const acrossTheEdge = async (algorithm) => {
      const { clock, admitted } = setUp({ limit: 100, algorithm })
      admitted(1)
      await clock.advance(999)
      const before = admitted(200)
      await clock.advance(1)
      return before + admitted(200)
    }
    expect(await acrossTheEdge('sliding-window')).toBe(100)
    expect(await acrossTheEdge('fixed-window')).toBe(199)
  })

  it('reports what is left, when more comes, and the wait for a cost', async () => {
    const { clock, limiter } = setUp({ limit: 5 })
    expect(limiter.takeSync('a', 2)).toEqual({ allowed: true, limit: 5, remaining: 3, resetMs: 1000, retryAfterMs: 0 })
    await clock.advance(400)
    expect(limiter.takeSync('a', 3)).toEqual({ allowed: true, limit: 5, remaining: 0, resetMs: 600, retryAfterMs: 0 })
    expect(limiter.takeSync('a', 2).retryAfterMs).toBe(600)
    expect(limiter.takeSync('a', 3).retryAfterMs).toBe(1000)
  })

  it('lets a steady client through again as soon as its oldest call has aged out', async () => {
    const { clock, admitted } = setUp({ limit: 10, window: '10s' })
    for (let second = 0; second < 10; second++) {
      expect(admitted(1)).toBe(1)
      await clock.advance(second < 9 ? 1000 : 500)
    }
    expect(admitted(1)).toBe(0)
    await clock.advance(600)
    expect(admitted(1)).toBe(1)
  })

  it('adds fractional costs up without losing the last one', () => {
    const { limiter } = setUp({ limit: 3 })
    expect(Array.from({ length: 31 }, () => limiter.takeSync('a', 0.1).allowed).lastIndexOf(true)).toBe(29)
  })
})

describe('the fixed window', () => {
  it("opens with a key's first call", async () => {
    const { clock, limiter, admitted } = setUp({ limit: 2, algorithm: 'fixed-window' })
    await clock.advance(700)
    expect(admitted(3)).toBe(2)
    await clock.advance(999)
    expect(limiter.takeSync('a').retryAfterMs).toBe(1)
    await clock.advance(1)
    expect(admitted(3)).toBe(2)
  })
})

describe('the token bucket', () => {
  it('starts with its burst, refills continuously, and never holds more', async () => {
    const { clock, limiter, admitted } = setUp({ limit: 10, burst: 3, algorithm: 'token-bucket' })
    expect(admitted(9)).toBe(3)
    expect(limiter.takeSync('a').retryAfterMs).toBe(100)
    await clock.advance(250)
    expect(admitted(9)).toBe(2)
    await clock.advance('1h')
    expect(admitted(9)).toBe(3)
  })

  it('keeps its reserve from ordinary calls', () => {
    expect(setUp({ limit: 10, reserve: 4, algorithm: 'token-bucket' }).admitted(10)).toBe(6)
  })

  it('admits at a rate of less than one a window', async () => {
    const { clock, admitted } = setUp({ limit: 0.5, algorithm: 'token-bucket' })
    expect(admitted(2)).toBe(1)
    await clock.advance('2s')
    expect(admitted(2)).toBe(1)
  })
})

describe('a queue', () => {
  function queue(options) {
    const { clock, limiter } = setUp({ limit: 10, algorithm: 'leaky-bucket', ...options })
    const ran = {}
    const join = (name, signal?) =>
      limiter.take('a', 1, { signal }).then(
        ({ allowed }) => (ran[name] = allowed ? clock.now() : 'refused'),
        () => (ran[name] = 'gave up'),
      )
    return { clock, limiter, ran, join }
  }

  it('releases calls evenly, up to a wait of exactly maxWait', async () => {
    const { clock, ran, join } = queue({ maxWait: '200ms' })
    await clock.advance('5s')
    for (const name of 'abcd') join(name)
    await clock.advance('1s')
    expect(ran).toEqual({ a: 5000, b: 5100, c: 5200, d: 'refused' })
  })

  it('lets the burst of a token bucket through first', async () => {
    const { clock, ran, join } = queue({ algorithm: 'token-bucket', burst: 2, maxWait: '100ms' })
    for (const name of 'abcd') join(name)
    await clock.advance('1s')
    expect(ran).toEqual({ a: 0, b: 0, c: 100, d: 'refused' })
  })

  it('gives the place of a waiter that gives up to the next call, and keeps the spacing', async () => {
    const { clock, ran, join } = queue({ maxWait: '300ms' })
    const impatient = new AbortController()
    for (const name of 'abcd') join(name, name === 'b' ? impatient.signal : undefined)
    impatient.abort()
    await clock.advance(0)
    for (const name of 'ef') join(name)
    await clock.advance('1s')
    expect(ran).toEqual({ a: 0, b: 'gave up', e: 100, c: 200, d: 300, f: 'refused' })
  })

  it('is never joined by takeSync', () => {
    const { limiter } = queue({})
    limiter.takeSync('a')
    expect(limiter.takeSync('a')).toMatchObject({ allowed: false, retryAfterMs: 100 })
  })
})

describe('warm-up', () => {
  async function perSecond({ clock, admitted }, seconds, offered) {
    const counts = []
    for (let second = 0; second < seconds; second++) {
      counts.push(admitted(offered))
      await clock.advance('1s')
    }
    return counts
  }

  it.each(['sliding-window', 'fixed-window'])(
    'takes a %s from a third of its limit to all of it in warmUp',
    async (algorithm) => {
      const counts = await perSecond(setUp({ limit: 90, warmUp: '4s', algorithm }), 6, 200)
      expect(counts).toEqual([30, 34, 40, 51, 90, 90])
    },
  )

  it('is not advanced by light traffic, and is lost in idleness', async () => {
    const limiter = setUp({ limit: 90, warmUp: '4s' })
    await perSecond(limiter, 10, 20)
    expect((await perSecond(limiter, 6, 200))[0]).toBe(30)
    await limiter.clock.advance('1s')
    expect(limiter.admitted(200)).toBe(51)
    await limiter.clock.advance('7s')
    expect(limiter.admitted(200)).toBe(30)
  })
})

describe.each(ALGORITHMS)('any algorithm (%s)', (algorithm) => {
  it('refuses everything at a limit of 0, with no hope of a retry', () => {
    const decision = setUp({ limit: 0, algorithm }).limiter.takeSync('a')
    expect(decision).toEqual({ allowed: false, limit: 0, remaining: 0, resetMs: 0, retryAfterMs: Infinity })
  })

  it('tells a cost that can never fit from one that must wait, and charges for neither', () => {
    const { limiter, admitted } = setUp({ limit: 5, algorithm })
    expect(limiter.takeSync('a', 6)).toMatchObject({ allowed: false, retryAfterMs: Infinity })
    expect(limiter.size).toBe(0)
    expect(admitted(1)).toBe(1)
  })

  it.each([NaN, -1, Infinity, '1', null])('throws for a cost of %p, and keeps its count', async (cost) => {
    const { limiter, admitted } = setUp({ limit: 1, algorithm })
    expect(() => limiter.takeSync('a', cost)).toThrow(/A cost must be a finite number/)
    await expect(limiter.take('a', cost)).rejects.toMatchObject({ code: 'ERR_SPILLWAY_INVALID_COST' })
    expect(admitted(3)).toBe(1)
  })

  it('holds a window of months', async () => {
    const { clock, admitted } = setUp({ limit: 1, window: '90 days', algorithm })
    expect(admitted(1)).toBe(1)
    await clock.advance('89 days')
    expect(admitted(1)).toBe(0)
    await clock.advance('1 day')
    expect(admitted(2)).toBe(1)
  })

  it('bans a key that goes over, for a time that refusals do not extend', async () => {
    const { clock, limiter, admitted } = setUp({ limit: 1, banFor: '1m', algorithm })
    expect(admitted(1)).toBe(1)
    expect((await limiter.peek('a')).retryAfterMs).toBeLessThanOrEqual(1000)
    expect(limiter.takeSync('a').retryAfterMs).toBe(60_000)
    await clock.advance('59s')
    expect(limiter.takeSync('a')).toMatchObject({ allowed: false, remaining: 0, retryAfterMs: 1000 })
    expect(admitted(1, 'b')).toBe(1)
    await clock.advance('1s')
    expect(admitted(1)).toBe(1)
  })

  it('forgets the count and the ban of a key that is reset', async () => {
    const { limiter, admitted } = setUp({ limit: 1, banFor: '1m', algorithm })
    admitted(2)
    await limiter.reset('a')
    expect(await limiter.peek('a')).toMatchObject({ allowed: true, remaining: 1 })
    expect(admitted(2)).toBe(1)
  })
})

it('bans nobody for unsettled charges after a call has outlived its window', async () => {
  const clock = new ManualClock()
  const rules = [{ kind: 'rate', resource: 'login', limit: 1, window: '1s', count: 'failures', banFor: '1h' }]
  const spillway = new Spillway({ rules, clock, logger: { warn() {}, error: console.error } })
  const slow = spillway.enter('login')
  await clock.advance('5s')
  const running = spillway.enter('login')
  slow.exit()
  expect(spillway.enter('login').blocked.retryAfterMs).toBe(1000)
  running.exit()
  expect(spillway.enter('login').blocked).toBeUndefined()
})
