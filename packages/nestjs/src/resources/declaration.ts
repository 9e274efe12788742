import type { Rule } from '@spillway/core'
import { type Arity, type Handler, type Method, Notes } from '../metadata.ts'
import type { Shape } from '../shape.ts'

type ErrorClass = abstract new (...args: never[]) => unknown

type Inline<R> = R extends { readonly resource: infer Name }
  ? Omit<R, 'resource'> & { readonly resource?: Name }
  : never

/** What `@SentinelResource` takes. On a class, it takes `defaultFallback` alone. */
export interface SentinelResourceOptions {
  /** Gives the result of a refused call. It gets the call's arguments, then the `BlockedException`. */
  readonly blockHandler?: Handler
  /** Gives the result of a call that failed or, without `blockHandler`, was refused. It gets the arguments, then the error. */
  readonly fallback?: Handler
  /** Stands in for a missing `fallback`. It gets the error alone, so that many methods can share it. */
  readonly defaultFallback?: Handler
  /** Errors that are thrown on as they are, and that no breaker counts. */
  readonly exceptionsToIgnore?: readonly ErrorClass[]
  /** The only errors that breakers count and fallbacks get. Default: all. */
  readonly exceptionsToTrace?: readonly ErrorClass[]
  /** Rules for this resource. */
  readonly rules?: readonly Inline<Rule>[]
}

/** One `@SentinelResource` on a method. It belongs to no app. */
export interface Declaration {
  readonly resource: string
  /** Where it stands, for errors. */
  readonly subject: string
  readonly options: SentinelResourceOptions
  readonly method: Method
  readonly arity: Arity
  /** What the method returns, as far as that is known. */
  shape: Shape
}

/** The declarations on each method. */
export const DECLARATIONS = new Notes<Declaration>('resources')

/** The `defaultFallback` of a class. */
export const DEFAULT_FALLBACKS = new Notes<Handler>('defaultFallbacks')
