import type { Quota } from './quota'
import { EXPIRES_AT } from './row-page'

// A key's ban, as a row of four numbers. A blank row is no ban.
const BEGAN_AT = 1

export function banLeftMs(ban: Float64Array, now: number): number {
  return Math.max(0, ban[EXPIRES_AT]! - now)
}

/** Bans a key for that long, unless it is banned for longer. */
export function extendBan(ban: Float64Array, now: number, forMs: number): void {
  ban[EXPIRES_AT] = Math.max(ban[EXPIRES_AT]!, now + forMs)
  ban[BEGAN_AT] = now
}

/** Bans a key that has gone over. Only the rest of the decision that began a ban can lengthen it. Says whether it did either. */
export function earnBan(ban: Float64Array, quota: Quota, now: number): boolean {
  if (banLeftMs(ban, now) > 0 && ban[BEGAN_AT]! < now) return false
  extendBan(ban, now, quota.banForMs)
  return true
}
