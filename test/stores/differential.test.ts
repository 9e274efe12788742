import { ManualClock, MemoryStore } from '@spillway/core'
import { ALGORITHMS, Charge, PeriodCall } from '@spillway/core/store'
import * as fc from 'fast-check'
import { closeAll } from '../../packages/redis/test/support/clients'
import { statusesOf } from '../../packages/redis/test/support/stores'
import { describeEachSharedStore } from '../support/shared-stores'

const { array, boolean, constant, constantFrom, nat, oneof, record } = fc

const quotaOf = (algorithm) =>
  record({
    algorithm,
    limit: constantFrom(1, 3, 7, 12, 2.5),
    windowMs: constantFrom(1_000, 3_000),
    cells: constantFrom(1, 4, 100),
    extraBurst: constantFrom(0, 3),
    reserve: constantFrom(0, 0, 0.5),
    banForMs: constantFrom(0, 0, 1_500),
    bansGrow: boolean(),
    unit: constantFrom(undefined, undefined, 'tokens'),
    warmUpMs: constantFrom(0, 0, 0, 4_000),
    coldFactor: constant(3),
    refundable: boolean(),
    sharesBans: boolean(),
    maxWaitMs: constantFrom(0, 0, 700, 3_000),
    dryRun: constantFrom(false, false, false, true),
  })

const take = record({
  key: constantFrom('ada', 'ada', 'ada', 'bob'),
  rules: constantFrom([0], [0], [0], [0, 1], [1, 0], [0, 1, 2]),
  cost: constantFrom(1, 1, 1, 1, 2, 0, 0.25, 5),
  mode: constantFrom('take', 'take', 'take', 'take', 'take', 'check', 'record', 'overdraw'),
  /** Moves the boundaries of a period, as a time zone does. */
  shiftMs: constantFrom(0, 0, 0, 400),
  priority: constantFrom(false, false, true),
  raised: constantFrom(false, false, false, false, true),
  times: constantFrom(1, 1, 2, 6),
})

/** What happens in one turn of the event loop, and the time that then passes. */
const turn = record({
  actions: array(
    oneof(
      { weight: 12, arbitrary: record({ take }) },
      { weight: 6, arbitrary: record({ settle: nat(7), refund: constantFrom(true, true, false) }) },
      { weight: 1, arbitrary: record({ reset: nat(2) }) },
      { weight: 2, arbitrary: record({ lessen: nat(7) }) },
      { weight: 2, arbitrary: record({ add: nat(7) }) },
      { weight: 1, arbitrary: record({ credit: nat(2), id: constantFrom(0, -1, -2) }) },
      { weight: 1, arbitrary: record({ ban: nat(2), forMs: constantFrom(0, 300) }) },
    ),
    { minLength: 1, maxLength: 3 },
  ),
  thenMs: constantFrom(0, 0, 1, 7, 30, 110, 250, 333, 1_000, 2_900),
})

