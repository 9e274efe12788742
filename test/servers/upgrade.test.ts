import { once } from 'node:events'
import { connect } from 'node:net'
import { text } from 'node:stream/consumers'
import websocket from '@fastify/websocket'
import { createAdaptorServer, upgradeWebSocket } from '@hono/node-server'
import { BlockedError } from '@spillway/core'
import * as forNode from '@spillway/core/node'
import * as forExpress from '@spillway/express'
import * as forFastify from '@spillway/fastify'
import * as forHono from '@spillway/web/hono'
import express5 from 'express'
import express4 from 'express4'
import Fastify from 'fastify'
import { Hono } from 'hono'
import { WebSocket, WebSocketServer } from 'ws'
import { engine, Latch, onEnd, serve, statisticsOf, until } from './support'

const ONE = { limit: 1, window: '1m' }
const ONE_AT_A_TIME = { kind: 'concurrency', resource: '/chat', limit: 1 }

/** Resolves with the open socket, or with the answer that refused it. */
function dial(port, headers = {}, path = '/chat') {
  const socket = new WebSocket(`ws://127.0.0.1:${port}${path}`, { headers })
  return new Promise((resolve, reject) => {
    socket.on('open', () => resolve({ status: 101, socket })).on('error', reject)
    socket.on('unexpected-response', async (_, res) =>
      resolve({ status: res.statusCode, headers: res.headers, body: await text(res) }),
    )
  })
}

/** A server whose upgrades meet some middlewares in turn. */
async function chat(middlewares, { options = undefined, admit = undefined } = {}) {
  const wss = new WebSocketServer({ noServer: true })
  const { server, port } = await serve((_req, res) => res.end())
  const decisions = []
  server.on('upgrade', async (req, socket, head) => {
    let passed = true
    for (const middleware of middlewares) passed &&= await middleware.upgrade(req, socket, options)
    decisions.push(passed)
    if (passed && (admit?.(req, socket) ?? true))
      wss.handleUpgrade(req, socket, head, (ws) => ws.on('message', (data) => ws.send(data)))
  })
  return { port, decisions, dial: (headers?, path?) => dial(port, headers, path) }
}

function rawUpgrade(port) {
  const socket = connect(port, '127.0.0.1').on('error', () => {})
  socket.write('GET /chat HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n')
  return socket
}

