import { MemoryStore } from '@spillway/core'
import { parseList } from 'structured-headers'
import { FRAMEWORKS } from './frameworks'
import { conformance, latch, until } from './site'

const MONTHLY = { name: 'monthly', unit: 'tokens', period: 'month' }
const PLANS = {
  default: [
    { limit: 2, window: '1s' },
    { ...MONTHLY, limit: 100 },
  ],
  pro: [{ limit: 50, window: '1s' }, { concurrency: 1 }, { ...MONTHLY, limit: 1_000, notifyAt: [0.8] }],
  unlimited: [],
}

/** An API whose client says who it is and what it costs. With `true`, the handler settles that. */
function serve(site, framework, options = {}, hold = () => undefined) {
  const notices = []
  const api = site.limit({
    name: 'api',
    store: new MemoryStore(site.clock),
    by: 'user.tenant',
    plan: 'user.plan',
    plans: PLANS,
    cost: ({ query }) => ({ tokens: Number(query.estimate ?? 0) }),
    calendar: ({ query }) => ({ timeZone: query.zone }),
    onQuota: (notice) => notices.push(notice),
    ...options,
  })
  const auth = framework.step(({ subject }) => framework.setUser(subject, { tenant: 'acme', plan: subject.query.plan }))
  site.route('GET /', auth, api, {
    async handle({ subject }) {
      await hold()
      if (subject.query.true) await framework.settle(subject, { tokens: Number(subject.query.true) })
    },
  })
  return { api, notices, used: async () => (await api.peek('acme')).at(-1).used }
}

