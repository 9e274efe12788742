import type { Entry } from '../entry'
import type { Reporter } from '../reporter'
import type { AttemptOptions } from './attempt-options'

/** Charges a call what the user's `settle` makes of its result. If that throws, the estimate stays. */
export async function settleResult<T>(
  entry: Entry,
  result: T,
  settle: Required<AttemptOptions<T>>['settle'],
  reporter: Reporter,
): Promise<void> {
  try {
    const cost = await settle(result)
    if (cost !== undefined) await entry.settle(cost)
  } catch (error) {
    reporter.fault('settle', error)
  }
}
