// `@spillway/web/hono`: middleware for Hono 4 and 5.
import type { Block, Cost, Decision, Spillway } from '@spillway/core'
import {
  type KeyControls,
  type LimitOptions,
  type ProtectOptions as CoreProtectOptions,
  settleRequest,
} from '@spillway/core/adapter'
import type { Context, Env, MiddlewareHandler, Next } from 'hono'
import { webLimitHandler, webProtectHandler } from './handlers'
import { findState, type OnBlocked, toMiddleware } from './hono-adapter'
import type { RequestOptions } from './options'

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- as in Hono's own middleware, so that it fits any app
type AnyEnv = any

type Args<E extends Env> = [c: Context<E>]

/** What the middlewares add to an app's variables. */
export interface RateLimitEnv {
  Variables: {
    /** The answer of the tightest limit that the request has met. */
    rateLimit?: Decision
  }
}

/** Gives the response to a refused request, or nothing for the default. `Retry-After` is set for you. */
export type BlockHandler<E extends Env = AnyEnv> = (
  c: Context<E>,
  next: Next,
  block: Block,
) => Response | void | PromiseLike<Response | void>

type OwnOptions<E extends Env> = RequestOptions<Args<E>> & { readonly onBlocked?: BlockHandler<E> }

/** What `rateLimit` takes. `E` is the app's `Env`, for the type of `c` in its callbacks. */
export type RateLimitOptions<E extends Env = AnyEnv> = LimitOptions<Args<E>> & OwnOptions<E>

/** What `protect` takes. */
export type ProtectOptions<E extends Env = AnyEnv> = CoreProtectOptions<Args<E>> & OwnOptions<E>

/** Middleware that can also look up and reset a client. */
export type RateLimitMiddleware = MiddlewareHandler<RateLimitEnv> & KeyControls

/**
 * Limits requests, by client address unless `by` says otherwise. Handlers find the answer in `c.get('rateLimit')`.
 *
 * @example
 * app.use(rateLimit({ limit: 100, window: '1m' }))
 * app.post('/login', rateLimit({ limit: 5, window: '15m', count: 'failures', banFor: '1h' }), login)
 */
export function rateLimit<E extends Env = AnyEnv>(options: RateLimitOptions<E>): RateLimitMiddleware {
  const made = webLimitHandler(options)
  return Object.assign(toMiddleware(made, options.onBlocked as OnBlocked), made.controls)
}

/**
 * Applies an engine's rules to every route after it.
 *
 * @example
 * app.use(protect(spillway))
 */
export function protect<E extends Env = AnyEnv>(
  spillway: Spillway,
  options: ProtectOptions<E> = {},
): MiddlewareHandler<RateLimitEnv> {
  return toMiddleware(webProtectHandler(spillway, options), options.onBlocked as OnBlocked)
}

/**
 * Replaces a request's estimated cost by the true one, in every limiter that has admitted it. It may come several times with a
 * running total, and after the response or a hang-up. It never rejects.
 *
 * @example
 * await settle(c, { tokens: answer.usage.total })
 */
export function settle(c: Pick<Context, 'finalized'>, cost: Cost): Promise<void> {
  return settleRequest(c?.finalized === undefined ? false : findState(c), cost, 'c')
}
