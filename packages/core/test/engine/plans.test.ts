import { createLimiter, ManualClock, MemoryStore, parseRules, Spillway } from '@spillway/core'
import { limitHandler } from '@spillway/core/adapter'
import * as fc from 'fast-check'

const MONTHLY = { name: 'monthly', unit: 'tokens', period: 'month' }

function setUp(rules = []) {
  const clock = new ManualClock({ date: '2027-01-15' })
  const log = []
  const logger = { warn: (line) => log.push(line), error: (line) => log.push(line) }
  const store = new MemoryStore(clock)
  const limiter = (options) => createLimiter({ name: 'api', clock, logger, store, ...options })
  return { clock, log, store, limiter, spillway: new Spillway({ rules, clock, logger, store }) }
}

const onJob = (fields) => ({ kind: 'rate', resource: 'job', by: 'arg.0', ...fields })

describe('options', () => {
  const lacking = (...methods) => Object.assign(new MemoryStore(), ...methods.map((name) => ({ [name]: undefined })))

  it.each([
    [{ limit: 1, period: 'month', store: undefined }, /period: it needs a store/],
    [{ limit: 1, period: 'month', window: '1s' }, /window: it cannot be used with period/],
    [{ limit: 1, period: 'fortnight' }, /period: 'fortnight' is not one of/],
    [{ limit: 1, window: '1s', notifyAt: [1] }, /notifyAt: it needs period/],
    [{ limit: 1, period: 'day', notifyAt: [80] }, /notifyAt.*80 is not/],
    [{ limit: 1, period: 'day', timeZone: '+02:00' }, /timeZone: '\+02:00' is not the IANA name/],
    [{ limit: 1, period: 'day', anchor: '2027-02-30' }, /anchor: '2027-02-30' is not a Date, or ISO text/],
    [{ limit: 1, period: 'day', anchor: '31/01/2027' }, /anchor: .* is not a Date, or ISO text/],
    [{ limit: 1, window: '1s', unit: 'to"kens' }, /unit: .* is not a word/],
    [{ limit: 1, window: '1s', banFor: ['1m', '1M'] }, /banFor\[1]: '1M' is not clear/],
    [{ limit: 1, window: '1s', by: 'ip' }, /by: this limiter counts by the key/],
    [{ limits: [{ limit: 1, period: 'day', local: true }] }, /limits\[0].local: a period is counted in a store/],
    [{ plans: { pro: { limit: 1, window: '1s' } } }, /plans.pro: .* is not a list of limits/],
    [
      {
        plans: {
          pro: [
            { limit: 1, window: '60s' },
            { limit: 2, window: '1m' },
          ],
        },
      },
      /plans.pro\[1]: it counts the same calls/,
    ],
    [
      {
        plans: {
          pro: [
            { ...MONTHLY, limit: 1 },
            { name: 'monthly', concurrency: 1 },
          ],
        },
      },
      /plans.pro\[1].name/,
    ],
    [{ plans: { pro: [] }, limits: [{ limit: 1, window: '1s' }] }, /limits: it cannot be used with plans/],
    [{ limit: 1, period: 'day', store: lacking('credit') }, /the method credit\(\)/],
    [{ limit: 1, window: '1s', unit: 'tokens', store: lacking('refund') }, /the method refund\(\)/],
    [{ limit: 1, window: '1s', banFor: ['1m', '1h'], store: lacking('ban') }, /the method ban\(\)/],
  ])('%j are refused', (options, message) => {
    expect(() => setUp().limiter(options)).toThrow(message)
  })

  it('need plan and plans together on a middleware', () => {
    expect(() => limitHandler({ plans: { default: [] } })).toThrow(/plan: it is required with plans/)
    expect(() => limitHandler({ limit: 1, window: '1s', plan: 'user.plan' })).toThrow(/plan: it needs plans/)
  })

  it('are read from a file as from code', () => {
    const rule = {
      kind: 'rate',
      resource: 'job',
      limit: '5',
      period: ' Month',
      timeZone: 'europe/berlin',
      notifyAt: ['0.8'],
    }
    expect(parseRules([rule])).toMatchObject([{ period: 'month', timeZone: 'Europe/Berlin', notifyAt: [0.8] }])
  })

  it('give each limit the shared fields that suit it', async () => {
    const limits = [{ limit: 5, window: '1s' }, { limit: 9, period: 'day' }, { concurrency: 1 }]
    const api = setUp().limiter({ algorithm: 'fixed-window', timeZone: 'Asia/Tokyo', limits })
    expect(await api.peek('acme')).toMatchObject([
      { rule: 'api-1s' },
      { rule: 'api-day', resetsAt: new Date('2027-01-15T15:00Z') },
    ])
  })
})

