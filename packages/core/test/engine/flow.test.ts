import { MemoryStore, ManualClock } from '@spillway/core'
import { setUp } from './set-up'

const rate = (fields) => ({ kind: 'rate', resource: 'r', limit: 2, window: '1s', ...fields })
const concurrency = (fields) => ({ kind: 'concurrency', resource: 'r', limit: 1, ...fields })

describe('resources', () => {
  it.each([
    ['payments', ['payments'], ['Payments', 'payments2']],
    ['GET /users/:id', ['GET /users/1', 'HEAD /Users/2/', 'GET //users/%31'], ['POST /users/1', 'GET /users/1/x']],
    ['/api/*', ['/api', 'GET /api', 'PUT /api/a/b'], ['GET /apis', 'api']],
    ['/files/:name.:type', ['GET /files/a.txt'], ['GET /files/a']],
    [{ regex: 'db\\..+' }, ['db.users'], ['db.', 'my.db.users']],
  ])('%j matches its own calls and no others', (resource, matching, others) => {
    const { passes } = setUp([rate({ resource, limit: 0 })])
    expect([...matching, ...others].filter((name) => !passes(name))).toEqual(matching)
  })

  it('* stands for all inbound calls', () => {
    const { admitted } = setUp([rate({ resource: '*' })])
    expect([admitted(3, 'a', { inbound: true }), admitted(3, 'b', { inbound: true }), admitted(3, 'a')]).toEqual([
      2, 0, 3,
    ])
  })

  it(`share one budget unless by: 'resource' splits it`, () => {
    const shared = setUp([rate({ resource: '/api/*' })])
    const split = setUp([rate({ resource: '/api/*', by: 'resource' })])
    expect(['/api/a', '/api/b'].map((name) => [shared.admitted(3, name), split.admitted(3, name)])).toEqual([
      [2, 2],
      [0, 2],
    ])
  })
})

describe('callers', () => {
  it('a named caller, each other caller and everybody have budgets of their own', () => {
    const { admitted } = setUp([rate({ caller: 'vip', limit: 4 }), rate({ caller: 'other' }), rate({ limit: 11 })])
    expect(['vip', 'a', 'b', undefined].map((caller) => admitted(9, 'r', { caller }))).toEqual([4, 2, 2, 3])
  })

  it('a caller that is named only for another resource, or in a dry run, is still an other', () => {
    const rules = [
      rate({ resource: 's', caller: 'a' }),
      rate({ caller: 'b', limit: 9, dryRun: true }),
      rate({ caller: 'other' }),
    ]
    const { admitted } = setUp(rules)
    expect(['a', 'b', 'other'].map((caller) => admitted(9, 'r', { caller }))).toEqual([2, 2, 2])
  })

  it('other takes overrides, and combines with by', () => {
    const overridden = setUp([rate({ caller: 'other', overrides: { a: 5 } })])
    expect(['a', 'b'].map((caller) => overridden.admitted(9, 'r', { caller }))).toEqual([5, 2])

    const { admitted } = setUp([rate({ caller: 'other', by: 'arg.0' })])
    const calls = [
      ['a', 'x'],
      ['a', 'y'],
      ['b', 'x'],
      ['a', 'x'],
    ]
    expect(calls.map(([caller, value]) => admitted(9, 'r', { caller, args: [value] }))).toEqual([2, 2, 2, 0])
  })
})

describe('related', () => {
  it(`refuses while the other resource's calls fill the window, and never limits those`, async () => {
    const { clock, admitted, enter } = setUp([rate({ related: 'write' })])
    expect([admitted(5, 'r'), admitted(5, 'write')]).toEqual([5, 5])
    await clock.advance(400)
    expect(enter('r').blocked).toMatchObject({ kind: 'rate', resource: 'r', retryAfterMs: 600 })
    await clock.advance(600)
    expect(admitted(5, 'r')).toBe(5)
  })

  it('does not count calls that were refused', () => {
    const { admitted } = setUp([rate({ related: 'write' }), rate({ resource: 'write', limit: 1 })])
    expect([admitted(5, 'write'), admitted(5, 'r')]).toEqual([1, 5])
  })

  it('follows calls in flight for a concurrency rule', () => {
    const { enter, passes } = setUp([concurrency({ related: 'write' })])
    const write = enter('write')
    expect(passes('r')).toBe(false)
    write.exit()
    expect(passes('r')).toBe(true)
  })

  it('keeps keys apart', () => {
    const { passes } = setUp([rate({ resource: 'GET /u/:id', related: 'PUT /u/:id', by: 'param.id', limit: 1 })])
    passes('PUT /u/1')
    expect([passes('GET /u/1'), passes('GET /u/2')]).toEqual([false, true])
  })
})

