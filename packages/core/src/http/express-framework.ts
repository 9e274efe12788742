import type { IncomingMessage, ServerResponse } from 'node:http'
import { routeTemplate } from './express-routes'
import type { Framework, Locals, ProxyTrust } from './framework'
import { peek } from './peek'

/** What is read of a request of Express 4 or 5. */
export interface ExpressRequest extends IncomingMessage {
  readonly app: { readonly settings: Readonly<Record<string, unknown>> }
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

const MAX_HOPS = 1_000

/** By the function that Express makes of its setting. */
const trusts = new WeakMap<TrustFunction, ProxyTrust>()

function trustOf(req: ExpressRequest): ProxyTrust {
  const { settings } = peek(req, 'app')
  const setting = settings['trust proxy']
  if (typeof setting === 'number' && setting >= 0 && setting <= MAX_HOPS) return Math.ceil(setting)
  if (!setting) return 'none'
  const trusted = settings['trust proxy fn'] as TrustFunction
  let trust = trusts.get(trusted)
  // No real setting trusts a documentation address a thousand hops away, unless it trusts everybody.
  if (!trust) trusts.set(trusted, (trust = trusted('198.51.100.1', MAX_HOPS) ? 'all' : 'some'))
  return trust
}

function pathOf(req: ExpressRequest): string {
  return peek(req, 'baseUrl') + peek(req, 'path')
}

/** How the core reads Express 4 and 5, for the Express adapter and for Nest on Express. */
export const expressFramework: Framework<ExpressRequest> = {
  request: (req) => req,
  response: (req) => peek(req, 'res')!,
  locals: (req, res = peek(req, 'res')) => peek(res as NonNullable<typeof req.res>, 'locals') as Locals,
  invoke: (callback, req) => (callback as (...args: unknown[]) => never)(req, peek(req, 'res')),
  trust: trustOf,
  ip: (req) => req.ip,
  path: pathOf,
  route: (req) => routeTemplate(peek(req, 'app'), peek(req, 'method')!, pathOf(req)),
  query: (req) => req.query,
  params: (req) => req.params,
  body: (req) => peek(req, 'body'),
  user: (req) => peek(req, 'user'),
}
