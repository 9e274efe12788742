import type { Algorithm } from './algorithm'
import { type Charge, isForced } from './charge'
import { fixedWindow } from './fixed-window'
import { leakyBucket } from './leaky-bucket'
import { calendarPeriod, isOutdated, noteShares, periodLimit } from './period'
import type { Quota } from './quota'
import { EPSILON, roundUp } from './rounding'
import type { RowPage } from './row-page'
import { slidingWindow } from './sliding-window'
import { tokenBucket } from './token-bucket'
import { addDemand, warmLimit, warmUpStepMs } from './warm-up'

const BY_NAME: Record<string, Algorithm> = {
  'sliding-window': slidingWindow,
  'fixed-window': fixedWindow,
  'token-bucket': tokenBucket,
  'leaky-bucket': leakyBucket,
  period: calendarPeriod,
}

/** The wait for a call that only unsettled charges keep out. They may be refunded at any moment. */
const UNSETTLED_RETRY_MS = 1_000

/** What is kept for a charge's key, in this process's tables or in a row of a database. */
export interface RateState {
  /** Its row, which is blank if it has expired. It must not be used up before `claim`, which may move it. */
  readonly page: RowPage
  readonly row: number
  claim(charge: Charge, now: number): void
  /** Its row of warm-up. `claim` says that it will be written. */
  warmth(charge: Charge, now: number, claim: boolean): Float64Array
  /** The cost of its calls whose outcome may still refund them. */
  unsettled(charge: Charge): number
  addUnsettled(charge: Charge): void
  /** Of a ban that it has earned, or that was given by hand. */
  banLeftMs(charge: Charge, now: number): number
  /** It has gone over a limit that bans. */
  earnBan(charge: Charge, now: number): void
}

/** The arithmetic of a rate quota. */
export function algorithmOf(quota: Quota): Algorithm {
  return BY_NAME[quota.algorithm]!
}

/** Answers a rate charge, with the bans and the warm-up that every algorithm shares. With `commit`, also uses its cost. */
export function decideRate(algorithm: Algorithm, state: RateState, charge: Charge, now: number, commit: boolean): void {
  const { quota, cost, mode } = charge
  const isPeriod = charge.period !== undefined
  if (isPeriod) charge.limit = periodLimit(state.page, state.row, charge)
  else if (quota.limit === 0) return refuseForGood(charge)
  else charge.limit = quota.warmUpMs === 0 ? quota.limit : warmLimit(state.warmth(charge, now, false), quota, now)

  const needed = neededBy(charge)
  let delayMs = algorithm.delay(state.page, state.row, now, charge, needed)
  if (needed === 0) delayMs = 0
  let retryAfterMs = delayMs - charge.maxWaitMs
  if (retryAfterMs > EPSILON && quota.warmUpMs > 0) retryAfterMs = refusedWhileWarming(state, charge, now, retryAfterMs)
  const over = retryAfterMs > EPSILON && retryAfterMs !== Infinity
  const mayYetFit = over && quota.refundable && fitsWithoutUnsettled(algorithm, state, charge, now)
  if (mayYetFit) retryAfterMs = Math.min(retryAfterMs, UNSETTLED_RETRY_MS)
  if (quota.banForMs > 0 && over && !mayYetFit && mode === 'take') state.earnBan(charge, now)
  const banLeftMs = state.banLeftMs(charge, now)
  if (banLeftMs > 0) retryAfterMs = Math.max(banLeftMs, retryAfterMs)
  const allowed = retryAfterMs <= EPSILON || isForced(mode)

  charge.allowed = allowed
  charge.banned = banLeftMs > 0
  charge.retryAfterMs = allowed ? 0 : roundUp(retryAfterMs)
  charge.waitMs = allowed && delayMs > EPSILON && mode === 'take' && !charge.dryRun ? delayMs : 0
  // Even a call that costs nothing yet opens its period, which is where it will be settled.
  const counts = isPeriod ? !isOutdated(state.page, state.row, charge) : cost > 0
  charge.held = allowed && commit && mode !== 'check' && counts
  if (charge.held) {
    state.claim(charge, now)
    algorithm.use(state.page, state.row, now, charge, quota.windowMs)
    if (quota.warmUpMs > 0) addDemand(state.warmth(charge, now, true), quota, now, cost)
    if (quota.refundable) state.addUnsettled(charge)
  }
  algorithm.report(state.page, state.row, now, charge)
  if (isPeriod) {
    const isSpent = mode === 'take' && delayMs > 0 && !mayYetFit && cost <= charge.limit + EPSILON
    if ((charge.held || isSpent) && noteShares(state.page, state.row, charge, isSpent)) state.claim(charge, now)
  }
  if (mayYetFit) charge.resetMs = Math.min(charge.resetMs, UNSETTLED_RETRY_MS)
  if (!allowed && banLeftMs > 0) {
    charge.remaining = 0
    charge.resetMs = roundUp(banLeftMs)
  }
}

/** What must fit. Under a unit, something must remain even for a cost of 0: enough to show in a sum with the limit. */
function neededBy({ quota, cost, limit }: Charge): number {
  return cost > 0 || quota.unit === undefined ? cost : Math.max(10 * EPSILON, limit * 2 ** -50)
}

/** A refusal shows that the allowance is in full use. A cost too large for it may fit once it has risen. */
function refusedWhileWarming(state: RateState, charge: Charge, now: number, retryAfterMs: number): number {
  const { quota } = charge
  if (retryAfterMs === Infinity && (charge.limit === quota.limit || charge.cost > quota.burst)) return Infinity
  if (charge.mode !== 'check') addDemand(state.warmth(charge, now, true), quota, now, Infinity)
  return retryAfterMs === Infinity ? warmUpStepMs(quota) : retryAfterMs
}

function fitsWithoutUnsettled(algorithm: Algorithm, state: RateState, charge: Charge, now: number): boolean {
  const unsettled = state.unsettled(charge)
  if (unsettled === 0) return false
  return algorithm.delay(state.page, state.row, now, charge, neededBy(charge) - unsettled) - charge.maxWaitMs <= EPSILON
}

/** The answer of a limit of 0, for which no algorithm has a rate. */
function refuseForGood(charge: Charge): void {
  charge.allowed = isForced(charge.mode)
  charge.held = false
  charge.limit = charge.used = charge.remaining = charge.resetMs = charge.waitMs = 0
  charge.retryAfterMs = charge.allowed ? 0 : Infinity
}
