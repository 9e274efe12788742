import { parseList } from 'structured-headers'
import { FRAMEWORKS, MIDDLEWARE } from './frameworks'
import { conformance } from './site'

/** Reads both fields as RFC 9651 lists, and checks what draft 10 demands of their items. */
function quotas(headers) {
  const read = (field, required, allowed) =>
    parseList(field).map(([name, parameters]) => {
      expect(typeof name).toBe('string')
      expect(parameters.has(required)).toBe(true)
      for (const [key, value] of parameters) {
        expect(allowed).toContain(key)
        expect(Number.isInteger(value) && value >= (key === 'w' ? 1 : 0)).toBe(true)
      }
      return { name, ...Object.fromEntries(parameters) }
    })
  const policies = read(headers['ratelimit-policy'], 'q', ['q', 'w'])
  const limits = read(headers.ratelimit, 'r', ['r', 't'])
  expect(limits.map(({ name }) => name)).toEqual(policies.map(({ name }) => name))
  return policies.map((policy, i) => ({ ...policy, ...limits[i] }))
}

function limit(site, ...options) {
  site.route('GET /', ...options.map(site.limit))
}

const quotaHeaders = ({ headers }) => Object.keys(headers).filter((name) => name.includes('ratelimit'))

conformance(FRAMEWORKS, {
  async 'under every algorithm, Retry-After is no earlier than the reset, and waiting it out is enough'(site) {
    const variants = [
      { algorithm: 'sliding-window' },
      { algorithm: 'fixed-window' },
      { algorithm: 'token-bucket' },
      { algorithm: 'leaky-bucket', maxWait: '0s' },
      { banFor: '1h' },
      { cost: 2 },
    ]
    variants.forEach((variant, i) => site.route(`GET /${i}`, site.limit({ limit: 3, window: '1m', ...variant })))
    for (const i of variants.keys()) {
      await site.repeat(3, `/${i}`)
      await site.clock.advance(1_500)
      const { status, headers } = await site.send(`/${i}`)
      expect(status).toBe(429)
      expect(Number(headers['retry-after'])).toBeGreaterThanOrEqual(quotas(headers)[0].t)
      await site.clock.advance(headers['retry-after'] * 1_000)
      expect(await site.statuses(`/${i}`)).toEqual([200])
    }
  },

  async 'a limit of 0 refuses all, with finite values and no promise of a retry'(site) {
    limit(site, { name: 'closed', limit: 0, window: '1m' })
    const { status, headers } = await site.send()
    expect([status, headers['retry-after']]).toEqual([429, undefined])
    expect(quotas(headers)).toMatchObject([{ name: 'closed', q: 0, r: 0 }])
  },

  async 'odd names, fractions and extremes still make valid fields'(site) {
    limit(
      site,
      { name: 'größe "x" \\ 😀', limit: 2.5, window: '1500ms', cost: 0.25 },
      { name: 'vast', limit: 999_999_999_999_999, window: '100 years' },
    )
    expect(quotas((await site.send()).headers)).toEqual([
      { name: 'gr%C3%B6%C3%9Fe "x" \\ %F0%9F%98%80', q: 2, r: 2, t: 2 },
      { name: 'vast', q: 999_999_999_999_999, w: 3_155_760_000, r: 999_999_999_999_998, t: 3_155_760_000 },
    ])
  },

  async 'a key with several values is told of its tightest, and an override of its own quota'(site) {
    limit(site, { name: 'q', limit: 5, window: '1m', by: 'query.q', overrides: { small: 2 } })
    expect(quotas((await site.send('/?q=a&q=small&q=b')).headers)).toMatchObject([{ q: 2, r: 1 }])
  },

  async 'legacy headers tell of the tightest limiter, with the reset as a date'(site) {
    limit(site, ...[5, 2, 9].map((it) => ({ limit: it, window: '1m', headers: 'legacy' })))
    const before = Date.now()
    const response = await site.send()
    expect(response.headers).toMatchObject({ 'x-ratelimit-limit': '2', 'x-ratelimit-remaining': '1' })
    expect(response.headers['x-ratelimit-reset'] * 1_000).toBeGreaterThanOrEqual(before + 60_000)
    expect(response.headers['x-ratelimit-reset'] * 1_000).toBeLessThan(Date.now() + 61_000)
    expect(quotaHeaders(response)).toHaveLength(3)
  },

  async 'each style tells of its own limiters, and a function may give any headers'(site) {
    const custom = ({ name, remaining, windowSeconds }) => ({ [`x-left-${name}`]: `${remaining}/${windowSeconds}` })
    const limits = [
      { name: 'a', limit: 5, window: '1s' },
      { name: 'b', limit: 3, window: '1m' },
    ]
    limit(site, { limits, headers: [custom, 'draft-7'] }, { limit: 9, window: '1m', headers: 'legacy-seconds' })
    expect((await site.send()).headers).toMatchObject({
      'x-left-a': '4/1',
      'x-left-b': '2/60',
      ratelimit: 'limit=3, remaining=2, reset=60',
      'x-ratelimit-remaining': '8',
    })
  },

  async 'headers: false leaves only Retry-After'(site) {
    limit(site, { limit: 1, window: '1m', headers: false })
    expect(quotaHeaders(await site.send())).toEqual([])
    const refused = await site.send()
    expect([quotaHeaders(refused), refused.headers['retry-after']]).toEqual([[], '60'])
  },

  async 'protect sends the headers of per-client rules only'(site) {
    const rate = { kind: 'rate', resource: '/:id', limit: 5, window: '1m' }
    site.protect([
      rate,
      { ...rate, by: 'param.id' },
      { ...rate, name: 'trial', by: 'ip', dryRun: true },
      { ...rate, name: 'client', by: 'ip' },
      { kind: 'concurrency', resource: '/:id', limit: 5, by: 'ip' },
    ])
    site.route('GET /:id')
    expect(quotas((await site.send('/1')).headers)).toEqual([{ name: 'client', q: 5, w: 60, r: 4, t: 60 }])
  },
})

conformance(MIDDLEWARE, {
  async 'stacked limits and stacked limiters each have an item'(site) {
    const limits = [
      { limit: 1, window: '1s' },
      { limit: 50, window: '1h' },
    ]
    limit(site, { limit: 9, window: '1m' }, { name: 'api', limits })
    await site.send()
    expect(quotas((await site.send()).headers)).toEqual([
      { name: '9-per-1m', q: 9, w: 60, r: 7, t: 60 },
      { name: 'api-1s', q: 1, w: 1, r: 0, t: 1 },
      { name: 'api-1h', q: 50, w: 3_600, r: 49, t: 3_600 },
    ])
  },

  async 'onBlocked answers in place of the refusal'(site, { answerBlocked }) {
    limit(site, {
      name: 'api',
      limit: 1,
      window: '1m',
      onBlocked: answerBlocked((block) => ({ status: 420, body: block })),
    })
    await site.send()
    const { status, headers, body } = await site.send()
    expect([status, headers['retry-after'], headers.ratelimit]).toEqual([420, '60', '"api";r=0;t=60'])
    expect(JSON.parse(body)).toEqual({ kind: 'rate', rule: 'api', resource: 'api', retryAfterMs: 60_000 })
  },

  async 'onBlocked may let the request go on'(site, { passBlocked }) {
    site.use(site.limit({ limit: 0, window: '1m', onBlocked: passBlocked }))
    site.route('GET /', { handle: ({ locals }) => ({ body: locals.rateLimit.allowed ? 'fresh' : 'cached' }) })
    expect(await site.send()).toMatchObject({ status: 200, body: 'cached' })
  },
})
