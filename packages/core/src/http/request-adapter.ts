import type { Decision } from '../algorithms/charge'

/** How far a framework is set to believe forwarding headers: not at all, for named proxies, for every hop, or for a number of hops. */
export type ProxyTrust = 'none' | 'some' | 'all' | number

/** The connection that a request came on. The same object must stand for it each time, since its address is kept by it. */
export interface Connection {
  readonly remoteAddress?: string | undefined
  readonly localAddress?: string | undefined
  readonly destroyed?: boolean
  /** 0 until it has carried a response. */
  readonly bytesWritten?: number
  /** True for an object that is made for one request. Its address is then not kept. */
  readonly isTransient?: boolean
}

/**
 * How a request's work came to its end.
 * - `answered`: its handler has finished, and `status()` says how.
 * - `broken`: the response had begun, and failed.
 * - `abandoned`: its client has left, and its handler has not been seen to finish.
 */
export type Ending = 'answered' | 'broken' | 'abandoned'

/** What an adapter tells of a request's life. */
export interface RequestListener {
  /** The first byte of the response has been written. There is no need to say so if the response ends in the same turn. */
  respond(): void
  /** The response has switched protocols, as to a WebSocket. The request is over, but holds its slots until `closed`. */
  upgrade(closed: Promise<void>): void
  /** The client has left. */
  hangUp(): void
  /** The handler has thrown. After a hang-up, that tells whether the hang-up is to blame for a 5xx. */
  noteError(error: unknown): void
  /** The work is over. A second end does nothing. */
  end(ending: Ending): void
}

/** Where the headers of a response go. */
export interface HeaderSink {
  setHeader(name: string, value: string): void
}

/** What every transport can tell of one request or message. */
interface CallAdapter {
  /** The first argument of callbacks. */
  readonly subject: unknown
  /** Calls a user's function with the arguments that the framework's middleware gets. */
  invoke<T>(callback: (...args: never[]) => T): T
  connection(): Connection
  /** @param name In lower case. */
  header(name: string): string | string[] | undefined
  /** All its headers, where the server has them as an object. Those that proxies set are then read from that, which is faster. */
  headers?(): Readonly<Record<string, string | string[] | undefined>>
  /** The list of addresses that proxies have added, for a framework that can be set to another header for it. */
  forwardedFor?(): string | undefined
  trust(): ProxyTrust
  /** The client's address as the framework makes it out. It is asked for only if `trust()` is `some`. */
  ip(): string | undefined
  body(): unknown
  user(): unknown
  /** The status of the answer, or the nearest HTTP status on a transport that has none. */
  status(): number
}

/** One HTTP request, and its response. */
export interface HttpAdapter extends CallAdapter, HeaderSink {
  readonly kind: 'http'
  method(): string
  /** The request target, for a router that may parse it again under each mount. */
  url?(): string
  /** The whole path that the router matches, mounts included and without the query. */
  path(): string
  /** The template of the route that will handle the request, such as `/users/:id`, if there is one. */
  route?(): string | undefined
  /** What `by: 'resource'` takes for the route of a request that has no template, and matches no rule's pattern. */
  handlerName?(): string
  /** Whether the request has reached its route, and so has passed any middleware that restores a session. */
  isRouted?(): boolean
  /** Calls back whenever the request reaches a route, before its handlers. */
  onRoute?(listener: () => void): void
  query(): unknown
  params(): unknown
  headersSent(): boolean
  /** Leaves the answer of the tightest limit where handlers can find it. */
  setDecision(decision: Decision): void
  /** Reports the rest of the request's life. It is called only if something depends on that. */
  watch(listener: RequestListener): void
}

/** One call that has no response of its own: a socket message, an RPC call, a GraphQL field. Its owner ends its state. */
export interface MessageAdapter extends CallAdapter {
  readonly kind: 'message'
  /** The name that an engine's rules know it by. */
  readonly resource: string
  /** False for a call within a request that the engine has already counted as inbound. */
  readonly inbound: boolean
  /** Aborts when the sender has left. Asked for only when the call must wait. */
  signal(): AbortSignal | undefined
}

/** Translates one request or message of some framework. This, and calling `next`, is all that an adapter does. */
export type RequestAdapter = HttpAdapter | MessageAdapter
