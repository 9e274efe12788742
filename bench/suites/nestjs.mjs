// Guards run inside Nest's pipeline and cannot be called alone, so whole requests are timed: on an app with the limiter
// and on one without any, in turns within one process. They come over keep-alive connections held in memory, so
// Node's HTTP parser and all of Nest are timed, and no system call is. Being medians of short slices, the
// figures leave out the collection of garbage, for every contender.
import { Duplex } from 'node:stream'
import { setImmediate } from 'node:timers/promises'
import { setHeaders } from '../lib/floors.mjs'
import { addresses, median, nsPerCall } from '../lib/timing.mjs'
import { shareMachine } from '../lib/turns.mjs'

const CONNECTIONS = 100
/** Short enough that most slices meet no collection of garbage, which takes longer than any limiter. */
const SLICE = 20
/** Of each app: first to warm it up, then as many again from other clients. */
const REQUESTS = 18_000
const PLENTY = 1e9
/** Every order of the three apps, since a slice pays for what the one before it has left in the caches. */
const ORDERS = ['012', '120', '201', '021', '102', '210']

/** @nestjs/throttler's time grows with the hits in a client's window, so a busy client is measured apart from a crowd. */
const SCENARIOS = [
  { title: 'time added to an admitted request, 2,000 clients behind a proxy', clients: 2_000, proxied: true },
  { title: 'time added to an admitted request, 100 clients', clients: 100 },
  { title: 'time added to an admitted request, one busy client', clients: 1 },
  { title: 'whole time of a refused request', clients: 1, refused: true },
]

/** A class with one method, `handle`, decorated as TypeScript would. */
function classWith(classDecorators, methodDecorators, handle) {
  class Shop {}
  const descriptor = { value: handle, configurable: true, writable: true }
  Object.defineProperty(
    Shop.prototype,
    'handle',
    Reflect.decorate(methodDecorators, Shop.prototype, 'handle', descriptor),
  )
  return Reflect.decorate(classDecorators, Shop)
}

async function moduleWith(metadata) {
  const { Module } = await import('@nestjs/common')
  return Reflect.decorate([Module(metadata)], class AppModule {})
}

/** Starts an app, and gives its server. */
async function start(platform, proxied, { decorators = [], ...metadata }) {
  const { Controller, Get } = await import('@nestjs/common')
  const { NestFactory } = await import('@nestjs/core')
  const adapters = await import(`@nestjs/platform-${platform}`)
  const controllers = [classWith([Controller()], [Get(), ...decorators], () => ({ ok: true }))]
  const trustProxy = proxied ? 'loopback' : false
  const adapter = adapters.ExpressAdapter ? new adapters.ExpressAdapter() : new adapters.FastifyAdapter({ trustProxy })
  if (adapters.ExpressAdapter) adapter.set('trust proxy', trustProxy)
  const app = await NestFactory.create(await moduleWith({ controllers, ...metadata }), adapter, { logger: false })
  await app.listen(0, '127.0.0.1')
  return app.getHttpServer()
}

/** Connects clients, and gives a function that times one slice of their requests, all of which must get `status`. */
function connect(server, clients, proxied) {
  let answers
  let onAnswered
  const sockets = Array.from({ length: CONNECTIONS }, (_, i) => {
    const writev = (chunks, done) => {
      const head = String(chunks[0].chunk)
      if (head.startsWith('HTTP/') && answers.push(head) === SLICE) onAnswered()
      done()
    }
    const socket = Object.assign(new Duplex({ read() {}, writev, decodeStrings: false }), {
      remoteAddress: proxied ? '127.0.0.1' : clients[i % clients.length],
    })
    server.emit('connection', socket)
    return socket
  })
  let sent = 0
  const request = () => {
    const forwarded = proxied ? `X-Forwarded-For: ${clients[sent % clients.length]}\r\n` : ''
    return [sockets[sent++ % CONNECTIONS], Buffer.from(`GET / HTTP/1.1\r\nHost: bench\r\n${forwarded}\r\n`)]
  }

  return async (status) => {
    const requests = Array.from({ length: SLICE }, request)
    const answered = new Promise((resolve) => (onAnswered = resolve))
    answers = []
    const startedAt = performance.now()
    for (const [socket, bytes] of requests) socket.push(bytes)
    await answered
    // What listens for the end of a response is a part of its cost.
    await setImmediate()
    const elapsedMs = performance.now() - startedAt
    if (status && !answers.every((head) => head.startsWith(`HTTP/1.1 ${status} `))) throw new Error(`Not all ${status}`)
    return (elapsedMs * 1e6) / SLICE
  }
}

