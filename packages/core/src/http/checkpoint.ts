import type { Entry } from '../engine/entry'
import type { Spillway } from '../engine/spillway'
import { isThenable } from '../engine/thenable'
import type { Framework } from './framework'
import type { GateOptions } from './gate-options'

/** What a gate makes of a request: an entry, `skipped`, or `gone` if the client hung up while it waited. */
export type Admission = Entry | 'skipped' | 'gone'

/**
 * What the gates of all transports share: the running of the user's callbacks, before a decision and after the call. It
 * makes no promise unless a callback, a store or a queue does.
 */
export abstract class Checkpoint<Context> {
  protected readonly warnOnce: (message: string) => void
  /** What is worked out for each call, in order: `skip`, `cost`, `priority` and the subclass's own. */
  private readonly inputs: readonly unknown[]
  private readonly constant: boolean
  private readonly failed: GateOptions['failed']

  constructor(
    readonly spillway: Spillway,
    private readonly invoker: Pick<Framework<Context>, 'invoke'>,
    { skip, cost, priority, failed }: GateOptions,
    ownInput: unknown,
  ) {
    const warned = new Set<string>()
    this.warnOnce = (message) => {
      if (warned.size < warned.add(message).size) spillway.book.runtime.reporter.warn(message)
    }
    this.inputs = [skip, cost === undefined ? 1 : cost, priority, ownInput]
    this.constant = !this.inputs.some((input) => typeof input === 'function')
    this.failed = failed
  }

  /** Decides on a call. Throws or rejects if one of the user's callbacks does. */
  admit(context: Context): Admission | Promise<Admission> {
    return this.constant ? this.decideWith(context, this.inputs) : this.gather(context, [])
  }

  /** Ends the entry of a call that has been answered. */
  abstract finish(context: Context, entry: Entry): void

  /** @param ownInput The value of the subclass's own callback for this call. */
  protected abstract decide(
    context: Context,
    cost: number,
    priority: boolean,
    ownInput: unknown,
  ): Admission | Promise<Admission>

  /** @param failure Whether the call failed, unless the `failed` option says. */
  protected exit(context: Context, entry: Entry, error: unknown, failure: boolean): void {
    if (!this.failed) return entry.exit(error, failure ? 'failure' : 'success')

    const exit = (failed: unknown): void => entry.exit(error, failed ? 'failure' : 'success')
    // The answer has gone, so a callback that throws has no call left to fail. It earns no refund.
    const fault = (thrown: unknown): void => {
      this.spillway.book.runtime.reporter.fault('the failed option', thrown)
      entry.exit(error, 'unknown')
    }
    try {
      const failed = this.invoker.invoke(this.failed, context)
      if (isThenable(failed)) failed.then(exit, fault)
      else exit(failed)
    } catch (thrown) {
      fault(thrown)
    }
  }

  private gather(context: Context, values: unknown[]): Admission | Promise<Admission> {
    const { inputs } = this
    while (values.length < inputs.length && !values[0]) {
      const input = inputs[values.length]
      const value = typeof input === 'function' ? this.invoker.invoke(input as () => unknown, context) : input
      if (isThenable(value)) return Promise.resolve(value).then((settled) => this.gather(context, [...values, settled]))
      values.push(value)
    }
    return values[0] ? 'skipped' : this.decideWith(context, values)
  }

  private decideWith(context: Context, values: readonly unknown[]): Admission | Promise<Admission> {
    // A cost function that returns nothing has a bug, which must not pass for the default cost.
    return this.decide(context, (values[1] ?? NaN) as number, Boolean(values[2]), values[3])
  }
}
