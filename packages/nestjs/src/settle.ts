import type { Cost } from '@spillway/core'
import { findConnectState, type RequestState, settleRequest } from '@spillway/core/adapter'
import { findState as findFastifyState } from '@spillway/fastify/adapter'

/** By the object that stands for a message. */
const messages = new WeakMap<object, RequestState>()

/** Lets `settle` find a message by an argument that its handler can get. */
export function noteMessage(handle: unknown, state: RequestState): void {
  if (typeof handle === 'object' && handle !== null) messages.set(handle, state)
}

function stateOf(request: object): RequestState | false {
  const { res } = request as { readonly res?: object }
  return messages.get(request) ?? findFastifyState(request) ?? (res && findConnectState(res)) ?? false
}

/**
 * Replaces a call's estimated cost by the true one, in every limit that has admitted it. It may come several times with a
 * running total, and after the response or a hang-up. It never rejects.
 * @param request What `@Req()` gives. For a GraphQL field, what `@Info()` does; for a socket or RPC message, its payload.
 *
 * @example
 * await settle(request, { tokens: answer.usage.total })
 */
export function settle(request: object, cost: Cost): Promise<void> {
  return settleRequest(request ? stateOf(request) : false, cost, `a request, a field's info or a message's payload`)
}
