import { readFileSync } from 'node:fs'
import { combined, file, perClient, pino, replay, rulesFile, spillway, times } from './support'

const refusals = ({ rules }) => rules.map(({ refused }) => refused)

test('each rule tells how many requests and which clients it refused, and when', async () => {
  const log = [
    ...times(5, (i) => combined({ at: 10 + i, request: 'GET /api/a' })),
    ...times(3, () => combined({ at: 100, ip: '192.0.2.2', request: 'HEAD /API/b/' })),
    combined({ request: 'GET /other' }),
  ]
  const report = await replay(log, [perClient(2, { resource: '/api/*' })])
  expect(report).toMatchObject({ requests: 9, skipped: 0, admitted: 5, refused: 4, failed: 0 })
  const [rule] = report.rules
  expect(rule).toMatchObject({ name: 'cap', matched: 8, refused: 4, clientsRefused: 2 })
  expect(rule).toMatchObject({ firstRefusal: '2027-01-31T12:00:12.000Z', lastRefusal: '2027-01-31T12:01:40.000Z' })
  expect(rule.topClients).toEqual([
    { key: '192.0.2.1', refused: 3 },
    { key: '192.0.2.2', refused: 1 },
  ])
  expect(report.timeline).toEqual({ start: '2027-01-31T12:00:00.000Z', stepMs: 1000 })
  expect(Object.entries(rule.refusedOverTime).filter(([, count]) => count)).toEqual([
    ['12', 1],
    ['13', 1],
    ['14', 1],
    ['100', 1],
  ])
})

test('a dry run beside the rule in force is reported, and refuses nothing', async () => {
  const log = times(6, () => combined())
  const report = await replay(log, [perClient(5), perClient(2, { dryRun: true })])
  expect(report).toMatchObject({ admitted: 5, refused: 1, dryRunRefused: 3 })
  expect(report.rules.map(({ name, refused }) => [name, refused])).toEqual([
    ['cap', 1],
    ['cap #2', 4],
  ])
})

test('a logged status is the outcome, and a client that left earns no refund', async () => {
  const attempts = (status) => times(4, (at) => combined({ at, status, request: 'POST /login' }))
  const refusedOf = async (status) =>
    (await replay([...attempts(status), combined()], [perClient(2, { count: 'failures', resource: '/login' })])).refused
  expect([await refusedOf(200), await refusedOf(401), await refusedOf(499), await refusedOf('-')]).toEqual([0, 2, 2, 2])
})

test('calls that still queue when the log ends get their answers', async () => {
  const log = times(4, () => pino({ tookMs: 3_600_000 }))
  const report = await replay(log, [{ kind: 'concurrency', resource: '*', limit: 1, maxWait: '150m' }])
  expect(report).toMatchObject({ admitted: 3, refused: 1, refusedOverTime: [1] })
})

test('plans, units and periods go by the fields and the dates of the log', async () => {
  const quota = (plan, limit) => ({
    kind: 'rate',
    name: 'monthly',
    resource: '*',
    plan,
    unit: 'tokens',
    limit,
    period: 'month',
    by: 'user.id',
  })
  const call = (hours, id, tier) => pino({ atMs: hours * 3_600_000, account: { id, tier }, used: 60 })
  // The month ends after twelve hours.
  const log = [
    call(0, 1, 'free'),
    call(1, 1, 'free'),
    call(13, 1, 'free'),
    ...times(4, (i) => call(i, 2, 'pro')),
    call(0, 3, 'gold'),
  ]
  const fields = ['plan=account.tier', 'user.id=account.id', 'cost.tokens=used'].flatMap((field) => ['--field', field])
  const report = await replay(log, [quota('free', 100), quota('pro', 200)], ...fields)
  expect(report).toMatchObject({
    admitted: 5,
    refused: 2,
    failed: 1,
    notes: [expect.stringContaining('no rule lists their plan')],
  })
  expect(report.rules).toMatchObject([
    { plan: 'free', matched: 3, refused: 1 },
    { plan: 'pro', matched: 4, refused: 1 },
  ])
})

