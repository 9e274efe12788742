import { createHash } from 'node:crypto'
import { requestWith, setUp } from './set-up'

const rate = (fields) => ({ kind: 'rate', name: 'hot', resource: 'r', limit: 1, window: '1m', by: 'arg.0', ...fields })
const sha256 = (text) => `sha256:${createHash('sha256').update(text).digest('hex')}`

describe('by', () => {
  it.each([
    ['arg.1', (value) => ({ args: ['same', value] })],
    ['arg.-1.user.id', (id) => ({ args: [0, { user: { id } }] })],
    ['caller', (caller) => ({ caller })],
    ['header.X-Key', (value) => ({ request: requestWith({ headers: { 'x-key': value } }) })],
    ['query.q', (q) => ({ request: requestWith({ query: { q } }) })],
    ['cookie.sid', (sid) => ({ request: requestWith({ cookies: { sid } }) })],
    ['body.account.email', (email) => ({ request: requestWith({ body: { account: { email } } }) })],
    ['user.id', (id) => ({ request: requestWith({ user: { id } }) })],
    [(call) => call.args[0].tenant, (tenant) => ({ args: [{ tenant }] })],
  ])('%s gives each value a budget', (by, optionsFor) => {
    const { passes } = setUp([rate({ by })])
    expect(['a', 'b', 'a'].map((value) => passes('r', optionsFor(value)))).toEqual([true, true, false])
  })

  it('compares values as text, and objects by their contents', () => {
    const { passes } = setUp([rate()])
    const values = [7, '7', 7n, 0, '0', false, 'false', { id: 1 }, { id: 2 }, { id: 1 }]
    expect(values.filter((value) => !passes('r', { args: [value] }))).toEqual(['7', 7n, '0', 'false', { id: 1 }])
  })

  it('trims and lower-cases body values, and the overrides that name them', () => {
    const { admitted } = setUp([rate({ by: 'body.email', overrides: { 'Ada@example.com': 3 } })])
    const withEmail = (email) => admitted(2, 'r', { request: requestWith({ body: { email } }) })
    expect([' ADA@example.com ', 'ada@example.com'].map(withEmail)).toEqual([2, 1])
  })

  it('keeps the combinations of a list apart, whatever the values hold', () => {
    const { passes } = setUp([rate({ by: ['arg.0', 'arg.1'] })])
    const calls = [
      ['a|b', 'c'],
      ['a', 'b|c'],
      ['a\\', 'b|c'],
      ['a', 'b|c'],
    ]
    expect(calls.map((args) => passes('r', { args }))).toEqual([true, true, true, false])
  })

  it('keeps long values apart', () => {
    const { passes } = setUp([rate()])
    expect(['a', 'b', 'a'].map((end) => passes('r', { args: ['x'.repeat(5000) + end] }))).toEqual([true, true, false])
  })

  it('charges each distinct element of a list, and refuses more than 32', () => {
    const { passes, enter } = setUp([rate()])
    const ids = (count) => Array.from({ length: count }, (_, i) => i)
    expect(enter('r', { args: [ids(33)] }).blocked.retryAfterMs).toBe(Infinity)
    expect([[...ids(32), 0], [40, 31], 40].map((value) => passes('r', { args: [value] }))).toEqual([true, false, true])
  })

  it('counts values that cannot be read as one, so that they escape no rule', () => {
    const { passes, errors } = setUp([rate({ by: 'arg.0.id' })])
    const circular = {}
    circular.id = circular
    const throwing = {
      get id() {
        throw new Error('not loaded')
      },
    }
    expect([circular, throwing].map((value) => passes('r', { args: [value] }))).toEqual([true, false])
    expect(errors).toEqual([])
  })

  it('counts a call without the value by its address, apart from every value, or skips it', () => {
    const from = (ip, key?) => ({ request: requestWith({ ip, headers: { key } }) })
    const { passes, admitted } = setUp([rate({ by: 'header.key' })])
    const calls = [
      from('192.0.2.1'),
      from('192.0.2.1'),
      from('192.0.2.2', '192.0.2.1'),
      from('192.0.2.2', '\0@192.0.2.1'),
    ]
    expect(calls.map((options) => passes('r', options))).toEqual([true, false, true, true])
    expect(admitted(3, 'r')).toBe(1)
    expect(setUp([rate({ by: 'header.key', ifMissing: 'skip' })]).admitted(3, 'r', from('192.0.2.1'))).toBe(3)
  })

  it('awaits an async function once for all the rules that share it, and fails the call if it throws', async () => {
    const by = jest.fn(async ({ args }) => args[0].id)
    const { spillway } = setUp([rate({ by }), rate({ by, name: 'other', limit: 5 })])
    await spillway.enter('r', { args: [{ id: 1 }] })
    expect((await spillway.enter('r', { args: [{ id: 1 }] })).blocked.rule).toBe('hot')
    expect(by).toHaveBeenCalledTimes(2)
    await expect(spillway.run('r', () => 'ran', { args: [] })).rejects.toThrow(TypeError)
  })

  it('starts no call that was given up while its function ran', async () => {
    const controller = new AbortController()
    const { spillway } = setUp([rate({ by: async () => controller.abort('bored') })])
    await expect(spillway.run('r', () => 'ran', { signal: controller.signal })).rejects.toBe('bored')
  })
})

