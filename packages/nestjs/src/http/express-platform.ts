import type { ServerResponse } from 'node:http'
import type { AbstractHttpAdapter } from '@nestjs/core'
import type { Next } from '@spillway/core/adapter'
import { type ExpressRequest as Request, stateOf, trustOf } from '@spillway/express/adapter'
import type { Handshake, Platform, Step } from './platform.ts'

interface ExpressApp {
  /** The prototype of its requests. */
  readonly request: object
  use(middleware: (request: Request, response: ServerResponse, next: Next) => void): void
}

/** Nest on Express. */
export function expressPlatform(adapter: AbstractHttpAdapter): Platform {
  const app = adapter.getInstance<ExpressApp>()
  const use = (step: Step): void =>
    app.use(function spillway(request, response, next) {
      step(stateOf(request, response), next)
    })
  const requestOn = ({ socket, headers }: Handshake): Request =>
    Object.create(app.request, { socket: { value: socket }, headers: { value: headers } }) as Request
  return {
    onRequest: use,
    // Nest's handler covers only the global prefix.
    onNotFound: (step, handler) => (use(step), handler),
    stateOf(request: Request) {
      const response = request.res
      return response && 'locals' in response ? stateOf(request, response) : undefined
    },
    trustOn: (handshake) => trustOf(requestOn(handshake)),
    ipOn: (handshake) => requestOn(handshake).ip,
    send: ({ res }: Request, body) => void adapter.reply(res, body),
  }
}
