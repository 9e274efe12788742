import { type Block, BlockedError } from '../slots/block'
import type { EnterOptions, Entry } from './entry'

/** What `spillway.run` may be told. */
export interface RunOptions<Blocked = never, Fallback = never> extends EnterOptions {
  /** Gives the result of a call that was refused. */
  readonly onBlocked?: (block: Block) => Blocked | PromiseLike<Blocked>
  /** Gives the result when the function fails and, without `onBlocked`, when the call is refused. */
  readonly fallback?: (error: unknown) => Fallback | PromiseLike<Fallback>
}

/** Runs a function under an entry, and turns a refusal or an error into what the options ask for. */
export function runEntry<T, Blocked, Fallback>(
  entry: Entry,
  fn: () => T | PromiseLike<T>,
  { onBlocked, fallback, signal }: RunOptions<Blocked, Fallback>,
): T | Blocked | Fallback | PromiseLike<T | Blocked | Fallback> {
  if (entry.blocked) {
    if (onBlocked) return onBlocked(entry.blocked)
    if (fallback) return fallback(new BlockedError(entry.blocked))
    throw new BlockedError(entry.blocked)
  }
  const succeed = (result: T): T => {
    entry.exit()
    return result
  }
  const fail = (error: unknown): Fallback | PromiseLike<Fallback> => {
    // The caller hanging up is no fault of what it called. Running out of time is.
    if (signal?.aborted && (signal.reason as Error | undefined)?.name !== 'TimeoutError')
      entry.exit(undefined, 'unknown')
    else entry.exit(error || 'rejected')
    if (fallback) return fallback(error)
    throw error
  }
  let result: T | PromiseLike<T>
  try {
    result = entry.within(fn)
  } catch (error) {
    return fail(error)
  }
  return Promise.resolve(result).then(succeed, fail)
}
