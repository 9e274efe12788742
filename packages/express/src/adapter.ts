// `@spillway/express/adapter`, on which the Nest adapter builds. It needs neither Express nor its types.
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Block, Decision } from '@spillway/core'
import {
  type HandlerResult,
  type HttpAdapter,
  isThenable,
  NodeAdapter,
  type ProxyTrust,
  read,
  type Refusal,
  refusalOf,
  type RequestHandler,
  RequestState,
  toError,
} from '@spillway/core/adapter'
import { routeTemplate } from './routes'

/** Registered, because the Nest adapter's tarball brings a copy of this package. */
const STATE = Symbol.for('spillway.state')

/** What is read of a request of Express 4 or 5. */
export interface ExpressRequest extends IncomingMessage {
  readonly app: { readonly settings: Readonly<Record<string, unknown>> }
  readonly baseUrl: string
  readonly path: string
  readonly ip: string | undefined
  readonly query: unknown
  readonly params: unknown
  readonly body?: unknown
  readonly user?: unknown
}

/** What is used of a response of Express 4 or 5. */
export interface ExpressResponse extends ServerResponse {
  readonly locals: { rateLimit?: Decision; [STATE]?: RequestState<ExpressAdapter> }
}

type Next = (error?: unknown) => void
type OnBlocked = (req: never, res: never, next: Next, block: Block) => unknown
type Middleware = (req: IncomingMessage, res: ServerResponse, next: Next) => void

type Route = Record<string, (handler: typeof seeError) => void> & {
  readonly methods: Readonly<Record<string, boolean | undefined>>
}

type TrustFunction = (address: string, hop: number) => boolean

const MAX_HOPS = 1_000

/** By the function that Express makes of its setting. */
const trusts = new WeakMap<TrustFunction, ProxyTrust>()

/** How far the app of a request is set to believe forwarding headers. */
export function trustOf(req: ExpressRequest): ProxyTrust {
  const { settings } = read(req, 'app')
  const setting = settings['trust proxy']
  if (typeof setting === 'number' && setting >= 0 && setting <= MAX_HOPS) return Math.ceil(setting)
  if (!setting) return 'none'
  const trusted = settings['trust proxy fn'] as TrustFunction
  let trust = trusts.get(trusted)
  // No real setting trusts a documentation address a thousand hops away, unless it trusts everybody.
  if (!trust) trusts.set(trusted, (trust = trusted('198.51.100.1', MAX_HOPS) ? 'all' : 'some'))
  return trust
}

/** For each route, the methods under which `seeError` has been added to it. */
const watchedRoutes = new WeakMap<Route, Set<string>>()

function seeError(error: unknown, _req: unknown, res: ExpressResponse, next: (error: unknown) => void): void {
  findState(res)?.adapter.handlerFailed(error)
  next(error)
}

/** Express shows an error only to what comes after the handler, so this goes at the end of the route. It passes all on. */
function watchRoute(route: Route | undefined, method: string): void {
  const name = [method, method === 'head' ? 'get' : '', '_all'].find((each) => route?.methods?.[each])
  if (!route || !name) return
  const watched = watchedRoutes.get(route) ?? new Set()
  if (!watched.has(name)) route[name === '_all' ? 'all' : name]!(seeError)
  watchedRoutes.set(route, watched.add(name))
}

/** How the core reads one request of Express 4 or 5. */
export class ExpressAdapter extends NodeAdapter<ExpressRequest, ExpressResponse> implements HttpAdapter {
  constructor(
    request: ExpressRequest,
    response: ExpressResponse,
    private readonly locals: ExpressResponse['locals'],
  ) {
    super(request, response)
  }

  get subject(): ExpressRequest {
    return this.request
  }

  invoke<T>(callback: (...args: never[]) => T): T {
    return (callback as (...args: unknown[]) => T)(this.request, this.response)
  }

  trust(): ProxyTrust {
    return trustOf(this.request)
  }

  ip(): string | undefined {
    return this.request.ip
  }

  path(): string {
    return read(this.request, 'baseUrl') + read(this.request, 'path')
  }

  route(): string | undefined {
    return routeTemplate(read(this.request, 'app'), this.method(), this.path())
  }

  query(): unknown {
    return this.request.query
  }

  params(): unknown {
    return this.request.params
  }

  body(): unknown {
    return read(this.request, 'body')
  }

  user(): unknown {
    return read(this.request, 'user')
  }

  isRouted(): boolean {
    return this.chosenRoute !== undefined
  }

  onRoute(listener: () => void): void {
    this.watchRouteIn(this.request, 'route', listener)
  }

  setDecision(decision: Decision): void {
    this.locals.rateLimit = decision
  }

  /** Sends the default response to a refusal. */
  refuse(refusal: Refusal): void {
    writeRefusal(this.response, refusal)
  }

  /** The router may not have chosen the request's route yet. */
  protected override watchErrors(): void {
    const watch = (): void => watchRoute(this.chosenRoute, this.method().toLowerCase())
    watch()
    this.onRoute(watch)
  }

  private get chosenRoute(): Route | undefined {
    return Reflect.get(this.request, 'route') as Route | undefined
  }
}

/** Answers on Node's own response. */
export function writeRefusal(response: ServerResponse, { status, contentType, body }: Refusal): void {
  response.statusCode = status
  response.setHeader('Content-Type', contentType)
  response.end(body)
}

/** The state of a request, made when it first meets Spillway. It is kept in `locals`: adding to `req` is far dearer. */
export function stateOf(req: ExpressRequest, res: ExpressResponse): RequestState<ExpressAdapter> {
  const locals = read(res, 'locals')
  return (locals[STATE] ??= new RequestState(new ExpressAdapter(req, res, locals)))
}

/** The state of a request that has one. */
export function findState(res: object): RequestState<ExpressAdapter> | undefined {
  return (res as Partial<ExpressResponse>).locals?.[STATE]
}

/** Turns a handler into Express middleware. */
export function toMiddleware(handler: RequestHandler, onBlocked: OnBlocked | undefined): Middleware {
  function proceed(result: HandlerResult, state: RequestState<ExpressAdapter>, next: Next): void {
    if (!result) return state.within(next)
    if (result === 'gone') return state.drop()
    const { adapter } = state
    if (!onBlocked) return adapter.refuse(refusalOf(result))
    const goOn = (error?: unknown): void => {
      if (!error || error === 'route' || error === 'router') state.waiveRefusal()
      next(error)
    }
    const answer = onBlocked(adapter.request as never, adapter.response as never, goOn, result)
    if (isThenable(answer)) answer.then(undefined, (error) => next(toError(error)))
  }

  return function spillway(req: ExpressRequest, res: ExpressResponse, next: Next): void {
    try {
      const state = stateOf(req, res)
      const result = handler.handle(state)
      if (!(result instanceof Promise)) return proceed(result, state, next)
      result.then((decided) => proceed(decided, state, next)).catch((error) => next(toError(error)))
    } catch (error) {
      next(toError(error))
    }
  } as Middleware
}
