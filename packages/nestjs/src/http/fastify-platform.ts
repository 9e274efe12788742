import type { AbstractHttpAdapter } from '@nestjs/core'
import type { Next } from '@spillway/core/adapter'
import { findState, type Reply, type Request, requestOn, STATE, stateOf, trustOf } from '@spillway/fastify/adapter'
import { fastifyRequestPrototypeOf } from '../nest-internals.ts'
import type { Platform } from './platform.ts'

interface FastifyApp {
  decorateRequest(name: symbol, value: null): void
  addHook(name: 'onRequest', hook: (request: Request, reply: Reply, done: Next) => void): void
}

/** Nest on Fastify. */
export function fastifyPlatform(adapter: AbstractHttpAdapter): Platform {
  const app = adapter.getInstance<FastifyApp>()
  const prototype = fastifyRequestPrototypeOf(app)
  return {
    onRequest(step) {
      app.decorateRequest(STATE, null)
      app.addHook('onRequest', (request, reply, done) => step(stateOf(request, reply), done))
    },
    // Fastify skips the hook for a request that an earlier one has sent on to this handler.
    onNotFound: (step, handler) => (request, reply) => {
      const next: Next = (error) => void (error ? (reply as Reply).send(error) : handler(request, reply))
      step(stateOf(request as Request, reply as Reply), next)
    },
    stateOf: findState,
    trustOn: () => trustOf(prototype),
    ipOn: (handshake) => requestOn(prototype, handshake).ip,
    send: (request, body) => void adapter.reply(findState(request)!.adapter.reply, body),
  }
}
