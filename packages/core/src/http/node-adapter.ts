import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http'
import type { Connection, RequestListener } from './request-adapter'
import { ResponseWatcher } from './response-watcher'

/**
 * Reads a property of a request or a response. Express gives each of these a hidden class of its own, so on them every
 * `object.name` misses V8's inline cache, at about 140 ns a time. This takes the plain look-up, at about 50.
 */
export const read = Reflect.get as <T extends object, Name extends keyof T>(object: T, name: Name) => T[Name]

/** The part of an `HttpAdapter` that is the same for every framework on `node:http` or `node:http2`. */
export abstract class NodeAdapter<
  Request extends IncomingMessage = IncomingMessage,
  Response extends ServerResponse = ServerResponse,
> {
  readonly kind = 'http'
  protected watcher: ResponseWatcher | undefined = undefined
  private routeListeners: (() => void)[] | undefined = undefined
  private setOnResponse: ServerResponse['setHeader'] | undefined = undefined

  constructor(
    readonly request: Request,
    readonly response: Response,
  ) {}

  connection(): Connection {
    return read(this.request, 'socket')
  }

  headers(): IncomingHttpHeaders {
    return read(this.request, 'headers')
  }

  method(): string {
    return read(this.request, 'method')!
  }

  url(): string {
    return read(this.request, 'url')!
  }

  status(): number {
    return read(this.response, 'statusCode')
  }

  headersSent(): boolean {
    return read(this.response, 'headersSent')
  }

  getHeader(name: string): unknown {
    return this.response.getHeader(name)
  }

  setHeader(name: string, value: string): void {
    ;(this.setOnResponse ??= read(this.response, 'setHeader')).call(this.response, name, value)
  }

  watch(listener: RequestListener): void {
    this.watcher = new ResponseWatcher(this.request, this.response, listener, () => this.watchErrors?.())
  }

  /** Call this with what a handler has thrown, wherever the framework shows it. */
  handlerFailed(error: unknown): void {
    this.watcher?.fail(error)
  }

  /** For `onRoute`, given the property that the framework's router sets when it has chosen a route. */
  protected watchRouteIn(holder: object, name: string, listener: () => void): void {
    if (this.routeListeners) return void this.routeListeners.push(listener)
    const listeners = (this.routeListeners = [listener])
    let route: unknown = Reflect.get(holder, name)
    Object.defineProperty(holder, name, {
      configurable: true,
      enumerable: true,
      get: () => route,
      set(chosen: unknown) {
        route = chosen
        for (const each of listeners) each()
      },
    })
  }

  /** For a framework in which seeing errors has a price: from now on they matter. */
  protected watchErrors?(): void
}
