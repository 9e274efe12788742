import type { LimitOptions } from '@spillway/core/adapter'
import { bind, type Handler, Notes, prototypeOf } from '../metadata.ts'

/** What callbacks are given: the platform's request and response or, on other transports, a `Message`. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- their types depend on the platform and the transport
export type CallbackArgs = [request: any, response: any]

type Without<T, Keys extends PropertyKey> = T extends unknown ? Omit<T, Keys> : never

/** What `@RateLimit` takes: the options of `rateLimit`, but for those that the module gives. */
export type RateLimitOptions<Fallback = Handler> = Without<
  LimitOptions<CallbackArgs>,
  'store' | 'clock' | 'logger' | 'maxMemory' | 'spillway'
> & {
  /** Gives the body of a refusal. It gets the method's arguments, then the `BlockedException`. */
  readonly fallback?: Fallback
  /** Whether to decide after the guards. Default: only if `by` or `plan` reads the user, or one of those, `limits` or `calendar` is a function. */
  readonly afterGuards?: boolean
}

/** The options of each `@RateLimit`, from the top down. */
export const LIMITS = new Notes<RateLimitOptions>('limits')

/** Marks `@SkipRateLimit`. */
export const SKIPS = new Notes<true>('skips')

/**
 * Limits a handler, or all the handlers of a class together, by client address unless `by` says otherwise. It may be
 * repeated, and is inherited.
 *
 * @example
 * `@RateLimit({ limit: 5, window: '15m', count: 'failures', banFor: '1h' })`
 */
export function RateLimit(options: RateLimitOptions): ClassDecorator & MethodDecorator {
  return (target: object, key?: string | symbol, descriptor?: PropertyDescriptor): void => {
    const prototype = prototypeOf('@RateLimit', target, key, descriptor)
    LIMITS.add(options, prototype, key)
    bind(prototype)
  }
}

/** Frees a handler from the limits of its class and of the module, or a class from those of the module. */
export function SkipRateLimit(): ClassDecorator & MethodDecorator {
  return (target: object, key?: string | symbol, descriptor?: PropertyDescriptor): void => {
    SKIPS.add(true, prototypeOf('@SkipRateLimit', target, key, descriptor), key)
  }
}
