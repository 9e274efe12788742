import type { Cost } from '../algorithms/cost'
import type { RequestState } from './request-state'

let hasWarned = false

/**
 * What an adapter's `settle` does. It never rejects.
 * @param state Undefined for a request that has met no limiter, and false for a value that is no request.
 * @param expected What the adapter's `settle` takes.
 */
export async function settleRequest(
  state: RequestState | undefined | false,
  cost: Cost,
  expected: string,
): Promise<void> {
  if (state) return state.settle(cost)
  if (state === undefined || hasWarned) return
  hasWarned = true
  // Only a request leads to a limiter, and so to its logger.
  console.warn(
    `spillway: settle takes ${expected}, but got something else, and ignored it. [WARN_SPILLWAY_NOT_A_REQUEST]`,
  )
}
