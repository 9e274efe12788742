import { ConfigError, fromSentinel, parseRules } from '@spillway/core'
import { requestWith, setUp, thrownBy } from '../engine/set-up'

const ENTITY = { id: 1, app: 'shop', ip: '10.0.0.5', port: 8719, gmtCreate: 1.7e12, gmtModified: 1.7e12 }
const perSecond = { kind: 'rate', resource: 'r', limit: 10, window: '1s', local: true }

describe('flow rules', () => {
  it.each([
    [{}, perSecond],
    [{ limitApp: ' ' }, perSecond],
    [{ limitApp: 'billing' }, { ...perSecond, caller: 'billing' }],
    [
      { strategy: 1, refResource: 'POST:/orders' },
      { ...perSecond, related: 'POST /orders' },
    ],
    [
      { strategy: 2, refResource: 'checkout' },
      { ...perSecond, entrance: 'checkout' },
    ],
    [{ controlBehavior: 1 }, { ...perSecond, warmUp: '10s' }],
    [{ controlBehavior: 2 }, { ...perSecond, algorithm: 'leaky-bucket', maxWait: '500ms' }],
    [
      { controlBehavior: 3, warmUpPeriodSec: 60, maxQueueingTimeMs: 2000 },
      { ...perSecond, algorithm: 'leaky-bucket', maxWait: '2s', warmUp: '1m' },
    ],
    [
      { grade: 0, controlBehavior: 2 },
      { kind: 'concurrency', resource: 'r', limit: 10, local: true },
    ],
    [
      { clusterMode: true, clusterConfig: { flowId: 7, thresholdType: 1 } },
      { ...perSecond, local: undefined },
    ],
    [
      { clusterMode: true, clusterConfig: { flowId: 7, thresholdType: 1, windowIntervalMs: 5000 } },
      { kind: 'rate', resource: 'r', limit: 50, window: '5s' },
    ],
  ])('translates %j', (fields, rule) => {
    expect(fromSentinel({ flow: [{ resource: 'r', count: 10, ...fields }] })).toEqual([rule])
  })

  it(`reads the dashboard's entities, nulls, and numbers written as text`, () => {
    const stored = { ...ENTITY, resource: 'r', limitApp: 'default', grade: '1', count: '10.0', strategy: '0' }
    const idle = { refResource: null, clusterMode: 'false', clusterConfig: { thresholdType: 0 } }
    expect(fromSentinel({ flow: [{ ...stored, ...idle }], degrade: null })).toEqual([perSecond])
  })

  it('gives a related regex rule the one count of the other resource', () => {
    const flow = [{ resource: 'read.*', regex: true, count: 1, strategy: 1, refResource: 'write' }]
    const { passes } = setUp(fromSentinel({ flow }))
    expect([passes('readA'), passes('write'), passes('readA'), passes('readB')]).toEqual([true, true, false, false])
  })
})

describe('resource names', () => {
  const limited = (rule) => {
    const { passes } = setUp(fromSentinel({ flow: [{ count: 0, ...rule }] }))
    return (name) => !passes(name)
  }

  it.each([
    ['GET:/users/{id}', 'GET /users/:id'],
    ['GET:/users/:id', 'GET /users/:id'],
    ['/users/{user-id}/orders/', '/users/:user_id/orders'],
    ['/static/**', '/static/*'],
    ['/files/{*path}', '/files/*'],
    ['/', '/'],
    ['com.shop.Orders:find(java.lang.Long)', 'com.shop.Orders:find(java.lang.Long)'],
  ])('%s becomes %s', (resource, ours) => {
    expect(fromSentinel({ flow: [{ resource, count: 1 }] })[0].resource).toBe(ours)
  })

  it.each([
    ['GET:/years/{year:\\d{4}}', ['GET /years/2024'], ['GET /years/24', 'POST /years/2024']],
    ['/a/**/b/*.htm?', ['GET /a/b/x.html', 'PUT /a/1/2/b/.htmx'], ['GET /a/b/c/x.html', 'GET /a/b/xxhtml']],
    ['/shops/*/items', ['GET /shops/1/items'], ['GET /shops/1/2/items']],
    ['/files/{name}.json', ['GET /files/a.json'], ['GET /files/a.xml']],
    ['POST:/jobs:cancel', ['POST /jobs:cancel'], ['POST /jobs:start']],
    ['select /*+ hint */ 1', ['select /*+ hint */ 1'], ['select /']],
  ])('%s matches what it matches in Spring', (resource, matching, others) => {
    expect([...matching, ...others].filter(limited({ resource }))).toEqual(matching)
  })

  it('reads the method at the start of a regex', () => {
    const names = ['GET /api/a', 'POST /api/a', 'PUT /api/a']
    expect(names.filter(limited({ resource: '^(GET|POST):/api/.*', regex: true }))).toEqual(names.slice(0, 2))
    expect(names.filter(limited({ resource: 'PUT:/api/.*', regex: true }))).toEqual(names.slice(2))
  })
})

