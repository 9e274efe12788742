import type { Request } from 'express'

// Middleware runs before routing, so the route is found by asking the app's own layers. Express does not document them;
// if they change shape, requests are labelled as unmatched, and rules still apply by path.

interface Match {
  readonly path: string
  readonly params: Readonly<Record<string, string | string[] | undefined>>
}

/** Older layers answer `match` with true, and keep the match in their own fields. */
interface Layer extends Match {
  match(path: string): Match | boolean
  readonly route?: { readonly path: unknown; readonly methods: Readonly<Record<string, boolean | undefined>> }
  readonly handle: { readonly stack?: readonly Layer[] }
}

interface App {
  /** Express 4. Its `router` throws when read. */
  readonly _router?: { readonly stack: readonly Layer[] }
  readonly router: { readonly stack: readonly Layer[] }
}

/** A mount keeps no record of its pattern, so parameters are found again by their values. */
function mountTemplate({ path, params }: Match): string {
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

function search(stack: readonly Layer[], method: string, path: string): string | undefined {
  for (const layer of stack) {
    const { route, handle } = layer
    const { methods } = route ?? {}
    const eligible = methods ? methods._all || methods[method] || (method === 'head' && methods.get) : handle.stack
    const result = eligible && layer.match(path)
    if (!result) continue
    if (route) return [route.path].flat().join('|')
    const match = result === true ? { path: layer.path, params: layer.params } : result
    const rest = path.slice(match.path.length)
    const inner = search(handle.stack!, method, rest.startsWith('/') ? rest : `/${rest}`)
    if (inner !== undefined) return mountTemplate(match) + (inner === '/' ? '' : inner) || '/'
  }
  return undefined
}

/** The template of the first route that will get a request, with the paths of the routers that it is mounted under. */
export function routeTemplate(req: Request, path: string): string | undefined {
  try {
    const app = req.app as unknown as App
    const base = req.app.path()
    const template = search((app._router ?? app.router).stack, req.method.toLowerCase(), path.slice(base.length) || '/')
    return template && base + template
  } catch {
    // A parameter that does not decode, which the router is about to answer with a 400.
    return undefined
  }
}
