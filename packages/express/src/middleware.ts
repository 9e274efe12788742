import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Block } from '@spillway/core'
import { type Admission, type Gate, isThenable, refusalOf, toError } from '@spillway/core/kit'
import type { NextFunction, Request, Response } from 'express'

/** Answers a refused request in place of the default response. `Retry-After` is already set; the status is yours. */
export type BlockHandler = (req: Request, res: Response, next: NextFunction, block: Block) => unknown

/** Middleware that fits any route. Express's `RequestHandler` would override the types of the route's parameters. */
export type Middleware = (req: IncomingMessage, res: ServerResponse, next: NextFunction) => void

function refuse(_req: Request, res: Response, _next: NextFunction, block: Block): void {
  const { status, contentType, body } = refusalOf(block)
  res.statusCode = status
  res.setHeader('Content-Type', contentType)
  res.end(body)
}

/** Turns a gate into Express middleware. */
export function toMiddleware(gate: Gate<Request>, onBlocked: BlockHandler = refuse): Middleware {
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

  return function spillway(req: Request, res: Response, next: NextFunction): void {
    try {
      const admission = gate.admit(req)
      if (!(admission instanceof Promise)) return proceed(admission, req, res, next)
      admission.then((decided) => proceed(decided, req, res, next)).catch((error) => next(toError(error)))
    } catch (error) {
      next(toError(error))
    }
  } as Middleware
}
