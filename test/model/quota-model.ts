// What the docs promise of a daily quota of tokens. Times are in seconds.

const FIRST_DAY_ENDS = 60
export const CREDIT = 15

export class QuotaModel {
  /** By day and user. */
  periods = new Map()
  pendingCredit = new Map()
  ids = new Set()

  constructor(limits) {
    this.limits = limits
  }

  /** Charges a request's estimate, if it fits and something remains. */
  take(request, now) {
    const { user, plan, tokens } = request
    const { used, limit } = this.standing(user, plan, now)
    if (used + tokens > limit || used >= limit) return false
    const key = this.keyOf(user, now)
    if (!this.periods.has(key)) this.periods.set(key, { used: 0, credit: limit - this.limits[plan] })
    this.pendingCredit.delete(user)
    request.period = this.periods.get(key)
    request.period.used += tokens
    return true
  }

  settle({ period, tokens: estimate }, tokens) {
    period.used += tokens - estimate
  }

  credit(user, id, now) {
    if (this.ids.has(`${user} ${id}`)) return { applied: false }
    this.ids.add(`${user} ${id}`)
    const period = this.periods.get(this.keyOf(user, now))
    if (period) period.credit += CREDIT
    else this.pendingCredit.set(user, (this.pendingCredit.get(user) ?? 0) + CREDIT)
    return { applied: true }
  }

  standing(user, plan, now) {
    const { used = 0, credit = this.pendingCredit.get(user) ?? 0 } = this.periods.get(this.keyOf(user, now)) ?? {}
    return { used, limit: this.limits[plan] + credit }
  }

  private keyOf(user, now) {
    return `${now < FIRST_DAY_ENDS} ${user}`
  }
}
