import type { Block } from '@spillway/core'
import { type Admission, type Gate, refusalOf } from '@spillway/core/kit'
import type { Context, Middleware, Next } from 'koa'

/** Answers a refused request in place of the default response. `Retry-After` is already set; the status is yours. */
export type BlockHandler = (ctx: Context, next: Next, block: Block) => unknown

function refuse(ctx: Context, _next: Next, block: Block): void {
  const { status, contentType, body } = refusalOf(block)
  ctx.status = status
  ctx.set('Content-Type', contentType)
  ctx.body = body
}

/** Turns a gate into Koa middleware. */
export function toMiddleware(gate: Gate<Context>, onBlocked: BlockHandler = refuse): Middleware {
  function proceed(admission: Admission, ctx: Context, next: Next): unknown {
    if (admission === 'skipped') return next()
    if (admission === 'gone') return undefined
    if (admission.blocked) return onBlocked(ctx, next, admission.blocked)
    const end = gate.track(ctx, admission)
    const handled = admission.within(next)
    // Koa never ends the response of a client that has hung up.
    if (end) {
      const ended = (): void => end.handlerEnded()
      handled.then(ended, ended)
    }
    return handled
  }

  return function spillway(ctx, next): unknown {
    const admission = gate.admit(ctx)
    if (admission instanceof Promise) return admission.then((decided) => proceed(decided, ctx, next))
    return proceed(admission, ctx, next)
  }
}
