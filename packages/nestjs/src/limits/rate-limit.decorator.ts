import type { LimitOptions } from '@spillway/core/adapter'
import type { SpillwayContext } from '../context.ts'
import { bind, type Handler, Notes, prototypeOf } from '../metadata.ts'
import type { Headers } from '../throttler-headers.ts'

/** What callbacks are given: the platform's request and response, and the context. On other transports the first is a `Message`. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- their types depend on the platform and the transport
export type CallbackArgs = [request: any, response: any, context: SpillwayContext]

type Without<T, Keys extends PropertyKey> = T extends unknown ? Omit<T, Keys> : never

/** What `@RateLimit` takes: the options of `rateLimit`, but for those that the module gives. */
export type RateLimitOptions<Fallback = Handler> = Without<
  LimitOptions<CallbackArgs>,
  'store' | 'clock' | 'logger' | 'maxMemory' | 'spillway' | 'headers'
> & {
  /** Default that of the module, or `'draft-10'`. */
  readonly headers?: Headers
  /** Gives the body of a refusal. It gets the method's arguments, then the `BlockedException`. */
  readonly fallback?: Fallback
  /** Whether to decide after the guards. Default: only if `by` or `plan` reads the user, or one of those, `limits` or `calendar` is a function. */
  readonly afterGuards?: boolean
}

/** What one `@RateLimit` was given: options, or the name of one of the module's limits and any changes to it. */
export type LimitNote =
  readonly [options: RateLimitOptions] | readonly [name: string, changes?: Partial<RateLimitOptions>]

/** Each `@RateLimit`, from the top down. */
export const LIMITS = new Notes<LimitNote>('limits')

/** The names in each `@SkipRateLimit`. */
export const SKIPS = new Notes<readonly string[]>('skips')

/**
 * Limits a handler, or all the handlers of a class together, by client address unless `by` says otherwise. It may be
 * repeated, and is inherited.
 *
 * @example
 * `@RateLimit({ limit: 5, window: '15m', count: 'failures', banFor: '1h' })`
 */
export function RateLimit(options: RateLimitOptions): ClassDecorator & MethodDecorator
/**
 * Applies one of the module's limits, whose handlers share its budget. With `changes`, a changed copy with a budget of its
 * own takes its place.
 *
 * @example
 * `@RateLimit('login')`, `@RateLimit('app', { limit: 1_000 })`
 */
export function RateLimit(name: string, changes?: Partial<RateLimitOptions>): ClassDecorator & MethodDecorator
export function RateLimit(...note: unknown[]): ClassDecorator & MethodDecorator {
  return (target: object, key?: string | symbol, descriptor?: PropertyDescriptor): void => {
    const prototype = prototypeOf('@RateLimit', target, key, descriptor)
    LIMITS.add(note as unknown as LimitNote, prototype, key)
    bind(prototype)
  }
}

/**
 * Frees a handler from the limits of its class and of the module, or a class from those of the module. With names, it
 * frees it from those limits alone.
 */
export function SkipRateLimit(...names: string[]): ClassDecorator & MethodDecorator {
  return (target: object, key?: string | symbol, descriptor?: PropertyDescriptor): void => {
    SKIPS.add(names, prototypeOf('@SkipRateLimit', target, key, descriptor), key)
  }
}
