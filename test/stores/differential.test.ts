import { ManualClock, MemoryStore } from '@spillway/core'
import { ALGORITHMS, Charge } from '@spillway/core/store'
import fc from 'fast-check'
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
  mode: constantFrom('take', 'take', 'take', 'take', 'take', 'check', 'record'),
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
    ),
    { minLength: 1, maxLength: 3 },
  ),
  thenMs: constantFrom(0, 0, 1, 7, 30, 110, 250, 333, 1_000, 2_900),
})

/** Plays actions on a store. */
function playerOn(store, quotas) {
  const unsettled = []
  return async (actions) => {
    const charges = []
    const answers = []
    for (const action of actions) {
      if ('settle' in action) {
        for (const charge of unsettled.splice(-1 - action.settle, 1)) store.settle(charge, action.refund)
      } else if ('reset' in action) {
        answers.push(store.reset(quotas[action.reset][0], 'ada'))
      } else {
        const { key, rules, cost, mode, priority, raised, times } = action.take
        for (let i = 0; i < times; i++) {
          const decision = rules
            .map((rule) => quotas[rule][Number(raised)])
            .map((quota) => new Charge(quota, key, cost, mode, quota.maxWaitMs, priority, quota.dryRun))
          answers.push(store.take(decision))
          charges.push(...decision)
        }
      }
    }
    // Nothing waits for a settlement, so a call behind it must, before time moves on.
    await Promise.all([...answers, store.take([new Charge(quotas[0][0], 'nobody', 0, 'check')])])
    unsettled.push(...charges.filter(({ held }) => held))
    return charges.map(({ allowed, held, limit, remaining, resetMs, retryAfterMs, waitMs }) => {
      // Waits agree to a fraction of a microsecond. No true one lies on an edge of this rounding.
      return { allowed, held, limit, remaining, resetMs, retryAfterMs, waitMs: Math.round(waitMs * 1_000 * Math.PI) }
    })
  }
}

describeEachSharedStore('MemoryStore beside', ({ newCounts }) => {
  const algorithms = [...ALGORITHMS, 'concurrency']
  afterEach(closeAll)

  it.each(algorithms)('gives the same answers to any calls on %s and the rules stacked on it', async (algorithm) => {
    const clock = new ManualClock()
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
      const quotas = budgets.map(({ extraBurst, sharesBans, ...budget }) => {
        const id = `rule ${rules++}`
        const banId = sharesBans && budget.banForMs > 0 && !budget.dryRun ? sharedBans : id
        const traits = { id, banId, maxKeys: 100, keyed: true, secret: false }
        const plain = budget.algorithm === 'concurrency' && { banId: id, banForMs: 0, warmUpMs: 0 }
        const limits = [budget.limit, budget.limit * 2]
        return limits.map((limit) => ({ ...budget, ...traits, ...plain, limit, burst: limit + extraBurst }))
      })
      const memory = new MemoryStore(clock)
      const [inMemory, inShared] = [playerOn(memory, quotas), playerOn(shared, quotas)]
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
