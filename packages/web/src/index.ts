import type { Block, Cost, Decision, Spillway } from '@spillway/core'
import {
  type KeyControls,
  type LimitOptions,
  type ProtectOptions as CoreProtectOptions,
  type Reads,
  settleRequest,
} from '@spillway/core/adapter'
import { findState, type OnBlocked, responseOf, toWrapper } from './fetch-adapter'
import { webLimitHandler, webProtectHandler } from './handlers'
import { assertAddress, assertUser, type RequestOptions, type Sources } from './options'

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- each framework has its own further arguments
type Rest = any[]
type Args<Req> = [request: Req, ...rest: Rest]
type Without<T, Key extends PropertyKey> = T extends unknown ? Omit<T, Key> : never

/** Gives the response to a refused request, or nothing for the default. `next` runs the handler after all. */
export type BlockHandler<Req = Request> = (
  request: Req,
  next: () => Promise<Response>,
  block: Block,
  ...rest: Rest
) => Response | undefined | PromiseLike<Response | undefined>

interface OwnOptions<Req> extends RequestOptions<Args<Req>> {
  readonly onBlocked?: BlockHandler<Req>
  /** Whether a finished request is a failure, for rules with `count`. The body of its response has gone. */
  readonly failed?: (request: Req, response: Response, ...rest: Rest) => unknown
}

/** What `rateLimit` takes. `Req` is the type of the request in its callbacks, such as `NextRequest`. */
export type RateLimitOptions<Req extends Request = Request> = Without<LimitOptions<Args<Req>>, 'failed'> &
  OwnOptions<Req>

/** What `protect` takes. */
export type ProtectOptions<Req extends Request = Request> = Omit<CoreProtectOptions<Args<Req>>, 'failed'> &
  OwnOptions<Req>

/** Puts a handler behind limits. The function that it gives passes all its arguments on. */
export type Wrapper<Req extends Request = Request> = <
  Own extends Req = Req,
  Others extends unknown[] = [],
  Result extends Response | undefined = Response,
>(
  handler: (request: Own, ...rest: Others) => Result | PromiseLike<Result>,
) => (request: Own, ...rest: Others) => Promise<Result | Response>

/** A wrapper that can also look up and reset a client. */
export type RateLimitWrapper<Req extends Request = Request> = Wrapper<Req> & KeyControls

function check(reads: Reads, sources: Sources): void {
  assertAddress(reads, sources)
  assertUser(reads, sources)
}

/** The core calls `failed` as it does any callback, with no response. */
function withResponse<Req extends Request>(options: OwnOptions<Req>): object {
  const failed = options?.failed
  if (typeof failed !== 'function') return options
  return { ...options, failed: (request: Req, ...rest: unknown[]) => failed(request, responseOf(request), ...rest) }
}

/**
 * Limits the handlers that it wraps, which share its budget. A limit by client address, the default, needs `proxies` or
 * `address`.
 *
 * @example
 * const limit = rateLimit({ limit: 100, window: '1m', proxies: 1 })
 * export const POST = limit(async (request) => Response.json(await request.json()))
 */
export function rateLimit<Req extends Request = Request>(options: RateLimitOptions<Req>): RateLimitWrapper<Req> {
  const made = webLimitHandler(withResponse(options), check)
  return Object.assign(toWrapper(made, options.onBlocked as OnBlocked) as Wrapper<Req>, made.controls)
}

/**
 * Applies an engine's rules to the handlers that it wraps.
 *
 * @example
 * export const GET = protect(spillway, { proxies: 1 })(() => new Response('Hello'))
 */
export function protect<Req extends Request = Request>(
  spillway: Spillway,
  options: ProtectOptions<Req> = {},
): Wrapper<Req> {
  return toWrapper(
    webProtectHandler(spillway, withResponse(options), check),
    options.onBlocked as OnBlocked,
  ) as Wrapper<Req>
}

/** The answer of the tightest limit that a request has met. */
export function decisionOf(request: Request): Decision | undefined {
  return findState(request)?.adapter.decision
}

/**
 * Replaces a request's estimated cost by the true one, in every limiter that has admitted it. It may come several times with a
 * running total, and after the response or a hang-up. It never rejects.
 *
 * @example
 * await settle(request, { tokens: answer.usage.total })
 */
export function settle(request: Request, cost: Cost): Promise<void> {
  // Only wrapped handlers have a request to settle, so any other is a copy, or a mistake.
  return settleRequest(findState(request) ?? false, cost, 'the request that a wrapped handler was given')
}
