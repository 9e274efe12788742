import 'reflect-metadata'
import * as nest from '@nestjs/common'
import { Test } from '@nestjs/testing'
import { Spillway } from '@spillway/core'
import { RateLimit, settle, SpillwayModule } from '@spillway/nestjs'
import { adapterOf } from './app'

// Nest behind the verbs of the shared HTTP suite, which jest maps here from test/http/frameworks.ts. A limiter that is
// given to `use` becomes the module's, one on a route a decorator, and any other step a guard.

const METHODS = {
  GET: nest.Get,
  POST: nest.Post,
  PUT: nest.Put,
  DELETE: nest.Delete,
  HEAD: nest.Head,
  OPTIONS: nest.Options,
  ALL: nest.All,
}

function nestDriver(name, platform) {
  const raw = (it) => it.raw ?? it
  const exchange = (req, res) => ({ subject: req, response: raw(res), locals: res.locals ?? {}, params: req.params })
  const guardOf = ({ step }) => ({
    canActivate: async (context) => (await step(exchange(...context.getArgs())), true),
  })

  function send(res, result) {
    const { status = 200, body = 'ok' } = typeof result === 'number' ? { status: result } : (result ?? {})
    if (raw(res).headersSent) return
    if (body.pipe && platform === 'express') body.pipe(res.status(status))
    else res.status(status).send(body)
  }

  function controllerOf({ method, path, stack, handle }, decorate) {
    class Controller {
      async handle(req, res) {
        try {
          send(res, await handle?.(exchange(req, res)))
        } catch (error) {
          throw error?.statusCode ? new nest.HttpException(error.message, error.statusCode) : error
        }
      }
    }
    const target = [Controller.prototype, 'handle', Object.getOwnPropertyDescriptor(Controller.prototype, 'handle')]
    nest.Req()(Controller.prototype, 'handle', 0)
    nest.Res()(Controller.prototype, 'handle', 1)
    nest.UseGuards(...stack.filter(({ step }) => step).map(guardOf))(...target)
    for (const { limit } of stack.filter(({ limit }) => limit).reverse()) RateLimit(decorate(limit))(...target)
    METHODS[method](path)(...target)
    nest.Controller()(Controller)
    return Controller
  }

  function create(errors) {
    const [used, routes] = [[], []]
    let trustProxy, app
    const scope = (prefix) => ({
      route(route, ...stack) {
        const [method, path] = route.split(' ')
        routes.push({ method, path: prefix + path, stack, handle: stack.at(-1)?.handle })
      },
      router: (path, build) => build(scope(prefix + path)),
    })

    async function listener() {
      const all = [...used, ...routes.flatMap(({ stack }) => stack)]
      const protect = used.find(({ engine }) => engine)
      const foundation = Object.assign({}, ...all.map(({ limit }) => limit))
      const spillway = protect?.engine ?? foundation.spillway
      const own = (limit) => Object.fromEntries(Object.entries(limit).filter(([key]) => !FOUNDATION.includes(key)))
      const { clock, logger, store } = foundation
      const rateLimit = used.flatMap(({ limit }) => (limit ? [own(limit)] : []))
      const builder = Test.createTestingModule({
        imports: [SpillwayModule.forRoot({ clock, logger, store, rateLimit, protect: protect?.options })],
        controllers: routes.map((route) => controllerOf(route, own)),
      })
      if (spillway) builder.overrideProvider(Spillway).useValue(spillway)
      const module = await builder.setLogger({ log() {}, warn() {}, error: (error) => errors.push(error) }).compile()
      app = module.createNestApplication(adapterOf(platform, trustProxy))

      const firstOfOurs = used.findIndex(({ engine, limit }) => engine || limit)
      const server = app.getHttpAdapter().getInstance()
      used.forEach((it, i) => {
        if (!it.step) return
        if (firstOfOurs >= 0 && i > firstOfOurs) app.useGlobalGuards(guardOf(it))
        else if (platform === 'fastify')
          server.addHook('onRequest', async (...args) => void (await it.step(exchange(...args))))
        else server.use((req, res, next) => Promise.resolve(it.step(exchange(req, res))).then(() => next(), next))
      })
      await app.init()
      for (const it of all) it.engine ??= app.get(Spillway)
      if (platform === 'express') return server
      await server.ready()
      return (req, res) => server.routing(req, res)
    }

    return {
      ...scope(''),
      use: (...middleware) => void used.push(...middleware),
      trust: (hops) => (trustProxy = hops === 'all' ? true : (_address, hop) => hop < hops),
      listener,
      close: () => app.close(),
    }
  }

  return {
    name,
    handsBack: true,
    everything: platform === 'express' ? '/{*rest}' : '/*',
    rateLimit(limit) {
      const self = {
        limit,
        peek: (key, options) => self.engine.peek(key, limit.name, options),
        credit: (key, amount, options) => self.engine.credit(key, amount, options),
        ban: (key, duration) => self.engine.ban(key, duration, limit.name),
        reset: (key, options) => self.engine.reset(key, limit.name, options),
      }
      return self
    },
    protect: (engine, options) => ({ engine, options }),
    settle,
    json: () => ({}),
    step: (step) => ({ step }),
    setUser: (req, user) => (req.user = user),
    responseOf: (_req, res) => raw(res),
    create,
  }
}

const FOUNDATION = ['clock', 'logger', 'store', 'spillway']

export const FRAMEWORKS = [nestDriver('Nest on Express', 'express'), nestDriver('Nest on Fastify', 'fastify')]
export const [ALL, ON_NODE, ONE_OF_EACH, TRUSTING] = Array(4).fill(FRAMEWORKS)
export const [CONNECT, EXPRESS, KOA, MIDDLEWARE, MOUNTING, ROUTING] = Array(6).fill([])
export const middlewareAmong = () => []