describe('degrade rules', () => {
  const breaker = { kind: 'breaker', resource: 'r', minCalls: 5, window: '1s', openFor: '30s' }
  const onFirstError = { grade: 2, count: 0, minRequestAmount: 1, timeWindow: 5 }

  it.each([
    [{ count: 199.6 }, { maxSlowRatio: 1, slowerThan: '200ms' }],
    [{ grade: 1, count: 0.5, slowRatioThreshold: 1 }, { maxErrorRatio: 0.5 }],
    [
      { grade: 2, count: 3, minRequestAmount: 2, statIntervalMs: 60000 },
      { maxErrors: 3, minCalls: 2, window: '1m' },
    ],
  ])('translates %j', (fields, ours) => {
    const degrade = [{ ...ENTITY, resource: 'r', limitApp: 'default', timeWindow: 30, ...fields }]
    expect(fromSentinel({ degrade })).toEqual([{ ...breaker, ...ours }])
  })

  it('gives each resource of a regex its own breaker', () => {
    const { fail, passes } = setUp(fromSentinel({ degrade: [{ resource: 'db.*', regex: true, ...onFirstError }] }))
    fail('db1')
    expect([passes('db1'), passes('db2')]).toEqual([false, true])
  })

  it('gives a default breaker to each resource that has none of its own', () => {
    const degrade = [
      { resource: '*', ...onFirstError },
      { resource: 'own', ...onFirstError, count: 5 },
    ]
    const { fail, passes } = setUp(fromSentinel({ degrade }))
    fail('a')
    fail('own')
    expect([passes('a'), passes('b'), passes('own')]).toEqual([false, true, true])
  })
})

describe('param rules', () => {
  const param = (fields) =>
    fromSentinel({ param: [{ ...ENTITY, rule: { resource: 'r', paramIdx: 0, count: 2, ...fields } }] })
  const byArgument = { resource: 'r', by: 'arg.0', ifMissing: 'skip', limit: 2, local: true }

  it.each([
    [
      { count: 2.9, durationInSec: 60 },
      { kind: 'rate', algorithm: 'token-bucket', window: '1m' },
    ],
    [
      { grade: 0, paramIdx: -1 },
      { kind: 'concurrency', by: 'arg.-1' },
    ],
    [{ controlBehavior: 2 }, { kind: 'rate', algorithm: 'leaky-bucket', window: '1s', maxWait: '0ms' }],
    [
      { burstCount: 3, paramFlowItemList: [{ object: 'vip', classType: 'java.lang.String', count: 10 }] },
      { kind: 'rate', algorithm: 'token-bucket', window: '1s', burst: 5, overrides: { vip: { limit: 10, burst: 13 } } },
    ],
    [
      { clusterMode: true, clusterConfig: { thresholdType: 1 } },
      { kind: 'rate', window: '1s', local: undefined },
    ],
  ])('translates %j from inside its wrapper', (fields, ours) => {
    expect(param(fields)).toEqual([{ ...byArgument, ...ours }])
  })

  it.each([
    ['+007', 'int', 7],
    ['9007199254740993', 'java.lang.Long', 9007199254740993n],
    ['1.50', 'double', 1.5],
    ['TRUE', 'boolean', true],
    ['xyz', 'char', 'x'],
    ['007', undefined, '007'],
  ])('reads the item %s as Java reads a %s', (object, classType, argument) => {
    const { admitted } = setUp(param({ paramFlowItemList: [{ object, classType, count: 4 }] }))
    expect(admitted(9, 'r', { args: [argument] })).toBe(4)
  })

  it('refuses a count of 0 even with a burst', () => {
    expect(setUp(param({ count: 0, burstCount: 5 })).passes('r', { args: ['a'] })).toBe(false)
  })

  it('gives each resource of a regex its own values', () => {
    const { admitted } = setUp(param({ resource: 'r.', regex: true }))
    expect(['r1', 'r2', 'r1'].map((resource) => admitted(3, resource, { args: ['a'] }))).toEqual([2, 2, 0])
  })
})

