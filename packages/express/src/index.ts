import type { Decision, Spillway } from '@spillway/core'
import {
  expressFramework,
  type KeyControls,
  LimitGate,
  type LimitOptions,
  type ProtectOptions as GateOptions,
  RouteGate,
} from '@spillway/core/kit'
import type { Request, Response } from 'express'
import { type BlockHandler, type Middleware, toMiddleware } from './middleware'

export type { BlockHandler, Middleware }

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

/** What `rateLimit` takes. */
export type RateLimitOptions = LimitOptions<Args> & { readonly onBlocked?: BlockHandler }

/** What `protect` takes. */
export type ProtectOptions = GateOptions<Args> & { readonly onBlocked?: BlockHandler }

/** Middleware that can also look up and reset a client. */
export type RateLimitMiddleware = Middleware & KeyControls

/**
 * Limits requests, by client address unless `by` says otherwise. Handlers find the answer in `res.locals.rateLimit`.
 *
 * @example
 * app.use(rateLimit({ limit: 100, window: '1m' }))
 * app.post('/login', rateLimit({ limit: 5, window: '15m', count: 'failures', banFor: '1h' }), login)
 */
export function rateLimit(options: RateLimitOptions): RateLimitMiddleware {
  const gate = new LimitGate(expressFramework, options as LimitOptions)
  return Object.assign(toMiddleware(gate, options.onBlocked), {
    peek: gate.peek.bind(gate),
    reset: gate.reset.bind(gate),
  })
}

/**
 * Applies an engine's rules to every route after it.
 *
 * @example
 * const spillway = new Spillway({ rules: [{ kind: 'rate', resource: '/api/*', limit: 100, window: '1m', by: 'ip' }] })
 * app.use(protect(spillway))
 */
export function protect(spillway: Spillway, options: ProtectOptions = {}): Middleware {
  return toMiddleware(new RouteGate(expressFramework, spillway, options as GateOptions), options.onBlocked)
}
