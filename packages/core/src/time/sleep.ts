import * as timers from 'node:timers/promises'
import type { Clock } from './clock'

/** Resolves in the next turn of the event loop. It is taken now, before a test runner can put a fake in its place. */
export const nextTurn: () => Promise<void> = timers.setImmediate

/** Whoever waits: it may give up through its signal, and be interrupted through the function that a wait leaves on it. */
export interface Waiter {
  readonly signal?: AbortSignal | undefined
  interrupt?: (() => void) | undefined
}

/**
 * Calls `onEnd` once, with whether the delay has run out: at the end of the delay, or when the waiter gives up or is
 * interrupted. The function that it returns stops the wait with no such call.
 */
export function startWait(clock: Clock, delayMs: number, waiter: Waiter, onEnd: (due: boolean) => void): () => void {
  const { signal } = waiter
  const stop = (): void => {
    cancel()
    signal?.removeEventListener('abort', leave)
    waiter.interrupt = undefined
  }
  const end = (due: boolean): void => {
    stop()
    onEnd(due)
  }
  const leave = (waiter.interrupt = (): void => end(false))
  const cancel = clock.schedule(delayMs, () => end(true))
  if (signal?.aborted) leave()
  else signal?.addEventListener('abort', leave)
  return stop
}

/** Resolves with true after the delay, or with false as soon as the waiter gives up or is interrupted. */
export function sleep(clock: Clock, delayMs: number, waiter: Waiter): Promise<boolean> {
  return new Promise((resolve) => startWait(clock, delayMs, waiter, resolve))
}
