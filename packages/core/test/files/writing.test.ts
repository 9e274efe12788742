import { execFileSync } from 'node:child_process'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { ConfigError, fileSource, loadRules, parseRules, VersionConflictError } from '@spillway/core'
import { formatRules, parseRuleText } from '@spillway/core/internal'
import * as fc from 'fast-check'
import { following, rate, SAMPLE, tempFile, tempFolder, yamlOf } from './set-up'

/** The text of a file after its rules have been changed through a source. */
async function edited(text, change, name = undefined) {
  const path = tempFile(text, name)
  const source = fileSource(path)
  const { rules, version } = await source.read()
  const wanted = change(JSON.parse(JSON.stringify(rules)))
  await source.write(wanted, { replaces: version })
  expect(await loadRules(path)).toEqual(parseRules(wanted))
  return fs.readFileSync(path, 'utf8')
}

const COMMENTED = `# Limits of the shop
version: 1
rules:
  # Agreed with the partners
  - kind: rate
    resource: /api/*
    limit: 100 # at peak
    window: 1m
    by: caller
    overrides:
      007: 1e3 # the big one

  # Until the migration
  - { kind: concurrency, resource: report, limit: 4 }
  # Staff only
  - kind: access
    resource: /admin/*
    by: ip
    allow:
      - 10.0.0.0/8 # office
      - 192.0.2.1 # VPN

# The end
...
`

