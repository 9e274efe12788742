import { deepStrictEqual, ok, strictEqual } from 'node:assert'
import { setTimeout } from 'node:timers/promises'
import { admitted, assertHas, type Cases, onJob, passes } from './store-fixture'

const LOGIN = { name: 'login', limit: 1, window: '1m', by: 'arg.0', banFor: '1h' }

/** What a store must do for the other fields of a rule, and for several rules at once. */
export const RULE_CASES: Cases = {
  async 'admits at the new pace once a leaky bucket is raised'(fixture) {
    const rule = { algorithm: 'leaky-bucket', window: '1h', maxWait: '0s' }
    const engine = fixture.engine({ ...rule, limit: 1 })
    deepStrictEqual([await passes(engine), await passes(engine)], [true, false])
    engine.setRules([onJob({ ...rule, limit: 36_000 })])
    await fixture.clock.advance(99)
    strictEqual(await passes(engine), false)
    await fixture.clock.advance(1)
    deepStrictEqual([await passes(engine), await passes(engine)], [true, false])
  },

  async 'keeps the bans of a named rule when its window or algorithm changes, until a reset'(fixture) {
    const engine = fixture.engine(LOGIN)
    deepStrictEqual([await passes(engine), await passes(engine)], [true, false])
    await fixture.clock.advance('10m')
    for (const change of [{ window: '2m' }, { algorithm: 'token-bucket' }]) {
      engine.setRules([onJob({ ...LOGIN, ...change })])
      assertHas((await engine.peek('ada'))[0], { allowed: false, retryAfterMs: 3_000_000 })
    }
    await engine.reset('ada')
    engine.setRules([onJob(LOGIN)])
    ok(await passes(engine))
  },

  async 'lets no ban of a dry run reach the rule of the same name'(fixture) {
    const engine = fixture.engine({ ...LOGIN, limit: 9 }, { ...LOGIN, dryRun: true })
    deepStrictEqual([await passes(engine), await passes(engine), await passes(engine)], [true, true, true])
  },

  async 'counts down for calls made at once'(fixture) {
    const limiter = fixture.limiter({ limit: 10, window: '1m' })
    const answers = await Promise.all([2, 2, 2, 5, 1].map((cost) => limiter.take('ada', cost)))
    deepStrictEqual(
      answers.map(({ remaining }) => remaining),
      [8, 6, 4, 4, 3],
    )
  },

  async 'counts a busy key down to the last call of a large limit'(fixture) {
    const limiter = fixture.limiter({ limit: 400, window: '1m' })
    for (let left = 399; left >= 0; left--) assertHas(await limiter.take('ada'), { allowed: true, remaining: left })
    assertHas(await limiter.take('ada'), { allowed: false })
  },

  async 'holds a window of 30 days'(fixture) {
    const limiter = fixture.limiter({ limit: 1, window: '30 days' })
    await limiter.take('ada')
    await fixture.clock.advance('29 days')
    assertHas(await limiter.take('ada'), { allowed: false, retryAfterMs: 86_400_000 })
  },

  async 'shares counts by name, and keeps them when the limit is raised'(fixture) {
    for (const options of [{ limit: 5 }, { limit: 10 }, { limit: 5, name: 'other' }]) {
      strictEqual(await admitted(8, () => fixture.limiter({ window: '1m', ...options }).take('ada')), 5)
    }
  },

  async 'applies overrides'(fixture) {
    const limiter = fixture.limiter({ limit: 1, window: '1m', overrides: { ada: 3 } })
    deepStrictEqual(
      [await admitted(5, () => limiter.take('ada')), await admitted(5, () => limiter.take('bob'))],
      [3, 1],
    )
  },

  async 'charges stacked limits all or none'(fixture) {
    const engine = fixture.engine({ limit: 10, window: '1s' }, { limit: 25, window: '1m' })
    for (const expected of [10, 10, 5, 0]) {
      strictEqual(await admitted(100, () => engine.enter('job')), expected)
      await fixture.clock.advance('1s')
    }
  },

  async 'refuses nothing for a dry run, which it reports'(fixture) {
    const engine = fixture.engine({ limit: 1, window: '1m', dryRun: true }, { limit: 3, window: '1h' })
    const events: boolean[] = []
    engine.on('blocked', ({ dryRun }) => void events.push(dryRun))
    strictEqual(await admitted(3, () => engine.enter('job')), 3)
    deepStrictEqual(events, [true, true])
  },

  async 'refuses a resource while the related one is at its limit'(fixture) {
    const engine = fixture.engine({ resource: 'read', related: 'write', limit: 2, window: '1s' })
    strictEqual(await admitted(5, () => engine.enter('read')), 5)
    strictEqual(await admitted(5, () => engine.enter('write')), 5)
    strictEqual(await admitted(5, () => engine.enter('read')), 0)
    await fixture.clock.advance('1s')
    strictEqual(await admitted(5, () => engine.enter('read')), 5)
  },

  async 'keeps a reserve for priority calls'(fixture) {
    const engine = fixture.engine({ algorithm: 'token-bucket', limit: 5, window: '1m', reserve: 2 })
    strictEqual(await admitted(9, () => engine.enter('job')), 3)
    strictEqual(await admitted(9, () => engine.enter('job', { priority: true })), 2)
  },

  async 'warms up from a third of the limit to all of it'(fixture) {
    const limiter = fixture.limiter({ limit: 30, window: '1s', warmUp: '5s' })
    for (const expected of [10, 11, 12, 14, 18, 30, 30]) {
      strictEqual(await admitted(40, () => limiter.take('ada')), expected)
      await fixture.clock.advance('1s')
    }
  },

  async 'paces a queue, and gives the turn of a call that leaves to the next'(fixture) {
    const { clock } = fixture
    const limiter = fixture.limiter({ algorithm: 'leaky-bucket', limit: 10, window: '1s' })
    const ranAt: Record<string, number> = {}
    const run = async (name: string, signal?: AbortSignal): Promise<void> => {
      await limiter.take('ada', 1, { signal })
      ranAt[name] = clock.now()
    }
    const leaving = new AbortController()
    const calls = Promise.allSettled([run('first'), run('leaves', leaving.signal), run('third')])
    await limiter.peek('ada')
    leaving.abort()
    await clock.advance(0)
    const fourth = run('fourth')
    await limiter.peek('ada')
    await clock.advance('1s')
    await Promise.all([calls, fourth])
    deepStrictEqual(ranAt, { first: 0, fourth: 100, third: 200 })
  },

  async 'bans nobody for charges that may yet be refunded'(fixture) {
    const engine = fixture.engine({ limit: 2, window: '1m', count: 'failures', banFor: '1h' })
    const entries = [await engine.enter('job'), await engine.enter('job')]
    assertHas((await engine.enter('job')).blocked, { retryAfterMs: 1_000 })
    for (const entry of entries) entry.exit(new Error('failed'))
    assertHas((await engine.enter('job')).blocked, { retryAfterMs: 3_600_000 })
  },

  async 'bounds calls in flight, and admits one that waits when another ends'(fixture) {
    const engine = fixture.engine({ kind: 'concurrency', limit: 1, maxWait: '1m' })
    const first = await engine.enter('job')
    const second = Promise.resolve(engine.enter('job'))
    strictEqual(await Promise.race([second, setTimeout(50, 'waiting')]), 'waiting')
    first.exit()
    strictEqual((await second).blocked, undefined)
  },
}
