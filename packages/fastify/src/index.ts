import type { Block, Cost, Decision, Spillway } from '@spillway/core'
import {
  type KeyControls,
  limitHandler,
  type LimitOptions,
  protectHandler,
  type ProtectOptions as CoreProtectOptions,
  refusalOf,
  settleRequest,
  toMiddleware,
} from '@spillway/core/adapter'
import type { FastifyReply, FastifyRequest, RouteGenericInterface as Route } from 'fastify'
import { findState, NO_PLUGIN, type Reply, stateOf } from './adapter'

declare module 'fastify' {
  interface FastifyRequest {
    /** The answer of the tightest limit that the request has met. */
    rateLimit?: Decision
  }
}

type Args<Types extends Route> = [request: FastifyRequest<Types>, reply: FastifyReply]
type Done = (error?: Error) => void

/** Answers a refused request in place of the default response, as a route's handler would. `Retry-After` is already set. */
export type BlockHandler<Types extends Route = Route> = (
  request: FastifyRequest<Types>,
  reply: FastifyReply,
  done: Done,
  block: Block,
) => unknown

/** A hook for `onRequest`, `preValidation` or `preHandler`. Fastify's own types would override those of a route. */
export type Hook = (request: object, reply: object, done: Done) => void

/** What `rateLimit` takes. */
export type RateLimitOptions<Types extends Route = Route> = LimitOptions<Args<Types>> & {
  readonly onBlocked?: BlockHandler<Types>
}

/** What `protect` takes. */
export type ProtectOptions = CoreProtectOptions<Args<Route>> & { readonly onBlocked?: BlockHandler }

/** A hook that can also look up and reset a client. */
export type RateLimitHook = Hook & KeyControls

/** The frames through which Fastify calls hooks and handlers. */
const FRAMEWORK = { requestFrames: /^ +at .*fastify.lib.(hooks|handle-request)\.js/m }

/** `app.register` calls what it gets with the app. */
function assertNoPlugin(first: object): void {
  if ('addHook' in Object(first)) throw new TypeError(NO_PLUGIN)
}

function sendResult(given: Reply, result: unknown, block: Block): void {
  const reply = given as FastifyReply
  if (reply.sent) return
  if (reply.statusCode === 200) reply.code(refusalOf(block).status)
  reply.send(result)
}

/**
 * Limits requests, by client address unless `by` says otherwise. Handlers find the answer in `request.rateLimit`.
 * A limit by `user.*` or `body.*` goes in `preHandler`.
 *
 * @example
 * app.addHook('onRequest', rateLimit({ limit: 100, window: '1m' }))
 * app.post('/login', { preHandler: rateLimit({ limit: 5, window: '15m', by: 'body.email' }) }, login)
 */
export function rateLimit<Types extends Route = Route>(options: RateLimitOptions<NoInfer<Types>>): RateLimitHook {
  assertNoPlugin(options)
  const { handler, controls } = limitHandler(options as LimitOptions, FRAMEWORK)
  return Object.assign(toMiddleware(handler, options.onBlocked, stateOf, sendResult) as Hook, controls)
}

/**
 * Applies an engine's rules to every route of the app or plugin that it is added to.
 *
 * @example
 * app.addHook('onRequest', protect(spillway))
 */
export function protect(spillway: Spillway, options: ProtectOptions = {}): Hook {
  assertNoPlugin(spillway)
  return toMiddleware(protectHandler(spillway, options), options.onBlocked, stateOf, sendResult) as Hook
}

/**
 * Replaces a request's estimated cost by the true one, in every limiter that has admitted it. It may come several times with a
 * running total, and after the response or a hang-up. It never rejects.
 *
 * @example
 * await settle(request, { tokens: answer.usage.total })
 */
export function settle(request: Pick<FastifyRequest, 'id' | 'headers'>, cost: Cost): Promise<void> {
  return settleRequest(request?.id === undefined ? false : findState(request), cost, 'a request')
}
