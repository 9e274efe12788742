import type { Entry } from '../entry'

/** What a function gets from `run`, if it declares a parameter. */
export interface Attempt {
  /** Aborts at the attempt's `timeout`, and with the caller's `signal`. */
  readonly signal: AbortSignal
  /** 1 for the first. */
  readonly attempt: number
}

/** The function that `run` calls. */
export type Work<T> = (attempt: Attempt) => T | PromiseLike<T>

/** A signal takes longer to make than all the rest of a call, so it is made only if it is read. */
export class AttemptContext implements Attempt {
  #controller: AbortController | undefined
  #signal: AbortSignal | undefined
  readonly #callers: AbortSignal | undefined

  constructor(
    readonly attempt: number,
    callers: AbortSignal | undefined,
  ) {
    this.#callers = callers
  }

  get signal(): AbortSignal {
    const own = (this.#controller ??= new AbortController()).signal
    return (this.#signal ??= this.#callers ? AbortSignal.any([own, this.#callers]) : own)
  }

  abort(reason: unknown): void {
    ;(this.#controller ??= new AbortController()).abort(reason)
  }

  /** A function with only optional parameters must not get this for the first of them. */
  run<T>(entry: Pick<Entry, 'within'>, work: Work<T>): T | PromiseLike<T> {
    return entry.within(work.length > 0 ? () => work(this) : (work as () => T))
  }
}
