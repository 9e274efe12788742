import { hash } from 'node:crypto'
import { type Block, BlockedError, type Decision } from '@spillway/core'
import { type Reads, RequestState } from '@spillway/core/adapter'
import { type Body, BODY_USED, BodyError } from './body'
import type { WebHandler } from './handlers'
import { hungUpResponse, refusalResponse } from './responses'
import { WebAdapter } from './web-adapter'

/** A route's handler. Some frameworks let it give nothing, for a request that is to go on. */
export type Handle = (request: Request, ...rest: unknown[]) => Answer | PromiseLike<Answer>
type Answer = Response | undefined

/** The option `onBlocked`. */
export type OnBlocked = (
  request: Request,
  next: () => Promise<Answer>,
  block: Block,
  ...rest: unknown[]
) => Answer | PromiseLike<Answer>

/** The outermost wrapped handler that a request has met. */
interface Entrance {
  readonly name: string
}

/** How the core reads one call of a handler. */
class FetchAdapter extends WebAdapter {
  decision: Decision | undefined = undefined
  isOver = false
  private routeParams: unknown = undefined

  constructor(
    readonly request: Request,
    private readonly rest: readonly unknown[],
    readonly entrance: Entrance,
  ) {
    super()
  }

  get subject(): Request {
    return this.request
  }

  invoke<T>(callback: (...args: never[]) => T): T {
    return (callback as (...args: unknown[]) => T)(this.request, ...this.rest)
  }

  path(): string {
    return new URL(this.request.url).pathname
  }

  handlerName(): string {
    return this.entrance.name
  }

  params(): unknown {
    return this.routeParams
  }

  setDecision(decision: Decision): void {
    this.decision = decision
  }

  /** Next.js gives parameters, as a promise, in a handler's second argument. */
  override load(reads: Reads, warnOnce: (message: string) => void): Promise<unknown> | undefined {
    const given = (): unknown => (this.rest[0] as { readonly params?: unknown } | undefined)?.params
    const params = reads.has('param') ? this.once('params', given, (found) => (this.routeParams = found)) : undefined
    return params ?? super.load(reads, warnOnce)
  }

  protected cloneBody(): Promise<Body> {
    if (!this.request.bodyUsed) return Promise.resolve(this.request.clone())
    throw new TypeError(BODY_USED)
  }
}

const states = new WeakMap<Request, RequestState<FetchAdapter>>()

/** The state of a request that has one. */
export function findState(request: Request): RequestState<FetchAdapter> | undefined {
  return states.get(request)
}

/** The state of a request that is inside another wrapped handler. One that is sent again, as tests do, starts anew. */
function outerStateOf(request: Request, entrance: Entrance): RequestState<FetchAdapter> | undefined {
  const state = states.get(request)
  return state && !state.adapter.isOver && state.adapter.entrance !== entrance ? state : undefined
}

/** The response that a request has had. For one whose handler has thrown, it has only the status. */
export function responseOf(request: Request): Response {
  const { adapter } = states.get(request)!
  return adapter.response ?? new Response(null, { status: adapter.status() })
}

/** Turns a handler into a function that wraps those of routes. */
export function toWrapper(
  { handler, sources }: WebHandler,
  onBlocked: OnBlocked | undefined,
): (handle: Handle) => Handle {
  const namesakes = new Map<string, number>()

  /** The same on every instance of one build, whichever of its routes it loads first. */
  function nameOf(handle: Handle): string {
    const name = `handler-${hash('sha256', String(handle)).slice(0, 8)}`
    const count = (namesakes.get(name) ?? 0) + 1
    namesakes.set(name, count)
    return count === 1 ? name : `${name}-${count}`
  }

  async function respond(
    state: RequestState<FetchAdapter>,
    handle: Handle,
    request: Request,
    rest: unknown[],
  ): Promise<Answer> {
    const next = async (): Promise<Answer> => state.within(() => handle(request, ...rest))
    const goOn = (): Promise<Answer> => (state.waiveRefusal(), next())
    try {
      state.adapter.sources = sources
      const result = await handler.handle(state)
      if (!result) return await next()
      if (result !== 'gone') return (await onBlocked?.(request, goOn, result, ...rest)) ?? refusalResponse(result)
      state.drop()
      return hungUpResponse()
    } catch (error) {
      if (error instanceof BlockedError) return refusalResponse(error.block)
      if (error instanceof BodyError) return error.getResponse()
      throw error
    }
  }

  return (handle) => {
    if (typeof handle !== 'function') throw new TypeError('This wraps a handler, as in limit(async (request) => …).')
    const entrance = { name: nameOf(handle) }
    return async (request, ...rest) => {
      const outer = outerStateOf(request, entrance)
      if (outer) return respond(outer, handle, request, rest)
      const adapter = new FetchAdapter(request, rest, entrance)
      const state = new RequestState(adapter)
      states.set(request, state)
      try {
        return await adapter.finish(await respond(state, handle, request, rest))
      } catch (error) {
        adapter.fail(error)
        throw error
      } finally {
        adapter.isOver = true
      }
    }
  }
}
