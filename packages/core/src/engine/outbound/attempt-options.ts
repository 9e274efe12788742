import { BoundedCache } from '../../algorithms/bounded-cache'
import type { Cost } from '../../algorithms/cost'
import { field } from '../../config/fields'
import { type Fields, isRecord, parseOptions } from '../../config/options'
import { type Duration, toMs } from '../../time/duration'
import type { Reporter } from '../reporter'

const MAX_RETRIES = 100
const MAX_TIMINGS = 100

/** How a failed call is repeated. */
export interface RetryOptions {
  /** The most retries, after the first attempt. */
  readonly times: number
  /** The wait before the first retry, which doubles with each. Up to half is taken off at random. Default 100 ms. */
  readonly delay?: Duration
  /** The most that the wait doubles to. Default 10 s. */
  readonly maxDelay?: Duration
  /** Whether to retry after an error. Default: after any but a timeout and a refusal further in. */
  readonly if?: (error: unknown) => unknown
}

/** What `run` and `wrapFetch` may be told about the attempts of a call. */
export interface AttemptOptions<T> {
  /** The time for each attempt. It then has its signal aborted, and fails with a `TimeoutError`. */
  readonly timeout?: Duration
  readonly retry?: number | RetryOptions
  /** How long a call may wait in all for a pause of its resource to end. */
  readonly maxWait?: Duration
  /** Gives an attempt's true cost, or nothing to keep its estimate. */
  readonly settle?: (result: T) => Cost | undefined | PromiseLike<Cost | undefined>
}

const RETRY_FIELDS: Fields = {
  times: field.integer(0, MAX_RETRIES),
  delay: field.optional(field.duration(0)),
  maxDelay: field.optional(field.duration(0)),
  if: field.optional(field.callback()),
}

const TIME_FIELDS: Fields = {
  timeout: field.optional(field.duration()),
  maxWait: field.optional(field.duration(0)),
}

/** The fields of `AttemptOptions`. What is in `retry` is left to `timingOf`. */
export const ATTEMPT_FIELDS: Fields = {
  ...TIME_FIELDS,
  retry: field.optional(field.custom('a number, or an object with times', (it) => typeof it !== 'boolean')),
  settle: field.optional(field.callback()),
}

/** The times and counts in `AttemptOptions`, as numbers. */
export interface Timing {
  /** `Infinity` for none. */
  readonly timeoutMs: number
  readonly maxWaitMs: number
  readonly times: number
  readonly delayMs: number
  readonly maxDelayMs: number
}

function parseTiming(subject: string, { timeout, maxWait, retry = 0 }: AttemptOptions<never>): Timing {
  const times = parseOptions(subject, TIME_FIELDS, { timeout, maxWait })
  const retries = parseOptions(
    `retry in ${subject}`,
    RETRY_FIELDS,
    (isRecord(retry) ? retry : { times: retry }) as RetryOptions,
  )
  return {
    timeoutMs: times.timeout === undefined ? Infinity : toMs(times.timeout),
    maxWaitMs: toMs(times.maxWait ?? '0s'),
    times: retries.times,
    delayMs: toMs(retries.delay ?? '100ms'),
    maxDelayMs: toMs(retries.maxDelay ?? '10s'),
  }
}

/** Options are mostly written in the call, so the same values come again in new objects. By `timeout`, then by the rest. */
const timings = new BoundedCache<BoundedCache<Timing>>(MAX_TIMINGS)

/** Throws a `ConfigError` for bad options. */
export function timingOf(subject: string, options: AttemptOptions<never>): Timing {
  const { timeout, maxWait, retry } = options
  const known = timings.get(timeout!) ?? timings.set(timeout!, new BoundedCache(MAX_TIMINGS))
  let rest = maxWait === undefined ? '' : `${maxWait} `
  if (!isRecord(retry)) rest += `${retry as number}`
  else for (const name in retry) rest += ` ${name} ${name === 'if' ? typeof retry.if : (retry[name] as string)}`
  return known.get(rest) ?? known.set(rest, parseTiming(subject, options))
}

/** What `retry.if` says of an error, or undefined if there is none. If it throws, that is a no. */
export function askRetryIf(
  { retry }: AttemptOptions<never>,
  error: unknown,
  reporter: Reporter,
): Promise<unknown> | undefined {
  const ask = typeof retry === 'object' ? retry.if : undefined
  return ask && reporter.ask('retry.if', ask, error)
}