test('--field gives callers, bodies and the cost of a request', async () => {
  const log = ['Ada@example.com', 'ada@example.com '].map((email) => pino({ email, from: 'billing', weight: 3 }))
  const rules = [
    perClient(5, { name: 'a', by: 'body.email', dryRun: true }),
    perClient(5, { name: 'b', by: undefined, caller: 'billing', dryRun: true }),
    perClient(5, { name: 'c', by: undefined, caller: 'search', dryRun: true }),
  ]
  const fields = ['body.email=email', 'caller=from', 'cost.requests=weight'].flatMap((field) => ['--field', field])
  const report = await replay(log, rules, ...fields)
  expect(report.rules.map(({ matched, refused }) => [matched, refused])).toEqual([
    [2, 1],
    [2, 1],
    [0, 0],
  ])
})

test('--route gives a rule by resource the routes of the app', async () => {
  const log = ['/users/1', '/users/2', '/users/me'].map((path) => combined({ request: `GET ${path}` }))
  const report = await replay(
    log,
    [perClient(1, { by: 'resource' })],
    '--route',
    '/users/me',
    '--route',
    'GET /users/:id',
  )
  expect(report.rules[0].topClients).toEqual([{ key: 'GET /users/:id', refused: 1 }])
})

test('--proxies finds the client, and without it a note says that it is needed', async () => {
  const log = [1, 2, 2].map((n, i) => combined({ ip: '10.0.0.1', extra: ` "6.6.6.${i}, 192.0.2.${n}"` }))
  const behind = await replay(log, [perClient(1)], '--proxies', '1')
  expect(behind).toMatchObject({ notes: [], rules: [{ topClients: [{ key: '192.0.2.2', refused: 1 }] }] })
  expect(await replay(log, [perClient(1)])).toMatchObject({ refused: 2, notes: [expect.stringContaining('--proxies')] })
  expect((await replay([combined()], [perClient(1)], '--proxies', '1')).notes).toEqual([
    expect.stringContaining('no X-Forwarded-For'),
  ])
})

test('--spread keeps steady traffic in whole seconds from looking like bursts', async () => {
  const log = times(60, (i) => combined({ at: Math.floor(i / 6) }))
  const rules = [perClient(10, { window: '1s', algorithm: 'token-bucket', burst: 2 })]
  const bunched = await replay(log, rules)
  expect(bunched.refused).toBeGreaterThan(0)
  expect(bunched.rules[0].caveats).toEqual([expect.stringContaining('--spread')])
  expect(await replay(log, rules, '--spread')).toMatchObject({ admitted: 60, rules: [{ caveats: [] }] })
})

test.each([
  [perClient(0, { by: 'header.x-api-key' }), '--field header.x-api-key='],
  [perClient(0, { by: ['ip', 'user.id'] }), '--field user.id='],
  [perClient(0, { by: 'cookie.session' }), 'cookie.session'],
  [perClient(0, { by: 'query.key' }), 'query.key'],
  [perClient(0, { by: 'resource' }), '--route'],
  [perClient(0, { by: 'arg.0' }), 'arg.0'],
  [perClient(0, { plan: 'default' }), '--field plan='],
  [perClient(0, { unit: 'tokens' }), '--field cost.tokens='],
  [perClient(0, { resource: 'api' }), `"api" is a name`],
  [perClient(0, { resource: { regex: 'db\\..+' } }), 'matches no path'],
  [{ kind: 'access', resource: '*', allow: ['billing'] }, '--field caller='],
  [{ kind: 'concurrency', resource: '*', limit: 0 }, '--field duration='],
  [{ kind: 'breaker', resource: '*', maxSlowRatio: 0.1, slowerThan: '1s' }, '--field duration='],
  [{ kind: 'system', maxEventLoopDelay: '20ms' }, 'load of the process'],
])('a rule that the log cannot feed says so, and leaves the others alone: %j', async (rule, reason) => {
  const report = await replay(
    times(3, () => combined()),
    [rule, perClient(2, { name: 'other' })],
  )
  expect(report.rules[0]).toMatchObject({
    notReplayed: expect.stringContaining(reason),
    matched: null,
    clientsRefused: null,
  })
  expect(refusals(report)).toEqual([null, 1])
})

test('hidden values and host names do not pass for one client', async () => {
  const hidden = times(2, () => pino({ headers: { authorization: '[Redacted]' } }))
  expect(refusals(await replay(hidden, [perClient(1, { by: 'header.authorization' })]))).toEqual([null])
  const named = times(2, (i) => combined({ ip: `host${i}.example` }))
  expect(refusals(await replay(named, [perClient(1)]))).toEqual([null])
  expect((await replay([...named, combined()], [perClient(1)])).rules[0].caveats).toEqual([
    expect.stringContaining('2 requests had no IP'),
  ])
})