describe('createLimiter', () => {
  it('holds a concurrency slot from enter to exit, and for no time in take', async () => {
    const api = setUp().limiter({ store: undefined, limits: [{ concurrency: 1, maxWait: '1s' }] })
    expect((await api.take('acme')).allowed).toBe(true)
    const entry = await api.enter('acme')
    expect(api.takeSync('acme')).toMatchObject({ allowed: false, rule: 'api' })
    entry.exit()
    expect(api.takeSync('acme').allowed).toBe(true)
  })

  it('has one count behind all the methods of a plain limit', async () => {
    const api = setUp().limiter({ store: undefined, limit: 10, window: '1m' })
    api.takeSync('acme', 2)
    await (await api.enter('acme')).settle(3)
    await api.record('acme', { requests: 1 })
    expect(await api.peek('acme')).toEqual({ allowed: true, limit: 10, remaining: 4, resetMs: 60_000, retryAfterMs: 0 })
    await api.ban('acme', '1h')
    expect([api.takeSync('acme').retryAfterMs, api.takeSync('bob').allowed]).toEqual([3_600_000, true])
  })

  it('shares a named quota only with a limiter of its own name', async () => {
    const { limiter } = setUp()
    const [one, same, other] = ['api', 'api', 'jobs'].map((name) =>
      limiter({ name, limits: [{ ...MONTHLY, limit: 10 }] }),
    )
    await one.take('acme', { tokens: 4 })
    expect([await same.peek('acme'), await other.peek('acme')]).toMatchObject([[{ used: 4 }], [{ used: 0 }]])
  })

  it('fails a call of no listed plan through every method', async () => {
    const api = setUp().limiter({ plans: { pro: [{ limit: 1, window: '1s' }] } })
    for (const call of [api.take('a'), api.enter('a', { plan: 'por' }), api.record('a'), api.peek('a')]) {
      await expect(call).rejects.toMatchObject({ code: 'ERR_SPILLWAY_UNKNOWN_PLAN' })
    }
  })

  it('warns once of a unit that no limit has, and of one that no call gives', async () => {
    const { limiter, log } = setUp()
    const api = limiter({ ...MONTHLY, limit: 10 })
    for (let i = 0; i < 30; i++) await api.take('acme', { token: 5 })
    expect(log).toEqual([
      expect.stringMatching(/'token'.*UNKNOWN_UNIT/),
      expect.stringMatching(/tokens.*UNIT_NEVER_GIVEN/),
    ])
  })

  it('warns of a plain number for settle, and of a plan that never comes', async () => {
    const { limiter, log } = setUp()
    const api = limiter({ plans: { default: [{ ...MONTHLY, limit: 1_000 }], pro: [] } })
    for (let i = 0; i < 60; i++) await (await api.enter('acme', { cost: { tokens: 1 } })).settle(5)
    expect(log).toEqual([expect.stringContaining('PLAIN_COST'), expect.stringContaining('PLAN_NEVER_FOUND')])
  })

  it('refuses options that would bill wrongly', async () => {
    const api = setUp().limiter({ ...MONTHLY, limit: 10 })
    await expect(api.enter('acme', { tokens: 5 })).rejects.toThrow(/tokens: there is no such option/)
    await expect(api.take('acme', 1, { plna: 'pro' })).rejects.toThrow(/Did you mean plan/)
    await expect(api.credit('acme', 1, { id: undefined })).rejects.toThrow(/id: it is missing/)
    await expect(api.credit('acme', { tokens: 1 })).rejects.toThrow(/A credit is a number/)
  })

  it('bans nobody for a spent quota, and takes a Temporal anchor', async () => {
    const api = setUp().limiter({
      banFor: '1h',
      limits: [
        { limit: 9, window: '1s' },
        { limit: 1, period: 'month' },
      ],
    })
    const calendar = { anchor: Temporal.Instant.from('2020-03-20T00:00Z') }
    for (let i = 0; i < 2; i++) await api.take('acme', 1, { calendar })
    await api.credit('acme', 1)
    expect(await api.peek('acme')).toMatchObject([
      { allowed: true },
      { allowed: true, resetsAt: new Date('2027-01-20Z') },
    ])
  })

  it('refuses a credit that could be for two limits, or for none', async () => {
    const api = setUp().limiter({
      limits: [
        { limit: 1, period: 'day' },
        { ...MONTHLY, limit: 1 },
        { limit: 1, window: '1s' },
      ],
    })
    await expect(api.credit('acme', 1)).rejects.toThrow(/A credit is for one limit/)
    await expect(api.credit('acme', 1, { rule: 'api-1s' })).rejects.toThrow(/No limit named 'api-1s' has a period/)
    expect(await api.credit('acme', 1, { rule: 'monthly' })).toEqual({ applied: true })
  })

  it('finds periods that follow each other with no gap, in any calendar', async () => {
    const date = fc.date({ min: new Date('2020-01-01'), max: new Date('2040-01-01'), noInvalidDate: true })
    const zones = [
      'UTC',
      'America/Havana',
      'America/Santiago',
      'Australia/Lord_Howe',
      'Asia/Kathmandu',
      'Pacific/Chatham',
    ]
    const calendar = fc.record({
      period: fc.constantFrom('day', 'week', 'month', 'year'),
      timeZone: fc.constantFrom(...zones),
      anchor: fc.option(date, { nil: undefined }),
    })
    const property = fc.asyncProperty(calendar, date, async (fields, start) => {
      const endAt = async (at) => {
        const clock = new ManualClock({ date: new Date(at) })
        return +(
          await createLimiter({ name: 'a', limit: 1, store: new MemoryStore(clock), clock, ...fields }).peek('a')
        ).resetsAt
      }
      const end = await endAt(start)
      expect([end > +start, await endAt(end - 1), (await endAt(end)) - end >= 23 * 3_600_000]).toEqual([
        true,
        end,
        true,
      ])
    })
    await fc.assert(property, { seed: 1, numRuns: 200 })
  })
})

