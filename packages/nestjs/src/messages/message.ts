import type { IncomingHttpHeaders } from 'node:http'
import type { ExecutionContext } from '@nestjs/common'
import { HttpException } from '@nestjs/common'
import type { Transport } from '@spillway/core/kit'
import { blockOf, isClientError } from '../blocked.exception.ts'
import type { Dialect } from './dialect.ts'
import type { Origin } from './origins.ts'

/** A GraphQL field, a socket message or an RPC call, as callbacks get it in place of a request. */
export interface Message {
  readonly context: ExecutionContext
  /** Those of the HTTP request or of the socket's handshake, or gRPC's metadata. */
  readonly headers: IncomingHttpHeaders
  /** The payload, or the field's arguments. */
  readonly body: unknown
  /** What a guard has set as `user` on the request, the socket or the RPC context. */
  readonly user: unknown
  /** For `failed`: what the handler threw. */
  readonly error: unknown
}

/** A message, with what this package needs to know of it. */
export class Envelope implements Message {
  error: unknown = undefined
  failed = false

  constructor(
    readonly context: ExecutionContext,
    readonly dialect: Dialect,
    readonly origin: Origin,
    /** `Class.method`. */
    readonly label: string,
  ) {}

  get headers(): IncomingHttpHeaders {
    return this.origin.connection.headers
  }

  get body(): unknown {
    return this.dialect.body(this.context.getArgs())
  }

  get user(): unknown {
    return this.dialect.user(this.context.getArgs()) ?? this.origin.user()
  }
}

function isFault({ error, dialect }: Envelope): boolean {
  if (blockOf(error) || isClientError(error)) return false
  return error instanceof HttpException || !dialect.blamesClient(error)
}

/** How the core reads messages. */
export const transport: Transport<Envelope> = {
  invoke: (callback, message) => (callback as (message: Message) => never)(message),
  request: ({ origin }) => origin.connection,
  trust: ({ origin }) => origin.trust(),
  ip: ({ origin }) => origin.ip(),
  body: ({ body }) => body,
  user: ({ user }) => user,
  resource: ({ context, label }) => `${context.getType()}:${label}`,
  inbound: ({ origin }) => origin.request === undefined,
  signal: ({ origin, dialect, context }) => origin.signal?.() ?? dialect.signal(context.getArgs()),
  outcome: (message) => ({ failed: message.failed, error: isFault(message) ? message.error : undefined }),
}
