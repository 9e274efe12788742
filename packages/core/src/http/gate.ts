import type { EnterOptions, Entry } from '../engine/entry'
import { isTighter } from '../engine/passage'
import type { Spillway } from '../engine/spillway'
import { retryAfterSeconds } from '../slots/block'
import { type Admission, Checkpoint } from './checkpoint'
import { AddressReader } from './client-address'
import type { Framework } from './framework'
import type { GateOptions } from './gate-options'
import { HttpRequest, HUNG_UP, OrderCheck } from './http-request'
import { peek } from './peek'
import { type HeaderStyle, writeQuotaHeaders } from './quota-headers'
import { ResponseEnd } from './response-end'

export type { Admission }

/** Stands for the error of a request that ended in a 5xx. */
const SERVER_ERROR = new Error('The response had a 5xx status')

/** All that HTTP adapters share. It has the engine decide, writes the headers, and ends the entry with the response. */
export abstract class Gate<Context> extends Checkpoint<Context> {
  private readonly headers: HeaderStyle
  private readonly addresses: AddressReader<Context>
  private readonly order: OrderCheck<Context>

  constructor(
    spillway: Spillway,
    protected readonly framework: Framework<Context>,
    options: GateOptions,
    ownInput: unknown,
  ) {
    super(spillway, framework, options, ownInput)
    const { headers = 'draft-10', proxies, ipv6Prefix } = options
    this.headers = headers
    this.addresses = new AddressReader(
      framework,
      proxies as number | undefined,
      ipv6Prefix as number | undefined,
      this.warnOnce,
    )
    this.order = new OrderCheck(framework, this.warnOnce)
  }

  /** Ends an admitted entry when its request is over. Returns nothing if no rule cares how it ends. */
  track(context: Context, entry: Entry): ResponseEnd | undefined {
    if (!entry.needsExit) return undefined
    const { framework } = this
    return new ResponseEnd(
      framework.request(context),
      framework.response(context),
      this.spillway.clock,
      (delivered) => {
        if (delivered) this.finish(context, entry)
        else entry.exit(undefined, 'unknown')
      },
    )
  }

  finish(context: Context, entry: Entry): void {
    const statusCode = peek(this.framework.response(context), 'statusCode')
    this.exit(context, entry, statusCode >= 500 ? SERVER_ERROR : undefined, statusCode >= 400)
  }

  /** @param ownInput The value of the subclass's own callback for this request. */
  protected abstract enter(context: Context, options: EnterOptions, ownInput: unknown): Entry | Promise<Entry>

  protected decide(
    context: Context,
    cost: number,
    priority: boolean,
    ownInput: unknown,
  ): Admission | Promise<Admission> {
    const request = new HttpRequest(context, this.framework, this.addresses, this.order)
    const entry = this.enter(context, { cost, priority, request }, ownInput)
    if (!(entry instanceof Promise)) return this.announce(context, entry)
    return entry.then(
      (decided) => this.announce(context, decided),
      (error: unknown) => {
        if (error === HUNG_UP) return 'gone'
        throw error
      },
    )
  }

  private announce(context: Context, entry: Entry): Admission {
    // Something else, such as a timeout, may have answered already.
    if (entry.blocked && peek(this.framework.response(context), 'headersSent')) return 'gone'
    try {
      this.writeHeaders(context, entry)
    } catch (error) {
      // For an admitted request it is cheaper to find that out afterwards.
      if (!this.framework.response(context).headersSent) throw error
    }
    return entry
  }

  private writeHeaders(context: Context, { blocked, decision, charges }: Entry): void {
    if (!blocked && !decision) return
    const { framework } = this
    const response = framework.response(context)
    const headers = framework.headers?.(context) ?? response
    if (decision && (!blocked || blocked.kind === 'rate')) {
      const locals = framework.locals(context, response)
      const earlier = locals.rateLimit
      if (!earlier || isTighter(decision, earlier)) locals.rateLimit = decision
      writeQuotaHeaders(headers, this.headers, charges, earlier !== undefined)
    }
    const seconds = blocked && retryAfterSeconds(blocked)
    if (seconds) headers.setHeader('Retry-After', `${seconds}`)
  }
}
