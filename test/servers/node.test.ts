// What only `node:http`, Connect and Fastify have.
import { hasSubscribers } from 'node:diagnostics_channel'
import { Readable } from 'node:stream'
import * as forNode from '@spillway/core/node'
import * as forExpress from '@spillway/express'
import * as forFastify from '@spillway/fastify'
import connect from 'connect'
import express from 'express'
import Fastify from 'fastify'
import { engine, onEnd, serve, statisticsOf, statusesOf, until } from './support'

const ONE = { limit: 1, window: '1m' }
const statusesAt = (url, ...paths) => statusesOf((path) => fetch(url + path), ...paths)

describe('node:http and Connect', () => {
  test('a bare server counts by the query, and its handler reads the decision', async () => {
    const limit = forNode.rateLimit({ ...ONE, limit: 2, by: 'query.key' })
    const { url } = await serve((req, res) => limit(req, res, () => res.end(`${res.locals.rateLimit.remaining}`)))
    const padding = Array.from({ length: 1_500 }, (_, i) => `p${i}=`).join('&')
    expect(await (await fetch(`${url}/?key=a`)).text()).toBe('1')
    expect(await statusesAt(url, '/?key=%61', `/?${padding}&key=a`, '/?key=b')).toEqual([200, 429, 200])
  })

  test.each([forNode, forExpress])('under a mount, rules name the whole path', async ({ protect }) => {
    const { spillway } = engine(['/api', '/api/users/:id'].map((resource) => ({ kind: 'rate', resource, ...ONE })))
    const { url } = await serve(
      connect()
        .use('/api', protect(spillway))
        .use((_req, res) => res.end()),
    )
    expect(await statusesAt(url, '/api/users/1', '/API/users/2', '/api', '/api/', '/users/1')).toEqual([
      200, 429, 200, 429, 200,
    ])
  })

  test(`an Express app inside Connect follows its own proxy setting`, async () => {
    const app = express()
      .set('trust proxy', 1)
      .use(forExpress.rateLimit(ONE), (_req, res) => res.end())
    const { url } = await serve(
      connect()
        .use(forExpress.rateLimit({ ...ONE, limit: 9, proxies: 0 }))
        .use(app),
    )
    const via = (address) => fetch(url, { headers: { 'x-forwarded-for': address } })
    expect(await statusesOf(via, '203.0.113.7', '203.0.113.8', '203.0.113.7')).toEqual([200, 200, 429])
  })

  test('a request that is given new locals is still charged once, and can be settled', async () => {
    const limit = forExpress.rateLimit({ ...ONE, limit: 5 })
    const renewLocals = (_req, res, next) => ((res.locals = { title: 'Shop' }), next())
    const handle = async (req, res) => res.json(await forExpress.settle(req, 3))
    const { url } = await serve(express().use(limit, renewLocals, limit, handle))
    await fetch(url)
    expect(await limit.peek('127.0.0.1')).toMatchObject([{ remaining: 2 }])
  })

  test('a refusal is sent whole, whatever length earlier middleware has announced', async () => {
    const announce = (_req, res, next) => (res.setHeader('Content-Length', 2), next())
    const { url } = await serve(express().use(announce, forExpress.rateLimit(ONE), (_req, res) => res.end('ok')))
    await fetch(url)
    expect(await (await fetch(url)).json()).toMatchObject({ status: 429 })
  })

  test('a limit by resource warns that there are no routes', async () => {
    const { spillway, logged } = engine()
    const { url } = await serve(connect().use(forNode.rateLimit({ ...ONE, by: ['ip', 'resource'], spillway })))
    expect([await statusesAt(url, '/a', '/b'), logged[0]]).toEqual([[404, 429], expect.stringContaining('NO_ROUTES')])
  })
})

describe('Fastify', () => {
  const start = (options?) => {
    const app = Fastify({ forceCloseConnections: true, ...options })
    onEnd(() => app.close())
    return app
  }

  test(`a refusal goes through the app's hooks, and inject works`, async () => {
    const app = start()
    app.addHook('onSend', async (_request, reply) => void reply.header('x-sent', 'yes'))
    app.get('/', { onRequest: forFastify.rateLimit(ONE) }, (request) => request.rateLimit)
    expect((await app.inject('/')).json()).toMatchObject({ remaining: 0 })
    expect(await app.inject('/')).toMatchObject({ statusCode: 429, headers: { 'x-sent': 'yes' } })
  })

  test('under inject, a request is seen to end', async () => {
    const { spillway } = engine([{ kind: 'concurrency', resource: '/*', limit: 1 }])
    const app = start()
      .addHook('onRequest', forFastify.protect(spillway))
      .get('/', async () => 'ok')
    expect([(await app.inject('/')).statusCode, (await app.inject('/')).statusCode]).toEqual([200, 200])
    expect(statisticsOf(spillway)).toMatchObject({ inFlight: 0, total: { completed: 2 } })
  })

  test('onBlocked may return the reply', async () => {
    const onBlocked = (_request, reply) => reply.code(418).send({ slow: 'down' })
    const app = start().get('/', { onRequest: forFastify.rateLimit({ ...ONE, limit: 0, onBlocked }) }, () => 'ok')
    expect(await app.inject('/')).toMatchObject({ statusCode: 418, body: '{"slow":"down"}' })
  })

  test('a path ends at a semicolon if the router says so', async () => {
    const { spillway } = engine([{ kind: 'rate', resource: '/files/:name', by: 'param.name', ...ONE }])
    const app = start({ routerOptions: { useSemicolonDelimiter: true } })
    app.addHook('onRequest', forFastify.protect(spillway)).get('/files/:name', () => 'ok')
    expect([(await app.inject('/files/a;1')).statusCode, (await app.inject('/files/a;2')).statusCode]).toEqual([
      200, 429,
    ])
  })

  test('a web stream frees its slot when its client leaves', async () => {
    const { spillway } = engine([{ kind: 'concurrency', resource: '/*', limit: 1 }])
    const source = new Readable({ read() {} })
    source.push('first')
    const app = start()
      .addHook('onRequest', forFastify.protect(spillway))
      .get('/', () => Readable.toWeb(source))
    const response = await fetch(await app.listen({ host: '127.0.0.1', port: 0 }))
    expect(statisticsOf(spillway).inFlight).toBe(1)
    await response.body.cancel()
    await until(() => statisticsOf(spillway).inFlight === 0)
  })

  test('a login that never reaches its handler leaves nothing subscribed', async () => {
    const app = start().addHook('onRequest', forFastify.rateLimit({ ...ONE, count: 'failures' }))
    app.post(
      '/',
      {
        preHandler: async (_request, reply) =>
          reply.code(401).send(hasSubscribers('tracing:fastify.request.handler:start')),
      },
      () => 'ok',
    )
    const response = await fetch(await app.listen({ host: '127.0.0.1', port: 0 }), {
      method: 'POST',
      headers: { cookie: 'a=b' },
    })
    expect(await response.json()).toBe(true)
    await until(() => !hasSubscribers('tracing:fastify.request.handler:start'))
  })

  test('registered as a plugin, it says what to do', async () => {
    await expect(start().register(forFastify.rateLimit(ONE)).ready()).rejects.toThrow(/addHook/)
  })
})
