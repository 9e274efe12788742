import { parse } from 'node:querystring'
import { noteError } from '@spillway/core/node'
import connect from 'connect'
import express from 'express'
import { splitStack, toAnswer } from './answer'
import { exchange, middlewareParts } from './middleware'
import { RouteTable } from './route-table'

export function connectDriver(name, adapter) {
  const send = (res, result) => {
    const { status, body } = toAnswer(result)
    res.statusCode = status
    if (body.pipe) body.pipe(res)
    else res.end(typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body))
  }
  const route = (req) => req.template
  return {
    name,
    settle: adapter.settle,
    rateLimit: (options) => adapter.rateLimit({ route, ...options }),
    protect: (spillway, options) => adapter.protect(spillway, { route, ...options }),
    json: () => express.json(),
    ...middlewareParts(send),
    create(errors) {
      const routes = new RouteTable()
      const app = connect().use((req, _res, next) => {
        const { route, params } = routes.match(req.method, req.url)
        // The cases' own callbacks read the query there.
        Object.assign(req, {
          params,
          template: route?.path,
          stack: route?.stack,
          query: parse(req.url.split('?')[1] ?? ''),
        })
        next()
      })
      const dispatch = (req, res, next) => (req.stack ? req.stack(req, res, next) : next())
      return {
        native: app,
        use: (...middleware) => middleware.forEach((it) => app.use(it)),
        route(route, ...stack) {
          const [middleware, handle] = splitStack(stack)
          const answer = (req, res, next) =>
            Promise.resolve(exchange(req, res))
              .then(handle)
              .then((result) => send(res, result))
              .catch(next)
          routes.add(
            route,
            [...middleware, answer].reduce((inner, it) => inner.use(it), connect()),
          )
        },
        listener: () =>
          app
            .use(dispatch)
            .use(noteError)
            .use((error, _req, _res, next) => (errors.push(error), next(error))),
      }
    },
  }
}
