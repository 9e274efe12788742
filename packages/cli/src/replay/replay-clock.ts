import { ManualClock } from '@spillway/core'
import type { Cancel } from '@spillway/core/internal'
import type { LoggedRequest } from '../logs/logged-request'
import type { Progress } from '../output/terminal'

const MIN_SWEEP_INTERVAL_MS = 60_000

/** A `ManualClock` that follows the times of a log. */
export class ReplayClock extends ManualClock {
  /** The Unix time at which it reads 0. */
  readonly originMs: number
  /** The requests that are in queues. */
  private waiting = 0

  constructor(firstMs: number) {
    super({ date: new Date(Math.floor(firstMs)) })
    this.originMs = this.date()
  }

  /**
   * The engine sweeps out expired keys every second, in the background. An expired key decides nothing, and here a second
   * may pass with every request, so sweeps are put off. The slices of one sweep, which have no delay, are not.
   */
  override schedule(delayMs: number, callback: () => void, options?: { background?: boolean }): Cancel {
    return super.schedule(
      options?.background && delayMs > 0 ? Math.max(delayMs, MIN_SWEEP_INTERVAL_MS) : delayMs,
      callback,
    )
  }

  /** Until a promise is settled, time moves slowly enough for it to be settled at the right moment. */
  waitFor<T>(answer: Promise<T>): Promise<T> {
    this.waiting++
    return answer.finally(() => this.waiting--)
  }

  /** Calls back at the time of each request, and then runs on until none waits. */
  async play(
    batches: Iterable<readonly LoggedRequest[]>,
    progress: Progress,
    onRequest: (request: LoggedRequest) => void,
  ): Promise<void> {
    try {
      for (const batch of batches) {
        for (const request of batch) {
          const stepMs = Math.max(0, request.timeMs - this.originMs - this.now())
          if (this.waiting > 0) await this.advance(stepMs)
          else this.advanceSync(stepMs)
          onRequest(request)
        }
        progress.add(batch.length)
      }
      while (this.waiting > 0) await this.advance('1h')
    } finally {
      progress.stop()
    }
  }
}
