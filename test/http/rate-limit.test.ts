import { setTimeout } from 'node:timers/promises'
import { ConfigError, MemoryStore } from '@spillway/core'
import { FRAMEWORKS, MIDDLEWARE } from './frameworks'
import { conformance, echoStatus, figures, latch, until } from './site'

function limit(site, options) {
  site.use(site.limit(options))
  site.route('GET /', echoStatus)
}

const count = (statuses, status) => statuses.filter((it) => it === status).length
const cost = ({ query }) => Number(query.cost ?? 1)

conformance(FRAMEWORKS, {
  async 'no span of one window admits more than the limit'(site) {
    limit(site, { limit: 10, window: '1s' })
    await site.repeat(1)
    await site.clock.advance(990)
    expect(count(await site.repeat(12), 200)).toBe(9)
    await site.clock.advance(20)
    expect(count(await site.repeat(12), 200)).toBe(1)
  },

  async 'a refusal is no ban'(site) {
    limit(site, { limit: 10, window: '10s' })
    for (let second = 0; second < 10; second++) {
      expect(await site.repeat(1)).toEqual([200])
      await site.clock.advance(second < 9 ? 1_000 : 500)
    }
    expect(await site.repeat(1)).toEqual([429])
    await site.clock.advance(600)
    expect(await site.repeat(1)).toEqual([200])
  },

  async 'a window of 30 days holds on the real clock'(site) {
    limit(site, { limit: 1, window: '30 days', clock: undefined })
    await site.send()
    await setTimeout(20)
    const { status, headers } = await site.send()
    expect(status).toBe(429)
    expect(Number(headers['retry-after'])).toBeGreaterThan(29 * 86_400)
  },

  async 'steps of the wall clock change nothing'(site) {
    limit(site, { limit: 2, window: '10m', clock: undefined })
    const now = Date.now()
    const wall = jest.spyOn(Date, 'now').mockReturnValue(now)
    try {
      await site.send()
      wall.mockReturnValue(now - 3_600_000)
      expect(await site.repeat(1)).toEqual([200])
      wall.mockReturnValue(now + 3_600_000)
      expect(await site.repeat(1)).toEqual([429])
    } finally {
      wall.mockRestore()
    }
  },

  async 'a limit on the app counts requests for missing paths'(site) {
    limit(site, { limit: 2, window: '1m' })
    expect(await site.statuses('/a', '/b', '/c')).toEqual([404, 404, 429])
  },

  async 'HEAD spends the budget of its GET route'(site) {
    site.route('GET /', site.limit({ limit: 2, window: '1m' }))
    expect(await site.statuses('/', 'HEAD /', '/')).toEqual([200, 200, 429])
  },

  async 'stacked limits are charged all or none'(site) {
    const limits = [
      { limit: 10, window: '1s' },
      { limit: 100, window: '1m' },
    ]
    const limiter = site.limit({ limits, cost })
    site.route('GET /', limiter)
    const remaining = async () => (await limiter.peek('127.0.0.1')).map((it) => it.remaining)
    const statuses = await Promise.all(Array.from({ length: 100 }, async () => (await site.send()).status))
    expect(count(statuses, 200)).toBe(10)
    expect(await remaining()).toEqual([0, 90])
    await site.clock.advance('1s')
    expect(await site.statuses('/?cost=5', '/?cost=8')).toEqual([200, 429])
    expect(await remaining()).toEqual([5, 85])
  },

  async 'one look-up a request gives a plan its limit and its window'(site) {
    const plans = { free: [{ limit: 5, window: '1m' }], paid: { limit: 20, window: '1h' }, staff: [] }
    const limits = jest.fn(async ({ query }) => structuredClone(plans[query.plan]))
    limit(site, { by: 'query.plan', limits })
    expect(count(await site.repeat(6, '/?plan=free'), 200)).toBe(5)
    expect(count(await site.repeat(21, '/?plan=paid'), 200)).toBe(20)
    expect(count(await site.repeat(21, '/?plan=staff'), 200)).toBe(21)
    expect(limits).toHaveBeenCalledTimes(48)
    await site.clock.advance('1m')
    expect(await site.statuses('/?plan=free', '/?plan=paid', '/?plan=unheard-of')).toEqual([200, 429, 500])
    expect(site.errors).toEqual([expect.any(ConfigError)])
  },

  async 'a client that moves to a higher limit keeps its count'(site) {
    limit(site, { limits: ({ query }) => [{ limit: query.limit, window: '1m' }] })
    await site.repeat(4, '/?limit=2')
    expect(await site.repeat(2, '/?limit=3')).toEqual([200, 429])
  },

  async 'limiters on one store share counts by name, unless they are local'(site) {
    const options = { store: new MemoryStore(site.clock), limit: 1, window: '1m' }
    site.route('GET /a', site.limit({ ...options, name: 'one' }))
    site.route('GET /b', site.limit({ ...options, name: 'one' }))
    site.route('GET /c', site.limit({ ...options, name: 'other' }))
    site.route('GET /d', site.limit({ ...options, name: 'one', local: true }))
    expect(await site.statuses('/a', '/b', '/c', '/d')).toEqual([200, 429, 200, 200])
  },

  async "count: 'failures' refunds successes, and banFor outlasts the window without growing"(site) {
    limit(site, { limit: 2, window: '1m', count: 'failures', banFor: '1h' })
    expect(await site.repeat(3)).toEqual([200, 200, 200])
    expect(await site.statuses('/?status=401', '/?status=403', '/')).toEqual([401, 403, 429])
    await site.clock.advance('59m')
    expect((await site.send()).headers['retry-after']).toBe('60')
    await site.clock.advance('1m')
    expect(await site.repeat(1)).toEqual([200])
  },

  async 'guesses sent at once cannot outrun a limit on failures'(site) {
    const slow = latch()
    site.route('GET /', site.limit({ limit: 2, window: '1m', count: 'failures' }), { handle: slow.wait })
    const guesses = [site.send(), site.send()]
    await until(() => slow.arrived === 2)
    expect(await site.repeat(1)).toEqual([429])
    slow.open(401)
    await Promise.all(guesses)
  },

  async "count: 'successes' refunds failures, thrown errors included"(site) {
    site.use(site.limit({ limit: 1, window: '1m', count: 'successes' }))
    site.route('GET /', echoStatus)
    site.route('GET /throws', { handle: () => Promise.reject(new Error('broken')) })
    expect(await site.statuses('/?status=400', '/throws', '/missing', '/', '/')).toEqual([400, 500, 404, 200, 429])
  },

  async 'failed says what a failure is'(site, { responseOf }) {
    const failed = async (...args) => responseOf(...args).statusCode === 302
    limit(site, { limit: 1, window: '1m', count: 'failures', failed })
    expect(await site.statuses('/?status=401', '/?status=401', '/?status=302', '/')).toEqual([401, 401, 302, 429])
  },

  async 'skip lets a request pass uncounted, and calls nothing else'(site) {
    const costOf = jest.fn(() => 1)
    limit(site, { limit: 1, window: '1m', skip: async ({ query }) => query.skip, cost: costOf })
    expect((await site.send('/?skip=1')).headers).not.toHaveProperty('ratelimit')
    expect(await site.statuses('/', '/', '/?skip=1')).toEqual([200, 429, 200])
    expect(costOf).toHaveBeenCalledTimes(2)
  },

  async 'cost may be a number'(site) {
    limit(site, { limit: 5, window: '1m', cost: 2 })
    expect(await site.repeat(3)).toEqual([200, 200, 429])
  },

  async 'a cost that cannot be counted fails its request, and corrupts nothing'(site) {
    limit(site, { limit: 2, window: '1m', cost: ({ query }) => query.cost && Number(query.cost) })
    expect(await site.statuses('/?cost=NaN', '/?cost=-1', '/?cost=Infinity', '/')).toEqual([500, 500, 500, 500])
    expect(await site.statuses('/?cost=0', '/?cost=2', '/?cost=1')).toEqual([200, 200, 429])
  },

  async 'only a priority request uses the reserve of a token bucket'(site) {
    const priority = ({ query }) => query.priority
    limit(site, { algorithm: 'token-bucket', limit: 1, window: '1s', burst: 3, reserve: 1, priority })
    expect(await site.statuses('/', '/', '/', '/?priority=1', '/?priority=1')).toEqual([200, 200, 429, 200, 429])
  },

  async 'a fixed window opens with the first request and resets whole'(site) {
    limit(site, { algorithm: 'fixed-window', limit: 2, window: '1m' })
    await site.repeat(1)
    await site.clock.advance('59s')
    expect(await site.repeat(2)).toEqual([200, 429])
    await site.clock.advance('1s')
    expect(await site.repeat(3)).toEqual([200, 200, 429])
  },

  async 'a leaky bucket holds a request until its turn, and refuses beyond maxWait'(site, { rateLimit }) {
    const spillway = site.engine()
    const options = { spillway, algorithm: 'leaky-bucket', limit: 10, window: '1s', maxWait: '100ms' }
    site.route('GET /', rateLimit(options), { handle: () => ({ body: { at: site.clock.now() } }) })
    await site.send()
    const second = site.send()
    await until(() => spillway.snapshot().queues.length === 1)
    expect(await site.repeat(1)).toEqual([429])
    await site.clock.advance('1s')
    expect(JSON.parse((await second).body)).toEqual({ at: 100 })
  },

  async 'a limit that warms up starts at its share by coldFactor'(site) {
    limit(site, { limit: 8, window: '1s', warmUp: '10s', coldFactor: 4 })
    expect(await site.repeat(3)).toEqual([200, 200, 429])
  },

  async 'a limit may be numeric text'(site) {
    limit(site, { limit: '2', window: '1m' })
    expect(await site.repeat(3)).toEqual([200, 200, 429])
  },
})

