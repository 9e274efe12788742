import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import express from 'express'
import { EXPRESS, FRAMEWORKS, MIDDLEWARE, TRUSTING } from './frameworks'
import { conformance, from } from './site'

const ONE = { limit: 1, window: '1m' }
const PREFLIGHT = { origin: 'https://example.com', 'access-control-request-method': 'GET' }
const codesOf = (site) => site.warnings.flatMap((line) => /WARN_SPILLWAY_(\w+)/.exec(line)?.[1] ?? [])

function limitToOne(site) {
  site.route('GET /', site.limit({ ...ONE, proxies: 1 }))
  return (...addresses) => site.statuses(...addresses.map(from))
}

conformance(FRAMEWORKS, {
  async 'a list of addresses is compared with the address'(site) {
    site.protect(
      [
        { kind: 'access', resource: '/admin', allow: ['10.0.0.0/8'] },
        { kind: 'access', resource: '/', deny: ['203.0.113.7'] },
      ],
      { proxies: 1 },
    )
    site.route('GET /admin')
    site.route('GET /')
    expect(await site.statuses(['/admin', from('10.1.2.3')], ['/admin', from('203.0.113.8')])).toEqual([200, 403])
    expect(await site.statuses(from('203.0.113.7'), from('203.0.113.8'))).toEqual([403, 200])
  },

  async 'behind NAT64 and SIIT, each IPv4 client is itself'(site) {
    const ask = limitToOne(site)
    expect(await ask('64:ff9b::c000:201', '64:ff9b::c000:202', '192.0.2.1', '::ffff:0:c000:202')).toEqual([
      200, 200, 429, 429,
    ])
    expect(await ask('64:ff9b:1::c000:201', '64:ff9b:1::c000:202')).toEqual([200, 200])
  },

  async 'the bits that a tunnel client chooses make no new client'(site) {
    const ask = limitToOne(site)
    expect(await ask('2002:c000:201:100::1', '2002:c000:201:200::1', '2002:c000:202::1')).toEqual([200, 429, 200])
    expect(await ask('2001:0:1:1::3fff:fdfe', '2001:0:2:2:0:9:3fff:fdfe', '2001:0:1:1::3fff:fdfd')).toEqual([
      200, 429, 200,
    ])
  },

  async 'a list of IPv4 addresses holds behind NAT64, and not for an address that can be forged'(site) {
    site.protect([{ kind: 'access', resource: '/', allow: ['192.0.2.0/24', '10.0.0.0/8'] }], { proxies: 1 })
    site.route('GET /')
    const forged = ['2002:c000:201::1', '2001:0:1:1::3fff:fdfe', '::192.0.2.1', '64:ff9b::a00:1']
    expect(await site.statuses(...['64:ff9b::c000:201', ...forged].map(from))).toEqual([200, 403, 403, 403, 403])
  },

  async 'a missing forwarding header and a bad entry are each warned of once'(site) {
    const ask = limitToOne(site)
    await site.repeat(2)
    await ask('unknown', 'hidden')
    expect(codesOf(site)).toEqual(['NO_FORWARDED_HEADER', 'BAD_FORWARDED_ADDRESS'])
  },

  async 'a path meets the rules of where it leads'(site) {
    site.protect([{ kind: 'access', resource: '/admin/*', allow: ['10.0.0.0/8'] }])
    const paths = [
      '/x/../admin/f',
      '/admin%2Ff',
      '/x/%2e%2e/admin/f',
      '/./admin/f',
      '/x%2F..%2Fadmin/f',
      '/admin%5Cf',
      '/a%2fb/../admin%2ff',
      '/x/../admin//../f',
    ]
    // @hono/node-server refuses an escaped dot segment itself.
    const refusalOf = (path) => (path.includes('%2e') && !TRUSTING.includes(site.driver) ? 400 : 403)
    expect(await site.statuses(...paths)).toEqual(paths.map(refusalOf))
  },

  async 'a path is exempt only if all its readings are'(site) {
    site.protect([{ kind: 'system', maxRate: 1, exempt: ['/health/*'] }])
    site.route('GET /')
    site.route('GET /health/live')
    expect(await site.statuses('/', '/health/live', '/health/../report')).toEqual([200, 200, 503])
  },

  async 'skip lifts limits, and not access rules by address'(site) {
    site.protect(
      [
        { kind: 'rate', resource: '/', ...ONE },
        { kind: 'access', resource: '/', deny: ['203.0.113.7'] },
        { kind: 'access', resource: '/', by: 'header.x-key', allow: ['secret'] },
      ],
      { proxies: 1, skip: () => true },
    )
    site.route('GET /')
    expect(await site.statuses(...['203.0.113.8', '203.0.113.8', '203.0.113.7'].map(from))).toEqual([200, 200, 403])
    expect(codesOf(site)).toEqual(['ACCESS_SKIPPED'])
  },

  async 'preflights have a budget of their own, which a request with credentials cannot use'(site) {
    site.protect([{ kind: 'rate', resource: '/', by: 'ip', ...ONE }])
    site.route('GET /')
    site.route('OPTIONS /')
    const preflight = (headers?) => ['OPTIONS /', { headers: { ...PREFLIGHT, ...headers } }]
    expect(await site.statuses('/', preflight({ cookie: 'a=1' }), preflight({ authorization: 'a' }))).toEqual([
      200, 429, 429,
    ])
    expect(await site.statuses('OPTIONS /', preflight(), preflight())).toEqual([429, 200, 429])
  },
})

