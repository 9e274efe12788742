import { parse } from 'node:querystring'
import { Readable } from 'node:stream'
import { getRequestListener } from '@hono/node-server'
import * as forWeb from '@spillway/web'
import * as forHono from '@spillway/web/hono'
import { splitStack, toAnswer } from './answer'
import { RouteTable } from './route-table'

function toResponse(result) {
  const { status, body } = toAnswer(result)
  if (body.pipe) return new Response(Readable.toWeb(body), { status })
  return typeof body === 'string' || Buffer.isBuffer(body)
    ? new Response(body, { status })
    : Response.json(body, { status })
}

const queryOf = (request) => parse(new URL(request.url).search.slice(1))
const listenerOf = (fetch) => getRequestListener(fetch, { overrideGlobalObjects: false })
const errorResponse = (error) => new Response('failed', { status: error.statusCode ?? 500 })

/** Options for a server that has no socket to show. The cases that set no proxies get the address from the driver. */
const withAddress = (address, options) => ({ address, ...options })

/** @param onNode Whether the app gets Node's request and response, or only a `Request`, as on other servers. */
export function honoDriver(name, Hono, onNode) {
  const exchange = (c) => ({ subject: c, response: c.env.outgoing, locals: c.var, params: c.req.param() })
  const own = (options) => (onNode ? options : withAddress((c) => c.env.address, options))
  const scope = (native) => ({
    native,
    use: (...middleware) => void native.use(...middleware),
    route(route, ...stack) {
      const [method, path] = route.split(' ')
      const [middleware, handle] = splitStack(stack)
      native.on(method, path, ...middleware, async (c) => toResponse(await handle(exchange(c))))
    },
    router(path, build) {
      const inner = new Hono()
      build(scope(inner))
      native.route(path, inner)
    },
  })
  return {
    name,
    everything: '/*',
    rateLimit: (options) => forHono.rateLimit(own(options)),
    protect: (spillway, options) => forHono.protect(spillway, own(options)),
    settle: forHono.settle,
    json: () => (_c, next) => next(),
    step: (fn) => (c, next) => Promise.resolve(fn(exchange(c))).then(next),
    setUser: (c, user) => c.set('user', user),
    responseOf: (c) => ({ statusCode: c.res.status }),
    answerBlocked: (fn) => async (_c, _next, block) => toResponse(await fn(block)),
    passBlocked: (_c, next) => next(),
    create(errors) {
      const app = new Hono().onError((error) => (errors.push(error), error.getResponse?.() ?? errorResponse(error)))
      // The cases' own callbacks read these.
      app.use((c, next) => (Object.assign(c, { query: queryOf(c.req), headers: c.req.header() }), next()))
      const fetch = (request, env) => app.fetch(request, onNode ? env : { address: env.incoming.socket.remoteAddress })
      return { ...scope(app), listener: () => listenerOf(fetch) }
    },
  }
}

const webExchange = (request, { params }) => ({
  subject: request,
  locals: { rateLimit: forWeb.decisionOf(request) },
  params,
})
const WEB_OPTIONS = { user: (request) => request.user, route: (_request, { template }) => template }
const webOptions = (options) => withAddress((_request, { address }) => address, { ...WEB_OPTIONS, ...options })
const compose = (wrappers, handler) => wrappers.reduceRight((inner, wrap) => wrap(inner), handler)

export const webDriver = {
  name: 'Request and Response',
  rateLimit: (options) => forWeb.rateLimit(webOptions(options)),
  protect: (spillway, options) => forWeb.protect(spillway, webOptions(options)),
  settle: forWeb.settle,
  json: () => (handler) => handler,
  step:
    (fn) =>
    (handler) =>
    async (...args) => (await fn(webExchange(...args)), handler(...args)),
  setUser: (request, user) => (request.user = user),
  responseOf: (_request, response) => ({ statusCode: response.status }),
  answerBlocked: (fn) => async (_request, _next, block) => toResponse(await fn(block)),
  passBlocked: (_request, next) => next(),
  create(errors) {
    const [used, routes] = [[], new RouteTable()]
    const scope = (prefix) => ({
      route(route, ...stack) {
        const [wrappers, handle] = splitStack(stack)
        routes.add(
          route.replace(' ', ` ${prefix}`),
          compose(wrappers, async (...args) => toResponse(await handle(webExchange(...args)))),
        )
      },
      router: (path, build) => build(scope(prefix + path)),
    })
    function listener() {
      const app = compose(used, (request, context) => context.stack?.(request, context) ?? toResponse(404))
      return listenerOf(async (request, { incoming }) => {
        const { route, params } = routes.match(request.method, request.url)
        // The cases' own callbacks read these as properties.
        Object.assign(request.headers, incoming.headers)
        request.query = queryOf(request)
        try {
          return await app(request, {
            params,
            template: route?.path,
            stack: route?.stack,
            address: incoming.socket.remoteAddress,
          })
        } catch (error) {
          errors.push(error)
          return errorResponse(error ?? {})
        }
      })
    }
    return { ...scope(''), use: (...wrappers) => void used.push(...wrappers), listener }
  },
}
