// The peers as their own documentation sets them up.

/** A limit that no benchmark reaches. */
export const PLENTY = 1e9

/** The headers that the rate-limiter-flexible documentation suggests. */
function quotaHeaders(set, limit, { remainingPoints, msBeforeNext }) {
  set('X-RateLimit-Limit', limit)
  set('X-RateLimit-Remaining', remainingPoints)
  set('X-RateLimit-Reset', Math.ceil((Date.now() + msBeforeNext) / 1000))
}

export async function flexibleLimiter(limit, options) {
  const { RateLimiterMemory } = await import('rate-limiter-flexible')
  return new RateLimiterMemory({ points: limit, duration: 60, ...options })
}

/** rate-limiter-flexible ships no middleware. This is the least glue that sends headers and a refusal. */
export async function flexibleExpress(limit, keyOf = (req) => req.ip) {
  const limiter = await flexibleLimiter(limit)
  return (req, res, next) =>
    limiter.consume(keyOf(req)).then(
      (result) => {
        quotaHeaders((name, value) => res.setHeader(name, value), limit, result)
        next()
      },
      (result) => {
        quotaHeaders((name, value) => res.setHeader(name, value), limit, result)
        res.setHeader('Retry-After', Math.ceil(result.msBeforeNext / 1000))
        res.status(429).send('Too Many Requests')
      },
    )
}

export async function flexibleKoa(limit) {
  const limiter = await flexibleLimiter(limit)
  return async (ctx, next) => {
    const set = (name, value) => ctx.res.setHeader(name, value)
    try {
      quotaHeaders(set, limit, await limiter.consume(ctx.ip))
    } catch (result) {
      quotaHeaders(set, limit, result)
      set('Retry-After', Math.ceil(result.msBeforeNext / 1000))
      ctx.status = 429
      ctx.body = 'Too Many Requests'
      return
    }
    await next()
  }
}

export async function expressRateLimit(limit, options) {
  const { rateLimit } = await import('express-rate-limit')
  return rateLimit({ limit, windowMs: 60_000, standardHeaders: 'draft-8', legacyHeaders: false, ...options })
}

export async function hitlimitExpress(limit) {
  const { hitlimit } = await import('@joint-ops/hitlimit')
  return hitlimit({ limit, window: '1m', headers: { standard: true, legacy: false } })
}

export async function koaRatelimit(limit) {
  const { default: ratelimit } = await import('koa-ratelimit')
  return ratelimit({ driver: 'memory', db: new Map(), duration: 60_000, max: limit })
}
