import * as fc from 'fast-check'
import { protect, rateLimit } from '@spillway/express'
import express from 'express'
import { calls, listen, mounted } from './support'

const LIMIT = { name: 'search-limit', kind: 'rate', resource: 'search', limit: 3, window: '1h' }

it('charts each second of calls, and names the rule that refused', async () => {
  const { api, clock, spillway } = await mounted({ rules: [LIMIT] })
  await calls(spillway, 5, 'search')
  await clock.advance('2s')
  await calls(spillway, 1, 'search')
  await spillway.run('pay', () => Promise.reject(new Error('declined')), { fallback() {} })
  await clock.advance('1s')

  const charts = await api.get('charts')
  expect(charts.admitted).toHaveLength(300)
  expect(charts.admitted.slice(-4)).toEqual([null, 3, 0, 1])
  expect(charts.refused.slice(-3)).toEqual([2, 0, 1])
  expect(charts.errors.slice(-3)).toEqual([0, 0, 1])
  expect(charts.byRule.map(({ rule, points }) => [rule, points.slice(-3)])).toEqual([['search-limit', [2, 0, 1]]])
  expect((await api.get('charts?resource=pay')).admitted.slice(-3)).toEqual([0, 0, 1])
})

it('takes the percentile over all calls, not over the resources', async () => {
  const { api, clock, spillway } = await mounted()
  const slow = await spillway.enter('slow')
  const quick = await Promise.all(Array.from({ length: 99 }, async () => spillway.enter('quick')))
  const unfinished = await spillway.enter('stream')
  await clock.advance(10)
  for (const entry of quick) entry.exit()
  await clock.advance(790)
  slow.exit()
  await clock.advance(200)

  const charts = await api.get('charts')
  expect(charts.meanMs.at(-1)).toBeCloseTo((99 * 10 + 800) / 100)
  expect(Math.abs(charts.p95Ms.at(-1) / 10 - 1)).toBeLessThan(0.1)
  expect(Math.abs((await api.get('charts?resource=slow')).p95Ms.at(-1) / 800 - 1)).toBeLessThan(0.1)
  expect(charts.inFlight.at(-1)).toBe(1)
  unfinished.exit()
})

it('shows exactly the last five minutes, whatever the gaps between calls', async () => {
  const { api, clock, spillway } = await mounted()
  const expected: number[] = []
  const step = fc.tuple(fc.integer({ min: 1, max: 5 }), fc.constantFrom(0, 1, 7, 59, 298, 302))
  for (const [count, idleSeconds] of await fc.sample(step, { seed: 7, numRuns: 20 })) {
    await calls(spillway, count, 'job')
    await clock.advance((idleSeconds + 1) * 1_000)
    expected.push(count, ...Array(idleSeconds).fill(0))
    const shown = expected.slice(-300)
    expect((await api.get('charts?resource=job')).admitted.slice(-shown.length)).toEqual(shown)
  }
})

it('shows no figures, rather than zeros, for one resource on one instance past two minutes', async () => {
  const { api, clock, spillway } = await mounted()
  await calls(spillway, 1, 'job')
  await clock.advance('2m')
  await calls(spillway, 2, 'job')
  await clock.advance('1s')
  const [{ id }] = await api.get('instances')
  expect((await api.get(`charts?instance=${id}`)).admitted.at(-121)).toBe(1)
  const { admitted } = await api.get(`charts?instance=${id}&resource=job`)
  expect([admitted.at(-121), admitted.at(-120), admitted.at(-1)]).toEqual([null, 0, 2])
})

it('sums the last minute by resource and caller, and forgets what is idle', async () => {
  const { api, clock, spillway } = await mounted({ rules: [LIMIT] })
  await calls(spillway, 2, 'search', { caller: 'web' })
  await calls(spillway, 2, 'search', { caller: '__proto__' })
  await clock.advance('60s')
  expect(await api.get('resources')).toMatchObject([{ resource: 'search', admitted: 3, refused: 1 }])
  expect(await api.get('callers')).toMatchObject([
    { caller: 'web', admitted: 2, refused: 0 },
    { caller: '__proto__', admitted: 1, refused: 1 },
  ])
  await clock.advance('1s')
  expect(await api.get('resources')).toMatchObject([{ admitted: 0 }])
  await clock.advance('5m')
  expect([await api.get('resources'), await api.get('callers')]).toEqual([[], []])
})

it('lists breakers, hot keys and a bounded sample of refusals, with secret keys masked', async () => {
  const rules = [
    { name: 'per-key', kind: 'rate', resource: 'api', by: 'arg.0', limit: 1, window: '1h' },
    { name: 'fuse', kind: 'breaker', resource: 'pay', maxErrors: 0, minCalls: 1, openFor: '1h' },
  ]
  const { api, clock, spillway } = await mounted({ rules })
  await spillway.run('pay', () => Promise.reject(new Error('down')), { fallback() {} })
  for (let second = 0; second < 15; second++) {
    for (let i = 0; i < 50; i++) await calls(spillway, 2, 'api', { args: [`sk_live_${i}`] })
    await clock.advance('1s')
  }
  const activity = await api.get('activity')
  expect(activity.breakers).toMatchObject([
    { rule: 'fuse', resource: 'pay', states: { open: 1, 'half-open': 0, closed: 0 } },
  ])
  expect(activity.byRule).toMatchObject([{ rule: 'per-key', dryRun: false, count: 1_450 }])
  expect(activity.refusals).toHaveLength(100)
  expect(activity.refusals[0]).toMatchObject({ rule: 'per-key', key: expect.stringMatching(/^sha256:/) })
  expect(activity.hotKeys[0]).toMatchObject({ rule: 'per-key', key: expect.stringMatching(/^sha256:/) })
  expect(JSON.stringify(activity)).not.toContain('sk_live')
})

