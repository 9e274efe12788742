import { randomUUID } from 'node:crypto'
import { createLimiter, ManualClock } from '@spillway/core'
import { ALGORITHMS } from '@spillway/core/store'
import { describeWithRedis, RedisServer, until } from '../../../test/support/redis-server'
import { closeAll } from './support/clients'
import { admitted, engineOn, statusesOf, storeOnClock } from './support/stores'

describeWithRedis('through an outage, and afterwards', () => {
  let server, clock, prefix, all
  beforeAll(async () => (server = await RedisServer.start()))
  afterAll(() => server.kill())
  beforeEach(() => ([clock, prefix, all] = [new ManualClock(), `${randomUUID()}:`, []]))
  afterEach(async () => {
    await server.command('CONFIG SET min-replicas-to-write 0')
    await closeAll()
  })

  function instance(budget) {
    const store = storeOnClock(server, clock, undefined, { prefix })
    const warnings = []
    const logger = { warn: (line) => warnings.push(line), error: (line) => warnings.push(line) }
    const options = { name: 'api', limit: 30, window: '1h', store, clock, logger }
    const limiterOf = (fields) => createLimiter({ ...options, ...fields })
    const made = { store, warnings, limiterOf, limiter: limiterOf(budget), statuses: statusesOf(store) }
    all.push(made)
    return made
  }

  /** Redis keeps its data, and takes no writes. Each instance finds that out from a call of its own. */
  async function goDown() {
    await server.command('CONFIG SET min-replicas-to-write 1')
    for (const { limiterOf, statuses } of all) {
      await limiterOf({ name: 'canary', limit: 100 }).take('canary')
      expect(statuses.at(-1)).toBe('down')
    }
  }

  async function comeBack() {
    await server.command('CONFIG SET min-replicas-to-write 0')
    await until(() => all.every(({ statuses }) => statuses.at(-1) === 'up'))
  }

  const inRedis = (budget, key = 'ada') => instance(budget).limiter.peek(key)
  const oneByOne = async (count, limiter) => {
    let passed = 0
    for (let i = 0; i < count; i++) passed += Number((await limiter.take('ada')).allowed)
    return passed
  }

  describe.each(['sliding-window', 'fixed-window', 'token-bucket'])('%s', (algorithm) => {
    it('has each instance go on from the last count that it saw', async () => {
      const instances = [0, 1, 2].map(() => instance({ algorithm }))
      for (let i = 0; i < 27; i++) await instances[i % 3].limiter.take('ada')
      await goDown()
      expect(await Promise.all(instances.map(({ limiter }) => oneByOne(30, limiter)))).toEqual([5, 4, 3])
    })

    it('gets what two instances admitted, once', async () => {
      const [one, other] = [instance({ algorithm }), instance({ algorithm })]
      await one.limiter.take('ada', 3)
      await goDown()
      expect(await admitted(20, (i) => [one, other][i % 2].limiter.take('ada'))).toBe(20)
      await comeBack()
      await goDown()
      await comeBack()
      expect(await inRedis({ algorithm })).toMatchObject({ remaining: 7 })
    })

    it('goes on from a count that another instance has reset', async () => {
      const [one, other] = [instance({ algorithm }), instance({ algorithm })]
      await one.limiter.take('ada', 25)
      await other.limiter.reset('ada')
      await one.limiter.take('ada')
      await goDown()
      expect(await oneByOne(40, one.limiter)).toBe(29)
    })
  })

  it.each(ALGORITHMS)('leaves a %s as it would be with no outage', async (algorithm) => {
    const budget = { algorithm, limit: 10, window: '100s', ...(algorithm === 'leaky-bucket' && { maxWait: '0s' }) }
    const { limiter } = instance(budget)
    const twin = createLimiter({ ...budget, clock })
    const step = async (cost, thenMs) => {
      const [got, expected] = [await limiter.take('ada', cost), await twin.take('ada', cost)]
      expect([got.allowed, got.remaining]).toEqual([expected.allowed, expected.remaining])
      await clock.advance(thenMs)
    }
    await step(2, 21_000)
    await goDown()
    for (const cost of [3, 1, 4, 2, 1, 5, 2]) await step(cost, 17_000)
    await comeBack()
    const other = instance(budget).limiter
    for (let i = 0; i < 12; i++) {
      expect(await other.peek('ada')).toEqual(await twin.peek('ada'))
      await clock.advance(9_000)
    }
  })

  it('dates a written-back call among those that others made later', async () => {
    const budget = { limit: 3, window: '100s' }
    const cutOff = instance(budget)
    await goDown()
    await cutOff.limiter.take('ada')
    await clock.advance('30s')
    await server.command('CONFIG SET min-replicas-to-write 0')
    const other = instance(budget).limiter
    await other.take('ada', 2)
    await until(() => cutOff.statuses.at(-1) === 'up')
    expect(await other.peek('ada')).toMatchObject({ remaining: 0, retryAfterMs: 70_000 })
  })

  it('keeps a key as warm as Redis had it', async () => {
    const budget = { limit: 30, window: '1s', warmUp: '2s' }
    const [warmer, other] = [instance(budget), instance(budget)]
    for (let second = 0; second < 4; second++) await oneByOne(40, warmer.limiter).then(() => clock.advance('1s'))
    await other.limiter.take('ada')
    await goDown()
    expect(await oneByOne(40, other.limiter)).toBe(29)
  })

  it('holds a ban that was earned in it, on every instance', async () => {
    const budget = { limit: 2, window: '1s', banFor: '1h' }
    const { limiter } = instance(budget)
    await goDown()
    expect(await oneByOne(3, limiter)).toBe(2)
    await clock.advance('10m')
    await comeBack()
    expect(await inRedis(budget)).toMatchObject({ allowed: false, retryAfterMs: 3_000_000 })
  })

  it('takes a reset to Redis, and what came after it', async () => {
    const budget = { limit: 3, banFor: '1h' }
    const { limiter } = instance(budget)
    await oneByOne(4, limiter)
    await goDown()
    await limiter.reset('ada')
    expect(await oneByOne(1, limiter)).toBe(1)
    await comeBack()
    expect(await inRedis(budget)).toMatchObject({ allowed: true, remaining: 2 })
  })

  it('refunds a login that succeeds, whenever it began and ended', async () => {
    const rules = [
      { kind: 'rate', resource: 'login', by: 'caller', limit: 5, window: '1h', count: 'failures', banFor: '1h' },
    ]
    const spillway = engineOn(instance().store, rules, { clock })
    const begin = () => spillway.enter('login', { caller: 'ada' })
    const before = await begin()
    await goDown()
    const [during, outlasting, failed] = [await begin(), await begin(), await begin()]
    for (const entry of [before, during]) entry.exit()
    failed.exit(new Error('wrong password'))
    await comeBack()
    outlasting.exit()
    await spillway.peek('ada')
    expect(await engineOn(instance().store, rules).peek('ada')).toMatchObject([{ allowed: true, remaining: 4 }])
  })

  it('bans nobody in it for logins that were running when it began', async () => {
    const rules = [
      { kind: 'rate', resource: 'login', limit: 2, window: '1h', count: 'failures', banFor: '1h', by: 'caller' },
    ]
    const spillway = engineOn(instance().store, rules, { clock })
    const begin = () => spillway.enter('login', { caller: 'ada' })
    const running = [await begin(), await begin()]
    await goDown()
    expect((await begin()).blocked.retryAfterMs).toBe(1_000)
    for (const entry of running) entry.exit()
    expect((await begin()).blocked).toBeUndefined()
  })

  it('gives up short windows first when its backlog is full, and says how much', async () => {
    const { limiter, limiterOf, warnings } = instance({ window: '1m' })
    await goDown()
    for (let i = 0; i < 100_050; i++) await limiter.take(i)
    await limiterOf({ window: '30d' }).take('ada', 7)
    await comeBack()
    expect(await inRedis({ window: '30d' })).toMatchObject({ remaining: 23 })
    expect(warnings).toEqual([expect.stringMatching(/: 52 lost.*WARN_SPILLWAY_WRITE_BACK_LOST/)])
  }, 120_000)

  it('says what is lost when it is closed in one', async () => {
    const { limiter, store, warnings } = instance()
    await goDown()
    await limiter.take('ada')
    await store.close()
    expect(warnings).toEqual([expect.stringMatching(/: 2 lost.*WARN_SPILLWAY_WRITE_BACK_LOST/)])
  })

  it('goes on from its counts and bans once it is closed', async () => {
    const { limiter, store } = instance({ limit: 2, banFor: '1d' })
    await oneByOne(3, limiter)
    await limiter.take('bob', 2)
    await store.close()
    expect(await limiter.take('ada')).toMatchObject({ allowed: false, retryAfterMs: 86_400_000 })
    expect(await limiter.take('bob')).toMatchObject({ allowed: false })
  })

  it('counts the slots that others were seen to hold, for as long as a lease', async () => {
    const rules = [{ kind: 'concurrency', resource: 'job', by: 'caller', limit: 3 }]
    const [holder, spillway] = [0, 1].map(() => engineOn(instance().store, rules, { clock }))
    const enter = (engine, count) => admitted(count, () => engine.enter('job', { caller: 'ada' }))
    expect([await enter(holder, 2), await enter(spillway, 1)]).toEqual([2, 1])
    await goDown()
    expect((await spillway.enter('job', { caller: 'ada' })).blocked.retryAfterMs).toBe(1_000)
    await clock.advance('1y')
    expect(await enter(spillway, 5)).toBe(2)
  })

  it('writes back when it is closed just after one', async () => {
    const { limiter, store, warnings } = instance()
    await goDown()
    await limiter.take('ada')
    await server.command('CONFIG SET min-replicas-to-write 0')
    await store.close()
    expect([(await inRedis()).remaining, warnings]).toEqual([29, []])
  })
})