describe('authority and system rules', () => {
  it('translates white and black lists', () => {
    const authority = [
      { ...ENTITY, rule: { resource: 'r', limitApp: 'a, b,', strategy: 0 } },
      { resource: 'r.*', regex: true, limitApp: 'c', strategy: 1 },
    ]
    expect(fromSentinel({ authority })).toEqual([
      { kind: 'access', resource: 'r', allow: ['a', 'b'] },
      { kind: 'access', resource: { regex: 'r.*' }, deny: ['c'] },
    ])
  })

  it('takes the lowest of each threshold over several system rules', () => {
    const off = { qps: -1, maxThread: -1, avgRt: -1, highestSystemLoad: -1, highestCpuUsage: -1 }
    const system = [
      { ...ENTITY, ...off, qps: 100, avgRt: 50 },
      { ...off, qps: 80, highestCpuUsage: 0.8 },
      { qps: 90, maxThread: 0, highestSystemLoad: 4 },
    ]
    expect(fromSentinel({ system })).toEqual([
      { kind: 'system', maxRate: 80, maxConcurrency: 0, maxResponseTime: '50ms', maxCpu: 0.8, maxLoad: 4 },
    ])
  })
})

describe('gateway rules', () => {
  const gateway = (fields) => fromSentinel({ gateway: [{ resource: 'route1', count: 2, ...fields }] })

  it.each([
    [{}, '1s'],
    [{ intervalSec: 30 }, '30s'],
    [{ ...ENTITY, interval: 2, intervalUnit: 1 }, '2m'],
    [{ interval: 1, intervalUnit: 3, intervalSec: 86400 }, '1d'],
  ])('reads the interval of %j', (fields, window) => {
    expect(gateway(fields)).toEqual([
      { kind: 'rate', resource: 'route1', algorithm: 'token-bucket', limit: 2, window, local: true },
    ])
  })

  it.each([
    [{ parseStrategy: 0 }, 'ip'],
    [{ parseStrategy: 1, pattern: '', matchStrategy: 2 }, 'header.host'],
    [{ parseStrategy: 2, fieldName: 'X-Key', index: 0 }, 'header.x-key'],
    [{ parseStrategy: 3, fieldName: 'id' }, 'query.id'],
    [{ parseStrategy: 4, fieldName: 'sid' }, 'cookie.sid'],
  ])('counts by %j', (paramItem, by) => {
    expect(gateway({ paramItem })).toMatchObject([{ by, ifMissing: 'skip' }])
  })

  it('translates a burst, a queue and concurrency', () => {
    expect(gateway({ burst: 3 })).toMatchObject([{ limit: 2, burst: 5 }])
    expect(gateway({ controlBehavior: 2 })).toMatchObject([{ algorithm: 'leaky-bucket', maxWait: '500ms' }])
    expect(gateway({ grade: 0 })).toMatchObject([{ kind: 'concurrency', limit: 2 }])
  })

  it('limits only the value that an exact pattern names', () => {
    const { admitted } = setUp(gateway({ paramItem: { parseStrategy: 3, fieldName: 'plan', pattern: 'free' } }))
    const withPlan = (plan) => admitted(5, 'route1', { request: requestWith({ ip: '192.0.2.1', query: { plan } }) })
    expect(['free', 'paid', undefined].map(withPlan)).toEqual([2, 5, 5])
  })

  it('gives the paths of an API group one budget', () => {
    const predicateItems = [
      { pattern: '/a.b' },
      { pattern: '/docs/**', matchStrategy: 1 },
      { pattern: '^/v\\d/.*$', matchStrategy: 2 },
    ]
    const apiGroups = [{ ...ENTITY, apiName: 'shop', predicateItems }]
    const { passes } = setUp(fromSentinel({ apiGroups, gateway: [{ resource: 'shop', resourceMode: 1, count: 3 }] }))
    const names = ['GET /a.b', 'POST /docs', 'GET /v1/x', 'GET /docs/a/b', 'GET /axb', 'GET /docsx', 'shop']
    expect(names.filter((name) => !passes(name))).toEqual(['GET /docs/a/b'])
  })

  it('takes a prefix with no wildcard for a prefix', () => {
    const apiGroups = [{ apiName: 'shop', predicateItems: [{ pattern: '/shop/', matchStrategy: 1 }] }]
    const rules = fromSentinel({ apiGroups, gateway: [{ resource: 'shop', resourceMode: 1, count: 3 }] })
    expect(rules).toMatchObject([{ resource: '/shop/*' }])
  })
})

