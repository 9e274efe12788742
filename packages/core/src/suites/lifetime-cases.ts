// How an adapter reports a request's end: answers, errors, streams and hang-ups.
import { deepStrictEqual as equal, partialDeepStrictEqual as contains } from 'node:assert'
import { PassThrough } from 'node:stream'
import type { Spillway } from '../engine/spillway'
import type { Snapshot } from '../stats/snapshot'
import type { RouteHandler } from './adapter-driver'
import { type AdapterCases, Latch, type TestSite, until } from './test-site'

const ONE_AT_A_TIME = { kind: 'concurrency', resource: '/*', limit: 1 } as const
const NO_ERRORS = { kind: 'breaker', resource: '/*', maxErrors: 0, minCalls: 1 } as const

const breakerOf = (spillway: Spillway): string => spillway.snapshot().breakers[0]!.state
const waitingIn = (spillway: Spillway): number => spillway.snapshot().queues[0]?.waiting ?? 0
const totalOf = (spillway: Spillway): Snapshot['resources'][number]['total'] => spillway.snapshot().resources[0]!.total
const allEnded = (spillway: Spillway): Promise<void> =>
  until(() => spillway.snapshot().resources.every(({ inFlight }) => inFlight === 0))
const failure = (fields: object): Promise<never> => Promise.reject(Object.assign(new Error('failed'), fields))

/** `/` answers at once, and `/slow` when the latch opens. */
function addRoutes(site: TestSite, then?: RouteHandler['handle']): Latch {
  const slow = new Latch()
  site.app.route('GET /')
  site.app.route('GET /slow', { handle: (exchange) => slow.wait().then((answer) => (then ? then(exchange) : answer)) })
  return slow
}

/** Sends a request whose client leaves while its handler waits. */
async function leaveDuring(site: TestSite, slow: Latch): Promise<void> {
  const connection = await site.open('/slow')
  await until(() => slow.arrived === 1)
  await connection.hangUp()
  await site.clock.advance(0)
}

/** A response whose first part has arrived, and the source of the rest. */
async function startStream(site: TestSite): Promise<{ source: PassThrough; hangUp: () => Promise<void> }> {
  const source = new PassThrough().on('error', () => undefined)
  source.write('first')
  site.app.route('GET /stream', { handle: () => ({ body: source }) })
  const connection = await site.open('/stream')
  await until(() => connection.statuses().length === 1)
  await site.clock.advance(0)
  return { source, hangUp: () => connection.hangUp() }
}

/** A slot that was freed twice would leave room for two. */
export async function assertOneSlot(spillway: Spillway): Promise<void> {
  await allEnded(spillway)
  const entries = [await spillway.enter('GET /'), await spillway.enter('GET /')]
  equal(
    entries.map(({ blocked }) => blocked?.kind),
    [undefined, 'concurrency'],
  )
}

const ERRORS_AFTER_HANG_UP: readonly (readonly [fields: object, state: string])[] = [
  [{}, 'open'],
  [{ name: 'AbortError', cause: { name: 'TimeoutError' } }, 'open'],
  [{ name: 'AbortError' }, 'closed'],
  [{ code: 'ECONNRESET' }, 'closed'],
  [{ cause: { code: 'EPIPE' } }, 'closed'],
  [{ statusCode: 404 }, 'closed'],
]

