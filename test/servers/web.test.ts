// What only `@spillway/web` has, on handlers that are called directly, as users' own tests call them.
import { ConfigError } from '@spillway/core'
import { decisionOf, protect, rateLimit, settle } from '@spillway/web'
import * as forHono from '@spillway/web/hono'
import { Hono } from 'hono'
import { engine, Latch, statisticsOf, statusesOf, until } from './support'

const ONE = { limit: 1, window: '1m' }
const address = () => '203.0.113.7'
const ok = () => new Response('ok')
const get = (path = '/', init?) => new Request(`http://localhost${path}`, init)
const post = (body, headers?) => get('/', { method: 'POST', body, headers, duplex: 'half' })
const BY_IP = { kind: 'rate', resource: '/*', by: 'ip', ...ONE }

describe('what a Request does not tell', () => {
  test('a limit by address or by user needs its source', () => {
    for (const options of [ONE, { ...ONE, proxies: 0 }, { limits: [{ ...ONE, by: ['header.a', 'ip'] }] }]) {
      expect(() => rateLimit(options)).toThrow(ConfigError)
      expect(() => rateLimit(options)).toThrow(/address.*proxies/)
    }
    expect(() => rateLimit({ ...ONE, by: 'user.id' })).toThrow(/Set the user option/)
    expect(() => rateLimit({ address, plan: 'user.plan', plans: { default: [] } })).toThrow(/Set the user option/)
    expect(() => rateLimit({ ...ONE, adress: address })).toThrow(/Did you mean address/)
    expect(() => protect(engine([BY_IP]).spillway)).toThrow(ConfigError)
  })

  test('so does a rule that comes later, and a limit that a function gives', async () => {
    const { spillway } = engine()
    const handler = protect(spillway)(ok)
    expect(() => spillway.setRules([{ kind: 'access', resource: '/*', deny: ['203.0.113.7'] }])).toThrow(/address/)
    expect((await handler(get())).status).toBe(200)
    await expect(rateLimit({ limits: () => ONE })(ok)(get())).rejects.toThrow(ConfigError)
  })

  test('a refused limiter leaves nothing on its engine', () => {
    const { spillway } = engine()
    expect(() => rateLimit({ ...ONE, spillway })).toThrow(ConfigError)
    expect(spillway.rules()).toEqual([])
  })

  test('address is believed whatever the headers say, and one that gives none is warned of', async () => {
    const { spillway, logged } = engine([{ kind: 'access', resource: '/*', allow: ['203.0.113.7'] }])
    const handler = protect(spillway, { address: async (request) => request.headers.get('cf-connecting-ip') })(ok)
    const via = (headers) => handler(get('/', { headers: { 'cf-connecting-ip': '203.0.113.7', ...headers } }))
    expect(await statusesOf(via, { 'x-forwarded-for': '10.0.0.1' }, { 'x-real-ip': '10.0.0.1' })).toEqual([200, 200])
    expect(logged).toEqual([])
    expect([(await handler(get())).status, logged[0]]).toEqual([403, expect.stringContaining('BAD_ADDRESS')])
  })

  test('user is called once, and only where it is read', async () => {
    const user = jest.fn(async (request) => ({ id: request.headers.get('x-user') }))
    const { spillway } = engine([{ kind: 'rate', resource: '/me', by: 'user.id', ...ONE }])
    const handler = protect(spillway, { user })(rateLimit({ ...ONE, limit: 9, by: 'header.x-user', user })(ok))
    const as = (id) => handler(get('/me', { headers: { 'x-user': id } }))
    await handler(get('/other'))
    expect([await statusesOf(as, 'a', 'b', 'a'), user.mock.calls.length]).toEqual([[200, 200, 429], 3])
  })

  test('on Hono with no socket, a limit by address fails its request, and says what to give', async () => {
    const app = new Hono()
      .use(forHono.rateLimit(ONE))
      .get('/', ok)
      .onError((error, c) => c.text(error.message, 500))
    expect(await (await app.request('/')).text()).toMatch(/address.*proxies/)
    const env = { incoming: { socket: { remoteAddress: '203.0.113.7' } } }
    expect(await statusesOf(() => app.request('/', {}, env), 1, 2)).toEqual([200, 429])
  })
})

