import type { IncomingHttpHeaders } from 'node:http'
import { parseCookie } from 'cookie'
import type { ClientAddress } from '../rules/address'
import type { RequestFacts } from '../rules/selector'
import type { AddressReader } from './client-address'
import type { Framework } from './framework'
import { peek } from './peek'
import { onClose } from './response-end'

/** The reason with which a wait ends when its client hangs up. */
export const HUNG_UP = new Error('The client hung up')

const LATE_PARTS = {
  body: 'the body parser',
  user: 'the authentication that sets the user',
}

/** Notices a limiter that stands before the middleware whose work it needs. */
export class OrderCheck<Context> {
  private readonly settled = { body: false, user: false }
  /** Many rules may miss the same part of one request, and it needs one listener. */
  private readonly watched = { body: new WeakSet<object>(), user: new WeakSet<object>() }

  constructor(
    private readonly framework: Framework<Context>,
    private readonly warnOnce: (message: string) => void,
  ) {}

  /** An optional parameter may be missing, but then there are usually others. */
  param(name: string, context: Context): unknown {
    const params = this.framework.params(context)
    const value = member(params, name)
    if (value === undefined && Object.keys(params ?? {}).length === 0) {
      this.warnOnce(
        `a limit counts by the parameter ${name}, but the request has no parameters there. ` +
          'Put it on the route that has the parameter. [WARN_SPILLWAY_MIDDLEWARE_ORDER]',
      )
    }
    return value
  }

  /** A part may be missing for good reason. That it turns up later shows that the order is wrong. */
  read(part: keyof typeof LATE_PARTS, context: Context): unknown {
    const { framework, settled } = this
    const value = framework[part](context)
    if (value !== undefined) settled[part] = true
    if (settled[part]) return value
    const response = framework.response(context)
    if (this.watched[part].has(response)) return undefined
    this.watched[part].add(response)
    response.once('finish', () => {
      if (framework[part](context) === undefined) return
      settled[part] = true
      this.warnOnce(
        `a limit counts by the request's ${part}, but runs before ${LATE_PARTS[part]}. ` +
          'Move it after that middleware. [WARN_SPILLWAY_MIDDLEWARE_ORDER]',
      )
    })
    return undefined
  }
}

/** A cookie's value. Cookie parsers take quotes off it, so quoting it must not give a second budget. */
export function cookieOf({ cookie }: IncomingHttpHeaders, name: string): string | undefined {
  return cookie && parseCookie(cookie)[name]?.replace(/^"(.*)"$/, '$1')
}

function member(parent: unknown, name: string): unknown {
  return (parent as Record<string, unknown> | undefined)?.[name]
}

/** A request as rules see it. Nothing is read until a rule asks for it. */
export class HttpRequest<Context> implements RequestFacts {
  private client: ClientAddress | undefined = undefined
  private hangUp: AbortController | undefined = undefined

  constructor(
    readonly subject: Context,
    private readonly framework: Framework<Context>,
    private readonly addresses: AddressReader<Context>,
    private readonly order: OrderCheck<Context>,
  ) {}

  address(): ClientAddress {
    return (this.client ??= this.addresses.read(this.subject))
  }

  header(name: string): unknown {
    return peek(this.framework.request(this.subject), 'headers')[name]
  }

  query(name: string): unknown {
    return member(this.framework.query(this.subject), name)
  }

  cookie(name: string): unknown {
    return cookieOf(peek(this.framework.request(this.subject), 'headers'), name)
  }

  param(name: string): unknown {
    return this.order.param(name, this.subject)
  }

  body(): unknown {
    return this.order.read('body', this.subject)
  }

  user(): unknown {
    return this.order.read('user', this.subject)
  }

  opensConnection(): boolean {
    return peek(this.framework.request(this.subject), 'socket').bytesWritten === 0
  }

  signal(): AbortSignal {
    if (!this.hangUp) {
      const { framework, subject } = this
      const hangUp = (this.hangUp = new AbortController())
      onClose(framework.request(subject), framework.response(subject), () => hangUp.abort(HUNG_UP))
    }
    return this.hangUp.signal
  }
}
