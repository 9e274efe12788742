import { createHash } from 'node:crypto'
import { inspect } from 'node:util'
import { parseRules } from '@spillway/core'
import { requestWith, setUp, thrownBy } from './set-up'

const SECRET = 'sk_live_51abc'
const DIGEST = `sha256:${createHash('sha256').update(SECRET).digest('hex')}`
const rate = { kind: 'rate', resource: 'r', limit: 5, window: '1m' }

const call = {
  caller: 'web',
  args: [SECRET],
  request: requestWith({
    ip: '192.0.2.1',
    headers: { key: SECRET },
    query: { key: SECRET },
    cookies: { key: SECRET },
    body: { key: SECRET },
    user: { key: SECRET },
  }),
}

/** Has a rule refuse the call, and gathers all that the engine then shows. */
async function shownBy(rule) {
  const objections = []
  const witness = {
    name: 'witness',
    attach: () => ({ refused: (_, objection) => objections.push([objection, objection.key]) }),
  }
  const { spillway, clock, heard, warnings } = setUp([rule], { slots: (builtIn) => [...builtIn, witness] })
  const events = heard('blocked')
  const error = await spillway.run('r', () => 1, call).catch((thrown) => thrown)
  await clock.advance('1s')
  const { hotKeys } = spillway.snapshot()
  const standings = await spillway.peek(SECRET).catch((thrown) => thrown)
  const all = [events, warnings, objections, error, spillway.snapshot(), spillway.rules(), standings]
  return { events, warnings, hotKeys, text: inspect(all, { depth: null, showHidden: true }) }
}

describe('a value that may be a credential', () => {
  const selectors = ['header.key', 'query.key', 'cookie.key', 'body.key', 'user.key', 'arg.0', () => SECRET]

  it.each(selectors)('from %s shows as the start of its digest, everywhere', async (by) => {
    const { events, warnings, hotKeys, text } = await shownBy({ ...rate, by, overrides: { [SECRET]: 0 } })
    const masked = DIGEST.slice(0, 19)
    expect([events[0].key, hotKeys[0].keys[0].key]).toEqual([masked, masked])
    expect(warnings[0]).toContain(masked)
    expect(text).not.toContain(SECRET)
  })

  it.each([
    { ...rate, limit: 0, by: ['ip', 'header.key'] },
    { ...rate, limit: 0, by: 'header.key', caller: 'other' },
    { ...rate, limit: 0, by: 'header.key', dryRun: true },
    { kind: 'concurrency', resource: 'r', limit: 0, by: 'header.key', maxWait: '1s' },
    { kind: 'access', resource: 'r', by: 'header.key', deny: [SECRET] },
    { kind: 'access', resource: 'r', by: 'header.key', allow: ['another'] },
  ])('is masked by %j', async (rule) => {
    const { events, text } = await shownBy(rule)
    expect(events[0].key).toMatch(/^sha256:[0-9a-f]{12}$/)
    expect(text).not.toContain(SECRET)
  })

  it('is shown when its rule says reveal', async () => {
    const { events, warnings, hotKeys } = await shownBy({ ...rate, limit: 0, by: 'header.key', reveal: true })
    expect([events[0].key, hotKeys[0].keys[0].key]).toEqual([SECRET, SECRET])
    expect(warnings[0]).toContain(SECRET)
  })

  it('is listed by a digest that means the same', () => {
    const [{ rule }] = setUp([{ kind: 'access', resource: 'r', by: 'header.key', allow: [SECRET] }]).spillway.rules()
    expect(rule.allow).toEqual([DIGEST])
    expect(setUp([rule]).passes('r', call)).toBe(true)
  })

  it.each([
    { ...rate, by: 'header.key', overrides: { [SECRET]: 'many' } },
    { ...rate, by: 'header.key', overrides: { [SECRET]: { limit: 1, burst: 2 } } },
    { ...rate, by: 'header.key', overides: { [SECRET]: 1 } },
    { ...rate, by: 'heder.key', overrides: [SECRET] },
    { ...rate, name: 'api', overrides: { [SECRET]: -1 } },
    { kind: 'access', resource: 'r', by: 'header.key', allow: SECRET },
    { kind: 'access', resource: 'r', by: 'header.key', allow: [[SECRET]] },
    { kind: 'access', resource: 'r', by: 'header.key', allow: [SECRET.repeat(100)] },
    { kind: 'access', resource: 'r', by: 'header.key', alow: [SECRET] },
  ])('stays out of the error for bad rule %#', (rule) => {
    const error = thrownBy(() => parseRules([rule]))
    expect(error.name).toBe('ConfigError')
    expect(inspect(error, { depth: null })).not.toContain(SECRET)
  })
})

describe('a value that is no credential', () => {
  it.each([
    ['ip', '192.0.2.1'],
    ['caller', 'web'],
    ['resource', 'r'],
    ['header.absent', '192.0.2.1'],
  ])('from %s is shown as it is', async (by, key) => {
    expect((await shownBy({ ...rate, limit: 0, by })).events).toMatchObject([{ key }])
  })
})