conformance(MIDDLEWARE, {
  async 'two unnamed limits of one size have two policy names'(site) {
    site.route('GET /', site.limit(ONE), site.limit(ONE))
    const { headers } = await site.send()
    expect(headers['ratelimit-policy']).toBe('"1-per-1m";q=1;w=60, "1-per-1m-2";q=1;w=60')
    expect(headers.ratelimit).toBe('"1-per-1m";r=0;t=60, "1-per-1m-2";r=0;t=60')
  },

  async 'a fractional limit has a true policy'(site) {
    site.route('GET /', site.limit({ name: 'slow', limit: 0.5, window: '1m', algorithm: 'token-bucket', burst: 1 }))
    expect((await site.send()).headers['ratelimit-policy']).toBe('"slow";q=1;w=120')
  },

  async 'the first user that lacks the field of by is warned of'(site, { step, setUser }) {
    site.use(step(({ subject }) => setUser(subject, { userId: 7 })))
    site.route('GET /', site.limit({ ...ONE, by: 'user.id' }))
    await site.send()
    expect(codesOf(site)).toEqual(['VALUE_MISSING'])
  },

  'limits of one name and two sizes are warned of'(site, { rateLimit }) {
    const spillway = site.engine()
    const make = (name, limit) => rateLimit({ spillway, name, limits: [{ name: 'burst', limit, window: '1s' }] })
    make('a', 5)
    make('b', 5)
    expect(codesOf(site)).toEqual([])
    make('c', 6)
    expect(codesOf(site)).toEqual(['SHARED_COUNT'])
  },

  async 'route rules on an engine with no protect are warned of once'(site, { rateLimit, protect }) {
    const rules = [{ kind: 'rate', resource: '/api/*', ...ONE }]
    protect(site.engine(rules))
    await site.clock.advance('1m')
    expect(codesOf(site)).toEqual([])
    site.route('GET /', rateLimit({ ...ONE, name: 'own', spillway: site.engine(rules) }))
    await site.repeat(2)
    await site.clock.advance('1m')
    expect(codesOf(site)).toEqual(['NO_PROTECT'])
  },
})

conformance(EXPRESS, {
  async 'an allow list that covers a proxy which is not trusted lets nobody in'(site) {
    site.trust(['10.9.9.9'])
    site.protect([{ kind: 'access', resource: '/', allow: ['127.0.0.0/8'] }])
    site.route('GET /')
    expect(await site.statuses(from('203.0.113.7'), from('127.0.0.1'), '/')).toEqual([403, 200, 200])
    expect(codesOf(site)).toEqual(['UNTRUSTED_PROXY'])
  },

  async 'no spelling of its path gets a guarded file'(site) {
    const root = mkdtempSync(join(tmpdir(), 'spillway-'))
    try {
      mkdirSync(join(root, 'admin'))
      writeFileSync(join(root, 'admin', 'f'), 'secret')
      site.protect([{ kind: 'access', resource: '/admin/*', allow: ['10.0.0.1'] }], { proxies: 1 })
      site.use(express.static(root))
      for (const path of [
        '/x/../admin/f',
        '/admin%2Ff',
        '/x/..%2fadmin/f',
        '/%2e/admin/f',
        '/a%5cb/..%2fadmin/f',
        '/a\\b/..%2fadmin/f',
      ]) {
        expect(await site.statuses([path, from('10.0.0.1')], [path, from('10.0.0.2')])).toEqual([200, 403])
      }
    } finally {
      rmSync(root, { recursive: true })
    }
  },
})
