import { type Cost, invalidCost, isCost, MAX_FORCED_COST } from '../algorithms/cost'
import type { Reporter } from './reporter'

/** What can be counted of a value given to `settle`. The rest is logged: a call that has run must not fail over it. */
export function trueCostOf(given: unknown, reporter: Reporter): Cost {
  if (isCost(given, MAX_FORCED_COST)) return given
  reporter.repeated(
    'settle',
    () =>
      `settle ignored an invalid amount, and kept the earlier charge. ${invalidCost(given, MAX_FORCED_COST).message} [ERR_SPILLWAY_INVALID_COST]`,
  )
  const amounts = Object.prototype.toString.call(given) === '[object Object]' ? Object.entries(given as object) : []
  return Object.fromEntries(
    amounts.filter(([, amount]) => typeof amount === 'number' && isCost(amount, MAX_FORCED_COST)),
  )
}
