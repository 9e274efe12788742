// `@spillway/express/adapter`, on which the Nest adapter builds. It needs neither Express nor its types.
import type { IncomingMessage, ServerResponse } from 'node:http'
import {
  ConnectAdapter,
  type ConnectRequest,
  connectStateOf,
  onAssignment,
  type ProxyTrust,
  type RequestState,
} from '@spillway/core/adapter'
import { noteError } from '@spillway/core/node'
import { routeTemplate } from './routes'

/** What is read of a request of Express 4 or 5. On Connect, and in an upgrade without `app`, it has none of this. */
export interface ExpressRequest extends ConnectRequest {
  readonly app?: { readonly settings: Readonly<Record<string, unknown>> }
  readonly baseUrl?: string
  readonly path?: string
  readonly ip?: string | undefined
}

type Route = Record<string, (handler: typeof noteError) => void> & {
  readonly methods: Readonly<Record<string, boolean | undefined>>
}

type TrustFunction = (address: string, hop: number) => boolean

const MAX_HOPS = 1_000

/** By the function that Express makes of its setting. */
const trusts = new WeakMap<TrustFunction, ProxyTrust>()

/** How far the app of a request is set to believe forwarding headers. */
export function trustOf(req: ExpressRequest): ProxyTrust {
  const settings = req.app?.settings
  const setting = settings?.['trust proxy']
  if (typeof setting === 'number' && setting >= 0 && setting <= MAX_HOPS) return Math.ceil(setting)
  if (!setting) return 'none'
  const trusted = settings['trust proxy fn'] as TrustFunction
  let trust = trusts.get(trusted)
  // No real setting trusts a documentation address a thousand hops away, unless it trusts everybody.
  if (!trust) trusts.set(trusted, (trust = trusted('198.51.100.1', MAX_HOPS) ? 'all' : 'some'))
  return trust
}

/** For each route, the methods under which `noteError` has been added to it. */
const watchedRoutes = new WeakMap<Route, Set<string>>()

/** Express shows an error only to what comes after the handler, so this goes at the end of the route. It passes all on. */
function watchRoute(route: Route | undefined, method: string): void {
  const name = [method, method === 'head' ? 'get' : '', '_all'].find((each) => route?.methods?.[each])
  if (!route || !name) return
  const watched = watchedRoutes.get(route) ?? new Set()
  if (!watched.has(name)) route[name === '_all' ? 'all' : name]!(noteError)
  watchedRoutes.set(route, watched.add(name))
}

/** How the core reads one request of Express 4 or 5. */
class ExpressAdapter extends ConnectAdapter<ExpressRequest> {
  override trust(): ProxyTrust {
    return trustOf(this.request)
  }

  override ip(): string | undefined {
    return this.request.ip
  }

  override path(): string {
    const baseUrl = this.request.baseUrl
    return baseUrl === undefined ? super.path() : baseUrl + this.request.path!
  }

  route(): string | undefined {
    const app = this.request.app
    return app && routeTemplate(app, this.method(), this.path())
  }

  isRouted(): boolean {
    return this.chosenRoute !== undefined
  }

  onRoute(listener: () => void): void {
    onAssignment(this.request, 'route', listener)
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

/** The state of a request, made when it first meets Spillway. */
export function stateOf(req: IncomingMessage, res: ServerResponse): RequestState<ConnectAdapter> {
  return connectStateOf<ExpressRequest>(req, res, ExpressAdapter)
}

/** An Express app. Its `request` and `response` are the prototypes of those that it handles. */
export interface App {
  readonly request: object
  readonly response: object
}

/** Gives a request that an app has not seen, and its response, the methods and the settings of that app. */
export function adopt(app: App, req: IncomingMessage, res: ServerResponse): void {
  Object.setPrototypeOf(req, app.request)
  Object.setPrototypeOf(res, app.response)
}
