import * as forFastify from '@spillway/fastify'
import Fastify from 'fastify'
import { splitStack, toAnswer } from './answer'

const exchange = (request, reply) => ({
  subject: request,
  response: reply.raw,
  locals: request,
  params: request.params,
})

function send(reply, result) {
  const { status, body } = toAnswer(result)
  return reply.code(status).send(body)
}

/** Stands for the body parser: the hooks after it go in `preHandler`. */
const PARSER = () => {}

export const fastifyDriver = {
  name: 'Fastify',
  ...forFastify,
  everything: '/*',
  json: () => PARSER,
  step: (fn) => (request, reply, done) => void Promise.resolve(fn(exchange(request, reply))).then(() => done(), done),
  setUser: (request, user) => (request.user = user),
  responseOf: (_request, reply) => reply.raw,
  answerBlocked: (fn) => async (_request, reply, _done, block) => send(reply, await fn(block)),
  passBlocked: (_request, _reply, done) => done(),
  create(errors) {
    const steps = []
    let [stage, trustProxy, app] = ['onRequest', false]
    const scope = (add) => ({
      use(...hooks) {
        for (const hook of hooks) {
          const name = stage
          if (hook === PARSER) stage = 'preHandler'
          else add((instance) => instance.addHook(name, hook))
        }
      },
      route(route, ...stack) {
        const [method, path] = route.split(' ')
        const [preHandler, handle] = splitStack(stack)
        const handler = async (request, reply) => send(reply, await handle(exchange(request, reply)))
        add((instance) => instance[method.toLowerCase()](path, { preHandler }, handler))
      },
      router(prefix, build) {
        const inner = []
        build(scope((step) => inner.push(step)))
        add((instance) => instance.register(async (plugin) => inner.forEach((step) => step(plugin)), { prefix }))
      },
    })
    return {
      ...scope((step) => steps.push(step)),
      trust: (hops) => (trustProxy = hops === 'all' ? true : (_address, hop) => hop < hops),
      async listener() {
        app = Fastify({ trustProxy }).decorateRequest('user', null)
        app.addHook('onError', async (_request, _reply, error) => void errors.push(error))
        for (const step of steps) step(app)
        await app.ready()
        return app.routing
      },
      close: () => app.close(),
    }
  },
}
