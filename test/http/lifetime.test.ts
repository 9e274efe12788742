import { once } from 'node:events'
import { connect, createServer } from 'node:http2'
import { MemoryStore } from '@spillway/core'
import { assertOneSlot } from '../../packages/core/src/suites/lifetime-cases'
import { FRAMEWORKS, KOA, ON_NODE } from './frameworks'
import { conformance, figures, latch, until } from './site'

const ONE_AT_A_TIME = { kind: 'concurrency', resource: '/*', limit: 1 }

const inFlight = (spillway) => Object.values(figures(spillway)).reduce((sum, it) => sum + it.inFlight, 0)
const waiting = (spillway) => spillway.snapshot().queues[0]?.waiting ?? 0

/** `/` answers at once, and `/slow` when the latch opens. */
function addRoutes(site) {
  const slow = latch()
  site.route('GET /')
  site.route('GET /slow', { handle: slow.wait })
  return slow
}

/** Counts in memory, but answers only when the latch opens. */
function slowStore(clock, { wait }) {
  const memory = new MemoryStore(clock)
  return {
    take: (charges) => wait().then(() => memory.take(charges)),
    settle: (charge, refund) => memory.settle(charge, refund),
    reset: (quota, key) => memory.reset(quota, key),
  }
}

conformance(FRAMEWORKS, {
  async 'a hang-up during the store call frees the place once'(site, { protect }) {
    const store = latch()
    const spillway = site.engine([ONE_AT_A_TIME], { store: slowStore(site.clock, store) })
    site.use(protect(spillway))
    addRoutes(site)
    const connection = await site.open('/')
    await until(() => store.arrived === 1)
    await connection.hangUp()
    store.open()
    await site.clock.advance(0)
    await assertOneSlot(spillway)
    expect(site.errors).toEqual([])
  },

  async 'a request that hangs up in a concurrency queue leaves it, and never runs'(site) {
    const spillway = site.protect([{ ...ONE_AT_A_TIME, maxWait: '1m' }])
    const slow = addRoutes(site)
    const first = site.send('/slow')
    await until(() => slow.arrived === 1)
    const connection = await site.open('/slow', '/slow')
    await until(() => waiting(spillway) === 2)
    await connection.hangUp()
    await until(() => waiting(spillway) === 0)
    slow.open()
    await first
    expect([await site.repeat(1), slow.arrived, site.errors]).toEqual([[200], 1, []])
  },

  async 'a request that hangs up in a leaky bucket frees its turn, and never runs'(site) {
    const rule = { kind: 'rate', resource: '/*', algorithm: 'leaky-bucket', limit: 1, window: '1s' }
    const spillway = site.protect([rule])
    const slow = addRoutes(site)
    await site.send()
    const connection = await site.open('/slow')
    await until(() => waiting(spillway) === 1)
    await connection.hangUp()
    await until(() => waiting(spillway) === 0)
    const next = site.send()
    await until(() => waiting(spillway) === 1)
    await site.clock.advance('1s')
    expect([(await next).status, slow.arrived, site.errors]).toEqual([200, 0, []])
  },

  async 'hanging up before a success is seen does not undo a guess'(site, { rateLimit }) {
    const spillway = site.engine()
    site.use(rateLimit({ spillway, limit: 1, window: '1m', count: 'failures' }))
    const slow = addRoutes(site)
    const connection = await site.open('/slow')
    await until(() => slow.arrived === 1)
    await connection.hangUp()
    slow.open(200)
    await until(() => inFlight(spillway) === 0)
    expect(await site.repeat(1)).toEqual([429])
  },

  async 'a finished response that waits behind a slow one on its connection holds no place'(site) {
    const spillway = site.protect([{ ...ONE_AT_A_TIME, resource: 'GET /' }])
    const slow = addRoutes(site)
    const connection = await site.open('/slow', '/')
    await until(() => figures(spillway)['GET /']?.total.completed === 1)
    expect(await site.repeat(1)).toEqual([200])
    slow.open()
    await until(() => connection.statuses().length === 2)
    await assertOneSlot(spillway)
  },

  async 'a hang-up ends every request that was pipelined on the connection'(site) {
    const spillway = site.protect([])
    const slow = addRoutes(site)
    const connection = await site.open(...Array(20).fill('/slow'))
    await until(() => slow.arrived === 20)
    await connection.hangUp()
    await site.clock.advance('30s')
    expect(figures(spillway)['GET /slow']).toMatchObject({ inFlight: 0, total: { completed: 20, errors: 0 } })
  },
})

conformance(KOA, {
  async 'over HTTP/2, a success is refunded and a cancelled stream frees its place'(site) {
    const spillway = site.protect([
      ONE_AT_A_TIME,
      { kind: 'rate', resource: '/', limit: 1, window: '1m', by: 'ip', ifMissing: 'skip', count: 'failures' },
    ])
    const slow = addRoutes(site)
    const server = createServer(site.listener()).listen(0, '127.0.0.1')
    await once(server, 'listening')
    const session = connect(`http://127.0.0.1:${server.address().port}`)
    const status = async () => (await once(session.request({ ':path': '/' }).resume(), 'response'))[0][':status']
    try {
      for (let i = 0; i < 2; i++) {
        expect(await status()).toBe(200)
        await until(() => inFlight(spillway) === 0)
      }
      const cancelled = session.request({ ':path': '/slow' })
      await until(() => slow.arrived === 1)
      cancelled.destroy()
      expect(await status()).toBe(429)
      slow.open()
      await assertOneSlot(spillway)
    } finally {
      session.destroy()
      await new Promise((resolve) => server.close(resolve))
    }
  },
})

conformance(ON_NODE, {
  async 'a client that does not read its response holds no place'(site) {
    const spillway = site.protect([ONE_AT_A_TIME])
    let sent
    site.route('GET /large', {
      handle({ response }) {
        sent = response
        return { body: Buffer.alloc(16_000_000) }
      },
    })
    const { socket } = await site.open('/large')
    socket.pause()
    await until(() => sent?.writableEnded)
    expect([sent.writableFinished, inFlight(spillway)]).toEqual([false, 0])
  },

  async 'a request that something else answers while the store is awaited causes no error'(site, { step }) {
    const store = latch()
    const responses = []
    site.use(step(({ response }) => responses.push(response)))
    site.use(site.limit({ name: 'api', limit: 0, window: '1m', store: slowStore(site.clock, store) }))
    const answer = site.send()
    await until(() => store.arrived === 1)
    responses[0].writeHead(504).end()
    expect((await answer).status).toBe(504)
    store.open()
    await site.clock.advance(0)
    expect(site.errors).toEqual([])
  },
})