test('--against tells what changes, for calls that queue too', async () => {
  const log = [
    ...times(3, () => pino({ tookMs: 100 })),
    ...times(2, () => pino({ ip: '192.0.2.2', request: 'GET /b' })),
  ]
  const slots = { kind: 'concurrency', name: 'slots', resource: '/', limit: 1 }
  const old = rulesFile([{ ...slots, maxWait: '50ms' }])
  const rules = [{ ...slots, maxWait: '150ms' }, perClient(0, { resource: '/b' })]
  const { against } = await replay(log, rules, '--against', old)
  expect(against).toMatchObject({
    refused: 2,
    newlyRefused: { requests: 2, clients: 1, topClients: [{ key: '192.0.2.2', refused: 2 }] },
    newlyAdmitted: { requests: 1, clients: 1, topClients: [{ key: '192.0.2.1', refused: 1 }] },
  })
  const { stdout } = await spillway(['replay', file(log), '--rules', rulesFile(rules), '--against', old])
  expect(stdout).toMatch(/slots +2 +1 +-1\n +cap +- +2 +\+2\n +All rules in force +2 +3 +\+1/)
})

test('past 100,000 refused clients their number is an estimate, and the worst is still found', async () => {
  const log = times(130_000, (i) =>
    combined({ ip: i % 100 === 0 ? '192.0.2.1' : `10.${i >> 16}.${(i >> 8) & 255}.${i & 255}` }),
  )
  const [rule] = (await replay(log, [perClient(0)])).rules
  expect(rule).toMatchObject({ refused: 130_000, approximate: true })
  expect(rule.topClients[0]).toEqual({ key: '192.0.2.1', refused: 1_300 })
  expect(rule.clientsRefused / 128_701).toBeCloseTo(1, 1)
})

describe('output', () => {
  const HOSTILE = '<script>alert(1)</script>\u001b[2J\u009b\u202e\n'

  async function outputsOf(log, rules) {
    const page = file('', 'report.html')
    const args = ['replay', file(log), '--rules', rulesFile(rules)]
    const [text, json] = [await spillway([...args, '--html', page]), await spillway([...args, '--json'])]
    return { text: text.stdout, json: json.stdout, html: readFileSync(page, 'utf8') }
  }

  test('text from a log or a rule stays text', async () => {
    const log = [pino({ request: `GET /${encodeURIComponent(HOSTILE)}` }), HOSTILE]
    const outputs = await outputsOf(log, [perClient(0, { name: '<b>', resource: '/:id', by: 'param.id' })])
    // eslint-disable-next-line no-control-regex
    for (const output of Object.values(outputs)) expect(output).not.toMatch(/[\u001b\u009b\u202e]/)
    expect(outputs.text).toContain('</script>\\u001b[2J\\u009b\\u202e\\u000a')
    expect(JSON.parse(outputs.json).rules[0].topClients[0].key).toBe(HOSTILE)
    expect(outputs.html).toContain('&lt;script&gt;alert(1)')
    expect(outputs.html).toContain('<h3>&lt;b&gt;</h3>')
    expect(outputs.html).not.toMatch(/<script|src=|href=|url\(/)
  })

  test('keys that may be credentials are masked, in the log and in the rules', async () => {
    const log = times(2, () => pino({ headers: { 'x-api-key': 'hunter2' } }))
    const outputs = await outputsOf(log, [perClient(9, { by: 'header.x-api-key', overrides: { hunter2: 1 } })])
    for (const output of Object.values(outputs)) {
      expect(output).toContain('sha256:f52fbd32b2b3')
      expect(output).not.toContain('hunter2')
    }
  })

  test('the page has a bar for each step with refusals', async () => {
    const { html } = await outputsOf(
      [0, 0, 0, 90].map((at) => combined({ at })),
      [perClient(1)],
    )
    const charts = html
      .split('<figure')
      .slice(1)
      .map((chart) => chart.match(/(?<=<title>2027-01-31 )[^<]+/g))
    expect(charts).toEqual([['12:00:00: 3', '12:01:30: 1'], ['12:00:00: 2'], ['12:00:00: 2']])
  })

  test('--html never replaces a log', async () => {
    const path = file([combined()])
    expect((await spillway(['replay', '--rules', rulesFile([]), '--html', path, path])).code).toBe(1)
    expect(readFileSync(path, 'utf8')).toBe(`${combined()}\n`)
  })
})
