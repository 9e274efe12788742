import { ConfigError, parseRules, Spillway } from '@spillway/core'
import { setUp, thrownBy } from './set-up'

const rate = { kind: 'rate', resource: 'r', limit: 1, window: '1s' }
const concurrency = { kind: 'concurrency', resource: 'r', limit: 1 }
const breaker = { kind: 'breaker', resource: 'r' }
const access = { kind: 'access', resource: 'r' }

describe('a bad rule', () => {
  it.each([
    [null, 'INVALID_OPTION', 'rules[0]: null is not an object'],
    [{ ...rate, kind: 'flow' }, 'INVALID_OPTION', `kind: 'flow' is not one of 'rate', 'concurrency'`],
    [{ ...rate, limit: undefined }, 'MISSING_OPTION', 'limit: it is missing or undefined. Give a finite number'],
    [{ ...rate, limit: '' }, 'INVALID_OPTION', `limit: '' is not a finite number of at least 0`],
    [{ ...rate, limit: -1 }, 'INVALID_OPTION', 'limit: -1 is not'],
    [
      { ...rate, window: 60 },
      'INVALID_OPTION',
      `window: 60 is not a duration of at least 1 ms with its unit, such as '500ms'`,
    ],
    [{ ...rate, windowMs: 60 }, 'UNKNOWN_OPTION', 'windowMs: there is no such option (its value is 60). Use window'],
    [{ ...rate, dryrun: true }, 'UNKNOWN_OPTION', 'Did you mean dryRun?'],
    [{ ...rate, by: 'headers.key' }, 'INVALID_OPTION', `by: 'headers.key' is not ip, caller, resource, header.NAME`],
    [{ ...rate, by: 'param.id' }, 'CONFLICTING_OPTIONS', `'param.id' needs a route with :id in it`],
    [{ ...rate, resource: 'FETCH /a' }, 'INVALID_OPTION', 'FETCH is not an HTTP method'],
    [{ ...rate, resource: { regex: '(' } }, 'INVALID_OPTION', `resource: { regex: '(' } cannot be matched`],
    [{ ...rate, resource: /a/ }, 'INVALID_OPTION', `resource`],
    [
      { ...rate, burst: 2 },
      'CONFLICTING_OPTIONS',
      `burst: 2 has no effect on a sliding-window. Set algorithm: 'token-bucket'`,
    ],
    [
      { ...rate, algorithm: 'token-bucket', reserve: 2 },
      'CONFLICTING_OPTIONS',
      'reserve: 2 is more than the bucket holds',
    ],
    [{ ...rate, coldFactor: 2 }, 'CONFLICTING_OPTIONS', 'coldFactor: it needs warmUp'],
    [{ ...rate, related: 'w', banFor: '1m' }, 'CONFLICTING_OPTIONS', 'banFor: it cannot be used with related'],
    [{ ...rate, entrance: '*' }, 'CONFLICTING_OPTIONS', `'*' is not an entrance`],
    [{ ...rate, overrides: { a: 1 } }, 'CONFLICTING_OPTIONS', 'overrides: they need by'],
    [{ ...rate, by: 'caller', overrides: { a: 'x' } }, 'INVALID_OPTION', `overrides.a: 'x' is not`],
    [{ ...rate, by: 'caller', overrides: { constructor: 1 } }, 'INVALID_OPTION', `'constructor' cannot be a key`],
    [{ ...rate, by: 'arg.0', overrides: { constructor: 1 } }, 'INVALID_OPTION', `'constructor' cannot be a key`],
    [{ ...rate, by: 'caller', overrides: new Map([['a', 1]]) }, 'INVALID_OPTION', 'Give a plain object'],
    [{ ...rate, by: 'arg.0', overrides: { 'sha256:abc': 1 } }, 'INVALID_OPTION', 'Give all 64 hex digits'],
    [{ ...concurrency, maxQueue: 5 }, 'CONFLICTING_OPTIONS', 'maxQueue: it needs maxWait'],
    [{ ...concurrency, window: '1s' }, 'UNKNOWN_OPTION', 'window: there is no such option'],
    [breaker, 'MISSING_OPTION', 'give one of maxErrorRatio, maxErrors, maxSlowRatio'],
    [{ ...breaker, maxErrors: 1, maxErrorRatio: 0.5 }, 'CONFLICTING_OPTIONS', 'Write a rule for each'],
    [{ ...breaker, maxErrorRatio: 50 }, 'INVALID_OPTION', '50 is not a finite number from 0 to 1'],
    [{ ...breaker, maxSlowRatio: 0.5 }, 'MISSING_OPTION', 'slowerThan: maxSlowRatio needs it'],
    [{ ...breaker, maxErrors: 1, exempt: ['FETCH /a'] }, 'INVALID_OPTION', 'exempt[0]'],
    [{ ...access, allow: [], deny: [] }, 'CONFLICTING_OPTIONS', 'deny: it cannot be used with allow'],
    [{ ...access, by: 'ip', deny: ['10.0.0.0/33'] }, 'INVALID_OPTION', `deny[0]: '10.0.0.0/33' is not an address`],
    [{ ...access, by: ['ip'], deny: ['10.0.0'] }, 'INVALID_OPTION', `deny[0]: '10.0.0' is not an address`],
    [{ kind: 'system' }, 'MISSING_OPTION', 'give at least one of'],
  ])('%j is refused with its field and the fix', (rule, code, message) => {
    const error = thrownBy(() => new Spillway({ rules: [rule] }))
    expect(error).toBeInstanceOf(ConfigError)
    expect(error.code).toBe(`ERR_SPILLWAY_${code}`)
    expect(error.message).toContain(message)
  })

  it('is listed with all the others', () => {
    const { issues } = thrownBy(() =>
      parseRules([
        { ...rate, name: 'a', limit: 'x', window: 1 },
        { ...rate, name: 'a' },
      ]),
    )
    expect(issues.map(({ path }) => path.join('.'))).toEqual(['rules.0.limit', 'rules.0.window', 'rules.1.name'])
    expect(issues[2].code).toBe('ERR_SPILLWAY_DUPLICATE_NAME')
  })

  it('leaves the rules in force as they were', () => {
    const { spillway, admitted } = setUp([rate])
    expect(() => spillway.setRules([{ ...rate, limit: 9 }, breaker])).toThrow(ConfigError)
    expect(admitted(9, 'r')).toBe(1)
  })
})