describe('one decision', () => {
  it('charges all its rules or none', async () => {
    const { spillway, admitted } = setUp([
      rate({ limit: 10 }),
      rate({ name: 'minute', limit: 100, window: '1m', by: 'caller' }),
    ])
    expect(admitted(100, 'r', { caller: 'a' })).toBe(10)
    expect(await spillway.peek('a')).toMatchObject([{ rule: 'minute', remaining: 90 }])
  })

  it('reports the longest wait, and the rule with the least left', () => {
    const { enter } = setUp([rate({ limit: 2 }), rate({ name: 'minute', limit: 3, window: '1m' })])
    expect(enter('r', { cost: 2 }).decision).toMatchObject({ allowed: true, limit: 2, remaining: 0 })
    expect(enter('r', { cost: 2 }).blocked).toEqual({
      kind: 'rate',
      rule: 'minute',
      resource: 'r',
      retryAfterMs: 60_000,
    })
    expect(enter('r', { cost: 4 }).blocked.retryAfterMs).toBe(Infinity)
  })

  it('hands back a local charge when a shared rule refuses, and the other way round', () => {
    const clock = new ManualClock()
    const rules = [rate({ local: true, by: 'caller' }), rate({ by: 'arg.0' })]
    const { admitted } = setUp(rules, { clock, store: new MemoryStore(clock) })
    const calls = [
      ['a', 'x'],
      ['b', 'x'],
      ['a', 'y'],
      ['b', 'y'],
    ]
    expect(calls.map(([caller, value]) => admitted(5, 'r', { caller, args: [value] }))).toEqual([2, 0, 0, 2])
  })
})

describe('outcomes and priority', () => {
  it.each([
    ['failures', 'success'],
    ['successes', 'failure'],
  ])(`count: '%s' refunds a %s and nothing else`, (count, refunded) => {
    const refunds = (outcome) => {
      const { enter, passes } = setUp([rate({ count, limit: 1 })])
      enter('r').exit(undefined, outcome)
      return passes('r')
    }
    expect(['success', 'failure', 'unknown'].filter(refunds)).toEqual([refunded])
  })

  it('only priority calls take the reserve', () => {
    const { admitted } = setUp([rate({ algorithm: 'token-bucket', limit: 10, reserve: 3 })])
    expect([admitted(20, 'r'), admitted(20, 'r', { priority: true })]).toEqual([7, 3])
  })

  it('a call holds as many places as it costs, until it exits', () => {
    const { enter, passes } = setUp([concurrency({ limit: 3 })])
    const entry = enter('r', { cost: 2 })
    expect([passes('r', { cost: 2 }), passes('r')]).toEqual([false, true])
    entry.exit(new Error('failed'))
    expect(passes('r', { cost: 3 })).toBe(true)
  })
})

describe('dry runs', () => {
  it.each([
    rate({ limit: 1 }),
    rate({ limit: 1, algorithm: 'leaky-bucket', maxWait: '0ms' }),
    concurrency({ maxWait: '1s' }),
    { kind: 'access', resource: 'r', deny: ['second'] },
  ])('%j counts and reports, but refuses nothing', async (rule) => {
    const { enter, heard, figures, clock, warnings } = setUp([{ ...rule, name: 'trial', dryRun: true }])
    const events = heard('blocked')
    expect([enter('r').blocked, enter('r', { caller: 'second' }).blocked]).toEqual([undefined, undefined])
    expect(events).toMatchObject([{ rule: 'trial', dryRun: true, caller: 'second' }])
    expect(figures('r').total).toMatchObject({ admitted: 2, refused: 0, dryRunByRule: { trial: 1 } })
    await clock.advance('1s')
    expect(warnings).toEqual([expect.stringContaining('"trial" would have refused 1 call')])
  })

  it('make no call wait', () => {
    expect(setUp([rate({ algorithm: 'leaky-bucket', dryRun: true })]).admitted(5, 'r')).toBe(5)
  })

  it('leave the real rules beside them in force', () => {
    const { admitted, enter } = setUp([rate({ limit: 1, dryRun: true }), rate({ name: 'real', limit: 3 })])
    expect(admitted(5, 'r')).toBe(3)
    expect(enter('r').blocked.rule).toBe('real')
  })
})

describe('identity', () => {
  it('unnamed rules that look alike keep separate counts and labels', () => {
    const { spillway, admitted } = setUp([rate({ limit: 4 }), rate({ limit: 4 })])
    expect(admitted(9, 'r')).toBe(4)
    expect(spillway.rules().map(({ label }) => label)).toEqual(['rate r per 1s', 'rate r per 1s #2'])
  })
})
