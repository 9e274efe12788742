// Compiled as CommonJS and as an ES module, with strict and without skipLibCheck.
import { createServer } from 'node:http'
import { Spillway } from '@spillway/core'
import * as forNode from '@spillway/core/node'
import { dashboard } from '@spillway/dashboard'
import * as forExpress from '@spillway/express'
import * as forFastify from '@spillway/fastify'
import * as forWeb from '@spillway/web'
import * as forHono from '@spillway/web/hono'
import express from 'express'
import Fastify from 'fastify'
import { Hono } from 'hono'

const spillway = new Spillway()
const ONE = { limit: 1, window: '1m' } as const
const page = dashboard(spillway, { token: 'token', path: '/spillway' })

const plain = forNode.rateLimit({ ...ONE, by: (req, res) => res.locals.tenant ?? req.headers.host })
const app = express()
const limit = forExpress.rateLimit({ ...ONE, by: (_req, res) => res.locals.tenant })
createServer((req, res) => plain(req, res, () => res.end())).on('upgrade', async (req, socket) => {
  if (await plain.upgrade(req, socket)) await limit.upgrade(req, socket, { app })
})

const hook = forFastify.rateLimit({ ...ONE, by: (request, reply) => request.ip + reply.statusCode })
Fastify()
  .addHook('onRequest', page)
  .addHook('onRequest', forFastify.protect(spillway))
  .addHook('preHandler', hook)
  .get<{ Params: { id: string } }>('/:id', { onRequest: hook, preHandler: [hook] }, async (request) => {
    await forFastify.settle(request, 1)
    return [request.params.id.length, request.rateLimit?.remaining]
  })
forFastify.rateLimit<{ Body: { email: string } }>({ ...ONE, by: (request) => request.body.email })
Fastify({ http2: true }).addHook('onRequest', hook)

interface Env {
  Variables: { user: { id: string } }
}
new Hono<Env>()
  .use(page)
  .use(forHono.protect(spillway))
  .get('/:id', forHono.rateLimit<Env>({ ...ONE, by: (c) => c.get('user').id }), async (c) => {
    await forHono.settle(c, 1)
    return c.json([c.req.param('id').length, c.get('user').id, c.get('rateLimit')?.remaining])
  })

const wrap = forWeb.rateLimit({ ...ONE, proxies: 1, by: (request) => request.headers.get('x-key') })
export const POST: (request: Request) => Promise<Response> = wrap(async (request) =>
  Response.json(await request.json()),
)
export const GET = wrap(
  async (_request, { params }: { params: Promise<{ id: string }> }) => new Response((await params).id),
)
export const served: Promise<Response> = page(new Request('http://localhost'))

// @ts-expect-error The handler's further arguments stay required.
void GET(new Request('http://localhost'))
// @ts-expect-error Callbacks get Fastify's request.
forFastify.rateLimit({ ...ONE, by: (request) => request.get('x-key') })
