import { cookie } from '../config/libraries'
import type { ClientAddress } from '../keys/address'
import type { RequestFacts } from '../keys/selector'
import type { AddressReader } from './client-address'
import type { OrderCheck } from './order-check'
import type { RequestState } from './request-state'
import type { Routes } from './routes'

/** What the readers of one handler share. */
export interface Sources {
  readonly addresses: AddressReader
  readonly body: OrderCheck
  readonly user: OrderCheck
  readonly routes: Routes
  readonly warnOnce: (message: string) => void
}

function member(parent: unknown, name: string): unknown {
  return (parent as Record<string, unknown> | undefined)?.[name]
}

/** A request as one handler's rules see it. Nothing is read until a rule asks for it. */
export class RequestReader implements RequestFacts {
  private client: ClientAddress | undefined = undefined
  private name: string | undefined = undefined

  constructor(
    readonly state: RequestState,
    private readonly sources: Sources,
  ) {}

  get subject(): unknown {
    return this.state.adapter.subject
  }

  get ipv6Prefix(): number | undefined {
    return this.sources.addresses.ipv6Prefix
  }

  invoke<T>(callback: (...args: never[]) => T): T {
    return this.state.invoke(callback)
  }

  address(): ClientAddress {
    return (this.client ??= this.sources.addresses.read(this.state.adapter))
  }

  resource(): string {
    return (this.name ??= this.sources.routes.resourceOf(this.state.adapter, this.sources.warnOnce))
  }

  header(name: string): unknown {
    return this.state.adapter.header(name)
  }

  query(name: string): unknown {
    const { adapter } = this.state
    return adapter.kind === 'http' ? member(adapter.query(), name) : undefined
  }

  /** Cookie parsers take quotes off a value, so quoting it must not give a second budget. */
  cookie(name: string): unknown {
    const cookies = this.header('cookie')
    if (typeof cookies !== 'string') return undefined
    const value = cookie().parseCookie(cookies)[name]
    return value?.replace(/^"(.*)"$/, '$1')
  }

  /** An optional parameter may be missing, but then there are usually others. */
  param(name: string): unknown {
    const { adapter } = this.state
    if (adapter.kind !== 'http') return undefined
    const params = adapter.params()
    const value = member(params, name)
    if (value === undefined && Object.keys(params ?? {}).length === 0) {
      this.sources.warnOnce(
        `a limit counts by the parameter ${name}, but the request has no parameters there. ` +
          'Put it on the route that has the parameter. [WARN_SPILLWAY_MIDDLEWARE_ORDER]',
      )
    }
    return value
  }

  body(): unknown {
    return this.sources.body.read(this.state)
  }

  user(): unknown {
    return this.sources.user.read(this.state)
  }

  /** A browser sends one with no body and no credentials, so a request that has any gains nothing by posing as one. */
  isPreflight(): boolean {
    const { adapter } = this.state
    if (adapter.kind !== 'http' || adapter.method() !== 'OPTIONS') return false
    if (!adapter.header('access-control-request-method') || !adapter.header('origin')) return false
    const hasBody =
      Number(adapter.header('content-length') ?? 0) !== 0 || adapter.header('transfer-encoding') !== undefined
    return !hasBody && (adapter.header('authorization') ?? adapter.header('cookie')) === undefined
  }

  opensConnection(): boolean {
    const { adapter } = this.state
    return adapter.kind === 'http' && adapter.connection().bytesWritten === 0
  }

  signal(): AbortSignal | undefined {
    return this.state.signal()
  }
}
