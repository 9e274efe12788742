// Edits are changes to the stored document, and what review shows is what is stored and in force.
import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileSource } from '@spillway/core'
import { rateLimit } from '@spillway/express'
import * as fc from 'fast-check'
import { afterTest, calls, following, labels, mounted, temporaryFolder } from './support'

const FILE = `# The shop's limits.
rules:
  # Sold by the minute.
  - name: api
    kind: rate
    resource: /api/*
    by: header.x-api-key
    limit: 100 # Agreed with sales.
    window: 1m
    overrides:
      # Until March; was sk_live_acme before.
      sk_live_acme: 500 # Acme
      'sk_live_globex': 900
      # sk_live_4eC39HqLyjWDarjtT1zd: 50

  # The database cannot take more.
  - { kind: concurrency, resource: report, limit: 4 }

  # Scrapers.
  - kind: access
    resource: /*
    deny: [203.0.113.7]
`

/** Opens the rules as the page does, and gives ways to draft from that version. */
async function opened(api) {
  const { rules, yaml: base } = await api.get('rules')
  return {
    rules,
    change: (index, fields) => ({ base, changes: [{ index, rule: { ...rules[index], ...fields } }] }),
    add: (rule) => ({ base, changes: [{ rule }] }),
    remove: (index) => ({ base, changes: [{ index }] }),
    type: (from, to) => ({ base, text: base.replace(from, to) }),
  }
}

const changedLines = ({ before, yaml }) => yaml.split('\n').filter((line) => !before.split('\n').includes(line))

