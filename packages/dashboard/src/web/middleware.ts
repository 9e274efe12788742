import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Http2ServerRequest } from 'node:http2'
import { type PageResponse, type PageRequest, type RequestHead, send, splitTarget } from './exchange'
import type { Site } from './site'

/** The parts of a Koa context that the dashboard uses. */
interface KoaContext {
  readonly req: IncomingMessage
  readonly originalUrl: string
  readonly request: object
  status: number
  body: unknown
  set(headers: Record<string, string>): void
}

/** The parts of Fastify's request and reply that it uses. */
interface FastifyRequest {
  readonly raw: IncomingMessage | Http2ServerRequest
  readonly body: unknown
}

interface FastifyReply {
  code(status: number): unknown
  headers(headers: Record<string, string>): unknown
  send(body: never): unknown
}

/** The parts of a Hono context that it uses. */
interface HonoContext {
  readonly req: { readonly raw: Request }
  readonly env: unknown
}

/** Middleware for Express, Connect, Nest, Koa and Hono, a hook for Fastify, and a handler for `node:http` and for a `Request`. */
export interface Middleware {
  (request: IncomingMessage, response: ServerResponse, next?: () => void): void
  (context: KoaContext, next: () => Promise<unknown>): Promise<void>
  (context: HonoContext, next: () => Promise<void>): Promise<Response | void>
  (request: Request, context?: unknown): Promise<Response>
  (request: FastifyRequest, reply: FastifyReply): Promise<void>
  (request: FastifyRequest, reply: FastifyReply, done: () => void): void
}

/** A request, before its path has been read. */
interface RawRequest extends Omit<PageRequest, 'path' | 'query' | 'fullPath'> {
  readonly target: string | undefined
  /** Without what a mount has taken off. */
  readonly mountedTarget: string | undefined
}

const NOT_FOUND: PageResponse = { status: 404, headers: { 'content-type': 'text/plain' }, body: 'Not found' }

function fromNode(
  request: IncomingMessage & { readonly originalUrl?: string },
  holder: object,
  target = request.originalUrl ?? request.url,
): RawRequest {
  // The connection must outlive a body that is too large, to carry the answer.
  const chunks = request.readableEnded
    ? undefined
    : { [Symbol.asyncIterator]: () => request.iterator({ destroyOnReturn: false }) }
  return { request, chunks, parsedBody: (holder as { body?: unknown }).body, target, mountedTarget: request.url }
}

function fromWeb(request: Request, socket: RequestHead['socket'] = {}): RawRequest {
  const { host, pathname, search } = new URL(request.url)
  const head = { method: request.method, headers: { host, ...Object.fromEntries(request.headers) }, socket }
  // Reading `body` may start a stream that the app's own handler needs.
  const chunks = {
    [Symbol.asyncIterator]: () => (request.body ?? new Blob([]).stream()).values({ preventCancel: true }),
  }
  return { request: head, chunks, target: pathname + search, mountedTarget: pathname, losesFinalSlash: true }
}

function toResponse({ status, headers, body }: PageResponse): Response {
  return new Response(body, { status, headers })
}

/** @param base The dashboard's whole path, with no final slash. Without it, the framework must have taken that off. */
export function middlewareFor(site: Site, base?: string): Middleware {
  async function serve({ target, mountedTarget, ...rest }: RawRequest): Promise<PageResponse | undefined> {
    const { path: fullPath, query } = splitTarget(target)
    if (base !== undefined && !`${fullPath}/`.startsWith(`${base}/`)) return undefined
    const path = base === undefined ? splitTarget(mountedTarget).path : fullPath.slice(base.length)
    return site.serve({ ...rest, query, fullPath, path: path || '/' })
  }

  async function serveNode(request: IncomingMessage, response: ServerResponse, next?: () => void): Promise<void> {
    const answer = await serve(fromNode(request, request))
    if (!answer && next) next()
    else send(response, answer ?? NOT_FOUND)
  }

  async function serveKoa(context: KoaContext, next: () => Promise<unknown>): Promise<void> {
    const answer = await serve(fromNode(context.req, context.request, context.originalUrl))
    if (!answer) return void (await next())
    context.status = answer.status
    context.set(answer.headers)
    context.body = answer.body
  }

  async function serveFastify(request: FastifyRequest, reply: FastifyReply, done?: () => void): Promise<void> {
    const answer = await serve(fromNode(request.raw as IncomingMessage, request))
    if (!answer) return done?.()
    reply.code(answer.status)
    reply.headers(answer.headers)
    // A reply resolves once it is sent, which an async hook must wait for.
    await reply.send(Buffer.from(answer.body) as never)
  }

  async function serveHono({ req, env }: HonoContext, next: () => Promise<void>): Promise<Response | void> {
    const answer = await serve(fromWeb(req.raw, (env as { incoming?: IncomingMessage } | undefined)?.incoming?.socket))
    return answer ? toResponse(answer) : void (await next())
  }

  return ((first: object, second: never, third: never): unknown => {
    if (typeof second === 'function')
      return 'originalUrl' in first ? serveKoa(first as KoaContext, second) : serveHono(first as HonoContext, second)
    if ('bodyUsed' in first) return serve(fromWeb(first as Request)).then((answer) => toResponse(answer ?? NOT_FOUND))
    const isFastify = 'raw' in first
    const served = isFastify
      ? serveFastify(first as FastifyRequest, second, third)
      : serveNode(first as IncomingMessage, second, third)
    // Beside a callback, Fastify would take a promise for a second end of its hook.
    return isFastify && !third ? served : void served.catch(third)
  }) as Middleware
}
