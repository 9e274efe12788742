import { createLimiter, ManualClock } from '@spillway/core'
import { ALGORITHMS } from '@spillway/core/store'
import { closeAll } from '../../packages/redis/test/support/clients'
import { admitted } from '../../packages/redis/test/support/stores'
import { until } from '../support/redis-server'
import { describeEachStore } from '../support/shared-stores'

const MONTHLY = { name: 'monthly', unit: 'tokens', limit: 1_000, period: 'month' }
const tokens = (amount) => ({ tokens: amount })

/** For each period and calendar: a date, and the ends of the periods from there on. */
const CALENDARS = [
  ['month ends', 'month', {}, '2027-12-31T23:59:59Z', ['2028-01-01T00:00Z', '2028-02-01T00:00Z', '2028-03-01T00:00Z']],
  [
    'an anchor on the 31st',
    'month',
    { anchor: '2026-12-31T09:30:00Z' },
    '2027-01-31T09:30Z',
    ['2027-02-28T09:30Z', '2027-03-31T09:30Z', '2027-04-30T09:30Z'],
  ],
  [
    'a leap year',
    'month',
    { anchor: new Date('2027-08-31Z') },
    '2028-02-01T00:00Z',
    ['2028-02-29T00:00Z', '2028-03-31T00:00Z'],
  ],
  [
    'an anchor on a leap day',
    'year',
    { anchor: '2024-02-29' },
    '2026-06-01T00:00Z',
    ['2027-02-28T00:00Z', '2028-02-29T00:00Z'],
  ],
  [
    'a day of 23 hours',
    'day',
    { timeZone: 'America/New_York' },
    '2027-03-13T12:00Z',
    ['2027-03-14T05:00Z', '2027-03-15T04:00Z', '2027-03-16T04:00Z'],
  ],
  [
    'a day of 25 hours',
    'day',
    { timeZone: 'Europe/Berlin' },
    '2027-10-30T12:00Z',
    ['2027-10-30T22:00Z', '2027-10-31T23:00Z'],
  ],
  [
    'a time of day that is skipped',
    'day',
    { timeZone: 'Europe/Berlin', anchor: '2027-01-01T02:30' },
    '2027-03-27T12:00Z',
    ['2027-03-28T01:30Z', '2027-03-29T00:30Z'],
  ],
  [
    'a time of day that comes twice',
    'day',
    { timeZone: 'Europe/Berlin', anchor: '2027-01-01T02:30' },
    '2027-10-30T12:00Z',
    ['2027-10-31T00:30Z', '2027-11-01T01:30Z'],
  ],
  [
    'an hour that comes twice',
    'hour',
    { timeZone: 'America/New_York' },
    '2027-11-07T04:30Z',
    ['2027-11-07T05:00Z', '2027-11-07T06:00Z', '2027-11-07T07:00Z'],
  ],
  [
    'a half-hour offset',
    'hour',
    { timeZone: 'asia/kolkata' },
    '2027-01-01T18:00Z',
    ['2027-01-01T18:30Z', '2027-01-01T19:30Z'],
  ],
  [
    'weeks from Monday',
    'week',
    { timeZone: 'Australia/Adelaide' },
    '2027-03-31T00:00Z',
    ['2027-04-04T14:30Z', '2027-04-11T14:30Z'],
  ],
]

