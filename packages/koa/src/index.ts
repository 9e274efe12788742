import type { Cost, Spillway } from '@spillway/core'
import {
  type KeyControls,
  limitHandler,
  type LimitOptions,
  protectHandler,
  type ProtectOptions as CoreProtectOptions,
  settleRequest,
} from '@spillway/core/adapter'
import type { DefaultState, Middleware, ParameterizedContext } from 'koa'
import { type BlockHandler, findState, toMiddleware } from './adapter'

export type { BlockHandler }

type Args<State> = [ctx: ParameterizedContext<State>]

/** What `rateLimit` takes. `State` is the type of `ctx.state` in its callbacks. */
export type RateLimitOptions<State = DefaultState> = LimitOptions<Args<State>> & {
  readonly onBlocked?: BlockHandler<State>
}

/** What `protect` takes. */
export type ProtectOptions<State = DefaultState> = CoreProtectOptions<Args<State>> & {
  readonly onBlocked?: BlockHandler<State>
}

/** Middleware that can also look up and reset a client. */
export type RateLimitMiddleware = Middleware & KeyControls

/** The frames through which Koa calls middleware. */
const FRAMEWORK = { requestFrames: /^ +at dispatch .*koa-compose/m }

/**
 * Limits requests, by client address unless `by` says otherwise. Handlers find the answer in `ctx.state.rateLimit`.
 *
 * @example
 * app.use(rateLimit({ limit: 100, window: '1m' }))
 * router.post('/login', rateLimit({ limit: 5, window: '15m', count: 'failures', banFor: '1h' }), login)
 */
export function rateLimit<State = DefaultState>(options: RateLimitOptions<State>): RateLimitMiddleware {
  const { handler, controls } = limitHandler(options, FRAMEWORK)
  return Object.assign(toMiddleware(handler, options.onBlocked as BlockHandler), controls)
}

/**
 * Applies an engine's rules to every route after it.
 *
 * @example
 * const spillway = new Spillway({ rules: [{ kind: 'rate', resource: '/api/*', limit: 100, window: '1m', by: 'ip' }] })
 * app.use(protect(spillway))
 */
export function protect<State = DefaultState>(spillway: Spillway, options: ProtectOptions<State> = {}): Middleware {
  return toMiddleware(protectHandler(spillway, options), options.onBlocked as BlockHandler)
}

/**
 * Replaces a request's estimated cost by the true one, in every limiter that has admitted it. It may come several times with a
 * running total, and after the response or a hang-up. It never rejects.
 *
 * @example
 * await settle(ctx, { tokens: answer.usage.total })
 */
export function settle(ctx: Pick<ParameterizedContext, 'state' | 'req'>, cost: Cost): Promise<void> {
  return settleRequest(ctx?.state ? findState(ctx) : false, cost, 'ctx')
}
