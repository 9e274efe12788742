import type { ArgumentsHost } from '@nestjs/common'
import type { ParamsFactory } from '@nestjs/core'
import type { Block } from '@spillway/core'
import type { RefusalDetails } from '../blocked.exception.ts'
import type { Origin, Origins } from './origins.ts'

/** What differs between GraphQL, WebSockets and microservices. `args` are those of the call's `ExecutionContext`. */
export interface Dialect {
  /** How Nest gives the transport's handlers their arguments. */
  readonly params: ParamsFactory
  origin(args: readonly unknown[], origins: Origins): Origin
  body(args: readonly unknown[]): unknown
  user(args: readonly unknown[]): unknown
  /** Aborts when the sender has left, on a transport where a call is of no use without it. */
  signal(args: readonly unknown[]): AbortSignal | undefined
  /** The object by which Nest finds the call's request-scoped providers. */
  scope(args: readonly unknown[]): object
  /** Whether an error is the transport's way of telling a client that its call was wrong. */
  blamesClient(error: unknown): boolean
  /** The exception that Nest turns into the transport's own kind of refusal. */
  refusal(args: readonly unknown[], block: Block, details: RefusalDetails): Error
  /** Does with an exception what Nest does when no filter catches it. */
  report(exception: Error, host: ArgumentsHost): unknown
}

/** A property of anything. */
export function member(parent: unknown, name: string): unknown {
  return (parent as Record<string, unknown> | null | undefined)?.[name]
}
