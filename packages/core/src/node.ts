// `@spillway/core/node`: middleware for `node:http` and Connect.
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Duplex } from 'node:stream'
import type { Decision } from './algorithms/charge'
import type { Spillway } from './engine/spillway'
import { ConnectAdapter, connectStateOf } from './http/connect-adapter'
import { type Middleware as Plain, type OnBlocked, type StateOf, toMiddleware } from './http/connect-middleware'
import { type KeyControls, limitHandler, type LimitOptions } from './http/limit-handler'
import { protectHandler, type ProtectOptions as CoreProtectOptions } from './http/protect-handler'
import type { RequestHandler } from './http/request-handler'
import { toUpgrade } from './http/upgrade'

export { noteError, settle } from './http/connect-adapter'

/** Node's response, once its request has met Spillway. */
export interface Response extends ServerResponse {
  /** `rateLimit` is the answer of the tightest limit that the request has met. */
  readonly locals: { rateLimit?: Decision } & Record<string, unknown>
}

type Args = [req: IncomingMessage, res: Response]

/** Answers a refused request in place of the default response. `Retry-After` is already set; the status is yours. */
export type BlockHandler = OnBlocked<IncomingMessage, Response>

/** What `rateLimit` takes. */
export type RateLimitOptions = LimitOptions<Args> & { readonly onBlocked?: BlockHandler }

/** What `protect` takes. */
export type ProtectOptions = CoreProtectOptions<Args> & { readonly onBlocked?: BlockHandler }

/** It calls `next()` for a request that may go on, and `next(error)` if one of your callbacks has failed. */
export interface Middleware extends Plain {
  /**
   * Decides on a request for a WebSocket. If it resolves with false, the socket has been answered. It never rejects.
   *
   * @example
   * server.on('upgrade', async (req, socket, head) => {
   *   if (await limit.upgrade(req, socket)) wss.handleUpgrade(req, socket, head, connected)
   * })
   */
  upgrade(req: IncomingMessage, socket: Duplex): Promise<boolean>
}

/** Middleware that can also look up and reset a client. */
export type RateLimitMiddleware = Middleware & KeyControls

/** The frame through which Node calls a server's listener. */
const FRAMEWORK = { requestFrames: /^ +at parserOnIncoming /m }

const stateOf: StateOf<IncomingMessage, ServerResponse> = (req, res) => connectStateOf(req, res, ConnectAdapter)

function middlewareOf(handler: RequestHandler, onBlocked: BlockHandler | undefined): Middleware {
  const upgrade = toUpgrade(handler, onBlocked, stateOf)
  return Object.assign(toMiddleware(handler, onBlocked, stateOf), {
    upgrade: (req: IncomingMessage, socket: Duplex) => upgrade(req, socket),
  })
}

/**
 * Limits requests, by client address unless `by` says otherwise.
 *
 * @example
 * const limit = rateLimit({ limit: 100, window: '1m' })
 * createServer((req, res) => limit(req, res, (error) => (error ? res.writeHead(500).end() : serve(req, res))))
 */
export function rateLimit(options: RateLimitOptions): RateLimitMiddleware {
  const { handler, controls } = limitHandler(options as LimitOptions, FRAMEWORK)
  return Object.assign(middlewareOf(handler, options.onBlocked), controls)
}

/**
 * Applies an engine's rules to the requests that pass through it.
 *
 * @example
 * connect().use(protect(spillway))
 */
export function protect(spillway: Spillway, options: ProtectOptions = {}): Middleware {
  return middlewareOf(protectHandler(spillway, options), options.onBlocked)
}