export const LIFETIME_CASES: AdapterCases = {
  async 'a request is counted once, with its status'(site) {
    const spillway = site.protect([{ kind: 'rate', resource: 'GET /', limit: 2, window: '1m', count: 'failures' }])
    const answers = [200, 200, 401, 500]
    site.app.route('GET /', { handle: () => answers.shift() })
    equal(await site.repeat(5), [200, 200, 401, 500, 429])
    await allEnded(spillway)
    contains(totalOf(spillway), { admitted: 4, refused: 1, completed: 4, errors: 1 })
  },

  async 'an error in a handler reaches the error handler once'(site) {
    const error = new Error('broken')
    const spillway = site.protect([NO_ERRORS])
    const limiter = site.limit({ limit: 9, window: '1m', skip: () => Promise.resolve(false) })
    site.app.route('GET /', limiter, { handle: () => Promise.reject(error) })
    equal([await site.repeat(1), site.errors, breakerOf(spillway)], [[500], [error], 'open'])
  },

  async 'settle reaches every limiter that has admitted the request'(site) {
    const spillway = site.engine()
    const limiter = (name: string): object => site.driver.rateLimit({ spillway, name, limit: 10, window: '1m' })
    site.app.use(limiter('outer'))
    site.app.route('GET /', limiter('inner'), {
      handle: ({ subject }) => site.driver.settle(subject as never, 4).then(() => 200),
    })
    await site.send()
    contains(await spillway.peek('127.0.0.1'), [{ used: 4 }, { used: 4 }])
  },

  async 'after a hang-up in the handler, the slot is held until the handler ends, and freed once'(site) {
    const spillway = site.protect([ONE_AT_A_TIME])
    const slow = addRoutes(site)
    await leaveDuring(site, slow)
    equal(await site.repeat(1), [429])
    slow.open()
    await assertOneSlot(spillway)
    await site.clock.advance('1m')
    equal(await site.repeat(1), [429])
  },

  async 'a handler that never ends loses its slot 30 seconds after the hang-up'(site) {
    const spillway = site.protect([ONE_AT_A_TIME])
    const slow = addRoutes(site)
    const connection = await site.open('/slow')
    await until(() => slow.arrived === 1)
    await site.clock.advance('1h')
    await connection.hangUp()
    await site.clock.advance('29s')
    equal(await site.repeat(1), [429])
    await site.clock.advance('1s')
    await assertOneSlot(spillway)
    slow.open()
    equal(await site.repeat(1), [429])
  },

  async 'a hang-up before protect runs leaks no slot'(site) {
    const early = new Latch()
    site.app.use(site.driver.step(early.wait))
    const spillway = site.protect([ONE_AT_A_TIME])
    addRoutes(site).open()
    await leaveDuring(site, early)
    early.open()
    await site.clock.advance(0)
    await assertOneSlot(spillway)
  },

  async 'a request that hangs up in a queue leaves it, and never runs'(site) {
    const spillway = site.protect([{ ...ONE_AT_A_TIME, maxWait: '1m' }])
    const slow = addRoutes(site)
    const first = site.send('/slow')
    await until(() => slow.arrived === 1)
    const connection = await site.open('/slow')
    await until(() => waitingIn(spillway) === 1)
    await connection.hangUp()
    await until(() => waitingIn(spillway) === 0)
    slow.open()
    await first
    equal([await site.repeat(1), slow.arrived, site.errors], [[200], 1, []])
  },

  async 'a hang-up earns no refund, and is no error'(site) {
    const spillway = site.protect([
      { kind: 'rate', resource: '/*', limit: 1, window: '1m', count: 'failures' },
      { kind: 'rate', resource: '/*', limit: 1, window: '1h', count: 'successes' },
    ])
    const slow = addRoutes(site)
    await leaveDuring(site, slow)
    slow.open(400)
    await allEnded(spillway)
    equal(totalOf(spillway).errors, 0)
    await site.clock.advance('2m')
    equal(await site.repeat(1), [429])
  },

  async 'a 5xx counts after a hang-up too'(site) {
    const spillway = site.protect([NO_ERRORS])
    const slow = addRoutes(site)
    await leaveDuring(site, slow)
    slow.open(504)
    await allEnded(spillway)
    equal([totalOf(spillway).errors, breakerOf(spillway)], [1, 'open'])
  },

  ...Object.fromEntries(
    ERRORS_AFTER_HANG_UP.map(([fields, state]) => [
      `an error with ${JSON.stringify(fields)} after a hang-up leaves the breaker ${state}`,
      async (site: TestSite) => {
        const spillway = site.protect([NO_ERRORS])
        const slow = addRoutes(site, () => failure(fields))
        await leaveDuring(site, slow)
        slow.open()
        await allEnded(spillway)
        equal(breakerOf(spillway), state)
      },
    ]),
  ),

  async 'the error of a hang-up counts while the client is there'(site) {
    site.protect([NO_ERRORS])
    site.app.route('GET /', { handle: () => failure({ code: 'ECONNRESET' }) })
    equal(await site.repeat(2), [500, 503])
  },

  async 'a stream holds its slot while it flows, and frees it when the client hangs up'(site) {
    const spillway = site.protect([ONE_AT_A_TIME, NO_ERRORS])
    addRoutes(site)
    const { hangUp } = await startStream(site)
    equal(await site.repeat(1), [429])
    await hangUp()
    await assertOneSlot(spillway)
    equal(breakerOf(spillway), 'closed')
  },

  async 'a stream that breaks after the header is an error, and ends the request'(site) {
    const spillway = site.protect([NO_ERRORS])
    const { source } = await startStream(site)
    source.destroy(Object.assign(new Error('upstream'), { code: 'ECONNRESET' }))
    await allEnded(spillway)
    equal([totalOf(spillway).errors, breakerOf(spillway)], [1, 'open'])
  },

  async 'response time ends with the first byte, and the slot is held to the end'(site) {
    const spillway = site.protect([
      ONE_AT_A_TIME,
      { kind: 'breaker', resource: '/*', maxSlowRatio: 0, slowerThan: '1s', minCalls: 1 },
      { kind: 'system', maxResponseTime: '1s' },
    ])
    const source = new PassThrough()
    const slow = addRoutes(site, () => (source.write('first'), { body: source }))
    const connection = await site.open('/slow')
    await until(() => slow.arrived === 1)
    await site.clock.advance('300ms')
    slow.open()
    await until(() => connection.statuses().length === 1)
    await site.clock.advance('1h')
    equal([breakerOf(spillway), await site.repeat(1)], ['closed', [429]])
    source.end()
    await allEnded(spillway)
    equal([totalOf(spillway).responseTime.sumMs, await site.repeat(1)], [300, [200]])
  },

  async 'pipelined requests are each counted, and answered in order'(site) {
    site.app.use(site.limit({ limit: 2, window: '1m' }))
    addRoutes(site)
    const connection = await site.open('/', '/missing', '/', '/')
    await until(() => connection.statuses().length === 4)
    equal(connection.statuses(), [200, 404, 429, 429])
  },
}
