import { type Block, BlockedError } from '../../slots/block'
import { sleep } from '../../time/sleep'
import { isThenable } from '../../time/thenable'
import type { CallContext, CallOptions, Deciding, RunningCall } from '../call-context'
import type { Runtime } from '../runtime'
import { AttemptContext, type Work } from './attempt'
import type { Timing } from './attempt-options'
import { TimeoutError } from './timeout-error'

/** What a result says of the resource. One that is `throttled` is neither a success nor an error. */
export type Judgement = 'success' | 'error' | 'throttled'

/** How an attempt has ended. */
export type Ending<T> =
  | { readonly judgement: Judgement; readonly result: T }
  /** `ignored` is for an error that says nothing of the resource. */
  | { readonly judgement: 'threw' | 'timed-out' | 'ignored'; readonly error: unknown }

/** What differs between `run` and `wrapFetch`. */
export interface Policy<T, Result> {
  readonly timing: Timing
  /** Asks to start an attempt. */
  enter(options: CallOptions): Deciding
  /** Gets each result before its attempt exits. It must not throw. */
  judge(result: T, call: CallContext): Ending<T> | Promise<Ending<T>>
  /** Gets a result that has come after its timeout. */
  late(result: T, call: CallContext): void
  /** Gets a result that the caller will not. */
  discard?(result: T): void
  /** Whether an error says nothing of the resource. It must not throw. */
  ignores(error: unknown): unknown
  /** Asked after anything but a success. It must not throw. */
  retries(ending: Ending<T>): unknown
  /** Gives the caller's result, or throws, from how the last attempt ended or the refusal of the first. */
  conclude(outcome: Ending<T> | Block): Result
}

/** Ends a call whose function has failed. */
export function exitFailed(call: RunningCall, error: unknown, signal: AbortSignal | undefined): void {
  // The caller hanging up is no fault of what it called. Running out of time is.
  if (signal?.aborted && (signal.reason as Error | undefined)?.name !== 'TimeoutError') call.exit(undefined, 'unknown')
  else call.exit(error || 'rejected')
}

/** Whether an error is worth a retry, where the user has not said. */
export function isRetried({ judgement, error }: Ending<unknown> & { readonly error: unknown }): boolean {
  return judgement === 'threw' && !(error instanceof BlockedError)
}

function exitWith<T>(call: CallContext, ending: Ending<T>): Ending<T> {
  call.exit(ending.judgement === 'error' && 'failed', ending.judgement === 'throttled' ? 'unknown' : undefined)
  return ending
}

const ignore = (): void => undefined

/** The attempts of one call. Each passes the rules, and is charged, by itself. */
export class Attempts<T, Result> {
  private number = 0

  constructor(
    private readonly runtime: Runtime,
    private readonly resource: string,
    private readonly work: Work<T>,
    private readonly options: CallOptions,
    private readonly policy: Policy<T, Result>,
  ) {}

  /** Rejects if the caller gives up in a wait. It is one async function, since each further one slows every call. */
  async run(): Promise<Result> {
    const { runtime, resource, policy } = this
    const { times, maxWaitMs } = policy.timing
    const options = maxWaitMs > 0 ? { ...this.options, pauseWait: { leftMs: maxWaitMs } } : this.options
    let last: Ending<T> | undefined
    let call: CallContext
    try {
      do {
        const deciding = policy.enter(options)
        call = deciding instanceof Promise ? await deciding : deciding
        if (call.blocked) break
        this.number++
        if (last) this.retrying(last, false)
        else if (times > 0) runtime.outbound.budgetOf(resource).noteFirst(call.now)
        let ending: Ending<T> | Promise<Ending<T>>
        try {
          ending = this.returned(call, await this.start(call))
        } catch (error) {
          ending = this.threw(call, error)
        }
        last = ending instanceof Promise ? await ending : ending
      } while (last.judgement !== 'success' && (await this.waitForRetry(last)))
    } catch (error) {
      if (last && 'result' in last) policy.discard?.(last.result)
      throw error
    }
    return policy.conclude(last ?? call.blocked!)
  }

  private returned(call: CallContext, result: T): Ending<T> | Promise<Ending<T>> {
    const judging = this.policy.judge(result, call)
    return judging instanceof Promise ? judging.then((ending) => exitWith(call, ending)) : exitWith(call, judging)
  }

  private async threw(call: CallContext, error: unknown): Promise<Ending<T>> {
    const isIgnored = await this.policy.ignores(error)
    if (isIgnored) call.exit(undefined, 'failure')
    else exitFailed(call, error, this.options.signal)
    return { judgement: isIgnored ? 'ignored' : error instanceof TimeoutError ? 'timed-out' : 'threw', error }
  }

  /** A function that outlasts its timeout keeps its slots until it ends, since the resource is still at work on it. */
  private start(call: CallContext): T | PromiseLike<T> {
    const { runtime, resource, number, policy } = this
    const { timeoutMs } = policy.timing
    const context = new AttemptContext(number, this.options.signal)
    const returned = context.run(call, this.work)
    if (timeoutMs === Infinity || !isThenable(returned)) return returned
    const working = Promise.resolve(returned)
    return new Promise((resolve, reject) => {
      const cancel = runtime.clock.schedule(timeoutMs, () => {
        const error = new TimeoutError(resource, timeoutMs)
        call.holdsSlotsUntil = working.then((result) => policy.late(result, call), ignore)
        reject(error)
        context.abort(error)
        runtime.outbound.log.timeout(resource, number, timeoutMs)
      })
      working.then(
        (result) => (cancel(), resolve(result)),
        (error: Error) => (cancel(), reject(error)),
      )
    })
  }

  private async waitForRetry(last: Ending<T>): Promise<boolean> {
    const { clock, outbound } = this.runtime
    const { times, delayMs, maxDelayMs } = this.policy.timing
    const { signal } = this.options
    if (this.number > times || last.judgement === 'ignored' || signal?.aborted) return false
    if (!(await this.policy.retries(last))) return false
    if (!outbound.budgetOf(this.resource).take(clock.now())) return (this.retrying(last, true), false)
    const backOffMs = Math.min(delayMs * 2 ** (this.number - 1), maxDelayMs) * (1 - Math.random() / 2)
    if (backOffMs > 0) await sleep(clock, backOffMs, { signal })
    return true
  }

  private retrying(last: Ending<T>, denied: boolean): void {
    if (!denied && 'result' in last) this.policy.discard?.(last.result)
    const error = 'error' in last ? last.error : undefined
    this.runtime.outbound.log.retry(this.resource, this.number + Number(denied), error, denied)
  }
}
