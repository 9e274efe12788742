import * as forExpress from '@spillway/express'
import { splitStack, toAnswer } from './answer'
import { exchange, middlewareParts } from './middleware'

export function expressDriver(name, express, everything) {
  const send = (res, result) => {
    const { status, body } = toAnswer(result)
    if (body?.pipe) body.pipe(res.status(status))
    else res.status(status).send(body)
  }
  const scope = (native) => ({
    native,
    use: (...middleware) => void native.use(...middleware),
    route(route, ...stack) {
      const [method, path] = route.split(' ')
      const [middleware, handler] = splitStack(stack)
      native[method.toLowerCase()](path, ...middleware, (req, res, ...[next]) => {
        Promise.resolve(exchange(req, res))
          .then(handler)
          .then((result) => send(res, result))
          .catch(next)
      })
    },
    passThrough: () => void native.all(everything, (_req, _res, next) => next()),
    router(path, build) {
      const router = express.Router({ mergeParams: true })
      build(scope(router))
      native.use(path, router)
    },
    subApp(path, build) {
      const app = express()
      build(scope(app))
      native.use(path, app)
    },
  })
  return {
    name,
    ...forExpress,
    everything,
    fallsThrough: true,
    json: () => express.json(),
    ...middlewareParts(send),
    create(errors) {
      const app = express().set('env', 'test')
      return {
        ...scope(app),
        trust: (hops) => app.set('trust proxy', hops === 'all' ? true : hops),
        listener: () =>
          app.use((error, _req, _res, next) => {
            errors.push(error)
            next(error)
          }),
      }
    },
  }
}
