import { createLimiter, parseRules } from '@spillway/core'
import { requestWith, setUp, thrownBy } from './set-up'

const ONE = { kind: 'rate', resource: 'mail', limit: 1, window: '1m' }

describe('a duration in M', () => {
  it.each([
    { ...ONE, window: '1M' },
    { ...ONE, banFor: '3 M' },
    { ...ONE, warmUp: '1M ' },
    { kind: 'concurrency', resource: 'a', limit: 1, maxWait: '1M' },
    { kind: 'breaker', resource: 'a', maxErrors: 1, openFor: '1M' },
  ])('is refused in %j', (rule) => {
    expect(thrownBy(() => parseRules([rule])).message).toMatch(/a minute or a month/)
  })

  it('is refused by createLimiter', () => {
    expect(() => createLimiter({ limit: 1, window: '1M' })).toThrow(/a minute or a month/)
  })

  it.each(['1MIN', '1 Minute', '1MS', '1H'])('is not seen in %s', (window) => {
    expect(parseRules([{ ...ONE, window }])).toEqual([{ ...ONE, window: window.toLowerCase() }])
  })
})

describe('a rule on a name', () => {
  it('keeps one budget with banFor, and says so once', () => {
    const rules = [{ ...ONE, banFor: '1h' }]
    const { spillway, passes, warnings } = setUp(rules)
    spillway.setRules(rules)
    expect([passes('mail', { caller: 'a' }), passes('mail', { caller: 'b' })]).toEqual([true, false])
    expect(warnings.filter((line) => line.includes('WARN_SPILLWAY_SHARED_BAN'))).toHaveLength(1)
    expect(setUp([{ ...rules[0], by: [] }]).warnings).toEqual([])
  })

  it('gives calls that lack its value one budget, and says so once', () => {
    const { admitted, passes, warnings } = setUp([{ ...ONE, by: 'arg.0.to' }])
    expect(admitted(3, 'mail', { args: [{}] })).toBe(1)
    expect(passes('mail', { args: [{ to: 'a' }] })).toBe(true)
    expect(warnings.filter((line) => line.includes('WARN_SPILLWAY_VALUE_MISSING'))).toHaveLength(1)
    expect(setUp([{ ...ONE, by: 'arg.0.to', ifMissing: 'skip' }]).admitted(3, 'mail')).toBe(3)
  })

  it('compares a list of addresses with the caller of a call that has no address', () => {
    const { passes } = setUp([{ kind: 'access', resource: 'mail', deny: ['10.0.0.0/8'] }])
    expect([passes('mail', { caller: '10.1.1.1' }), passes('mail', { caller: '11.1.1.1' })]).toEqual([false, true])
  })

  it.each([
    '10.0.0.0/33',
    '10.0.0.256',
    '10.0.0.*',
    '10.0/800',
    '2001:db8::/129',
    '10.0.0.1 - 10.0.0.9',
    '10.0.0.0/255.0.0.0',
    '10.0.0.1, 10.0.0.2',
    '2001:db8::1-2001:db8::9',
    'bad.example.com',
  ])('keeps a list of addresses in force beside the slip %s, and names it', (slip) => {
    const { passes, warnings } = setUp([{ kind: 'access', resource: '/*', deny: ['203.0.113.0/24', slip] }])
    const from = (ip) => passes('GET /', { request: requestWith({ ip }) })
    expect([from('203.0.113.7'), from('198.51.100.1')]).toEqual([false, true])
    expect(warnings[0]).toContain(`'${slip}', which is not an address`)
  })

  it.each(['10.0.0.1-10.0.0.9', '10.0.0.0/255.0.0.0', '10.0.0.1, 10.0.0.2'])('names the lone slip %s', (slip) => {
    expect(setUp([{ kind: 'access', resource: '*', deny: [slip] }]).warnings[0]).toContain(`'${slip}', which is not`)
  })

  it('denies both the names and the addresses of a list that has both', () => {
    const { passes } = setUp([{ kind: 'access', resource: 'mail', deny: ['billing', '10.0.0.1'] }])
    const from = (ip, caller?) => passes('mail', { caller, request: requestWith({ ip }) })
    expect([from('10.0.0.1'), from('10.0.0.2', 'billing'), from(undefined, '10.0.0.1')]).toEqual([false, false, false])
    expect([from('10.0.0.2', 'search'), from(undefined)]).toEqual([true, true])
  })

  it('allows only the callers of a list of both names and addresses, and says so', () => {
    const { passes, warnings } = setUp([{ kind: 'access', resource: 'mail', allow: ['billing', '10.0.0.1'] }])
    expect(passes('mail', { request: requestWith({ ip: '10.0.0.1' }) })).toBe(false)
    expect(warnings).toEqual([expect.stringContaining('WARN_SPILLWAY_MIXED_LIST')])
  })
})

it.each([
  ['“/admin/*”', 'curly quote'],
  ['‘*’', 'curly quote'],
  ['/admin/users, /x', 'is a list'],
  ['${PREFIX}/admin', 'variable'],
  ['https://shop.example/admin', 'is a URL'],
])('says why the resource %s matches no request', (resource, cause) => {
  const { warnings } = setUp([{ kind: 'access', resource, allow: ['10.0.0.0/8'] }])
  expect(warnings).toEqual([expect.stringMatching(`${cause}.*WARN_SPILLWAY_MISTYPED_RESOURCE`)])
})

it('takes a URL as the name of a service that it calls', () => {
  expect(setUp([{ ...ONE, resource: 'https://prices.example' }]).warnings).toEqual([])
})

it('logs one line for a reload that changes something', () => {
  const named = (name, limit = 1) => ({ ...ONE, name, limit })
  const { spillway, warnings } = setUp([named('same'), named('edited'), named('gone')])
  const rules = [named('same'), named('edited', 2), named('new')]
  spillway.setRules(rules)
  spillway.setRules(rules)
  expect(warnings).toEqual([expect.stringMatching(/added .new.; changed .edited.; removed .gone.$/)])
})

it('warns a worker once that it has no store, unless its limits are local', () => {
  const warn = jest.fn()
  const options = { limit: 1, window: '1m', logger: { warn, error: warn } } as const
  const env = jest.replaceProperty(process, 'env', { ...process.env, NODE_APP_INSTANCE: '1' })
  createLimiter({ ...options, local: true })
  expect(setUp([{ ...ONE, local: true }]).warnings).toEqual([])
  expect(warn).not.toHaveBeenCalled()
  createLimiter(options)
  createLimiter(options)
  env.restore()
  expect(warn.mock.calls).toEqual([[expect.stringContaining('WARN_SPILLWAY_NO_STORE')]])
})