describe('what cannot be translated', () => {
  const cluster = { clusterMode: true, clusterConfig: { thresholdType: 1 } }
  const item = (object, classType, count) => ({ object, classType, count })
  const BASES = {
    flow: { resource: 'r', count: 1 },
    degrade: { resource: 'r', count: 1, timeWindow: 1 },
    param: { resource: 'r', count: 1, paramIdx: 0 },
    authority: { resource: 'r', limitApp: 'a' },
    system: {},
    gateway: { resource: 'r', count: 1 },
    apiGroups: { apiName: 'r' },
  }

  it.each([
    ['flow', { count: undefined }, 'MISSING_OPTION', 'count'],
    ['flow', { count: -1 }, 'INVALID_OPTION', 'count'],
    ['flow', { cuont: 1 }, 'UNKNOWN_OPTION', 'cuont'],
    ['flow', { controlBehavior: 4 }, 'INVALID_OPTION', 'controlBehavior'],
    ['flow', { strategy: 1 }, 'MISSING_OPTION', 'refResource'],
    ['flow', { resource: '*' }, 'UNSUPPORTED_RULE', 'resource'],
    ['flow', { resource: '(?!admin).*', regex: true }, 'UNSUPPORTED_RULE', ''],
    ['flow', { resource: '/users/\\{id\\}', regex: true }, 'UNSUPPORTED_RULE', 'resource'],
    ['flow', { controlBehavior: 1, warmUpPeriodSec: 0 }, 'UNSUPPORTED_RULE', ''],
    ['flow', { strategy: 2, refResource: 'sentinel_spring_web_context' }, 'UNSUPPORTED_RULE', 'refResource'],
    ['flow', { strategy: 2, refResource: 'a', limitApp: 'b' }, 'UNSUPPORTED_RULE', 'limitApp'],
    ['flow', { strategy: 1, refResource: 'a', controlBehavior: 2 }, 'UNSUPPORTED_RULE', 'strategy'],
    ['flow', { limitApp: 'other', controlBehavior: 2 }, 'UNSUPPORTED_RULE', 'limitApp'],
    ['flow', { clusterMode: true }, 'UNSUPPORTED_RULE', 'clusterConfig.thresholdType'],
    ['flow', { ...cluster, limitApp: 'a' }, 'UNSUPPORTED_RULE', 'clusterMode'],
    ['degrade', { grade: 1, count: 50 }, 'UNSUPPORTED_RULE', ''],
    ['degrade', { timeWindow: 0 }, 'INVALID_OPTION', 'timeWindow'],
    ['param', { resource: 'GET:/users/{id}' }, 'UNSUPPORTED_RULE', 'paramIdx'],
    ['param', { controlBehavior: 1 }, 'UNSUPPORTED_RULE', 'controlBehavior'],
    ['param', { ...cluster, burstCount: 1 }, 'UNSUPPORTED_RULE', 'clusterMode'],
    ['param', { paramFlowItemList: [item('x', 'int', 1)] }, 'INVALID_OPTION', 'paramFlowItemList.0.object'],
    [
      'param',
      { paramFlowItemList: [item('7', 'int', 1), item('7', '', 2)] },
      'UNSUPPORTED_RULE',
      'paramFlowItemList.1',
    ],
    ['param', { paramFlowItemList: [item('constructor', '', 1)] }, 'UNSUPPORTED_RULE', ''],
    ['param', { regex: true, paramFlowItemList: [item('7', 'int', 1)] }, 'UNSUPPORTED_RULE', 'paramFlowItemList'],
    ['authority', { limitApp: ' , ' }, 'MISSING_OPTION', 'limitApp'],
    ['authority', { strategy: 2 }, 'INVALID_OPTION', 'strategy'],
    ['system', { qps: -1 }, 'MISSING_OPTION', ''],
    ['system', { highestCpuUsage: 80 }, 'INVALID_OPTION', 'highestCpuUsage'],
    ['gateway', { resourceMode: 1 }, 'INVALID_OPTION', 'resource'],
    ['gateway', { interval: 2, intervalSec: 1 }, 'CONFLICTING_OPTIONS', 'intervalSec'],
    ['gateway', { paramItem: { parseStrategy: 2 } }, 'MISSING_OPTION', 'paramItem.fieldName'],
    ['gateway', { paramItem: { pattern: '10.', matchStrategy: 1 } }, 'UNSUPPORTED_RULE', 'paramItem.matchStrategy'],
    ['apiGroups', {}, 'MISSING_OPTION', 'predicateItems'],
    [
      'apiGroups',
      { predicateItems: [{ pattern: '.*', matchStrategy: 2 }] },
      'UNSUPPORTED_RULE',
      'predicateItems.0.pattern',
    ],
  ])('%s %j is an error that names the rule', (list, fields, code, field) => {
    const rule = { ...BASES[list], ...fields }
    const error = thrownBy(() => fromSentinel({ [list]: [rule] }))
    expect(error).toBeInstanceOf(ConfigError)
    expect(error.issues.map(({ code, path }) => [code, path.slice(2).join('.')])).toEqual([
      [`ERR_SPILLWAY_${code}`, field],
    ])
    expect(error.message).toContain(`${list}[0]`)
    if (list !== 'system') expect(error.message).toContain(`for '${(rule.resource ?? rule.apiName).slice(0, 7)}`)
  })

  it('lists every bad rule at once, with the way to each', () => {
    const error = thrownBy(() =>
      fromSentinel({ flow: [BASES.flow, 'r'], param: [{ ...ENTITY, rule: { resource: 'hot', count: 1 } }] }),
    )
    expect(error.issues.map(({ path }) => path)).toEqual([
      ['param', 0, 'rule', 'paramIdx'],
      ['flow', 1],
    ])
  })

  it('refuses a list that it does not know, and a bare list', () => {
    expect(() => fromSentinel({ flows: [] })).toThrow('Did you mean flow?')
    expect(() => fromSentinel([BASES.flow])).toThrow(ConfigError)
  })

  it('gives plain data that survives a trip through JSON', () => {
    const { flow, degrade, param, authority, gateway } = BASES
    const rules = fromSentinel({
      flow: [flow],
      degrade: [degrade],
      param: [param],
      authority: [authority],
      gateway: [gateway],
    })
    expect(rules).toHaveLength(5)
    expect(parseRules(JSON.parse(JSON.stringify(rules)))).toStrictEqual(rules)
  })
})

