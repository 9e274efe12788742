import 'reflect-metadata'
import { Module, UnauthorizedException } from '@nestjs/common'
import { NestFactory } from '@nestjs/core'
import { ExpressAdapter } from '@nestjs/platform-express'
import { FastifyAdapter } from '@nestjs/platform-fastify'
import { ManualClock, Spillway } from '@spillway/core'
import { SpillwayModule } from '@spillway/nestjs'
import supertest from 'supertest'

export const PLATFORMS = ['express', 'fastify']
export const QUIET = { logger: false, abortOnError: false } as const

const closers = []
afterEach(async () => {
  while (closers.length > 0) await closers.pop()()
})

export function onEnd(close) {
  closers.push(close)
}

export function moduleOf(metadata) {
  @Module(metadata)
  class AppModule {}
  return AppModule
}

/** A root module with Spillway on a manual clock, and what it logs. */
export function rootOf({ options = {}, imports = [], ...metadata }) {
  const clock = new ManualClock({ date: '2027-01-15' })
  const logged = []
  const logger = { warn: (line) => logged.push(line), error: (line) => logged.push(line) }
  const root = moduleOf({ imports: [SpillwayModule.forRoot({ clock, logger, ...options }), ...imports], ...metadata })
  return { root, clock, logged }
}

export function adapterOf(platform, trustProxy, fastify = {}) {
  if (platform === 'fastify') return new FastifyAdapter({ trustProxy, forceCloseConnections: true, ...fastify })
  const adapter = new ExpressAdapter()
  if (trustProxy) adapter.set('trust proxy', trustProxy)
  return adapter
}

/** Starts an HTTP app on a free loopback port. */
export async function serve(platform, { setUp = undefined, trustProxy = undefined, fastify = {}, ...rest }) {
  const { root, clock, logged } = rootOf(rest)
  const app = await NestFactory.create(root, adapterOf(platform, trustProxy, fastify), {
    ...QUIET,
    forceCloseConnections: true,
  })
  onEnd(() => app.close())
  await setUp?.(app)
  await app.listen(0, '127.0.0.1')
  const { port } = app.getHttpServer().address()
  const url = `http://127.0.0.1:${port}`
  const http = supertest(url)
  /** The statuses of requests made in turn. Each is a path to GET, or a function that makes it. */
  const statuses = async (...requests) => {
    const seen = []
    for (const it of requests) seen.push((await (typeof it === 'string' ? http.get(it) : it())).status)
    return seen
  }
  return { app, clock, logged, http, port, url, statuses, spillway: app.get(Spillway) }
}

/** Starts an app with no server. */
export async function context(metadata) {
  const { root, clock, logged } = rootOf(metadata)
  const app = await NestFactory.createApplicationContext(root, QUIET)
  onEnd(() => app.close())
  return { app, clock, logged, spillway: app.get(Spillway) }
}

/** Takes `authorization: <name>` for a user, and rejects `wrong`. */
export class AuthGuard {
  canActivate(context) {
    const request = context.switchToHttp().getRequest()
    const id = request.headers.authorization
    if (id === 'wrong') throw new UnauthorizedException()
    if (id) request.user = { id }
    return true
  }
}

export async function until(condition) {
  for (const deadline = Date.now() + 15_000; !(await condition());) {
    if (Date.now() > deadline) throw new Error(`Still waiting for ${condition}`)
    await new Promise((resolve) => setTimeout(resolve, 5))
  }
}

export function deferred() {
  let resolve
  const promise = new Promise((settle) => (resolve = settle))
  return { promise, resolve }
}

/** How many calls are in queues. */
export function waiting(spillway) {
  return spillway.snapshot().queues.reduce((sum, queue) => sum + queue.waiting, 0)
}
