import { BlockedError } from '@spillway/core'
import { setUp } from './set-up'

const closed = { kind: 'rate', name: 'closed', resource: 'closed', limit: 0, window: '1s' }
const once = { kind: 'rate', name: 'once', resource: 'r', limit: 1, window: '1500ms' }
const single = { kind: 'concurrency', resource: 'r', limit: 1 }
const failure = new Error('failed')

describe('run', () => {
  it('gives the result of a plain function, an async one or a thenable', async () => {
    const { spillway, figures } = setUp([single])
    for (const fn of [() => 1, async () => 1, () => ({ then: (resolve) => resolve(1) })]) {
      expect(await spillway.run('r', fn)).toBe(1)
    }
    expect(figures('r')).toMatchObject({ inFlight: 0, total: { completed: 3, errors: 0 } })
  })

  it('holds its place until the function has settled', async () => {
    const { spillway, passes } = setUp([single])
    let finish
    const running = spillway.run('r', () => new Promise((resolve) => (finish = resolve)))
    expect(passes('r')).toBe(false)
    finish()
    await running
    expect(passes('r')).toBe(true)
  })

  it.each([failure, undefined, 0])('passes on %s, thrown or rejected, and counts it as an error', async (error) => {
    const { spillway, figures } = setUp([single])
    const throwing = () => {
      throw error
    }
    await expect(spillway.run('r', throwing)).rejects.toBe(error)
    await expect(spillway.run('r', () => Promise.reject(error))).rejects.toBe(error)
    expect(figures('r').total.errors).toBe(2)
  })

  it('gives a refusal to onBlocked, else to fallback, else rejects', async () => {
    const { spillway } = setUp([closed])
    const fn = jest.fn()
    const [onBlocked, fallback] = [(block) => block.rule, (error) => error.name]
    expect(await spillway.run('closed', fn, { onBlocked, fallback })).toBe('closed')
    expect(await spillway.run('closed', fn, { fallback })).toBe('BlockedError')
    await expect(spillway.run('closed', fn)).rejects.toBeInstanceOf(BlockedError)
    expect(fn).not.toHaveBeenCalled()
  })

  it(`gives the function's error to fallback, once it is counted and its place is free`, async () => {
    const { spillway, passes, figures } = setUp([single])
    const options = { onBlocked: () => 'blocked', fallback: (error) => [error, passes('r')] }
    expect(await spillway.run('r', () => Promise.reject(failure), options)).toEqual([failure, true])
    expect(figures('r').total.errors).toBe(1)
  })

  it('rejects with an error that an HTTP framework can answer', async () => {
    const { spillway, passes } = setUp([once])
    passes('r')
    await expect(spillway.run('r', () => 1)).rejects.toMatchObject({
      message: '"r" was refused by the rate rule "once"',
      code: 'ERR_SPILLWAY_BLOCKED',
      status: 429,
      headers: { 'Retry-After': '2' },
      block: { kind: 'rate', rule: 'once', resource: 'r', retryAfterMs: 1500 },
    })
  })

  it.each([
    ['a cost of -1', 'r', { cost: -1 }, 'A cost must be'],
    ['a cost of NaN', 'r', { cost: NaN }, 'A cost must be'],
    ['a cost that is text', 'r', { cost: '1' }, 'A cost must be'],
    ['a resource that is no text', undefined, {}, 'A resource name must be a string'],
    ['a signal that has aborted', 'r', { signal: AbortSignal.abort(failure) }, 'failed'],
  ])('rejects %s, with no fallback and no charge', async (_, resource, options, message) => {
    const { spillway, passes } = setUp([once])
    await expect(spillway.run(resource, () => 1, { ...options, fallback: () => 2 })).rejects.toThrow(message)
    expect(passes('r')).toBe(true)
  })
})

describe('an entry', () => {
  it('ends once: a second exit, a late cancel and the exit of a refusal do nothing', () => {
    const { enter, passes, figures } = setUp([single])
    const first = enter('r')
    first.exit()
    enter('r')
    first.exit(failure)
    first.cancel()
    enter('r').exit()
    expect(passes('r')).toBe(false)
    expect(figures('r')).toMatchObject({ inFlight: 1, total: { completed: 1, errors: 0 } })
  })

  it.each([null, false])('takes %s for no error, as streams and sockets give it', (error) => {
    const { passes, figures } = setUp([])
    passes('r', {}, error)
    expect(figures('r').total).toMatchObject({ completed: 1, errors: 0 })
  })

  it.each([[[once]], [[once, single]]])(
    'hands back all its charges when cancelled, and has no response time',
    (rules) => {
      const { enter, figures } = setUp(rules)
      enter('r').cancel()
      expect(figures('r')).toMatchObject({ inFlight: 0, total: { completed: 0 } })
      expect([enter('r').blocked, enter('r').blocked.rule]).toEqual([undefined, 'once'])
    },
  )

  it('needs an exit only if some slot wants the outcome', () => {
    const flowOnly = { slots: (builtIn) => builtIn.filter(({ name }) => name === 'flow') }
    const engines = [setUp([once], flowOnly), setUp([single], flowOnly), setUp([once])]
    expect(engines.map(({ enter }) => enter('r').needsExit)).toEqual([false, true, true])
  })
})

describe('listeners', () => {
  it('hear of each refusal until they are taken off', () => {
    const { spillway, passes } = setUp([{ ...closed, by: 'caller' }])
    const listener = jest.fn()
    spillway.on('blocked', listener)
    passes('closed', { caller: 'a' })
    spillway.off('blocked', listener)
    passes('closed', { caller: 'a' })
    expect(listener.mock.calls).toEqual([
      [
        {
          kind: 'rate',
          rule: 'closed',
          resource: 'closed',
          retryAfterMs: Infinity,
          dryRun: false,
          key: 'a',
          caller: 'a',
        },
      ],
    ])
  })

  it('that throw or reject are reported once a second, and harm neither the call nor other listeners', async () => {
    const { spillway, clock, admitted, fail, heard, errors } = setUp([
      { kind: 'breaker', resource: 'r', maxErrors: 0, minCalls: 1 },
    ])
    spillway.on('blocked', () => {
      throw failure
    })
    spillway.on('breaker', () => Promise.reject(failure))
    const events = heard('blocked')
    fail('r')
    expect(admitted(100, 'r')).toBe(0)
    await clock.advance('1s')
    admitted(1, 'r')
    expect(events).toHaveLength(101)
    expect(errors.map((line) => line.split('\n')[0])).toEqual(
      ['blocked', 'breaker', 'blocked'].map((name) => `spillway: a '${name}' listener threw Error: failed`),
    )
  })

  it('cannot be added for an event that does not exist', () => {
    expect(() => setUp([]).spillway.on('block', () => {})).toThrow(
      'Use one of blocked, breaker, completed, pause, quota, retry, rules, store, timeout, waited',
    )
  })
})
