// Middleware runs before routing, so the route is found by asking the app's own layers. Express does not document them;
// if they change shape, requests are labelled as unmatched, and rules still apply by path.

interface Match {
  readonly path: string
  readonly params: Readonly<Record<string, string | string[] | undefined>>
  /** Only the newest routers keep it. */
  readonly pattern?: unknown
}

interface Route {
  readonly path: unknown
  readonly methods: Readonly<Record<string, boolean | undefined>>
  readonly stack: readonly { readonly handle: { readonly length: number } }[]
}

/** Older layers answer `match` with true, and keep the match in their own fields. */
interface Layer extends Match {
  match(path: string): Match | boolean
  readonly name: string
  /** Express 4. */
  readonly regexp?: RegExp
  readonly route?: Route
  readonly handle: Partial<Router>
}

interface Router {
  readonly stack: readonly Layer[]
}

interface App {
  readonly parent?: App
  /** Express 4, whose `router` throws when read. */
  readonly _router?: Router
  readonly router: Router
}

interface Candidate {
  readonly template: string
  /** Whether it is likely to answer the request, and not to pass it on. */
  readonly final: boolean
}

/** The layer of a sub-app, which hides the app in a closure. */
const SUB_APP = 'mounted_app'
/** A wildcard, an optional part or a regex. */
const CATCH_ALL = /[*?{^]/

/** Express 4 keeps only a regex, and ends those that it made from text with a look-ahead of its own. */
function isRegex({ pattern }: Match, { regexp }: Layer): boolean {
  return regexp ? !regexp.source.endsWith('(?=\\/|$)') : pattern instanceof RegExp
}

/** Where a mount has no record of its pattern, parameters are found again by their values. */
function mountTemplate({ path, params, pattern }: Match): string {
  if (typeof pattern === 'string') return pattern.replace(/\/$/, '')
  const segments = path.split('/').filter((segment) => segment !== '')
  const template = segments.map((segment) => segment.toLowerCase())
  let end = segments.length
  for (const [name, value] of Object.entries(params).reverse()) {
    const index = segments.slice(0, end).findLastIndex((segment) => decodeURIComponent(segment) === value)
    // A parameter that is not one whole segment would otherwise put each of its values in a label.
    if (index < 0 && value !== undefined) return '/*'
    if (index >= 0) template[(end = index)] = `:${name}`
  }
  return template.map((segment) => `/${segment}`).join('')
}

function withSlash(path: string): string {
  return path.startsWith('/') ? path : `/${path}`
}

function handles({ methods }: Route, method: string): boolean {
  return Boolean(methods._all || methods[method] || (method === 'head' && methods.get))
}

/** A catch-all whose last handler takes `next`, as in `app.all('/api/*', authenticate)`, is taken for middleware. */
function candidateOf({ path, stack }: Route, prefix: string): Candidate {
  const paths = Array.isArray(path) ? path.map((it) => withSlash(String(it))) : withSlash(String(path))
  const mounted = (it: string): string => (it === '/' && prefix ? prefix : prefix + it)
  return {
    template: typeof paths === 'string' ? mounted(paths) : paths.map(mounted).join('|'),
    final:
      !CATCH_ALL.test(String(paths)) || (stack.findLast(({ handle }) => handle.length < 4)?.handle.length ?? 0) < 3,
  }
}

/** The routes that a request may meet, in order. `subApps` are those that it is known to be in, outermost first. */
function* candidates(
  { stack }: Router,
  subApps: readonly Router[],
  method: string,
  path: string,
  prefix: string,
): Generator<Candidate> {
  for (const layer of stack) {
    const { route, handle, name } = layer
    const result = (route ? handles(route, method) : handle.stack || name === SUB_APP) && layer.match(path)
    if (!result) continue
    if (route) {
      yield candidateOf(route, prefix)
      continue
    }
    const match = result === true ? layer : result
    const mount = prefix + (isRegex(match, layer) ? '/*' : mountTemplate(match))
    const rest = withSlash(path.slice(match.path.length))
    if (handle.stack) yield* candidates(handle as Router, subApps, method, rest, mount)
    else if (subApps[0]) yield* candidates(subApps[0], subApps.slice(1), method, rest, mount)
    else yield { template: `${mount}/*`, final: false }
  }
}

function routersAround(app: App): Router[] {
  return [...(app.parent ? routersAround(app.parent) : []), app._router ?? app.router]
}

/** The template of the route that will answer a request, with the paths of the routers that it is mounted under. */
export function routeTemplate(app: unknown, method: string, path: string): string | undefined {
  let passedThrough: string | undefined
  try {
    const [root, ...subApps] = routersAround(app as App)
    for (const { template, final } of candidates(root!, subApps, method.toLowerCase(), path, '')) {
      if (final) return template
      if (template.length > (passedThrough?.length ?? 0)) passedThrough = template
    }
  } catch {
    // A parameter that does not decode, which the router is about to answer with a 400.
  }
  return passedThrough
}
