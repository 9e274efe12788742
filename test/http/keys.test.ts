import { createHash } from 'node:crypto'
import { FRAMEWORKS, middlewareAmong, ON_NODE, TRUSTING } from './frameworks'
import { conformance, from } from './site'

const key = (value) => ({ headers: { 'x-key': value } })
const post = (json) => ['POST /', { json }]

function limitToOne(site, options) {
  const limiter = site.limit({ limit: 1, window: '1m', ...options })
  site.use(limiter)
  site.route('ALL /')
  return limiter
}

const authenticate = ({ step, setUser }) =>
  step(({ subject }) => subject.headers['x-key'] && setUser(subject, { id: subject.headers['x-key'] }))

conformance(FRAMEWORKS, {
  async 'a body value that has no text is counted, and causes no error'(site, { json }) {
    site.use(json())
    limitToOne(site, { by: 'body.email' })
    expect(await site.repeat(2, post({ email: { toString: 1 } }))).toEqual([200, 429])
  },

  async 'by a function, which may be async'(site) {
    limitToOne(site, { by: async ({ query }) => query.q })
    expect(await site.statuses('/?q=a', '/?q=b', '/?q=a')).toEqual([200, 200, 429])
  },

  async 'by credentials, however their scheme is spelt'(site) {
    limitToOne(site, { by: 'header.authorization' })
    const sent = ['Bearer k1', 'bearer   k1', 'BEARER\tk1', 'Bearer K1'].map((authorization) => ({
      headers: { authorization },
    }))
    expect(await site.statuses(...sent)).toEqual([200, 429, 429, 200])
  },

  async 'by a header that has an IPv6 address, which counts by network and is overridden whole'(site) {
    const limiter = limitToOne(site, { by: 'header.x-key', ipv6Prefix: 64, overrides: { '2001:db8:1::1': 0 } })
    const sent = ['2001:db8::1', '2001:DB8:0::2', '2001:db8:0:1::1', '2001:db8:1::1'].map(key)
    expect(await site.statuses(...sent)).toEqual([200, 429, 200, 429])
    expect(await limiter.peek('2001:db8::9')).toMatchObject([{ allowed: false }])
  },

  async 'by a function that gives an IPv6 address, beside another part'(site) {
    limitToOne(site, { by: [({ query }) => query.ip, 'query.id'] })
    const sent = ['2001:db8::1&id=a:b', '2001:db8::2&id=a:b', '2001:db8::2&id=a:c'].map((query) => `/?ip=${query}`)
    expect(await site.statuses(...sent)).toEqual([200, 429, 200])
  },

  async 'by a list of parts, which never run together'(site) {
    limitToOne(site, { by: ['query.a', 'query.b'] })
    expect(await site.statuses('/?a=x|y&b=z', '/?a=x&b=y|z', '/?a=x&b=y|z')).toEqual([200, 200, 429])
  },

  async 'by an empty list, which is one budget for all and sends no quota headers'(site) {
    limitToOne(site, { by: [], proxies: 1 })
    expect((await site.send('/', from('203.0.113.7'))).headers).not.toHaveProperty('ratelimit')
    expect(await site.statuses(from('203.0.113.8'))).toEqual([429])
  },

  async 'a list of more than 32 values is refused, with no hope of a retry'(site, { json }) {
    site.use(json())
    limitToOne(site, { by: 'body.to' })
    const to = Array.from({ length: 33 }, (_, i) => i)
    const { status, headers } = await site.send(...post({ to }))
    expect([status, headers['retry-after']]).toEqual([429, undefined])
    expect(await site.statuses(post({ to: to.slice(1) }))).toEqual([200])
  },

  async 'a request without the value is counted by its address, which no value can pose as'(site) {
    limitToOne(site, { by: 'header.x-key', proxies: 1 })
    const requests = [key('203.0.113.7'), from('203.0.113.7'), from('203.0.113.7'), from('203.0.113.8')]
    expect(await site.statuses(...requests)).toEqual([200, 200, 429, 200])
  },

  async "ifMissing: 'skip' lets a request without the value pass"(site) {
    limitToOne(site, { by: 'header.x-key', ifMissing: 'skip' })
    expect(await site.statuses({}, {}, key('a'), key('a'))).toEqual([200, 200, 200, 429])
  },

  async 'long keys that differ only at the end are told apart'(site) {
    limitToOne(site, { by: 'header.x-key' })
    const long = 'k'.repeat(4_000)
    expect(await site.statuses(key(`${long}a`), key(`${long}b`), key(`${long}a`))).toEqual([200, 200, 429])
  },

  async 'overrides give a value, or the digest of a secret one, another limit'(site) {
    const digest = `sha256:${createHash('sha256').update('secret').digest('hex')}`
    limitToOne(site, { by: 'header.x-key', overrides: { partner: 2, [digest]: 3 } })
    expect(await site.repeat(3, key('partner'))).toEqual([200, 200, 429])
    expect(await site.repeat(4, key('secret'))).toEqual([200, 200, 200, 429])
  },

  async 'a key that may be a credential is masked in the log, unless reveal is set'(site) {
    site.route('GET /masked', site.limit({ limit: 0, window: '1m', by: 'header.x-key' }))
    site.route('GET /shown', site.limit({ limit: 0, window: '1m', by: 'header.x-key', reveal: true }))
    await site.statuses(['/masked', key('hunter2')], ['/shown', key('hunter2')])
    await site.clock.advance('1s')
    expect(site.warnings.map((line) => line.includes('hunter2'))).toEqual([false, true])
  },

  async 'peek tells where a client stands and uses nothing; reset lifts its ban'(site) {
    const limiter = limitToOne(site, { name: 'api', banFor: '1h', proxies: 1, ipv6Prefix: 64 })
    await site.listen()
    expect(await limiter.peek('2001:db8::1')).toMatchObject([{ rule: 'api', allowed: true, limit: 1, remaining: 1 }])
    expect(await site.repeat(2, from('2001:db8::1'))).toEqual([200, 429])
    expect(await limiter.peek('2001:db8::2')).toMatchObject([{ allowed: false, remaining: 0, retryAfterMs: 3_600_000 }])
    await limiter.reset('2001:db8::2')
    expect(await site.repeat(2, from('2001:db8::1'))).toEqual([200, 429])
  },

  async 'peek and reset take a value for each part of by, and reach the limits of a limits function'(site) {
    const limiter = site.limit({ by: ['ip', 'query.q'], limits: () => [{ limit: 1, window: '1m' }] })
    site.route('GET /', limiter)
    await site.statuses('/?q=a', '/?q=b')
    expect(await limiter.peek(['127.0.0.1', 'a'])).toMatchObject([{ remaining: 0 }])
    await limiter.reset(['127.0.0.1', 'a'])
    expect(await site.statuses('/?q=a', '/?q=b')).toEqual([200, 429])
  },

  async 'keys that are seen once are freed'(site, { rateLimit }) {
    const spillway = site.engine()
    let next = 0
    const by = () => Array.from({ length: 32 }, () => next++)
    site.route('GET /', rateLimit({ spillway, limit: 1, window: '1s', by }))
    await site.repeat(100)
    expect(spillway.snapshot().keys).toBe(3_200)
    await site.clock.advance('2m')
    expect(spillway.snapshot().keys).toBe(0)
  },

  async 'maxKeys bounds keys that are under their limit, and locks no newcomer out'(site, { rateLimit }) {
    const spillway = site.engine()
    site.route('GET /', rateLimit({ spillway, limit: 2, window: '1m', by: 'query.q', maxKeys: 10 }))
    expect(await site.statuses(...Array.from({ length: 30 }, (_, i) => `/?q=${i}`))).toEqual(Array(30).fill(200))
    expect(spillway.snapshot().keys).toBeLessThanOrEqual(10)
  },
})

// The others read the body themselves.
conformance(middlewareAmong(TRUSTING), {
  async 'a limiter that stands before the body parser warns once'(site, { json }) {
    site.use(site.limit({ limit: 9, window: '1m', by: 'body.email' }), json())
    site.route('POST /')
    await site.repeat(3, post({ email: 'a@example.com' }))
    expect(site.warnings).toEqual([expect.stringMatching(/body parser.*WARN_SPILLWAY_MIDDLEWARE_ORDER/)])
  },
})

conformance(middlewareAmong(ON_NODE), {
  async 'limits that stand before authentication warn once, with one listener between them'(site, framework) {
    const limits = Array.from({ length: 12 }, (_, i) => ({ limit: 9, window: `${i + 1}m` }))
    site.use(site.limit({ limits, by: 'user.id' }), authenticate(framework))
    site.route('GET /', { handle: ({ response }) => ({ body: { listeners: response.listenerCount('finish') } }) })
    expect(JSON.parse((await site.send('/', key('1'))).body).listeners).toBeLessThan(4)
    await site.repeat(2, key('1'))
    expect(site.warnings).toEqual([expect.stringMatching(/authentication.*WARN_SPILLWAY_MIDDLEWARE_ORDER/)])
  },
})
