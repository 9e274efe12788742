import { getRequestListener } from '@hono/node-server'
import { bodyParser } from '@koa/bodyparser'
import { Module } from '@nestjs/common'
import { NestFactory } from '@nestjs/core'
import { ExpressAdapter } from '@nestjs/platform-express'
import { FastifyAdapter } from '@nestjs/platform-fastify'
import { dashboard } from '@spillway/dashboard'
import connect from 'connect'
import express from 'express'
import express4 from 'express4'
import Fastify from 'fastify'
import { Hono } from 'hono'
import Koa from 'koa'
import mount from 'koa-mount'
import Koa2 from 'koa2'
import { afterTest, apiAt, calls, engine, listen, quiet, TOKEN } from './support'

const PATH = '/api/ops/spillway'
const urlOf = async (listener) => (await listen(listener)).url

async function nest(adapter, setUp, configure?) {
  @Module({})
  class AppModule {
    configure(consumer) {
      configure?.(consumer)
    }
  }
  const app = await NestFactory.create(AppModule, adapter, { logger: false, forceCloseConnections: true })
  setUp?.(app)
  await app.listen(0, '127.0.0.1')
  afterTest(() => app.close())
  return app.getUrl()
}

async function fastify(hook, make) {
  const app = Fastify({ forceCloseConnections: true }).addHook(hook, make({ path: PATH }))
  afterTest(() => app.close())
  return app.listen({ host: '127.0.0.1', port: 0 })
}

const web = (fetch) => urlOf(getRequestListener(fetch, { overrideGlobalObjects: false }))

const HOSTS = {
  'Express 5': (make) => urlOf(express().use(PATH, make())),
  'Express 5 behind a JSON parser': (make) => urlOf(express().use(express.json()).use(PATH, make())),
  'Express 5 behind a raw parser': (make) =>
    urlOf(
      express()
        .use(express.raw({ type: '*/*' }))
        .use(PATH, make()),
    ),
  'Express 5 in a router': (make) => urlOf(express().use('/api', express.Router().use('/ops/spillway', make()))),
  'Express 4 behind a form parser': (make) =>
    urlOf(
      express4()
        .use(express4.urlencoded({ extended: false }))
        .use(PATH, make()),
    ),
  'Koa 3': (make) => urlOf(new Koa().use(make({ path: PATH })).callback()),
  'Koa 3 behind a JSON parser': (make) =>
    urlOf(
      new Koa()
        .use(bodyParser())
        .use(make({ path: PATH }))
        .callback(),
    ),
  'Koa 2 with koa-mount': (make) => urlOf(new Koa2().use(mount(PATH, make())).callback()),
  'Nest on Express': (make) => nest(new ExpressAdapter(), (app) => app.use(PATH, make())),
  'Nest on Fastify': (make) => nest(new FastifyAdapter(), (app) => app.use(PATH, make())),
  'a Nest module on Express': (make) =>
    nest(new ExpressAdapter(), undefined, (consumer) => consumer.apply(make({ path: PATH })).forRoutes('{*all}')),
  'a Nest module on Fastify': (make) =>
    nest(new FastifyAdapter(), undefined, (consumer) => consumer.apply(make({ path: PATH })).forRoutes('{*all}')),
  Connect: (make) => urlOf(connect().use(PATH, make())),
  Fastify: (make) => fastify('onRequest', make),
  'Fastify behind its parser': (make) => fastify('preHandler', make),
  Hono: (make) => web(new Hono().use(make({ path: PATH })).fetch),
  'a handler of Requests': (make) => web(make({ path: PATH })),
  'node:http': (make) => urlOf(make({ path: `${PATH}/` })),
}

it.each(Object.entries(HOSTS))('serves the page and takes edits in %s', async (name, host) => {
  const spillway = engine()
  const origin = await host((options) => dashboard(spillway, { token: TOKEN, app: 'shop', logger: quiet, ...options }))

  const page = await fetch(origin + PATH)
  expect([page.status, page.url, page.headers.get('content-type')]).toEqual([
    200,
    `${origin}${PATH}/${/Hono|Requests/.test(name) ? 'index.html' : ''}`,
    'text/html; charset=utf-8',
  ])
  const script = await fetch(new URL(/src="(.*?)"/.exec(await page.text())![1]!, page.url))
  expect([script.status, script.headers.get('content-type')]).toEqual([200, 'text/javascript; charset=utf-8'])
  await script.arrayBuffer()

  const api = apiAt(origin + PATH)
  expect((await fetch(`${origin}${PATH}/api/apps`)).status).toBe(401)
  expect(await api.get('apps')).toEqual({ apps: [{ name: 'shop', instances: 1, unwell: 0 }] })
  expect((await api.save([{ kind: 'rate', resource: 'job', limit: 1, window: '1h' }])).status).toBe(200)
  expect(await calls(spillway, 3, 'job')).toBe(1)

  const huge = new Blob([JSON.stringify({ token: ' '.repeat(5_000) })]).stream()
  const headers = { 'content-type': 'application/json' }
  expect(
    (await fetch(`${origin}${PATH}/api/session`, { method: 'POST', headers, body: huge, duplex: 'half' })).status,
  ).toBe(413)

  const neighbour = await fetch(`${origin}${PATH}-other/api/apps`)
  expect(neighbour.status).toBe(404)
})