const LIMITERS = {
  async spillway(limit) {
    const { RateLimit, SpillwayModule } = await import('@spillway/nestjs')
    return { imports: [SpillwayModule.forRoot()], decorators: [RateLimit({ limit, window: '1m' })] }
  },
  async '@nestjs/throttler'(limit) {
    const { UseGuards } = await import('@nestjs/common')
    const { ThrottlerGuard, ThrottlerModule } = await import('@nestjs/throttler')
    return { imports: [ThrottlerModule.forRoot([{ limit, ttl: 60_000 }])], decorators: [UseGuards(ThrottlerGuard)] }
  },
}

async function floor() {
  const { UseGuards } = await import('@nestjs/common')
  const canActivate = (context) => {
    const [request, response] = context.getArgs()
    const set = (name, value) => (response.raw ? response.header(name, value) : response.setHeader(name, value))
    setHeaders(set, request.ip)
    return true
  }
  return { imports: [], decorators: [UseGuards({ canActivate })] }
}

const WITH_FLOOR = { ...LIMITERS, 'floor: a guard, the address and two headers': floor }

/** Gives each server a slice of requests in each turn, and returns the turns' times. */
async function takeTurns(servers, statuses, clients, proxied) {
  const slices = servers.map((server) => connect(server, clients, proxied))
  // This is where a limit gets used up.
  for (const slice of slices) await slice()
  const turns = []
  while (turns.length < REQUESTS / SLICE) {
    const turn = []
    await shareMachine()
    for (const app of ORDERS[turns.length % ORDERS.length]) turn[app] = await slices[app](statuses[app])
    turns.push(turn)
  }
  return turns
}

/** The median, over turns, of what a limiter adds to a plain request, or of the whole time of a refused one. */
async function timeRequests(platform, limiter, { clients, proxied, refused }) {
  await import('reflect-metadata')
  const { imports, decorators } = await limiter(refused ? 1 : PLENTY)
  const servers = []
  for (const metadata of [{}, { imports }, { imports, decorators }])
    servers.push(await start(platform, proxied, metadata))
  const statuses = [200, 200, refused ? 429 : 200]
  const everyone = addresses(clients * 2)
  await takeTurns(servers, statuses, everyone.slice(clients), proxied)
  const turns = await takeTurns(servers, statuses, everyone.slice(0, clients), proxied)
  const typical = (figure) => median(turns.map(figure))
  return {
    value: typical(([plain, , limited]) => (refused ? limited : limited - plain)),
    ...(!refused && { 'of which the module alone': typical(([plain, idle]) => idle - plain) }),
    'plain request': typical(([plain]) => plain),
  }
}

async function timeMethod(handle, options) {
  await import('reflect-metadata')
  const { NestFactory } = await import('@nestjs/core')
  const { SentinelResource, SpillwayModule } = await import('@spillway/nestjs')
  const Service = classWith([], options ? [SentinelResource('work', options)] : [], handle)
  const root = await moduleWith({ imports: [SpillwayModule.forRoot()], providers: [Service] })
  const service = (await NestFactory.createApplicationContext(root, { logger: false })).get(Service)
  if ((await service.handle(7)) !== 7) throw new Error('The method did not run')
  return nsPerCall((i) => service.handle(i))
}

const BREAKER = { fallback: () => -1, rules: [{ kind: 'breaker', maxErrorRatio: 0.5 }] }

export default [
  ...['express', 'fastify'].flatMap((platform) =>
    SCENARIOS.map((scenario) => ({
      title: `Nest on ${platform}, ${scenario.title}`,
      unit: 'ns',
      contenders: Object.fromEntries(
        Object.entries(scenario.proxied ? WITH_FLOOR : LIMITERS).map(([name, limiter]) => [
          name,
          () => timeRequests(platform, limiter, scenario),
        ]),
      ),
    })),
  ),
  ...[
    ['a plain method', (value) => value],
    ['an async method', async (value) => value],
  ].map(([kind, handle]) => ({
    title: `@SentinelResource with a breaker and a fallback, a call of ${kind}`,
    unit: 'ns',
    contenders: { spillway: () => timeMethod(handle, BREAKER), undecorated: () => timeMethod(handle) },
  })),
]
