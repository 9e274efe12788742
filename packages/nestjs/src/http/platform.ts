import type { IncomingMessage } from 'node:http'
import type { HttpAdapter, Next, NodeAdapter, ProxyTrust, RequestState } from '@spillway/core/adapter'

/** The adapter of one request. */
export type PlatformAdapter = HttpAdapter & Pick<NodeAdapter, 'request' | 'response' | 'handlerFailed' | 'refuse'>

/** The state of one request. */
export type HttpState = RequestState<PlatformAdapter>

/** A step in the handling of a request, before it reaches Nest. */
export type Step = (state: HttpState, next: Next) => void

/** The start of a connection that did not come through the platform, such as a WebSocket's. */
export type Handshake = Pick<IncomingMessage, 'socket' | 'headers'>

/** Nest's handler for requests that match no route. */
export type NotFoundHandler = (request: object, response: object) => unknown

/** What differs between Express and Fastify. Requests are the platform's own, as handlers get them. */
export interface Platform {
  /** Adds a step for every request, before its body is read. */
  onRequest(step: Step): void
  /** Adds a step for the requests that nothing has answered, and returns the handler for Nest to set after it. */
  onNotFound(step: Step, handler: NotFoundHandler): NotFoundHandler
  /** Undefined for a value that is none of the requests that it serves. */
  stateOf(request: object): HttpState | undefined
  /** The platform's proxy setting, and the address that it would give a handshake. */
  trustOn(handshake: Handshake): ProxyTrust
  ipOn(handshake: Handshake): string | undefined
  /** Sends a value as a handler's result is sent. */
  send(request: object, body: unknown): void
}
