import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http'
import type { Socket } from 'node:net'
import { parse } from 'node:querystring'
import type { Refusal } from '../slots/refusal'
import type { Connection, RequestListener } from './request-adapter'
import { ResponseWatcher } from './response-watcher'
import { watchUpgrade } from './upgrade-watcher'

/** The origin of a target in absolute form, then the path. */
const TARGET = /^(?:[a-z]+:\/\/[^/?#]*)?([^?#]*)/i

/** The path in a request's target. */
export function pathIn(target: string): string {
  return TARGET.exec(target)![1] || '/'
}

/** The values in the query of a target or a URL. A name that is repeated has a list of them. */
export function queryIn(target: string): unknown {
  return parse(/^[^?#]*\?([^#]*)/.exec(target)?.[1] ?? '', '&', '=', { maxKeys: 0 })
}

/** Answers on Node's own response. */
export function writeRefusal(response: ServerResponse, { status, contentType, body }: Refusal): void {
  response.statusCode = status
  response.setHeader('Content-Type', contentType)
  // Node works out the length, unless earlier middleware has set one for another body.
  if (response.hasHeader('content-length')) response.setHeader('Content-Length', Buffer.byteLength(body))
  response.end(body)
}

/** An upgrade that a test makes up, as `injectWS` of @fastify/websocket does, has a socket on its response alone. */
function socketOf(request: IncomingMessage, response: ServerResponse | undefined): Socket {
  return request.socket ?? response?.socket
}

/**
 * Reports the life of one of Node's requests. Returns the watcher of its response, unless it asks for an upgrade.
 * @param onErrorsHidden Called once an error could no longer be told from the response alone.
 */
export function watchRequest(
  request: IncomingMessage,
  response: ServerResponse | undefined,
  listener: RequestListener,
  onErrorsHidden: () => void = () => undefined,
): ResponseWatcher | undefined {
  if (response && !(request as { upgrade?: boolean }).upgrade && request.socket) {
    return new ResponseWatcher(request, response, listener, onErrorsHidden)
  }
  watchUpgrade(socketOf(request, response), listener, (status) => response && (response.statusCode = status))
  return undefined
}

/** The part of an `HttpAdapter` that is the same for every framework on `node:http` or `node:http2`. */
export abstract class NodeAdapter<
  Request extends IncomingMessage = IncomingMessage,
  Response extends ServerResponse = ServerResponse,
> {
  readonly kind = 'http'
  protected watcher: ResponseWatcher | undefined = undefined

  constructor(
    readonly request: Request,
    readonly response: Response,
  ) {}

  connection(): Connection {
    return socketOf(this.request, this.response)
  }

  headers(): IncomingHttpHeaders {
    return this.request.headers
  }

  header(name: string): string | string[] | undefined {
    return this.headers()[name]
  }

  method(): string {
    return this.request.method!
  }

  url(): string {
    return this.request.url!
  }

  status(): number {
    return this.response.statusCode
  }

  headersSent(): boolean {
    return this.response.headersSent
  }

  setHeader(name: string, value: string): void {
    this.response.setHeader(name, value)
  }

  watch(listener: RequestListener): void {
    this.watcher = watchRequest(this.request, this.response, listener, () => this.watchErrors?.())
  }

  /** The path in the request's target. */
  path(): string {
    return pathIn(this.url())
  }

  /** Sends the default response to a refusal. */
  refuse(refusal: Refusal): void {
    writeRefusal(this.response, refusal)
  }

  /** Call this with what a handler has thrown, wherever the framework shows it. */
  handlerFailed(error: unknown): void {
    this.watcher?.fail(error)
  }

  /** For a framework in which seeing errors has a price: from now on they matter. */
  protected watchErrors?(): void
}
