import * as fc from 'fast-check'
import { EXPRESS, FRAMEWORKS, KOA, MOUNTING } from './frameworks'
import { conformance, figures, until } from './site'

const once = (resource, fields) => ({ kind: 'rate', resource, limit: 1, window: '1m', ...fields })
const labels = (spillway) => Object.keys(figures(spillway)).sort()

/** Pieces of a request target that some parser or router reads in a way of its own. */
const ODD_TARGET = fc
  .tuple(
    fc.constantFrom('', '', 'http://localhost', 'HTTP://user@localhost:80', 'http://localhost;x'),
    fc.constantFrom('/', '/', '//', '//a@b/'),
    fc.constantFrom('api', 'api', 'API', '%61pi'),
    fc.constantFrom('/', '/', '//', '\\', '//a@b/', "/'/x/", '/../', '/./'),
    fc.constantFrom('t/', 't/', "'/x/", '{}/xxx/', '../', '%2F/', ''),
    fc.constantFrom('login', 'login', 'LogIn', '%6cogin'),
    fc.constantFrom('', '', '/', '//', ';x', '.json'),
    fc.constantFrom('', '#', '#', '?a=/b', '?a#b'),
  )
  .map((pieces) => pieces.join(''))

/** With every request to a route refused, no spelling may reach its handler. */
async function expectNoWayIn(site, handle) {
  const statuses = await site.statuses(
    ...(await fc.sample(ODD_TARGET, { seed: 7, numRuns: 500 })),
    '/api//a@b/t/login#',
  )
  expect(handle.mock.calls.map(([{ subject }]) => subject.originalUrl)).toEqual([])
  expect(statuses).toContain(429)
  expect(statuses).not.toContain(500)
}

const CLOSED = [once('GET /api/:tenant/login', { limit: 0 })]

conformance(FRAMEWORKS, {
  'no odd target gets past a rule to a mounted router'(site) {
    const handle = jest.fn()
    site.protect(CLOSED)
    site.router('/api/:tenant', (tenant) => tenant.route('GET /login', { handle }))
    return expectNoWayIn(site, handle)
  },

  async 'HEAD is counted and labelled as GET, and other methods are not'(site) {
    const spillway = site.protect([once('GET /a', { limit: 2 })])
    site.route('GET /a')
    site.route('POST /a')
    expect(await site.statuses('/a', 'HEAD /a', '/a', 'POST /a')).toEqual([200, 200, 429, 200])
    expect(labels(spillway)).toEqual(['GET /a', 'POST /a'])
  },

  async 'thousands of ids are one resource, and the rule on another route still holds'(site) {
    const spillway = site.protect([once('GET /orders')])
    site.route('GET /users/:id')
    site.route('GET /orders')
    await site.open(...Array.from({ length: 10_000 }, (_, id) => `/users/${id}`))
    await until(() => figures(spillway)['GET /users/:id']?.total.completed === 10_000)
    expect(await site.repeat(2, '/orders')).toEqual([200, 429])
    expect(labels(spillway)).toEqual(['GET /orders', 'GET /users/:id'])
  },

  async 'a regex matches the whole path, in any letter case'(site) {
    site.protect([once({ regex: '/v[0-9]+/items' })])
    site.route('GET /:version/items')
    expect(await site.statuses('/v1/items', '/V2/Items/', '/beta/items')).toEqual([200, 429, 200])
  },
})

