import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http'
import type { Decision } from '../algorithms/charge'

/** How far a framework is set to believe forwarding headers: not at all, for named proxies, for every hop, or for a number of hops. */
export type ProxyTrust = 'none' | 'some' | 'all' | number

/** The place that a framework gives middleware for leaving things on a request. */
export interface Locals {
  /** The answer of the tightest limit so far. */
  rateLimit?: Decision
  [key: symbol]: unknown
}

/** The headers of a response that has not been sent. */
export interface HeaderSink {
  getHeader(name: string): number | string | string[] | undefined
  setHeader(name: string, value: string): unknown
}

/** What tells who sent a request or a message. */
export interface AddressSource<Context> {
  request(context: Context): Pick<IncomingMessage, 'socket' | 'headers'>
  trust(context: Context): ProxyTrust
  /** The list of addresses that proxies have added, for a framework that can be set to another header for it. */
  forwardedFor?(context: Context, headers: IncomingHttpHeaders): string | undefined
  /** The client's address as the framework makes it out. */
  ip(context: Context): string | undefined
}

/** How to read one framework's requests. This, and calling `next`, is all that an HTTP adapter is. */
export interface Framework<Context> extends AddressSource<Context> {
  request(context: Context): IncomingMessage
  response(context: Context): ServerResponse
  /** Where headers are set, for a framework that collects them more cheaply than the response does. */
  headers?(context: Context): HeaderSink
  /** @param response Spares a look-up, where the caller has it. */
  locals(context: Context, response?: ServerResponse): Locals
  /** Calls a user's function with the arguments that the framework's middleware gets. */
  invoke<T>(callback: (...args: never[]) => T, context: Context): T

  /** The whole path that the router matches, mounts included and without the query. */
  path(context: Context): string
  /** The template of the route that will handle the request, such as `/users/:id`, if there is one. */
  route(context: Context): string | undefined
  query(context: Context): unknown
  params(context: Context): unknown
  body(context: Context): unknown
  user(context: Context): unknown
}
