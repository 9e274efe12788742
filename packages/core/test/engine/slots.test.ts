import { ConfigError, ManualClock, MemoryStore } from '@spillway/core'
import { setUp } from './set-up'

const once = { kind: 'rate', name: 'once', resource: 'r', limit: 1, window: '1m' }
const single = { kind: 'concurrency', name: 'single', resource: 'r', limit: 1 }
const closed = { kind: 'maintenance', rule: 'closed', resource: 'r', retryAfterMs: 5 }

const slotOf = (step, name = 'mine') => ({ name, attach: () => step })
const last = (...slots) => ({ slots: (builtIn) => [...builtIn, ...slots] })
const first = (...slots) => ({ slots: (builtIn) => [...slots, ...builtIn] })

const FAULTS = {
  throws: () => {
    throw new Error('broken')
  },
  rejects: () => Promise.reject(new Error('broken')),
}

/** A step that notes the hooks that it is given. */
function spy(overrides = {}) {
  const hooks = []
  const note = (name) => () => void hooks.push(name)
  const names = ['check', 'wait', 'confirm', 'release', 'refused', 'start', 'exit']
  return { hooks, slot: slotOf({ ...Object.fromEntries(names.map((name) => [name, note(name)])), ...overrides }) }
}

describe('the chain', () => {
  it('has the built-in slots in order', () => {
    const slots = jest.fn((builtIn) => builtIn)
    setUp([], { slots })
    expect(slots.mock.calls[0][0].map(({ name }) => name)).toEqual([
      'call-tree',
      'stats',
      'log',
      'access',
      'system',
      'flow',
      'breaker',
    ])
  })

  it('can lose slots', async () => {
    const { spillway, clock, admitted, warnings } = setUp([once], { slots: (builtIn) => builtIn.slice(3) })
    expect(admitted(3, 'r')).toBe(1)
    await clock.advance('1s')
    expect([spillway.snapshot().resources, warnings]).toEqual([[], []])
  })

  it('can be reordered, and the first slot that objects refuses', () => {
    const rules = [
      { ...once, limit: 0 },
      { kind: 'access', resource: 'r', allow: [] },
    ]
    const reversed = setUp(rules, { slots: (builtIn) => builtIn.toReversed() })
    expect([setUp(rules).enter('r').blocked.kind, reversed.enter('r').blocked.kind]).toEqual(['access', 'rate'])
    expect(reversed.figures('r').total.refused).toBe(1)
  })

  it.each([undefined, [{ name: 'no attach' }]])('cannot be %j', (result) => {
    expect(() => setUp([], { slots: () => result })).toThrow(ConfigError)
  })
})

describe('a custom slot', () => {
  it.each(['check', 'wait'])('refuses in %s like any other, at no cost to the limits', async (hook) => {
    let open = false
    const { spillway, clock, figures, heard, warnings } = setUp(
      [once, single],
      last(slotOf({ [hook]: async () => (open ? undefined : closed) })),
    )
    const events = heard('blocked')
    expect((await spillway.enter('r')).blocked).toBe(closed)
    open = true
    expect((await spillway.enter('r')).blocked).toBeUndefined()
    await clock.advance('1s')
    expect(figures('r').total.refusedByKind).toEqual({ maintenance: 1 })
    expect(events).toMatchObject([closed])
    expect(warnings).toEqual(['spillway: the maintenance rule "closed" refused 1 call to "r"'])
  })

  it('gets release or exit for each call that it passed, and never both', async () => {
    const { hooks, slot } = spy()
    const { clock, enter, begin } = setUp(
      [
        { ...single, maxWait: '1s' },
        { kind: 'access', resource: 'r', deny: ['x'] },
      ],
      first(slot),
    )
    const running = enter('r')
    expect(hooks.splice(0)).toEqual(['check', 'wait', 'start'])
    enter('r', { caller: 'x' })
    expect(hooks.splice(0)).toEqual(['check', 'release', 'refused'])
    const waiter = begin('r')
    running.exit()
    await clock.advance(0)
    waiter.entry.cancel()
    expect(hooks).toEqual(['check', 'wait', 'exit', 'confirm', 'start', 'exit'])
  })

  it('gets its own state back at the exit, with the outcome', async () => {
    const ended = []
    const step = {
      start: ({ args }) => args[0],
      exit: ({ now, startedAt, outcome, errored, cancelled }, state) =>
        ended.push([state, now - startedAt, outcome, errored, cancelled]),
    }
    const { clock, enter } = setUp([], last(slotOf(step)))
    const entries = ['a', 'b', 'c'].map((name) => enter('r', { args: [name] }))
    await clock.advance(5)
    entries[1].exit(new Error('failed'))
    entries[0].exit()
    entries[2].cancel()
    expect(ended).toEqual([
      ['b', 5, 'failure', true, false],
      ['a', 5, 'success', false, false],
      ['c', 5, 'unknown', false, true],
    ])
  })

  it('is attached once for calls that share their rules, and hears of loads, snapshots and the close', async () => {
    const slot = {
      name: 'mine',
      attach: jest.fn(),
      load: jest.fn(),
      close: jest.fn(),
      report: (snapshot) => (snapshot.mine = 1),
    }
    const { spillway, passes } = setUp([once], last(slot))
    for (const resource of ['r', 'a', 'b', 'r']) passes(resource)
    expect(slot.attach.mock.calls.map(([{ rules }]) => rules.map(({ label }) => label))).toEqual([['once'], []])
    expect(slot.load.mock.calls).toMatchObject([[[{ label: 'once' }]]])
    expect(spillway.snapshot().mine).toBe(1)
    await spillway.close()
    expect(slot.close).toHaveBeenCalledTimes(1)
  })
})