describe('overrides', () => {
  it('give named values, and digests of secret ones, other limits', () => {
    const { admitted } = setUp([rate({ overrides: { 42: 5, banned: 0, [sha256('s3cret')]: 3 } })])
    expect([42, 'banned', 's3cret', 'constructor'].map((value) => admitted(9, 'r', { args: [value] }))).toEqual([
      5, 0, 3, 1,
    ])
  })

  it('give a bucket another size', () => {
    const { admitted } = setUp([rate({ algorithm: 'token-bucket', overrides: { a: { limit: 2, burst: 6 } } })])
    expect(admitted(9, 'r', { args: ['a'] })).toBe(6)
  })

  it('take the narrowest range that holds an address', () => {
    const overrides = { '10.0.0.0/8': 2, '10.1.2.0/24': 4, '10.1.0.0/16': 3, '10.1.2.3': 5 }
    const { admitted } = setUp([rate({ by: 'ip', overrides })])
    const addresses = ['11.0.0.1', '10.9.9.9', '10.1.9.9', '10.1.2.9', '10.1.2.3']
    expect(addresses.map((ip) => admitted(9, 'r', { request: requestWith({ ip }) }))).toEqual([1, 2, 3, 4, 5])
  })

  it('hold for concurrency too', () => {
    const { enter } = setUp([{ kind: 'concurrency', resource: 'r', by: 'arg.0', limit: 1, overrides: { vip: 2 } }])
    const values = ['a', 'a', 'vip', 'vip', 'vip']
    expect(values.map((value) => !enter('r', { args: [value] }).blocked)).toEqual([true, false, true, true, false])
  })
})

