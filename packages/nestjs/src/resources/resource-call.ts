import { HttpException } from '@nestjs/common'
import { type Entry, type Spillway, TimeoutError } from '@spillway/core'
import { catchError, defer, Observable, tap } from 'rxjs'
import { blockOf, exceptionOf, isClientError } from '../blocked.exception.ts'
import { callHandler } from '../handlers.ts'
import { callWithAttempts } from './attempted-call.ts'
import { type Declaration, DEFAULT_FALLBACKS } from './declaration.ts'
import { inShape, shapeOf, toObservable } from '../shape.ts'

/** One call of a `@SentinelResource` method. It makes no promise unless the method, a store or a queue does. */
export class ResourceCall {
  constructor(
    private readonly spillway: Spillway,
    private readonly declaration: Declaration,
    private readonly instance: object,
    private readonly args: unknown[],
  ) {}

  start(): unknown {
    const { shape, policy } = this.declaration
    if (policy) return this.attempt()
    const entry = this.ask()
    if (!(entry instanceof Promise) && !entry.blocked) return this.run(entry)
    if (shape === 'observable') return this.standIn(entry)
    return entry instanceof Promise ? entry.then((decided) => this.run(decided)) : inShape(shape, () => this.run(entry))
  }

  private attempt(): unknown {
    return callWithAttempts(this.spillway, this.declaration, this.instance, this.args, {
      onBlocked: (block) => this.refused(exceptionOf(block)),
      fallback: (error) => (blockOf(error) ? this.refused(error) : this.fallBack(error)),
      ignore: (error) => !blockOf(error) && !(error instanceof TimeoutError) && !this.traces(error),
    })
  }

  /** The Observable of a call that was refused, or has to wait. Subscribing to it again makes the call again. */
  private standIn(entry: Entry | Promise<Entry>): Observable<unknown> {
    let first: Promise<unknown> | undefined = Promise.resolve(entry).then((decided) => this.run(decided))
    // Its error is for the subscriber, and there may never be one.
    first.catch(() => undefined)
    return defer(() => {
      const result = first ?? this.start()
      first = undefined
      return toObservable(result)
    })
  }

  private ask(): Entry | Promise<Entry> {
    return this.spillway.enter(this.declaration.resource, { args: this.args })
  }

  private enter(proceed: (entry: Entry) => unknown): unknown {
    const entry = this.ask()
    return entry instanceof Promise ? entry.then(proceed) : proceed(entry)
  }

  private run(entry: Entry): unknown {
    if (entry.blocked) return this.refused(exceptionOf(entry.blocked))
    const { declaration } = this
    let result: unknown
    try {
      result = entry.within(() => declaration.method.apply(this.instance, this.args))
    } catch (error) {
      return inShape(declaration.shape, () => this.failed(entry, error))
    }
    const shape = shapeOf(result)
    if (declaration.shape === 'value') declaration.shape = shape
    if (shape !== 'promise') return this.returned(entry, result)
    return Promise.resolve(result).then(
      (value) => this.returned(entry, value),
      (error) => this.failed(entry, error),
    )
  }

  private returned(entry: Entry, value: unknown): unknown {
    if (shapeOf(value) === 'observable') return this.handOver(entry, value as Observable<unknown>)
    entry.exit()
    return value
  }

  /**
   * Gives the entry to the first subscription, if that comes at once. Any other is admitted for itself, so that an
   * unused Observable holds no slot and `retry` cannot get past a breaker.
   */
  private handOver(entry: Entry, source: Observable<unknown>): Observable<unknown> {
    let held = true
    const unclaimed = setImmediate(() => {
      held = false
      entry.cancel()
    })
    return defer(() => {
      if (!held) {
        const again = (own: Entry): unknown =>
          own.blocked ? this.refused(exceptionOf(own.blocked)) : this.observe(own, source)
        return toObservable(this.enter(again))
      }
      held = false
      clearImmediate(unclaimed)
      return this.observe(entry, source)
    })
  }

  private observe(entry: Entry, source: Observable<unknown>): Observable<unknown> {
    let emitted = false
    return new Observable((subscriber) => entry.within(() => source.subscribe(subscriber))).pipe(
      tap({
        next: () => (emitted = true),
        complete: () => entry.exit(),
        // `firstValueFrom` leaves as soon as it has its value, and that is a success.
        unsubscribe: () => entry.exit(undefined, emitted ? 'success' : 'unknown'),
      }),
      catchError((error) => toObservable(this.failed(entry, error))),
    )
  }

  private failed(entry: Entry, error: unknown): unknown {
    if (blockOf(error)) {
      entry.exit(undefined, 'unknown')
      return this.refused(error)
    }
    if (!this.traces(error)) {
      entry.exit(undefined, 'failure')
      throw error
    }
    entry.exit(error ?? 'rejected')
    return this.fallBack(error)
  }

  private traces(error: unknown): boolean {
    const { exceptionsToIgnore, exceptionsToTrace } = this.declaration.options
    if (exceptionsToIgnore?.some((type) => error instanceof type)) return false
    const traced = exceptionsToTrace?.filter((type) => error instanceof type)
    // A client's mistake is traced only if it is asked for by its own class, not by one as wide as `Error`.
    if (isClientError(error)) return traced?.some((type) => type.prototype instanceof HttpException) ?? false
    return traced?.length !== 0
  }

  private refused(error: unknown): unknown {
    const { options, arity } = this.declaration
    if (!options.blockHandler) return this.fallBack(error)
    return callHandler(options.blockHandler, this.instance, this.args, arity, error)
  }

  private fallBack(error: unknown): unknown {
    const { instance } = this
    const { options, arity } = this.declaration
    if (options.fallback) return callHandler(options.fallback, instance, this.args, arity, error)
    const handler = options.defaultFallback ?? DEFAULT_FALLBACKS.of(instance).at(-1)
    if (handler) return callHandler(handler, instance, [], { count: 0, hasRest: false }, error)
    throw error
  }
}
