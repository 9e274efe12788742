import type { Charge } from './charge'
import type { Quota } from './quota'
import { EXPIRES_AT } from './row-page'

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
function advance(warmth: Float64Array, quota: Quota, now: number): void {
  const stepMs = warmUpStepMs(quota)
  const steps = Math.floor((now - warmth[STEP_STARTED_AT]!) / stepMs)
  if (steps < 1) return
  const progress = warmth[PROGRESS]!
  const demand = (warmth[DEMAND]! * quota.windowMs) / stepMs
  const cold = quota.limit / quota.coldFactor
  const gain = demand >= cold ? Math.min(1, demand / allowance(quota, progress)) : demand / cold - 1
  const stepShare = stepMs / quota.warmUpMs
  warmth[PROGRESS] = Math.max(0, Math.min(1, progress + gain * stepShare) - (steps - 1) * stepShare)
  warmth[STEP_STARTED_AT]! += steps * stepMs
  warmth[DEMAND] = 0
}

/** The limit that a key's warmth allows now. */
export function warmLimit(warmth: Float64Array, quota: Quota, now: number): number {
  if (warmth[EXPIRES_AT] !== 0) advance(warmth, quota, now)
  return allowance(quota, warmth[PROGRESS]!)
}

/** Counts traffic towards a key's warmth. It follows `warmLimit` for the same instant. */
export function addDemand(warmth: Float64Array, quota: Quota, now: number, demand: number): void {
  if (warmth[EXPIRES_AT] === 0) warmth[STEP_STARTED_AT] = now
  warmth[DEMAND]! += demand
  warmth[EXPIRES_AT] = now + quota.warmUpMs + 2 * warmUpStepMs(quota)
}

/** Makes a key as warm as another store has found it, by the limit that that has written into the charge. */
export function followWarmth(warmth: Float64Array, charge: Charge, now: number): void {
  const { quota } = charge
  const { limit, coldFactor } = quota
  warmLimit(warmth, quota, now)
  addDemand(warmth, quota, now, charge.held ? charge.cost : 0)
  const progress = charge.limit >= limit ? 1 : (coldFactor ** 2 - (limit / charge.limit) ** 2) / (coldFactor ** 2 - 1)
  warmth[PROGRESS] = Math.max(0, progress)
}
