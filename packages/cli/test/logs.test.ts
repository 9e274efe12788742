import { hash } from 'node:crypto'
import { dirname } from 'node:path'
import { gzipSync } from 'node:zlib'
import { combined, file, perClient, pino, replay, rulesFile, spillway, START, times } from './support'

const masked = (text) => `sha256:${hash('sha256', text).slice(0, 12)}`
const keysOf = ({ topClients }) => topClients.map(({ key }) => key)
const ONE_AT_A_TIME = { kind: 'concurrency', resource: '*', limit: 1 }

describe('formats', () => {
  const ALB_REST = '- - arn:aws:elasticloadbalancing:eu-west-1:1:targetgroup/web/1 "Root=1-2-3" "-" "-" 0'
  const caddyRequest = {
    remote_ip: '192.0.2.1',
    method: 'GET',
    uri: '/users/7?q=1',
    headers: { 'User-Agent': ['a "b"'] },
  }
  const CLF = '[31/Jan/2027:12:00:00 +0000] "GET /users/7?q=1 HTTP/1.1" 200 5'

  // Each tells of the same request, which arrived at the start.
  test.each([
    ['combined, with the escapes of Apache', `192.0.2.1 - - ${CLF} "-" "a \\"b\\""`],
    ['combined, with the escapes of nginx', `192.0.2.1 - - ${CLF} "-" "a \\x22b\\x22"`],
    ['vhost_combined, and a user with a space', `shop.example:443 192.0.2.1 - ada l ${CLF} "-" "a \\"b\\""`],
    ['another zone', `192.0.2.1 - - ${CLF.replace('12:00:00 +0000', '06:30:00 -0530')} "-" "a \\"b\\""`],
    ['nginx, which logs the end', `192.0.2.1 - - ${CLF.replace('00:00 ', '00:02 ')} "-" "a \\"b\\"" rt=2.400`],
    [
      'pino-http',
      pino({ request: 'GET /users/7?q=1', ip: '::ffff:192.0.2.1', tookMs: 2500, headers: { 'user-agent': 'a "b"' } }),
    ],
    ['Caddy', JSON.stringify({ ts: START / 1000 + 2.5, request: caddyRequest, duration: 2.5, status: 200 })],
    [
      'JSON of nginx',
      '{"time_iso8601":"2027-01-31T13:00:02+01:00","remote_addr":"192.0.2.1","request":"GET /users/7?q=1 HTTP/2.0",' +
        '"status":"200","request_time":"2.400","http_user_agent":"a \\"b\\"","http_x_forwarded_for":""}',
    ],
    [
      'an Application Load Balancer',
      'h2 2027-01-31T12:01:00.000000Z app/web/1 192.0.2.1:2817 10.0.0.1:80 0.000 -1 -1 504 - 34 366 ' +
        `"GET https://shop.example:443/users/7?q=1 HTTP/2.0" "a \\x22b\\x22" ${ALB_REST} 2027-01-31T12:00:00.000000Z "forward" "-" "-" "new"`,
    ],
    [
      'a Classic Load Balancer',
      '2027-01-31T12:00:00.000000Z web 192.0.2.1:2817 10.0.0.1:80 0.000073 2.5 0.000057 200 200 0 29 ' +
        '"GET http://shop.example:80/users/7?q=1 HTTP/1.1" "a \\x22b\\x22" - -',
    ],
  ])('%s', async (_format, line) => {
    const rules = ['ip', 'param.id', 'query.q', 'header.user-agent'].map((by) =>
      perClient(0, { name: by, resource: 'GET /users/:id', by, dryRun: true, reveal: true }),
    )
    const report = await replay([line], rules)
    expect(report).toMatchObject({ requests: 1, skipped: 0, firstRequest: new Date(START).toISOString(), notes: [] })
    expect(report.rules.flatMap(keysOf)).toEqual(['192.0.2.1', '7', '1', 'a "b"'])
  })

  test('IPv6 clients count by network, with or without a port', async () => {
    const balancer = `http 2027-01-31T12:00:00Z app/web/1 2001:db8:0:2::9:443 - 0 0 0 200 200 1 1 "GET http://a:80/ HTTP/1.1" "-"`
    const log = [combined({ ip: '2001:DB8:0:1::1' }), balancer]
    expect((await replay(log, [perClient(1)])).rules[0].topClients).toEqual([{ key: '2001:db8::/56', refused: 1 }])
    expect((await replay(log, [perClient(1)], '--ipv6-prefix', '64')).refused).toBe(0)
  })

  test(`a request counts once, whatever else its handler logs, with pino-http or Fastify`, async () => {
    const req = { method: 'GET', url: '/', remoteAddress: '192.0.2.1' }
    const others = [
      { req, msg: 'found the user' },
      { req, msg: 'incoming request' },
      { res: { statusCode: 200 }, responseTime: 1 },
    ]
    const log = [pino(), ...others.map((entry) => JSON.stringify({ time: START, ...entry }))]
    expect(await replay(log, [])).toMatchObject({ requests: 2, skipped: 2 })
  })

  test.each([START / 1000, START, START * 1e3, START * 1e6, `${START / 1000}.000`, '2027-01-31 12:00:00'])(
    '--field names the fields of any JSON, whose time may be %s',
    async (at) => {
      const line = JSON.stringify({ at, 'http.verb': 'post', http: undefined, to: { path: '/a' }, who: 7, took: 1500 })
      const fields = ['start=at', 'method=http.verb', 'url=to.path', 'user.org.id=who', 'duration=took:us']
      const rules = [perClient(2, { resource: 'POST /a', by: 'user.org.id' }), { ...ONE_AT_A_TIME, by: 'user.org.id' }]
      const report = await replay([line, line], rules, ...fields.flatMap((field) => ['--field', field]))
      expect(report.firstRequest).toBe(new Date(START).toISOString())
      expect(report.rules.map(keysOf)).toEqual([[], [masked('7')]])
    },
  )

  test('--field names the extra fields of a combined line by place or by label', async () => {
    const log = times(2, () => combined({ extra: ' "shop.example" key="a b" 2500000' }))
    const rules = [perClient(1, { by: ['header.host', 'header.x-key'], reveal: true, dryRun: true }), ONE_AT_A_TIME]
    const fields = ['header.Host=1', 'header.x-key=key', 'duration=3:us'].flatMap((field) => ['--field', field])
    const report = await replay(log, rules, ...fields)
    expect(report.rules.map(keysOf)).toEqual([['shop.example|a b'], ['192.0.2.1']])
    // Apache logs when a request began.
    expect(report.firstRequest).toBe(new Date(START).toISOString())
  })

  test('the report says when it has taken a bare number for the duration', async () => {
    const report = await replay(
      times(2, () => combined({ extra: ' 0.250' })),
      [ONE_AT_A_TIME],
    )
    expect(report).toMatchObject({ refused: 1, notes: [expect.stringContaining('read as the duration in seconds')] })
  })

  test.each([
    ['colour=a', 'there is no field "colour"'],
    ['duration=took', 'give the unit'],
    ['ip', 'NAME=SOURCE'],
  ])('--field %s is refused', async (field, message) => {
    await expect(replay([pino()], [], '--field', field)).rejects.toThrow(message)
  })

  test.each(['time', 'start', 'request', 'method', 'url', 'status'])(
    '--field %s is refused for a combined log, unless some lines are JSON',
    async (name) => {
      const flags = ['--field', `${name}=at`]
      await expect(replay([combined()], [], ...flags)).rejects.toThrow(`--field ${name} works only for JSON logs`)
      const at = { request: 'GET / HTTP/1.1', method: 'GET', url: '/', status: 200 }[name] ?? START
      expect((await replay([combined(), pino({ at })], [], ...flags)).requests).toBe(2)
    },
  )

  test('--field is refused for the log of a load balancer', async () => {
    const line = `http 2027-01-31T12:00:00Z app/web/1 192.0.2.1:443 - 0 0 0 200 200 1 1 "GET http://a:80/ HTTP/1.1" "-"`
    await expect(replay([line], [], '--field', 'ip=1')).rejects.toThrow('--field ip works only for JSON, common and')
  })

  test.each([
    ['url=original', 'GET /original'],
    ['method=verb', 'PUT /rewritten'],
  ])('--field %s takes precedence over a logged request line', async (field, resource) => {
    const line = JSON.stringify({ time: START, request: 'GET /rewritten HTTP/1.1', original: '/original', verb: 'PUT' })
    const report = await replay([line], [{ kind: 'rate', resource, limit: 0, window: '1m' }], '--field', field)
    expect(report.refused).toBe(1)
  })
})

