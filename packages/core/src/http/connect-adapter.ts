import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Decision } from '../algorithms/charge'
import type { Cost } from '../algorithms/cost'
import { NodeAdapter, pathIn, queryIn } from './node-adapter'
import type { HttpAdapter, ProxyTrust } from './request-adapter'
import { RequestState } from './request-state'
import { settleRequest } from './settle-request'

/** Registered, because a program may hold two copies of an adapter. */
const STATE = Symbol.for('spillway.state')

/** Node's request, with what Connect and its middleware may have added. */
export interface ConnectRequest extends IncomingMessage {
  res?: ServerResponse
  readonly originalUrl?: string
  readonly query?: unknown
  readonly params?: unknown
  readonly body?: unknown
  readonly user?: unknown
}

/** What is kept in a response's `locals`. */
export interface Locals {
  rateLimit?: Decision
}

type ConnectResponse = ServerResponse & { locals?: Locals; [STATE]?: RequestState<ConnectAdapter> }

/** How the core reads one request of `node:http` or Connect. Express's adapter adds to it. */
export class ConnectAdapter<Request extends ConnectRequest = ConnectRequest>
  extends NodeAdapter<Request, ConnectResponse>
  implements HttpAdapter
{
  get subject(): Request {
    return this.request
  }

  invoke<T>(callback: (...args: never[]) => T): T {
    return (callback as (...args: unknown[]) => T)(this.request, this.response)
  }

  trust(): ProxyTrust {
    return 'none'
  }

  ip(): string | undefined {
    return undefined
  }

  /** A mount cuts its path off the start of `url`. Any other change is a rewrite. */
  override path(): string {
    const path = super.path()
    const original = pathIn(this.request.originalUrl ?? path)
    return path === '/' || original.endsWith(path) ? original : path
  }

  query(): unknown {
    return this.request.query ?? queryIn(this.url())
  }

  params(): unknown {
    return this.request.params
  }

  body(): unknown {
    return this.request.body
  }

  user(): unknown {
    return this.request.user
  }

  setDecision(decision: Decision): void {
    this.response.locals!.rateLimit = decision
  }
}

/** The state of a request, made when it first meets Spillway. */
export function connectStateOf<Request extends ConnectRequest>(
  req: Request,
  res: ConnectResponse,
  Adapter: new (req: Request, res: ServerResponse) => ConnectAdapter<Request>,
): RequestState<ConnectAdapter> {
  const known = res[STATE]
  if (known) return known
  req.res ??= res
  res.locals ??= Object.create(null) as Locals
  return (res[STATE] = new RequestState(new Adapter(req, res)))
}

/** The state of the request of a response, if it has one. */
export function findConnectState(res: object): RequestState<ConnectAdapter> | undefined {
  return (res as ConnectResponse)[STATE]
}

/**
 * Replaces a request's estimated cost by the true one, in every limiter that has admitted it. It may come several times with a
 * running total, and after the response or a hang-up. It never rejects.
 *
 * @example
 * await settle(req, { tokens: answer.usage.total })
 */
export function settle(req: IncomingMessage, cost: Cost): Promise<void> {
  const { res, httpVersion } = (req ?? {}) as Partial<ConnectRequest>
  return settleRequest(res ? findConnectState(res) : httpVersion ? undefined : false, cost, 'a request')
}

/**
 * Shows Spillway what a handler has thrown, so that the error of a hang-up does not count against a breaker. Call it
 * before you answer, or add it as Connect's first error handler. It passes the error on.
 */
export function noteError(
  error: unknown,
  _req: IncomingMessage,
  res: ServerResponse,
  next: (error: unknown) => void,
): void {
  findConnectState(res)?.adapter.handlerFailed(error)
  next(error)
}