describeEachStore('quotas on', ({ newCounts, setDown }) => {
  afterEach(async () => {
    await setDown?.(false)
    await closeAll()
  })

  /** An app with some limits. Each of its instances has a store of its own, and a date that may be off. */
  function appWith(options, date = '2027-01-15T00:00:00Z') {
    const clock = new ManualClock({ date })
    const openStore = newCounts(clock)
    const [notices, log] = [[], []]
    const logger = { warn: (line) => log.push(line), error: (line) => log.push(line) }
    const instance = (offsetMs = 0) => {
      const store = openStore()
      const statuses = []
      store.watch?.(({ status }) => statuses.push(status))
      const skewed = {
        now: () => clock.now(),
        date: () => clock.date() + offsetMs,
        schedule: clock.schedule.bind(clock),
      }
      const limiter = createLimiter({
        name: 'api',
        store,
        clock: skewed,
        logger,
        onQuota: (it) => notices.push(it),
        ...options,
      })
      return Object.assign(limiter, {
        is: (status) => until(() => statuses.at(-1) === status),
        stop: () => setDown && store.close(),
        row: async (key = 'acme', lookUp = {}) => [await limiter.peek(key, lookUp)].flat().at(-1),
      })
    }
    return {
      clock,
      notices,
      log,
      instance,
      api: instance(),
      goTo: (to) => clock.advance(Date.parse(to) - clock.date()),
    }
  }
  const monthly = (fields = {}, date?) => appWith({ limits: [{ ...MONTHLY, ...fields }] }, date)

  it('admits exactly the quota among instances, and announces each share once', async () => {
    const { instance, notices } = monthly({ notifyAt: [1, 0.8] })
    const apis = [instance(), instance(), instance()]
    expect(await admitted(150, (i) => apis[i % 3].take('acme', tokens(10)))).toBe(100)
    const resetsAt = new Date('2027-02-01Z')
    const notice = { rule: 'monthly', key: 'acme', unit: 'tokens', limit: 1_000, resetsAt }
    expect(notices.toSorted((one, other) => one.share - other.share)).toEqual([
      { ...notice, share: 0.8, used: 800 },
      { ...notice, share: 1, used: 1_000 },
    ])
    expect(await apis[0].row()).toMatchObject({ allowed: false, used: 1_000, unit: 'tokens', resetsAt })
  })

  it('has used the sum of the true costs, through running totals and restarts', async () => {
    const { instance } = monthly({ limit: 1_000_000 })
    let sum = 0
    for (let restart = 0; restart < 3; restart++) {
      const apis = [instance(), instance()]
      await admitted(40, async (i) => {
        const entry = await apis[i % 2].enter('acme', { cost: tokens((i * 37) % 100) })
        const totals = [(i * 53) % 200, (i * 29) % 300, (i * 71) % 150].slice(0, i % 4)
        sum += totals.at(-1) ?? (i * 37) % 100
        if (i % 3 === 0) entry.exit()
        for (const total of totals) await (i % 5 === 0 ? void entry.settle(tokens(total)) : entry.settle(tokens(total)))
        return entry
      })
      for (const api of apis) await api.stop()
    }
    expect((await instance().row()).used).toBe(sum)
  })

  it('lets no large calls slip through together, and refuses later ones for their debt', async () => {
    const { api, goTo } = monthly()
    const entries = await Promise.all([0, 1, 2, 3, 4].map(() => api.enter('acme', { cost: tokens(400) })))
    const running = entries.filter(({ blocked }) => !blocked)
    expect(running).toHaveLength(2)
    expect(entries[4].blocked).toMatchObject({ retryAfterMs: 17 * 86_400_000, limit: { reason: 'spent' } })
    expect((await api.enter('acme', { cost: tokens(1_001) })).blocked).toMatchObject({
      retryAfterMs: Infinity,
      limit: { reason: 'too-large' },
    })
    await running[0].settle(tokens(0))
    await running[1].settle(tokens(1_500))
    expect([await api.row(), await api.take('acme')]).toMatchObject([
      { used: 1_500, remaining: 0 },
      { allowed: false, rule: 'monthly' },
    ])
    await goTo('2027-02-01Z')
    expect(await api.take('acme', tokens(1_000))).toMatchObject({ allowed: true })
  })

  it.each(ALGORITHMS)('settles a %s: less goes back, and more is debt from now', async (algorithm) => {
    const noQueue = algorithm === 'leaky-bucket' && { maxWait: '0s' }
    const { api, clock } = appWith({ unit: 'tokens', limit: 100, window: '100s', algorithm, ...noQueue })
    const entry = await api.enter('acme', { cost: tokens(60) })
    await entry.settle(tokens(20))
    expect((await api.row()).used).toBe(20)
    await entry.settle(tokens(150))
    expect(await api.row()).toMatchObject({ allowed: false, used: 150 })
    await entry.settle(tokens(10))
    expect((await api.row()).used).toBe(10)
    await api.record('acme', tokens(140))
    await clock.advance('40s')
    expect((await api.take('acme')).allowed).toBe(false)
    await clock.advance('110s')
    expect((await api.take('acme')).allowed).toBe(true)
  })

  it('counts what is settled late in a window from then', async () => {
    const { api, clock } = appWith({ unit: 'tokens', limit: 100, window: '1m' })
    const entry = await api.enter('acme', { cost: tokens(10) })
    await clock.advance('50s')
    await entry.settle(tokens(40))
    await clock.advance('20s')
    expect((await api.row()).used).toBe(30)
  })

  it('refunds what was settled when a rule counts only successes, and keeps it otherwise', async () => {
    const { api } = monthly({ count: 'successes' })
    const [failed, done] = [
      await api.enter('acme', { cost: tokens(50) }),
      await api.enter('acme', { cost: tokens(50) }),
    ]
    await failed.settle(tokens(200))
    failed.exit(new Error('failed'))
    done.exit()
    await failed.settle(tokens(300))
    await done.settle(tokens(30))
    await until(async () => (await api.row()).used === 30)
  })

  it.each(CALENDARS)('goes by the calendar through %s', async (_, period, calendar, date, ends) => {
    const own = appWith({ limit: 1, period, ...calendar }, date)
    const given = appWith({ limit: 1, period }, date)
    for (const [{ api, clock }, options] of [
      [own, {}],
      [given, { calendar }],
    ]) {
      for (const end of ends) {
        expect(await api.take('acme', 1, options)).toMatchObject({ allowed: true })
        expect((await api.row()).resetsAt).toEqual(new Date(end))
        await clock.advance(Date.parse(end) - clock.date() - 1)
        expect(await api.take('acme', 1, options)).toMatchObject({ allowed: false, retryAfterMs: 1 })
        await clock.advance(1)
      }
    }
  })

  it('settles a call in the period in which it began', async () => {
    const { api, goTo } = monthly({}, '2027-01-31T23:59Z')
    const [more, less] = [await api.enter('acme'), await api.enter('acme', { cost: tokens(500) })]
    await goTo('2027-02-01T00:01Z')
    await more.settle(tokens(100))
    await api.take('acme', tokens(7))
    await Promise.all([more.settle(tokens(900)), less.settle(tokens(0))])
    expect((await api.row()).used).toBe(7)
  })

  it('gives no second quota where clocks differ', async () => {
    const { instance, clock } = monthly({}, '2027-01-31T23:59:50Z')
    const apis = [instance(4_000), instance(-4_000)]
    let total = 0
    for (let second = 0; second < 20; second++) {
      total += await admitted(30, (i) => apis[i % 2].take('acme', tokens(100)))
      await clock.advance('1s')
    }
    expect(total).toBe(20)
  })

  it('gives a client nothing for changing its time zone or anchor', async () => {
    const { api, clock } = appWith({ limit: 1, period: 'day' })
    const ends = []
    for (let hour = 0; hour < 96; hour++) {
      const calendar = hour % 2 ? { timeZone: `Etc/GMT+${hour % 12}` } : { anchor: new Date(clock.date() + 1_000) }
      if ((await api.take('acme', 1, { calendar })).allowed) ends.push((await api.row()).resetsAt)
      await clock.advance('1h')
    }
    expect(ends.length).toBeGreaterThan(1)
    for (let i = 1; i < ends.length; i++) expect(ends[i] - ends[i - 1]).toBeGreaterThanOrEqual(86_400_000)
  })

  it('applies a changed calendar from the next period, or at once after a reset', async () => {
    const { api, goTo } = monthly()
    const calendar = { anchor: '2026-05-10' }
    const endFor = async () => (await api.take('acme', tokens(1), { calendar })) && (await api.row()).resetsAt
    await api.take('acme', tokens(1))
    expect(await endFor()).toEqual(new Date('2027-02-01Z'))
    await goTo('2027-02-02Z')
    expect(await endFor()).toEqual(new Date('2027-03-10Z'))
    const entry = await api.enter('acme', { cost: tokens(100) })
    await api.reset('acme')
    expect(await endFor()).toEqual(new Date('2027-02-10Z'))
    await entry.settle(tokens(500))
    await entry.settle(tokens(0))
    expect((await api.row()).used).toBe(1)
  })

  it('keeps what was used through a change of plan, either way', async () => {
    const limit = (size) => [{ ...MONTHLY, limit: size, notifyAt: [0.8] }]
    const { api, notices } = appWith({ plans: { default: limit(100), pro: limit(1_000) } })
    await api.take('acme', tokens(90))
    await api.take('acme', tokens(400), { plan: 'pro' })
    expect(await api.row('acme', { plan: 'pro' })).toMatchObject({ used: 490, remaining: 510 })
    expect(await api.take('acme', tokens(1), { plan: 'gone' })).toMatchObject({ allowed: false, limit: 100 })
    await api.take('acme', tokens(400), { plan: 'pro' })
    expect(notices.map(({ limit, used }) => [limit, used])).toEqual([
      [100, 90],
      [1_000, 890],
    ])
  })

  it('announces 1 at the first refusal, and a share again only under a new limit', async () => {
    const { api, notices } = monthly({ notifyAt: [0.5, 1] })
    const entry = await api.enter('acme', { cost: tokens(600) })
    await entry.settle(tokens(400))
    for (const cost of [5_000, 200, 700, 700]) await api.take('acme', tokens(cost))
    await api.credit('acme', 1_000)
    await api.take('acme', tokens(700))
    expect(notices.map(({ share, used, limit }) => [share, used, limit])).toEqual([
      [0.5, 600, 1_000],
      [1, 600, 1_000],
      [0.5, 1_300, 2_000],
    ])
  })

  it('applies a credit once, on every instance, for its period alone', async () => {
    const { instance, goTo } = monthly()
    const apis = [instance(), instance()]
    await admitted(4, (i) => apis[i % 2].take('acme', tokens(1_000)))
    const send = (i = 0) => apis[i % 2].credit('acme', 500, { rule: 'monthly', id: 'invoice-1' })
    expect((await Promise.all([0, 1, 2, 3].map(send))).filter(({ applied }) => applied)).toHaveLength(1)
    expect(await admitted(8, (i) => apis[i % 2].take('acme', tokens(100)))).toBe(5)
    await goTo('2027-02-28T23:59Z')
    await apis[0].take('acme')
    await apis[0].reset('acme')
    expect([await send(), (await apis[1].row()).limit]).toEqual([{ applied: false }, 1_000])
  })

  it('keeps a credit for the next period to open, however late that is', async () => {
    const { api, goTo } = monthly({ limit: 0 })
    expect(await api.take('acme')).toMatchObject({ allowed: false, retryAfterMs: Infinity })
    await api.credit('acme', 300, { id: 1 })
    await api.credit('acme', 200, { id: 2 })
    await goTo('2029-06-15Z')
    expect(await api.credit('acme', 200, { id: 2 })).toEqual({ applied: false })
    expect(await admitted(9, () => api.take('acme', tokens(100)))).toBe(5)
  })

  it('refuses more ids than it keeps', async () => {
    const { api } = monthly()
    for (let from = 0; from < 1_000; from += 50) await admitted(50, (i) => api.credit('acme', 1, { id: from + i }))
    await expect(api.credit('acme', 1, { id: 'more' })).rejects.toMatchObject({ code: 'ERR_SPILLWAY_TOO_LARGE' })
    expect((await api.row()).limit).toBe(2_000)
  })

  it('spoils no count for a bad cost, time zone or anchor', async () => {
    const { api, log, clock } = monthly()
    for (const cost of [NaN, -1, '5', null, [5], new Map(), tokens(NaN), tokens(undefined), tokens({ total: 5 })]) {
      await expect(api.take('acme', cost)).rejects.toMatchObject({ code: 'ERR_SPILLWAY_INVALID_COST' })
    }
    await expect(api.credit('acme', -1)).rejects.toMatchObject({ code: 'ERR_SPILLWAY_INVALID_COST' })
    const entry = await api.enter('acme', {
      cost: tokens(5),
      calendar: { timeZone: 'Mars/Olympus', anchor: 1_800_000_000 },
    })
    for (const cost of [NaN, undefined, tokens(-1), tokens(1e300), tokens('7')]) await entry.settle(cost)
    await clock.advance('1s')
    expect(await api.row()).toMatchObject({ used: 5, resetsAt: new Date('2027-02-01Z') })
    expect(log).toEqual([
      expect.stringMatching(/'Mars\/Olympus' is not the IANA name/),
      expect.stringMatching(/1800000000 is not a Date, or ISO text/),
      expect.stringMatching(/settle ignored an invalid amount.*not NaN/),
    ])
  })

  it('bans by hand in every plan, and lifts that with no refill', async () => {
    const { instance, clock } = appWith({ plans: { default: [{ limit: 1_000, window: '1s' }], pro: [MONTHLY] } })
    const [one, other] = [instance(), instance()]
    await one.take('acme', tokens(10), { plan: 'pro' })
    await one.ban('acme', '1h')
    await clock.advance('30m')
    for (const plan of ['pro', undefined])
      expect(await other.take('acme', 1, { plan })).toMatchObject({ allowed: false, retryAfterMs: 1_800_000 })
    await one.ban('acme', '0s')
    await until(async () => (await other.take('acme', 1, { plan: 'pro' })).allowed)
    expect((await other.row('acme', { plan: 'pro' })).used).toBe(10)
  })

  it('makes each further ban longer, until the key has stayed unbanned for the longest', async () => {
    const { api, clock } = appWith({ limit: 1, window: '1s', banFor: ['1m', '10m', '1h'] })
    const bans = []
    for (const thenMs of [0, 0, 3_599_000, 3_600_000, 0]) {
      await api.take('acme')
      bans.push((await api.take('acme')).retryAfterMs / 60_000)
      await clock.advance(bans.at(-1) * 60_000 + thenMs)
    }
    expect(bans).toEqual([1, 10, 60, 60, 1])
  })

  if (!setDown) return

  it('writes back what was admitted and settled in an outage, and announces it once', async () => {
    const { instance, notices } = monthly({ notifyAt: [0.5] })
    const apis = [instance(), instance()]
    const before = await Promise.all(apis.map((api) => api.enter('acme', { cost: tokens(100) })))
    await setDown(true)
    const during = await Promise.all(apis.map((api) => api.enter('acme', { cost: tokens(100) })))
    await Promise.all(apis.map((api) => api.is('down')))
    await Promise.all([
      before[0].settle(tokens(10)),
      before[1].settle(tokens(300)),
      during[0].settle(tokens(250)),
      during[1].settle(tokens(40)),
    ])
    await expect(apis[0].credit('acme', 50, { id: 'a' })).rejects.toThrow(/has not confirmed the credit/)
    expect([(await apis[1].take('acme', tokens(700))).allowed, notices]).toEqual([false, []])
    await setDown(false)
    await Promise.all(apis.map((api) => api.is('up')))
    expect(await apis[0].credit('acme', 50, { id: 'a' })).toEqual({ applied: true })
    await Promise.all([during[0].settle(tokens(200)), during[1].settle(tokens(45))])
    expect(await instance().row()).toMatchObject({ used: 555, limit: 1_050 })
    expect(notices.map(({ limit }) => limit)).toEqual([1_000, 1_050])
  })

  it('writes an outage back to the periods that it spanned', async () => {
    const { api, instance, goTo } = monthly({}, '2027-01-31T23:59Z')
    await api.take('acme', tokens(1))
    await setDown(true)
    await api.take('acme', tokens(999))
    await api.is('down')
    await goTo('2027-02-01T00:01Z')
    expect(await admitted(3, () => api.take('acme', tokens(400)))).toBe(2)
    await setDown(false)
    await instance().take('acme', tokens(5))
    await api.is('up')
    await until(async () => (await api.row()).used === 805)
  })

  it('honours a credit and a ban in an outage, and writes the ban back', async () => {
    const { api, instance } = monthly()
    await api.take('acme', tokens(1_000))
    await api.credit('acme', 200)
    await setDown(true)
    expect(await admitted(3, () => api.take('acme', tokens(100)))).toBe(2)
    expect(await api.row('bob')).toMatchObject({ approximate: true })
    await api.ban('bob', '1h')
    expect((await api.take('bob')).allowed).toBe(false)
    await setDown(false)
    await api.is('up')
    expect(await instance().take('bob')).toMatchObject({ allowed: false, retryAfterMs: 3_600_000 })
  })
})
