// A replay refuses what the live middleware refuses: for seeded traffic, and for the logs that real servers write.
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { Agent, request as httpRequest } from 'node:http'
import { connect } from 'node:net'
import { setTimeout } from 'node:timers/promises'
import { ManualClock, MemoryStore, Spillway } from '@spillway/core'
import { protect } from '@spillway/express'
import express from 'express'
import * as fc from 'fast-check'
import morgan from 'morgan'
import { pinoHttp } from 'pino-http'
import { NGINX, startNginx } from '../../../test/support/nginx'
import { describeWith } from '../../../test/support/programs'
import { freePort } from '../../../test/support/redis-server'
import { file, perClient, pino, recorder, replay, START, times } from './support'

const SEED = Number(process.env.SEED ?? 1)
const RUNS = Number(process.env.RUNS ?? 40)
const logger = { warn() {}, error: console.error }
const agent = new Agent({ keepAlive: true })
afterAll(() => agent.destroy())

async function send(port, { request, ...options }) {
  const [method, path] = request.split(' ')
  const [response] = await once(
    httpRequest({ host: '127.0.0.1', port, method, path, agent, ...options }).end(),
    'response',
  )
  await once(response.resume(), 'end')
  return response.statusCode
}

async function listen(app) {
  const server = app.listen(0, '127.0.0.1')
  await once(server, 'listening')
  const stop = () => {
    server.close().closeAllConnections()
    return once(server, 'close')
  }
  return { server, port: server.address().port, stop }
}

/** An engine, and what each of its rules has refused. */
function watchedEngine(options) {
  const events = []
  const engine = new Spillway({ logger, ...options }).on('blocked', (event) => events.push(event))
  return {
    engine,
    refusals: () => engine.rules().map(({ label }) => events.filter(({ rule }) => rule === label).length),
  }
}

describe('seeded traffic', () => {
  const RULES = [
    ...['sliding-window', 'fixed-window', 'token-bucket'].map((algorithm) => perClient(3, { window: '2s', algorithm })),
    perClient(2, { resource: 'GET /users/:id', window: '1s', algorithm: 'leaky-bucket', by: undefined }),
    perClient(2, { resource: 'GET /users/:id', window: '5s', by: 'param.id', overrides: { 7: 4 } }),
    perClient(2, { resource: 'POST /login', count: 'failures', banFor: ['2s', '1m'] }),
    perClient(4, { by: 'header.x-api-key', exempt: ['/login'] }),
    perClient(3, { by: 'query.q', ifMissing: 'skip', dryRun: true }),
    perClient(6, { window: undefined, period: 'hour' }),
    perClient(3, { resource: '/login', related: '/users/*', window: '2s', by: undefined }),
    { kind: 'concurrency', resource: '*', limit: 2, maxWait: '450ms' },
    { kind: 'concurrency', resource: '/users/*', limit: 2, fairBy: 'ip' },
    { kind: 'concurrency', resource: '*', limit: 1, by: 'ip' },
    { kind: 'breaker', resource: '*', maxErrors: 1, minCalls: 2, openFor: '1s' },
    { kind: 'breaker', resource: '/users/*', maxSlowRatio: 0.5, slowerThan: '500ms', minCalls: 2, openFor: '2s' },
    { kind: 'access', resource: '/login', deny: ['2001:db8::/48'] },
    { kind: 'system', maxConcurrency: 4 },
  ].map((rule, i) => ({ ...rule, name: `rule ${i}` }))

  const visit = fc.record({
    afterMs: fc.constantFrom(0, 0, 0, 100, 100, 300, 1_000, 61_000),
    client: fc.constantFrom('192.0.2.1', '192.0.2.1', '192.0.2.2', '2001:db8::1', '2001:db8::2', 'junk'),
    request: fc.constantFrom(
      'GET /users/7',
      'HEAD /Users/%37/',
      'GET /users/8?q=a',
      'POST /login',
      'POST /x/../login',
      'OPTIONS /users/7',
    ),
    key: fc.constantFrom('a', 'a', 'b', undefined),
    status: fc.constantFrom(200, 200, 401, 500),
    tookMs: fc.constantFrom(10, 110, 710, 1_510),
  })

  function trafficOf(visits) {
    let atMs = 0
    // The first has every field, so that the log can feed every rule.
    const first = { afterMs: 0, client: '192.0.2.1', request: 'GET /users/8?q=a', key: 'a', status: 200, tookMs: 10 }
    return [first, ...visits].map(({ afterMs, client, key, ...rest }) => {
      const preflight = rest.request.startsWith('OPTIONS') && {
        origin: 'https://a.example',
        'access-control-request-method': 'GET',
      }
      const headers = { 'x-forwarded-for': `6.6.6.6, ${client}`, ...(key && { 'x-api-key': key }), ...preflight }
      return { ...rest, atMs: (atMs += afterMs), ip: '127.0.0.1', headers }
    })
  }

  async function playLive(rules, traffic) {
    const clock = new ManualClock({ date: new Date(START) })
    const { engine, refusals } = watchedEngine({ rules, clock, store: new MemoryStore(clock) })
    const app = express()
      .use(protect(engine, { proxies: 1 }))
      .use((req, res) => {
        const { status, tookMs } = traffic[req.get('x-number')]
        clock.schedule(tookMs, () => res.sendStatus(status))
      })
    const { server, port, stop } = await listen(app)
    const answers = []
    for (const [i, { atMs, request, headers }] of traffic.entries()) {
      await clock.advance(atMs - clock.now())
      answers.push(send(port, { request, headers: { ...headers, 'x-number': i } }))
      await once(server, 'request')
    }
    await clock.advance('1h')
    const refused = (await Promise.all(answers)).filter((status, i) => status !== traffic[i].status).length
    await stop()
    return { refused, byRule: refusals() }
  }

  test('every rule refuses as many requests as it does live', async () => {
    const refusing = new Set()
    const scenario = [
      fc.subarray(RULES, { minLength: 1, maxLength: 4 }),
      fc.array(visit, { minLength: 30, maxLength: 40 }),
    ]
    const property = fc.asyncProperty(...scenario, async (rules, visits) => {
      const traffic = trafficOf(visits)
      // Lines are out of order, but for those of one time.
      const log = traffic.toSorted((one, other) => (one.atMs % 7) - (other.atMs % 7)).map(pino)
      const report = await replay(log, rules, '--proxies', '1')
      const byRule = report.rules.map(({ refused }) => refused)
      expect({ refused: report.refused, byRule }).toEqual(await playLive(rules, traffic))
      for (const { name, refused } of report.rules) if (refused > 0) refusing.add(name)
    })
    await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true })
    expect(refusing.size).toBeGreaterThan(RULES.length / 2)
  }, 600_000)
})

