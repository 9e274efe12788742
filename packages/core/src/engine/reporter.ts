import { inspect } from 'node:util'
import type { Clock } from '../time/clock'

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

  /** Reports that user code threw, at most once a second for each `what`. */
  fault(what: string, error: unknown): void {
    const now = this.clock.now()
    if (now < (this.failedAt.get(what) ?? -Infinity) + MIN_REPEAT_MS) return
    this.failedAt.set(what, now)
    this.error(`${what} threw ${error instanceof Error ? error.stack : inspect(error)}`)
  }

  private write(level: keyof Logger, message: string): void {
    try {
      this.logger[level](`spillway: ${message}`)
    } catch {
      // A logger that fails leaves nowhere to say so, and must not fail the call.
    }
  }
}
