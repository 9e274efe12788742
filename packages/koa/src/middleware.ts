import type { Block } from '@spillway/core'
import { type Admission, type Gate, refusalOf, toError } from '@spillway/core/kit'
import type { Context, DefaultState, Middleware, Next, ParameterizedContext } from 'koa'

/** Answers a refused request in place of the default response. `Retry-After` is already set; the status is yours. */
export type BlockHandler<State = DefaultState> = (ctx: ParameterizedContext<State>, next: Next, block: Block) => unknown

const ANSWERED = Promise.resolve()

function refuse(ctx: Context, block: Block): Promise<void> {
  const { status, contentType, body } = refusalOf(block)
  ctx.status = status
  ctx.set('Content-Type', contentType)
  ctx.body = body
  return ANSWERED
}

function fail(thrown: unknown): Promise<never> {
  return Promise.reject(toError(thrown))
}

/** Turns a gate into Koa middleware. It always returns a promise, and an admitted request's is that of `next`. */
export function toMiddleware(gate: Gate<Context>, onBlocked: BlockHandler | undefined): Middleware {
  function proceed(admission: Admission, ctx: Context, next: Next): Promise<unknown> {
    if (admission === 'skipped') return next()
    if (admission === 'gone') return ANSWERED
    const { blocked } = admission
    if (blocked) {
      return onBlocked
        ? new Promise((resolve) => resolve(onBlocked(ctx, next, blocked))).catch(fail)
        : refuse(ctx, blocked)
    }
    const end = gate.track(ctx, admission)
    const handled = admission.within(next)
    // Koa never ends the response of a client that has hung up.
    if (end) {
      const ended = (): void => end.handlerEnded()
      handled.then(ended, ended)
    }
    return handled
  }

  return function spillway(ctx, next): Promise<unknown> {
    try {
      const admission = gate.admit(ctx)
      if (admission instanceof Promise) return admission.then((decided) => proceed(decided, ctx, next), fail)
      return proceed(admission, ctx, next)
    } catch (error) {
      return fail(error)
    }
  }
}
