// Guards run inside Nest's pipeline and cannot be called alone, so whole requests are timed: on an app with the limiter
// and on one without any, in turns within one process. They come over keep-alive connections held in memory, so
// Node's HTTP parser and all of Nest are timed, and no system call is.
import { Duplex } from 'node:stream'
import { setImmediate } from 'node:timers/promises'
import { addresses, median, nsPerCall } from '../lib/timing.mjs'

const BATCH = 100
const WARM_UP_TURNS = 60
const TURNS = 120
const PLENTY = 1e9

/** @nestjs/throttler's time grows with the hits in a client's window, so a busy client is measured apart from a crowd. */
const SCENARIOS = [
  { title: 'time added to an admitted request, 2,000 clients behind a proxy', clients: addresses(2_000), status: 200 },
  { title: 'time added to an admitted request, 100 clients', peers: addresses(BATCH), status: 200 },
  { title: 'time added to an admitted request, one busy client', status: 200 },
  { title: 'whole time of a refused request', status: 429 },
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

/** Starts an app, and gives a function that times one batch of requests, all of which must get `status`. */
async function start(platform, { clients, peers }, { decorators = [], ...metadata }) {
  const { Controller, Get } = await import('@nestjs/common')
  const { NestFactory } = await import('@nestjs/core')
  const adapters = await import(`@nestjs/platform-${platform}`)
  const controllers = [classWith([Controller()], [Get(), ...decorators], () => ({ ok: true }))]
  const trustProxy = clients ? 'loopback' : false
  const adapter = adapters.ExpressAdapter ? new adapters.ExpressAdapter() : new adapters.FastifyAdapter({ trustProxy })
  if (adapters.ExpressAdapter) adapter.set('trust proxy', trustProxy)
  const app = await NestFactory.create(await moduleWith({ controllers, ...metadata }), adapter, { logger: false })
  await app.listen(0, '127.0.0.1')

  let answers
  let onAnswered
  const sockets = Array.from({ length: BATCH }, (_, i) => {
    const writev = (chunks, done) => {
      const head = String(chunks[0].chunk)
      if (head.startsWith('HTTP/') && answers.push(head) === BATCH) onAnswered()
      done()
    }
    const socket = Object.assign(new Duplex({ read() {}, writev, decodeStrings: false }), {
      remoteAddress: peers?.[i] ?? '127.0.0.1',
    })
    app.getHttpServer().emit('connection', socket)
    return socket
  })
  let sent = 0
  const request = () => {
    const forwarded = clients ? `X-Forwarded-For: ${clients[sent++ % clients.length]}\r\n` : ''
    return Buffer.from(`GET / HTTP/1.1\r\nHost: bench\r\n${forwarded}\r\n`)
  }

  return async (status) => {
    const requests = sockets.map(request)
    const answered = new Promise((resolve) => (onAnswered = resolve))
    answers = []
    const startedAt = performance.now()
    sockets.forEach((socket, i) => socket.push(requests[i]))
    await answered
    // What listens for the end of a response is a part of its cost.
    await setImmediate()
    const elapsedMs = performance.now() - startedAt
    if (status && !answers.every((head) => head.startsWith(`HTTP/1.1 ${status} `))) throw new Error(`Not all ${status}`)
    return (elapsedMs * 1e6) / BATCH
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

/** The median, over turns, of what a limiter adds to a plain request, or of the whole time of a refused one. */
async function timeRequests(platform, limiter, { status, ...senders }) {
  await import('reflect-metadata')
  const admitted = status === 200
  const { imports, decorators } = await limiter(admitted ? PLENTY : 1)
  const plain = await start(platform, senders, {})
  const idle = await start(platform, senders, { imports })
  const limited = await start(platform, senders, { imports, decorators })
  await limited()
  const runs = Object.entries({ plain: () => plain(200), idle: () => idle(200), limited: () => limited(status) })
  const turns = []
  for (let i = 0; i < WARM_UP_TURNS + TURNS; i++) {
    const turn = {}
    // In a fixed order, collections of garbage would fall in step with one of the apps.
    for (const [name, run] of [...runs.slice(i % 3), ...runs.slice(0, i % 3)]) turn[name] = await run()
    turns.push(turn)
  }
  const typical = (figure) => median(turns.slice(WARM_UP_TURNS).map(figure))
  return {
    value: typical((turn) => (admitted ? turn.limited - turn.plain : turn.limited)),
    ...(admitted && { 'of which the module alone': typical((turn) => turn.idle - turn.plain) }),
    'plain request': typical((turn) => turn.plain),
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
        Object.entries(LIMITERS).map(([name, limiter]) => [name, () => timeRequests(platform, limiter, scenario)]),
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
