// Floods for max-memory.test.ts. Each prints what it has measured, as JSON.
import { getHeapStatistics } from 'node:v8'
import { createLimiter, ManualClock, Spillway } from '@spillway/core'

const clock = new ManualClock()
const codes = new Set()
const logger = { warn: (line) => codes.add(/WARN_\w+/.exec(line)[0]), error: console.error }

function bytesInUse() {
  for (let i = 0; i < 3; i++) globalThis.gc()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers
}

/** An engine with only its rules, so that all it keeps is their counts. */
function engineWith(rules, maxMemory) {
  const spillway = new Spillway({
    rules: rules.map((fields) => ({ kind: 'rate', resource: 'r', by: 'caller', limit: 3, window: '1h', ...fields })),
    slots: (all) => all.filter(({ name }) => name === 'flow'),
    maxMemory,
    clock,
    logger,
  })
  const passes = (caller) => !spillway.enter('r', { caller }).blocked
  const flood = (count, calls = 1, prefix = 'key') => {
    for (let i = 0; i < count * calls; i++) passes(`${prefix}-${Math.floor(i / calls)}`)
  }
  return { spillway, passes, flood }
}

const SCENARIOS = {
  async tenRules({ fields, count, calls, prefix }) {
    const rules = Array.from({ length: 10 }, (_, i) => ({ name: `rule-${i}`, ...fields }))
    // A first engine has V8 compile the code, which would otherwise be measured too.
    const first = engineWith(rules, '6MB')
    first.flood(count / 3, calls, prefix)
    await first.spillway.close()
    const { passes, flood } = engineWith(rules, '6MB')
    while (passes('spent'));
    const before = bytesInUse()
    flood(count, calls, prefix)
    return { bytes: bytesInUse() - before, spentPasses: passes('spent') }
  },

  async everyCell() {
    const rules = [{ limit: 30, window: '60s', cells: 60 }]
    // As above, a first engine has V8 compile the code.
    const first = engineWith(rules, '2MB')
    for (let second = 0; second < 40; second++) {
      first.flood(4_000)
      await clock.advance('1s')
    }
    await first.spillway.close()
    const { passes, flood } = engineWith(rules, '2MB')
    const admittedAt = []
    const before = bytesInUse()
    let bytes
    for (let second = 0; second < 130; second++) {
      flood(4_000)
      if (passes('last')) admittedAt.push(second)
      if (second === 40) bytes = bytesInUse() - before
      await clock.advance('1s')
    }
    return { bytes, admittedAt }
  },

  async fewLeft() {
    const { spillway, flood } = engineWith([{ limit: 100 }], '64MB')
    const before = bytesInUse()
    for (const [count, then] of [
      [150_000, '30m'],
      [150_000, '40m'],
      [100, '25m'],
    ]) {
      flood(count)
      await clock.advance(then)
    }
    return { bytes: bytesInUse() - before, keys: spillway.snapshot().keys }
  },

  async tenLimiters() {
    const limiters = Array.from({ length: 10 }, () => createLimiter({ limit: 5, window: '1h', logger }))
    const before = bytesInUse()
    for (let i = 0; i < 100_000; i++) for (const limiter of limiters) limiter.takeSync(`key-${i}`)
    return { share: (bytesInUse() - before) / getHeapStatistics().heap_size_limit, limiters: limiters.length }
  },
}

const result = await SCENARIOS[process.argv[2]](JSON.parse(process.argv[3]))
console.log(JSON.stringify({ ...result, codes: [...codes] }))
