import type { Block, Decision } from '@spillway/core'
import {
  type HandlerResult,
  type HttpAdapter,
  NodeAdapter,
  onAssignment,
  type ProxyTrust,
  refusalOf,
  type RequestHandler,
  RequestState,
  toError,
} from '@spillway/core/adapter'
import type { Context, DefaultState, Middleware, Next, ParameterizedContext } from 'koa'
import { pathOf, routeOf } from './routes'

const STATE = Symbol('spillway.state')

/** Answers a refused request in place of the default response. `Retry-After` is already set; the status is yours. */
export type BlockHandler<State = DefaultState> = (ctx: ParameterizedContext<State>, next: Next, block: Block) => unknown

/** How the core reads one request of Koa 2 or 3. */
class KoaAdapter extends NodeAdapter implements HttpAdapter {
  /** Whether some middleware has undertaken to call `follow`. */
  followed = false
  /** The status that Koa gives the handler's error. It sets none on the response of a client that has hung up. */
  private errorStatus: number | undefined = undefined

  constructor(readonly subject: Context) {
    super(subject.req, subject.res)
  }

  invoke<T>(callback: (...args: never[]) => T): T {
    return (callback as (...args: unknown[]) => T)(this.subject)
  }

  trust(): ProxyTrust {
    const { app } = this.subject
    if (!app.proxy) return 'none'
    return app.maxIpsCount > 0 ? 'some' : 'all'
  }

  forwardedFor(): string | undefined {
    const name = this.subject.app.proxyIpHeader
    const { headers } = this.request
    return (name === 'X-Forwarded-For' ? headers['x-forwarded-for'] : headers[name.toLowerCase()]) as string | undefined
  }

  ip(): string {
    return this.subject.ip
  }

  override path(): string {
    return pathOf(this.subject)
  }

  route(): string | undefined {
    return routeOf(this.subject)
  }

  isRouted(): boolean {
    return this.subject.routerPath !== undefined
  }

  onRoute(listener: () => void): void {
    onAssignment(this.subject, 'routerPath', listener)
  }

  query(): unknown {
    return this.subject.query
  }

  params(): unknown {
    return this.subject.params
  }

  body(): unknown {
    return (this.subject.request as { body?: unknown }).body
  }

  user(): unknown {
    return this.subject.state.user
  }

  setDecision(decision: Decision): void {
    this.subject.state.rateLimit = decision
  }

  override status(): number {
    return this.response.writableEnded ? super.status() : (this.errorStatus ?? super.status())
  }

  /** Koa never ends the response of a client that has hung up, so only the middleware's promise tells of its end. */
  follow(handled: Promise<unknown>): void {
    const ended = (): void => this.watcher?.handlerEnded()
    handled.then(ended, (error: { readonly status?: unknown; readonly statusCode?: unknown } | undefined) => {
      this.errorStatus = Number(error?.status ?? error?.statusCode) || 500
      this.handlerFailed(error)
      ended()
    })
  }
}

/** The state of a request, made when it first meets Spillway. */
function stateOf(ctx: Context): RequestState<KoaAdapter> {
  return ((ctx as { [STATE]?: RequestState<KoaAdapter> })[STATE] ??= new RequestState(new KoaAdapter(ctx)))
}

/** The state of a request that has one. */
export function findState(ctx: object): RequestState | undefined {
  return (ctx as { [STATE]?: RequestState })[STATE]
}

const ANSWERED = Promise.resolve()

/** It goes past the context's delegates and `set`, which take longer than the decision. */
function refuse({ response, res }: Context, block: Block): Promise<void> {
  const { status, contentType, body } = refusalOf(block)
  response.status = status
  res.setHeader('Content-Type', contentType)
  response.body = body
  return ANSWERED
}

function fail(thrown: unknown): Promise<never> {
  return Promise.reject(toError(thrown))
}

/** The middleware always returns a promise, and an admitted request's is that of `next`. */
export function toMiddleware(handler: RequestHandler, onBlocked: BlockHandler | undefined): Middleware {
  function proceed(result: HandlerResult, state: RequestState<KoaAdapter>, next: Next): Promise<unknown> {
    if (!result) return state.within(next)
    if (result === 'gone') {
      state.drop()
      return ANSWERED
    }
    const ctx = state.adapter.subject
    if (!onBlocked) return refuse(ctx, result)
    const goOn = (): Promise<unknown> => {
      state.waiveRefusal()
      return next()
    }
    return new Promise((resolve) => resolve(onBlocked(ctx, goOn, result))).catch(fail)
  }

  /** Only the outermost middleware that watches a request sees its final error: one further out may handle another's. */
  function run(result: HandlerResult, state: RequestState<KoaAdapter>, next: Next): Promise<unknown> {
    const follows = state.watched && !state.adapter.followed
    state.adapter.followed ||= follows
    const handled = proceed(result, state, next)
    if (follows) state.adapter.follow(handled)
    return handled
  }

  return function spillway(ctx, next): Promise<unknown> {
    try {
      const state = stateOf(ctx)
      const result = handler.handle(state)
      return result instanceof Promise
        ? result.then((decided) => run(decided, state, next), fail)
        : run(result, state, next)
    } catch (error) {
      return fail(error)
    }
  }
}
