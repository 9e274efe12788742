import websocket from '@fastify/websocket'
import { dashboard } from '@spillway/dashboard'
import { protect, rateLimit } from '@spillway/fastify'
import Fastify from 'fastify'
import { engine, onEnd, serve, until } from './support'

const ONE = { limit: 1, window: '1m' }

async function appWith(hook) {
  const app = Fastify()
  onEnd(() => app.close())
  await app.register(websocket)
  app.addHook('onRequest', hook)
  app.get('/', async () => 'ok')
  app.get('/chat', { websocket: true }, (socket) => socket.on('message', () => socket.terminate()))
  await app.ready()
  return app
}

describe('injectWS, whose request has no socket', () => {
  test('is limited', async () => {
    const app = await appWith(rateLimit({ ...ONE, logger: engine().logger }))
    ;(await app.injectWS('/chat')).terminate()
    await expect(app.injectWS('/chat')).rejects.toThrow('429')
  })

  test('holds a slot until it closes', async () => {
    const { spillway } = engine([{ kind: 'concurrency', resource: '/chat', limit: 1 }])
    const app = await appWith(protect(spillway))
    const first = await app.injectWS('/chat')
    await expect(app.injectWS('/chat')).rejects.toThrow(/429|503/)
    first.send('leave')
    await until(() => app.websocketServer.clients.size === 0)
    ;(await app.injectWS('/chat')).terminate()
  })

  test('passes the dashboard', async () => {
    const app = await appWith(dashboard(engine().spillway, { token: 'a'.repeat(48), path: '/spillway' }))
    const socket = await app.injectWS('/chat')
    expect(socket.readyState).toBe(socket.OPEN)
    socket.terminate()
  })
})

test.each([
  ['a returned body', 429, () => ({ slow: true })],
  ['a promised body with a status', 503, async (_, reply) => (reply.code(503), { slow: true })],
  ['a returned reply', 418, (_, reply) => reply.code(418).send({ slow: true })],
])('onBlocked may answer with %s', async (_, status, onBlocked) => {
  const app = await appWith(rateLimit({ ...ONE, onBlocked }))
  await app.inject('/')
  const refused = await app.inject('/')
  expect([refused.statusCode, refused.json()]).toEqual([status, { slow: true }])
})

test('a headers function leaves out undefined values', async () => {
  const app = await appWith(rateLimit({ ...ONE, headers: (it) => ({ 'x-wait': it.retryAfterSeconds }) }))
  expect((await app.inject('/')).headers).not.toHaveProperty('x-wait')
  expect((await app.inject('/')).headers['x-wait']).toMatch(/^\d+$/)
})

test('an async headers function fails the request', async () => {
  const app = Fastify().addHook('onRequest', rateLimit({ ...ONE, headers: async () => ({}) }))
  const { url } = await serve((await app.get('/', async () => 'ok').ready()).server)
  expect((await (await fetch(url)).json()).message).toMatch('cannot be async')
})

test.each([
  ['is async', async () => '/', 'cannot be async'],
  ['throws', () => JSON.parse('no route'), 'no route'],
])('a route function that %s fails the request', async (_, route, message) => {
  const app = await appWith(rateLimit({ ...ONE, by: 'resource', route }))
  expect((await app.inject('/')).json().message).toMatch(message)
})

test('the dashboard can be awaited in an async hook', async () => {
  const page = dashboard(engine().spillway, { token: 'a'.repeat(48), path: '/spillway' })
  const app = await appWith(async (request, reply) => await page(request, reply))
  expect((await app.inject('/spillway/')).headers['content-type']).toMatch('text/html')
  expect((await app.inject('/')).body).toBe('ok')
})

test.each([rateLimit, protect])('registering %p as a plugin says what to do', (plugin) => {
  expect(() => plugin(Fastify(), ONE)).toThrow('a hook, not a plugin')
})