describe('real logs', () => {
  const RULES = [
    perClient(2, { name: 'login', resource: 'POST /login', window: '1h', count: 'failures' }),
    perClient(3, { name: 'user', resource: 'GET /users/:id', window: '1h', by: 'param.id' }),
    perClient(5, { name: 'agent', resource: '/users/*', window: '1h', by: 'header.user-agent', reveal: true }),
  ]
  const AGENT = 'a "quoted" \\ agent'

  function shop(...loggers) {
    const { engine, refusals } = watchedEngine({ rules: RULES })
    const app = express()
      .use(...loggers, protect(engine, { proxies: 0 }))
      .post('/login', (req, res) => res.sendStatus(req.query.password === 'right' ? 200 : 401))
      .get('/users/:id', (req, res) => res.send('user', req.log?.info('found the user')))
    return { app, refusals }
  }

  async function visitShop(port) {
    const requests = [
      ...['right', 'right', 'wrong', 'wrong', 'right'].map((password) => `POST /login?password=${password}`),
      ...times(8, (i) => `GET /users/${i < 4 ? 'a"b' : i}`),
    ]
    for (const request of requests) await send(port, { request, headers: { 'user-agent': AGENT } })
  }

  function expectSame(report, refusals) {
    expect(refusals()).toEqual([1, 1, 2])
    expect(report).toMatchObject({ requests: 13, refused: 4, rules: refusals().map((refused) => ({ refused })) })
    expect(report.rules.map(({ topClients }) => topClients[0].key)).toEqual(['127.0.0.1', 'a"b', AGENT])
  }

  test.each([
    ['morgan', (stream) => morgan('combined', { stream })],
    ['morgan with durations', (stream) => morgan(`${morgan.combined} :response-time ms`, { stream })],
    ['pino-http', (stream) => pinoHttp({}, stream)],
  ])('%s', async (_name, loggerOf) => {
    const stream = recorder()
    const { app, refusals } = shop(loggerOf(stream))
    const { port, stop } = await listen(app)
    await visitShop(port)
    await stop()
    expectSame(await replay(file(stream.text), RULES), refusals)
  })

  describeWith(NGINX, 'nginx', () => {
    test('its combined, main and JSON formats, with junk among the requests', async () => {
      const { app, refusals } = shop()
      const upstream = await listen(app)
      const json = ['msec', 'remote_addr', 'request_method', 'request_uri', 'status', 'request_time', 'http_user_agent']
      const formats = `
        log_format main '$remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent "$http_referer" '
          '"$http_user_agent" "$http_x_forwarded_for" $request_time';
        log_format json escape=json '{${json.map((name) => `"${name}":"$${name}"`)}}';`
      const logs = ['combined', 'main', 'json'].map((format) => ({ format, path: file('') }))
      const logging = logs.map(({ format, path }) => `access_log ${path} ${format};`).join(' ')
      const port = await freePort()
      const proxy = `location / { proxy_pass http://127.0.0.1:${upstream.port}; } location /ready { access_log off; return 204; }`
      const stopNginx = startNginx(`${formats} server { listen 127.0.0.1:${port}; ${logging} ${proxy} }`)
      try {
        const isReady = () => send(port, { request: 'GET /ready' }).catch(() => false)
        for (let attempt = 0; attempt < 500 && !(await isReady()); attempt++) await setTimeout(20)
        await visitShop(port)
        await once(
          connect(port, '127.0.0.1')
            .end(Buffer.of(0x16, 3, 1, 0xff, 0x22, 10))
            .resume(),
          'close',
        )
      } finally {
        await Promise.all([stopNginx(), upstream.stop()])
      }
      for (const { path } of logs) {
        const report = await replay(path, RULES)
        expectSame(report, refusals)
        expect(report.skippedLines).toMatchObject([{ reason: 'have no HTTP request', count: 1 }])
        expect(readFileSync(path, 'utf8').trim().split('\n')).toHaveLength(14)
      }
    })
  })
})
