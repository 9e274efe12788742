import type { EnterOptions, Entry } from '../engine/entry'
import type { Spillway } from '../engine/spillway'
import type { ClientAddress } from '../rules/address'
import { parseOptions } from '../rules/options'
import type { RequestFacts } from '../rules/selector'
import { type Admission, Checkpoint } from './checkpoint'
import { AddressReader } from './client-address'
import type { DeclaredLimit } from './declared-limit'
import type { AddressSource, Framework } from './framework'
import type { GateOptions } from './gate-options'
import { cookieOf } from './http-request'
import { PROTECT_FIELDS, type ProtectOptions } from './route-gate'

/** How to read the calls of a transport on which a call has no response of its own: socket messages, RPC, GraphQL. */
export interface Transport<Message>
  extends AddressSource<Message>, Pick<Framework<Message>, 'invoke' | 'body' | 'user'> {
  /** The name that an engine's rules know the call by. */
  resource(message: Message): string
  /** False for a call within a request that the engine has already counted as inbound. */
  inbound(message: Message): boolean
  /** Aborts when the sender has left. Asked for only when a call must wait. */
  signal(message: Message): AbortSignal | undefined
  /** Whether a finished call failed, and its error if that is the service's fault. */
  outcome(message: Message): { readonly failed: boolean; readonly error: unknown }
}

type Enter<Message> = (message: Message, options: EnterOptions, ownInput: unknown) => Entry | Promise<Entry>

/** A message as rules see it. It has no query and no parameters. */
class MessageFacts<Message> implements RequestFacts {
  /** Set once the call has had to wait. */
  leaving: AbortSignal | undefined = undefined
  private client: ClientAddress | undefined = undefined

  constructor(
    readonly subject: Message,
    private readonly transport: Transport<Message>,
    private readonly addresses: AddressReader<Message>,
  ) {}

  address(): ClientAddress {
    return (this.client ??= this.addresses.read(this.subject))
  }

  header(name: string): unknown {
    return this.transport.request(this.subject).headers[name]
  }

  cookie(name: string): unknown {
    return cookieOf(this.transport.request(this.subject).headers, name)
  }

  body(): unknown {
    return this.transport.body(this.subject)
  }

  user(): unknown {
    return this.transport.user(this.subject)
  }

  query(): undefined {}

  param(): undefined {}

  signal(): AbortSignal | undefined {
    return (this.leaving ??= this.transport.signal(this.subject))
  }
}

/** A gate for messages. */
export class MessageGate<Message> extends Checkpoint<Message> {
  private readonly addresses: AddressReader<Message>

  private constructor(
    spillway: Spillway,
    private readonly transport: Transport<Message>,
    options: GateOptions,
    ownInput: unknown,
    private readonly enter: Enter<Message>,
  ) {
    super(spillway, transport, options, ownInput)
    const { proxies, ipv6Prefix } = options as { proxies?: number; ipv6Prefix?: number }
    this.addresses = new AddressReader(transport, proxies, ipv6Prefix, this.warnOnce)
  }

  /** What `LimitGate` is to requests. */
  static forLimit<Message>(transport: Transport<Message>, limit: DeclaredLimit): MessageGate<Message> {
    const enter: Enter<Message> = (_message, options, limits) => limit.group.enter(options, limits)
    return new MessageGate(limit.spillway, transport, limit.options, limit.limitsOf, enter)
  }

  /** What `RouteGate` is to requests. Throws a `ConfigError` for bad options. */
  static forRules<Message>(
    transport: Transport<Message>,
    spillway: Spillway,
    given: ProtectOptions,
  ): MessageGate<Message> {
    const options = parseOptions('protect options', PROTECT_FIELDS, given)
    return new MessageGate(spillway, transport, options, options.caller, (message, call, caller) =>
      spillway.enter(transport.resource(message), {
        ...call,
        caller: caller as string | undefined,
        inbound: transport.inbound(message),
      }),
    )
  }

  finish(message: Message, entry: Entry): void {
    const { failed, error } = this.transport.outcome(message)
    this.exit(message, entry, error, failed)
  }

  protected decide(
    message: Message,
    cost: number,
    priority: boolean,
    ownInput: unknown,
  ): Admission | Promise<Admission> {
    const request = new MessageFacts(message, this.transport, this.addresses)
    const entry = this.enter(message, { cost, priority, request }, ownInput)
    if (!(entry instanceof Promise)) return entry
    return entry.catch((error: unknown) => {
      if (request.leaving?.aborted && error === request.leaving.reason) return 'gone'
      throw error
    })
  }
}
