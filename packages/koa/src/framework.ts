import type { Framework, Locals, ProxyTrust } from '@spillway/core/kit'
import type { Context } from 'koa'

/** What `@koa/router` hangs on the middleware that `routes()` returns. */
interface Router {
  match(
    path: string,
    method: string,
  ): { readonly pathAndMethod: readonly { readonly path: unknown; readonly methods: readonly string[] }[] }
}

function trustOf({ app }: Context): ProxyTrust {
  if (!app.proxy) return 'none'
  return app.maxIpsCount > 0 ? 'some' : 'all'
}

/** koa-mount cuts its prefix off `ctx.path`, and keeps only the innermost one. */
function pathOf(ctx: Context): string {
  return typeof ctx.mountPath === 'string'
    ? new URL(ctx.originalUrl.replace(/^\/+/, '/'), 'http://host').pathname
    : ctx.path
}

function routeOf({ app, path, method }: Context): string | undefined {
  for (const middleware of app.middleware) {
    const { router } = middleware as { router?: Partial<Router> }
    const layer = router?.match?.(path, method).pathAndMethod.find(({ methods }) => methods.length > 0)
    if (layer) return String(layer.path)
  }
  return undefined
}

/** How the core reads Koa 2 and 3. */
export const koaFramework: Framework<Context> = {
  request: (ctx) => ctx.req,
  response: (ctx) => ctx.res,
  locals: (ctx) => ctx.state,
  invoke: (callback, ctx) => (callback as (...args: unknown[]) => never)(ctx),
  trust: trustOf,
  forwardedFor: (ctx) => ctx.req.headers[ctx.app.proxyIpHeader.toLowerCase()] as string | undefined,
  ip: (ctx) => ctx.ip,
  path: pathOf,
  route: routeOf,
  query: (ctx) => ctx.query,
  params: (ctx): unknown => ctx.params,
  body: (ctx) => (ctx.request as { body?: unknown }).body,
  user: (ctx): unknown => ctx.state.user,
}
