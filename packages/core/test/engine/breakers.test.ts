import { BlockedError } from '@spillway/core'
import { setUp } from './set-up'

function start(fields, ...others) {
  const engine = setUp([
    { kind: 'breaker', name: 'b', resource: 'r', minCalls: 1, openFor: '5s', ...fields },
    ...others,
  ])
  return { ...engine, state: () => engine.spillway.snapshot().breakers[0].state }
}

/** An error breaker that has opened and is due to probe. */
async function due(fields?, ...others) {
  const engine = start({ maxErrors: 0, ...fields }, ...others)
  engine.fail('r')
  await engine.clock.advance('5s')
  return engine
}

describe('a closed breaker', () => {
  it.each([
    [{ maxErrors: 2 }, 'x.x.x'],
    [{ maxErrorRatio: 0.5 }, '..xxx'],
    [{ maxErrorRatio: 0.5, minCalls: 4 }, 'xxx.'],
    [{ maxErrorRatio: 1, minCalls: 3 }, 'xxx'],
    [{ maxErrorRatio: 0 }, '....x'],
    [{ maxErrors: 0, minCalls: undefined }, 'xxxxx'],
  ])('with %j opens on the last of %s', (fields, calls) => {
    const { fail, passes, state } = start(fields)
    const states = [...calls].map((call) => (call === 'x' ? fail('r') : passes('r')) && state())
    expect(states).toEqual([...Array(calls.length - 1).fill('closed'), 'open'])
  })

  it.each([
    [9_999, 'open'],
    [10_000, 'closed'],
  ])('judges a sliding window: errors %i ms apart leave it %s', async (gapMs, expected) => {
    const { clock, fail, state } = start({ maxErrors: 1 })
    await clock.advance('7s')
    fail('r')
    await clock.advance(gapMs)
    fail('r')
    expect(state()).toBe(expected)
  })

  it('counts a call as slow once it passes slowerThan, and only once', async () => {
    const { clock, enter, admitted, state } = start({ maxSlowRatio: 0.5, slowerThan: '100ms' })
    admitted(1, 'r')
    const slow = enter('r')
    await clock.advance(101)
    expect(state()).toBe('closed')
    slow.exit()
    enter('r')
    await clock.advance(100)
    expect(state()).toBe('closed')
    await clock.advance(1)
    expect(state()).toBe('open')
  })

  it('takes neither a refusal further in nor a hang-up for an error, but a timeout', async () => {
    const { spillway, state } = start({ maxErrors: 0 }, { kind: 'rate', resource: 'inner', limit: 0, window: '1s' })
    const abortedWith = (reason) => {
      const controller = new AbortController()
      const fn = async () => (controller.abort(reason), controller.signal.throwIfAborted())
      return spillway.run('r', fn, { signal: controller.signal }).catch(() => state())
    }
    await expect(spillway.run('r', () => spillway.run('inner', () => 1))).rejects.toThrow(BlockedError)
    expect(await abortedWith(undefined)).toBe('closed')
    expect(await abortedWith(new DOMException('late', 'TimeoutError'))).toBe('open')
  })
})

describe('an open breaker', () => {
  it('refuses with the time that is left, and takes no charge', async () => {
    const { spillway, clock, fail, enter } = start(
      { maxErrors: 0 },
      { kind: 'rate', resource: 'r', by: 'caller', limit: 5, window: '1m' },
    )
    fail('r', { caller: 'a' })
    await clock.advance('2s')
    expect(enter('r', { caller: 'a' }).blocked).toEqual({
      kind: 'breaker',
      rule: 'b',
      resource: 'r',
      retryAfterMs: 3000,
    })
    expect(await spillway.peek('a')).toMatchObject([{ remaining: 4 }])
  })

  it('announces each change of state', async () => {
    const { clock, fail, passes, heard } = start({ maxErrors: 0 })
    const events = heard('breaker')
    fail('r')
    await clock.advance('5s')
    fail('r')
    await clock.advance('5s')
    passes('r')
    expect(events[0]).toEqual({ rule: 'b', resource: 'r', previous: 'closed', state: 'open' })
    expect(events.map(({ state }) => state)).toEqual(['open', 'half-open', 'open', 'half-open', 'closed'])
  })

  it('in a dry run admits all, and moves as a real one would', async () => {
    const { clock, fail, admitted, state, figures } = start({ maxErrors: 0, dryRun: true })
    fail('r')
    expect([admitted(3, 'r'), state(), figures('r').total.dryRunByRule]).toEqual([3, 'open', { b: 3 }])
    await clock.advance('5s')
    expect([admitted(1, 'r'), state()]).toEqual([1, 'closed'])
  })
})

