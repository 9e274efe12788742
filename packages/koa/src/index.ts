import type { Spillway } from '@spillway/core'
import {
  type KeyControls,
  LimitGate,
  type LimitOptions,
  type ProtectOptions as GateOptions,
  RouteGate,
} from '@spillway/core/kit'
import type { DefaultState, Middleware, ParameterizedContext } from 'koa'
import { koaFramework } from './framework'
import { type BlockHandler, toMiddleware } from './middleware'

export type { BlockHandler }

type Args<State> = [ctx: ParameterizedContext<State>]

/** What `rateLimit` takes. `State` is the type of `ctx.state` in its callbacks. */
export type RateLimitOptions<State = DefaultState> = LimitOptions<Args<State>> & {
  readonly onBlocked?: BlockHandler<State>
}

/** What `protect` takes. */
export type ProtectOptions<State = DefaultState> = GateOptions<Args<State>> & {
  readonly onBlocked?: BlockHandler<State>
}

/** Middleware that can also look up and reset a client. */
export type RateLimitMiddleware = Middleware & KeyControls

/**
 * Limits requests, by client address unless `by` says otherwise. Handlers find the answer in `ctx.state.rateLimit`.
 *
 * @example
 * app.use(rateLimit({ limit: 100, window: '1m' }))
 * router.post('/login', rateLimit({ limit: 5, window: '15m', count: 'failures', banFor: '1h' }), login)
 */
export function rateLimit<State = DefaultState>(options: RateLimitOptions<State>): RateLimitMiddleware {
  const gate = new LimitGate(koaFramework, options)
  return Object.assign(toMiddleware(gate, options.onBlocked as BlockHandler), {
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
export function protect<State = DefaultState>(spillway: Spillway, options: ProtectOptions<State> = {}): Middleware {
  return toMiddleware(new RouteGate(koaFramework, spillway, options), options.onBlocked as BlockHandler)
}