conformance(MOUNTING, {
  async 'a target that a mount would read in another way is answered with 400'(site) {
    site.protect([])
    site.subApp('/api', (api) => api.route('GET /:name'))
    expect(await site.statuses('/api//a@b/login#', '/api\\login#', "http://localhost/api/'")).toEqual([400, 400, 400])
    expect(await site.statuses("/api/o'brien", '/api/a@b#top', "/api/x?q='#", 'OPTIONS *')).toEqual([
      200, 200, 200, 404,
    ])
  },

  'no odd target gets past a rule to a sub-app'(site) {
    const handle = jest.fn()
    site.protect(CLOSED)
    site.subApp('/api', (api) => api.route('GET /:tenant/login', { handle }))
    return expectNoWayIn(site, handle)
  },

  'no odd target gets past a rule inside a sub-app'(site, { protect }) {
    const handle = jest.fn()
    site.subApp('/api', (api) => {
      api.use(protect(site.engine(CLOSED)))
      api.route('GET /:tenant/login', { handle })
    })
    return expectNoWayIn(site, handle)
  },

  async 'protect on a router goes by the full path'(site, { protect }) {
    const spillway = site.engine([once('GET /api/users/:id'), once('GET /users/:id', { limit: 0 })])
    site.router('/api', (api) => {
      api.use(protect(spillway))
      api.route('GET /users/:id')
    })
    expect(await site.statuses('/api/users/1', '/api/users/2')).toEqual([200, 429])
    expect(labels(spillway)).toEqual(['GET /api/users/:id'])
  },

  async 'a rule holds inside a sub-app, and lends it its pattern as a label'(site) {
    const spillway = site.protect([once('GET /admin/users/:id')])
    site.subApp('/admin', (admin) => admin.route('GET /users/:id'))
    expect(await site.statuses('/admin/users/1', '/admin/users/2')).toEqual([200, 429])
    expect(labels(spillway)).toEqual(['GET /admin/users/:id'])
  },

  async 'protect inside nested sub-apps goes by the full path, and not by routes outside them'(site, { protect }) {
    const spillway = site.engine([once('/a/b/users/*'), once('GET /users/:id', { limit: 0 })])
    site.route('GET /users/:id')
    site.subApp('/a', (a) =>
      a.subApp('/b', (b) => {
        b.route('GET /', protect(spillway))
        b.route('GET /users/:name', protect(spillway))
      }),
    )
    expect(await site.statuses('/a/b/users/1', '/a/b/users/..', '/a/b')).toEqual([200, 429, 200])
    expect(labels(spillway)).toEqual(['GET /a/b', 'GET /a/b/users/:name'])
  },

  async 'a catch-all that passes requests on does not swallow their labels'(site) {
    const spillway = site.protect([])
    site.passThrough()
    site.route('GET /users/:id')
    site.router('/api', (api) => {
      api.passThrough()
      api.route('POST /orders')
    })
    expect(await site.statuses('/users/1', 'POST /api/orders')).toEqual([200, 200])
    expect(labels(spillway)).toEqual(['GET /users/:id', 'POST /api/orders'])
  },

  async 'a parameter that does not decode is counted, and causes no server error'(site) {
    site.protect([once('/products/:id', { by: 'param.id' })])
    site.route('GET /products/:id')
    const [first, second] = await site.repeat(2, '/products/%E0%A4%A')
    expect(first).toBeLessThan(429)
    expect(second).toBe(429)
  },

  async 'routes under nested routers are labelled with their mounts, parameters included'(site) {
    const spillway = site.protect([once('GET /orgs/:org/teams/:team', { by: 'param.org' })])
    site.router('/orgs/:org', (org) =>
      org.router('/teams', (teams) => {
        teams.route('GET /')
        teams.route('GET /:id')
      }),
    )
    const paths = ['/orgs/a/teams/1', '/ORGS/a/teams/2', '/orgs/orgs/teams/1', '/orgs/c%20d/teams']
    expect(await site.statuses(...paths)).toEqual([200, 429, 200, 200])
    expect(labels(spillway)).toEqual(['GET /orgs/:org/teams', 'GET /orgs/:org/teams/:id'])
  },

  async 'a catch-all that answers is the label of what it answers'(site, { everything }) {
    const spillway = site.protect([])
    site.route(`GET ${everything}`)
    site.route('GET /never-reached')
    await site.statuses('/a/b', '/never-reached')
    expect(labels(spillway)).toEqual([`GET ${everything.replace(/^\*/, '/*')}`])
  },

  async 'a path that earlier middleware rewrites is counted as rewritten'(site, { step }) {
    site.use(step(({ subject }) => (subject.url = subject.url.replace('/v1', ''))))
    site.protect([once('/login')])
    site.route('GET /login')
    expect(await site.statuses('/v1/login', '/login')).toEqual([200, 429])
  },
})

conformance(EXPRESS, {
  async 'a sub-app without rules is labelled by its mount'(site) {
    const spillway = site.protect([])
    site.subApp('/admin', (admin) => admin.route('GET /users/:id'))
    site.route('GET /admin/outside')
    await site.statuses('/admin/users/1', '/admin/users/2', '/admin/outside')
    expect(labels(spillway)).toEqual(['GET /admin/*', 'GET /admin/outside'])
  },

  async 'protect inside a sub-app whose mount has a parameter finds its routes'(site, { protect }) {
    const spillway = site.engine()
    site.subApp('/tenants/:tenant', (tenant) => {
      tenant.use(protect(spillway))
      tenant.route('GET /users/:id')
    })
    await site.statuses('/tenants/a/users/1', '/tenants/a-much-longer-name/users/2')
    expect(labels(spillway)).toEqual(['GET /tenants/:tenant/users/:id'])
  },

  async 'routers mounted at the root, or at a list of paths, keep their labels'(site) {
    const spillway = site.protect([])
    site.router('/', (root) => root.route('GET /'))
    site.router(['/a', '/b/'], (aliased) => aliased.route('GET /items'))
    await site.statuses('/', '/a/items', '/b/items')
    expect(labels(spillway)).toEqual(['GET /', 'GET /a/items', 'GET /b/items'])
  },

  async 'the values of a mount that is a regex make no labels'(site) {
    const spillway = site.protect([])
    site.router(/^\/v\d+/, (version) => version.route('GET /items'))
    site.router('/shop-:name', (shop) => shop.route('GET /cart'))
    expect(await site.statuses('/v1/items', '/v2/items', '/shop-a/cart', '/shop-b/cart')).toEqual([200, 200, 200, 200])
    expect(labels(spillway)).toEqual(expect.arrayContaining(['GET /*/items']))
    expect(labels(spillway)).toHaveLength(2)
  },
})

conformance(KOA, {
  async 'an app without a router is labelled by the patterns of its rules'(site) {
    const spillway = site.protect([once('/users/:id')])
    site.use((ctx) => (ctx.body = 'ok'))
    expect(await site.statuses('/users/1', '/users/2', '/other')).toEqual([200, 429, 200])
    expect(labels(spillway)).toEqual(['(unmatched)', '/users/:id'])
  },
})
