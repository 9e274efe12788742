import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http'
import type { Block, Decision } from '@spillway/core'
import {
  type Connection,
  type HandlerResult,
  onAssignment,
  refusalOf,
  type RequestListener,
  RequestState,
  toError,
  watchRequest,
} from '@spillway/core/adapter'
import type { Context, MiddlewareHandler, Next } from 'hono'
import { matchedRoutes } from 'hono/route'
import { findTargetHandler, isMiddleware } from 'hono/utils/handler'
import { type Body, BODY_USED } from './body'
import type { WebHandler } from './handlers'
import { hungUpResponse } from './responses'
import { WebAdapter } from './web-adapter'

const STATE = Symbol('spillway.state')

/** What @hono/node-server puts in `c.env`. A request for a WebSocket has no response. */
interface Bindings {
  readonly incoming?: IncomingMessage & { readonly upgrade?: boolean }
  readonly outgoing?: ServerResponse
}

type Routes = ReturnType<typeof matchedRoutes>
type Handled = Response | void | PromiseLike<Response | void>

/** The option `onBlocked`. */
export type OnBlocked = (c: Context, next: Next, block: Block) => Handled

/** Hono 4 has two builds, and the helper of one cannot read the requests of the other. Its requests have the list. */
function routesOf(c: Context): Routes {
  return (c.req as { readonly matchedRoutes?: Routes }).matchedRoutes ?? matchedRoutes(c)
}

/** How the core reads one request of Hono 4 or 5, on any server. */
class HonoAdapter extends WebAdapter {
  /** Whether some middleware has undertaken to call `follow`. */
  followed = false

  constructor(
    readonly subject: Context,
    protected readonly incoming: IncomingMessage | undefined,
  ) {
    super()
  }

  /** Middleware may replace it. */
  protected get request(): Request {
    return this.subject.req.raw
  }

  invoke<T>(callback: (...args: never[]) => T): T {
    return (callback as (...args: unknown[]) => T)(this.subject)
  }

  path(): string {
    return this.subject.req.path
  }

  route(): string | undefined {
    const routes = routesOf(this.subject)
    const final = routes.find(({ handler }) => !isMiddleware(findTargetHandler(handler)))
    return (final ?? routes.findLast(({ method }) => method !== 'ALL'))?.path
  }

  /** What `app.use` adds is for all methods. */
  isRouted(): boolean {
    return routesOf(this.subject)[this.subject.req.routeIndex]?.method !== 'ALL'
  }

  /** The index goes back again after the handler. */
  onRoute(listener: () => void): void {
    let isRouted = false
    onAssignment(this.subject.req, 'routeIndex', () => {
      if (!isRouted && (isRouted = this.isRouted())) listener()
    })
  }

  params(): unknown {
    return this.subject.req.param()
  }

  override user(): unknown {
    return this.sources.user ? this.givenUser : (this.subject.get('user') ?? undefined)
  }

  setDecision(decision: Decision): void {
    this.subject.set('rateLimit', decision)
  }

  /** Whether anything is left to do once the handler has answered. */
  mustFollow(): boolean {
    return true
  }

  /** Hono's error handler has answered any error by the time that `next` resolves. */
  async follow(handled: Handled): Promise<void> {
    const c = this.subject
    try {
      const own = await handled
      if (own instanceof Response) c.res = own
    } catch (error) {
      this.fail(error)
      throw error
    }
    if (!c.finalized) return this.fail(undefined)
    const response = await this.finish(c.res, c.error)
    if (response === c.res) return
    // Hono would otherwise copy the old response's headers over the new one's.
    c.res = undefined
    c.res = response
  }

  protected override socket(): Connection | undefined {
    return this.incoming?.socket
  }

  /** Hono keeps a body that has been read through it. */
  protected async cloneBody(): Promise<Body> {
    if (!this.request.bodyUsed) return this.request.clone()
    const bytes = await this.subject.req.arrayBuffer().catch((cause: unknown) => {
      throw new TypeError(BODY_USED, { cause })
    })
    return new Response(bytes)
  }
}

