import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Block, Cost, Decision, Spillway } from '@spillway/core'
import {
  type KeyControls,
  limitHandler,
  type LimitOptions,
  protectHandler,
  type ProtectOptions as CoreProtectOptions,
  settleRequest,
} from '@spillway/core/adapter'
import type { NextFunction, Request, Response } from 'express'
import { findState, toMiddleware } from './adapter'

declare global {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- the way that Express's types are extended
  namespace Express {
    interface Locals {
      /** The answer of the tightest limit that the request has met. */
      rateLimit?: Decision
    }
  }
}

type Args = [req: Request, res: Response]

/** Answers a refused request in place of the default response. `Retry-After` is already set; the status is yours. */
export type BlockHandler = (req: Request, res: Response, next: NextFunction, block: Block) => unknown

/** Middleware that fits any route. Express's `RequestHandler` would override the types of the route's parameters. */
export type Middleware = (req: IncomingMessage, res: ServerResponse, next: NextFunction) => void

/** What `rateLimit` takes. */
export type RateLimitOptions = LimitOptions<Args> & { readonly onBlocked?: BlockHandler }

/** What `protect` takes. */
export type ProtectOptions = CoreProtectOptions<Args> & { readonly onBlocked?: BlockHandler }

/** Middleware that can also look up and reset a client. */
export type RateLimitMiddleware = Middleware & KeyControls

/** The frames through which Express 4 and 5 call middleware. */
const REQUEST_FRAMES = /^ +at Layer\.handle/m

/**
 * Limits requests, by client address unless `by` says otherwise. Handlers find the answer in `res.locals.rateLimit`.
 *
 * @example
 * app.use(rateLimit({ limit: 100, window: '1m' }))
 * app.post('/login', rateLimit({ limit: 5, window: '15m', count: 'failures', banFor: '1h' }), login)
 */
export function rateLimit(options: RateLimitOptions): RateLimitMiddleware {
  const { handler, controls } = limitHandler(options as LimitOptions, REQUEST_FRAMES)
  return Object.assign(toMiddleware(handler, options.onBlocked), controls)
}

/**
 * Applies an engine's rules to every route after it.
 *
 * @example
 * const spillway = new Spillway({ rules: [{ kind: 'rate', resource: '/api/*', limit: 100, window: '1m', by: 'ip' }] })
 * app.use(protect(spillway))
 */
export function protect(spillway: Spillway, options: ProtectOptions = {}): Middleware {
  return toMiddleware(protectHandler(spillway, options as CoreProtectOptions), options.onBlocked)
}

/**
 * Replaces a request's estimated cost by the true one, in every limiter that has admitted it. It may come several times with a
 * running total, and after the response or a hang-up. It never rejects.
 *
 * @example
 * await settle(req, { tokens: answer.usage.total })
 */
export function settle(req: IncomingMessage, cost: Cost): Promise<void> {
  const res = (req as Partial<Request> | undefined)?.res
  return settleRequest(res ? findState(res) : false, cost, 'a request')
}