conformance(FRAMEWORKS, {
  async 'plans: each has its limits, and an unlisted one those of default'(site, framework) {
    serve(site, framework)
    expect(await site.statuses('/', '/?plan=constructor', '/?plan=pro&plan=pro', '/?plan=pro')).toEqual([
      200, 200, 429, 200,
    ])
    expect(await site.repeat(60, '/?plan=unlimited')).not.toContain(429)
  },

  async 'plans: a request that a later limiter refuses has used no tokens'(site) {
    const api = site.limit({ limit: 1_000, window: '1m', unit: 'tokens', by: 'query.id', cost: { tokens: 100 } })
    site.route('GET /', api, site.limit({ limit: 1, window: '1m' }))
    expect(await site.repeat(3, '/?id=a')).toEqual([200, 429, 429])
    await until(async () => (await api.peek('a'))[0].used === 100)
  },

  async 'plans: with no default, a request of no listed plan fails'(site, framework) {
    serve(site, framework, { plans: { pro: PLANS.pro } })
    expect(await site.statuses('/?plan=pro', '/', '/?plan=por')).toEqual([200, 500, 500])
  },

  async 'plans: headers name each limit, with its unit and its credit'(site, framework) {
    const { api } = serve(site, framework)
    await site.listen()
    await api.credit('acme', 50, { rule: 'monthly' })
    const { headers } = await site.send('/?estimate=30')
    expect(headers['ratelimit-policy']).toBe('"api-1s";q=2;w=1, "monthly";q=150;qu="tokens"')
    expect(headers.ratelimit).toBe('"api-1s";r=1;t=1, "monthly";r=120;t=60')
    expect(parseList(headers['ratelimit-policy'])).toHaveLength(2)
  },

  async 'plans: a spent quota, a call that can never fit and one too many read differently'(site, framework) {
    serve(site, framework)
    const refusalOf = async (path) => {
      const { status, headers, body } = await site.send(path)
      return { status, retryAfter: headers['retry-after'], ...JSON.parse(body) }
    }
    await site.send('/?true=90')
    expect(await refusalOf('/?estimate=20')).toEqual({
      status: 429,
      retryAfter: '60',
      type: 'https://iana.org/assignments/http-problem-types#quota-exceeded',
      title: 'Quota Exceeded',
      detail: 'The quota "monthly" has too few tokens left for this month. It resets at 2027-02-01T00:00:00.000Z.',
      'violated-policies': ['monthly'],
      resetsAt: '2027-02-01T00:00:00.000Z',
    })
    expect(await refusalOf('/?estimate=101')).toMatchObject({
      retryAfter: undefined,
      detail: expect.stringMatching(/retry will not help/),
    })
    await site.send('/')
    expect(await refusalOf('/')).toMatchObject({
      retryAfter: '1',
      type: 'about:blank',
      detail: expect.stringMatching(/Slow down/),
      'violated-policies': ['api-1s'],
    })
  },

  async 'plans: a true cost counts after a hang-up, and is announced with the key as it is'(site, framework) {
    const gate = latch()
    const { used, notices } = serve(site, framework, {}, gate.wait)
    const connection = await site.open('/?plan=pro&estimate=10&true=850')
    await until(() => gate.arrived === 1)
    expect(await site.statuses('/?plan=pro&estimate=5')).toEqual([429])
    await connection.hangUp()
    expect(await used()).toBe(10)
    gate.open()
    await until(async () => (await used()) === 850)
    expect(notices).toMatchObject([{ rule: 'monthly', key: 'acme', plan: 'pro', share: 0.8, used: 850, limit: 1_000 }])
  },

  async 'plans: a request that gives up in a queue is charged nothing'(site, framework) {
    const gate = latch()
    const plans = {
      default: [
        { concurrency: 1, maxWait: '2s' },
        { ...MONTHLY, limit: 100 },
      ],
    }
    const { used } = serve(site, framework, { plans }, gate.wait)
    await site.open('/?estimate=10')
    await until(() => gate.arrived === 1)
    const waiting = site.send('/?estimate=20')
    await until(async () => (await used()) === 30)
    await site.clock.advance('2s')
    expect([(await waiting).status, await used()]).toEqual([429, 10])
    gate.open()
  },

  async 'plans: a bad cost fails its request, and a bad time zone refills nothing'(site, framework) {
    const { used } = serve(site, framework)
    expect(
      await site.statuses('/?estimate=many', '/?estimate=100&true=lots', '/?zone=Asia/Tokyo', '/?zone=Nowhere'),
    ).toEqual([500, 200, 429, 429])
    expect([await used(), site.faults]).toEqual([100, [expect.stringContaining('ERR_SPILLWAY_INVALID_COST')]])
    expect(site.warnings).toContainEqual(expect.stringContaining('WARN_SPILLWAY_INVALID_CALENDAR'))
  },

  async 'plans: a ban by hand refuses a client that has room'(site, framework) {
    const { api } = serve(site, framework)
    await site.listen()
    await api.ban('acme', '1h')
    expect(await site.send('/?plan=pro')).toMatchObject({ status: 429, headers: { 'retry-after': '3600' } })
  },

  async 'settle reaches every limiter that has admitted the request, a plain one too'(site, framework) {
    const [outer, inner] = ['outer', 'inner'].map((name) =>
      site.limit({ name, limit: 10, window: '1m', by: 'query.user' }),
    )
    site.use(outer)
    site.route('GET /', inner, { handle: ({ subject }) => framework.settle(subject, Number(subject.query.true)) })
    await site.statuses('/?user=ada&true=0', '/?user=ada&true=4')
    expect([await outer.peek('ada'), await inner.peek('ada')]).toMatchObject([[{ used: 4 }], [{ used: 4 }]])
  },

  async 'protect applies rules by plan, and leaves alone what they exempt'(site, framework) {
    const rule = { kind: 'rate', ...MONTHLY, resource: '*', by: 'query.user', exempt: ['GET /usage'] }
    const spillway = site.engine(
      [
        { ...rule, plan: 'default', limit: 10 },
        { ...rule, plan: 'pro', limit: 100 },
      ],
      { store: new MemoryStore(site.clock) },
    )
    site.use(
      framework.protect(spillway, { plan: ({ query }) => query.plan, calendar: () => ({ anchor: '2020-01-15' }) }),
    )
    site.route('GET /', { handle: ({ subject }) => framework.settle(subject, { tokens: 20 }) })
    site.route('GET /usage')
    expect(await site.statuses('/?user=ada', '/?user=ada', '/usage?user=ada', '/?user=ada&plan=pro')).toEqual([
      200, 429, 200, 200,
    ])
    expect(await spillway.peek('ada', 'monthly', { plan: 'pro' })).toMatchObject([
      { used: 40, limit: 100, resetsAt: new Date('2027-02-15Z') },
    ])
  },
})
