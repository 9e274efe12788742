import { FRAMEWORKS, ROUTING } from './frameworks'
import { conformance, echoStatus, from, latch, until } from './site'

const LOGIN = { limit: 2, window: '15m', count: 'failures', banFor: '1h' }

function loginLimit(site, options = {}) {
  site.route('POST /login', site.limit({ ...LOGIN, ...options }), echoStatus)
  return (...statuses) => site.statuses(...statuses.map((status) => `POST /login?status=${status}`))
}

const retryAfter = async (site) => (await site.send('POST /login')).headers['retry-after']

conformance(FRAMEWORKS, {
  async 'wrong passwords earn a ban'(site) {
    expect(await loginLimit(site)(401, 401, 200)).toEqual([401, 401, 429])
    expect(await retryAfter(site)).toBe('3600')
  },

  async 'an outage behind the login uses up nothing'(site) {
    expect(await loginLimit(site)(502, 503, 504, 503, 200)).toEqual([502, 503, 504, 503, 200])
  },

  async 'a 500 keeps its charge, and earns no ban'(site) {
    const login = loginLimit(site)
    expect(await login(500, 500, 200, 200)).toEqual([500, 500, 429, 429])
    expect(await retryAfter(site)).toBe('900')
    await site.clock.advance('16m')
    expect(await login(200)).toEqual([200])
  },

  async 'a redirect that signs nobody in keeps its charge, earns no ban, and is warned of once'(site) {
    const login = loginLimit(site)
    expect(await login(302, 303, 302)).toEqual([302, 303, 429])
    await site.clock.advance('16m')
    expect(await login(200)).toEqual([200])
    expect(site.warnings.filter((line) => line.includes('WARN_SPILLWAY_REDIRECT_UNCLEAR'))).toHaveLength(1)
  },

  async 'a redirect of a GET is no failure'(site) {
    site.route('GET /', site.limit(LOGIN), echoStatus)
    expect(await site.repeat(3, '/?status=302')).toEqual([302, 302, 302])
  },

  async 'failed alone decides, when it is given'(site) {
    expect(await loginLimit(site, { failed: () => true })(503, 302, 200)).toEqual([503, 302, 429])
    expect(await retryAfter(site)).toBe('3600')
  },

  async 'logins that are still running keep another out for a second'(site) {
    const gate = latch()
    site.route('POST /login', site.limit(LOGIN), { handle: gate.wait })
    const running = [site.send('POST /login'), site.send('POST /login')]
    await until(() => gate.arrived === 2)
    expect(await retryAfter(site)).toBe('1')
    gate.open()
    await Promise.all(running)
    expect(await site.statuses('POST /login')).toEqual([200])
  },

  async 'a route rule that punishes is by address, unless by is empty'(site) {
    site.protect(
      [
        { kind: 'rate', resource: '/ban', limit: 1, window: '1m', banFor: '1h' },
        { kind: 'rate', resource: '/failures', limit: 1, window: '1m', count: 'failures' },
        { kind: 'rate', resource: '/shared', limit: 1, window: '1m', banFor: '1h', by: [] },
      ],
      { proxies: 1 },
    )
    const paths = ['/ban', '/failures', '/shared']
    for (const path of paths) site.route(`GET ${path}`, { handle: () => 401 })
    const others = []
    for (const path of paths) {
      expect(await site.repeat(2, [path, from('203.0.113.1')])).toEqual([401, 429])
      others.push(...(await site.statuses([path, from('203.0.113.2')])))
    }
    expect(others).toEqual([401, 401, 429])
  },

  async 'a limit by the body tells nothing of the account, unless headers asks'(site, { json }) {
    const options = { limit: 5, window: '1m', by: 'body.email' }
    site.use(json())
    site.route('POST /quiet', site.limit(options))
    site.route('POST /asked', site.limit({ ...options, headers: 'draft-10' }))
    const headerOf = async (line) => (await site.send(line, { json: { email: 'a@example.com' } })).headers.ratelimit
    expect(await headerOf('POST /quiet')).toBeUndefined()
    expect(await headerOf('POST /asked')).toMatch(/;r=4;/)
  },
})

/** A login form behind a session. The cookie names who is signed in, and the query who gives the right password. */
function sessionLogin(site, { step, setUser }, ...onRoute) {
  const restore = ({ subject }) => subject.headers.cookie === 'user=ann' && setUser(subject, { id: 'ann' })
  site.use(step(restore))
  site.route('POST /login', ...onRoute, {
    handle({ subject }) {
      if (subject.query.right) setUser(subject, { id: subject.query.right })
      return 302
    },
  })
  return (cookie, query = '') => site.repeat(3, [`POST /login${query}`, { headers: { cookie } }])
}

conformance(ROUTING, {
  async 'before the session, a right password from a browser with cookies is a success'(site, framework) {
    site.use(site.limit(LOGIN))
    expect(await sessionLogin(site, framework)('theme=dark', '?right=bob')).toEqual([302, 302, 302])
  },

  async 'before the session, a restored user is no success'(site, framework) {
    site.protect([{ kind: 'rate', resource: 'POST /login', ...LOGIN }])
    expect(await sessionLogin(site, framework)('user=ann')).toEqual([302, 302, 429])
  },

  async 'a redirect is a success if it signs a user in, and not for one who was signed in'(site, framework) {
    const login = sessionLogin(site, framework, site.limit(LOGIN))
    expect(await login('theme=dark', '?right=bob')).toEqual([302, 302, 302])
    expect(await login('user=ann', '?right=bob')).toEqual([302, 302, 302])
    expect(await login('user=ann')).toEqual([302, 302, 429])
  },
})
