import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Duplex } from 'node:stream'
import type { Block, Decision, Spillway } from '@spillway/core'
import {
  type KeyControls,
  limitHandler,
  type LimitOptions,
  protectHandler,
  type ProtectOptions as CoreProtectOptions,
  type RequestHandler,
  toMiddleware,
  toUpgrade,
} from '@spillway/core/adapter'
import type { NextFunction, Request, Response } from 'express'
import { adopt, type App, stateOf } from './adapter'

export { settle } from '@spillway/core/node'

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

/** What both middlewares have for WebSockets, whose requests Express does not see. */
export interface Upgrading {
  /**
   * Decides on a request for a WebSocket. If it resolves with false, the socket has been answered. It never rejects.
   * With `app`, the address follows its `trust proxy`, and callbacks can use Express's methods.
   *
   * @example
   * server.on('upgrade', async (req, socket, head) => {
   *   if (await limit.upgrade(req, socket, { app })) wss.handleUpgrade(req, socket, head, connected)
   * })
   */
  upgrade(req: IncomingMessage, socket: Duplex, options?: { readonly app?: App }): Promise<boolean>
}

/** What `rateLimit` takes. */
export type RateLimitOptions = LimitOptions<Args> & { readonly onBlocked?: BlockHandler }

/** What `protect` takes. */
export type ProtectOptions = CoreProtectOptions<Args> & { readonly onBlocked?: BlockHandler }

/** Middleware that can also look up and reset a client. */
export type RateLimitMiddleware = Middleware & Upgrading & KeyControls

/** The frames through which Express 4 and 5 call middleware. */
const FRAMEWORK = { requestFrames: /^ +at Layer\.handle/m }

function middlewareOf(handler: RequestHandler, onBlocked: BlockHandler | undefined): Middleware & Upgrading {
  const decide = toUpgrade(handler, onBlocked, stateOf)
  const upgrade: Upgrading['upgrade'] = (req, socket, options) =>
    decide(req, socket, (res) => options?.app && adopt(options.app, req, res))
  return Object.assign(toMiddleware(handler, onBlocked, stateOf), { upgrade })
}

/**
 * Limits requests, by client address unless `by` says otherwise. Handlers find the answer in `res.locals.rateLimit`.
 *
 * @example
 * app.use(rateLimit({ limit: 100, window: '1m' }))
 * app.post('/login', rateLimit({ limit: 5, window: '15m', count: 'failures', banFor: '1h' }), login)
 */
export function rateLimit(options: RateLimitOptions): RateLimitMiddleware {
  const { handler, controls } = limitHandler(options as LimitOptions, FRAMEWORK)
  return Object.assign(middlewareOf(handler, options.onBlocked), controls)
}

/**
 * Applies an engine's rules to every route after it.
 *
 * @example
 * const spillway = new Spillway({ rules: [{ kind: 'rate', resource: '/api/*', limit: 100, window: '1m', by: 'ip' }] })
 * app.use(protect(spillway))
 */
export function protect(spillway: Spillway, options: ProtectOptions = {}): Middleware & Upgrading {
  return middlewareOf(protectHandler(spillway, options as CoreProtectOptions), options.onBlocked)
}
