import { RollingSum } from '../../stats/rolling-sum'

const WINDOW_MS = 10_000
const SHARE = 0.2
/** So that a resource with few calls can retry them all. */
const FREE_RETRIES = 10

/** Holds the retries of a resource to a share of its first attempts, so that they cannot multiply an outage. */
export class RetryBudget {
  /** Counts all attempts, and sums the retries. */
  private readonly attempts = new RollingSum(WINDOW_MS)

  noteFirst(now: number): void {
    this.attempts.add(0, now)
  }

  /** Whether a retry may be made. If so, it is counted. */
  take(now: number): boolean {
    const { attempts } = this
    attempts.expire(now)
    const fits = attempts.sum + 1 <= (attempts.count - attempts.sum) * SHARE + FREE_RETRIES
    if (fits) attempts.add(1, now)
    return fits
  }
}
