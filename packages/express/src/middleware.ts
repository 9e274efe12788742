import type { Block } from '@spillway/core'
import { type Admission, type Gate, isThenable, refusalOf } from '@spillway/core/kit'
import type { NextFunction, Request, RequestHandler, Response } from 'express'

/** Answers a refused request in place of the default response. `Retry-After` is already set; the status is yours. */
export type BlockHandler = (req: Request, res: Response, next: NextFunction, block: Block) => unknown

function refuse(_req: Request, res: Response, _next: NextFunction, block: Block): void {
  const { status, contentType, body } = refusalOf(block)
  res.statusCode = status
  res.setHeader('Content-Type', contentType)
  res.end(body)
}

/** Express takes `next()` with nothing, or with 'route', for leave to go on. A callback that throws must never get it. */
function toError(thrown: unknown): unknown {
  return typeof thrown === 'object' && thrown !== null
    ? thrown
    : new Error(`A Spillway callback threw ${String(thrown)}`)
}

/** Turns a gate into Express middleware. */
export function toMiddleware(gate: Gate<Request>, onBlocked: BlockHandler = refuse): RequestHandler {
  function proceed(admission: Admission, req: Request, res: Response, next: NextFunction): void {
    if (admission === 'skipped') return next()
    if (admission === 'gone') return
    if (!admission.blocked) {
      gate.track(req, admission)
      return admission.within(next)
    }
    const result = onBlocked(req, res, next, admission.blocked)
    if (isThenable(result)) result.then(undefined, (error) => next(toError(error)))
  }

  return function spillway(req, res, next): void {
    try {
      const admission = gate.admit(req)
      if (!(admission instanceof Promise)) return proceed(admission, req, res, next)
      admission.then((decided) => proceed(decided, req, res, next)).catch((error) => next(toError(error)))
    } catch (error) {
      next(toError(error))
    }
  }
}
