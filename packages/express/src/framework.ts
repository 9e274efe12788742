import type { Framework, Locals, ProxyTrust } from '@spillway/core/kit'
import type { Request } from 'express'
import { routeTemplate } from './route-template'

type TrustFunction = (address: string, hop: number) => boolean

/** No real setting trusts a documentation address a thousand hops away, unless it trusts everybody. */
function trustOf({ app }: Request): ProxyTrust {
  if (app.get('trust proxy') === false) return 'none'
  return (app.get('trust proxy fn') as TrustFunction)('198.51.100.1', 1_000) ? 'all' : 'some'
}

function pathOf(req: Request): string {
  return req.baseUrl + req.path
}

/** How the core reads Express 4 and 5. */
export const expressFramework: Framework<Request> = {
  request: (req) => req,
  response: (req) => req.res!,
  locals: (req) => req.res!.locals as Locals,
  invoke: (callback, req) => (callback as (...args: unknown[]) => never)(req, req.res),
  trust: trustOf,
  forwardedFor: (req) => req.headers['x-forwarded-for'] as string | undefined,
  ip: (req) => req.ip,
  path: pathOf,
  route: (req) => routeTemplate(req, pathOf(req)),
  query: (req) => req.query,
  params: (req) => req.params,
  body: (req): unknown => req.body,
  user: (req) => (req as { user?: unknown }).user,
}