describe('rules', () => {
  const byPlan = [
    onJob({ ...MONTHLY, plan: 'default', limit: 10 }),
    onJob({ ...MONTHLY, plan: 'pro', limit: 100, notifyAt: [0.5] }),
  ]
  const enter = async (spillway, tokens, plan?) =>
    spillway.enter('job', { args: ['sk-secret'], cost: { tokens }, plan })

  it('keep their counts through a reload, and mask the key in the quota event', async () => {
    const { spillway } = setUp(byPlan)
    const events = []
    spillway.on('quota', (event) => events.push(event))
    const entry = await enter(spillway, 5)
    spillway.setRules(byPlan.map((rule) => ({ ...rule, limit: rule.limit * 2, timeZone: 'Asia/Tokyo' })))
    await entry.settle({ tokens: 20 })
    expect([(await enter(spillway, 0)).blocked?.limit.reason, (await enter(spillway, 80, 'pro')).blocked]).toEqual([
      'spent',
      undefined,
    ])
    expect(events).toMatchObject([{ key: expect.stringMatching(/^sha256:\w{12}$/), used: 100, limit: 200 }])
  })

  it('do not let a dry run take a plan out from under default, or tell customers anything', async () => {
    const { spillway } = setUp([byPlan[0], { ...byPlan[1], name: 'trial', dryRun: true }])
    const listener = jest.fn()
    spillway.on('quota', listener)
    await (await enter(spillway, 5, 'pro')).settle({ tokens: 90 })
    expect((await enter(spillway, 1, 'pro')).blocked).toMatchObject({ rule: 'monthly' })
    expect([await spillway.peek('sk-secret', 'trial', { plan: 'pro' }), listener.mock.calls]).toMatchObject([
      [{ used: 90 }],
      [],
    ])
  })

  it('fail a call of no listed plan, and refuse a name or a count twice in one plan', async () => {
    await expect(setUp([byPlan[1]]).spillway.run('job', () => 1)).rejects.toThrow(
      /has no plan, and there is no plan 'default'/,
    )
    expect(() => parseRules([byPlan[1], byPlan[1]])).toThrow(/also the name of rules\[0]/)
    expect(() => parseRules(Array(2).fill({ ...byPlan[1], name: undefined }))).toThrow(/counts the same calls/)
    expect(() => new Spillway({ rules: byPlan })).toThrow(/rules\[0].period: it needs a store/)
  })

  it('of all plans count apart from an equal one of one plan', async () => {
    const rule = onJob({ limit: 3, window: '1m' })
    const { spillway } = setUp([
      { ...rule, plan: 'default' },
      { ...rule, limit: 9 },
      { ...rule, plan: 'pro', limit: 5 },
    ])
    await enter(spillway, 0)
    expect(await spillway.peek('sk-secret', undefined, { plan: 'pro' })).toMatchObject([
      { limit: 9, used: 1 },
      { limit: 5, used: 1 },
    ])
  })

  it('of kind access leave alone what they exempt', async () => {
    const { spillway } = setUp([
      { kind: 'access', resource: { regex: 'admin.*' }, allow: ['ops'], exempt: ['admin.health'] },
    ])
    expect(['admin.users', 'admin.health'].map((name) => spillway.enter(name).blocked?.kind)).toEqual([
      'access',
      undefined,
    ])
  })
})

