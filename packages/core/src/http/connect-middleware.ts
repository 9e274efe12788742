import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Block } from '../slots/block'
import { isThenable } from '../time/thenable'
import type { NodeAdapter } from './node-adapter'
import { refusalOf, toError } from '../slots/refusal'
import type { HttpAdapter } from './request-adapter'
import type { HandlerResult, RequestHandler } from './request-handler'
import type { RequestState } from './request-state'

/** Lets a request go on, or fails it. */
export type Next = (error?: unknown) => void

/** Middleware in the manner of Connect, which Express's and Fastify's hooks have too. */
export type Middleware<Request = IncomingMessage, Response = ServerResponse> = (
  request: Request,
  response: Response,
  next: Next,
) => void

/** Answers in place of such a middleware's refusal. */
export type OnBlocked<Request = never, Response = never> = (
  request: Request,
  response: Response,
  next: Next,
  block: Block,
) => unknown

/** Gives the state of a request. */
export type StateOf<Request, Response> = (
  request: Request,
  response: Response,
) => RequestState<HttpAdapter & Pick<NodeAdapter, 'refuse'>>

/**
 * Turns a handler into middleware.
 * @param sendResult For a framework whose handlers answer by returning: takes what `onBlocked` has returned.
 */
export function toMiddleware<Request, Response>(
  handler: RequestHandler,
  onBlocked: OnBlocked | undefined,
  stateOf: StateOf<Request, Response>,
  sendResult?: (response: Response, result: unknown, block: Block) => void,
): Middleware<Request, Response> {
  function proceed(result: HandlerResult, state: ReturnType<typeof stateOf>, next: Next): void {
    if (!result) return state.within(next)
    if (result === 'gone') return state.drop()
    if (!onBlocked) return state.adapter.refuse(refusalOf(result))
    let wentOn = false
    const goOn: Next = (error) => {
      wentOn = true
      if (!error || error === 'route' || error === 'router') state.waiveRefusal()
      next(error)
    }
    const answer = state.adapter.invoke((request, response) => onBlocked(request, response, goOn, result))
    const send = (value: unknown): void => {
      if (value !== undefined && !wentOn) state.adapter.invoke((_, response) => sendResult?.(response, value, result))
    }
    if (isThenable(answer))
      Promise.resolve(answer)
        .then(send)
        .catch((error) => next(toError(error)))
    else send(answer)
  }

  return function spillway(request, response, next): void {
    try {
      const state = stateOf(request, response)
      const result = handler.handle(state)
      if (!(result instanceof Promise)) return proceed(result, state, next)
      result.then((decided) => proceed(decided, state, next)).catch((error) => next(toError(error)))
    } catch (error) {
      next(toError(error))
    }
  }
}