describe('validation', () => {
  it('forgives what files and environment variables do to values', () => {
    const given = {
      kind: ' Rate',
      resource: 404,
      limit: ' 1e2 ',
      window: '1 Minute',
      by: 'Header.X-Key',
      dryRun: 'TRUE',
    }
    expect(parseRules([given])).toEqual([
      { kind: 'rate', resource: '404', limit: 100, window: '1 minute', by: 'header.x-key', dryRun: true },
    ])
  })

  it('keeps a rule from later changes to the object that was given', () => {
    const rule = { ...access, allow: ['a'] }
    const { spillway, passes } = setUp([rule])
    rule.allow.push('b')
    spillway.watchCallTree()()
    expect(passes('r', { caller: 'b' })).toBe(false)
  })

  it('refuses more than 50,000 rules', () => {
    expect(thrownBy(() => parseRules(Array(50_001).fill(rate))).code).toBe('ERR_SPILLWAY_TOO_LARGE')
  })

  it.each([
    [{ rule: [] }, 'Did you mean rules?'],
    [{ store: {} }, 'is not a Spillway store'],
    [{ logger: { warn() {} } }, 'is not a logger with warn and error methods'],
  ])('refuses the engine options %j', (options, message) => {
    expect(() => new Spillway(options)).toThrow(message)
  })
})
