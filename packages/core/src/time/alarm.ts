import type { Cancel, Clock } from './clock'

/** A background timer for work that is needed only now and then. Setting it while it is set changes nothing. */
export class Alarm {
  private cancelTimer: Cancel | undefined
  private stopped = false

  constructor(
    private readonly clock: Clock,
    private readonly callback: () => void,
  ) {}

  set(delayMs: number): void {
    if (this.cancelTimer || this.stopped) return
    const ring = (): void => {
      this.cancelTimer = undefined
      this.callback()
    }
    this.cancelTimer = this.clock.schedule(delayMs, ring, { background: true })
  }

  /** It never rings again. */
  stop(): void {
    this.stopped = true
    this.cancelTimer?.()
  }
}
