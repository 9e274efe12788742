import { type Cost, isCost } from '../algorithms/cost'
import { field } from '../config/fields'
import type { Fields } from '../config/options'
import type { RequestDefaults } from '../engine/look-up'
import { Spillway } from '../engine/spillway'
import { cleanSelector, type SelectorName } from '../keys/selector'
import type { Calendar } from '../time/calendar'
import { HEADERS_FIELD, type HeaderStyle } from './header-styles'

/** A function of a request, with the arguments that the framework's middleware gets. It may be async. */
export type RequestCallback<Args extends unknown[], T> = (...args: Args) => T | PromiseLike<T>

/** The options that `rateLimit` and `protect` share. `Args` are the arguments of the framework's callbacks. */
export interface HandlerOptions<Args extends unknown[] = never[]> {
  /** Lets a request pass uncounted. */
  readonly skip?: RequestCallback<Args, unknown>
  /** How much of each limit a request uses: a number of requests, by default 1, or an amount for each unit. */
  readonly cost?: Cost | RequestCallback<Args, Cost>
  /** Where the client's plan is, such as `'user.plan'`. Take it from something that a client cannot forge. */
  readonly plan?: SelectorName | RequestCallback<Args, string | null | undefined>
  /** For limits with a `period`: the client's own anchor or time zone. */
  readonly calendar?: RequestCallback<Args, Calendar | null | undefined>
  /** A priority request may use a token bucket's `reserve`, and is shed last. */
  readonly priority?: boolean | RequestCallback<Args, unknown>
  /** Whether a finished request is a failure, for rules with `count`. Default: its status is 400 or more. */
  readonly failed?: RequestCallback<Args, unknown>
  /** The template of a path's route, such as `/users/:id`, where the framework does not tell it. It cannot be async. */
  readonly route?: (...args: Args) => string | undefined
  /** Default `'draft-10'`. */
  readonly headers?: HeaderStyle | readonly HeaderStyle[] | false
  /** False lifts the limits, as for tests. It never lifts an access rule. Default true. */
  readonly enabled?: boolean | (string & {})
  /** The number of proxies in front of this server. Default: follow the framework's proxy setting. */
  readonly proxies?: number | (string & {})
  /** The size of the IPv6 network that counts as one client. Default 56. */
  readonly ipv6Prefix?: number | (string & {})
}

const isCallback = (value: unknown): boolean => typeof value === 'function'
const isSelector = (value: unknown): boolean =>
  typeof value === 'string' && /^(?!arg)/.test(cleanSelector(value) ?? 'arg')

/** The fields of `HandlerOptions`, and `onBlocked`, which adapters call themselves. */
export const HANDLER_FIELDS: Fields = {
  skip: field.optional(field.callback()),
  cost: field.optional(
    field.custom(
      'a finite number of at least 0, an object of such numbers by unit, or a function',
      (it) => isCost(it) || isCallback(it),
    ),
  ),
  plan: field.optional(
    field.custom(
      `where the plan is, such as 'user.plan', or a function of the request`,
      (it) => isSelector(it) || isCallback(it),
    ),
  ),
  calendar: field.optional(field.callback()),
  priority: field.optional(
    field.custom('true, false or a function', (it) => typeof it === 'boolean' || isCallback(it)),
  ),
  failed: field.optional(field.callback()),
  route: field.optional(field.callback()),
  headers: field.optional(HEADERS_FIELD),
  enabled: field.optional(field.flag()),
  proxies: field.optional(field.integer(0, 100)),
  ipv6Prefix: field.optional(field.integer(1, 128)),
  onBlocked: field.optional(field.callback()),
}

/** The field for an engine. */
export const SPILLWAY_FIELD = field.custom('an engine made with new Spillway()', (value) => value instanceof Spillway)

/** What can be known of a middleware's requests without seeing one. */
export function defaultsOf({ ipv6Prefix, cost, priority, enabled }: HandlerOptions): RequestDefaults {
  return {
    ipv6Prefix: ipv6Prefix as number | undefined,
    cost: isCost(cost) ? cost : 1,
    priority: priority === true,
    disabled: enabled === false,
  }
}
