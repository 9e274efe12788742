import * as fc from 'fast-check'
import { setUp } from './set-up'

const { array, boolean, constant, constantFrom, integer, nat, oneof, record } = fc

const slots = record({
  most: integer({ min: 1, max: 3 }),
  isAuto: boolean(),
  fairBy: constantFrom('arg.0', undefined),
  maxWait: constantFrom('3s', '20s'),
})
const step = (weight, type, fields = {}) => ({ weight, arbitrary: record({ type: constant(type), ...fields }) })
const steps = array(
  oneof(
    step(8, 'call', {
      client: constantFrom('ada', 'bob'),
      timeout: constantFrom('2s', undefined),
      retry: nat(2),
      maxWait: constantFrom('0s', '10s'),
    }),
    step(5, 'finish', { which: nat(5), fails: boolean() }),
    step(1, 'hangUp', { which: nat(20) }),
    step(1, 'reload', { slots }),
    step(1, 'pause', { seconds: constantFrom(0, 2, 30) }),
    step(1, 'breaker', { setting: constantFrom('open', 'closed', 'closed', 'auto') }),
    step(3, 'advance', { ms: constantFrom(100, 1_000, 4_000) }),
  ),
  { minLength: 20, maxLength: 60, size: 'max' },
)

const rulesOf = ({ most, isAuto, ...rest }) => [
  { kind: 'concurrency', name: 'slots', resource: 'api', limit: isAuto ? { max: most } : most, local: true, ...rest },
  { kind: 'breaker', resource: 'api', maxErrors: 4 },
]

async function play(first, script) {
  const { spillway, clock, figures, errors, begin } = setUp(rulesOf(first))
  const model = { most: first.most, pausedUntil: 0, isHeldOpen: false, attempts: 0, retries: 0 }
  const [running, controllers, endings, faults] = [[], [], [], []]

  const work =
    (most) =>
    ({ attempt }) => {
      if (running.length >= model.most) faults.push('over the limit')
      if (clock.now() < model.pausedUntil) faults.push('in a pause')
      if (model.isHeldOpen) faults.push('past an open breaker')
      if (attempt > most) faults.push('too many attempts')
      model.attempts++
      if (attempt > 1) model.retries++
      return new Promise((resolve, reject) => running.push({ resolve, reject }))
    }
  const actions = {
    call({ client, timeout, retry, maxWait }) {
      controllers.push(new AbortController())
      const all = { timeout, retry, maxWait, args: [client], signal: controllers.at(-1).signal }
      endings.push(spillway.run('api', work(retry + 1), all).catch(String))
    },
    finish: ({ which, fails }) => running.splice(which % running.length, 1)[0]?.[fails ? 'reject' : 'resolve']('x'),
    hangUp: ({ which }) => controllers[which]?.abort(),
    reload: (it) => ((model.most = it.slots.most), spillway.setRules(rulesOf(it.slots))),
    pause: ({ seconds }) => ((model.pausedUntil = clock.now() + seconds * 1_000), spillway.pause('api', `${seconds}s`)),
    breaker: ({ setting }) => ((model.isHeldOpen = setting === 'open'), spillway.setBreaker('api', setting)),
    advance: ({ ms }) => clock.advance(ms),
  }
  const act = async (it) => (await actions[it.type](it), clock.advance(0))
  for (const it of script) await act(it)

  do {
    while (running.length > 0) await act({ type: 'finish', which: 0 })
    await clock.advance(60_000)
  } while (running.length > 0)
  await Promise.all(endings)
  expect([faults, errors]).toEqual([[], []])
  expect(figures('api')?.total.admitted ?? 0).toBe(model.attempts)
  expect(spillway.snapshot().outbound[0]?.retries ?? 0).toBe(model.retries)

  spillway.setBreaker('api', 'closed')
  const last = Array.from({ length: model.most }, () => begin('api'))
  await clock.advance(0)
  return last.map(({ entry }) => entry !== undefined && !entry.blocked)
}

test('attempts keep to limits, pauses and breakers, are each counted once, and leave no slot behind', async () => {
  const property = fc.asyncProperty(slots, steps, async (first, script) => {
    const reloads = script.filter(({ type }) => type === 'reload').map((it) => it.slots)
    const admitted = await play(first, script)
    // An automatic limit may have stayed below its most.
    const isFixed = !(reloads.at(-1) ?? first).isAuto
    expect(isFixed ? admitted : admitted.slice(0, 1)).not.toContain(false)
  })
  await fc.assert(property, { seed: 2027, numRuns: 300 })
})
