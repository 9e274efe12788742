import { HttpException, IntrinsicException } from '@nestjs/common'
import { type Block, BlockedError } from '@spillway/core'
import { BLOCKED, refusalOf, retryAfterSeconds } from '@spillway/core/adapter'

const CODES: Readonly<Record<number, string>> = {
  403: 'FORBIDDEN',
  429: 'TOO_MANY_REQUESTS',
  503: 'SERVICE_UNAVAILABLE',
}

/** What a client is told of a refusal where there are no status and headers to tell it. */
export interface RefusalDetails {
  readonly code: string
  readonly message: string
  /** Seconds. Left out when no retry can help. */
  readonly retryAfter?: number
  /** For a limit of a plan, or with a unit or a period: its name and, for a period, when that ends. */
  readonly policy?: string
  readonly resetsAt?: string
  /** What the limit's `fallback` gave. */
  readonly body?: unknown
}

/**
 * A refusal, as `@SentinelResource` methods throw it and as the exception filters of HTTP requests see it. It is also an
 * `instanceof BlockedError`.
 */
export class BlockedException extends HttpException {
  readonly code = 'ERR_SPILLWAY_BLOCKED'
  readonly headers: Readonly<Record<string, string>>

  constructor(readonly block: Block) {
    const { problem, status } = refusalOf(block)
    super({ ...problem, statusCode: status, message: problem.title }, status)
    const seconds = retryAfterSeconds(block)
    this.message = problem.title
    this.headers = seconds === undefined ? {} : { 'Retry-After': String(seconds) }
  }

  /** Holds for those of this package's other copy too. */
  static override [Symbol.hasInstance](value: unknown): value is BlockedException {
    return value instanceof HttpException && BLOCKED in value
  }

  /** @internal */
  get [BLOCKED](): true {
    return true
  }
}

/** A refusal of a GraphQL field. It is no `HttpException`, which Nest's Apollo driver would call an internal error. */
export class GraphqlBlockedException extends IntrinsicException {
  override readonly name = 'GraphqlBlockedException'
  /** GraphQL sends these to the client. */
  readonly extensions: Omit<RefusalDetails, 'message'>

  constructor(
    readonly block: Block,
    { message, ...extensions }: RefusalDetails,
  ) {
    super(message)
    this.extensions = extensions
  }
}

/** The details of a refusal. */
export function detailsOf(block: Block, body: unknown): RefusalDetails {
  const { status, problem } = refusalOf(block)
  const retryAfter = retryAfterSeconds(block)
  return {
    code: block.limit?.reason === 'spent' ? 'QUOTA_EXCEEDED' : CODES[status]!,
    message: problem.title,
    ...(retryAfter !== undefined && { retryAfter }),
    ...(block.limit?.policy !== undefined && { policy: block.limit.policy }),
    ...(problem.resetsAt !== undefined && { resetsAt: problem.resetsAt }),
    ...(body !== undefined && { body }),
  }
}

/** The block, if an error is a refusal by a decorator or by `spillway.run`. */
export function blockOf(error: unknown): Block | undefined {
  return error instanceof BlockedError ? error.block : undefined
}

/** Whether an error puts the blame on the client. */
export function isClientError(error: unknown): error is HttpException {
  return error instanceof HttpException && error.getStatus() < 500
}

/** Makes an exception with no stack trace, which would cost more than all the rest of a refusal. */
export function stackless<T extends Error>(make: () => T): T {
  const { stackTraceLimit } = Error
  // Unlike an assignment, this does not throw under --frozen-intrinsics.
  Reflect.set(Error, 'stackTraceLimit', 0)
  try {
    return make()
  } finally {
    Reflect.set(Error, 'stackTraceLimit', stackTraceLimit)
  }
}

/** The exception for a block. */
export function exceptionOf(block: Block): BlockedException {
  return stackless(() => new BlockedException(block))
}

/** A guard can stop a call only with an exception, even when nobody is left to read it. */
export function hungUp(): HttpException {
  return stackless(() => new HttpException('The client disconnected', 499))
}