conformance(MIDDLEWARE, {
  async 'one limiter on two routes is one budget, and two limiters are two'(site) {
    const shared = site.limit({ limit: 1, window: '1m' })
    site.route('GET /a', shared)
    site.route('GET /b', shared)
    site.route('GET /c', site.limit({ limit: 1, window: '1m' }))
    expect(await site.statuses('/a', '/b', '/c')).toEqual([200, 429, 200])
  },

  async 'a limit on an engine is watched there, and a rule with its name raises it'(site, { rateLimit }) {
    const spillway = site.engine()
    site.route('GET /', rateLimit({ spillway, name: 'api', limit: 5, window: '1m' }))
    expect(count(await site.repeat(8), 200)).toBe(5)
    spillway.setRules([{ kind: 'rate', name: 'api', resource: 'api', limit: 10, window: '1m', by: 'ip' }])
    expect(count(await site.repeat(8), 200)).toBe(5)
    expect(figures(spillway).api.total).toMatchObject({ admitted: 10, refused: 6, completed: 10 })
  },

  'a bad option stops start-up, and is named'(site, { rateLimit }) {
    const good = { limit: 1, window: '1m' }
    const store = new MemoryStore()
    const cases = [
      ...['', 'abc', NaN, -1, undefined].map((value) => [{ ...good, limit: value }, /limit/]),
      [undefined, /limit[^]*window/],
      [{ ...good, window: 60 }, /window.*60.*unit/],
      [{ limit: 1, windowMs: 60_000 }, /windowMs.*Use window/],
      [{ ...good, keyGenerator: String }, /keyGenerator.*Use by/],
      [{ ...good, by: 'address' }, /by.*address/],
      [{ ...good, limits: [good] }, /limit.*beside limits/],
      [{ limits: [] }, /limits/],
      [{ limits: [good, { limit: 1 }] }, /limits\[1\]\.window/],
      [{ ...good, store }, /name/],
      [{ ...good, name: 'api', store, spillway: site.engine() }, /store.*spillway/],
      [{ ...good, headers: true }, /headers.*draft-10/],
      [{ ...good, headers: ['draft-6', 'draft-10'] }, /headers.*one draft/],
      [{ ...good, enabled: 'off' }, /enabled/],
      [{ ...good, proxies: true }, /proxies/],
      [{ ...good, ipv6Prefix: 129 }, /ipv6Prefix/],
      [{ ...good, cost: -1 }, /cost/],
      [{ ...good, skip: true }, /skip/],
      [{ ...good, onBlocked: 'Slow down' }, /onBlocked/],
    ]
    for (const [options, message] of cases) {
      expect(() => rateLimit(options)).toThrow(ConfigError)
      expect(() => rateLimit(options)).toThrow(message)
    }
  },

  async 'a handler reads the answer of the tightest limit'(site) {
    site.use(site.limit({ limit: 3, window: '1m' }), site.limit({ limit: 9, window: '1h' }))
    site.route('GET /', { handle: ({ locals }) => ({ body: locals.rateLimit }) })
    const expected = { allowed: true, limit: 3, remaining: 2, resetMs: 60_000, retryAfterMs: 0 }
    expect(JSON.parse((await site.send()).body)).toEqual(expected)
  },

  async 'a dry run refuses nothing and sends no headers, but tells the handler and the log'(site) {
    site.use(site.limit({ limit: 1, window: '1m', dryRun: true }))
    site.route('GET /', { handle: ({ locals }) => ({ body: locals.rateLimit }) })
    await site.send()
    const { status, headers, body } = await site.send()
    expect([status, headers.ratelimit, headers['retry-after']]).toEqual([200, undefined, undefined])
    expect(JSON.parse(body).allowed).toBe(false)
    await site.clock.advance('1s')
    expect(site.warnings).toEqual([expect.stringContaining('would have refused 1 call')])
  },
})

