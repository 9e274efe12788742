import { createLimiter, ManualClock, Spillway } from '@spillway/core'
import * as fc from 'fast-check'

const WINDOW_MS = 1000
const RUNS = { seed: 20270102, numRuns: 150 }

const gaps = fc.oneof(
  fc.constant(0),
  fc.integer({ min: 0, max: 30 }),
  fc.integer({ min: 0, max: 1200 }).map((it) => it / 2),
)
const calls = fc.array(
  fc.record({ gapMs: gaps, key: fc.constantFrom('a', 'b'), cost: fc.constantFrom(1, 1, 1, 2, 5, 0.5) }),
  {
    maxLength: 120,
    size: 'max',
  },
)
const limits = fc.integer({ min: 5, max: 30 })

/** Plays calls against a limiter, showing each answer to `check` beside the log of the key's earlier admissions. */
async function play(options, script, check) {
  const clock = new ManualClock()
  const limiter = createLimiter({ window: '1s', clock, ...options })
  const logs = { a: [], b: [] }
  for (const { gapMs, key, cost } of script) {
    if (gapMs > 0) await clock.advance(gapMs)
    const decision = limiter.takeSync(key, cost)
    check(decision, { now: clock.now(), cost, log: logs[key] })
    if (decision.allowed) logs[key].push({ at: clock.now(), cost })
  }
}

const usedAfter = (log, time) => log.reduce((sum, { at, cost }) => (at > time ? sum + cost : sum), 0)

it('a sliding window never admits over its limit, and refuses only within one cell of a brute-force log', () =>
  fc.assert(
    fc.asyncProperty(limits, fc.constantFrom(1, 7, 100, 1000), calls, (limit, cells, script) =>
      play({ limit, cells }, script, ({ allowed, remaining }, { now, cost, log }) => {
        const atLeast = usedAfter(log, now - WINDOW_MS) + cost
        const atMost = usedAfter(log, now - WINDOW_MS - WINDOW_MS / cells) + cost
        if (!allowed) return expect(atMost).toBeGreaterThan(limit)
        expect(atLeast).toBeLessThanOrEqual(limit)
        expect(remaining).toBeLessThanOrEqual(limit - atLeast)
        expect(remaining).toBeGreaterThanOrEqual(Math.floor(limit - atMost))
      }),
    ),
    RUNS,
  ))

it('a fixed window admits just what a brute-force log does', () =>
  fc.assert(
    fc.asyncProperty(limits, calls, (limit, script) =>
      play({ limit, algorithm: 'fixed-window' }, script, ({ allowed }, { now, cost, log }) => {
        const openedAt = log.reduce((start, { at }) => (at >= start + WINDOW_MS ? at : start), -Infinity)
        const used = now < openedAt + WINDOW_MS ? usedAfter(log, openedAt - 0.1) : 0
        expect(allowed).toBe(used + cost <= limit)
      }),
    ),
    RUNS,
  ))

it('a token bucket admits just what keeps every span within its burst plus its refill', () =>
  fc.assert(
    fc.asyncProperty(limits, limits, calls, (limit, burst, script) =>
      play({ limit, burst, algorithm: 'token-bucket' }, script, ({ allowed }, { now, cost, log }) => {
        const fits = ({ at }) => usedAfter(log, at - 0.1) + cost <= burst + ((now - at) * limit) / WINDOW_MS + 1e-7
        expect(allowed).toBe(log.every(fits))
      }),
    ),
    RUNS,
  ))

const ENDLESS = { minLength: Infinity }

it('a leaky bucket keeps its spacing whoever gives up', () =>
  fc.assert(
    fc.asyncProperty(limits, calls, fc.iterator(fc.nat(30), ENDLESS), async (limit, script, quitters) => {
      const clock = new ManualClock()
      const limiter = createLimiter({ limit, window: '1s', algorithm: 'leaky-bucket', clock })
      const controllers = []
      const released = []
      for (const { gapMs, cost } of script.slice(0, 50)) {
        await clock.advance(gapMs / 10)
        const arrivedAt = clock.now()
        const controller = new AbortController()
        controllers.unshift(controller)
        limiter.take('a', cost, controller).then(
          ({ allowed }) => allowed && released.push({ at: clock.now(), arrivedAt, cost }),
          () => {},
        )
        controllers[quitters.next().value]?.abort()
      }
      await clock.advance('3s')
      for (const [i, { at, arrivedAt, cost }] of released.entries()) {
        expect(at - arrivedAt).toBeLessThanOrEqual(WINDOW_MS + 1e-6)
        expect((released[i + 1]?.at ?? Infinity) - at).toBeGreaterThanOrEqual((cost * WINDOW_MS) / limit - 1e-6)
      }
    }),
    { ...RUNS, numRuns: 60 },
  ))

it.each(['sliding-window', 'fixed-window', 'token-bucket', 'leaky-bucket'])(
  'retryAfterMs of a %s is the true wait',
  (algorithm) =>
    fc.assert(
      fc.asyncProperty(limits, calls, async (limit, script) => {
        const clock = new ManualClock()
        const limiter = createLimiter({ limit, window: '1s', algorithm, clock })
        for (const { gapMs, cost } of script) {
          if (gapMs > 0) await clock.advance(gapMs / 10)
          const { allowed, retryAfterMs } = limiter.takeSync('a', cost)
          if (allowed) continue
          await clock.advance(retryAfterMs - 1)
          expect(limiter.takeSync('a', cost).allowed).toBe(false)
          await clock.advance(1)
          expect(limiter.takeSync('a', cost).allowed).toBe(true)
        }
      }),
      { ...RUNS, numRuns: 40 },
    ),
)

it('refunds, however late, never let more failures into a window than the limit, nor hold back more than a cell', () =>
  fc.assert(
    fc.asyncProperty(
      limits,
      calls,
      fc.iterator(fc.tuple(fc.nat(8), fc.boolean()), ENDLESS),
      async (limit, script, endings) => {
        const clock = new ManualClock()
        const rules = [{ kind: 'rate', resource: 'login', limit, window: '1s', count: 'failures' }]
        const spillway = new Spillway({ rules, clock, logger: { warn() {}, error: console.error } })
        const running = []
        const charged = new Set()
        for (const { gapMs, cost } of script) {
          if (gapMs > 0) await clock.advance(gapMs)
          const [index, failed] = endings.next().value
          const [ending] = running.splice(index, 1)
          ending?.entry.exit(failed ? new Error('wrong password') : undefined)
          if (!failed) charged.delete(ending)

          const call = { at: clock.now(), cost, entry: spillway.enter('login', { cost }) }
          if (call.entry.blocked) {
            expect(usedAfter([...charged], call.at - WINDOW_MS * 1.01) + cost).toBeGreaterThan(limit)
          } else {
            running.push(call)
            expect(usedAfter([...charged.add(call)], call.at - WINDOW_MS)).toBeLessThanOrEqual(limit)
          }
        }
      },
    ),
    RUNS,
  ))
