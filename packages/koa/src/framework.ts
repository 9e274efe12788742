import type { Framework, Locals, ProxyTrust } from '@spillway/core/kit'
import type { Context, Request } from 'koa'

/** A route or a middleware of `@koa/router`. */
interface Layer {
  readonly path: unknown
  readonly methods: readonly string[]
  readonly stack: readonly { readonly length: number }[]
}

interface Router {
  match?(path: string, method: string): { readonly pathAndMethod?: readonly Layer[] } | undefined
}

/** A wildcard, an optional part or a regex. */
const CATCH_ALL = /[*?{(^]/

function trustOf({ app }: Context): ProxyTrust {
  if (!app.proxy) return 'none'
  return app.maxIpsCount > 0 ? 'some' : 'all'
}

/** koa-mount cuts its prefix off `ctx.path` and records only the innermost one, so Koa is shown the URL as it came. */
function pathOf(ctx: Context): string {
  if (ctx.mountPath === undefined) return ctx.path
  return (Object.create(ctx.request, { req: { value: { url: ctx.originalUrl } } }) as Request).path
}

/** A catch-all whose last handler takes `next`, as in `router.all('/api/*rest', authenticate)`, is taken for middleware. */
function isFinal({ path, stack }: Layer): boolean {
  return !CATCH_ALL.test(String(path)) || stack.at(-1)!.length < 2
}

/** `routes()` hangs the router on its middleware. koa-mount hides it, until the request is inside that router. */
function routeOf(ctx: Context): string | undefined {
  const whole = pathOf(ctx)
  const mount = whole.slice(0, whole.endsWith(ctx.path) ? -ctx.path.length : undefined)
  const holders = (mount === '' ? [...ctx.app.middleware, ctx] : [ctx]) as { readonly router?: Router }[]
  const routes = holders
    .flatMap(({ router }) => router?.match?.(ctx.path, ctx.method)?.pathAndMethod ?? [])
    .filter(({ methods }) => methods.length > 0)
  const route = routes.find(isFinal) ?? routes[0]
  return route && (route.path === '/' && mount ? mount : mount + String(route.path))
}

/** How the core reads Koa 2 and 3. */
export const koaFramework: Framework<Context> = {
  request: (ctx) => ctx.req,
  response: (ctx) => ctx.res,
  locals: (ctx): Locals => ctx.state,
  invoke: (callback, ctx) => (callback as (...args: unknown[]) => never)(ctx),
  trust: trustOf,
  forwardedFor: ({ app: { proxyIpHeader } }, headers) =>
    headers[proxyIpHeader === 'X-Forwarded-For' ? 'x-forwarded-for' : proxyIpHeader.toLowerCase()] as
      string | undefined,
  ip: (ctx) => ctx.ip,
  path: pathOf,
  route: routeOf,
  query: (ctx) => ctx.query,
  params: (ctx): unknown => ctx.params,
  body: (ctx) => (ctx.request as { body?: unknown }).body,
  user: (ctx): unknown => ctx.state.user,
}
