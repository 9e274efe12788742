import { MemoryStore } from '@spillway/core'
import { protect, rateLimit } from '@spillway/express'
import express from 'express'
import { calls, listen, mounted } from './support'

const HOURLY = { kind: 'rate', resource: '/*', limit: 1, window: '1h' }

/** An app behind a proxy, so that a test can be any client. */
async function site(rules, limiter?) {
  const setUp = await mounted({ rules, store: new MemoryStore() })
  const { spillway, api, clock } = setUp
  const app = express().set('trust proxy', 'loopback').use(protect(spillway))
  if (limiter) app.use(rateLimit({ spillway, ...limiter }))
  const { url } = await listen(app.get('/', (_req, res) => res.end()))
  const status = async (headers) => (await fetch(url, { headers })).status
  const refusing = async (client) =>
    (await api.post('peek', client)).standings.filter(({ allowed }) => !allowed).map(({ rule }) => rule)
  /** Names the client that the first screen says is refused, as a click on it does. */
  const clicked = async () => {
    await clock.advance('1s')
    const [{ rule, clients }] = (await api.get('activity')).byRule
    return { key: clients[0], shownBy: rule }
  }
  return { ...setUp, status, refusing, clicked }
}

it.each([
  ['an IPv6 client', 'ip', { 'x-forwarded-for': '2001:db8:1:2::7' }],
  ['a key of several parts', ['ip', 'header.x-user'], { 'x-forwarded-for': '2001:db8::7', 'x-user': 'a|b' }],
  ['a masked key', 'header.x-api-key', { 'x-api-key': 'sk_live_1' }],
  ['a client that sent no key', 'header.x-api-key', { 'x-forwarded-for': '203.0.113.7' }],
])('looks up and unblocks %s by what the first screen shows', async (_title, by, headers) => {
  const { api, status, refusing, clicked, log } = await site([{ ...HOURLY, name: 'api', by }])
  expect([await status(headers), await status(headers)]).toEqual([200, 429])
  const client = await clicked()
  expect(await refusing(client)).toEqual(['api'])
  const answer = await api.post('reset', { ...client, rule: 'api' })
  expect([await status(headers), log.length]).toEqual([200, 1])
  expect(JSON.stringify([client, answer, log])).not.toContain('sk_live')
})

it('says that an access rule refuses a client', async () => {
  const { status, refusing, clicked } = await site([
    { name: 'blocked', kind: 'access', resource: '/*', deny: ['203.0.113.0/24'] },
  ])
  expect(await status({ 'x-forwarded-for': '203.0.113.7' })).toBe(403)
  expect([await refusing(await clicked()), await refusing({ key: '198.51.100.1' })]).toEqual([['blocked'], []])
})

it('looks up a masked key that an access rule refuses', async () => {
  const { status, refusing, clicked } = await site([
    { name: 'revoked', kind: 'access', resource: '/*', by: 'header.x-key', deny: ['sk_live_1'] },
  ])
  expect(await status({ 'x-key': 'sk_live_1' })).toBe(403)
  expect(await refusing(await clicked())).toEqual(['revoked'])
})

it('bans and unbans a client of several parts in every rule that reads any of them', async () => {
  const roomy = { ...HOURLY, limit: 100 }
  const { api, status } = await site([
    { ...roomy, name: 'address', by: 'ip' },
    { ...roomy, name: 'key', by: 'header.x-key' },
    { ...roomy, name: 'pair', by: ['ip', 'header.x-user'] },
  ])
  const clients = [{ 'x-forwarded-for': '10.1.1.1' }, { 'x-key': 'sk_1' }, { 'x-key': 'sk_2' }]
  const key = ['10.1.1.1', 'ada', 'sk_1']
  await api.post('ban', { key, duration: '1h' })
  expect(await Promise.all(clients.map(status))).toEqual([429, 429, 200])
  await api.post('unban', { key })
  expect(await Promise.all(clients.map(status))).toEqual([200, 200, 200])
})