conformance(MIDDLEWARE, {
  async 'a limiter that is not enabled limits nothing, says so once, and its look-up agrees'(site) {
    const limiter = site.limit({ name: 'api', limit: 0, window: '1m', enabled: 'false' })
    site.route('GET /', limiter)
    expect([await site.repeat(2), await limiter.peek('127.0.0.1')]).toEqual([[200, 200], []])
    expect(site.warnings).toEqual([expect.stringMatching(/'api'.*WARN_SPILLWAY_DISABLED/)])
  },

  async 'close takes a limiter off its engine, and leaves the engine and its other limiters working'(
    site,
    { rateLimit },
  ) {
    const spillway = site.engine()
    const make = () => rateLimit({ spillway, limit: 1, window: '1m' })
    const [closed, kept] = [make(), make()]
    await closed.close()
    await closed.close()
    site.route('GET /a', kept)
    site.route('GET /b', make())
    expect(await site.statuses('/a', '/b', '/a')).toEqual([200, 200, 429])
    expect(spillway.rules().map(({ label }) => label)).toEqual(['rate-limit-2', 'rate-limit-3'])
  },

  async 'close writes the last log line of a limiter with no engine'(site) {
    const limiter = site.limit({ limit: 0, window: '1m' })
    site.route('GET /', limiter)
    await site.send()
    await limiter.close()
    expect(site.warnings).toEqual([expect.stringContaining('refused 1 call')])
  },
})
