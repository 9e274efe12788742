import type { AbstractHttpAdapter } from '@nestjs/core'
import { expressFramework, type ExpressRequest } from '@spillway/core/kit'
import { type Next, type Platform, type Step, writeRefusal } from './platform.ts'

interface ExpressApp {
  /** The prototype of its requests. */
  readonly request: object
  use(middleware: (request: object, response: unknown, next: Next) => void): void
}

/** Nest on Express. */
export function expressPlatform(adapter: AbstractHttpAdapter): Platform {
  const app = adapter.getInstance<ExpressApp>()
  const use = (step: Step): void =>
    app.use(function spillway(request, _response, next) {
      step(request, next)
    })
  return {
    framework: expressFramework,
    onRequest: use,
    // Nest's handler covers only the global prefix.
    onNotFound: (step, handler) => (use(step), handler),
    isRequest: (value) => (value as Partial<ExpressRequest>).res?.locals !== undefined,
    requestOn: ({ socket, headers }) =>
      Object.create(app.request, { socket: { value: socket }, headers: { value: headers } }) as object,
    refuse: ({ res }: ExpressRequest, refusal) => writeRefusal(res!, refusal),
    send: ({ res }: ExpressRequest, body) => void adapter.reply(res, body),
  }
}