describe('an override of a limiter with plans', () => {
  const plans = {
    default: [
      { limit: 10, window: '1s' },
      { ...MONTHLY, limit: 100 },
    ],
    pro: [{ limit: 50, window: '1s' }, { concurrency: 8 }, { ...MONTHLY, limit: 100 }],
  }
  const DECLARED = [
    'default api-1s 10',
    'default monthly 100',
    'pro api-1s 50',
    'pro api-concurrency 8',
    'pro monthly 100',
  ]

  function after(override) {
    const { spillway } = setUp()
    limitHandler({ name: 'api', plan: 'user.plan', plans, spillway })
    spillway.setRules([{ kind: 'rate', resource: '*', limit: 1, ...override }])
    return spillway.rules().map(({ label, rule }) => `${rule.plan} ${label} ${rule.limit}`)
  }

  it.each([
    [{ name: 'api', plan: 'pro', window: '1s' }, DECLARED.with(2, 'pro api-1s 1')],
    [{ name: 'api', plan: 'pro', window: '1m' }, DECLARED.with(2, 'pro api 1')],
    [{ name: 'api', kind: 'concurrency' }, DECLARED.with(3, 'pro api-concurrency 1')],
    [MONTHLY, DECLARED.with(1, 'default monthly 1').with(4, 'pro monthly 1')],
    [{ name: 'api', plan: 'pro', unit: 'tokens', window: '1m' }, [...DECLARED, 'pro api 1']],
    [{ ...MONTHLY, plan: 'pro', dryRun: true }, [...DECLARED, 'pro monthly #2 1']],
  ])('%j changes only limits of its own kind, unit and plan', (override, expected) => {
    expect(after(override)).toEqual(expected)
  })

  it.each([
    [{ name: 'api', window: '1s' }, /matches limits that differ, in the plans 'default', 'pro'/],
    [{ name: 'api', window: '1s', plan: 'por' }, /in the plan 'por', and none has that name/],
    [{ name: 'monthly', period: 'month' }, /changes only a rate limit on requests/],
    [{ name: 'monthly', unit: 'tokens', window: '1m' }, /would remove a limit with a period/],
    [{ ...MONTHLY, period: 'day' }, /would remove a limit with a period/],
  ])('%j is refused', (override, message) => {
    expect(() => after(override)).toThrow(message)
  })

  it('shows once in a look-up where two limiters share it', async () => {
    const { spillway } = setUp()
    for (let i = 0; i < 2; i++) limitHandler({ name: 'api', by: 'user.id', plan: 'user.plan', plans, spillway })
    expect(await spillway.peek('acme')).toMatchObject([{ rule: 'api-1s' }, { rule: 'monthly' }])
  })

  it('is held to the same by a source over rules in code', async () => {
    const { spillway } = setUp([
      onJob({ ...MONTHLY, plan: 'default', limit: 1 }),
      onJob({ ...MONTHLY, plan: 'pro', limit: 2 }),
    ])
    const follow = (fields) => {
      const rules = [onJob({ ...MONTHLY, limit: 9, ...fields })]
      return spillway.follow({
        name: 'test',
        watch: async (listener) => (listener.update({ rules, version: '1' }), () => {}),
      })
    }
    await expect(follow({})).rejects.toThrow(/matches limits that differ/)
    await expect(follow({ plan: 'pro', period: undefined, window: '1s' })).rejects.toThrow(
      /would remove a limit with a period/,
    )
    await follow({ plan: 'pro' })
    expect(spillway.rules().map(({ rule }) => rule.limit)).toEqual([1, 9])
  })
})
