import type { Quota } from './quota'
import { EXPIRES_AT } from './row-page'

// A key's ban, as a row of four numbers. A blank row is no ban. Where bans grow, the row outlasts the ban.
const BEGAN_AT = 1
const ENDS_AT = 2
/** How many bans it has had, this one included. */
const COUNT = 3

export function banLeftMs(ban: Float64Array, now: number): number {
  return Math.max(0, ban[ENDS_AT]! - now)
}

/** Bans a key for that long, unless it is banned for longer. */
export function extendBan(ban: Float64Array, quota: Quota, now: number, forMs: number): void {
  if (banLeftMs(ban, now) === 0) {
    ban[COUNT]!++
    ban[BEGAN_AT] = now
  }
  ban[ENDS_AT] = Math.max(ban[ENDS_AT]!, now + forMs)
  ban[EXPIRES_AT] = Math.max(ban[EXPIRES_AT]!, ban[ENDS_AT] + (quota.banStepsMs ? quota.banForMs : 0))
}

/** Bans a key that has gone over. Only the rest of the decision that began a ban can lengthen it. Says whether it did either. */
export function earnBan(ban: Float64Array, quota: Quota, now: number): boolean {
  const isBanned = banLeftMs(ban, now) > 0
  if (isBanned && ban[BEGAN_AT]! < now) return false
  const steps = quota.banStepsMs ?? [quota.banForMs]
  extendBan(ban, quota, now, steps[ban[COUNT]! - (isBanned ? 1 : 0)] ?? steps.at(-1)!)
  return true
}

/** Has a ban end after that long, sooner or later than it would have. */
export function setBan(ban: Float64Array, now: number, forMs: number): void {
  ban[ENDS_AT] = now + forMs
  ban[EXPIRES_AT] = Math.max(ban[EXPIRES_AT]!, now + forMs)
}
