import type { IncomingMessage, ServerResponse } from 'node:http'
import type { AbstractHttpAdapter } from '@nestjs/core'
import type { Framework, HeaderSink, Locals, ProxyTrust } from '@spillway/core/kit'
import type { Connection, Next, Platform } from './platform.ts'

const LOCALS = Symbol('spillway.locals')
/** The origin of a target in absolute form, then the path. */
const TARGET = /^(?:https?:\/\/[^/?#]*)?([^?#]*)/i
/** No real setting trusts a documentation address a hundred hops away, unless it trusts everybody. */
const PROBE_HOPS = 100
const PROBE = {
  socket: { remoteAddress: '198.51.100.1' },
  headers: { 'x-forwarded-for': Array<string>(PROBE_HOPS).fill('198.51.100.1').join() },
} as unknown as Connection

interface FastifyReply {
  readonly raw: ServerResponse
  code(status: number): this
  header(name: string, value: string): this
  getHeader: HeaderSink['getHeader']
  send(body: unknown): unknown
}

/** What is kept on a request. Node writes a reply's headers faster if none has been set on its own response. */
class RequestLocals implements HeaderSink {
  [key: symbol]: unknown
  rateLimit: Locals['rateLimit'] = undefined

  constructor(readonly reply: FastifyReply) {}

  getHeader(name: string): ReturnType<HeaderSink['getHeader']> {
    return this.reply.getHeader(name)
  }

  setHeader(name: string, value: string): void {
    this.reply.header(name, value)
  }
}

interface FastifyRequest {
  readonly raw: IncomingMessage & { readonly user?: unknown }
  readonly ip: string | undefined
  /** Only with `trustProxy`. */
  readonly ips?: readonly string[]
  readonly routeOptions: { readonly url: string | undefined }
  readonly query: unknown
  readonly params: unknown
  readonly body: unknown
  readonly user?: unknown
  [LOCALS]: RequestLocals
}

interface RouterOptions {
  readonly useSemicolonDelimiter?: boolean
}

interface FastifyApp {
  readonly initialConfig: RouterOptions & { readonly routerOptions?: RouterOptions }
  decorateRequest(name: symbol, value: null): void
  addHook(name: 'onRequest', hook: (request: FastifyRequest, reply: FastifyReply, done: Next) => void): void
}

/** Fastify keeps `trustProxy` nowhere but in the getters of its request class, and that class under a private symbol. */
function requestPrototypeOf(app: FastifyApp): object {
  const key = Object.getOwnPropertySymbols(app).find(({ description }) => description === 'fastify.Request')!
  return (Reflect.get(app, key) as { prototype: object }).prototype
}

function trustOf({ ips }: FastifyRequest): ProxyTrust {
  if (!ips) return 'none'
  return ips.length > PROBE_HOPS ? 'all' : 'some'
}

/** Nest on Fastify. */
export function fastifyPlatform(adapter: AbstractHttpAdapter): Platform {
  const app = adapter.getInstance<FastifyApp>()
  const prototype = requestPrototypeOf(app)
  const requestOn = (raw: Connection): FastifyRequest =>
    Object.create(prototype, { raw: { value: raw } }) as FastifyRequest
  const trust = trustOf(requestOn(PROBE))
  const { initialConfig } = app
  const endsAtSemicolon = initialConfig.useSemicolonDelimiter || initialConfig.routerOptions?.useSemicolonDelimiter

  const framework: Framework<FastifyRequest> = {
    request: (request) => request.raw,
    response: (request) => request[LOCALS].reply.raw,
    headers: (request) => request[LOCALS],
    locals: (request) => request[LOCALS],
    invoke: (callback, request) => (callback as (...args: unknown[]) => never)(request, request[LOCALS].reply),
    trust: () => trust,
    ip: (request) => request.ip,
    path(request) {
      const path = TARGET.exec(request.raw.url!)![1]!
      return endsAtSemicolon ? path.split(';', 1)[0]! : path
    },
    route: (request) => request.routeOptions.url,
    query: (request) => request.query,
    params: (request) => request.params,
    body: (request) => request.body,
    // Nest's middleware gets the raw request.
    user: (request) => request.user ?? request.raw.user,
  }

  return {
    framework,
    onRequest(step) {
      app.decorateRequest(LOCALS, null)
      app.addHook('onRequest', (request, reply, done) => {
        request[LOCALS] = new RequestLocals(reply)
        step(request, done)
      })
    },
    // Fastify skips the hook for a request that an earlier one has sent on to this handler.
    onNotFound: (step, handler) => (request, reply) => {
      ;(request as FastifyRequest)[LOCALS] ??= new RequestLocals(reply as FastifyReply)
      step(request, (error) => void (error ? (reply as FastifyReply).send(error) : handler(request, reply)))
    },
    isRequest: (value) => Boolean((value as FastifyRequest)[LOCALS]),
    requestOn,
    // To text, Fastify would add a charset, which this media type does not have.
    refuse: (request: FastifyRequest, { status, contentType, body }) =>
      void request[LOCALS].reply.code(status).header('Content-Type', contentType).send(Buffer.from(body)),
    send: (request: FastifyRequest, body) => void adapter.reply(request[LOCALS].reply, body),
  }
}