describe('what a write keeps', () => {
  test('the same rules leave the text as it is', async () => {
    expect(await edited(COMMENTED, (rules) => rules)).toBe(COMMENTED)
    expect(await edited(SAMPLE, (rules) => rules)).toBe(SAMPLE)
  })

  test.each(['\n', '\r\n'])('a changed limit changes that number alone (%j)', async (lineBreak) => {
    const text = COMMENTED.replaceAll('\n', lineBreak)
    expect(await edited(text, (rules) => rules.with(0, { ...rules[0], limit: 250 }))).toBe(text.replace('100', '250'))
  })

  test('comments move with their rules and values, and go when those go', async () => {
    const text = await edited(COMMENTED, ([api, , admin]) => [{ ...admin, allow: ['192.0.2.1', '::1'] }, api, rate(1)])
    expect(text).toMatch(/^# Limits of the shop\n.*\nrules:\n {2}# Staff only\n {2}- kind: access/)
    expect(text).toMatch(/allow:\n {6}- 192.0.2.1 # VPN\n {6}- ::1\n {2}# Agreed with the partners\n {2}- kind: rate/)
    expect(text).not.toMatch(/office|migration/)
  })

  const SHARED = `rules:
  - &base { kind: rate, resource: a, limit: &n 5, window: 1m, by: caller }
  - { <<: *base, resource: b }
  - { kind: concurrency, resource: c, limit: *n }
`

  test('aliases stay while their anchors do', async () => {
    expect(await edited(SHARED, (rules) => rules.with(1, { ...rules[1], limit: 9 }))).toBe(
      SHARED.replace('resource: b', 'resource: b, limit: 9'),
    )
  })

  test.each([
    ['is changed', (rules) => rules.with(0, { ...rules[0], limit: 9 })],
    ['is removed', (rules) => rules.slice(1)],
    ['moves behind it', (rules) => rules.toReversed()],
    ['has a field that it drops', (rules) => rules.with(1, rate(5, 'b'))],
  ])('a rule keeps its values when the rule that it borrows from %s', async (_, change) => {
    expect(parseRuleText(await edited(SHARED, change), 'text')).toContainEqual({
      kind: 'concurrency',
      resource: 'c',
      limit: 5,
    })
  })

  const LAYOUTS = [
    `- kind: access # first\n  resource: >-\n    job\n  deny:\n  - "a" # one\n  - 'b'\n- &one\n  kind: concurrency\n  resource: b\n  limit: 1`,
    `rules: # all\n- {kind: access, resource: a, deny: [\n    a, # one\n    b  # two\n  ]}\n-\n  kind: concurrency\n  resource: b\n  limit: !!str 1\nversion: 1\n`,
    `{\n  "rules": [\n    { "kind": "access", "resource": "a", "deny": ["a","b",] }, # first\n    {"kind":"concurrency","resource":"b","limit":1}\n  ]\n}\n`,
    `---\nrules:\n    -   kind: access\n        resource: a\n        deny: &both\n            - a\n            - b\n    -   { kind: access, resource: b, deny: *both }\n`,
  ]

  test.each(LAYOUTS)('any layout takes any change, and keeps the comments of what stays (%#)', async (text) => {
    const comments = (it) => (it.match(/# \w+/g) ?? []).sort()
    const withFirst = (change) => (rules) => rules.with(0, change(rules[0]))
    for (const change of [
      (rules) => rules,
      (rules) => rules.toReversed(),
      (rules) => [rate(1), ...rules, rate(2)],
      withFirst((rule) => ({ ...rule, name: 'a, b' })),
      withFirst((rule) => ({ ...rule, resource: { regex: 'a\\d{2}' } })),
      withFirst((rule) => ({ ...rule, deny: ['c: d', ...rule.deny.toReversed()] })),
    ]) {
      expect(comments(await edited(text, change))).toEqual(comments(text))
    }
    const emptied = await edited(
      text,
      withFirst((rule) => ({ ...rule, deny: [] })),
    )
    expect(await edited(await edited(emptied, () => []), () => [rate(3)])).not.toMatch(/one|two|first/)
  })

  test('a byte order mark stays, and so does a comment after an opening bracket', async () => {
    const [one, two] = ['{ kind: concurrency, resource: a, limit: 1 }', '{ kind: concurrency, resource: b, limit: 2 }']
    const file = (first, second) => `\uFEFFrules: [ # all\n  ${first},\n  ${second}\n  ]\n`
    expect(await edited(file(one, two), (rules) => rules.toReversed())).toBe(file(two, one))
  })

  test('a list can be emptied and filled again', async () => {
    const emptied = await edited(`# Mine\n${yamlOf(1)}`, () => [])
    expect(await edited(emptied, () => [rate(2)])).toBe(
      '# Mine\nrules:\n  - kind: rate\n    resource: job\n    limit: 2\n    window: 1m\n',
    )
  })

  test('JSON stays JSON, with its other fields', async () => {
    const text = await edited('{ "$schema": "s.json", "rules": [] }', () => [rate(2)], 'rules.json')
    expect(JSON.parse(text)).toEqual({ $schema: 's.json', rules: [rate(2)] })
  })

  test('any text survives as a value and as a key, in any layout', async () => {
    const awkward = [
      '007',
      '1e3',
      'true',
      'null',
      '~',
      '<<',
      '*',
      '- a',
      'a: b',
      'a #b',
      '[a]',
      `'"`,
      'a\nb',
      '...',
      '1m',
      'NaN',
    ]
    const text = fc
      .oneof(fc.constantFrom(...awkward), fc.string({ unit: 'grapheme', minLength: 1 }))
      .filter((it) => it.trim())
    const rule = fc.oneof(
      fc.array(text, { maxLength: 3 }).map((deny) => ({ kind: 'access', resource: '/admin/*', deny })),
      fc.tuple(text, text, fc.double({ min: 0, max: 1e9, noNaN: true })).map(([caller, key, limit]) => ({
        ...rate(limit, 'a'),
        caller,
        by: 'caller',
        overrides: { [key]: limit },
      })),
    )
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(COMMENTED, SHARED, SAMPLE, ...LAYOUTS),
        fc.array(rule, { maxLength: 4 }),
        async (start, added) => {
          await edited(await edited(start, (rules) => [...added, ...rules.slice(1)]), (rules) => rules.toReversed())
          expect(parseRuleText(formatRules(added), 'text')).toEqual(parseRules(added))
        },
      ),
      { seed: 6, numRuns: 100 },
    )
  })

  test('a symlink stays one, permissions stay, and nothing is left beside the file', async () => {
    const path = tempFile(yamlOf(1))
    const link = join(tempFolder(), 'link.yaml')
    fs.chmodSync(path, 0o660)
    fs.symlinkSync(path, link)
    const reader = fs.openSync(path)
    const source = fileSource(link)
    await source.write([rate(2)], { replaces: (await source.read()).version })
    expect(await loadRules(path)).toEqual([rate(2)])
    expect(fs.statSync(path).mode & 0o777).toBe(0o660)
    expect(fs.readdirSync(dirname(path))).toEqual(['rules.yaml'])
    // Whoever was reading meanwhile gets the old file whole.
    expect(fs.readFileSync(reader, 'utf8')).toBe(yamlOf(1))
    fs.closeSync(reader)
  })
})

describe('versions', () => {
  test('a write is in force when it resolves, and can be rolled back from the history', async () => {
    const { source, spillway, limits } = await following(tempFile(yamlOf(1)))
    const first = await source.read()
    const second = await source.write([rate(2)], { replaces: first.version, note: 'sale' })
    expect([limits(), spillway.snapshot().rulesVersion]).toEqual([[2], second.version])
    const history = await source.history()
    expect(history).toEqual([
      { ...second, note: 'sale', savedAt: expect.any(Number) },
      { ...first, savedAt: expect.any(Number) },
    ])
    await source.write(history[1].rules, { replaces: second.version })
    expect(limits()).toEqual([1])
  })

  test('a file that was never written has no rules, and its history is bounded', async () => {
    const source = fileSource(join(tempFolder(), 'new.yaml'))
    let set = await source.read()
    expect([set.rules, await source.history()]).toEqual([[], []])
    for (let limit = 1; limit <= 22; limit++) set = await source.write([rate(limit)], { replaces: set.version })
    const limits = (await source.history()).map(({ rules }) => rules[0].limit)
    expect([limits.length, limits[0], limits.at(-1)]).toEqual([20, 22, 3])
  })

  test('of several editors who replace one version, exactly one succeeds', async () => {
    const path = tempFile(yamlOf(1))
    const { version } = await fileSource(path).read()
    const results = await Promise.allSettled(
      [2, 3, 4, 5, 6, 7].map((limit) => fileSource(path).write([rate(limit)], { replaces: version })),
    )
    const saved = results.filter(({ status }) => status === 'fulfilled').map(({ value }) => value.rules)
    expect(saved).toEqual([await loadRules(path)])
    expect(results.filter(({ reason }) => reason instanceof VersionConflictError)).toHaveLength(5)
    expect(fs.readdirSync(dirname(path))).toEqual(['rules.yaml'])
  })

  test('an edit by hand is not overwritten, nor is a deleted file read as no rules', async () => {
    const path = tempFile(yamlOf(1))
    const source = fileSource(path)
    const { version } = await source.read()
    fs.appendFileSync(path, '# mine\n')
    await expect(source.write([], { replaces: version })).rejects.toThrow(VersionConflictError)
    fs.rmSync(path)
    await expect(source.read()).rejects.toThrow(/ENOENT/)
  })

  test('a lock that a dead process left is taken over', async () => {
    const path = tempFile(yamlOf(1))
    fs.writeFileSync(`${path}.lock`, 'rules: [')
    fs.utimesSync(`${path}.lock`, 1, 1)
    const source = fileSource(path)
    await source.write([rate(2)], { replaces: (await source.read()).version })
    expect(await loadRules(path)).toEqual([rate(2)])
  })

  test.each([
    ['bad rules', yamlOf(1), [rate(-1)], /-1 is not/],
    ['a function', yamlOf(1), [{ ...rate(1), by: () => 'a' }], /a function cannot be saved/],
    [`Sentinel's file`, '[{ "resource": "a", "count": 1 }]', [], /cannot be written back/],
  ])('a write is refused for %s, and changes nothing', async (_, text, rules, message) => {
    const path = tempFile(text)
    const source = fileSource(path)
    const error = await source.write(rules, { replaces: (await source.read()).version }).catch((thrown) => thrown)
    expect(error).toBeInstanceOf(ConfigError)
    expect(error.message).toMatch(message)
    expect(fs.readFileSync(path, 'utf8')).toBe(text)
  })
})

it('leaves a file whole when the disk takes only a part of a write', () => {
  const path = tempFile(COMMENTED)
  const script = `
    const source = require('..').fileSource(process.argv[1])
    const rules = Array.from({ length: 1000 }, (_, i) => ({ kind: 'concurrency', resource: 'job' + i, limit: 1 }))
    source.read().then(({ version }) => source.write(rules, { replaces: version })).catch((error) => console.log(error.code))`
  const limited = ['-c', 'ulimit -f 8; exec "$@"', 'sh', process.execPath, '-e', script, path]
  expect(execFileSync('sh', limited, { cwd: join(__dirname, '..'), encoding: 'utf8' })).toBe('EFBIG\n')
  expect([fs.readFileSync(path, 'utf8'), fs.readdirSync(dirname(path))]).toEqual([COMMENTED, ['rules.yaml']])
})

it('keeps the comments of an unnamed rule of which two fields change', async () => {
  const text = 'rules:\n  # Why.\n  - { kind: rate, resource: a, limit: 1, window: 1m }\n'
  expect(await edited(text, ([rule]) => [{ ...rule, resource: 'b', limit: 2 }])).toBe(
    text.replace('a, limit: 1', 'b, limit: 2'),
  )
})

it('rolls back to the text of a revision, and has the history grow', async () => {
  const path = tempFile(COMMENTED)
  const source = fileSource(path)
  const first = await source.read()
  const emptied = await source.write([], { replaces: first.version })
  await source.write(first.rules, { replaces: emptied.version, text: first.text })
  const versions = (await source.history()).map(({ version }) => version)
  expect([fs.readFileSync(path, 'utf8'), versions]).toEqual([
    COMMENTED,
    [first.version, emptied.version, first.version],
  ])
})
