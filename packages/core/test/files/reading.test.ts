import { truncateSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { ConfigError, fileSource, fromSentinel, loadRules, ManualClock, Spillway } from '@spillway/core'
import { formatRules, parseRuleText } from '@spillway/core/internal'
import { rate, SAMPLE, tempFile, tempFolder, thrownBy, yamlOf } from './set-up'

const parse = (text) => parseRuleText(text, 'rules.yaml')
const refusalOf = (text) => thrownBy(() => parse(text))

describe('what a file may look like', () => {
  const sample = parse(SAMPLE)
  const json = JSON.stringify({ version: 1, rules: sample }, null, '\t')

  test('the sample reads as it is written', async () => {
    const rules = await loadRules(pathToFileURL(tempFile(SAMPLE)))
    expect(rules).toHaveLength(8)
    expect(rules[1]).toEqual({ ...rate(50, 'GET /products/:id'), window: '1s', by: 'param.id', overrides: { 42: 500 } })
  })

  test.each([
    ['a BOM', `\ufeff${SAMPLE}`],
    ['CRLF', SAMPLE.replaceAll('\n', '\r\n')],
    ['no last line break', SAMPLE.trimEnd()],
    ['document marks and a version', `---\nversion: 1\n${SAMPLE}...\n`],
    ['a closing ---', `${SAMPLE}---\n`],
    ['quoted numbers', `version: '1'\n${SAMPLE.replace(/(limit|Ratio|Calls): ([\d.]+)/g, '$1: "$2"')}`],
    ['other spellings of numbers', SAMPLE.replace('100', '1e2').replace('0.5', '.50').replace('200', '0200')],
    ['units and choices in capitals', SAMPLE.replace('500ms', '500MS').replace('rate', 'Rate')],
    ['the list alone', SAMPLE.replace('rules:\n', '')],
    ['JSON with tabs', json],
    ['JSON with a BOM and CRLF', `\ufeff${json.replaceAll('\n', '\r\n')}`],
    [
      'JSON on one line, with escaped slashes',
      JSON.stringify({ $schema: 'a.json', rules: sample }).replaceAll('/', '\\/'),
    ],
    ['the layout of formatRules', formatRules(sample)],
  ])('a file with %s reads as the clean one does', async (_, text) => {
    expect(await loadRules(tempFile(text))).toEqual(sample)
    expect(parse(text)).toEqual(sample)
  })

  test('the letter case of a method or a header name makes no other rule', () => {
    const labelOf = (fields) =>
      new Spillway({
        clock: new ManualClock(),
        rules: parse(`- { kind: rate, limit: 1, window: 1m, ${fields} }`),
      }).rules()[0].label
    expect(labelOf('resource: post /a, by: header.X-Api-Key')).toBe(labelOf('resource: POST /a, by: header.x-api-key'))
  })

  test('anchors, aliases and merges are followed', () => {
    const text = `rules:\n  - &base { kind: rate, resource: a, limit: &n 5, window: 1m }\n  - { <<: *base, resource: b }\n`
    expect(parse(text)).toEqual([rate(5, 'a'), rate(5, 'b')])
  })

  const IDS = [
    '007',
    '7',
    '1e3',
    '0x1F',
    '0o17',
    '1.10',
    '+49301234',
    '9007199254740993',
    '-0',
    '.inf',
    'NO',
    'True',
    '2024-01-02',
    '12:30',
  ]

  test.each(IDS)('the id %s is not changed, as a name, a listed value or a key', (id) => {
    const [access, limit] = parse(`
      - { kind: access, resource: a, name: ${id}, deny: [${id}] }
      - { kind: rate, resource: a, limit: 1, window: 1m, by: caller, overrides: { ${id}: 5 } }`)
    expect([access.name, access.deny, limit.overrides]).toEqual([id, [id], { [id]: 5 }])
  })

  test('a long id in JSON keeps its last digits, and denies that caller alone', () => {
    const rules = parse('{ "rules": [{ "kind": "access", "resource": "a", "deny": [1234567890123456789] }] }')
    const spillway = new Spillway({ rules, clock: new ManualClock(), logger: { warn() {}, error() {} } })
    expect(spillway.enter('a', { caller: '1234567890123456789' }).blocked).toBeDefined()
    expect(spillway.enter('a', { caller: '1234567890123456800' }).blocked).toBeUndefined()
  })
})

describe(`Sentinel's JSON`, () => {
  const lists = {
    flow: [
      { resource: 'a', limitApp: 'default', grade: 1, count: 10, strategy: 0 },
      { resource: 'b', count: 1 },
    ],
    degrade: [{ resource: 'a', grade: 1, count: 0.5, timeWindow: 10 }],
    param: [{ app: 'shop', rule: { resource: 'a', paramIdx: 0, count: 5 } }],
    authority: [{ resource: 'a', limitApp: 'web', strategy: 0 }],
    system: [{ qps: 100, avgRt: -1 }],
    gateway: [{ resource: 'a', count: 5, intervalSec: 2 }],
  }

  test('lists under their names are translated', () => {
    expect(parse(JSON.stringify(lists).replace('"count":10', '"count":10.0'))).toEqual(fromSentinel(lists))
  })

  test.each(Object.keys(lists))('a bare list of %s rules is known by its fields', (name) => {
    expect(parse(JSON.stringify(lists[name]))).toEqual(fromSentinel({ [name]: lists[name] }))
  })

  test('a bare list that could be of two kinds is refused', () => {
    expect(refusalOf(JSON.stringify([...lists.flow, ...lists.degrade])).message).toMatch(
      /flow or degrade rules. Say which/,
    )
  })

  test('errors give their line, under a name or not', () => {
    const list = '[\n{"resource": "a", "count": 1},\n{"resource": "b",\n"count": -1}]'
    for (const text of [list, `{"flow": ${list}}`]) {
      expect(refusalOf(text).issues).toMatchObject([{ location: 'rules.yaml:4', path: ['flow', 1, 'count'] }])
    }
  })
})

describe('errors', () => {
  test.each(['\n', '\r\n'])('all come at once, in order, each with its file, line, field and fix (%j)', (lineBreak) => {
    const lines = [
      'rules:',
      '  - kind: rate',
      '    resource: /a',
      '    windw: 1m',
      '    limit: many',
      '',
      '  - { kind: breaker, name: x, resource: a, maxErrors: 1, openFor: 30 }',
      '  - kind: access',
      '    name: x',
      '    resource: /admin',
      '    by: ip',
      '    allow:',
      '      - 10.0.0.1',
      '      - 10.0.0.300',
      'verison: 1',
    ]
    const error = refusalOf(lines.join(lineBreak))
    expect(error).toBeInstanceOf(ConfigError)
    expect(error.message.split('\n  ').slice(1)).toEqual([
      expect.stringMatching(/^rules.yaml:2: rules\[0].window: it is missing/),
      expect.stringMatching(/^rules.yaml:4: rules\[0].windw: .* Did you mean window\?/),
      expect.stringMatching(/^rules.yaml:5: rules\[0].limit: 'many' is not a finite number/),
      expect.stringMatching(/^rules.yaml:7: rules\[1].openFor: 30 is not a duration.* with its unit/),
      expect.stringMatching(/^rules.yaml:9: rules\[2].name: 'x' is also the name of rules\[1]/),
      expect.stringMatching(/^rules.yaml:14: rules\[2].allow\[1]: '10.0.0.300' is not an address/),
      expect.stringMatching(/^rules.yaml:15: verison: .* Did you mean version\?/),
    ])
  })

  test.each([
    ['', /rules.yaml: it is empty. To have no rules, write rules: \[]/],
    ['# nothing yet\n', /it is empty/],
    ['rules:\n', /rules.yaml:1: rules: null is not a list of rules, or \[] for none/],
    ['{}', /rules: it is missing/],
    ['hello', /one value, not as rules/],
    ['```yaml\nrules: []\n```\n', /Remove the ``` lines/],
    ['// exported\n{\n  "rules": []\n}', /Start a comment with #/],
    ['// exported\n[]', /Start a comment with #/],
    ['version:\u00a01\nrules: []\n', /no-break spaces/],
    ['rules:\n  - kind: rate\n    resource: *\n', /rules.yaml:3: .*resource: '\*'/],
    ['rules:\n\t- kind: rate\n', /rules.yaml:2: .*Indent with spaces/],
    [`${yamlOf(1)}    limit: 2\n`, /rules.yaml:6: duplicated.* Give each key once/],
    ['{"rules": [], "rules": []}', /duplicated/],
    ['{"rules": [{"kind": "rate"', /check that the file is complete/],
    ['- { kind: access, resource: { regex: "\\d+" }, deny: [a] }', /single quotes around text that has a backslash/],
    ['- { kind: rate, resource: a, window: 1m, limit: 1,000 }', /rules\[0].000: there is no such option/],
    ['- { kind: rate, resource: a, window: 1m, limit: 1, by: caller, overrides: { NULL: 5 } }', /null without quotes/],
    ['- !!js/function "x"', /unknown scalar tag/],
    [`${yamlOf(1)}---\n${yamlOf(2)}`, /several documents/],
  ])('%j is refused with its cause', (text, message) => {
    expect(refusalOf(text)).toMatchObject({ name: 'ConfigError', message: expect.stringMatching(message) })
  })

  test('a later format version is refused, and nothing else in it is judged', () => {
    expect(refusalOf('policies: []\nversion: 2\n').message).toBe(
      'Invalid rules: rules.yaml:2: version: this release reads version 1, not 2. Upgrade @spillway/core.',
    )
  })

  test('a syntax error does not quote the lines around it, which may hold secrets', () => {
    expect(refusalOf('- kind: access\n  allow: [s3cret, "open\n').message).not.toContain('s3cret')
  })

  test('a missing file, a folder and another encoding each say so', async () => {
    await expect(loadRules(join(tempFolder(), 'gone.yaml'))).rejects.toThrow(/gone.yaml: .*ENOENT.*fix the path/)
    await expect(loadRules(tempFolder())).rejects.toThrow(/it is not a file/)
    for (const bytes of [
      Buffer.from(`\ufeff${SAMPLE}`, 'utf16le'),
      Buffer.from(SAMPLE, 'utf16le'),
      Buffer.from(`# é\n${SAMPLE}`, 'latin1'),
    ]) {
      await expect(loadRules(tempFile(bytes))).rejects.toThrow(/Save it as UTF-8/)
    }
  })

  test('a path that is not one is a ConfigError', async () => {
    expect(() => fileSource(undefined)).toThrow(/path: it is missing/)
    await expect(loadRules('')).rejects.toThrow(ConfigError)
  })
})