describe('a half-open breaker', () => {
  it('admits its probes alone, and closes when all have succeeded', async () => {
    const { enter, state } = await due({ probes: 2 })
    const probes = [enter('r'), enter('r')]
    probes[0].exit()
    expect([enter('r').blocked.kind, state()]).toEqual(['breaker', 'half-open'])
    probes[1].exit()
    expect(state()).toBe('closed')
  })

  it('opens again for the whole time when one probe fails', async () => {
    const { enter } = await due({ probes: 2 })
    const probes = [enter('r'), enter('r')]
    probes[0].exit(new Error('failed'))
    probes[1].exit()
    expect(enter('r').blocked.retryAfterMs).toBe(5000)
  })

  it.each([undefined, new Error('failed')])('ignores a call from before it opened that ends with %s', async (error) => {
    const { clock, enter, fail, state } = start({ maxErrors: 0 })
    const stale = enter('r')
    fail('r')
    await clock.advance('5s')
    enter('r')
    stale.exit(error)
    expect(state()).toBe('half-open')
  })

  it.each([
    ['is cancelled', (probe) => probe.cancel()],
    ['is given up', (probe) => probe.exit(undefined, 'unknown')],
    [
      'is refused further in',
      (probe) => probe.exit(new BlockedError({ kind: 'rate', rule: 'x', resource: 'x', retryAfterMs: 1 })),
    ],
  ])('probes again at once when its probe %s', async (_, end) => {
    const { enter, passes, state } = await due()
    end(enter('r'))
    expect([state(), passes('r'), state()]).toEqual(['half-open', true, 'closed'])
  })

  it('probes again after openFor when its probe never ends', async () => {
    const { clock, enter, passes, state } = await due()
    enter('r')
    await clock.advance('5s')
    expect(passes('r')).toBe(false)
    await clock.advance(1)
    expect([passes('r'), state()]).toEqual([true, 'closed'])
  })

  it('opens again when a probe hangs past slowerThan', async () => {
    const { clock, enter, state } = start({ maxSlowRatio: 1, slowerThan: '100ms' })
    enter('r')
    await clock.advance(101)
    expect(state()).toBe('open')
    await clock.advance('5s')
    enter('r')
    expect(state()).toBe('half-open')
    await clock.advance(101)
    expect(state()).toBe('open')
  })

  it('spends no probe on a call that another breaker refuses', async () => {
    const { clock, enter, passes } = await due(
      {},
      { kind: 'breaker', name: 'long', resource: 'r', maxErrors: 0, minCalls: 1, openFor: '6s' },
    )
    expect(enter('r').blocked.rule).toBe('long')
    await clock.advance('1s')
    expect([passes('r'), passes('r')]).toEqual([true, true])
  })

  it('admits no second probe for a listener that makes a call', async () => {
    const { spillway, enter } = await due()
    const inner = []
    spillway.on('breaker', () => inner.push(enter('r').blocked?.kind))
    expect([enter('r').blocked, inner]).toEqual([undefined, ['breaker']])
  })
})

describe('a breaker on a pattern', () => {
  it('is one for all its resources, but those that are exempt', () => {
    const { fail, passes } = start({ resource: '/api/*', maxErrors: 0, exempt: ['/api/health'] })
    fail('/api/health')
    expect(passes('/api/b')).toBe(true)
    fail('/api/a')
    expect([passes('/api/b'), passes('/api/health')]).toEqual([false, true])
  })

  it(`is one for each with by: 'resource'`, () => {
    const { spillway, fail, passes } = start({ resource: '/api/*', maxErrors: 0, by: 'resource' })
    fail('/api/a')
    passes('/api/b')
    expect(spillway.snapshot().breakers).toEqual([
      { rule: 'b', resource: '/api/a', state: 'open' },
      { rule: 'b', resource: '/api/b', state: 'closed' },
    ])
  })
})