describe('a client on a plan', () => {
  const monthly = (limit) => [{ name: 'monthly', limit, period: 'month' }]
  const limiter = {
    name: 'api',
    by: 'header.x-api-key',
    plan: 'header.x-plan',
    plans: { default: monthly(1), pro: monthly(3) },
  }
  const acme = { 'x-api-key': 'sk_live_acme', 'x-plan': 'pro' }

  it('is shown under the plan of its latest request, with its use and reset date', async () => {
    const { api, status } = await site([], limiter)
    const plansShown = async (more = {}) =>
      (await api.post('peek', { key: 'sk_live_acme', ...more })).standings.map(({ plan, allowed }) => [plan, allowed])
    expect(await plansShown()).toEqual([
      ['default', true],
      ['pro', true],
    ])
    await status(acme)
    await status(acme)
    expect((await api.post('peek', { key: 'sk_live_acme' })).standings).toMatchObject([
      { plan: 'pro', seen: { plan: 'pro' }, allowed: true, used: 2, limit: 3, resetsAt: expect.any(Number) },
    ])
    expect(await plansShown({ plan: 'default' })).toEqual([['default', false]])
    expect(await status({ ...acme, 'x-plan': 'free' })).toBe(429)
    expect(await plansShown()).toEqual([['default', false]])
  })

  it('gets a credit once, a ban and an end to it, and each is logged without its key', async () => {
    const { api, status, log } = await site([], limiter)
    const client = { key: 'sk_live_acme', rule: 'monthly' }
    for (let i = 0; i < 3; i++) await status(acme)
    for (let i = 0; i < 2; i++) await api.post('credit', { ...client, amount: 2, id: 'goodwill' })
    expect(await status(acme)).toBe(200)
    await api.post('ban', { ...client, duration: '1h' })
    expect([await status(acme), (await api.post('peek', client)).standings[0].banned]).toEqual([429, true])
    await api.post('unban', client)
    expect([await status(acme), await status(acme)]).toEqual([200, 429])

    const { actions } = await api.get('activity')
    expect(actions.map(({ what }) => what.split(' ')[0])).toEqual(['Unban', 'Ban', 'Credit', 'Credit'])
    expect(log).toEqual(actions.toReversed().map(({ what }) => expect.stringContaining(`${what}, on 1 of 1 instances`)))
    expect(JSON.stringify(log)).not.toContain('sk_live')
  })
})

it('pauses and resumes a resource, and holds one breaker of a rule that has several', async () => {
  const rules = [{ name: 'fuses', kind: 'breaker', resource: { regex: 'pay.*' }, by: 'resource', maxErrors: 5 }]
  const { api, clock, spillway } = await mounted({ rules })
  await api.post('pause', { resource: 'mail', duration: '1m' })
  await api.post('breaker', { rule: 'fuses', resource: 'pay-a', setting: 'open' })
  const admitted = () => Promise.all(['mail', 'pay-a', 'pay-b'].map((resource) => calls(spillway, 1, resource)))
  expect(await admitted()).toEqual([0, 0, 1])
  await clock.advance('1s')
  expect(await api.get('activity')).toMatchObject({
    pauses: [{ resource: 'mail', leftMs: 59_000 }],
    breakers: [
      { resource: 'pay-a', forced: 1 },
      { resource: 'pay-b', forced: 0 },
    ],
  })
  await api.post('pause', { resource: 'mail', duration: '0s' })
  await api.post('breaker', { rule: 'fuses', resource: 'pay-a', setting: 'auto' })
  expect(await admitted()).toEqual([1, 1, 1])
})

it.each([
  ['ban', { key: 'a', duration: 'soon' }, /duration/],
  ['credit', { key: 'a', amount: 1, id: '1' }, /has a period/],
  ['breaker', { rule: 'none', setting: 'open' }, /No breaker/],
  ['peek', { key: 'sha256:0123456789ab', shownBy: 'api' }, /Give the unmasked value/],
  ['peek', { key: 'a', rule: 'none' }, /No rule is named/],
])('says why %s cannot take %j, and logs no action', async (path, body, message) => {
  const { api, log } = await site([{ ...HOURLY, name: 'api', by: 'header.x-key' }])
  expect(await api.send('POST', path, body)).toMatchObject({
    status: 422,
    body: { detail: expect.stringMatching(message) },
  })
  expect(log).toEqual([])
})

it('keeps what was typed on one line of the log', async () => {
  const { api, log } = await mounted()
  await api.post('pause', { resource: 'a\nspillway: forged\u001b[2J', duration: '1m' })
  expect(log).toEqual([expect.stringContaining(String.raw`"a\nspillway: forged\u001b[2J"`)])
})