it('builds the call tree only while someone is asking for it', async () => {
  const { api, clock, spillway } = await mounted()
  const checkOut = () => spillway.run('checkout', () => calls(spillway, 1, 'pay'))
  await checkOut()
  expect((await api.get('call-tree')).nodes).toEqual([])
  await checkOut()
  const traced = [
    { depth: 0, resource: 'checkout', admitted: 1, refused: 0 },
    { depth: 1, resource: 'pay', admitted: 1, refused: 0 },
  ]
  expect((await api.get('call-tree')).nodes).toEqual(traced)
  await clock.advance('6s')
  await checkOut()
  expect((await api.get('call-tree')).nodes).toEqual(traced)
})

it('counts a request once under its route, whichever rule refuses it, and the calls that it makes apart', async () => {
  const { api, clock, spillway } = await mounted({ rules: [{ ...LIMIT, resource: '/*', limit: 5 }] })
  const { url } = await listen(
    express()
      .use(protect(spillway), rateLimit({ spillway, name: 'per-client', limit: 2, window: '1h' }))
      .get('/items/:id', async (_req, res) => res.json(await calls(spillway, 3, 'database'))),
  )
  for (let id = 0; id < 6; id++) await fetch(`${url}/items/${id}`)
  await clock.advance('1s')

  expect(await api.get('resources')).toMatchObject([
    { resource: 'GET /items/:id', inbound: true, admitted: 2, refused: 4 },
    { resource: 'database', inbound: false, admitted: 6, refused: 0 },
  ])
  const lastOf = ({ of, admitted, refused }) => [of, admitted.at(-1), refused.at(-1)]
  expect(lastOf(await api.get('charts'))).toEqual(['requests', 2, 4])
  expect(lastOf(await api.get('charts?of=calls'))).toEqual(['calls', 6, 0])
  expect(await api.get('instances')).toMatchObject([{ admitted: 2, refused: 4 }])
  const { byRule, refusals } = await api.get('activity?resource=GET /items/:id')
  expect(byRule).toMatchObject([
    { rule: 'per-client', count: 3, clients: ['127.0.0.1'] },
    { rule: 'search-limit', count: 1, clients: [] },
  ])
  expect(refusals.map(({ rule }) => rule)).toEqual(['search-limit', 'per-client'])
})

it('marks what a dry run would have refused, and leaves it out of every total', async () => {
  const { api, clock, spillway } = await mounted({ rules: [{ ...LIMIT, by: 'caller', dryRun: true }] })
  await calls(spillway, 5, 'search', { caller: 'web' })
  await clock.advance('1s')
  expect(await api.get('activity')).toMatchObject({
    byRule: [{ dryRun: true, count: 2 }],
    hotKeys: [{ dryRun: true, key: 'web', refused: 2 }],
    refusals: [{ dryRun: true }],
  })
  expect(await api.get('resources')).toMatchObject([{ admitted: 5, refused: 0 }])
  expect((await api.get('charts')).refused.at(-1)).toBe(0)
})

it('charts an automatic limit, and lists the fair shares of concurrency and system rules', async () => {
  const fair = { fairBy: 'caller', weights: { acme: 3 } }
  const { api, clock, spillway } = await mounted({
    rules: [
      { name: 'pool', kind: 'concurrency', resource: 'database', limit: { min: 7, max: 7 } },
      { name: 'workers', kind: 'concurrency', resource: 'export', limit: 1, maxWait: '0s', ...fair },
      { name: 'process', kind: 'system', maxRate: 100, fairBy: 'arg.0' },
    ],
  })
  await spillway.enter('database')
  await spillway.enter('export', { caller: 'acme' })
  await calls(spillway, 2, 'export', { caller: 'small' })
  await calls(spillway, 3, 'webhook', { inbound: true, args: ['sk_live_1'] })
  await clock.advance('1s')

  const [{ rule, limit, inFlight }] = (await api.get('charts')).autoLimits
  expect([rule, limit.at(-1), inFlight.at(-1)]).toEqual(['pool', 7, 1])
  expect((await api.get('activity')).fairShares).toEqual([
    { rule: 'process', key: expect.stringMatching(/^sha256:/), weight: 1, admitted: 3, refused: 0 },
    { rule: 'workers', key: 'small', weight: 1, admitted: 0, refused: 2 },
    { rule: 'workers', key: 'acme', weight: 3, admitted: 1, refused: 0 },
  ])
})

it('stops reading the engine once that is closed', async () => {
  const { clock, spillway } = await mounted()
  const snapshot = jest.spyOn(spillway, 'snapshot')
  await clock.advance('2s')
  await spillway.close()
  await clock.advance('10s')
  expect(snapshot).toHaveBeenCalledTimes(2)
})
