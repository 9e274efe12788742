import { readFileSync, writeFileSync } from 'node:fs'
import { RULE_FIELDS } from '@spillway/core/internal'
import { rateLimit } from '@spillway/express'
import { NOTATIONS } from '../src/ui/rules/field-text'
import { calls, following, mounted } from './support'

const limit = (count: number, more = {}) => ({
  name: 'jobs',
  kind: 'rate',
  resource: 'job',
  limit: count,
  window: '1h',
  ...more,
})

it('puts an edit in force beside the rules in code, and says that it will not outlive a restart', async () => {
  const { api, spillway } = await mounted({ rules: [{ kind: 'concurrency', resource: 'report', limit: 0 }] })
  expect(await api.get('rules')).toMatchObject({
    rules: [],
    destination: { mode: 'memory' },
    inForce: [{ origin: 'code' }],
  })
  await api.save([limit(2)])
  expect([await calls(spillway, 5, 'job'), await calls(spillway, 1, 'report')]).toEqual([2, 0])
})

it('gives one of two editors a conflict', async () => {
  const { api } = await mounted()
  const { version } = await api.get('rules')
  const answers = await Promise.all(
    [1, 2].map((count) => api.send('PUT', 'rules', { rules: [limit(count)], replaces: version })),
  )
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409])
  expect((await api.get('rules')).version).toBe(answers.find(({ status }) => status === 200)!.body.version)
})

it('keeps a bounded history, which starts from before the first edit', async () => {
  const { api } = await mounted()
  await api.save([limit(1)], 'first')
  expect(await api.get('history')).toMatchObject([{ note: 'first', rules: [limit(1)] }, { rules: [] }])
  for (let count = 2; count <= 25; count++) await api.save([limit(count)])
  const history = await api.get('history')
  expect([history.length, history[0].rules]).toEqual([20, [limit(25)]])
})

it('says which field or line is wrong, and changes nothing', async () => {
  const { api, spillway } = await mounted()
  expect(await api.save([limit(1), limit(-1, { name: 'other' })])).toMatchObject({
    status: 422,
    body: { issues: [{ path: ['rules', 1, 'limit'] }] },
  })
  const text = 'rules:\n  - kind: rate\n    resource: job\n    limit: 1\n    window: 60\n'
  expect((await api.send('POST', 'check', { text })).body.issues).toMatchObject([{ location: 'line:5' }])
  expect(spillway.rules()).toEqual([])
})

it(`adds Sentinel's rules to those that are there`, async () => {
  const { api } = await mounted()
  const { body } = await api.send('POST', 'check', {
    rules: [limit(1)],
    text: '[{ "resource": "search", "count": 20 }]',
  })
  expect(body.rules).toMatchObject([limit(1), { kind: 'rate', resource: 'search', limit: 20, window: '1s' }])
})

it('counts what a dry run would have refused', async () => {
  const { api, clock, spillway } = await mounted()
  await api.save([limit(2, { dryRun: true })])
  expect(await calls(spillway, 5, 'job')).toBe(5)
  await clock.advance('1s')
  expect((await api.get('activity')).byRule).toMatchObject([{ rule: 'jobs', dryRun: true, count: 3 }])
})

it('overrides a source that the engine began to follow later', async () => {
  const { api, spillway } = await mounted()
  await spillway.follow({
    name: 'fixed',
    watch: async (listener) => (listener.update({ rules: [limit(9)], version: '1' } as never), () => {}),
  })
  await api.save([limit(1)])
  expect(await calls(spillway, 5, 'job')).toBe(1)
})

it('writes to the file that the engine follows', async () => {
  const { api, spillway, path } = await following('rules: []\n')
  expect((await api.get('rules')).destination).toMatchObject({ mode: 'source' })
  await api.save([limit(2)])
  expect(readFileSync(path, 'utf8')).toContain('name: jobs')
  expect(await calls(spillway, 5, 'job')).toBe(2)
})

it('shows a change that was made to the file, and not what it showed before', async () => {
  const { api, path } = await following(JSON.stringify([limit(1)]))
  expect((await api.get('rules')).yaml).toContain('"limit":1')
  writeFileSync(path, JSON.stringify([limit(2)]))
  expect(await api.get('rules')).toMatchObject({ rules: [limit(2)], yaml: expect.stringContaining('"limit":2') })
})

it('calls an instance degraded until every source that it turned down is fixed', async () => {
  const { api, clock, spillway } = await mounted()
  const listeners = []
  for (const name of ['one', 'two'])
    await spillway.follow({ name, watch: async (it) => (listeners.push(it), () => {}) })
  const healthAfter = async (change) => (change(), await clock.advance('1s'), (await api.get('instances'))[0].health)
  for (const listener of listeners) listener.error(new Error('unreadable'))
  expect(await healthAfter(() => listeners[1].update({ rules: [], version: '1' }))).toBe('degraded')
  expect(await healthAfter(() => listeners[0].update({ rules: [], version: '1' }))).toBe('healthy')
})

