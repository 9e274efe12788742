import { AsyncResource } from 'node:async_hooks'
import { hrtime } from 'node:process'

/** Stops a timer. Calling it after the timer has fired does nothing. */
export type Cancel = () => void

/** The only source of time in Spillway. Pass a `ManualClock` to drive it from a test. */
export interface Clock {
  /** Milliseconds, with fractions, since an arbitrary origin. Never negative, and never goes back. */
  now(): number
  /** The date, in milliseconds of Unix time. Only calendar periods go by it. Default `Date.now()`. */
  date?(): number
  /** Calls back once, never early. A `background` timer does not keep the process alive. */
  schedule(delayMs: number, callback: () => void, options?: { background?: boolean }): Cancel
}

/** Node fires a longer timeout after 1 ms. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1

/** Time moves in binary fractions of a millisecond, so that sums with whole ones stay exact however large they grow. */
const TICKS_PER_MS = 1_024
// Exported apart, so that this file reads a constant that V8 can fold, and no property of `exports`.
export { TICKS_PER_MS }

const rootContext = new AsyncResource('spillway')

/** Starts work that outlives its caller. A timer would otherwise keep the caller's `AsyncLocalStorage` values alive. */
export function inRootContext<T>(start: () => T): T {
  return rootContext.runInAsyncScope(start)
}

/** A clock's date, in whole milliseconds. */
export function dateOf(clock: Clock): number {
  return clock.date ? Math.floor(clock.date()) : Date.now()
}

/** Monotonic time, which steps of the wall clock do not touch. */
export const systemClock: Clock = {
  now(): number {
    const time = hrtime()
    return time[0] * 1e3 + ((time[1] * (TICKS_PER_MS / 1e6)) | 0) / TICKS_PER_MS
  },

  schedule(delayMs: number, callback: () => void, options?: { background?: boolean }): Cancel {
    const dueAt = systemClock.now() + delayMs
    let timer: NodeJS.Timeout
    const arm = (leftMs: number): void => {
      timer = setTimeout(fire, Math.min(Math.ceil(leftMs), MAX_TIMEOUT_MS))
      if (options?.background) timer.unref()
    }
    // Node counts a timeout from the start of the loop turn that set it, so it can fire early.
    const fire = (): void => {
      const leftMs = dueAt - systemClock.now()
      if (leftMs > 0) arm(leftMs)
      else callback()
    }
    inRootContext(() => arm(delayMs))
    return () => clearTimeout(timer)
  },
}
