// How a request ends when its response is a stream, or its client has left.
import { createReadStream } from 'node:fs'
import { PassThrough, pipeline } from 'node:stream'
import { randomBytes } from 'node:crypto'
import compression from 'compression'
import { EXPRESS, MIDDLEWARE, ON_NODE } from './frameworks'
import { conformance, figures, latch, until } from './site'

const ONE_AT_A_TIME = { kind: 'concurrency', resource: '/*', limit: 1 }
const ERRORS = { kind: 'breaker', resource: '/*', maxErrors: 0, minCalls: 1 }
const NEVER = new Promise(() => {})

const route = (spillway) => figures(spillway)['GET /']
const breaker = (spillway) => spillway.snapshot().breakers[0].state
const ended = (spillway) => until(() => route(spillway)?.inFlight === 0)

/** Sends a request whose client leaves while the handler waits. The handler then goes on with `handle`. */
async function leaveDuring(site, handle) {
  const slow = latch()
  site.route('GET /', { handle: (exchange) => slow.wait().then(() => handle(exchange)) })
  const connection = await site.open('/')
  await until(() => slow.arrived === 1)
  await connection.hangUp()
  await site.clock.advance(0)
  slow.open()
}

/** A response whose first part has arrived, and the source of the rest. */
async function streaming(site, handle) {
  const source = new PassThrough().on('error', () => {})
  source.write('first')
  site.route('GET /', { handle: (exchange) => handle(source, exchange) })
  const connection = await site.open('/')
  await until(() => connection.statuses().length === 1)
  await site.clock.advance(0)
  return { source, connection }
}

function openEventStream({ response }) {
  response.writeHead(200, { 'Content-Type': 'text/event-stream' })
  response.flushHeaders()
  return NEVER
}

const failure = (fields) => () => Promise.reject(Object.assign(new Error('failed'), fields))

conformance(ON_NODE, {
  async 'an event stream frees its slot as soon as its client leaves'(site) {
    const spillway = site.protect([ONE_AT_A_TIME])
    const { connection } = await streaming(site, (_source, exchange) => openEventStream(exchange))
    expect(route(spillway)).toMatchObject({ inFlight: 1, total: { admitted: 1 } })
    await connection.hangUp()
    await ended(spillway)
    expect([(await spillway.enter('GET /')).blocked, route(spillway).total.errors]).toEqual([undefined, 0])
  },

  async 'so does one that begins after its client has left'(site) {
    const spillway = site.protect([ONE_AT_A_TIME])
    await leaveDuring(site, openEventStream)
    await ended(spillway)
  },

  async 'so does a file that is piped after its client has left'(site) {
    const spillway = site.protect([ONE_AT_A_TIME])
    const file = createReadStream(__filename)
    await leaveDuring(site, ({ response }) => (file.pipe(response), NEVER))
    await ended(spillway)
    file.destroy()
  },

  async 'a handler that only writes holds its slot after a hang-up, until it ends'(site) {
    const spillway = site.protect([ONE_AT_A_TIME])
    let sent
    const { connection } = await streaming(site, (_source, { response }) => ((sent = response).write('a'), NEVER))
    await connection.hangUp()
    await site.clock.advance('1s')
    expect(route(spillway).inFlight).toBe(1)
    sent.end()
    expect(route(spillway).inFlight).toBe(0)
  },

  ...Object.fromEntries(
    Object.entries({
      pipe: (source, { response }) => (source.pipe(response), NEVER),
      pipeline: (source, { response }) => (pipeline(source, response, () => {}), NEVER),
    }).map(([how, handle]) => [
      `a source that breaks after the header is an error, and ends the request (${how})`,
      async (site) => {
        const spillway = site.protect([ERRORS])
        const { source } = await streaming(site, handle)
        source.destroy(Object.assign(new Error('upstream'), { code: 'ECONNRESET' }))
        await ended(spillway)
        expect([route(spillway).total.errors, breaker(spillway)]).toEqual([1, 'open'])
      },
    ]),
  ),

  async 'a response that the app destroys after its head is an error, and over'(site) {
    const spillway = site.protect([ERRORS])
    let sent
    await streaming(site, (_source, { response }) => ((sent = response).write('a'), NEVER))
    sent.destroy()
    await ended(spillway)
    expect(breaker(spillway)).toBe('open')
  },

  async 'an event stream that its client resets, or that times out, is no error'(site) {
    const spillway = site.protect([ERRORS])
    let sent
    const { connection } = await streaming(
      site,
      (_source, exchange) => ((sent = exchange.response), openEventStream(exchange)),
    )
    connection.socket.resetAndDestroy()
    await ended(spillway)
    await site.open('/')
    await until(() => route(spillway).total.admitted === 2)
    sent.setTimeout(1)
    await ended(spillway)
    expect(breaker(spillway)).toBe('closed')
  },

  async 'a client that leaves a pipeline causes no error'(site) {
    const spillway = site.protect([ERRORS])
    const { connection } = await streaming(
      site,
      (source, { response }) => (pipeline(source, response, () => {}), NEVER),
    )
    await connection.hangUp()
    await ended(spillway)
    expect(breaker(spillway)).toBe('closed')
  },

  async 'a header that has not been sent is no first byte'(site) {
    const spillway = site.protect([])
    const slow = latch()
    const handle = ({ response }) => (response.writeHead(200), slow.wait().then(() => (response.end(), NEVER)))
    site.route('GET /', { handle })
    const answer = site.send()
    await until(() => slow.arrived === 1)
    await site.clock.advance('2s')
    slow.open()
    await answer
    expect(route(spillway).total.responseTime.sumMs).toBe(2_000)
  },
})