describe('a wrapped handler', () => {
  test('passes every argument on, to callbacks too', async () => {
    const skip = jest.fn()
    const handler = jest.fn(ok)
    const args = [get(), { params: Promise.resolve({ id: '7' }) }, 'third']
    const limit = rateLimit({ ...ONE, by: 'param.id', skip })
    await limit(handler)(...args)
    expect([skip.mock.calls, handler.mock.calls]).toEqual([[args], [args]])
    expect(await limit.peek('7')).toMatchObject([{ used: 1 }])
  })

  test('counts a Request each time that it is sent, in turn or at once', async () => {
    const handler = rateLimit({ ...ONE, limit: 3, address })(ok)
    const request = get()
    await handler(request)
    expect((await Promise.all([1, 2, 3].map(() => handler(request)))).map(({ status }) => status)).toEqual([
      200, 200, 429,
    ])
  })

  test('has a budget of its own by resource, whatever its paths', async () => {
    const limit = rateLimit({ ...ONE, by: ['ip', 'resource'], address })
    const [users, orders] = [limit(ok), limit(ok)]
    const answers = [await users(get('/users/1')), await orders(get('/orders')), await users(get('/users/2'))]
    expect(answers.map(({ status }) => status)).toEqual([200, 200, 429])
  })

  test('is labelled by the pattern of a rule', async () => {
    const { spillway } = engine([{ ...BY_IP, resource: 'GET /users/:id' }])
    await protect(spillway, { address })(ok)(get('/users/7'))
    expect(statisticsOf(spillway).resource).toBe('GET /users/:id')
  })

  test('copies a response whose headers are immutable', async () => {
    const redirect = () => Response.redirect('http://localhost/next', 307)
    const app = new Hono().use(forHono.rateLimit({ ...ONE, name: 'api', address })).get('/', redirect)
    for (const { status, headers } of [
      await rateLimit({ ...ONE, name: 'api', address })(redirect)(get()),
      await app.request('/'),
    ]) {
      expect([status, headers.get('location'), headers.get('ratelimit')]).toEqual([
        307,
        'http://localhost/next',
        '"api";r=0;t=60',
      ])
    }
  })

  test('frees its slot when it returns, though nobody reads the body', async () => {
    const handlers = [ok, () => Response.json({}), () => undefined, () => new Response(new Blob(['a']))]
    for (const handle of handlers) {
      const { spillway } = engine([{ kind: 'concurrency', resource: '/*', limit: 1 }])
      await protect(spillway)(handle)(get())
      await until(() => statisticsOf(spillway).inFlight === 0)
    }
    const handler = rateLimit({ concurrency: 1, address })(ok)
    expect(await statusesOf(() => handler(get()), 1, 2, 3)).toEqual([200, 200, 200])
  })

  test.each(['cancel', 'abort', 'HEAD'])('frees the slot of a stream on %s', async (how) => {
    const controller = new AbortController()
    const handler = rateLimit({ concurrency: 1, address })(() => new Response(new ReadableStream()))
    const response = await handler(get('/', { signal: controller.signal, method: how === 'HEAD' ? how : 'GET' }))
    if (how !== 'HEAD') expect((await handler(get())).status).toBe(429)
    if (how === 'cancel') await response.body.cancel()
    else controller.abort()
    expect((await handler(get())).status).toBe(200)
  })

  test(`takes what Next.js throws for a redirect or a 404 for no error`, async () => {
    const { spillway } = engine()
    for (const digest of ['NEXT_REDIRECT;replace;/a;b;307;', 'NEXT_HTTP_ERROR_FALLBACK;404', '1234']) {
      const thrown = Object.assign(new Error(), { digest })
      await expect(protect(spillway)(() => Promise.reject(thrown))(get())).rejects.toBe(thrown)
    }
    expect(statisticsOf(spillway).total).toMatchObject({ completed: 3, errors: 1 })
  })

  test('gives the handler its decision, and can be settled after its response', async () => {
    const limit = rateLimit({ ...ONE, limit: 9, address })
    const request = get()
    const response = await limit((it) => Response.json(decisionOf(it).remaining))(request)
    await settle(request, 5)
    expect([await response.json(), await limit.peek(address())]).toMatchObject([8, [{ used: 5 }]])
  })

  test('answers 499 to a client that leaves its queue', async () => {
    const slow = new Latch()
    const handler = rateLimit({ concurrency: 1, maxWait: '1m', address })(() => slow.wait().then(ok))
    const first = handler(get())
    const second = await handler(get('/', { signal: AbortSignal.timeout(1) }))
    slow.open()
    expect([(await first).status, second.status, slow.arrived]).toEqual([200, 499, 1])
  })
})

