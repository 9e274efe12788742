// What the docs promise, as plainly as it can be written. It shares no code with the engine. Times are in seconds.
import { ROUTES } from './scenario'

const GRACE = 30
const seconds = (duration) => parseInt(duration) / (duration.endsWith('ms') ? 1_000 : 1)

/** A rule that bans for failures has a second count, with no ban, which also keeps the failures that earn none. */
function countsOf(limit) {
  if (!limit.banFor || limit.count !== 'failures') return [limit]
  return [limit, { ...limit, name: `${limit.name} without ban`, banFor: undefined }]
}

export class Model {
  now = 0
  /** Each has a `stage`: queued, running, left (it runs on without its client) or over. */
  requests = []
  queue = []
  totals = Object.fromEntries(ROUTES.map((route) => [route, { admitted: 0, refused: 0, completed: 0, errors: 0 }]))
  /** The times of the charges of each budget. */
  logs = new Map()
  bannedUntil = new Map()
  latestPlans = new Map()

  /** @param handsBack Whether a refusal hands back the charges of earlier limits, as in Nest. */
  constructor(rules, limiters, handsBack, quota) {
    // Nest decides on limits from a function after the guards.
    const ordered = handsBack ? limiters.toSorted((one, other) => !!one.pro - !!other.pro) : limiters
    Object.assign(this, { rules, limiters: ordered, handsBack, quota })
  }

  send({ user, route, plan, tokens, status }) {
    const request = { user, route, plan, tokens, quick: status, arrivedAt: this.now, charges: [], holdsSlot: false }
    this.requests.push(request)
    this.decide([request])
  }

  finish(request, status) {
    const delivered = request.stage === 'running'
    this.totals[request.route].errors += status >= 500 ? 1 : 0
    this.complete(request)
    if (delivered) this.answer(request, status)
    this.admitQueued()
  }

  hangUp(request) {
    if (request.stage === 'running') return void Object.assign(request, { stage: 'left', leftAt: this.now })
    this.withdraw(request)
  }

  reload(rules) {
    const before = this.queue.map((request) => JSON.stringify(this.rulesOn(request.route)))
    this.rules = rules
    const moved = this.queue.filter((request, i) => JSON.stringify(this.rulesOn(request.route)) !== before[i])
    for (const request of moved) this.withdraw(request)
    this.decide(moved)
  }

  reset(limits, user) {
    for (const limit of limits.flatMap(countsOf)) {
      this.logs.delete(this.keyOf(limit, user))
      if (limit.banFor) this.bannedUntil.delete(this.banKeyOf(limit, user))
    }
  }

  /** When the next thing happens by itself. */
  nextDeadline() {
    return Math.min(...this.requests.map((request) => this.deadlineOf(request)))
  }

  advanceTo(time) {
    this.now = time
    for (const request of this.requests.filter((each) => this.deadlineOf(each) <= time)) {
      if (request.stage === 'left') {
        this.complete(request)
      } else {
        this.withdraw(request)
        this.refuse(request)
      }
    }
    this.admitQueued()
  }

  /** What a look-up says of a rule: the tightest of its counts. */
  lookUp(rule, user) {
    const standings = countsOf(rule).map((limit) => this.standing(limit, user))
    return standings.toSorted((one, other) => one.remaining - other.remaining)[0]
  }

  standing(limit, user) {
    const banned = Boolean(limit.banFor) && this.bannedUntil.get(this.banKeyOf(limit, user)) > this.now
    const remaining = banned ? 0 : Math.max(0, limit.limit - this.logOf(limit, user).length)
    return { allowed: remaining > 0, limit: limit.limit, remaining }
  }

  /** The limit that a limiter applies to a plan, with its override. */
  limitOf({ name, onEngine, count, free, pro }, plan) {
    const override = (onEngine || this.handsBack) && this.rules.find((rule) => rule.name === name)
    const { limit, window } = override || (plan === 'pro' && pro) || free
    return { name, by: 'query.user', count, limit, window }
  }

  rulesOn(route) {
    return this.rules.filter(({ resource }) => resource === '/*' || resource === `GET ${route}`)
  }

  get slots() {
    return this.rules.find(({ kind }) => kind === 'concurrency')
  }

  get slotIsFree() {
    return this.requests.filter(({ holdsSlot }) => holdsSlot).length < this.slots.limit
  }

