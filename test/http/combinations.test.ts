// Where features meet: several limiters and rules on one request, look-ups, and limits that come from a function.
import { AsyncLocalStorage, createHook } from 'node:async_hooks'
import { MemoryStore } from '@spillway/core'
import { FRAMEWORKS, MIDDLEWARE, ON_NODE } from './frameworks'
import { conformance, echoStatus, figures, from, latch, until } from './site'

const totals = (spillway) =>
  Object.fromEntries(
    Object.values(figures(spillway)).map(({ resource, total }) => [resource, [total.admitted, total.refused]]),
  )
const breaker = (spillway) => spillway.snapshot().breakers[0].state
const waiting = (spillway) => spillway.snapshot().queues[0]?.waiting ?? 0
const as = (user, plan) => ({ headers: { 'x-user': user, 'x-plan': plan } })

const PLANS = { free: [{ limit: 1, window: '1m' }], pro: [{ limit: 5, window: '1m' }], staff: [] }
const BY_PLAN = { name: 'api', by: 'header.x-user', limits: ({ headers }) => PLANS[headers['x-plan']] }
const ERRORS = { kind: 'breaker', resource: 'GET /', maxErrors: 0, minCalls: 1, openFor: '10s' }

conformance(FRAMEWORKS, {
  async 'a request that a later limiter refuses is counted once, as refused, under its route'(site, { rateLimit }) {
    const spillway = site.protect([])
    spillway.watchCallTree()
    site.route('GET /', rateLimit({ spillway, name: 'api', limit: 2, window: '1m' }))
    await site.repeat(10)
    await until(() => figures(spillway)['GET /'].inFlight === 0)
    expect(totals(spillway)).toEqual({ 'GET /': [2, 8] })
    expect(figures(spillway)['GET /'].total).toMatchObject({ completed: 2, refusedByRule: { api: 8 } })
    expect(spillway.snapshot().callTree).toEqual([{ resource: 'GET /', admitted: 2, refused: 8, children: [] }])
  },

  async 'rules that wait for the body or the user do not count a request again'(site) {
    const spillway = site.protect([
      { kind: 'rate', resource: '/*', limit: 9, window: '1m', by: 'body.id' },
      { kind: 'rate', name: 'user', resource: '/*', limit: 1, window: '1m', by: 'user.id' },
    ])
    site.route('GET /')
    expect(await site.repeat(3)).toEqual([200, 429, 429])
    expect(totals(spillway)).toEqual({ 'GET /': [1, 2] })
  },

  async 'a wait at a later limiter is no response time'(site, { rateLimit }) {
    const spillway = site.protect([
      { kind: 'breaker', resource: 'GET /', maxSlowRatio: 0, slowerThan: '100ms', minCalls: 1 },
      { kind: 'system', maxResponseTime: '100ms' },
    ])
    site.route('GET /', rateLimit({ spillway, limit: 1, window: '1s', algorithm: 'leaky-bucket' }))
    await site.send()
    const second = site.send()
    await until(() => waiting(spillway) === 1)
    await site.clock.advance('900ms')
    expect(breaker(spillway)).toBe('closed')
    await site.clock.advance('100ms')
    expect((await second).status).toBe(200)
    await until(() => figures(spillway)['GET /'].total.completed === 2)
    expect([breaker(spillway), figures(spillway)['GET /'].total.responseTime.sumMs]).toEqual(['closed', 0])
  },

  async 'a call that hangs after such a wait is slow when its own time is up'(site, { rateLimit }) {
    const slow = latch()
    const spillway = site.protect([
      { kind: 'breaker', resource: 'GET /', maxSlowRatio: 0, slowerThan: '100ms', minCalls: 1 },
    ])
    const handle = ({ subject }) => subject.query.slow && slow.wait()
    site.route('GET /', rateLimit({ spillway, limit: 1, window: '1s', algorithm: 'leaky-bucket' }), { handle })
    await site.send()
    await site.open('/?slow=1')
    await until(() => waiting(spillway) === 1)
    await site.clock.advance('1100ms')
    expect([slow.arrived, breaker(spillway)]).toEqual([1, 'closed'])
    await site.clock.advance('1ms')
    expect(breaker(spillway)).toBe('open')
  },

  async 'a probe that a later limiter refuses was no probe'(site) {
    const spillway = site.protect([ERRORS])
    site.route('GET /', site.limit({ limit: 1, window: '1m' }), echoStatus)
    await site.send('/?status=500')
    await site.clock.advance('10s')
    expect(await site.repeat(2)).toEqual([429, 429])
    expect(breaker(spillway)).toBe('half-open')
    await site.clock.advance('1m')
    expect([await site.repeat(1), breaker(spillway)]).toEqual([[200], 'closed'])
  },

  async 'a hang-up in the queue of a later limiter frees the slot at once, and counts as no answer'(site) {
    const spillway = site.protect([{ kind: 'concurrency', resource: '/*', limit: 1 }])
    site.route('GET /', site.limit({ limit: 1, window: '1s', algorithm: 'leaky-bucket' }))
    site.route('GET /other')
    await site.send()
    const connection = await site.open('/')
    await until(() => figures(spillway)['GET /'].inFlight === 1)
    await connection.hangUp()
    await until(() => figures(spillway)['GET /'].inFlight === 0)
    expect([await site.statuses('/other'), totals(spillway)['GET /']]).toEqual([[200], [1, 0]])
  },

  async 'a limiter by resource has a budget for each route template'(site) {
    site.use(site.limit({ limit: 1, window: '1m', by: ['ip', 'resource'] }))
    site.route('GET /users/:id')
    site.route('GET /orders')
    expect(await site.statuses('/users/1', '/users/2', '/orders', '/orders')).toEqual([200, 429, 200, 429])
  },

  async 'the engine looks up and resets an IPv6 client by the prefix of protect'(site) {
    const rule = { kind: 'rate', resource: '/*', limit: 1, window: '1m', by: 'ip' }
    const spillway = site.protect([rule], { proxies: 1, ipv6Prefix: 64 })
    site.route('GET /')
    await site.send('/', from('2001:db8:0:1::1'))
    expect(await spillway.peek('2001:db8:0:1::2')).toMatchObject([{ allowed: false }])
    expect(await spillway.peek('2001:db8:0:2::1')).toMatchObject([{ allowed: true }])
    await spillway.reset('2001:db8:0:1::2')
    expect(await site.statuses(from('2001:db8:0:1::1'))).toEqual([200])
  },

  async 'a look-up knows the constant cost of its limiter'(site) {
    const limiter = site.limit({ limit: 5, window: '1m', cost: 3 })
    site.route('GET /', limiter)
    await site.send()
    expect(await limiter.peek('127.0.0.1')).toMatchObject([{ allowed: false, remaining: 2 }])
  },

  async 'a look-up never gives the answer of another plan'(site) {
    const limiter = site.limit(BY_PLAN)
    site.route('GET /', limiter)
    await site.statuses(as('ada', 'free'), as('bob', 'pro'), as('bob', 'pro'))
    expect(await limiter.peek('bob')).toMatchObject([{ allowed: true, limit: 5, remaining: 3 }])
    expect(await limiter.peek('ada')).toMatchObject([{ allowed: false, limit: 1 }])
    expect(await limiter.peek('ada', { limits: PLANS.pro })).toMatchObject([{ limit: 5, remaining: 4 }])
    await site.send('/', as('ada', 'staff'))
    expect([await limiter.peek('ada'), await limiter.peek('nobody')]).toEqual([[], []])
  },

  async 'an instance that has served nobody resets a client, or says what to pass'(site) {
    const store = new MemoryStore(site.clock)
    site.route('GET /', site.limit({ ...BY_PLAN, store }))
    const idle = site.limit({ ...BY_PLAN, store })
    site.route('GET /idle', idle)
    await site.listen()
    const refusal = { code: 'ERR_SPILLWAY_INVALID_LOOKUP', message: expect.stringContaining('Pass { limits }') }
    await expect(idle.reset('ada')).rejects.toMatchObject(refusal)
    await expect(idle.peek('ada')).rejects.toMatchObject(refusal)
    expect(await site.repeat(2, as('ada', 'free'))).toEqual([200, 429])
    await idle.reset('ada', { limits: PLANS.free })
    expect(await site.repeat(1, as('ada', 'free'))).toEqual([200])
  },

  async 'a window that keeps changing fails the request at the 33rd, for that client alone'(site) {
    const limits = ({ query }) => ({ limit: 2, window: `${query.left}s` })
    site.route('GET /', site.limit({ by: 'query.user', limits }))
    const statuses = await site.statuses(...Array.from({ length: 34 }, (_, i) => `/?user=ada&left=${9_000 - i}`))
    expect(statuses).toEqual([...Array(32).fill(200), 500, 500])
    expect(site.errors[0].message).toMatch(/limits\(\): .*more than 32 different windows/)
    expect(await site.statuses('/?user=bob&left=77', '/?user=ada&left=9000')).toEqual([200, 200])
  },

  async 'equal limits from a function are compiled once, whatever they hold'(site, { rateLimit }) {
    const attach = jest.fn()
    const spillway = site.engine([], { slots: (builtIn) => [...builtIn, { name: 'spy', attach }] })
    const limits = ({ query }) => [
      { limit: 1, window: '1m', by: ['query.user'], overrides: { vip: { limit: Number(query.vip) } } },
    ]
    site.route('GET /', rateLimit({ spillway, limits }))
    await site.repeat(2, '/?user=ada&vip=2')
    attach.mockClear()
    expect(await site.repeat(3, '/?user=vip&vip=2')).toEqual([200, 200, 429])
    expect(attach).not.toHaveBeenCalled()
    expect(await site.statuses('/?user=vip&vip=3')).toEqual([200])
  },

  async 'an override that makes an invalid limit is refused with the cause'(site, { rateLimit }) {
    const spillway = site.engine()
    const bucket = { algorithm: 'token-bucket', limit: 100, window: '1m', reserve: 20 }
    site.route('GET /', rateLimit({ spillway, name: 'api', ...bucket }))
    await site.listen()
    const override = { kind: 'rate', name: 'api', resource: 'api', limit: 10, window: '1m' }
    expect(() => spillway.setRules([override])).toThrow(/override of "api".*reserve: 20 is more than the bucket holds/)
    let push
    await spillway.follow({ name: 'live', watch: async ({ update }) => ((push = update), () => {}) })
    push({ rules: [override], version: '1' })
    expect(site.faults).toEqual([expect.stringMatching(/last good rules of live.*reserve: 20/)])
    expect([await site.repeat(1), spillway.rules()[0].rule.limit]).toEqual([[200], 100])
    push({ rules: [{ ...override, algorithm: 'token-bucket', reserve: 2 }], version: '2' })
    expect(spillway.rules()[0].rule.limit).toBe(10)
  },

  async 'such an override that came before its limit is left out, and logged once'(site, { rateLimit }) {
    const spillway = site.engine([{ kind: 'rate', name: 'api', resource: 'api', limit: 10, window: '1m' }])
    const bucket = { algorithm: 'token-bucket', limit: 100, window: '1m', reserve: 20 }
    site.route('GET /', rateLimit({ spillway, name: 'api', ...bucket }))
    expect(await site.repeat(2)).toEqual([200, 200])
    expect(site.faults).toEqual([expect.stringMatching(/override was ignored.*reserve: 20/)])
  },

  async 'an override moves the requests in a queue to the new pace'(site, { rateLimit }) {
    const spillway = site.engine()
    const paced = { name: 'api', limit: 1, window: '1h', algorithm: 'leaky-bucket' }
    site.route('GET /', rateLimit({ spillway, ...paced }))
    await site.send()
    const second = site.send()
    await until(() => waiting(spillway) === 1)
    spillway.setRules([{ kind: 'rate', resource: 'api', ...paced, limit: 3_600 }])
    await site.clock.advance('1s')
    expect((await second).status).toBe(200)
  },
})

