// What an adapter reads of a request, and what it answers.
import { deepStrictEqual as equal, match, partialDeepStrictEqual as contains } from 'node:assert'
import type { LimitOptions } from '../http/limit-handler'
import type { AnySubject } from '../keys/selector'
import { type AdapterCases, from, type TestSite } from './test-site'

const ONE = { limit: 1, window: '1m' } as const
const THROWN = [new Error('broken'), undefined, null, 'route', 'router', 0]

const key = (value: string): { headers: Record<string, string> } => ({ headers: { 'x-key': value } })
const post = (json: unknown): readonly [string, { json: unknown }] => ['POST /', { json }]

function limitToOne(site: TestSite, options: Partial<LimitOptions> = {}): void {
  site.app.route('ALL /', site.limit({ ...ONE, ...options } as LimitOptions))
}

function labelsOf(spillway: ReturnType<TestSite['engine']>): string[] {
  return spillway
    .snapshot()
    .resources.map(({ resource }) => resource)
    .sort()
}

const ADDRESS_CASES: AdapterCases = {
  async 'the client is the connection, whatever it says in X-Forwarded-For'(site) {
    const spillway = site.protect([{ kind: 'rate', resource: '/', by: 'ip', ...ONE }], { proxies: 0 })
    site.app.route('GET /')
    equal(await site.statuses(from('203.0.113.7'), from('203.0.113.8')), [200, 429])
    contains(await spillway.peek('127.0.0.1'), [{ allowed: false }])
  },

  async 'ipv6Prefix sets the size of the network that is one client'(site) {
    limitToOne(site, { proxies: 1, ipv6Prefix: 64 })
    const addresses = ['2001:db8:0:100::1', '2001:db8:0:1ff::2', '2001:DB8:0:100:0::9']
    equal(await site.statuses(...addresses.map(from)), [200, 200, 429])
  },

  async 'forwarded text that is no address is counted against the proxy'(site) {
    limitToOne(site, { proxies: 1 })
    const entries = ['unknown', '42', '203.0.113.7,', 'x'.repeat(5_000), '127.0.0.1']
    equal(await site.statuses(...entries.map(from)), [200, 429, 429, 429, 429])
  },

  async 'an allow list compares whole addresses and ranges'(site) {
    site.protect([{ kind: 'access', resource: '/*', by: 'ip', allow: ['10.0.0.0/8', '2001:db8::1'] }], { proxies: 1 })
    site.app.route('GET /')
    const addresses = ['10.1.2.3', '::ffff:10.0.0.1', '11.0.0.1', '2001:db8::1', '2001:db8::2', '10.0.0.1, 11.0.0.1']
    equal(await site.statuses(...addresses.map(from)), [200, 200, 403, 200, 403, 403])
  },
}

