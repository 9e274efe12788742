import { field } from '../rules/fields'
import type { Fields } from '../rules/options'
import type { HeaderStyle } from './quota-headers'

/** A function of a request, with the arguments that the framework's middleware gets. It may be async. */
export type RequestCallback<Args extends unknown[], T> = (...args: Args) => T | PromiseLike<T>

/** The options that `rateLimit` and `protect` share. `Args` are the arguments of the framework's callbacks. */
export interface GateOptions<Args extends unknown[] = never[]> {
  /** Lets a request pass uncounted. */
  readonly skip?: RequestCallback<Args, unknown>
  /** How much of each limit a request uses. Default 1. */
  readonly cost?: number | RequestCallback<Args, number>
  /** A priority request may use a token bucket's `reserve`, and is shed last. */
  readonly priority?: boolean | RequestCallback<Args, unknown>
  /** Whether a finished request is a failure, for rules with `count`. Default: its status is 400 or more. */
  readonly failed?: RequestCallback<Args, unknown>
  /** Default `'draft-10'`. */
  readonly headers?: HeaderStyle
  /** The number of proxies in front of this server. Default: follow the framework's proxy setting. */
  readonly proxies?: number | (string & {})
  /** The size of the IPv6 network that counts as one client. Default 56. */
  readonly ipv6Prefix?: number | (string & {})
}

const isCallback = (value: unknown): boolean => typeof value === 'function'
const isCost = (value: unknown): boolean => typeof value === 'number' && value >= 0 && value < Infinity

/** The fields of `GateOptions`, and `onBlocked`, which adapters call themselves. */
export const GATE_FIELDS: Fields = {
  skip: field.optional(field.callback()),
  cost: field.optional(
    field.custom('a finite number of at least 0, or a function', (it) => isCost(it) || isCallback(it)),
  ),
  priority: field.optional(
    field.custom('true, false or a function', (it) => typeof it === 'boolean' || isCallback(it)),
  ),
  failed: field.optional(field.callback()),
  headers: field.optional(
    field.custom(`'draft-10', 'legacy' or false`, (it) => it === 'draft-10' || it === 'legacy' || it === false),
  ),
  proxies: field.optional(field.integer(0, 100)),
  ipv6Prefix: field.optional(field.integer(1, 128)),
  onBlocked: field.optional(field.callback()),
}