describe.each(
  Object.entries({
    Request: (options, handle) => rateLimit(options)(handle),
    Hono: (options, handle) => new Hono().post('/', forHono.rateLimit(options), (c) => handle(c.req)).fetch,
  }),
)('body.* on %s', (_, wrap) => {
  const BY_EMAIL = { ...ONE, by: 'body.email', address }
  const echo = async (request) => new Response(await request.text())
  const json = (padding = 0) => JSON.stringify({ padding: ' '.repeat(padding), email: 'a@example.com' })

  test('is one budget however it is sent, and the handler still gets the body', async () => {
    const handler = wrap(BY_EMAIL, echo)
    expect(await (await handler(post(json()))).text()).toBe(json())
    const form = new FormData()
    form.set('email', 'A@example.com')
    const asForm = { 'content-type': 'application/x-www-form-urlencoded' }
    const requests = [
      post(`\uFEFF${json()}`),
      post(form),
      post(new URLSearchParams({ email: 'a@example.com' })),
      post(json(), asForm),
      post('{"email":"decoy","x":"&email=a@example.com&"}', asForm),
      post('{"email":"b@example.com"}'),
    ]
    expect(await statusesOf(handler, ...requests)).toEqual([429, 429, 429, 429, 429, 200])
  })

  test('counts by address if it does not parse', async () => {
    expect(await statusesOf(wrap(BY_EMAIL, echo), post('{'), post('other'), post(undefined))).toEqual([200, 429, 429])
  })

  test('refuses a body past its bound, and stops reading it', async () => {
    let sent = 0
    const endless = new ReadableStream({
      pull: (controller) => controller.enqueue(new Uint8Array(((sent += 65_536), 65_536))),
    })
    const handle = jest.fn(echo)
    const response = await wrap(BY_EMAIL, handle)(post(endless))
    expect([response.status, (await response.json()).detail, handle.mock.calls]).toEqual([
      413,
      expect.stringContaining('1048576'),
      [],
    ])
    expect(sent).toBeLessThan(2 * 1024 * 1024)
    expect((await wrap({ ...BY_EMAIL, maxBody: '3MB' }, echo)(post(json(2_000_000)))).status).toBe(200)
  })

  test('lets such a body pass whole in a dry run', async () => {
    const response = await wrap({ ...BY_EMAIL, dryRun: true, logger: engine().logger }, echo)(post(json(2_000_000)))
    expect((await response.text()) === json(2_000_000)).toBe(true)
  })
})

test('on Hono, body.* reads a body that a validator has had', async () => {
  const validate = async (c, next) => (await c.req.json(), next())
  const app = new Hono().post('/', validate, forHono.rateLimit({ ...ONE, by: 'body.email' }), ok)
  const send = (email) => app.fetch(post(JSON.stringify({ email })))
  expect(await statusesOf(send, 'a', 'b', 'a')).toEqual([200, 200, 429])
})

test('on Hono, the route is that of the handler, past middleware and through sub-apps', async () => {
  const { spillway } = engine()
  const users = new Hono().onError((_error, c) => c.text('failed', 500))
  users.get('/*', (_c, next) => next()).get('/:id', ok)
  const app = new Hono().use(forHono.protect(spillway)).route('/users', users)
  await statusesOf((path) => app.request(path), '/users/1', '/users/2', '/missing')
  expect(
    spillway
      .snapshot()
      .resources.map(({ resource }) => resource)
      .sort(),
  ).toEqual(['(unmatched)', 'GET /users/:id'])
})

test('on Hono, a refusal does not keep the length that earlier middleware has announced', async () => {
  const announce = (c, next) => (c.header('Content-Length', '2'), next())
  const app = new Hono().use(announce, forHono.rateLimit({ ...ONE, address })).get('/', (c) => c.text('ok'))
  await app.request('/')
  const { status, headers } = await app.request('/')
  expect([status, headers.get('content-length')]).toEqual([429, null])
})
