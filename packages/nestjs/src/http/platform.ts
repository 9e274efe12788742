import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Framework, Refusal } from '@spillway/core/kit'

/** Lets a request go on, or fails it. */
export type Next = (error?: unknown) => void

/** A step in the handling of a request, before it reaches Nest. */
export type Step = (request: object, next: Next) => void

/** A connection that did not come through the platform, such as a WebSocket's. */
export type Connection = Pick<IncomingMessage, 'socket' | 'headers'>

/** What differs between Express and Fastify. Requests are the platform's own, as handlers get them. */
export interface Platform {
  readonly framework: Framework<object>
  /** Adds a step for every request, before its body is read. */
  onRequest(step: Step): void
  /** Adds a step for the requests that nothing has answered, and returns the handler for Nest to set after it. */
  onNotFound(step: Step, handler: NotFoundHandler): NotFoundHandler
  /** Whether a value is one of the requests that it serves. */
  isRequest(value: object): boolean
  /** Enough of a request for `framework` to find the client's address in, under the platform's proxy setting. */
  requestOn(connection: Connection): object
  /** Answers through the platform's own response, so that its hooks and headers apply. */
  refuse(request: object, refusal: Refusal): void
  /** Sends a value as a handler's result is sent. */
  send(request: object, body: unknown): void
}

/** Nest's handler for requests that match no route. */
export type NotFoundHandler = (request: object, response: object) => unknown

/** Answers on Node's own response. */
export function writeRefusal(response: ServerResponse, { status, contentType, body }: Refusal): void {
  response.statusCode = status
  response.setHeader('Content-Type', contentType)
  response.end(body)
}