describe('files', () => {
  const LINES = times(6, (i) => combined({ at: i * 20 }))
  const TEXT = `${LINES.join('\n')}\n`
  const RULES = [perClient(2)]
  const summary = async (args, options) => {
    const { stdout } = await spillway(['replay', ...args, '--rules', rulesFile(RULES), '--json'], options)
    return { ...JSON.parse(stdout), file: undefined }
  }

  test.each([
    ['a byte order mark and CRLF', () => summary([file(`\ufeff${TEXT.replaceAll('\n', '\r\n')}`)])],
    ['CR alone, blank lines and no last line break', () => summary([file(LINES.join('\r\r'))])],
    ['colours', () => summary([file(LINES.map((line) => `\u001b[32m${line}\u001b[0m`))])],
    ['gzip, under any name', () => summary([file(gzipSync(TEXT))])],
    [
      'several files, newest first',
      () => summary([file(LINES.slice(3)), file(gzipSync(LINES.slice(0, 3).join('\n')))]),
    ],
    ['several servers', () => summary([0, 1].map((server) => file(LINES.filter((_, i) => i % 2 === server))))],
    ['standard input, in pieces', () => summary([], { input: TEXT.replaceAll('\n', '\r\n').match(/[^]{1,7}/g) })],
    ['gzip on standard input', () => summary(['-'], { input: [...gzipSync(TEXT)].map((byte) => [byte]) })],
  ])('%s: the result is that of one clean file', async (_title, variant) => {
    const clean = await summary([file(TEXT)])
    expect(clean).toMatchObject({ requests: 6, refused: 2 })
    expect(await variant()).toEqual(clean)
  })

  test('lines of one second keep their order, and others are sorted', async () => {
    const log = [60, 0, 0, 0].map((at, i) => combined({ at, ip: `192.0.2.${9 - i}` }))
    expect(keysOf((await replay(log, [perClient(1, { by: undefined, window: '1h' })])).rules[0])).toEqual([
      '192.0.2.7',
      '192.0.2.6',
      '192.0.2.9',
    ])
  })

  test('a log that is too long and too shuffled to sort in memory gives the result of the sorted one', async () => {
    // Long paths make for small blocks, and so for more runs than are merged at once.
    const request = `GET /${'a'.repeat(30_000)}`
    const lines = times(2_600, (i) => combined({ at: i, ip: `192.0.2.${i % 3}`, request }))
    const shuffled = lines.map((_, i) => lines[(i * 1_009) % lines.length])
    const [sorted, result] = [await replay(lines, [perClient(15)]), await replay(shuffled, [perClient(15)])]
    expect(sorted.refused).toBeGreaterThan(500)
    expect(result.rules).toEqual(sorted.rules)
  })

  test('lines that cannot be read are counted and shown by example', async () => {
    const junk = '192.0.2.1 - - [31/Jan/2027:12:00:00 +0000] "\\x16\\x03\\x01" 400 0 "-" "-"'
    const cutLate = combined().slice(0, -3)
    const cutEarly = combined().slice(0, 50)
    const path = file([
      cutLate,
      cutEarly,
      junk,
      combined().replace('Jan', 'Foo'),
      '\0'.repeat(2 ** 21),
      ...times(4, () => '{"a":'),
    ])
    const report = await replay(path, [])
    expect(report).toMatchObject({ requests: 1, skipped: 8 })
    expect(
      report.skippedLines.map(({ reason, count, examples }) => [reason, count, examples.map(({ line }) => line)]),
    ).toEqual([
      ['are in no known format, or cut short', 5, [2, 6, 7]],
      ['have no HTTP request', 1, [3]],
      ['have no valid time', 1, [4]],
      ['are longer than 1 MiB', 1, [5]],
    ])
    expect(report.skippedLines[0].examples[0]).toEqual({ file: path, line: 2, text: cutEarly })
  })

  test('examples show no credentials', async () => {
    const bad = [
      pino({ headers: { authorization: 'hunter2', cookie: ['x', 'hunter2'] } }).slice(0, -9),
      combined({ request: 'GET /?token=hunter2', extra: ' "hunter2"' }).replace('Jan', 'Foo'),
      'Authorization: Bearer hunter2',
      'Error: connect ECONNREFUSED postgres://app:hunter2@db:5432/x',
      combined({ request: 'GET /reset/hunter2' }).replace('Jan', 'Foo'),
      '{"msg":"Wrong PIN","pin":987654}',
    ]
    for (const line of bad) {
      const report = await replay([combined(), line], [])
      expect([report.skipped, JSON.stringify(report)]).toEqual([1, expect.not.stringMatching(/hunter2|987654/)])
    }
  })

  test(`a combined line may have morgan's ISO time`, async () => {
    const line = combined().replace(/\[.*?\]/, '[2027-01-31T12:00:00.250Z]')
    expect(await replay([line], [])).toMatchObject({ skipped: 0, firstRequest: '2027-01-31T12:00:00.250Z' })
  })

  test.each([
    [
      'another format',
      () => file('GET / 200 1.2 ms\n'),
      /has no line that can be read[^]*nginx[^]*JSON[^]*Load Bal[^]*Line 1/,
    ],
    ['UTF-16', () => file(Buffer.from(`\ufeff${TEXT}`, 'utf16le')), /in UTF-8/],
    ['gzip that is cut short', () => file(gzipSync(TEXT).subarray(0, -12)), /gzip is damaged or cut short/],
    ['a folder', () => dirname(file('')), /is a folder/],
    ['a missing file', () => 'no-such.log', /no-such.log cannot be read/],
  ])('%s is an error, even beside a good file', async (_title, path, message) => {
    const result = await spillway(['replay', file(TEXT), path(), '--rules', rulesFile(RULES)])
    expect(result).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(message) })
  })

  test('an empty file is an error only by itself', async () => {
    expect((await summary([file(''), file(TEXT)])).notes).toEqual([expect.stringContaining('is empty')])
    await expect(replay(file(''), RULES)).rejects.toThrow(/The log is empty[^]*nginx/)
  })

  test('a terminal gets a progress bar, and is not waited on for input', async () => {
    const args = ['replay', file(TEXT), '--rules', rulesFile(RULES)]
    expect((await spillway(args, { isTTY: true })).stderr).toMatch(/Reading \[[^]*Replaying \[/)
    expect((await spillway(args)).stderr).toBe('')
    expect((await spillway(['suggest'], { isTTY: true })).stderr).toContain('Name an access log')
  })
})
