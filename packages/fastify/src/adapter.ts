// `@spillway/fastify/adapter`, on which the Nest adapter builds. It needs neither Fastify nor its types.
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Decision } from '@spillway/core'
import {
  type HttpAdapter,
  NodeAdapter,
  type ProxyTrust,
  type Refusal,
  type RequestListener,
  RequestState,
} from '@spillway/core/adapter'
import { onHandlerStart } from './handler-start'

/** Registered, because the Nest adapter's tarball brings a copy of this package. */
export const STATE: unique symbol = Symbol.for('spillway.state')

export const NO_PLUGIN = `Spillway gives a hook, not a plugin. Use app.addHook('onRequest', rateLimit(options)).`

/** No real setting trusts a documentation address a hundred hops away, unless it trusts everybody. */
const PROBE_HOPS = 100
const PROBE = {
  socket: { remoteAddress: '198.51.100.1' },
  headers: { 'x-forwarded-for': Array<string>(PROBE_HOPS).fill('198.51.100.1').join() },
}

interface RouterOptions {
  readonly useSemicolonDelimiter?: boolean
}

/** What is used of Fastify's reply. */
export interface Reply {
  readonly raw: ServerResponse
  code(status: number): this
  header(name: string, value: string): this
  send: (this: Reply, payload?: unknown) => unknown
}

/** What is used of Fastify's request. */
export interface Request {
  readonly raw: IncomingMessage & { readonly user?: unknown }
  readonly server: { readonly initialConfig: RouterOptions & { readonly routerOptions?: RouterOptions } }
  readonly ip: string | undefined
  /** Only with `trustProxy`. */
  readonly ips?: readonly string[]
  readonly routeOptions: { readonly url: string | undefined }
  readonly query: unknown
  readonly params: unknown
  readonly body: unknown
  readonly user?: unknown
  rateLimit?: Decision
  [STATE]?: RequestState<FastifyAdapter> | null
}

/** Fastify keeps `trustProxy` only in the getters of its requests. This is one that has come through no route. */
export function requestOn(prototype: object, raw: object): Request {
  return Object.create(prototype, { raw: { value: raw } }) as Request
}

const trusts = new WeakMap<object, ProxyTrust>()

/** How far the requests of a prototype are set to believe forwarding headers. */
export function trustOf(prototype: object): ProxyTrust {
  return trusts.getOrInsertComputed(prototype, () => {
    const { ips } = requestOn(prototype, PROBE)
    if (!ips) return 'none'
    return ips.length > PROBE_HOPS ? 'all' : 'some'
  })
}

/** Fastify makes a new text of a name with capitals, which is slow. These are on most responses. */
function lowerCased(name: string): string {
  if (name === 'RateLimit') return 'ratelimit'
  if (name === 'RateLimit-Policy') return 'ratelimit-policy'
  return name === 'Retry-After' ? 'retry-after' : name
}

/** How the core reads one request of Fastify 5. */
export class FastifyAdapter extends NodeAdapter implements HttpAdapter {
  constructor(
    readonly subject: Request,
    readonly reply: Reply,
  ) {
    super(subject.raw, reply.raw)
  }

  invoke<T>(callback: (...args: never[]) => T): T {
    return (callback as (...args: unknown[]) => T)(this.subject, this.reply)
  }

  trust(): ProxyTrust {
    return trustOf(Object.getPrototypeOf(this.subject) as object)
  }

  ip(): string | undefined {
    return this.subject.ip
  }

  override path(): string {
    const path = super.path()
    if (!path.includes(';')) return path
    const { useSemicolonDelimiter, routerOptions } = this.subject.server.initialConfig
    return useSemicolonDelimiter || routerOptions?.useSemicolonDelimiter ? path.split(';', 1)[0]! : path
  }

  route(): string | undefined {
    return this.subject.routeOptions.url
  }

  onRoute(listener: () => void): void {
    findState(this.subject)!.afterEnd(onHandlerStart(this.subject, listener))
  }

  query(): unknown {
    return this.subject.query
  }

  params(): unknown {
    return this.subject.params
  }

  body(): unknown {
    return this.subject.body
  }

  /** Plugins declare it as null, and middleware sets it on the raw request. */
  user(): unknown {
    return this.subject.user ?? this.subject.raw.user
  }

  /** Node writes a reply's headers faster if none has been set on its own response. */
  override setHeader(name: string, value: string): void {
    this.reply.header(lowerCased(name), value)
  }

  setDecision(decision: Decision): void {
    this.subject.rateLimit = decision
  }

  /** To text, Fastify would add a charset, which this media type does not have. */
  override refuse({ status, contentType, body }: Refusal): void {
    this.reply.code(status).header('content-type', contentType).send(Buffer.from(body))
  }

  /** Whatever a handler returns or throws goes to `send`. A hook cannot add the hooks that would see it too. */
  override watch(listener: RequestListener): void {
    super.watch(listener)
    const { reply } = this
    const { send } = reply
    reply.send = (payload) => {
      if (payload instanceof Error) this.handlerFailed(payload)
      else this.watcher?.handlerEnded()
      return send.call(reply, payload)
    }
  }
}

/** The state of a request, made when it first meets Spillway. */
export function stateOf(request: Request, reply: Reply): RequestState<FastifyAdapter> {
  if (!reply.raw) throw new TypeError(NO_PLUGIN)
  return (request[STATE] ??= new RequestState(new FastifyAdapter(request, reply)))
}

/** The state of a value that is a request of Fastify, and has one. */
export function findState(request: object): RequestState<FastifyAdapter> | undefined {
  return (request as Request)[STATE] ?? undefined
}
