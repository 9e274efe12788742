// An engine takes a shortcut for the plain calls of `run`, unless it is given `slots`. Both kinds must behave the same.
import { BlockedError } from '@spillway/core'
import * as fc from 'fast-check'
import { setUp } from './set-up'

const { array, constant, constantFrom, nat, oneof, record } = fc

const resource = constantFrom('api', 'api', 'api', 'api', 'db', { regex: 'api|db' })
const limit = constantFrom(0, 1, 1, 2, 3, 6)
const ruleOf = (kind, fields, extras) =>
  fc
    .tuple(record({ resource, ...fields }), oneof(constant({}), constantFrom({}, ...extras)))
    .map(([rule, extra]) => ({ kind, ...rule, ...extra }))

const rule = oneof(
  ruleOf('rate', { limit, window: constantFrom('1s', '10s') }, [
    { algorithm: 'fixed-window' },
    { algorithm: 'token-bucket' },
    { dryRun: true },
    { banFor: '5s' },
    { count: 'failures' },
    { by: 'arg.0' },
    { related: 'db' },
  ]),
  ruleOf('concurrency', { limit }, [{ maxWait: '2s' }, { dryRun: true }]),
  ruleOf('breaker', { minCalls: constantFrom(1, 3), openFor: constant('3s'), maxErrorRatio: constant(0.3) }, [
    { probes: 2 },
    { dryRun: true },
    { by: 'resource' },
  ]),
  ruleOf('breaker', { minCalls: constant(2), slowerThan: constant('500ms'), maxSlowRatio: constant(0.5) }, []),
)
const rules = fc
  .noBias(array(rule, { minLength: 1, maxLength: 3 }))
  .map((list) => list.map((each, i) => ({ ...each, name: `rule-${i}` })))

const OPTIONS = {
  none: undefined,
  fallback: { fallback: () => 'fallback' },
  onBlocked: { onBlocked: ({ rule }) => rule, args: ['ada'] },
  costly: { cost: 2 },
  inherited: new (class {
    get cost() {
      return 3
    }
  })(),
}
const ENDINGS = {
  result: ({ resolve }) => resolve('done'),
  error: ({ reject }) => reject(new Error('failed')),
  nothing: ({ reject }) => reject(undefined),
  refusal: ({ reject }) => reject(new BlockedError({ kind: 'rate', rule: 'inner', resource: 'x', retryAfterMs: 1 })),
}

const step = (weight, type, fields = {}) => ({ weight, arbitrary: record({ type: constant(type), ...fields }) })
const steps = array(
  oneof(
    step(12, 'call', {
      resource: constantFrom('api', 'api', 'api', 'db'),
      options: constantFrom('none', ...Object.keys(OPTIONS)),
      work: constantFrom('waits', 'waits', 'returns', 'throws'),
    }),
    step(8, 'finish', { which: nat(5), ending: constantFrom(...Object.keys(ENDINGS)) }),
    step(4, 'advance', { ms: constantFrom(50, 600, 4_000) }),
    step(1, 'reload', { rules }),
    step(1, 'pause', { seconds: constantFrom(0, 2) }),
    step(1, 'breaker', { setting: constantFrom('open', 'closed', 'auto') }),
  ),
  { minLength: 20, maxLength: 60, size: 'max' },
)

/** All that can be seen of an engine after each step. */
async function play(first, script, engineOptions) {
  const { spillway, clock, warnings, errors } = setUp(first, engineOptions)
  const [running, seen] = [[], []]
  for (const name of ['blocked', 'breaker', 'completed', 'waited']) spillway.on(name, (event) => seen.push(event))
  const works = {
    waits: () => new Promise((resolve, reject) => running.push({ resolve, reject })),
    returns: ({ attempt }) => attempt,
    throws: () => JSON.parse('{'),
  }
  const actions = {
    call: ({ resource, work, options }) =>
      void spillway.run(resource, works[work], OPTIONS[options]).then(
        (result) => seen.push({ result }),
        (error) => seen.push({ error: String(error) }),
      ),
    finish: ({ which, ending }) => running.splice(which % running.length, 1).forEach(ENDINGS[ending]),
    advance: ({ ms }) => clock.advance(ms),
    reload: (it) => spillway.setRules(it.rules),
    pause: ({ seconds }) => spillway.pause('api', `${seconds}s`),
    breaker: ({ setting }) => spillway.snapshot().breakers.forEach(({ rule }) => spillway.setBreaker(rule, setting)),
  }
  for (const it of script) {
    await actions[it.type](it)
    await clock.advance(0)
    const { resources, breakers, keys } = spillway.snapshot({ seconds: 0 })
    seen.push(JSON.stringify([resources, breakers, keys]))
  }
  await spillway.close()
  return { seen, warnings, errors }
}

function areValid(list) {
  try {
    return Boolean(setUp(list))
  } catch {
    return false
  }
}

it('run gives the same results, events and statistics by the shortcut as down the whole chain', async () => {
  const property = fc.asyncProperty(rules, steps, async (first, script) => {
    fc.pre(areValid(first))
    const valid = script.filter((it) => it.type !== 'reload' || areValid(it.rules))
    expect(await play(first, valid, {})).toEqual(await play(first, valid, { slots: (all) => all }))
  })
  await fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 600) })
}, 120_000)

it(`a breaker's listener may make calls of its own, and no concurrency slot is lost`, async () => {
  const { spillway, clock, admitted } = setUp([
    { kind: 'concurrency', resource: 'api', limit: 2 },
    { kind: 'breaker', resource: 'api', minCalls: 1, slowerThan: '1s', maxSlowRatio: 0.5 },
  ])
  const slow = Promise.withResolvers()
  const calls = [spillway.run('api', () => slow.promise)]
  const call = () => calls.push(spillway.run('api', () => 'ran', { fallback: () => 'refused' }))
  spillway.on('breaker', ({ state }) => state === 'open' && call())
  await clock.advance(2_000)
  call()
  slow.resolve('slow')
  expect(await Promise.all(calls)).toEqual(['slow', 'refused', 'refused'])
  spillway.setBreaker('api', 'closed')
  expect(admitted(1, 'api', { cost: 2 })).toBe(1)
})
