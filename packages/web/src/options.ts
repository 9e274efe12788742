import { ConfigError } from '@spillway/core'
import { field, type Fields, type Reads } from '@spillway/core/adapter'

type Text = string | null | undefined

/** The options that tell what a `Request` does not. `Args` are the arguments of callbacks. */
export interface RequestOptions<Args extends unknown[] = never[]> {
  /** The client's IP address, as your platform tells it. With `proxies`, it is that of the connection. */
  readonly address?: (...args: Args) => Text | PromiseLike<Text>
  /** What `user.*` reads. It is called only if something reads it. */
  readonly user?: (...args: Args) => unknown
  /** The largest body that `body.*` reads: bytes, or text such as `'5MB'`. A larger one gets a 413. Default 1 MB. */
  readonly maxBody?: number | string
}

/** The fields of `RequestOptions`. */
export const REQUEST_FIELDS: Fields = {
  address: field.optional(field.callback()),
  user: field.optional(field.callback()),
  maxBody: field.optional(field.size()),
}

/** Checked options, as an adapter uses them. */
export interface Sources extends Omit<RequestOptions, 'maxBody'> {
  readonly proxies?: number
  readonly maxBody?: number
}

function missing(option: string, message: string): ConfigError {
  return new ConfigError('options', [{ code: 'ERR_SPILLWAY_MISSING_OPTION', path: [option], message }])
}

/** Throws a `ConfigError` if rules count by the address, and nothing tells it. */
export function assertAddress(reads: Reads, { address, proxies }: Sources): void {
  if (!reads.has('ip') || address || proxies) return
  throw missing(
    'address',
    'a limit or a rule counts by ip, and this request has no socket to read it from. Set proxies to the number of proxies ' +
      'in front of the app, or give address, a function of the request.',
  )
}

/** Throws a `ConfigError` if rules count by the user, and nothing tells it. */
export function assertUser(reads: Reads, { user }: Sources): void {
  if (reads.has('user') && !user)
    throw missing('user', 'a limit or a rule reads user.*. Set the user option to a function of the request.')
}