/** Plays actions on a store. */
function playerOn(store, quotas, clock) {
  const unsettled = []
  const notices = []
  const chargeOn = (quota, key, cost, mode, priority = false, shiftMs = 0) => {
    const charge = new Charge(quota, key, cost, mode, quota.maxWaitMs, priority, quota.dryRun)
    const date = Math.floor(clock.date())
    const startsAt = date - ((date - shiftMs) % quota.windowMs)
    const bounds = { startsAt, endsAt: startsAt + quota.windowMs, nextEndsAt: startsAt + 2 * quota.windowMs }
    if (quota.algorithm === 'period') charge.period = new PeriodCall(date, bounds, (...notice) => notices.push(notice))
    return charge
  }
  const rateChargeAt = (place) => unsettled.filter(({ quota }) => quota.algorithm !== 'concurrency').at(-1 - place)
  const isRate = (rule) => quotas[rule][0].algorithm !== 'concurrency'
  return async (actions) => {
    const charges = []
    const answers = []
    for (const action of actions) {
      if ('settle' in action) {
        for (const charge of unsettled.splice(-1 - action.settle, 1)) store.settle(charge, action.refund)
      } else if ('reset' in action) {
        answers.push(store.reset(quotas[action.reset][0], 'ada'))
      } else if ('lessen' in action) {
        const charge = rateChargeAt(action.lessen)
        if (charge?.cost > 0) answers.push(store.refund(charge, charge.cost / 2))
      } else if ('add' in action) {
        const first = rateChargeAt(action.add)
        if (!first) continue
        charges.push(
          Object.assign(new Charge(first.quota, first.key, 1, 'overdraw'), { period: first.period?.sequel() }),
        )
        answers.push(store.take(charges.slice(-1)))
      } else if ('credit' in action) {
        const charge = chargeOn(quotas[action.credit][0], 'ada', 2, 'check')
        if (charge.period) answers.push(store.credit(charge, action.id))
      } else if ('ban' in action) {
        if (isRate(action.ban)) answers.push(store.ban(quotas[action.ban][0], 'ada', action.forMs))
      } else {
        const { key, rules, cost, mode, priority, raised, times, shiftMs } = action.take
        for (let i = 0; i < times; i++) {
          const decision = rules
            .map((rule) => quotas[rule][Number(raised)])
            .filter(({ algorithm }) => algorithm !== 'concurrency' || mode !== 'overdraw')
            .map((quota) => chargeOn(quota, key, cost, mode, priority, shiftMs))
          answers.push(store.take(decision))
          charges.push(...decision)
        }
      }
    }
    // Nothing waits for a settlement, so a call behind it must, before time moves on.
    const results = await Promise.all([...answers, store.take([chargeOn(quotas[0][0], 'nobody', 0, 'check')])])
    unsettled.push(...charges.filter(({ held }) => held))
    const decisions = charges.map(
      ({ allowed, held, limit, remaining, resetMs, retryAfterMs, waitMs, mode, used, period }) => {
        // Waits agree to a fraction of a microsecond. No true one lies on an edge of this rounding.
        const rounded = {
          waitMs: Math.round(waitMs * 1_000 * Math.PI),
          used: mode === 'check' && Math.round(used * 1_000 * Math.PI),
        }
        return { allowed, held, limit, remaining, resetMs, retryAfterMs, ...rounded, endsAt: period?.endsAt }
      },
    )
    return { decisions, credits: results.filter(Boolean), notices: notices.splice(0).map(String).sort() }
  }
}

describeEachSharedStore('MemoryStore beside', ({ newCounts }) => {
  const algorithms = [...ALGORITHMS, 'period', 'concurrency']
  afterEach(closeAll)

  it.each(algorithms)('gives the same answers to any calls on %s and the rules stacked on it', async (algorithm) => {
    const clock = new ManualClock({ date: '2027-01-01' })
    // Off the cells' edges, where the two clocks' origins would round differently.
    await clock.advance(0.25)
    const shared = newCounts(clock)()
    const statuses = statusesOf(shared)
    const other = quotaOf(constantFrom(...algorithms))
    const scenario = fc.tuple(
      fc.tuple(quotaOf(constant(algorithm)), other, other),
      array(turn, { minLength: 1, maxLength: 60, size: 'max' }),
    )
    let rules = 0

    const property = fc.asyncProperty(scenario, async ([budgets, turns]) => {
      const sharedBans = `bans ${rules}`
      const quotas = budgets.map(({ extraBurst, sharesBans, bansGrow, ...budget }) => {
        const id = `rule ${rules++}`
        const banId = sharesBans && budget.banForMs > 0 && !budget.dryRun ? sharedBans : id
        const traits = { id, banId, maxKeys: 100, keyed: true, secret: false }
        const plain = budget.algorithm === 'concurrency' && { banId: id, banForMs: 0, warmUpMs: 0, unit: undefined }
        const period = budget.algorithm === 'period' && {
          warmUpMs: 0,
          maxWaitMs: 0,
          notifyAt: budget.dryRun ? undefined : [0.5, 1],
        }
        const steps = bansGrow && banId === id && budget.banForMs > 0 && { banStepsMs: [200, 700, budget.banForMs] }
        const limits = [budget.limit, budget.limit * 2]
        return limits.map((limit) => ({
          ...budget,
          ...traits,
          ...plain,
          ...period,
          ...steps,
          limit,
          burst: limit + extraBurst,
        }))
      })
      const memory = new MemoryStore(clock)
      const [inMemory, inShared] = [playerOn(memory, quotas, clock), playerOn(shared, quotas, clock)]
      for (const { actions, thenMs } of turns) {
        expect(await inShared(actions)).toEqual(await inMemory(actions))
        await clock.advance(thenMs)
      }
      memory.close()
    })
    await fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 40) })
    expect(statuses).toEqual([])
  })
})
