// Times middleware on real requests. A batch is pipelined down one loopback connection and held just before the
// middleware; the clock then runs from calling it on each request until each has been passed on or answered.
// Pipelined responses are buffered, so no system call is timed.
import { once } from 'node:events'
import { connect } from 'node:net'
import { nsPerBatchCall } from './timing.mjs'

const BATCH = 100

/**
 * @param listen Starts a server that calls `hold({ res, run })` for each request, where `run(next)` calls the middleware.
 * @param request Gives the i-th request's `path`, `headers` and `body`.
 */
export async function nsPerRequest(listen, { outcome = 'admitted', request = () => ({}) } = {}) {
  let held = []
  let onFull
  const server = await listen((item) => held.push(item) === BATCH && onFull())
  if (!server.listening) await once(server, 'listening')
  const socket = connect(server.address().port, '127.0.0.1').setNoDelay().resume()
  let sent = 0

  const text = () => {
    const { path = '/', headers = {}, body = '' } = request(sent++)
    const fields = Object.entries({ host: 'bench', ...headers, ...(body && { 'content-length': body.length }) })
    return `${body ? 'POST' : 'GET'} ${path} HTTP/1.1\r\n${fields.map(([name, value]) => `${name}: ${value}\r\n`).join('')}\r\n${body}`
  }

  const batch = async () => {
    held = []
    const full = new Promise((resolve) => (onFull = resolve))
    socket.write(Array.from({ length: BATCH }, text).join(''))
    await full
    let passed = 0
    const next = () => void passed++
    const pending = []

    const startedAt = performance.now()
    for (const { run } of held) pending.push(run(next))
    for (const result of pending) if (result instanceof Promise) await result
    const elapsedMs = performance.now() - startedAt

    // The first batch is where a limit gets used up.
    if (sent > BATCH && passed !== (outcome === 'admitted' ? BATCH : 0)) throw new Error(`${passed} of ${BATCH} passed`)
    const done = held.map(({ res }) => once(res, 'close'))
    for (const { res, release } of held) (release ?? (() => res.writableEnded || res.end()))()
    await Promise.all(done)
    return elapsedMs
  }
  return nsPerBatchCall(batch, { size: BATCH, warmUpMs: 1_500, measureMs: 1_000 })
}

/** Times Express middleware. `before(app)` may change settings and add middleware; `after(app)` may add routes. */
export async function timeExpress(middleware, { before, after, ...options } = {}) {
  const { default: express } = await import('express')
  return nsPerRequest((hold) => {
    const app = express()
    before?.(app, express)
    app.use((req, res) => hold({ res, run: (next) => middleware(req, res, next) }))
    after?.(app)
    return app.listen(0, '127.0.0.1')
  }, options)
}

/** Times Koa middleware. */
export async function timeKoa(middleware, { before, ...options } = {}) {
  const { default: Koa } = await import('koa')
  const done = Promise.resolve()
  return nsPerRequest((hold) => {
    const app = new Koa()
    before?.(app)
    app.use(
      (ctx) =>
        new Promise((release) => hold({ res: ctx.res, release, run: (next) => middleware(ctx, () => (next(), done)) })),
    )
    return app.listen(0, '127.0.0.1')
  }, options)
}

/** Times a Fastify hook. `hookOf(app)` gives it, in either of Fastify's styles. Each runs as Fastify would run it. */
export async function timeFastify(hookOf, options) {
  const { default: Fastify } = await import('fastify')
  return nsPerRequest(async (hold) => {
    const app = Fastify()
    const hook = await hookOf(app)
    app.get('/', (request, reply) => {
      const run = (next) => hook(request, reply, next)?.then(next, (error) => void reply.send(error))
      hold({ res: reply.raw, run })
    })
    await app.listen({ host: '127.0.0.1', port: 0 })
    return app.server
  }, options)
}

/** Times Hono middleware on Node's server. Writing the response is not timed. */
export async function timeHono(middleware, options) {
  const { serve } = await import('@hono/node-server')
  const { Hono } = await import('hono')
  const done = Promise.resolve()
  return nsPerRequest((hold) => {
    const app = new Hono().get(
      '/',
      (c) =>
        new Promise((resolve) =>
          hold({
            res: c.env.outgoing,
            release: () => resolve(c.text('ok')),
            run: (next) => middleware(c, () => (next(), done)),
          }),
        ),
    )
    return serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 })
  }, options)
}
