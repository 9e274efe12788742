// The server that the overload suite loads: /work/<ms of CPU>/<ms of I/O before it>, and /health.
import { setImmediate, setTimeout } from 'node:timers/promises'
import { Spillway } from '@spillway/core'
import express from 'express'
import { announce } from './server-process.mjs'

const rules = [{ kind: 'system', maxEventLoopDelay: '20ms', exempt: ['GET /health'] }]
const logger = { warn() {}, error: console.error }
const priority = ({ url }) => url.endsWith('?priority')

async function work({ cpu, io }) {
  if (io > 0) {
    await setTimeout(Number(io))
    // Real I/O resumes in the poll phase or after it, never among the timers.
    await setImmediate()
  }
  for (const until = performance.now() + Number(cpu); performance.now() < until;);
  return 'done'
}

function onExpress(...middleware) {
  const app = express()
  for (const each of middleware) app.use(each)
  app.get('/health', (_req, res) => res.end('ok'))
  app.get('/work/:cpu/:io', async (req, res) => res.end(await work(req.params)))
  return app.listen(0, '127.0.0.1')
}

const overloadProtection = async (options) =>
  onExpress((await import('overload-protection')).default('express', options))

const SERVERS = {
  spillway: async () =>
    onExpress((await import('@spillway/express')).protect(new Spillway({ rules, logger }), { priority })),

  'spillway with fairBy': async () => {
    const spillway = new Spillway({ rules: [{ ...rules[0], fairBy: 'query.tenant' }], logger })
    return onExpress((await import('@spillway/express')).protect(spillway))
  },

  'spillway on Koa': async () => {
    const [{ default: Koa }, { Router }, { protect }] = await Promise.all([
      import('koa'),
      import('@koa/router'),
      import('@spillway/koa'),
    ])
    const router = new Router()
      .get('/health', (ctx) => (ctx.body = 'ok'))
      .get('/work/:cpu/:io', async (ctx) => (ctx.body = await work(ctx.params)))
    return new Koa()
      .use(protect(new Spillway({ rules, logger })))
      .use(router.routes())
      .listen(0, '127.0.0.1')
  },

  'spillway on Nest': async () => {
    const [nest, { NestFactory }, { SpillwayModule }] = await Promise.all([
      import('@nestjs/common'),
      import('@nestjs/core'),
      import('@spillway/nestjs'),
    ])
    class Routes {
      health() {
        return 'ok'
      }
      work(params) {
        return work(params)
      }
    }
    const route = (path, name) =>
      nest.Get(path)(Routes.prototype, name, Object.getOwnPropertyDescriptor(Routes.prototype, name))
    route('health', 'health')
    route('work/:cpu/:io', 'work')
    nest.Param()(Routes.prototype, 'work', 0)
    nest.Controller()(Routes)
    class App {}
    nest.Module({ imports: [SpillwayModule.forRoot({ rules, logger })], controllers: [Routes] })(App)
    return (await NestFactory.create(App, { logger: false })).listen(0, '127.0.0.1')
  },

  'overload-protection': () => overloadProtection({}),
  'overload-protection at 20 ms': () => overloadProtection({ maxEventLoopDelay: 20 }),

  'toobusy-js': async () => {
    const { default: toobusy } = await import('toobusy-js')
    return onExpress((_req, res, next) => (toobusy() ? res.status(503).end() : next()))
  },

  'no protection': () => onExpress(),
}

await announce(await SERVERS[process.argv[2]]())
