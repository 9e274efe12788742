import { BoundedCache } from '../algorithms/bounded-cache'
import type { Path } from '../engine/call-context'
import type { CompiledRules, Stage } from '../engine/compiled-rules'
import type { Spillway } from '../engine/spillway'
import { detach } from '../algorithms/detach'
import { RoutePath } from '../matching/route-path'
import { isThenable } from '../time/thenable'
import type { HandlerOptions } from './handler-options'
import type { RequestAdapter } from './request-adapter'
import type { RequestState } from './request-state'

/** The one label of all requests that match no route. */
const UNMATCHED = '(unmatched)'
const NO_ROUTES =
  'a limit counts by resource, but this server has no routes, so all paths share one budget. Give the option route, a ' +
  'function that gives the template of a request. [WARN_SPILLWAY_NO_ROUTES]'
/** For each method. */
const MAX_CACHED_PATHS = 2_000
const MAX_CACHED_PATH_LENGTH = 256
/** One with no wildcard, alternative or regex, so that its segments are those of every path that reaches it. */
const PLAIN_TEMPLATE = /^[^*|{?(\\]*$/

// Express and Koa read a target that has a scheme, a fragment or white space with `url.parse`, which escapes some
// characters, turns backslashes round and takes `//a@b` for a host. Each mount then cuts the raw target by the length of
// the parsed prefix and parses the rest again, so `/api//a@b/login#` reaches the handler of `/api/login`.

const READ_AS_URL = /^[^/]|[#\s]/
const ORIGIN = String.raw`[a-z]+://(?:[\w.-]+|\[[\da-f:.]+\])(?::\d*)?`
const PATH = String.raw`(?:/[^/?#\s"'<>\\^\x60{|}]+)*/?`
const READ_ONE_WAY = new RegExp(String.raw`^(?:\*$|(?:${ORIGIN})?${PATH}(?:[?#]|$))`, 'i')

/** Throws a 400, in the shape that frameworks know, if the path of a target would change under a mounted router. */
function assertOnePath(target: string): void {
  if (!READ_AS_URL.test(target) || READ_ONE_WAY.test(target)) return
  const error = new URIError('The request target is ambiguous')
  throw Object.assign(error, { code: 'ERR_SPILLWAY_AMBIGUOUS_TARGET', status: 400, statusCode: 400, expose: true })
}

/** What follows from a route's template, for all requests of one method. */
interface Template {
  readonly label: string
  /** Set if it is plain. */
  readonly route: RoutePath | undefined
}

/** What has been worked out for the requests of one method. Most new paths are a known template with a new parameter. */
interface MethodCache {
  readonly paths: BoundedCache<Path>
  readonly templates: BoundedCache<Template>
}

/** The option `route` may make a template of the client's own text, so those that are kept are bounded as paths are. */
function addTemplate(templates: BoundedCache<Template>, method: string, given: string): Template {
  const text = detach(given)
  const route = PLAIN_TEMPLATE.test(text) ? new RoutePath(method, text) : undefined
  const template = { label: `${method === 'HEAD' ? 'GET' : method} ${text}`, route }
  return text.length <= MAX_CACHED_PATH_LENGTH ? templates.set(text, template) : template
}

function newMethodCache(): MethodCache {
  return { paths: new BoundedCache(MAX_CACHED_PATHS), templates: new BoundedCache(MAX_CACHED_PATHS) }
}

/** Names a request for its route, and finds the engine's rules for it. */
export class Routes {
  private rules!: CompiledRules
  private generation = -1
  /** Whether any rule at all belongs to a later stage. Until one does, no request pays for a second look-up. */
  private hasRules = false
  private readonly byMethod = new Map<string, MethodCache>()

  constructor(
    private readonly spillway: Spillway,
    private readonly routeOf: HandlerOptions['route'],
    private readonly stage?: Stage,
  ) {}

  /** Whether the engine has yet to decide on a request. One that meets it twice, on the app and on a router, is not new. */
  concerns(state: RequestState): boolean {
    const { adapter } = state
    if (this.stage?.first === false) {
      this.refresh()
      return this.hasRules && this.pathOf(adapter).chain.ruled
    }
    if (state.hasPassed(this.spillway)) return false
    // Before `skip`, which may go by the path too.
    if (adapter.kind === 'http' && adapter.url) assertOnePath(adapter.url())
    return true
  }

  /** Whether naming a request runs the user's code. */
  get hasCallback(): boolean {
    return this.routeOf !== undefined
  }

  /** What `by: 'resource'` counts a request under. */
  resourceOf(adapter: RequestAdapter, warn: (message: string) => void): string {
    const { resource } = this.pathOf(adapter).target
    if (resource !== UNMATCHED || adapter.kind !== 'http') return resource
    if (!this.routeOf && !adapter.route && !adapter.handlerName) warn(NO_ROUTES)
    return adapter.handlerName?.() ?? resource
  }

  pathOf(adapter: RequestAdapter): Path {
    const rules = this.refresh()
    if (adapter.kind === 'message') {
      const path = rules.pathNamed(adapter.resource, adapter.inbound)
      return this.stage ? rules.pathOf(path.target, this.stage) : path
    }
    const method = adapter.method()
    const path = adapter.path()
    const { paths, templates } = this.byMethod.get(method) ?? this.byMethod.getOrInsert(method, newMethodCache())
    const known = paths.get(path)
    if (known) return known

    const own = new RoutePath(method, detach(path))
    const text = (this.routeOf && adapter.invoke(this.routeOf)) ?? adapter.route?.()
    if (isThenable(text)) throw new TypeError('The option route cannot be async.')
    const template = text === undefined ? undefined : (templates.get(text) ?? addTemplate(templates, method, text))
    // The template is matched too, so a rule holds for whatever the router lets through to its route.
    const routes = [own, ...own.aliases]
    if (template?.route) routes.push(template.route)
    const label = template?.label ?? UNMATCHED
    // Where the routes are out of sight, as in a sub-app, a rule's pattern says more.
    const vague = text === undefined || text.endsWith('/*')
    const resource = (vague && rules.patternOf({ resource: label, inbound: true, routes })) || label
    const found = rules.pathOf({ resource, inbound: true, routes }, this.stage)
    return path.length <= MAX_CACHED_PATH_LENGTH ? paths.set(own.path, found) : found
  }

  private refresh(): CompiledRules {
    const { registry } = this.spillway
    if (this.generation !== registry.runtime.generation) {
      this.rules = registry.rules
      this.generation = registry.runtime.generation
      this.hasRules = this.rules.placed.some(({ active }) => this.stage?.applies(active))
      this.byMethod.clear()
    }
    return this.rules
  }
}