const KEY_CASES: AdapterCases = {
  async 'by a header, named in any letter case'(site) {
    limitToOne(site, { by: 'header.X-Key' })
    equal(await site.statuses(key('a'), key('b'), key('a'), key('A')), [200, 200, 429, 200])
  },

  async 'by a query value, however it is escaped'(site) {
    limitToOne(site, { by: 'query.q' })
    equal(await site.statuses('/?q=a', '/?q=b', '/?q=%61'), [200, 200, 429])
  },

  async 'each distinct element of a list value is charged, all or none'(site) {
    limitToOne(site, { by: 'query.q' })
    equal(await site.statuses('/?q=a&q=b&q=a', '/?q=a', '/?q=b', '/?q=c&q=a', '/?q=c'), [200, 429, 429, 429, 200])
  },

  async 'by a cookie, quoted or not'(site) {
    limitToOne(site, { by: 'cookie.sid' })
    const cookies = ['sid=a', 'x=1; sid=b', 'sid="a"', 'sid=%61; sid=c']
    equal(await site.statuses(...cookies.map((cookie) => ({ headers: { cookie } }))), [200, 200, 429, 429])
  },

  async 'by a route parameter, decoded'(site) {
    site.app.route('GET /items/:id', site.limit({ ...ONE, by: 'param.id' }))
    equal(await site.statuses('/items/a', '/items/b', '/items/%61'), [200, 200, 429])
  },

  async 'by a body value, trimmed and lower-cased'(site) {
    site.app.use(site.driver.json())
    limitToOne(site, { by: 'body.account.email' })
    const emails = ['a@example.com', 'b@example.com', ' A@Example.com ', ['a@example.com']]
    equal(await site.statuses(...emails.map((email) => post({ account: { email } }))), [200, 200, 429, 429])
  },

  async 'by the user, so that two users at one address have a budget each'(site) {
    const ids = [undefined, 1, 2, 1, undefined]
    const { driver } = site
    site.app.use(
      driver.step(({ subject }) => {
        const id = ids.shift()
        if (id) driver.setUser(subject as never, { id })
      }),
    )
    limitToOne(site, { by: 'user.id' })
    equal([await site.repeat(5), site.warnings], [[200, 200, 200, 429, 429], []])
  },

  async 'a by function gets what the other callbacks get'(site) {
    const calls: unknown[][] = []
    const note = (...args: AnySubject[]): undefined => void calls.push(args)
    limitToOne(site, { by: note, skip: note })
    await site.send()
    const [ofSkip = [], ofBy = []] = calls
    equal([ofBy.length, ofBy[0] === ofSkip[0], ofBy[1] === ofSkip[1]], [ofSkip.length, true, true])
  },
}

const ROUTE_CASES: AdapterCases = {
  async 'every spelling of a path spends the same budget'(site) {
    site.protect([{ kind: 'rate', resource: '/api/login', ...ONE }])
    site.app.route('GET /api/login')
    const spellings = [
      '/API/Login',
      '/api/login/',
      '/api/%6cogin',
      '/api//login',
      '/api/login?x',
      '/api/login#x',
      '//host/api/login',
    ]
    equal(await site.statuses('/api/login', ...spellings), [200, ...spellings.map(() => 429)])
    equal(await site.statuses('/api/login2', '/api'), [404, 404])
  },

  async 'an absolute URL is counted by its path'(site) {
    const spillway = site.protect([{ kind: 'rate', resource: 'GET /api/login', ...ONE, limit: 2 }])
    site.app.route('GET /api/login')
    equal(
      await site.statuses('http://localhost/api/login', 'https://[::1]:8443/api/login?a=b', '/api/login'),
      [200, 200, 429],
    )
    equal(labelsOf(spillway), ['GET /api/login'])
  },

  async "a parameter comes, decoded, from the rule's own pattern"(site) {
    site.protect([{ kind: 'rate', resource: '/products/:sku', ...ONE, by: 'param.sku', overrides: { 'a b': 2 } }])
    site.app.route('GET /products/:id')
    equal(await site.statuses('/products/x', '/PRODUCTS/%78/', '/products/y'), [200, 429, 200])
    equal(await site.repeat(3, '/products/a%20b'), [200, 200, 429])
  },

  async 'a rule for all requests counts missing paths, which share one label'(site) {
    const spillway = site.protect([{ kind: 'rate', resource: '*', ...ONE, limit: 2 }])
    equal([await site.statuses('/a', 'POST /b', '/c'), labelsOf(spillway)], [[404, 404, 429], ['(unmatched)']])
  },
}

