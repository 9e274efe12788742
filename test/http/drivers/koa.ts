import { bodyParser } from '@koa/bodyparser'
import KoaRouter from '@koa/router'
import * as forKoa from '@spillway/koa'
import mount from 'koa-mount'
import { splitStack, toAnswer } from './answer'

export function koaDriver(name, Koa) {
  const everything = '/{*rest}'
  const exchange = (ctx) => ({ subject: ctx, response: ctx.res, locals: ctx.state, params: ctx.params })
  const send = (ctx, result) => void Object.assign(ctx, toAnswer(result))
  const routerScope = (router) => ({
    use: (...middleware) => void router.use(...middleware),
    route(route, ...stack) {
      const [method, path] = route.split(' ')
      const [middleware, handler] = splitStack(stack)
      router[method.toLowerCase()](path, ...middleware, async (ctx) => send(ctx, await handler(exchange(ctx))))
    },
    passThrough: () => void router.all(everything, (_ctx, next) => next()),
    router(path, build) {
      const inner = new KoaRouter()
      build(routerScope(inner))
      router.use(path, inner.routes())
    },
  })
  const scope = (app) => {
    const inNewRouter =
      (verb) =>
      (...args) => {
        const router = new KoaRouter()
        routerScope(router)[verb](...args)
        app.use(router.routes())
      }
    return {
      native: app,
      use: (...middleware) => middleware.forEach((it) => app.use(it)),
      route: inNewRouter('route'),
      passThrough: inNewRouter('passThrough'),
      router: inNewRouter('router'),
      subApp(path, build) {
        const inner = new Koa()
        build(scope(inner))
        app.use(mount(path, inner))
      },
    }
  }
  return {
    name,
    ...forKoa,
    everything,
    fallsThrough: true,
    json: () => bodyParser(),
    step: (fn) => (ctx, next) => Promise.resolve(fn(exchange(ctx))).then(() => next()),
    setUser: (ctx, user) => (ctx.state.user = user),
    responseOf: (ctx) => ctx.res,
    answerBlocked: (fn) => async (ctx, _next, block) => send(ctx, await fn(block)),
    passBlocked: (_ctx, next) => next(),
    create(errors) {
      const app = new Koa().on('error', (error) => errors.push(error))
      return {
        ...scope(app),
        trust: (hops) => Object.assign(app, { proxy: true, maxIpsCount: hops === 'all' ? 0 : hops }),
        listener: () => app.callback(),
      }
    },
  }
}
