import type { EnterOptions, Entry } from '../engine/entry'
import { isTighter } from '../engine/passage'
import type { Spillway } from '../engine/spillway'
import { isThenable } from '../engine/thenable'
import { retryAfterSeconds } from '../slots/block'
import { AddressReader } from './client-address'
import type { Framework } from './framework'
import type { GateOptions } from './gate-options'
import { HttpRequest, HUNG_UP, OrderCheck } from './http-request'
import { type HeaderStyle, writeQuotaHeaders } from './quota-headers'
import { ResponseEnd } from './response-end'

/** What a gate makes of a request: an entry, `skipped`, or `gone` if the client hung up while it waited. */
export type Admission = Entry | 'skipped' | 'gone'

/** Stands for the error of a request that ended in a 5xx. */
const SERVER_ERROR = new Error('The response had a 5xx status')

/**
 * All that HTTP adapters share. It runs the user's callbacks, has the engine decide, writes the headers, and ends the
 * entry when the request is over. It makes no promise unless a callback, a store or a queue does.
 */
export abstract class Gate<Context> {
  private readonly headers: HeaderStyle
  private readonly addresses: AddressReader<Context>
  private readonly order: OrderCheck<Context>
  /** What is worked out for each request, in order: `skip`, `cost`, `priority` and the subclass's own. */
  private readonly inputs: readonly unknown[]
  private readonly constant: boolean

  constructor(
    readonly spillway: Spillway,
    protected readonly framework: Framework<Context>,
    private readonly options: GateOptions,
    ownInput: unknown,
  ) {
    const { skip, cost, priority, headers = 'draft-10', proxies, ipv6Prefix } = options
    const warned = new Set<string>()
    const warnOnce = (message: string): void => {
      if (warned.size < warned.add(message).size) spillway.book.runtime.reporter.warn(message)
    }
    this.headers = headers
    this.addresses = new AddressReader(
      framework,
      proxies as number | undefined,
      ipv6Prefix as number | undefined,
      warnOnce,
    )
    this.order = new OrderCheck(framework, warnOnce)
    this.inputs = [skip, cost === undefined ? 1 : cost, priority, ownInput]
    this.constant = !this.inputs.some((input) => typeof input === 'function')
  }

  /** Decides on a request, and sets its headers. Throws or rejects if one of the user's callbacks does. */
  admit(context: Context): Admission | Promise<Admission> {
    return this.constant ? this.decide(context, this.inputs) : this.gather(context, [])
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

  /** @param ownInput The value of the subclass's own callback for this request. */
  protected abstract enter(context: Context, options: EnterOptions, ownInput: unknown): Entry | Promise<Entry>

  private gather(context: Context, values: unknown[]): Admission | Promise<Admission> {
    const { inputs } = this
    while (values.length < inputs.length && !values[0]) {
      const input = inputs[values.length]
      const value = typeof input === 'function' ? this.framework.invoke(input as () => unknown, context) : input
      if (isThenable(value)) return Promise.resolve(value).then((settled) => this.gather(context, [...values, settled]))
      values.push(value)
    }
    return values[0] ? 'skipped' : this.decide(context, values)
  }

  private decide(context: Context, values: readonly unknown[]): Admission | Promise<Admission> {
    const request = new HttpRequest(context, this.framework, this.addresses, this.order)
    // A cost function that returns nothing has a bug, which must not pass for the default cost.
    const cost = (values[1] ?? NaN) as number
    const entry = this.enter(context, { cost, priority: Boolean(values[2]), request }, values[3])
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
    const { blocked, decision } = entry
    if (!blocked && !decision) return entry
    const response = this.framework.response(context)
    // Something else, such as a timeout, has answered while the decision was awaited.
    if (response.headersSent) return blocked ? 'gone' : entry
    if (decision && (!blocked || blocked.kind === 'rate')) {
      const locals = this.framework.locals(context)
      const earlier = locals.rateLimit
      if (!earlier || isTighter(decision, earlier)) locals.rateLimit = decision
      writeQuotaHeaders(response, this.headers, entry.charges, earlier !== undefined)
    }
    const seconds = blocked && retryAfterSeconds(blocked)
    if (seconds) response.setHeader('Retry-After', `${seconds}`)
    return entry
  }

  private finish(context: Context, entry: Entry): void {
    const { framework, options } = this
    const { statusCode } = framework.response(context)
    const error = statusCode >= 500 ? SERVER_ERROR : undefined
    const exit = (failed: unknown): void => entry.exit(error, failed ? 'failure' : 'success')
    if (!options.failed) return exit(statusCode >= 400)

    // The response has gone, so a callback that throws has no request left to fail. It earns no refund.
    const fault = (thrown: unknown): void => {
      this.spillway.book.runtime.reporter.fault('the failed option', thrown)
      entry.exit(error, 'unknown')
    }
    try {
      const failed = framework.invoke(options.failed, context)
      if (isThenable(failed)) failed.then(exit, fault)
      else exit(failed)
    } catch (thrown) {
      fault(thrown)
    }
  }
}
