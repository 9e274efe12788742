import { getEventListeners } from 'node:events'
import { ManualClock, MemoryStore } from '@spillway/core'
import * as fc from 'fast-check'
import { setUp } from './set-up'

const paced = { kind: 'rate', name: 'paced', resource: 'r', limit: 10, window: '1s', algorithm: 'leaky-bucket' }
const pool = { kind: 'concurrency', name: 'pool', resource: 'r', limit: 1, maxWait: '1s' }

const outcomes = (calls) =>
  calls.map(({ entry, error, atMs }) =>
    error ? 'gave up' : !entry ? 'waiting' : entry.blocked ? `refused at ${atMs}` : atMs,
  )

/** A store that answers in a later turn, as one across a network does. */
function remoteStore(clock) {
  const memory = new MemoryStore(clock)
  return {
    take: async (charges) => memory.take(await charges),
    settle: (charge, refund) => memory.settle(charge, refund),
    reset: async (quota, key) => memory.reset(quota, key),
  }
}

describe.each(['in memory', 'with a store'])('%s', (where) => {
  const start = (rules) => {
    const clock = new ManualClock()
    return setUp(rules, { clock, store: where === 'in memory' ? undefined : remoteStore(clock) })
  }

  describe('pacing', () => {
    it('spaces calls evenly, and refuses at once those that would wait too long', async () => {
      const { spillway, clock, begin } = start([{ ...paced, maxWait: '200ms' }])
      const calls = Array.from({ length: 4 }, () => begin('r'))
      await clock.advance(0)
      expect(spillway.snapshot().queues).toEqual([{ rule: 'paced', waiting: 2 }])
      await clock.advance('1s')
      expect(outcomes(calls)).toEqual([0, 100, 200, 'refused at 0'])
      expect(calls[3].entry.blocked.retryAfterMs).toBe(100)
      expect(spillway.snapshot().queues).toEqual([])
    })

    it('lets a token bucket burst first, and queue after', async () => {
      const { clock, begin } = start([{ ...paced, algorithm: 'token-bucket', burst: 2, maxWait: '100ms' }])
      const calls = Array.from({ length: 4 }, () => begin('r'))
      await clock.advance('1s')
      expect(outcomes(calls)).toEqual([0, 0, 100, 'refused at 0'])
    })

    it('gives the turn of a call that gives up to the next comer, and never runs it', async () => {
      const { spillway, clock, begin } = start([paced])
      const controller = new AbortController()
      const fn = jest.fn()
      const first = begin('r')
      const quitter = spillway.run('r', fn, { signal: controller.signal, fallback: fn }).catch((error) => error)
      const third = begin('r')
      await clock.advance(10)
      controller.abort('bored')
      expect(await quitter).toBe('bored')
      const fourth = begin('r')
      await clock.advance('1s')
      expect(outcomes([first, third, fourth])).toEqual([0, 200, 100])
      expect(fn).not.toHaveBeenCalled()
    })

    it('refuses a waiter whose breaker has opened meanwhile', async () => {
      const { clock, begin } = start([paced, { kind: 'breaker', resource: 'r', maxErrors: 0, minCalls: 1 }])
      const calls = [begin('r'), begin('r')]
      await clock.advance(10)
      calls[0].entry.exit(new Error('failed'))
      await clock.advance('1s')
      expect(calls[1]).toMatchObject({ atMs: 100, entry: { blocked: { kind: 'breaker' } } })
    })

    it('keeps the wait out of the response time and out of the calls in flight', async () => {
      const { clock, begin, figures } = start([paced])
      const calls = [begin('r'), begin('r')]
      await clock.advance(0)
      calls[0].entry.exit()
      expect(figures('r').inFlight).toBe(0)
      await clock.advance(130)
      calls[1].entry.exit()
      expect(figures('r').total.responseTime.sumMs).toBe(30)
    })
  })

  describe('a concurrency queue', () => {
    it('serves first come, first served, even when a later call is cheaper', async () => {
      const { clock, begin } = start([{ ...pool, limit: 2 }])
      const calls = [begin('r'), begin('r', { cost: 2 }), begin('r')]
      await clock.advance(10)
      expect(outcomes(calls)).toEqual([0, 'waiting', 'waiting'])
      calls[0].entry.exit()
      await clock.advance(10)
      calls[1].entry.exit()
      await clock.advance(10)
      expect(outcomes(calls)).toEqual([0, 10, 20])
    })

    it('refuses a call when its time is up, when the line is full, or when it can never fit', async () => {
      const { clock, begin } = start([{ ...pool, maxQueue: 1 }])
      const calls = [begin('r', { cost: 2 })]
      for (let i = 0; i < 3; i++) await clock.advance(0).then(() => calls.push(begin('r')))
      await clock.advance('2s')
      expect(outcomes(calls)).toEqual(['refused at 0', 0, 'refused at 1000', 'refused at 0'])
      expect(calls[0].entry.blocked.retryAfterMs).toBe(Infinity)
    })

    it('moves up when the call at its head gives up, and leaves no listener on a signal', async () => {
      const { clock, begin } = start([{ ...pool, limit: 2 }])
      const [quits, stays] = [new AbortController(), new AbortController()]
      const calls = [begin('r'), begin('r', { cost: 2, signal: quits.signal }), begin('r', { signal: stays.signal })]
      await clock.advance(10)
      quits.abort()
      await clock.advance(0)
      expect(outcomes(calls)).toEqual([0, 'gave up', 10])
      expect([quits, stays].flatMap(({ signal }) => getEventListeners(signal, 'abort'))).toEqual([])
    })

    it('has a line for each key', async () => {
      const { clock, begin } = start([{ ...pool, by: 'caller' }])
      const calls = ['a', 'a', 'b'].map((caller) => begin('r', { caller }))
      await clock.advance(10)
      expect(outcomes(calls)).toEqual([0, 'waiting', 0])
    })

    it('hands back the rate charge of a call that it turns away', async () => {
      const { spillway, clock, begin } = start([
        pool,
        { kind: 'rate', resource: 'r', by: 'caller', limit: 5, window: '1m' },
      ])
      for (let i = 0; i < 3; i++) begin('r', { caller: 'a' })
      await clock.advance('2s')
      expect(await spillway.peek('a')).toMatchObject([{ remaining: 4 }])
    })

    it('never overfills and loses no place, however calls come, end and give up', () =>
      fc.assert(
        fc.asyncProperty(
          fc.array(
            fc.record({
              gapMs: fc.nat(30),
              runMs: fc.nat(90),
              quitMs: fc.nat(200),
              cost: fc.integer({ min: 1, max: 3 }),
            }),
            { minLength: 5, maxLength: 25 },
          ),
          async (plans) => {
            const { spillway, clock, begin, errors } = start([
              { ...pool, limit: 3, maxWait: '100ms' },
              { ...paced, limit: 200 },
            ])
            let [inFlight, peak, settled] = [0, 0, 0]
            for (const { gapMs, runMs, quitMs, cost } of plans) {
              const controller = new AbortController()
              clock.schedule(quitMs, () => controller.abort())
              const work = async () => {
                peak = Math.max(peak, (inFlight += cost))
                await new Promise((resolve) => clock.schedule(runMs, resolve))
                inFlight -= cost
              }
              void spillway.run('r', work, { cost, signal: controller.signal }).then(
                () => settled++,
                () => settled++,
              )
              await clock.advance(gapMs)
            }
            await clock.advance('5s')
            const whole = begin('r', { cost: 3 })
            await clock.advance(0)
            expect(peak).toBeLessThanOrEqual(3)
            expect([settled, outcomes([whole]), spillway.snapshot().queues, errors]).toEqual([
              plans.length,
              [clock.now()],
              [],
              [],
            ])
          },
        ),
        { seed: 1, numRuns: 60 },
      ))
  })
})

test('a snapshot counts each waiting call once, just after a reload too', () => {
  const { spillway, begin } = setUp([pool])
  for (let i = 0; i < 4; i++) begin('r')
  spillway.setRules([{ ...pool, maxWait: '2s' }])
  expect(spillway.snapshot().queues).toEqual([{ rule: 'pool', waiting: 3 }])
})