conformance(MIDDLEWARE, {
  async 'the error of a hang-up that came before routing is no error either'(site, { step }) {
    const spillway = site.protect([ERRORS])
    const early = latch()
    site.use(step(early.wait))
    site.route('GET /', { handle: failure({ name: 'AbortError' }) })
    const connection = await site.open('/')
    await until(() => early.arrived === 1)
    await connection.hangUp()
    await site.clock.advance(0)
    early.open()
    await ended(spillway)
    expect(breaker(spillway)).toBe('closed')
  },

  async 'a handler that fails after it has begun to write is an error, and over'(site) {
    const spillway = site.protect([ERRORS])
    const slow = latch()
    await streaming(site, (_source, { response }) => (response.write('a'), slow.wait().then(failure({}))))
    slow.open()
    await ended(spillway)
    expect(breaker(spillway)).toBe('open')
  },
})

const BIG = randomBytes(12_000_000).toString('hex')
const SLOW = { kind: 'breaker', resource: '/*', maxSlowRatio: 0, slowerThan: '1s', minCalls: 1 }

/** Asks for a large compressed body, and reads none of it. `order` puts the two middlewares in place. */
async function stalledDownload(site, protect, order) {
  const spillway = site.engine([ONE_AT_A_TIME, SLOW])
  const gzip = (req, res, next) => (
    (req.headers['accept-encoding'] = 'gzip'),
    compression({ level: 0 })(req, res, next)
  )
  let sent
  site.use(...order(gzip, protect(spillway)))
  site.native.get('/', (_req, res) => void (sent = res).send(BIG))
  const connection = await site.open('/')
  connection.socket.pause()
  await until(() => sent)
  await site.clock.advance('5s')
  expect([sent.getHeader('content-encoding'), sent.writableEnded, breaker(spillway)]).toEqual(['gzip', false, 'closed'])
  return { spillway, connection }
}

conformance(EXPRESS, {
  async 'a compressed body that is read slowly holds no slot'(site, { protect }) {
    const { spillway } = await stalledDownload(site, protect, (gzip, guard) => [gzip, guard])
    expect(route(spillway).inFlight).toBe(0)
  },

  async 'with compression after protect it is a stream, whose slot a hang-up frees'(site, { protect }) {
    const { spillway, connection } = await stalledDownload(site, protect, (gzip, guard) => [guard, gzip])
    await connection.hangUp()
    await ended(spillway)
    expect(route(spillway).total.errors).toBe(0)
  },

  async 'middleware that writes and throws in one turn is an error, and over'(site) {
    const spillway = site.protect([ERRORS])
    site.use((_req, res) => {
      res.write('a')
      throw new Error('failed')
    })
    await site.open('/')
    await until(() => breaker(spillway) === 'open')
    expect(Object.values(figures(spillway))).toMatchObject([{ inFlight: 0, total: { errors: 1 } }])
  },

  async 'a client that leaves just before sendFile holds no slot'(site) {
    const spillway = site.protect([ONE_AT_A_TIME, ERRORS])
    await leaveDuring(site, ({ response }) => (response.sendFile(__filename), NEVER))
    await ended(spillway)
    expect(breaker(spillway)).toBe('closed')
  },
})
