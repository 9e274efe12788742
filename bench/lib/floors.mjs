// What any limiter must do for the same answer, with no limiter in it. The gap to a floor is all that tuning can gain.
import { PLENTY } from './peers.mjs'

const now = performance.now.bind(performance)

/** Reads the key and the clock, and makes an answer. It looks nothing up. */
export function answerFor(key) {
  return { allowed: true, limit: PLENTY, remaining: key.length, resetMs: now() | 0, retryAfterMs: 0 }
}

/** Gives a function that times some work, as statistics and a breaker need. */
export function timing(work) {
  const totals = new Float64Array(2)
  return () => {
    const startedAt = now()
    return work().then(
      (result) => ((totals[0] += now() - startedAt), result),
      (error) => ((totals[1] += now() - startedAt), Promise.reject(error)),
    )
  }
}

let remaining = PLENTY

/** Sets the two headers of the present draft, for a client that it is given. */
export function setHeaders(set, client) {
  set('RateLimit-Policy', `"rate-limit";q=1000000000;w=60`)
  set('RateLimit', `"rate-limit";r=${client ? remaining-- : 0};t=60`)
}
