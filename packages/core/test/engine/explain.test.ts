import { rateLimit } from '@spillway/express'
import { setUp } from './set-up'

const HOURLY = { kind: 'rate', resource: 'job', limit: 1, window: '1h' }

function engineWith(...rules) {
  const { spillway } = setUp(rules)
  const refusing = async (key, options?) =>
    (await spillway.explain(key, options)).findings.filter(({ allowed }) => !allowed).map(({ rule }) => rule)
  return { spillway, refusing }
}

it('names the rule that refuses the next call, of whatever kind, and uses nothing up', async () => {
  const { spillway, refusing } = engineWith(
    { name: 'list', kind: 'access', resource: 'job', deny: ['mallory'] },
    { name: 'slots', kind: 'concurrency', resource: 'job', by: 'caller', limit: 1 },
    { ...HOURLY, name: 'rate', by: 'caller', limit: 2 },
    { ...HOURLY, name: 'all', limit: 4 },
  )
  const next = async (caller) => {
    const predicted = await refusing(caller)
    const entry = await spillway.enter('job', { caller })
    expect(predicted).toEqual(entry.blocked ? [entry.blocked.rule] : [])
    return entry
  }
  const held = await next('ada')
  const refused = [await next('mallory'), await next('ada')]
  for (let i = 0; i < 2; i++) (await next('bob')).exit()
  refused.push(await next('bob'))
  held.exit()
  ;(await next('eve')).exit()
  refused.push(await next('joe'))
  expect(refused.map(({ blocked }) => blocked.rule)).toEqual(['list', 'slots', 'rate', 'all'])
})

it('marks a ban, a dry run, and a call that would queue, under an automatic limit too', async () => {
  const { spillway } = engineWith(
    { ...HOURLY, name: 'rate', resource: 'other', by: 'caller' },
    { ...HOURLY, name: 'trial', by: 'caller', dryRun: true },
    { name: 'pool', kind: 'concurrency', resource: 'job', limit: { min: 1, max: 1_000 } },
  )
  await spillway.ban('ada', '1h', 'rate')
  for (let i = 0; i < spillway.snapshot().autoLimits[0].limit; i++) await spillway.enter('job', { caller: 'ada' })
  expect((await spillway.explain('ada')).findings).toMatchObject([
    { rule: 'rate', allowed: false, banned: true, retryAfterMs: 3_600_000 },
    { rule: 'trial', allowed: false, dryRun: true },
    { rule: 'pool', allowed: false, queues: true, by: '' },
  ])
})

it('asks each rule with the values that it reads, and lists those that it lacks', async () => {
  const { spillway, refusing } = engineWith(
    { name: 'office', kind: 'access', resource: '/admin', by: 'ip', allow: ['10.0.0.0/8'] },
    { name: 'keys', kind: 'access', resource: '/api', by: 'header.x-key', allow: ['sk_1'] },
    { ...HOURLY, name: 'pair', by: ['ip', 'body.email'], limit: 0 },
  )
  rateLimit({ spillway, name: 'tiers', limits: () => ({ limit: 1, window: '1h' }) })
  expect(await spillway.explain('203.0.113.7')).toMatchObject({
    findings: [{ rule: 'office', allowed: false }],
    unchecked: [
      { rule: 'tiers', needs: 'limits' },
      { rule: 'pair', needs: 'ip, body.email' },
      { rule: 'keys', needs: 'header.x-key' },
    ],
  })
  expect([await refusing('sk_1'), await refusing('sk_2')]).toEqual([[], ['keys']])
  expect(await refusing(['10.0.0.5', 'ada@example.com'])).toEqual(['pair', 'keys'])
  expect((await spillway.explain(['10.0.0.5', 'ada@example.com', 'sk_1'])).findings).toMatchObject([
    { rule: 'pair', allowed: false, parts: [0, 1] },
    { rule: 'pair', allowed: false, parts: [0, 2] },
    { rule: 'office', allowed: true, parts: [0] },
    { rule: 'keys', allowed: true, parts: [2] },
  ])
})

it('goes by the value that a rule has counted, where it could read several', async () => {
  const { spillway } = engineWith({ ...HOURLY, name: 'rate', by: 'caller' })
  await spillway.enter('job', { caller: 'ada' })
  expect((await spillway.explain(['sk_1', 'ada'])).findings).toMatchObject([{ allowed: false, parts: [1] }])
})

it('gives an IPv6 network the override of its range, and does not guess what a list says of it', async () => {
  const { spillway } = engineWith(
    { ...HOURLY, name: 'rate', resource: '/*', by: 'ip', overrides: { '2001:db8::/32': 50 } },
    { name: 'list', kind: 'access', resource: '/*', deny: ['2001:db8::7'] },
  )
  expect(await spillway.explain('2001:db8::/56')).toMatchObject({
    findings: [{ limit: 50 }],
    unchecked: [{ rule: 'list' }],
  })
})

it('answers for every plan unless it is given one', async () => {
  const { spillway, refusing } = engineWith(
    { ...HOURLY, name: 'jobs', by: 'caller', plan: 'default' },
    { ...HOURLY, name: 'jobs', by: 'caller', plan: 'pro', limit: 5 },
  )
  await spillway.enter('job', { caller: 'ada', plan: 'pro' })
  expect((await spillway.explain('ada')).findings).toMatchObject([
    { plan: 'default', allowed: false },
    { plan: 'pro', allowed: true },
  ])
  expect([await refusing('ada', { plan: 'pro' }), await refusing('ada', { plan: 'unlisted' })]).toEqual([[], ['jobs']])
})

it('refuses a masked key, and a misspelt option', async () => {
  const { spillway } = engineWith()
  await expect(spillway.explain('sha256:0123456789ab')).rejects.toThrow(/masked/)
  await expect(spillway.explain('ada', { pln: 'pro' })).rejects.toThrow(/Did you mean plan/)
})
