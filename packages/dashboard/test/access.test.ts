import { ConfigError } from '@spillway/core'
import { connectDashboard, dashboard } from '@spillway/dashboard'
import { apiAt, engine, mounted, TOKEN } from './support'

const JSON_BODY = { 'content-type': 'application/json' }
const BEARER = { authorization: `Bearer ${TOKEN}` }

const signIn = (url: string, token: string, headers = {}) =>
  fetch(`${url}/api/session`, {
    method: 'POST',
    headers: { ...JSON_BODY, ...headers },
    body: JSON.stringify({ token }),
  })
const sessionAt = async (url: string) => (await signIn(url, TOKEN)).headers.get('set-cookie')!.split(';')[0]!

it.each([
  ...['apps', 'forms', 'instances', 'charts', 'resources', 'callers', 'activity', 'call-tree', 'rules', 'history'].map(
    (path) => ['GET', path],
  ),
  ['PUT', 'rules'],
  ['POST', 'check'],
  ['POST', 'peek'],
  ['POST', 'reset'],
  ['GET', 'no-such-path'],
])('%s api/%s wants the token', async (method, path) => {
  const { url } = await mounted()
  expect((await fetch(`${url}/api/${path}?app=shop`, { method })).status).toBe(401)
  expect((await apiAt(url, 'wrong').send(method, path)).status).toBe(401)
})

it('gives a session that scripts cannot read, which ends after twelve hours or on signing out', async () => {
  const { url, clock, spillway } = await mounted()
  const status = async (cookie: string) => (await fetch(`${url}/api/apps`, { headers: { cookie } })).status
  const header = (await signIn(url, TOKEN)).headers.get('set-cookie')
  expect(header).toMatch(/HttpOnly; SameSite=Strict/)
  expect(header).not.toContain(TOKEN)

  const [first, second] = [await sessionAt(url), await sessionAt(url)]
  await fetch(`${url}/api/session`, { method: 'DELETE', headers: { cookie: first } })
  expect([await status(first), await status(second)]).toEqual([401, 200])
  // Closed, so that twelve hours pass without a report for each second.
  await spillway.close()
  await clock.advance('12h')
  expect(await status(second)).toBe(401)
})

it('allows ten guesses a minute by either door, and then refuses even the right token', async () => {
  const { url, api, clock } = await mounted()
  const cookie = await sessionAt(url)
  for (let i = 0; i < 5; i++) {
    expect((await signIn(url, `guess-${i}`)).status).toBe(401)
    expect((await apiAt(url, `other-${i}`).send('GET', 'apps')).status).toBe(401)
  }
  const refused = await signIn(url, TOKEN)
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '60'])
  expect((await api.send('GET', 'apps')).status).toBe(429)
  expect((await fetch(`${url}/api/apps`, { headers: { cookie } })).status).toBe(200)
  await clock.advance('61s')
  expect((await signIn(url, TOKEN)).status).toBe(200)
})

it('does not let a script with one stale token lock others out', async () => {
  const { url, api } = await mounted()
  for (let i = 0; i < 20; i++) await apiAt(url, 'stale').send('GET', 'apps')
  expect((await api.send('GET', 'apps')).status).toBe(200)
})

it.each([
  [{ ...JSON_BODY, 'sec-fetch-site': 'cross-site' }, 403],
  [{ ...JSON_BODY, 'sec-fetch-site': 'same-site' }, 403],
  [{ ...JSON_BODY, origin: 'http://127.0.0.1:1' }, 403],
  [{ ...JSON_BODY, origin: 'null' }, 403],
  [{ 'content-type': 'text/plain' }, 415],
  [{ ...JSON_BODY, 'sec-fetch-site': 'same-origin' }, 200],
])('answers a signed-in write with the headers %j by %d', async (headers, status) => {
  const { url, spillway } = await mounted()
  const response = await fetch(`${url}/api/rules?app=shop`, {
    method: 'PUT',
    headers: { ...headers, cookie: await sessionAt(url) },
    body: JSON.stringify({ rules: [{ kind: 'concurrency', resource: 'job', limit: 0 }], replaces: 'none' }),
  })
  expect([response.status, spillway.rules().length]).toEqual([status, status === 200 ? 1 : 0])
})

it('refuses a body that is too large, is not JSON, or has no rules in it', async () => {
  const { url, api } = await mounted()
  expect((await signIn(url, 'x'.repeat(5_000))).status).toBe(413)
  const broken = await fetch(`${url}/api/check?app=shop`, {
    method: 'POST',
    headers: { ...JSON_BODY, ...BEARER },
    body: '{',
  })
  expect(broken.status).toBe(400)
  expect((await api.send('PUT', 'rules', { replaces: 'none' })).status).toBe(400)
})

it('serves the page under a policy that allows only its own files', async () => {
  const { url } = await mounted()
  const page = await fetch(`${url}/`)
  expect(page.headers.get('content-security-policy')).toMatch(/^default-src 'none'.*frame-ancestors 'none'/)
  expect(page.headers.get('content-security-policy')).not.toMatch(/unsafe|\*|http/)
  expect(await page.text()).not.toMatch(/https?:/)
  expect((await fetch(`${url}/assets/..%2f..%2findex.js`)).status).toBe(404)
})

it.each([
  ['no token', (spillway) => dashboard(spillway, { token: undefined! }), /token/],
  ['an empty token', (spillway) => dashboard(spillway, { token: '' }), /token/],
  ['no engine', () => dashboard({ token: TOKEN } as never, undefined!), /Spillway engine/],
  ['a path with no slash', (spillway) => dashboard(spillway, { token: TOKEN, path: 'admin' }), /path/],
  ['a URL with no scheme', (spillway) => connectDashboard(spillway, { url: 'x:1', token: TOKEN, app: 'a' }), /url/],
])('throws a ConfigError for %s', (_title, make, message) => {
  expect(() => make(engine())).toThrow(ConfigError)
  expect(() => make(engine())).toThrow(message)
})
