import type { IncomingHttpHeaders } from 'node:http'
import type { ExecutionContext } from '@nestjs/common'
import { HttpException } from '@nestjs/common'
import type { Connection, MessageAdapter, ProxyTrust } from '@spillway/core/adapter'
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

/** A message as the user's callbacks see it. */
class ReceivedMessage implements Message {
  error: unknown = undefined

  constructor(
    readonly context: ExecutionContext,
    private readonly dialect: Dialect,
    private readonly origin: Origin,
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

/** How the core reads one message. */
export class NestMessageAdapter implements MessageAdapter {
  readonly kind = 'message'
  readonly subject: ReceivedMessage
  readonly resource: string
  readonly inbound: boolean
  /** Whether it has thrown, or has not reached its handler. */
  failed = false

  /** @param label `Class.method`. */
  constructor(
    context: ExecutionContext,
    readonly dialect: Dialect,
    readonly origin: Origin,
    label: string,
  ) {
    this.subject = new ReceivedMessage(context, dialect, origin)
    this.resource = `${context.getType()}:${label}`
    this.inbound = origin.state === undefined
  }

  invoke<T>(callback: (...args: never[]) => T): T {
    return (callback as (...args: unknown[]) => T)(
      this.subject,
      this.origin.state?.adapter.invoke((_request, response) => response),
    )
  }

  connection(): Connection {
    return this.origin.connection.socket
  }

  header(name: string): string | string[] | undefined {
    return this.subject.headers[name]
  }

  trust(): ProxyTrust {
    return this.origin.trust()
  }

  ip(): string | undefined {
    return this.origin.ip()
  }

  body(): unknown {
    return this.subject.body
  }

  user(): unknown {
    return this.subject.user
  }

  signal(): AbortSignal | undefined {
    return this.origin.state?.signal() ?? this.dialect.signal(this.subject.context.getArgs())
  }

  status(): number {
    const { error } = this.subject
    if (!this.failed) return 200
    if (error === undefined || blockOf(error) || isClientError(error)) return 400
    return error instanceof HttpException || !this.dialect.blamesClient(error) ? 500 : 400
  }
}