describe('limits', () => {
  const tooLarge = (message) => ({ code: 'ERR_SPILLWAY_TOO_LARGE', message: expect.stringMatching(message) })
  const aliased = (count) => `rules:\n- &r { kind: system, maxRate: 1 }\n${'- *r\n'.repeat(count - 1)}`

  test('8 MiB are read, and a larger file is refused unread', async () => {
    const text = 'rules: []\n#'.padEnd(8 * 2 ** 20, 'x')
    const path = tempFile(text)
    expect(await loadRules(path)).toEqual([])
    expect(refusalOf(`${text}x`)).toMatchObject(tooLarge(/8 MiB/))
    truncateSync(path, 64 * 2 ** 20)
    await expect(loadRules(path)).rejects.toMatchObject(tooLarge(/8 MiB/))
  })

  test('50,000 rules are read, and one more is refused', () => {
    expect(parse(aliased(50_000))).toHaveLength(50_000)
    expect(refusalOf(aliased(50_001))).toMatchObject(tooLarge(/50001 rules/))
    expect(refusalOf(`[${'{ count: 1 },'.repeat(50_001)}]`)).toMatchObject(tooLarge(/50001 rules/))
  })

  test('10,000 rules of twelve fields are read', () => {
    const fields = {
      by: 'ip',
      algorithm: 'token-bucket',
      burst: 9,
      reserve: 1,
      maxWait: '1s',
      local: true,
      dryRun: true,
    }
    const rules = Array.from({ length: 10_000 }, (_, i) => ({ ...rate(5, `GET /a${i}/:id`), name: `r${i}`, ...fields }))
    expect(parse(JSON.stringify({ rules }, null, 2))).toHaveLength(10_000)
  })

  // The bracket at the end is a syntax error, which a parser would report.
  test.each(['1,', '{},', ':,', '-\n', 'a: b\n', '---\n', '...\n'])('a flood of %j is refused unparsed', (unit) => {
    expect(refusalOf(`${unit.repeat(300_001)}[`)).toMatchObject(tooLarge(/more than 300000 commas/))
  })

  test(`the search for faults in Sentinel's rules stops at 1,000`, () => {
    expect(refusalOf(`[${'{ resource: a, count: x },'.repeat(5_000)}]`).issues).toHaveLength(1_000)
  })

  test.each(['[', '{a: ', '- '])('endless nesting of %j is refused', (opening) => {
    expect(refusalOf(opening.repeat(100_000))).toMatchObject(tooLarge(/nested more than 20 deep/))
  })

  test.each([
    [
      'that multiply',
      Array.from({ length: 30 }, (_, i) => `a${i}: &a${i} [${i ? `*a${i - 1}, `.repeat(9) : 1}]`).join('\n'),
    ],
    ['that repeat a long text', `a: &a ${'x'.repeat(100_000)}\nb: [${'*a, '.repeat(100)}]`],
    ['that hold themselves', 'rules: &a [*a]'],
  ])('aliases %s are refused before they are followed', (_, text) => {
    expect(refusalOf(text)).toMatchObject(tooLarge(/aliases expanded/))
  })
})

describe('regexes', () => {
  const withRegex = (regex) => `- { kind: access, resource: { regex: '${regex}' }, allow: [nobody] }`

  // A backtracking engine would need longer than the age of the universe for each of these misses.
  test.each(['/(a+)+', '/(a|aa)*', '/(.*a){20}', '/([a-z]+/?)*'])(
    '%s decides on a long path that nearly matches',
    (regex) => {
      const spillway = new Spillway({
        rules: parse(withRegex(regex)),
        clock: new ManualClock(),
        logger: { warn() {}, error() {} },
      })
      const path = `GET /${'a'.repeat(8_000)}`
      expect(spillway.enter(`${path}!`).blocked).toBeUndefined()
      expect(spillway.enter(path).blocked).toMatchObject({ kind: 'access' })
    },
  )

  test.each(['(a)\\1', '(?=a)a', '(a{100}){100}', '[a-z]{1000}[0-9]{1000}', '('])(
    '%s is refused when it is read',
    (regex) => {
      expect(refusalOf(withRegex(regex)).message).toMatch(/rules.yaml:1: rules\[0].resource: .* cannot be matched/)
    },
  )
})