describe('limitApp', () => {
  const translate = (limitApp, more = {}) => fromSentinel({ flow: [{ resource: 'r', count: 1, limitApp, ...more }] })

  it.each(['DEFAULT', 'Default', 'Other', ' OTHER '])('is refused as ambiguous when it is %j', (limitApp) => {
    expect(() => translate(limitApp)).toThrow(/flow\[0].limitApp: .* is ambiguous: .* only in letter case/)
  })

  it('is the same keyword with spaces round it', () => {
    expect(() => translate(' other ', { controlBehavior: 2 })).toThrow(/all other callers in one queue/)
  })

  it(`keeps the letter case of a caller's name`, () => {
    expect(translate('Others')).toMatchObject([{ caller: 'Others' }])
  })
})

it('refuses default breakers whose exemptions would multiply past the limit', () => {
  const breakers = (resourceOf) =>
    Array.from({ length: 400 }, (_, i) => ({ resource: resourceOf(i), count: 1, timeWindow: 1 }))
  const degrade = [...breakers(() => '*'), ...breakers((i) => `r${i}`)]
  expect(() => fromSentinel({ degrade })).toThrow(/400 breakers for \* that each exempt 400 resources/)
})

it('refuses an item with more digits than a whole number can have', () => {
  const paramFlowItemList = [{ object: '9'.repeat(101), classType: 'long', count: 1 }]
  expect(() => fromSentinel({ param: [{ resource: 'r', count: 1, paramIdx: 0, paramFlowItemList }] })).toThrow(
    /is not a valid long/,
  )
})