describe.each([
  ['node:http', forNode],
  ['Express', forExpress],
])('upgrade on %s', (_, { rateLimit, protect, settle }) => {
  test('a refusal is answered on the socket, which is then closed', async () => {
    const { clock } = engine()
    const site = await chat([rateLimit({ ...ONE, name: 'chat', clock })])
    const { socket } = await site.dial()
    socket.send('hello')
    expect(String((await once(socket, 'message'))[0])).toBe('hello')
    const { status, headers, body } = await site.dial()
    expect([status, JSON.parse(body).status]).toEqual([429, 429])
    expect(headers).toMatchObject({ 'retry-after': '60', ratelimit: '"chat";r=0;t=60', connection: 'close' })
    expect(await text(rawUpgrade(site.port))).toMatch(/^HTTP\/1.1 429/)
    expect(site.decisions).toEqual([true, false, false])
  })

  test('a deny list holds, by the address that proxies gives', async () => {
    const { spillway } = engine([{ kind: 'access', resource: '/*', deny: ['203.0.113.7'] }])
    const site = await chat([protect(spillway, { proxies: 1 })])
    expect((await site.dial({ 'x-forwarded-for': '203.0.113.7' })).status).toBe(403)
    expect((await site.dial({ 'x-forwarded-for': '203.0.113.8' })).status).toBe(101)
  })

  test('an open socket holds its slot through a reload, and is neither response time nor load', async () => {
    const system = { kind: 'system', maxConcurrency: 1, maxResponseTime: '1s' }
    const { spillway, clock } = engine([ONE_AT_A_TIME, system])
    const site = await chat([protect(spillway)])
    const { socket } = await site.dial()
    await clock.advance('1h')
    spillway.setRules([system, ONE_AT_A_TIME])
    expect([(await site.dial()).status, (await site.dial({}, '/other')).status]).toEqual([429, 101])
    socket.close()
    await until(async () => (await site.dial()).status === 101)
    expect(statisticsOf(spillway).total.responseTime.sumMs).toBe(0)
    expect((await site.dial()).status).toBe(429)
  })

  test('a request that a later limiter refuses is counted once, and holds no slot', async () => {
    const { spillway } = engine([{ ...ONE_AT_A_TIME, limit: 2 }])
    const site = await chat([protect(spillway), rateLimit({ ...ONE, name: 'chat', spillway })])
    const statuses = [await site.dial(), await site.dial(), await site.dial()].map(({ status }) => status)
    expect(statuses).toEqual([101, 429, 429])
    expect(statisticsOf(spillway)).toMatchObject({ inFlight: 0, total: { admitted: 1, refusedByRule: { chat: 2 } } })
  })

  test.each(['end', 'resetAndDestroy'])('a client that leaves the queue by %s is dropped', async (leave) => {
    const { spillway } = engine([{ ...ONE_AT_A_TIME, maxWait: '1m' }])
    const site = await chat([protect(spillway)])
    const first = await site.dial()
    const waiting = rawUpgrade(site.port)
    await until(() => spillway.snapshot().queues.length === 1)
    waiting[leave]()
    await until(() => site.decisions.length === 2)
    const next = site.dial()
    await until(() => spillway.snapshot().queues.length === 1)
    first.socket.close()
    expect([(await next).status, site.decisions, statisticsOf(spillway).total.admitted]).toEqual([
      101,
      [true, false, true],
      2,
    ])
  })

  test('a reset while a callback is awaited neither ends the process nor leaks a slot', async () => {
    const { spillway } = engine([ONE_AT_A_TIME])
    const slow = new Latch()
    const site = await chat([protect(spillway, { skip: slow.wait })])
    const socket = rawUpgrade(site.port)
    await until(() => slow.arrived === 1)
    socket.resetAndDestroy()
    await until(() => site.decisions.length === 1)
    slow.open()
    await until(async () => (await site.dial()).status === 101)
    expect(site.decisions[0]).toBe(false)
  })

  test('a handshake that the app rejects is a failure, and one that it accepts is refunded at once', async () => {
    const admit = (req, socket) =>
      req.headers.authorization === 'right' || (socket.end('HTTP/1.1 401 Unauthorized\r\n\r\n'), false)
    const site = await chat([rateLimit({ ...ONE, count: 'failures' })], { admit })
    const statuses = []
    for (const authorization of ['right', 'right', 'wrong', 'right'])
      statuses.push((await site.dial({ authorization })).status)
    expect(statuses).toEqual([101, 101, 401, 429])
  })

  test('a callback that throws gets a 500, and is logged', async () => {
    const { logger, logged } = engine()
    const site = await chat([rateLimit({ ...ONE, logger, by: () => Promise.reject(new Error('no session')) })])
    expect(await site.dial()).toMatchObject({ status: 500, body: 'Internal Server Error' })
    expect([site.decisions, logged]).toEqual([[false], [expect.stringContaining('no session')]])
  })

  test('callbacks share locals, the query is read, and the request can be settled', async () => {
    const skip = (_req, res) => void (res.locals.tenant = 'acme')
    const limiter = rateLimit({ limit: 9, window: '1m', skip, by: ['query.room', (_req, res) => res.locals.tenant] })
    const site = await chat([limiter], { admit: (req) => void settle(req, 4) })
    await site.dial({}, '/chat?room=a')
    expect(await limiter.peek(['a', 'acme'])).toMatchObject([{ used: 4 }])
  })

  test.each([
    ['answers', (_req, res) => res.writeHead(418).end(), 418],
    ['lets it pass', (_req, _res, next) => next(), 101],
    ['hands on a BlockedError', (_req, _res, next, block) => next(new BlockedError(block)), 429],
    ['fails on the stand-in', (_req, res) => res.status(418).json({}), 429],
  ])('onBlocked that %s', async (_title, onBlocked, status) => {
    const site = await chat([rateLimit({ ...ONE, limit: 0, logger: engine().logger, onBlocked })])
    expect((await site.dial()).status).toBe(status)
  })
})

test.each([
  ['4', express4],
  ['5', express5],
])('with an app of Express %s, an upgrade follows its proxy setting and has its methods', async (_, express) => {
  const onBlocked = (req, res) => res.status(418).json({ ip: req.ip, agent: req.get('x-agent') })
  const site = await chat([forExpress.rateLimit({ ...ONE, onBlocked })], {
    options: { app: express().set('trust proxy', 'loopback') },
  })
  const via = (address) => site.dial({ 'x-forwarded-for': address, 'x-agent': 'a' })
  expect([(await via('203.0.113.7')).status, (await via('203.0.113.8')).status]).toEqual([101, 101])
  expect(await via('203.0.113.7')).toMatchObject({ status: 418, body: '{"ip":"203.0.113.7","agent":"a"}' })
})

test.each(
  Object.entries({
    async Fastify(spillway) {
      const app = Fastify()
      await app.register(websocket)
      app.addHook('onRequest', forFastify.protect(spillway)).get('/chat', { websocket: true }, () => {})
      onEnd(() => app.close())
      return (await app.ready()).server
    },
    Hono(spillway) {
      const app = new Hono().use(forHono.protect(spillway)).get(
        '/chat',
        upgradeWebSocket(() => ({})),
      )
      const server = new WebSocketServer({ noServer: true })
      return createAdaptorServer({ fetch: app.fetch, overrideGlobalObjects: false, websocket: { server } })
    },
  }),
)('a WebSocket route of %s holds its slot until the socket closes', async (_, make) => {
  const { spillway } = engine([ONE_AT_A_TIME, { kind: 'system', maxConcurrency: 1 }])
  const { port } = await serve(await make(spillway))
  const { socket } = await dial(port)
  expect(await dial(port)).toMatchObject({ status: 429, headers: { 'retry-after': '1' } })
  socket.close()
  await until(async () => (await dial(port)).status === 101)
})
