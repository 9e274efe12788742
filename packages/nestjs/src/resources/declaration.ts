import type { AttemptOptions, Rule } from '@spillway/core'
import { type Arity, type Handler, type Method, Notes } from '../metadata.ts'
import type { Shape } from '../shape.ts'

type ErrorClass = abstract new (...args: never[]) => unknown

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- a decorator's options cannot know its method's type
type Result = any

type Inline<R> = R extends { readonly resource: infer Name }
  ? Omit<R, 'resource'> & { readonly resource?: Name }
  : never

/** What `@SentinelResource` takes. On a class, it takes `defaultFallback` alone. */
export interface SentinelResourceOptions extends AttemptOptions<Result> {
  /** Whether a result counts as an error, and is retried. The last one is returned all the same. */
  readonly failed?: (result: Result) => unknown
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
  /** The options that are for `run`, if it has any. */
  readonly policy: Pick<SentinelResourceOptions, 'timeout' | 'retry' | 'maxWait' | 'failed' | 'settle'> | undefined
  /** The place of the parameter that has `@CurrentAttempt()`. */
  readonly attemptAt: number | undefined
  readonly method: Method
  readonly arity: Arity
  /** What the method returns, as far as that is known. */
  shape: Shape
}

/** The declarations on each method. */
export const DECLARATIONS = new Notes<Declaration>('resources')

/** The parameter of each method that has `@CurrentAttempt()`. */
export const ATTEMPT_PLACES = new Notes<number>('attemptPlaces')

/** The `defaultFallback` of a class. */
export const DEFAULT_FALLBACKS = new Notes<Handler>('defaultFallbacks')
