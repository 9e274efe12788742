export const exchange = (req, res) => ({ subject: req, response: res, locals: res.locals, params: req.params })

/** The part of a driver that is the same wherever middleware takes `(req, res, next)`. */
export function middlewareParts(send) {
  return {
    step: (fn) => (req, res, next) => void Promise.resolve(fn(exchange(req, res))).then(() => next(), next),
    setUser: (req, user) => (req.user = user),
    responseOf: (_req, res) => res,
    answerBlocked: (fn) => async (_req, res, _next, block) => send(res, await fn(block)),
    passBlocked: (_req, _res, next) => next(),
  }
}
