import { inspect } from 'node:util'
import type { Clock } from '../time/clock'
import { isThenable } from '../time/thenable'

/** Where Spillway writes: `console`, a pino logger, or anything with these methods. */
export interface Logger {
  warn(message: string): void
  error(message: string): void
}

const MIN_REPEAT_MS = 1_000

/** Writes to the user's logger, without flooding it and without being hurt by it. */
export class Reporter {
  private readonly failedAt = new Map<string, number>()

  constructor(
    private readonly logger: Logger,
    private readonly clock: Clock,
  ) {}

  warn(message: string): void {
    this.write('warn', message)
  }

  error(message: string): void {
    this.write('error', message)
  }

  /** Reports that user code threw. */
  fault(what: string, error: unknown): void {
    this.repeated(what, () => `${what} threw ${error instanceof Error ? error.stack : inspect(error)}`)
  }

  /** Logs an error that any call may meet, at most once a second for each `what`. */
  repeated(what: string, message: () => string): void {
    const now = this.clock.now()
    if (now < (this.failedAt.get(what) ?? -Infinity) + MIN_REPEAT_MS) return
    this.failedAt.set(what, now)
    this.error(message())
  }

  /** Runs a user's function, whose throw or rejection must harm nothing else. */
  guard(what: string, callback: () => unknown): void {
    try {
      const result = callback()
      if (isThenable(result)) result.then(undefined, (error) => this.fault(what, error))
    } catch (error) {
      this.fault(what, error)
    }
  }

  /** Resolves with what a user's callback says of a value. If it throws or rejects, that is reported, and it says nothing. */
  ask<T>(what: string, callback: (value: T) => unknown, value: T): Promise<unknown> {
    return Promise.try(callback, value).catch((error) => this.fault(what, error))
  }

  private write(level: keyof Logger, message: string): void {
    try {
      this.logger[level](`spillway: ${message}`)
    } catch {
      // A logger that fails leaves nowhere to say so, and must not fail the call.
    }
  }
}
