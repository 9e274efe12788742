import type { Clock } from './clock'

/** Resolves with true after the delay, or with false as soon as the signal aborts. */
export function sleep(clock: Clock, delayMs: number, signal?: AbortSignal): Promise<boolean> {
  if (signal?.aborted) return Promise.resolve(false)
  return new Promise((resolve) => {
    const giveUp = (): void => {
      cancel()
      resolve(false)
    }
    const cancel = clock.schedule(delayMs, () => {
      signal?.removeEventListener('abort', giveUp)
      resolve(true)
    })
    signal?.addEventListener('abort', giveUp, { once: true })
  })
}