const RESPONSE_CASES: AdapterCases = {
  async 'the default headers are those of draft 10'(site) {
    site.app.route('GET /', site.limit({ name: 'api', limit: 100, window: '1m' }))
    await site.send()
    await site.clock.advance(47_500)
    const headers = Object.entries((await site.send()).headers).filter(([name]) => name.includes('ratelimit'))
    equal(Object.fromEntries(headers), { 'ratelimit-policy': '"api";q=100;w=60', ratelimit: '"api";r=98;t=13' })
  },

  async 'draft-6 has a header for each number, and may go with a legacy style'(site) {
    site.app.route('GET /', site.limit({ limit: 5, window: '1m', headers: ['draft-6', 'legacy-seconds'] }))
    const headers = Object.entries((await site.send()).headers).filter(([name]) => name.includes('ratelimit'))
    equal(Object.fromEntries(headers), {
      'ratelimit-policy': '5;w=60',
      'ratelimit-limit': '5',
      'ratelimit-remaining': '4',
      'ratelimit-reset': '60',
      'x-ratelimit-limit': '5',
      'x-ratelimit-remaining': '4',
      'x-ratelimit-reset': '60',
    })
  },

  async 'a refusal is a problem document, with Retry-After rounded up'(site) {
    site.app.route('GET /', site.limit({ name: 'api', ...ONE }))
    await site.send()
    await site.clock.advance(59_999)
    const { status, headers, body } = await site.send()
    contains(
      { ...headers },
      { 'content-type': 'application/problem+json', 'retry-after': '1', ratelimit: '"api";r=0;t=1' },
    )
    const problem = {
      type: 'about:blank',
      title: 'Too Many Requests',
      status: 429,
      detail: 'This request is over a limit.',
    }
    equal([status, JSON.parse(body)], [429, problem])
    contains(await site.send('HEAD /'), { status: 429, body: '' })
  },

  async 'a BlockedError that a handler throws gets its status and Retry-After'(site) {
    const spillway = site.engine([
      { kind: 'rate', resource: 'search', ...ONE },
      { kind: 'breaker', resource: 'payments', maxErrors: 0, minCalls: 1, openFor: '30s' },
      { kind: 'access', resource: 'vault', allow: ['admin'] },
    ])
    site.protect([])
    const names = ['search', 'payments', 'vault']
    for (const name of names) site.app.route(`GET /${name}`, { handle: () => spillway.run(name, () => 200) })
    await spillway.run('search', () => undefined)
    await spillway.run('payments', () => Promise.reject(new Error('down')), { fallback: () => undefined })
    const answers = await Promise.all(names.map((name) => site.send(`/${name}`)))
    equal(
      answers.map(({ status, headers }) => [status, headers['retry-after']]),
      [
        [429, '60'],
        [503, '30'],
        [403, undefined],
      ],
    )
  },

  async 'whatever a callback throws, its request fails and reaches no handler'(site) {
    let handled = 0
    const throwers = THROWN.flatMap((thrown: unknown) => [
      (): never => {
        throw thrown
      },
      // eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors -- users' callbacks do
      () => Promise.reject(thrown),
    ])
    const options = ['skip', 'cost', 'priority', 'by', 'limits'].flatMap((name) =>
      throwers.map((it) => ({ [name]: it })),
    )
    options.forEach((option, i) =>
      site.app.route(`GET /${i}`, site.limit({ limits: [ONE], ...option }), { handle: () => void handled++ }),
    )
    equal(
      await site.statuses(...options.map((_, i) => `/${i}`)),
      options.map(() => 500),
    )
    equal([handled, site.errors.slice(0, 2)], [0, [THROWN[0], THROWN[0]]])
  },

  async 'enabled: false lifts limits, never an access rule, and says so once'(site) {
    site.protect(
      [
        { kind: 'rate', resource: '/*', ...ONE },
        { kind: 'system', maxConcurrency: 0 },
        { kind: 'access', resource: '/*', by: 'header.x-key', deny: ['banned'] },
      ],
      { enabled: false },
    )
    site.app.route('GET /')
    equal(await site.statuses('/', '/', key('banned')), [200, 200, 403])
    match(site.warnings.filter((line) => line.includes('DISABLED')).join('\n'), /^.*WARN_SPILLWAY_DISABLED]$/)
  },
}

export const REQUEST_CASES: AdapterCases = { ...ADDRESS_CASES, ...KEY_CASES, ...ROUTE_CASES, ...RESPONSE_CASES }
