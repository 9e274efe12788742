import { show } from '../config/options'

/** What a call uses: a number of requests, or an amount for each unit, as in `{ tokens: 812 }`. */
export type Cost = number | Readonly<Record<string, number>>

/** The unit of a limit that names none. */
export const REQUESTS = 'requests'

/** The most that may be used whether it fits or not. A count that had held more would no longer be exact. */
export const MAX_FORCED_COST = 999_999_999_999_999

function isAmount(value: unknown, max: number): boolean {
  return typeof value === 'number' && value >= 0 && value <= max
}

/** Whether a value can be counted. */
export function isCost(value: unknown, max: number = Number.MAX_VALUE): value is Cost {
  if (typeof value !== 'object') return isAmount(value, max)
  if (Object.prototype.toString.call(value) !== '[object Object]') return false
  for (const unit in value) if (!isAmount((value as Record<string, unknown>)[unit], max)) return false
  return true
}

/** Says what is wrong with a value that is no cost. */
export function invalidCost(value: unknown, max: number = Number.MAX_VALUE): RangeError {
  const range = max === Number.MAX_VALUE ? 'of at least 0' : `from 0 to ${max}`
  const byUnit = typeof value === 'object' ? ', or an object with such a number for each unit' : ''
  const error = new RangeError(`A cost must be a finite number ${range}${byUnit}, not ${show(value)}`)
  return Object.assign(error, { code: 'ERR_SPILLWAY_INVALID_COST' })
}

/** Throws unless a value can be counted. */
export function assertCost(value: unknown, max?: number): void {
  if (typeof value === 'number' && value >= 0 && value <= MAX_FORCED_COST) return
  if (!isCost(value, max)) throw invalidCost(value, max)
}

/** Throws unless a value can be added to a limit. */
export function assertAmount(value: unknown): void {
  if (isAmount(value, MAX_FORCED_COST)) return
  const error = new RangeError(
    `A credit is a number from 0 to ${MAX_FORCED_COST}, in the unit of its limit, not ${show(value)}`,
  )
  throw Object.assign(error, { code: 'ERR_SPILLWAY_INVALID_COST' })
}

/** What a cost gives for one unit, if anything. */
export function amountOf(cost: Cost, unit: string = REQUESTS): number | undefined {
  if (typeof cost === 'number') return unit === REQUESTS ? cost : undefined
  const amount = cost[unit]
  return typeof amount === 'number' ? amount : undefined
}