describe('top keys', () => {
  it('show the busiest values first, admitted and refused', () => {
    const { spillway, admitted } = setUp([rate({ limit: 3, reveal: true }), rate({ name: 'all', by: [], limit: 99 })])
    admitted(2, 'r', { args: ['warm'] })
    admitted(10, 'r', { args: ['hot'] })
    const keys = [
      { key: 'hot', admitted: 3, refused: 7 },
      { key: 'warm', admitted: 2, refused: 0 },
    ]
    expect(spillway.snapshot().hotKeys).toEqual([{ rule: 'hot', keys }])
  })

  it('blame a refusal only on the key that was refused', () => {
    const { spillway, passes } = setUp([rate({ reveal: true })])
    passes('r', { args: ['a'] })
    passes('r', { args: [['a', 'b']] })
    expect(spillway.snapshot().hotKeys[0].keys).toEqual([{ key: 'a', admitted: 1, refused: 1 }])
  })

  it('find a value with 1% of the calls among 50,000 others', () => {
    const { spillway, passes } = setUp([rate({ reveal: true })])
    for (let i = 0; i < 50_000; i++) passes('r', { args: [i % 100 === 99 ? 'hot' : i] })
    const [{ keys }] = spillway.snapshot().hotKeys
    expect(keys[0]).toMatchObject({ key: 'hot', refused: 499 })
    expect(keys.length).toBeLessThanOrEqual(20)
  })

  it('forget a value within a minute of its last call', async () => {
    const { spillway, clock, passes } = setUp([rate()])
    passes('r', { args: ['a'] })
    await clock.advance('30s')
    expect(spillway.snapshot().hotKeys).toHaveLength(1)
    await clock.advance('30s')
    expect(spillway.snapshot().hotKeys).toEqual([])
  })
})

describe('peek and reset', () => {
  it('peek tells where a key stands with each keyed rate rule, and uses nothing', async () => {
    const rules = [
      rate({ limit: 3 }),
      rate({ name: 'hour', limit: 9, window: '1h' }),
      rate({ name: 'all', by: [], limit: 99 }),
    ]
    const { spillway, admitted } = setUp(rules)
    admitted(2, 'r', { args: [7] })
    expect(await spillway.peek(7)).toEqual([
      {
        rule: 'hot',
        unit: 'requests',
        used: 2,
        allowed: true,
        limit: 3,
        remaining: 1,
        resetMs: 60_000,
        retryAfterMs: 0,
      },
      {
        rule: 'hour',
        unit: 'requests',
        used: 2,
        allowed: true,
        limit: 9,
        remaining: 7,
        resetMs: 3_600_000,
        retryAfterMs: 0,
      },
    ])
    expect(await spillway.peek('7', 'hour')).toMatchObject([{ rule: 'hour' }])
    expect(admitted(3, 'r', { args: [7] })).toBe(1)
  })

  it('reset lifts the ban of one key in the named rule alone', async () => {
    const { spillway, admitted } = setUp([rate({ banFor: '1h' }), rate({ name: 'hour', limit: 9, window: '1h' })])
    for (const value of ['a', 'b']) admitted(2, 'r', { args: [value] })
    expect(await spillway.peek('a', 'hot')).toMatchObject([{ allowed: false, retryAfterMs: 3_600_000 }])
    await spillway.reset('a', 'hot')
    expect(await spillway.peek('a')).toMatchObject([{ remaining: 1 }, { remaining: 8 }])
    expect(['a', 'b'].map((value) => admitted(2, 'r', { args: [value] }))).toEqual([1, 0])
  })

  it.each([
    [{ by: ['arg.0', 'arg.1'] }, { args: ['a|', 1] }, ['a|', 1]],
    [{ by: undefined, caller: 'other' }, { caller: 'a' }, 'a'],
    [{ caller: 'other' }, { caller: 'a', args: ['x'] }, ['a', 'x']],
    [{ by: 'body.email' }, { request: requestWith({ body: { email: 'a@b.c' } }) }, ' A@b.c'],
    [{ by: 'user.id' }, { request: requestWith({ ip: '192.0.2.1' }) }, '::ffff:192.0.2.1'],
    [{}, { args: ['x'.repeat(300)] }, 'x'.repeat(300)],
  ])('find the key of a rule with %j', async (fields, options, key) => {
    const { spillway, passes } = setUp([rate(fields)])
    passes('r', options)
    expect(await spillway.peek(key)).toMatchObject([{ allowed: false }])
    await spillway.reset(key)
    expect(passes('r', options)).toBe(true)
  })

  it('reject a name that no rule has', async () => {
    await expect(setUp([rate()]).spillway.reset('a', 'cold')).rejects.toThrow(`No rule is named 'cold'`)
  })
})
