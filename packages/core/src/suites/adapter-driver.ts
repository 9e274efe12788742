import type { RequestListener } from 'node:http'
import type { Readable } from 'node:stream'
import type { Cost } from '../algorithms/cost'
import type { Spillway } from '../engine/spillway'
import type { LimitOptions } from '../http/limit-handler'
import type { ProtectOptions } from '../http/protect-handler'

/** What the suite's handlers get. */
export interface Exchange {
  /** The first argument of the adapter's callbacks, which its `settle` takes too. */
  readonly subject: unknown
}

/** What they give: a status, a status and a body, or nothing for a plain 200. They may throw, too. */
export type Answer = number | { readonly status?: number; readonly body?: string | Readable } | undefined

/** A route's handler. */
export interface RouteHandler {
  readonly handle: (exchange: Exchange) => Answer | PromiseLike<Answer>
}

/** An app of the framework. */
export interface TestApp<Middleware> {
  /** Adds middleware for every request. */
  readonly use: (...middleware: Middleware[]) => void
  /**
   * Adds a route such as `GET /users/:id`, which answers `HEAD` too. The method `ALL` stands for any. If the last of
   * `stack` is no handler, the route answers with a 200.
   */
  readonly route: (route: string, ...stack: (Middleware | RouteHandler)[]) => void
  /** Is called once, when all has been added. */
  readonly listener: () => RequestListener | Promise<RequestListener>
  readonly close?: () => unknown
}

/** Puts an adapter and its framework behind the few verbs that the adapter suite uses. */
export interface AdapterDriver<Middleware = object> {
  rateLimit(options: LimitOptions): Middleware
  protect(spillway: Spillway, options?: ProtectOptions): Middleware
  settle(subject: never, cost: Cost): Promise<void>
  /** Middleware that awaits a function, and then goes on. */
  step(run: (exchange: Exchange) => unknown): Middleware
  /** Puts a user where `user.*` reads it. */
  setUser(subject: never, user: object): unknown
  /** Middleware that parses a JSON body, or does nothing where there is no need. */
  json(): Middleware
  /** @param errors For the errors that reach the framework's own handler. */
  create(errors: unknown[]): TestApp<Middleware>
}
