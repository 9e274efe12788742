import type { IncomingMessage, ServerResponse } from 'node:http'
import { type Outcome, send, splitTarget } from './exchange'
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

/** Middleware for Express, Koa and Nest, and a request listener for `node:http`. */
export interface Middleware {
  (request: IncomingMessage, response: ServerResponse, next?: () => void): void
  (context: KoaContext, next: () => Promise<unknown>): Promise<void>
}

const NOT_FOUND: Outcome = { status: 404, headers: { 'content-type': 'text/plain' }, body: 'Not found' }

/** @param base The dashboard's whole path, with no final slash. Without it, the framework must have taken that off. */
export function middlewareFor(site: Site, base?: string): Middleware {
  async function serve(
    request: IncomingMessage,
    fullUrl: string | undefined,
    holder: object,
  ): Promise<Outcome | undefined> {
    const { path: fullPath, query } = splitTarget(fullUrl)
    if (base !== undefined && !`${fullPath}/`.startsWith(`${base}/`)) return undefined
    const path = base === undefined ? splitTarget(request.url).path : fullPath.slice(base.length)
    const { body: parsedBody } = holder as { body?: unknown }
    return site.serve({ request, query, parsedBody, fullPath, path: path || '/' })
  }

  async function serveNode(request: IncomingMessage, response: ServerResponse, next?: () => void): Promise<void> {
    const { originalUrl = request.url } = request as { originalUrl?: string }
    const outcome = await serve(request, originalUrl, request)
    if (!outcome && next) next()
    else send(response, outcome ?? NOT_FOUND)
  }

  async function serveKoa(context: KoaContext, next: () => Promise<unknown>): Promise<void> {
    const outcome = await serve(context.req, context.originalUrl, context.request)
    if (!outcome) return void (await next())
    context.status = outcome.status
    context.set(outcome.headers)
    context.body = outcome.body
  }

  return ((
    first: IncomingMessage | KoaContext,
    second: ServerResponse | (() => Promise<unknown>),
    next?: () => void,
  ) =>
    typeof second === 'function'
      ? serveKoa(first as KoaContext, second)
      : void serveNode(first as IncomingMessage, second, next)) as Middleware
}