/** On Node's own server, headers and the request's end go by its response, so that no `Response` is copied. */
class NodeHonoAdapter extends HonoAdapter {
  private watcher: ReturnType<typeof watchRequest> = undefined

  constructor(
    c: Context,
    incoming: IncomingMessage,
    private readonly outgoing: ServerResponse | undefined,
  ) {
    super(c, incoming)
  }

  headers(): IncomingHttpHeaders {
    return this.incoming!.headers
  }

  override status(): number {
    return this.outgoing?.headersSent ? this.outgoing.statusCode : super.status()
  }

  override headersSent(): boolean {
    return this.outgoing?.headersSent === true
  }

  override setHeader(name: string, value: string): void {
    if (this.outgoing) this.outgoing.setHeader(name, value)
    else this.subject.header(name, value)
  }

  override watch(listener: RequestListener): void {
    this.watcher = watchRequest(this.incoming!, this.outgoing, listener)
  }

  override mustFollow(): boolean {
    return findState(this.subject)!.watched
  }

  override finish(response: Response | undefined, error: unknown): Response | undefined {
    this.response = response
    if (error) this.watcher?.fail(error)
    this.watcher?.handlerEnded()
    return response
  }
}

/** The state of a request that has one. */
export function findState(c: object): RequestState<HonoAdapter> | undefined {
  return (c as { [STATE]?: RequestState<HonoAdapter> })[STATE]
}

function adapterOf(c: Context): HonoAdapter {
  const { incoming, outgoing } = (c.env ?? {}) as Bindings
  return incoming && (outgoing || incoming.upgrade)
    ? new NodeHonoAdapter(c, incoming, outgoing)
    : new HonoAdapter(c, incoming)
}

/** The state of a request, made when it first meets Spillway. */
function stateOf(c: Context): RequestState<HonoAdapter> {
  return ((c as { [STATE]?: RequestState<HonoAdapter> })[STATE] ??= new RequestState(adapterOf(c)))
}

function refuse(c: Context, block: Block): Response {
  const { status, contentType, body } = refusalOf(block)
  // Earlier middleware may have set one for another body.
  c.header('Content-Length', undefined)
  return c.body(body, status as 429, { 'Content-Type': contentType })
}

function fail(thrown: unknown): Promise<never> {
  return Promise.reject(toError(thrown))
}

/** Turns a handler into Hono's middleware. */
export function toMiddleware({ handler, sources }: WebHandler, onBlocked: OnBlocked | undefined): MiddlewareHandler {
  async function answerBlocked(state: RequestState, c: Context, next: Next, block: Block): Promise<Response | void> {
    const goOn = (): Promise<void> => (state.waiveRefusal(), next())
    return (await onBlocked!(c, goOn, block)) ?? (c.finalized ? undefined : refuse(c, block))
  }

  function proceed(result: HandlerResult, state: RequestState<HonoAdapter>, next: Next): Promise<Response | void> {
    if (!result) return state.within(next)
    const c = state.adapter.subject
    if (result !== 'gone')
      return onBlocked ? answerBlocked(state, c, next, result).catch(fail) : Promise.resolve(refuse(c, result))
    state.drop()
    return Promise.resolve(hungUpResponse())
  }

  /** The outermost middleware that has anything to do afterwards does it for all. */
  function run(result: HandlerResult, state: RequestState<HonoAdapter>, next: Next): Promise<Response | void> {
    const { adapter } = state
    if (adapter.followed || !adapter.mustFollow()) return proceed(result, state, next)
    adapter.followed = true
    return adapter.follow(proceed(result, state, next))
  }

  return function spillway(c, next) {
    try {
      const state = stateOf(c)
      state.adapter.sources = sources
      const result = handler.handle(state)
      return result instanceof Promise
        ? result.then((decided) => run(decided, state, next), fail)
        : run(result, state, next)
    } catch (error) {
      return fail(error)
    }
  }
}