  /** The engine decides on all of them before any goes on to the limiters. */
  private decide(requests) {
    const admitted = requests.filter((request) => {
      const { slots } = this
      const limits = this.rulesOn(request.route)
        .filter(({ kind }) => kind === 'rate')
        .flatMap(countsOf)
      const full = slots && !slots.maxWait && !this.slotIsFree
      if (!this.fits(limits, request) || full) return void this.refuse(request)
      this.charge(limits, request)
      if (slots?.maxWait && (this.queue.length > 0 || !this.slotIsFree)) {
        request.stage = 'queued'
        return void this.queue.push(request)
      }
      request.holdsSlot = slots !== undefined
      return true
    })
    for (const request of admitted) this.passLimiters(request)
    this.admitQueued()
  }

  private passLimiters(request) {
    for (const limiter of this.limiters) {
      const limit = this.limitOf(limiter, request.plan)
      this.latestPlans.set(`${limiter.name} ${request.user}`, request.plan)
      if (!this.fits([limit], request)) return this.refuse(request)
      this.charge([limit], request)
    }
    if (this.quota && !this.quota.take(request, this.now)) return this.refuse(request)
    Object.assign(request, { stage: 'running', ran: true })
    if (request.quick) this.finish(request, request.quick)
  }

  private admitQueued() {
    while (this.queue.length > 0 && this.slotIsFree) {
      const request = this.queue.shift()
      request.holdsSlot = true
      this.passLimiters(request)
    }
  }

  private fits(limits, { user }) {
    const over = limits.filter((limit) => !this.standing(limit, user).allowed)
    for (const limit of over.filter(({ banFor }) => banFor)) {
      if (this.logOf(limit, user).length - this.mayBeRefunded(limit, user) < limit.limit) continue
      const key = this.banKeyOf(limit, user)
      if (!(this.bannedUntil.get(key) > this.now)) this.bannedUntil.set(key, this.now + seconds(limit.banFor))
    }
    return over.every(({ dryRun }) => dryRun)
  }

  /** The charges of a user's requests that have yet to end, where the end decides whether they count. */
  private mayBeRefunded(limit, user) {
    const open = this.requests.filter((request) => request.user === user && request.stage !== 'over')
    const isHere = (charged) => charged.count !== 'all' && this.keyOf(charged, user) === this.keyOf(limit, user)
    return limit.count === 'all' ? 0 : open.flatMap(({ charges }) => charges).filter((it) => isHere(it.limit)).length
  }

  /** A dry run counts only what it would have admitted. */
  private charge(limits, request) {
    for (const limit of limits.filter((each) => this.standing(each, request.user).allowed)) {
      this.logOf(limit, request.user).push(this.now)
      request.charges.push({ limit, at: this.now })
    }
  }

  private refund(request, applies = () => true) {
    for (const { limit, at } of request.charges.splice(0).filter(({ limit }) => applies(limit))) {
      const log = this.logOf(limit, request.user)
      if (log.includes(at)) log.splice(log.indexOf(at), 1)
    }
  }

  private withdraw(request) {
    this.queue = this.queue.filter((other) => other !== request)
    request.stage = 'over'
    this.refund(request)
  }

  private refuse(request) {
    if (this.handsBack) this.refund(request)
    this.totals[request.route].refused++
    Object.assign(request, { stage: 'over', holdsSlot: false })
    this.answer(request, 429)
  }

  private complete(request) {
    this.totals[request.route].admitted++
    this.totals[request.route].completed++
    Object.assign(request, { stage: 'over', holdsSlot: false })
  }

  private answer(request, status) {
    request.answer = status
    const refunded = status === 503 ? ['successes', 'failures'] : [status >= 400 ? 'successes' : 'failures']
    this.refund(
      request,
      ({ count, banFor }) => refunded.includes(count) || (status === 500 && count === 'failures' && banFor),
    )
  }

  private deadlineOf({ stage, leftAt, arrivedAt }) {
    if (stage === 'left') return leftAt + GRACE
    return stage === 'queued' ? arrivedAt + seconds(this.slots.maxWait) : Infinity
  }

  private keyOf({ name, window, by }, user) {
    return `${name} ${window} ${by && user}`
  }

  private banKeyOf({ name, dryRun }, user) {
    return `${name} ${dryRun} ${user}`
  }

  private logOf(limit, user) {
    const key = this.keyOf(limit, user)
    const log = (this.logs.get(key) ?? []).filter((at) => at + seconds(limit.window) > this.now)
    this.logs.set(key, log)
    return log
  }
}