conformance(MIDDLEWARE, {
  async 'a limiter before protect, and one with an engine of its own, count under the route too'(site, framework) {
    const spillway = site.engine()
    site.use(framework.rateLimit({ spillway, name: 'early', limit: 3, window: '1m' }))
    site.use(framework.protect(spillway, { caller: () => 'web' }))
    site.route('GET /', site.limit({ name: 'late', limit: 1, window: '1m' }))
    expect(await site.repeat(5)).toEqual([200, 429, 429, 429, 429])
    expect(totals(spillway)).toEqual({ 'GET /': [1, 4] })
    expect(figures(spillway)['GET /']).toMatchObject({
      total: { refusedByRule: { early: 2, late: 2 } },
      callers: [{ caller: 'web', total: { admitted: 1, refused: 2 } }],
    })
  },

  async 'a limiter that a request meets twice counts it once'(site) {
    const limiter = site.limit({ limit: 2, window: '1m' })
    site.use(limiter)
    site.route('GET /', limiter)
    expect(await site.repeat(3)).toEqual([200, 200, 429])
  },

  async 'a request that onBlocked lets through is admitted, and one that it answers is refused'(site, framework) {
    const spillway = site.protect([])
    const refusing = (name, onBlocked) => framework.rateLimit({ spillway, name, limit: 0, window: '1m', onBlocked })
    site.route('GET /through', refusing('soft', framework.passBlocked))
    site.route(
      'GET /answered',
      refusing(
        'hard',
        framework.answerBlocked(() => 503),
      ),
    )
    expect(await site.statuses('/through', '/answered')).toEqual([200, 503])
    expect(figures(spillway)).toMatchObject({
      'GET /through': { inFlight: 0, total: { admitted: 1, refused: 0, completed: 1, dryRunByRule: { soft: 1 } } },
      'GET /answered': { inFlight: 0, total: { admitted: 0, refused: 1, errors: 0 } },
    })
  },

  async 'the 503 of a second engine is no error for the first'(site) {
    const spillway = site.protect([ERRORS])
    site.protect([{ kind: 'system', maxConcurrency: 0 }])
    site.route('GET /')
    expect([await site.repeat(2), breaker(spillway), totals(spillway)]).toEqual([
      [503, 503],
      'closed',
      { 'GET /': [0, 2] },
    ])
  },

  'a bad value among the overrides of a limit by header is masked'(site) {
    const by = 'header.x-api-key'
    for (const options of [
      { limit: 1, window: '1m', by, overrides: { 'sk-live-1': -1 } },
      { limit: 1, window: '1m', by, overrides: { 'sk-live-1': { limit: 2, burst: 3 } } },
      { limit: 1, window: '1m', by, overides: { 'sk-live-1': 2 } },
      { limit: 1, window: '1m', by, overrides: ['sk-live-1'] },
      { by, limits: [{ limit: 1, window: '1m', overrides: { 'sk-live-1': 'many' } }] },
    ]) {
      expect(() => site.limit(options)).toThrow(/^(?![^]*sk-live)Invalid [^]*overr?ides/)
    }
  },

  async 'no timer keeps the async context of the request that started it'(site, { protect, rateLimit }) {
    const storage = new AsyncLocalStorage()
    // Node starts a timer of its own for the Date header.
    const inOurCode = () => /^(?![^]*utcDate)[^]*packages\/core\/src/.test(new Error().stack)
    const contexts = []
    const hook = createHook({
      init: (_id, type) => void (/Timeout|Immediate/.test(type) && inOurCode() && contexts.push(storage.getStore())),
    })
    const spillway = site.engine([{ kind: 'system', maxEventLoopDelay: '1m' }], { clock: undefined })
    for (const middleware of [protect(spillway), rateLimit({ limit: 1, window: '1m', logger: site.logger })]) {
      site.use((...args) => storage.run('request', middleware, ...args))
    }
    site.route('GET /')
    hook.enable()
    await site.repeat(2).finally(() => hook.disable())
    // A watcher of Node's response has one more.
    expect(contexts.length).toBeGreaterThan(ON_NODE.includes(site.driver) ? 2 : 1)
    expect(contexts.filter(Boolean)).toEqual([])
  },
})