it('has a form for every field of every kind of rule', async () => {
  const { api } = await mounted()
  const forms = await api.get('forms')
  for (const [kind, fields] of Object.entries(RULE_FIELDS)) {
    expect(['kind', ...forms[kind].map(({ name }) => name)]).toEqual(Object.keys(fields))
  }
  const controls = Object.fromEntries(
    [...forms.rate, ...forms.access, ...forms.system].map((it) => [it.name, it.control]),
  )
  expect(controls).toMatchObject({ resource: 'resource', limit: 'text', algorithm: 'choice', dryRun: 'flag' })
  expect(controls).toMatchObject({
    by: 'selectors',
    overrides: 'limits',
    notifyAt: 'list',
    banFor: 'durations',
    anchor: 'text',
    deny: 'list',
    weights: 'weights',
    fairBy: 'selectors',
    period: 'choice',
    exempt: 'resources',
  })
  expect(forms.rate.filter((it) => it.required).map((it) => it.name)).toEqual(['resource', 'limit'])
  expect(forms.rate.every((it) => it.description)).toBe(true)
})

it.each([40, 'auto', { min: 5, max: 50 }])('reads back a concurrency limit of %j from its form', async (value) => {
  const { api } = await mounted()
  const { write, read } = NOTATIONS[(await api.get('forms')).concurrency.find((it) => it.name === 'limit').control]
  expect(read(write(value))).toEqual(typeof value === 'object' ? { min: '5', max: '50' } : String(value))
})

it.each([
  ['1.2.3.4 500', { '1.2.3.4': '500' }],
  ['vip:500\n2001:db8::1 9\n2001:db8::2: 8', { vip: '500', '2001:db8::1': '9', '2001:db8::2': '8' }],
  ['big customer : 200 burst 400', { 'big customer': { limit: '200', burst: '400' } }],
])('reads the overrides %j from a form', (text, overrides) => {
  expect(NOTATIONS.limits.read(text)).toEqual(overrides)
})

it.each([
  ['2001:db8::1', 'needs a value and then a number'],
  ['vip', 'needs a value and then a number'],
  ['vip 1\nvip 2', 'is there twice'],
])('says what is wrong with the overrides %j', (text, message) => {
  expect(() => NOTATIONS.limits.read(text)).toThrow(message)
})

describe('secret values', () => {
  const STORED = `rules:
  - { name: keys, kind: access, resource: job, by: arg.0, allow: [sk_live_1] }
  - { name: api, kind: rate, resource: api, limit: 1, window: 1h, overrides: { sk_live_2: 9 } }
  - { name: office, kind: access, resource: admin, by: ip, allow: [10.1.2.3] }
`

  it('are never shown, even where `by` comes from a limit in code', async () => {
    const { api, spillway } = await following(STORED)
    rateLimit({ spillway, name: 'api', by: 'header.x-api-key', limit: 5, window: '1h' })
    const shown = JSON.stringify([await api.get('rules'), await api.get('history')])
    expect(shown).not.toContain('sk_live')
    expect(shown).toContain('10.1.2.3')
  })

  it('are hidden in an override whose limit is not there, until a limit says that they are no secret', async () => {
    const { api, spillway } = await following(STORED)
    const before = await api.get('rules')
    expect([before.rules.length, before.inForce.length]).toEqual([3, 3])
    expect(JSON.stringify([before, await api.get('history')])).not.toContain('sk_live')
    rateLimit({ spillway, name: 'api', by: 'caller', limit: 5, window: '1h' })
    expect((await api.get('rules')).yaml).toContain('sk_live_2')
  })

  it('stay as they were in the file, and so does one that is typed', async () => {
    const { api, spillway, path } = await following(STORED)
    const [keys, ...others] = (await api.get('rules')).rules
    await api.save([{ ...keys, allow: [...keys.allow, 'sk_live_3'] }, ...others])
    expect(readFileSync(path, 'utf8').match(/sk_live_\d/g)).toEqual(['sk_live_1', 'sk_live_3', 'sk_live_2'])
    const admitted = ['sk_live_1', 'sk_live_3', 'other'].map((key) => calls(spillway, 1, 'job', { args: [key] }))
    expect(await Promise.all(admitted)).toEqual([1, 1, 0])
  })

  it.each(['overrides: { sk_live_2: many }', 'sk_live_2: 9'])(
    'are not quoted from a file that has %s',
    async (slip) => {
      const { api, path } = await following(STORED)
      writeFileSync(path, STORED.replace('overrides: { sk_live_2: 9 }', slip))
      const { status, body } = await api.send('GET', 'rules')
      expect([status, body.issues[0].location]).toEqual([502, `${path}:3`])
      expect(JSON.stringify(body)).not.toContain('sk_live')
    },
  )
})
