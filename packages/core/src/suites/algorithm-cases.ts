import { deepStrictEqual, strictEqual } from 'node:assert'
import type { AlgorithmName } from '../algorithms/quota'
import type { Limit } from '../rules/rule'
import { admitted, assertHas, type Cases } from './store-fixture'

/** What a store must do under each of the algorithms. */
export function algorithmCases(algorithm: AlgorithmName): Cases {
  const paces = algorithm === 'leaky-bucket'
  const budget: Limit<never> = { algorithm, limit: 5, window: '10s', ...(paces && { maxWait: '0s' }) }
  const atOnce = paces ? 1 : 5

  return {
    async [`${algorithm}: admits its limit for each key, and again exactly when it said so`](fixture) {
      const limiter = fixture.limiter(budget)
      strictEqual(await admitted(20, () => limiter.take('ada')), atOnce)
      assertHas(await limiter.take('bob'), { allowed: true })
      const { retryAfterMs } = await limiter.take('ada')
      strictEqual(retryAfterMs, algorithm.endsWith('window') ? 10_000 : 2_000)
      await fixture.clock.advance(retryAfterMs - 1)
      assertHas(await limiter.take('ada'), { allowed: false, retryAfterMs: 1 })
      await fixture.clock.advance(1)
      assertHas(await limiter.take('ada'), { allowed: true })
    },

    async [`${algorithm}: charges nothing for a peek, or for a cost that can never fit`](fixture) {
      const limiter = fixture.limiter(budget)
      assertHas(await limiter.peek('ada'), { allowed: true, remaining: atOnce })
      assertHas(await limiter.take('ada', 6), { allowed: false, retryAfterMs: Infinity })
      strictEqual(await admitted(20, () => limiter.take('ada')), atOnce)
    },

    async [`${algorithm}: bans a key that goes over, does not extend the ban, and lifts it on reset`](fixture) {
      const limiter = fixture.limiter({ ...budget, banFor: '1h' })
      await admitted(6, () => limiter.take('ada'))
      await fixture.clock.advance('10m')
      assertHas(await limiter.take('ada'), { allowed: false, remaining: 0, retryAfterMs: 3_000_000 })
      await limiter.reset('ada')
      strictEqual(await admitted(20, () => limiter.take('ada')), atOnce)
    },

    async [`${algorithm}: counts failures alone when told to`](fixture) {
      const engine = fixture.engine({ ...budget, count: 'failures' })
      for (let i = 0; i < 20; i++) strictEqual(await engine.run('job', () => 'done'), 'done')
      for (let i = 0; i < atOnce; i++) (await engine.enter('job')).exit(new Error('failed'))
      assertHas((await engine.enter('job')).blocked, { kind: 'rate' })
    },

    async [`${algorithm}: refuses all at a limit of 0`](fixture) {
      const refusal = { allowed: false, limit: 0, remaining: 0, resetMs: 0, retryAfterMs: Infinity }
      deepStrictEqual(await fixture.limiter({ ...budget, limit: 0 }).take('ada'), refusal)
    },
  }
}
