import type { IncomingMessage, ServerResponse } from 'node:http'
import { routeTemplate } from './express-routes'
import type { Framework, Locals, ProxyTrust } from './framework'

/** What is read of a request of Express 4 or 5. */
export interface ExpressRequest extends IncomingMessage {
  readonly app: { get(setting: string): unknown }
  readonly res?: ServerResponse & { readonly locals: object }
  readonly baseUrl: string
  readonly path: string
  readonly ip: string | undefined
  readonly query: unknown
  readonly params: unknown
  readonly body?: unknown
  readonly user?: unknown
}

type TrustFunction = (address: string, hop: number) => boolean

function trustOf({ app }: ExpressRequest): ProxyTrust {
  const setting = app.get('trust proxy')
  if (!setting && setting !== 0) return 'none'
  // No real setting trusts a documentation address a thousand hops away, unless it trusts everybody.
  return (app.get('trust proxy fn') as TrustFunction)('198.51.100.1', 1_000) ? 'all' : 'some'
}

function pathOf(req: ExpressRequest): string {
  return req.baseUrl + req.path
}

/** How the core reads Express 4 and 5, for the Express adapter and for Nest on Express. */
export const expressFramework: Framework<ExpressRequest> = {
  request: (req) => req,
  response: (req) => req.res!,
  locals: (req) => req.res!.locals as Locals,
  invoke: (callback, req) => (callback as (...args: unknown[]) => never)(req, req.res),
  trust: trustOf,
  forwardedFor: (req) => req.headers['x-forwarded-for'] as string | undefined,
  ip: (req) => req.ip,
  path: pathOf,
  route: (req) => routeTemplate(req.app, req.method!, pathOf(req)),
  query: (req) => req.query,
  params: (req) => req.params,
  body: (req) => req.body,
  user: (req) => req.user,
}