describe.each(Object.entries(FAULTS))('a slot that %s', (how, fault) => {
  const hooks = ['check', 'wait', 'release', 'refused', 'start', 'exit', ...(how === 'throws' ? ['confirm'] : [])]

  it.each(hooks)('in %s is reported, and corrupts nothing', async (hook) => {
    const slots = [slotOf({ check: () => undefined, [hook]: fault }), slotOf({ wait: async () => undefined }, 'slow')]
    const { spillway, clock, figures, errors } = setUp([single], first(...slots))
    const running = await spillway.enter('r')
    expect((await spillway.enter('r')).blocked.rule).toBe('single')
    running.exit()
    expect(await spillway.run('r', () => 'ran')).toBe('ran')
    await clock.advance(0)
    expect(figures('r')).toMatchObject({ inFlight: 0, total: { admitted: 2, refused: 1, completed: 2 } })
    expect(errors).toEqual([expect.stringContaining(`the slot 'mine' threw Error: broken`)])
  })

  it.each(['load', 'report', 'close', ...(how === 'throws' ? ['attach'] : [])])(
    'in %s is reported, and the others go on',
    async (hook) => {
      const { spillway, clock, admitted, figures, warnings, errors } = setUp(
        [once],
        first({ ...slotOf(undefined), [hook]: fault }),
      )
      expect([admitted(2, 'r'), figures('r').total.refused]).toEqual([1, 1])
      await spillway.close()
      await clock.advance(0)
      expect([warnings.length, errors.length]).toEqual([1, 1])
    },
  )

  it('in check is not asked to give back what it never took', async () => {
    const { hooks, slot } = spy({ check: fault })
    await setUp([{ ...once, limit: 0 }], first(slot)).spillway.enter('r')
    expect(hooks).toEqual(['refused'])
  })
})

it('a slot that throws in start gets no exit', () => {
  const { hooks, slot } = spy({ start: FAULTS.throws })
  setUp([], first(slot)).passes('r')
  expect(hooks).toEqual(['check', 'wait'])
})

describe('a custom store', () => {
  it('counts for every engine that has it, but not for local rules', () => {
    const clock = new ManualClock()
    const options = { clock, store: new MemoryStore(clock) }
    const rules = [once, { ...once, name: 'own', resource: 'own', local: true }]
    const engines = [setUp(rules, options), setUp(rules, options)]
    expect(engines.map(({ passes }) => [passes('r'), passes('own')])).toEqual([
      [true, true],
      [false, true],
    ])
  })

  it.each(Object.entries(FAULTS))('that %s is reported, and the rules hold in memory', async (_, fault) => {
    const store = { take: fault, settle: fault, reset: fault }
    const { spillway, errors } = setUp([single, { ...once, name: 'twice', limit: 2 }], { store })
    const ruleFor = async () => (await spillway.enter('r')).blocked?.rule
    const running = await spillway.enter('r')
    expect(await ruleFor()).toBe('single')
    running.exit()
    await spillway.run('r', () => 1)
    expect(await ruleFor()).toBe('twice')
    expect(errors).toEqual([expect.stringContaining('the store threw Error: broken')])
  })

  it('has its health logged, announced and shown', async () => {
    let tell
    const unwatch = jest.fn()
    const store = Object.assign(new MemoryStore(), { watch: (listener) => ((tell = listener), unwatch) })
    const { spillway, heard, warnings } = setUp([], { store })
    const events = heard('store')
    tell({ status: 'down', error: 'refused' })
    expect([spillway.snapshot().store, events, warnings]).toEqual([
      'down',
      [{ status: 'down', error: 'refused' }],
      ['spillway: the store is down: refused'],
    ])
    await spillway.close()
    expect(unwatch).toHaveBeenCalledTimes(1)
  })
})