describe('a file with comments and secrets', () => {
  it.each([
    ['a form', (page) => page.change(0, { limit: '250' })],
    ['its text', (page) => page.type('limit: 100', 'limit: 250')],
    ['a script', ({ rules }) => ({ rules: rules.with(0, { ...rules[0], limit: 250 }) })],
  ])('has only one value changed through %s, and gets its text back from a roll-back', async (_title, draftOf) => {
    const { api, stored } = await following(FILE)
    const { version } = await api.get('rules')
    const review = await api.edit(draftOf(await opened(api)))
    expect(stored()).toBe(FILE.replace('limit: 100', 'limit: 250'))
    expect([changedLines(review), review.yaml]).toEqual([
      ['    limit: 250 # Agreed with sales.'],
      (await api.get('rules')).yaml,
    ])
    expect(review.effects).toMatchObject({
      count: 1,
      changes: [{ before: { rule: { limit: 100 } }, after: { rule: { limit: 250 } } }],
    })

    await api.edit({ rollBackTo: version })
    const history = await api.get('history')
    expect([stored(), history.map(({ rules }) => rules[0].limit)]).toEqual([FILE, [100, 250, 100]])
    expect(JSON.stringify([review, history])).not.toContain('sk_live')
  })

  it('keeps its byte order mark and line ends', async () => {
    const saved = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`
    const { api, stored } = await following(saved(FILE))
    await api.edit((await opened(api)).type('Scrapers', 'Bots'))
    expect(stored()).toBe(saved(FILE.replace('Scrapers', 'Bots')))
  })

  it('keeps the comments of an unnamed rule whose every field changes, or that is removed and brought back', async () => {
    const { api, stored } = await following(FILE)
    const { version } = await api.get('rules')
    await api.edit((await opened(api)).change(1, { resource: 'export', limit: 2 }))
    expect(stored()).toBe(FILE.replace('resource: report, limit: 4', 'resource: export, limit: 2'))
    await api.edit((await opened(api)).remove(1))
    expect(stored()).not.toContain('database')
    await api.edit({ rollBackTo: version })
    expect(stored()).toBe(FILE)
  })

  it('takes an imported rule with its comments, and updates it the next time', async () => {
    const { api, stored } = await following(FILE)
    const imported = (limit) =>
      `rules:\n# For the sale.\n- kind: rate\n  resource: search\n  limit: ${limit} # A guess.\n  window: 1s\n`
    await api.edit({ import: imported(20) })
    await api.edit({ import: imported(30) })
    expect(stored()).toBe(
      `${FILE}  # For the sale.\n  - kind: rate\n    resource: search\n    limit: 30 # A guess.\n    window: 1s\n`,
    )
  })

  it.each([
    [
      'is commented out',
      (page) => page.type(/^( +)('sha256)/m, '$1# $2'),
      FILE.replace(`'sk_live_globex'`, `# 'sk_live_globex'`),
    ],
    [
      'is removed, and a comment names it',
      (page) => page.type(/^ +sha256.*Acme\n/m, ''),
      FILE.replace(/^ +sk_live_acme.*\n/m, ''),
    ],
  ])('still hides a secret that %s', async (_title, draftOf, expected) => {
    const { api, stored } = await following(FILE)
    const review = await api.edit(draftOf(await opened(api)))
    expect([stored(), JSON.stringify([review, await api.get('rules')]).includes('sk_live')]).toEqual([expected, false])
  })

  it('hides the values in lines that were commented out by hand, and nothing else in them', async () => {
    const comments = [
      '# sk_a: 7 # Gone.',
      '# - sk_b',
      `# - { deny: [sk_c, 'sk_ d'], limit: 5, overrides: { sk_e: 1, sk_f: 2 } }`,
    ]
    const plain = ['# limit: 5', '# - 203.0.113.7', '# See ticket: 12 of them']
    const text = `${[...comments, ...plain].join('\n')}\nrules: []\n`
    const { api, stored } = await following(text)
    const { yaml } = await api.get('rules')
    expect(yaml.replace(/sha256:\w{64}/g, 'X')).toBe(text.replace(/sk_ ?\w/g, 'X'))
    await api.edit({ text: `${yaml}# More.\n` })
    expect(stored()).toBe(`${text}# More.\n`)
  })

  it.each([
    ['k1', '# Ask Ann about KEY.'],
    ['k1', '# See https://crm.example/keys/KEY, or ?key=KEY'],
    ['acme:k1', '# KEY is Acme'],
    ['Basic k1!', '# Acme sends "KEY"'],
  ])('hides the listed key %s in the comment %s from the first read after a start', async (key, comment) => {
    const text = `${comment}\nrules:\n  - { kind: access, resource: a, by: arg.0, deny: ['KEY'] } ${comment}\n`
    const { api, stored } = await following(text.replaceAll('KEY', key))
    const { yaml } = await api.get('rules')
    expect(yaml.replace(/sha256:\w{64}/g, 'KEY')).toBe(text)
    await api.edit({ text: `${yaml}# More.\n` })
    expect(stored()).toBe(`${text.replaceAll('KEY', key)}# More.\n`)
  })

  it('enforces a dry run in the place of its rule, with what was added to that during the trial', async () => {
    const { api, stored } = await following(FILE)
    let page = await opened(api)
    await api.edit(page.add({ ...page.rules[0], limit: 20, dryRun: true }))
    page = await opened(api)
    await api.edit(page.change(0, { overrides: { ...page.rules[0].overrides, sk_live_late: 99 } }))
    await api.edit({ enforce: 3 })
    expect(stored()).toBe(
      FILE.replace('limit: 100', 'limit: 20').replace(`globex': 900\n`, `globex': 900\n      sk_live_late: 99\n`),
    )
  })

  it('tells a secret from its own digest, where it has both', async () => {
    const { api, path, stored } = await following(FILE)
    const [digest] = Object.keys((await api.get('rules')).rules[0].overrides)
    const both = `${FILE}  - { kind: access, resource: /admin, by: header.x-api-key, allow: [${digest}] }\n`
    writeFileSync(path, both)
    await api.edit((await opened(api)).type('limit: 4', 'limit: 5'))
    expect(stored()).toBe(both.replace('limit: 4', 'limit: 5'))
  })

  it('hides secrets that come through an anchor, and those of a JSON file', async () => {
    const list = `{ "kind": "access", "resource": "a", "by": "arg.0", "deny": ["sk_live_1"] }`
    const anchored = `- { kind: access, resource: a, by: arg.0, deny: &keys [sk_live_1] }\n- { kind: access, resource: b, by: arg.0, deny: *keys }\n`
    for (const [text, name] of [
      [anchored, 'rules.yaml'],
      [`[${list}]\n`, 'rules.json'],
    ]) {
      const { api, stored } = await following(text, {}, name)
      const review = await api.edit((await opened(api)).type(/\ba\b/, 'c'))
      expect([JSON.stringify(review).includes('sk_live'), stored()]).toEqual([false, text.replace(/\ba\b/, 'c')])
    }
  })
})

it(`updates a rule of Sentinel's that is imported again with another count`, async () => {
  const { api } = await mounted()
  for (const count of [20, 50]) await api.edit({ import: JSON.stringify([{ resource: 'search', count }]) })
  expect((await api.get('rules')).rules).toMatchObject([{ resource: 'search', limit: 50 }])
})

describe('two editors', () => {
  it('see both versions of a rule, and the second saves on top', async () => {
    const { api, stored } = await following(FILE)
    const page = await opened(api)
    await api.edit(page.change(0, { limit: 200, window: '2m' }))
    const review = await api.edit(page.change(0, { limit: 300 }))
    expect(review).toMatchObject({
      merged: true,
      conflicts: [{ base: { limit: 100 }, theirs: { limit: 200 }, mine: { limit: 300 } }],
    })
    expect(JSON.stringify(review)).not.toContain('sk_live')
    expect(stored()).toBe(FILE.replace('limit: 100', 'limit: 300').replace('1m', '2m'))
  })

  it('both get their address onto one deny list', async () => {
    const { api, stored } = await following(FILE)
    const page = await opened(api)
    for (const address of ['198.51.100.1', '198.51.100.2'])
      await api.edit(page.change(2, { deny: ['203.0.113.7', address] }))
    expect(stored()).toContain('deny: [203.0.113.7, 198.51.100.2, 198.51.100.1]')
  })

  it(`keep each other's comments in the text`, async () => {
    const { api, stored } = await following(FILE)
    const page = await opened(api)
    await api.edit(page.type('limit: 4 }', 'limit: 3 } # Still too many.'))
    await api.edit(page.type('Sold by the minute', 'Sold by the hour'))
    expect(stored()).toBe(FILE.replace('limit: 4 }', 'limit: 3 } # Still too many.').replace('the minute', 'the hour'))
  })

  it('keep both comments where they have added to one list, or changed one line', async () => {
    const text = 'rules:\n  - kind: access\n    resource: a\n    deny:\n      - old\n'
    const { api, stored } = await following(text)
    const page = await opened(api)
    for (const who of ['x', 'y'])
      await api.edit(page.type(/ a\n(.*)$/s, ` ${who} # By ${who}.\n$1      - ${who} # Ticket ${who}.\n`))
    expect(
      stored()
        .match(/[xy]? ?# .*/g)
        .map((it) => it.trim())
        .sort(),
    ).toEqual(['# By x.', 'x # Ticket x.', 'y # By y.', 'y # Ticket y.'])
  })

  it('bring back a rule that the other has removed as it was written, with its secrets', async () => {
    const { api, stored } = await following(FILE)
    const page = await opened(api)
    await api.edit(page.remove(0))
    await api.edit(page.change(0, { limit: 7 }))
    expect(stored()).toContain(
      FILE.slice(FILE.indexOf('  # Sold'), FILE.indexOf('      # sk_live_4')).replace('100', '7'),
    )
  })

  it('can edit a rule that the other has removed, or add one that the other has added', async () => {
    const { api, spillway } = await following(FILE)
    const page = await opened(api)
    const rule = { name: 'jobs', kind: 'concurrency', resource: 'job' }
    for (const draft of [page.remove(1), page.add({ ...rule, limit: 1 })]) await api.edit(draft)
    expect((await api.edit(page.change(1, { limit: 9 }))).conflicts).toEqual([
      { base: page.rules[1], mine: { ...page.rules[1], limit: 9 } },
    ])
    expect((await api.edit(page.add({ ...rule, limit: 2 }))).conflicts).toMatchObject([
      { theirs: { limit: 1 }, mine: { limit: 2 } },
    ])
    expect(spillway.rules().map(({ rule }) => rule.limit)).toEqual([100, undefined, 2, 9])
  })

  it('lose nothing, in whatever order they save from one version', async () => {
    const text = `rules:\n${[0, 1, 2].map((i) => `  # About ${i}\n  - { kind: rate, resource: r${i}, limit: 1, window: 1s, by: arg.0, overrides: { sk_${i}: 1 } }\n`).join('')}`
    const step = fc.record({ index: fc.nat(2), field: fc.constantFrom('limit', 'window', 'overrides', 'add') })
    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 2, maxLength: 6 }), async (steps) => {
        const { api, stored, path } = await following(text)
        const page = await opened(api)
        const expected = structuredClone((await fileSource(path).read()).rules)
        for (const [i, { index, field }] of steps.entries()) {
          const added = { kind: 'concurrency', resource: `new${i}`, limit: 1 }
          const valueFor = ({ overrides }) =>
            ({ limit: i + 2, window: `${i + 2}s`, overrides: { ...overrides, [`sk_new${i}`]: 2 } })[field]
          await api.edit(
            field === 'add' ? page.add(added) : page.change(index, { [field]: valueFor(page.rules[index]) }),
          )
          if (field === 'add') expected.push(added)
          else expected[index][field] = valueFor(expected[index])
        }
        expect([(await fileSource(path).read()).rules, stored().match(/# About \d/g).length]).toEqual([expected, 3])
      }),
      { seed: 19, numRuns: 25 },
    )
  }, 30_000)
})

describe('review', () => {
  const OFFICE = { name: 'office', kind: 'access', resource: 'admin', allow: ['staff'] }

  it('names the rule in code that an edit replaces, and nothing of another kind can replace it', async () => {
    const { api, spillway } = await mounted({ rules: [OFFICE] })
    const { effects } = await api.post('check', { rules: [{ ...OFFICE, allow: ['all'] }] })
    expect(effects.changes).toMatchObject([{ before: { origin: 'code', rule: OFFICE }, after: { origin: 'source' } }])
    expect(await api.save([{ name: 'office', kind: 'rate', resource: 'admin', limit: 9, window: '1s' }])).toMatchObject(
      {
        status: 422,
        body: { issues: [{ path: ['kind'], message: expect.stringContaining('a rule of kind access') }] },
      },
    )
    expect([(await api.get('rules')).rules, await calls(spillway, 1, 'admin', { caller: 'stranger' })]).toEqual([[], 0])
  })

  it('says what an override keeps from code, whatever it says', async () => {
    const { api, spillway } = await mounted()
    rateLimit({ spillway, name: 'login', limit: 3, window: '1h', banFor: '1h', by: 'ip' })
    const { warnings, effects } = await api.edit({
      rules: [{ name: 'login', kind: 'rate', resource: '/other', limit: 5, window: '1h' }],
    })
    expect(warnings).toEqual([
      expect.stringMatching(/keeps (banFor, by|by, banFor) from/),
      expect.stringContaining('applies wherever its limiter'),
    ])
    expect(effects.changes.map(({ after }) => after)).toEqual(spillway.rules())
  })

  it.each([
    ['https://shop.example/products?page=2', /has a URL as its resource.*"\/products"/],
    ['login', /does not apply to the limiter 'login'/],
    ['“GET /products”', /starts with a curly quote/],
    ['${ROUTE}', /has a variable in it/],
    ['paymnets', /no call in the last five minutes was named "paymnets"/],
    ['payments', undefined],
    ['GET /products', undefined],
  ])('warns if a rule on %s can have no effect', async (resource, warning) => {
    const { api, clock, spillway } = await mounted()
    rateLimit({ spillway, name: 'login', limit: 3, window: '1h' })
    await calls(spillway, 1, 'payments')
    await clock.advance('1s')
    const { warnings } = await api.post('check', { rules: [{ kind: 'rate', resource, limit: 1, window: '1s' }] })
    expect([warnings, labels(spillway)]).toEqual([warning ? [expect.stringMatching(warning)] : [], 'login'])
  })

  it.each([
    [{ kind: 'access', resource: 'https://shop.example/admin', deny: ['203.0.113.7'] }, ['is a URL']],
    [{ name: 'a', kind: 'concurrency', resource: '${ROUTE}', limit: 1 }, ['has a variable']],
    [{ kind: 'concurrency', resource: 'login', limit: 1 }, ['does not apply to the limiter']],
    [{ kind: 'rate', resource: 'typo', limit: 1, window: '1s', banFor: '1m' }, ['has banFor', 'may have no effect']],
  ])('gives each warning about %j once', async (rule, expected) => {
    const { api, spillway } = await mounted()
    rateLimit({ spillway, name: 'login', limit: 3, window: '1h' })
    const { warnings } = await api.post('check', { rules: [rule] })
    expect(warnings).toEqual(expected.map((text) => expect.stringContaining(text)))
  })
})

it('makes a save once, however often it is sent', async () => {
  const { api, log } = await following(FILE)
  const { version: replaces } = await api.get('rules')
  const save = { ...(await opened(api)).add({ kind: 'concurrency', resource: 'job', limit: 1 }), replaces }
  const answers = [
    ...(await Promise.all([1, 2].map(() => api.send('PUT', 'rules', save)))),
    await api.send('PUT', 'rules', save),
  ]
  const { rules, version } = await api.get('rules')
  expect([answers, rules.length]).toEqual([Array(3).fill({ status: 200, body: { version } }), 4])
  expect(log).toEqual([expect.stringContaining(`Save rules ${version}`)])
})

describe('a file that cannot be written to', () => {
  async function expectReadOnly({ api }, reason) {
    const { readOnly, rules } = await api.get('rules')
    expect([readOnly, rules.length > 0]).toEqual([expect.stringMatching(reason), true])
    expect(await api.save([])).toMatchObject({ status: 403, body: { detail: expect.stringMatching(reason) } })
  }

  it(`is said to be read-only if it is Sentinel's`, async () => {
    await expectReadOnly(await following('[{ "resource": "search", "count": 20 }]', {}, 'flow.json'), /Sentinel/)
  })

  it('is said to be read-only if it is laid out as a ConfigMap is', async () => {
    const [setUp, folder] = [await mounted(), temporaryFolder()]
    mkdirSync(join(folder, '..data'))
    writeFileSync(join(folder, '..data/rules.yaml'), FILE)
    symlinkSync('..data/rules.yaml', join(folder, 'rules.yaml'))
    chmodSync(join(folder, '..data'), 0o555)
    afterTest(() => chmodSync(join(folder, '..data'), 0o755))
    await setUp.spillway.follow(fileSource(join(folder, 'rules.yaml')))
    await expectReadOnly(setUp, /ConfigMap/)
  })
})

it('gives the cause, the rules in force and the history while the file has a typo', async () => {
  const { api, path } = await following(FILE)
  await api.edit((await opened(api)).change(1, { limit: 5 }))
  writeFileSync(path, FILE.replace('window', 'windw'))
  expect((await api.get('rules')).issues).toContainEqual(
    expect.objectContaining({ location: `${path}:9`, message: expect.stringContaining('Did you mean window?') }),
  )
  expect([(await api.get('in-force')).length, (await api.get('history')).length]).toEqual([3, 2])
})
