import type { Charge } from './charge'
import type { KeyTable } from './key-table'
import type { Quota } from './quota'
import { EXPIRES_AT, ROW, rowOf } from './row-page'

// Progress runs from 0 to 1 in `warmUp` of full use. Warmth grows with each admitted call, so in time the allowance
// limit / (c - (c - 1) * warmth) works out as limit / sqrt(c² - (c² - 1) * progress).
const PROGRESS = 1
const STEP_STARTED_AT = 2
/** The cost admitted in the present step; `Infinity` once the allowance has refused a call. */
const DEMAND = 3

/** The allowance changes in steps: a second at a time for a common rule, and never more slowly than its window. */
export function warmUpStepMs({ windowMs, warmUpMs }: Quota): number {
  return Math.min(windowMs, warmUpMs, Math.max(1_000, warmUpMs / 10))
}

function allowance({ limit, coldFactor }: Quota, progress: number): number {
  const slowdown = Math.sqrt(coldFactor ** 2 - (coldFactor ** 2 - 1) * progress)
  return progress > 1 - 1e-9 ? limit : Math.max(limit / slowdown, Math.min(limit, 1))
}

/** Judges the step that has ended, and cools for the idle ones after it. */
function advance(values: Float64Array, at: number, now: number, quota: Quota): void {
  const stepMs = warmUpStepMs(quota)
  const steps = Math.floor((now - values[at + STEP_STARTED_AT]!) / stepMs)
  if (steps < 1) return
  const progress = values[at + PROGRESS]!
  const demand = (values[at + DEMAND]! * quota.windowMs) / stepMs
  const cold = quota.limit / quota.coldFactor
  const gain = demand >= cold ? Math.min(1, demand / allowance(quota, progress)) : demand / cold - 1
  const stepShare = stepMs / quota.warmUpMs
  values[at + PROGRESS] = Math.max(0, Math.min(1, progress + gain * stepShare) - (steps - 1) * stepShare)
  values[at + STEP_STARTED_AT]! += steps * stepMs
  values[at + DEMAND] = 0
}

/** The limit that a key's warmth allows now. */
export function warmLimit(table: KeyTable, { quota, key }: Charge, now: number): number {
  const number = table.find(key, now)
  const { values } = table.pageOf(number)
  const at = rowOf(number) * ROW
  if (values[at + EXPIRES_AT] === 0) return allowance(quota, 0)
  advance(values, at, now, quota)
  return allowance(quota, values[at + PROGRESS]!)
}

/** Counts traffic towards a key's warmth. It follows `warmLimit` for the same instant. */
export function addDemand(table: KeyTable, { quota, key }: Charge, now: number, demand: number): void {
  const number = table.find(key, now) || table.add(key, now, quota.maxKeys)
  const { values } = table.pageOf(number)
  const at = rowOf(number) * ROW
  if (values[at + EXPIRES_AT] === 0) values[at + STEP_STARTED_AT] = now
  values[at + DEMAND]! += demand
  values[at + EXPIRES_AT] = now + quota.warmUpMs + 2 * warmUpStepMs(quota)
}

/** Makes a key as warm as another store has found it, by the limit that that has written into the charge. */
export function followWarmth(table: KeyTable, charge: Charge, now: number): void {
  const { limit, coldFactor } = charge.quota
  warmLimit(table, charge, now)
  addDemand(table, charge, now, charge.held ? charge.cost : 0)
  const number = table.locate(charge.key)
  const progress = charge.limit >= limit ? 1 : (coldFactor ** 2 - (limit / charge.limit) ** 2) / (coldFactor ** 2 - 1)
  table.pageOf(number).values[rowOf(number) * ROW + PROGRESS] = Math.max(0, progress)
}
