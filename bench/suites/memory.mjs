// Floods of new keys: the memory that they take, and the longest that they hold up the event loop.
import { existsSync, openSync, readSync } from 'node:fs'
import { setImmediate, setTimeout } from 'node:timers/promises'
import { Spillway } from '@spillway/core'
import { bytesInUse } from '../lib/timing.mjs'

const SCHEDULE = '/proc/thread-self/schedstat'
const MB = 2 ** 20
const FLOOD = 10_000_000
/** The calls between two turns of the event loop. Their own time is part of each pause. */
const TURN = 10
const ALGORITHMS = ['sliding-window', 'sliding-window', 'fixed-window', 'token-bucket']
const logger = { warn() {}, error: console.error }

const rules = (count, fields) =>
  Array.from({ length: count }, (_, i) => ({
    kind: 'rate',
    name: `rule-${i}`,
    resource: 'api',
    by: 'caller',
    limit: 100,
    window: '1h',
    algorithm: ALGORITHMS[i % ALGORITHMS.length],
    ...fields,
  }))

function call(spillway, caller) {
  const entry = spillway.enter('api', { caller })
  entry.exit()
  return !entry.blocked
}

/** On Linux, how long this thread has waited for a core. V8's own threads take them when there are few. */
const schedule = existsSync(SCHEDULE) ? openSync(SCHEDULE) : undefined
const text = Buffer.alloc(64)
const queuedMs = () =>
  schedule ? text.toString('latin1', 0, readSync(schedule, text, 0, 64, 0)).split(' ')[1] / 1e6 : 0

/** The times from one turn of the event loop to the next, garbage collection and timers included. */
async function pauses(goesOn, turn) {
  const collections = []
  const observer = new PerformanceObserver((list) =>
    collections.push(...list.getEntries().filter(({ duration }) => duration > 1)),
  )
  observer.observe({ type: 'gc' })
  const long = []
  let turns = 0
  for (let at = performance.now(), queuedBefore = queuedMs(); goesOn(); turns++) {
    await turn()
    const [queued, now] = [queuedMs(), performance.now()]
    if (now - at > 1) long.push({ at, ms: now - at, waitedMs: queued - queuedBefore })
    ;[at, queuedBefore] = [now, queued]
  }
  await setTimeout(10)
  observer.disconnect()
  const collects = ({ at, ms }) => collections.some(({ startTime }) => startTime >= at && startTime < at + ms)
  const longest = (some, msOf) => some.reduce((most, each) => Math.max(most, msOf(each)), 1)
  const lessWaits = ({ ms, waitedMs }) => ms - waitedMs
  return {
    value: longest(long, ({ ms }) => ms),
    'less waits for a core': longest(long, lessWaits),
    'the same with no collection': longest(
      long.filter((each) => !collects(each)),
      lessWaits,
    ),
    'turns over 10 ms': long.filter(({ ms }) => ms > 10).length,
    turns,
  }
}

async function flood(options, { spends = true } = {}) {
  const spillway = new Spillway({ logger, ...options })
  if (spends) while (call(spillway, 'spent'));
  const before = await bytesInUse()
  let sent = 0
  const result = await pauses(
    () => sent < FLOOD,
    () => {
      for (let i = 0; i < TURN; i++) call(spillway, `2001:db8:${(sent++).toString(16)}::/56`)
      return setImmediate()
    },
  )
  if (spends && call(spillway, 'spent')) throw new Error('The flood freed an exhausted key')
  return { ...result, 'MB in use': ((await bytesInUse()) - before) / MB, 'keys held': spillway.snapshot().keys }
}

export default [
  {
    title: 'Longest pause under 10,000,000 new keys',
    unit: 'ms',
    rounds: 1,
    contenders: {
      'ten rules': () => flood({ rules: rules(10) }),
      'ten rules, maxMemory 256MB': () => flood({ rules: rules(10), maxMemory: '256MB' }),
      'ten rules, maxMemory 16MB': () => flood({ rules: rules(10), maxMemory: '16MB' }),
      'one rule, maxKeys 10,000,000': () => flood({ rules: rules(1, { maxKeys: FLOOD }) }),
      'no rule': () => flood({}, { spends: false }),
      'the machine alone, for 20 s with no calls': () => {
        const endAt = performance.now() + 20_000
        return pauses(() => performance.now() < endAt, setImmediate)
      },
    },
  },
  {
    title: 'Longest pause while ten rules free 1,000,000 idle keys each',
    unit: 'ms',
    rounds: 1,
    contenders: {
      spillway: async () => {
        const spillway = new Spillway({ logger, rules: rules(10, { window: '20s', algorithm: 'sliding-window' }) })
        for (let i = 0; i < FLOOD / 10; i++) call(spillway, `client-${i}`)
        await bytesInUse()
        const endAt = performance.now() + 30_000
        const result = await pauses(
          () => performance.now() < endAt,
          () => setTimeout(1),
        )
        if (spillway.snapshot().keys > 0) throw new Error('Keys are left')
        return result
      },
    },
  },
]
