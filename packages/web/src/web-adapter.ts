import { isIP } from 'node:net'
import type { Decision } from '@spillway/core'
import {
  type Connection,
  type HttpAdapter,
  isThenable,
  type ProxyTrust,
  queryIn,
  type Reads,
  type RequestListener,
} from '@spillway/core/adapter'
import { type Body, BodyError, bodyOf } from './body'
import { assertAddress, type Sources } from './options'
import { followBody, withHeaders } from './responses'

const MAX_BODY_BYTES = 1024 * 1024
const NO_CONNECTION: Connection = {}

/** Next.js throws its redirects and its 404s, with the status at the end of this. */
const NEXT_DIGEST = /^NEXT_.*;(\d{3});?$/s

interface Thrown {
  readonly status?: unknown
  readonly statusCode?: unknown
  readonly digest?: unknown
}

/** The status that a framework is going to give an error. */
function statusOf({ status, statusCode, digest }: Thrown): number {
  return Number(status ?? statusCode ?? NEXT_DIGEST.exec(String(digest))?.[1]) || 500
}

/** What the adapters of `Request` and of Hono have in common. */
export abstract class WebAdapter implements HttpAdapter {
  readonly kind = 'http'
  /** The options of the middleware that the request is in. */
  sources!: Sources
  /** Once there is one. */
  response: Response | undefined = undefined
  protected givenUser: unknown = undefined
  private peer: Connection | undefined = undefined
  private values: unknown = undefined
  /** The callbacks that have been called, and the parts that have been read. */
  private loaded: Set<unknown> | undefined = undefined
  private responseHeaders: Map<string, string> | undefined = undefined
  private listener: RequestListener | undefined = undefined
  private unwatch: (() => void) | undefined = undefined
  private errorStatus: number | undefined = undefined

  abstract readonly subject: unknown
  protected abstract readonly request: Request
  abstract invoke<T>(callback: (...args: never[]) => T): T
  abstract path(): string
  abstract params(): unknown
  abstract setDecision(decision: Decision): void
  /** A copy of the body. */
  protected abstract cloneBody(): Promise<Body>

  connection(): Connection {
    return this.peer ?? this.socket() ?? NO_CONNECTION
  }

  header(name: string): string | undefined {
    return this.request.headers.get(name) ?? undefined
  }

  /** What `address` gives is the client, whatever the headers say. */
  trust(): ProxyTrust {
    return this.sources.address ? 0 : 'none'
  }

  ip(): undefined {
    return undefined
  }

  method(): string {
    return this.request.method
  }

  query(): unknown {
    return queryIn(this.request.url)
  }

  body(): unknown {
    return this.values
  }

  user(): unknown {
    return this.givenUser
  }

  status(): number {
    return this.errorStatus ?? this.response?.status ?? 200
  }

  headersSent(): boolean {
    return this.response !== undefined
  }

  setHeader(name: string, value: string): void {
    ;(this.responseHeaders ??= new Map()).set(name, value)
  }

  watch(listener: RequestListener): void {
    const { signal } = this.request
    const hangUp = (): void => listener.hangUp()
    this.listener = listener
    this.unwatch = () => signal.removeEventListener('abort', hangUp)
    if (signal.aborted) hangUp()
    else signal.addEventListener('abort', hangUp)
  }

  /** Gets the next of the parts that a decision needs. Returns nothing once it has them all. */
  load(reads: Reads, warnOnce: (message: string) => void): Promise<unknown> | undefined {
    const { address, user } = this.sources
    if (!this.socket()) assertAddress(reads, this.sources)
    return (
      (address &&
        this.once(
          address,
          () => this.invoke(address),
          (found) => this.setPeer(found, warnOnce),
        )) ??
      (user && reads.has('user')
        ? this.once(
            user,
            () => this.invoke(user),
            (found) => (this.givenUser = found ?? null),
          )
        : undefined) ??
      (reads.has('body') ? this.loadBody(reads.get('body')!) : undefined)
    )
  }

  /** Takes the response that the client is going to get, and gives the one to send in its place. */
  finish(given: Response | undefined, error?: unknown): Response | undefined | Promise<Response> {
    const { listener, responseHeaders: headers, request } = this
    const response = (this.response = given?.headers && headers ? withHeaders(given, headers) : given)
    if (!listener) return response
    this.unwatch!()
    listener.noteError(error)
    if (response?.body && !response.body.locked && request.method !== 'HEAD' && !request.signal.aborted) {
      return followBody(response, request.signal, listener)
    }
    listener.end('answered')
    return response
  }

  /** Ends a request whose error is left to the framework. */
  fail(error: unknown): void {
    this.errorStatus = statusOf(error ?? {})
    void this.finish(undefined, error)
  }

  /** The connection, on a server that shows it. */
  protected socket(): Connection | undefined {
    return undefined
  }

  /** Gets a value, unless that has been done before, and hands it to `keep`. */
  protected once<T>(
    source: unknown,
    get: () => T | PromiseLike<T>,
    keep: (value: T) => unknown,
  ): Promise<unknown> | undefined {
    if (this.loaded?.has(source)) return undefined
    ;(this.loaded ??= new Set()).add(source)
    const value = get()
    if (isThenable(value)) return Promise.resolve(value).then(keep)
    keep(value)
    return undefined
  }

  private setPeer(address: string | null | undefined, warnOnce: (message: string) => void): void {
    this.peer = { remoteAddress: address ?? undefined, destroyed: !address && this.request.signal.aborted }
    if (this.peer.destroyed || isIP(address ?? '') !== 0) return
    warnOnce(
      'the address option gave something other than one IP address. All requests without one count as one client. ' +
        '[WARN_SPILLWAY_BAD_ADDRESS]',
    )
  }

  /** A dry run refuses nothing, so it does without a body that is too large. */
  private loadBody(isEnforced: boolean): Promise<unknown> | undefined {
    const { maxBody = MAX_BODY_BYTES } = this.sources
    const read = (): Promise<unknown> =>
      bodyOf(this.request.headers, () => this.cloneBody(), maxBody).catch((error: unknown) => {
        if (isEnforced || !(error instanceof BodyError)) throw error
      })
    return this.values === undefined
      ? this.once(`body ${isEnforced}`, read, (values) => (this.values = values))
      : undefined
  }
}
