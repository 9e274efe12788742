import { FRAMEWORKS, KOA, MIDDLEWARE } from './frameworks'
import { conformance, until } from './site'

const THROWN = [new Error('broken'), undefined, null, 'route', 'router', 0]
const throwers = (thrown) => [
  () => {
    throw thrown
  },
  () => Promise.reject(thrown),
]

/** The middleware that `make` builds around each kind of throwing callback must answer 500, and reach no handler. */
async function expectFailures(site, make) {
  const handle = jest.fn()
  const paths = THROWN.flatMap(throwers).map((callback, i) => {
    site.route(`GET /${i}`, make(callback), { handle })
    if (site.fallsThrough) site.route(`GET /${i}`, { handle })
    return `/${i}`
  })
  expect(await site.statuses(...paths)).toEqual(paths.map(() => 500))
  expect(site.errors.slice(0, 2)).toEqual([THROWN[0], THROWN[0]])
  expect(handle).not.toHaveBeenCalled()
}

const failing = (names, title, make) =>
  Object.fromEntries(
    names.map((name) => [
      `whatever the ${name} option of ${title} throws, its request fails`,
      (site, framework) => expectFailures(site, (callback) => make({ [name]: callback }, site, framework)),
    ]),
  )

conformance(FRAMEWORKS, {
  async 'a callback may return any thenable'(site) {
    const later = (value) => () => ({ then: (resolve) => void setImmediate(resolve, value) })
    site.route('GET /', site.limit({ skip: later(false), cost: later(2), limits: later([{ limit: 3, window: '1m' }]) }))
    expect(await site.repeat(2)).toEqual([200, 429])
  },
})

conformance(MIDDLEWARE, {
  ...failing(['onBlocked'], 'rateLimit', (option, site) => site.limit({ limit: 0, window: '1m', ...option })),
  ...failing(['caller'], 'protect', (option, site, { protect }) => protect(site.engine(), option)),

  'an onBlocked that throws after an awaited decision fails its request': (site) =>
    expectFailures(site, (onBlocked) => site.limit({ limit: 0, window: '1m', skip: async () => false, onBlocked })),

  async 'a failed option that throws is reported, and earns no refund'(site) {
    throwers(new Error('broken')).forEach((failed, i) =>
      site.route(`GET /${i}`, site.limit({ limit: 1, window: '1m', count: 'failures', failed })),
    )
    expect(await site.statuses('/0', '/0', '/1', '/1')).toEqual([200, 429, 200, 429])
    expect(site.faults).toEqual(Array(2).fill(expect.stringMatching(/the failed option threw .*broken/)))
  },
})

conformance(KOA, {
  async 'the middleware returns a promise whether it admits, refuses or fails'(site) {
    const outcomes = []
    const limiter = site.limit({ limit: 1, window: '1m', cost: ({ query }) => Number(query.cost) })
    site.use((ctx, next) => limiter(ctx, next).finally(() => outcomes.push(ctx.query.cost)))
    site.route('GET /')
    expect(await site.statuses('/?cost=1', '/?cost=1', '/?cost=x')).toEqual([200, 429, 500])
    expect(outcomes).toEqual(['1', '1', 'x'])
  },

  async 'later middleware that is no async function frees its place, whether it returns or throws'(site) {
    site.protect([{ kind: 'concurrency', resource: '*', limit: 1 }])
    site.use((ctx) => {
      if (ctx.query.fail) throw new Error('broken')
      ctx.body = 'ok'
    })
    expect(await site.statuses('/', '/?fail=1', '/')).toEqual([200, 500, 200])
  },

  async 'earlier middleware sees a refusal, and the status that it sets is the outcome'(site) {
    const seen = []
    site.use(async (ctx, next) => {
      await next()
      seen.push(ctx.status)
      if (ctx.status === 200) ctx.status = 401
    })
    site.route('GET /', site.limit({ limit: 1, window: '1m', count: 'failures' }))
    expect(await site.repeat(2)).toEqual([401, 429])
    await until(() => seen.length === 2)
    expect(seen).toEqual([200, 429])
  },
})
