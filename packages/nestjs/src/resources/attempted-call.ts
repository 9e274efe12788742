import type { Attempt, RunOptions, Spillway } from '@spillway/core'
import {
  defer,
  from,
  fromEvent,
  isObservable,
  lastValueFrom,
  mergeMap,
  type Observable,
  takeUntil,
  tap,
  throwError,
  toArray,
} from 'rxjs'
import { type Shape, shapeOf, toObservable } from '../shape.ts'
import type { Declaration } from './declaration.ts'

/** All that an Observable has emitted in one attempt. */
class Emitted {
  constructor(readonly values: readonly unknown[]) {}
}

/** The values are held back until the Observable completes, since those of an attempt that fails must not be seen. */
async function collect(source: Observable<unknown>, signal: AbortSignal): Promise<Emitted> {
  signal.throwIfAborted()
  const aborted = fromEvent(signal, 'abort').pipe(mergeMap(() => throwError(() => signal.reason as unknown)))
  return new Emitted(await lastValueFrom(source.pipe(takeUntil(aborted), toArray())))
}

/** `failed` and `settle` get the last value of an Observable. */
function onLast<T>(callback: ((result: unknown) => T) | undefined): ((result: unknown) => T) | undefined {
  return callback && ((result) => callback(result instanceof Emitted ? result.values.at(-1) : result))
}

/**
 * Calls a method that has a timeout, a retry or the like, through `run`. It gives a promise, or an Observable if the method does.
 * @param handlers What the call's refusals and errors go to.
 */
export function callWithAttempts(
  spillway: Spillway,
  declaration: Declaration,
  instance: object,
  args: unknown[],
  handlers: RunOptions<unknown, unknown>,
): unknown {
  const { resource, method, policy, attemptAt } = declaration

  function work(attempt: Attempt): unknown {
    const result = method.apply(
      instance,
      attemptAt === undefined ? args : Object.assign([...args], { [attemptAt]: attempt }),
    )
    if (declaration.shape === 'value') declaration.shape = shapeOf(result)
    return Promise.resolve(result).then((value) => (isObservable(value) ? collect(value, attempt.signal) : value))
  }

  async function run(signal?: AbortSignal): Promise<unknown> {
    const options = {
      ...policy,
      ...handlers,
      failed: onLast(policy?.failed),
      settle: onLast(policy?.settle),
      args,
      signal,
    }
    const result = await spillway.run(resource, work, options)
    return result instanceof Emitted ? from(result.values) : result
  }

  const observed = defer(() => {
    const controller = new AbortController()
    return toObservable(run(controller.signal)).pipe(tap({ unsubscribe: () => controller.abort() }))
  })
  if (declaration.shape === 'observable') return observed
  if (declaration.shape === 'promise') return run()

  // With no declared type, only the first call shows what the method returns.
  let first: Promise<unknown> | undefined = run()
  if ((declaration.shape as Shape) !== 'observable') return first
  first.catch(() => undefined)
  return defer(() => {
    const result = first ?? observed
    first = undefined
    return toObservable(result)
  })
}
