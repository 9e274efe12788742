import type { HeaderFunction, HeaderStyle } from '@spillway/core'

/** The option `headers`. `'throttler'` sends what @nestjs/throttler does. */
export type Headers = HeaderStyle | 'throttler' | readonly (HeaderStyle | 'throttler')[] | false

/** By suffix. Limits that write the same headers must share one function, so that the tightest wins. */
const styles = new Map<string, HeaderFunction>()

function throttlerStyle(suffix: string): HeaderFunction {
  return styles.getOrInsert(suffix, ({ limit, remaining, resetSeconds, retryAfterSeconds }) =>
    retryAfterSeconds
      ? { [`Retry-After${suffix}`]: retryAfterSeconds }
      : {
          [`X-RateLimit-Limit${suffix}`]: limit,
          [`X-RateLimit-Remaining${suffix}`]: remaining,
          [`X-RateLimit-Reset${suffix}`]: resetSeconds,
        },
  )
}

/**
 * The option `headers` as the core takes it.
 * @param name That of the limit, if the user has given it one.
 */
export function coreHeaders(
  headers: Headers | undefined,
  name = 'default',
): readonly HeaderStyle[] | false | undefined {
  const suffix = name === 'default' ? '' : `-${name.replace(/[^\w.-]/g, '-')}`
  return headers && [headers].flat().map((style) => (style === 'throttler' ? throttlerStyle(suffix) : style))
}
