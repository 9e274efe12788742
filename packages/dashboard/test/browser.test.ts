import { MemoryStore } from '@spillway/core'
import { dashboard } from '@spillway/dashboard'
import { protect, rateLimit } from '@spillway/express'
import express from 'express'
import { cell, confirm, describeInBrowser, expectTable, field, go, page, press, row, see, shop } from './browser'
import { afterTest, calls, command, engine, instanceOf, listen, mounted, quiet, TOKEN } from './support'

const RULES = [
  { name: 'office', kind: 'access', resource: '/admin', by: 'ip', allow: ['10.0.0.0/8'] },
  { name: 'trial', kind: 'rate', resource: 'GET /items/:id', by: 'ip', limit: 1, window: '1h', dryRun: true },
]

/** Sends each engine the same requests, and gives the statuses that their clients saw. */
async function knownTraffic(engines) {
  const statuses = []
  for (const spillway of engines) {
    const { url } = await listen(
      express()
        .use(
          protect(spillway, { caller: () => 'web' }),
          rateLimit({ spillway, name: 'per-client', limit: 4, window: '1h' }),
        )
        .get('/items/:id', async (req, res) =>
          res.status(req.params.id === 'bad' ? 500 : 200).json(await calls(spillway, 2, 'database')),
        )
        .get('/admin', (_req, res) => res.end()),
    )
    for (const path of ['admin', ...[1, 2, 'bad', 3, 4, 5].map((id) => `items/${id}`)])
      statuses.push((await fetch(`${url}/${path}`)).status)
  }
  return statuses
}

const SET_UPS = {
  async mounted() {
    const spillway = engine({ rules: RULES })
    return { ...(await listen(dashboard(spillway, { token: TOKEN, logger: quiet }))), engines: [spillway] }
  },
  async standalone() {
    const server = await command()
    return {
      ...server,
      engines: await Promise.all(['one', 'two'].map((name) => instanceOf(server, name, { rules: RULES }))),
    }
  },
}

const tile = (title) => page.locator('.tile', { hasText: title }).locator('dd').innerText()

describeInBrowser('watching', () => {
  it.each(Object.keys(SET_UPS))('shows on every screen the numbers that clients saw, %s', async (name) => {
    const { url, engines } = await SET_UPS[name]()
    await page.goto(`${url}/#token=${TOKEN}`)
    const statuses = await knownTraffic(engines)
    expect(statuses).toEqual(engines.flatMap(() => [403, 200, 200, 500, 200, 429, 429]))
    const times = (count) => String(count * engines.length)

    const refused = [
      { Rule: 'per-client', Refused: times(2), Where: 'GET /items/:id', Whom: '127.0.0.1' },
      { Rule: 'office', Refused: times(1), Where: 'GET /admin', Whom: '127.0.0.1' },
      { Rule: 'trial dry run', Refused: `would refuse ${times(5)}` },
    ]
    await expectTable(`${times(3)} refused in the last minute`, refused)
    const resources = [
      { Resource: 'database call', Total: times(8), Admitted: times(8), Refused: '0', Errors: '0' },
      {
        Resource: 'GET /items/:id',
        Total: times(6),
        Admitted: times(4),
        Refused: times(2),
        'Share refused': '33.3%',
        Errors: times(1),
        'In flight': '0',
      },
      { Resource: 'GET /admin', Total: times(1), Admitted: '0', Refused: times(1), 'Share refused': '100%' },
    ]
    await expectTable('Resources', resources)
    await page.locator('.tile', { hasText: 'Refused' }).getByText('42.9%').waitFor()
    expect(await tile('Errors')).toContain('25%')

    await go('Resources')
    await expectTable('Resources', resources)
    await page.getByRole('link', { name: 'GET /items/:id' }).click()
    await expectTable(`${times(2)} refused in the last minute`, [{ Rule: 'per-client', Refused: times(2) }, refused[2]])
    await go('Refusals')
    await expectTable(`${times(3)} refused in the last minute`, refused)
    await go('Callers')
    await expectTable('Callers', [
      { Caller: 'web', Resource: 'GET /items/:id', Admitted: times(4), Refused: times(2) },
      { Caller: 'web', Resource: 'GET /admin', Admitted: '0', Refused: times(1) },
    ])
    await go('Clients')
    await expectTable('Hot keys', [
      { Rule: 'per-client', Passed: times(4), Refused: times(2) },
      { Rule: 'office', Passed: '0', Refused: times(1) },
      { Rule: 'trial dry run', Passed: times(1), Refused: `would refuse ${times(5)}` },
    ])
    await go('Rules')
    await expectTable('Rules in code', [{ Refused: times(1) }, { Refused: refused[2].Refused }, { Refused: times(2) }])
    await go('Instances')
    await expectTable(
      /^Instances of/,
      engines.map(() => ({ Admitted: '4', Refused: '3' })),
    )
  })

  it('gives the response time of the calls that have ended, however many others began', async () => {
    const { url, clock, spillway } = await mounted()
    const slow = await Promise.all(Array.from({ length: 20 }, async () => spillway.enter('job')))
    await calls(spillway, 1, 'job')
    await clock.advance(1_500)
    for (const entry of slow) entry.exit()
    await clock.advance(500)
    await page.goto(`${url}/#token=${TOKEN}`)
    expect(await tile('Response time')).toBe('1.4 s mean')
  })

  it('goes from the first screen to a banned client, and unblocks it', async () => {
    const { open, statuses } = await shop()
    expect(await statuses('/login', 2)).toEqual([200, 429])
    await open()
    await page.getByRole('link', { name: '127.0.0.1' }).click()
    await see('Refused by login.')
    await see('refused: banned for')
    await confirm('Unblock')
    await see('Done on 1 of 1 instances')
    await see('No rule refuses this client.')
    expect(await statuses('/login', 2)).toEqual([200, 429])
    await see('Refused by login.')
  })

  it(`shows a client's plan and use, gives it a credit, and keeps its key out of the address`, async () => {
    const monthly = (plan, limit) => ({
      name: 'monthly',
      kind: 'rate',
      resource: 'job',
      by: 'arg.0',
      period: 'month',
      plan,
      limit,
    })
    const { open, spillway } = await shop({
      store: new MemoryStore(),
      rules: [monthly('default', 1), monthly('pro', 2)],
    })
    const admitted = () => calls(spillway, 9, 'job', { args: ['sk_live_1'], plan: 'pro' })
    await admitted()
    await open()
    await go('Clients')
    await field('Client').fill('sk_live_1')
    await press('Look up')
    await see('Its plan was pro')
    await expectTable(/^Limits of/, [
      { Rule: 'monthly pro', 'Next request': 'refused: its quota is used up', Used: '2 of 2 requests' },
    ])
    await press('Credit')
    await field('How many requests').fill('3')
    await page.keyboard.press('Enter')
    await expectTable(/^Limits of/, [{ 'Next request': 'admitted', Used: '2 of 5 requests' }])
    expect([await admitted(), page.url().includes('sk_live')]).toEqual([3, false])
  })

  it(`shows a wildcard breaker on a route's page and holds it open, and pauses a resource`, async () => {
    const { open, statuses, spillway } = await shop({
      rules: [{ name: 'fuse', kind: 'breaker', resource: '/*', maxErrors: 5 }],
    })
    await statuses('/products', 1)
    await calls(spillway, 1, 'mail')
    await open()
    await page.getByRole('link', { name: 'GET /products' }).click()
    await confirm('Hold open')
    await see('held by hand')
    expect(await statuses('/products', 1)).toEqual([503])

    await go('Overview')
    await page.getByRole('link', { name: 'mail' }).click()
    await press('Pause')
    await field('For how long').press('Enter')
    await see('is paused for 5 min')
    expect(await calls(spillway, 1, 'mail')).toBe(0)
    await go('Overview')
    await confirm('Resume')
    await expectTable('What operators have done', [
      { Action: 'Resume "mail"' },
      { Action: 'Pause "mail" for "5m"' },
      {},
    ])
    expect(await calls(spillway, 1, 'mail')).toBe(1)
  })

  it('shows names as text on every screen, fits a narrow one, and says when the server has gone', async () => {
    const { open, api, spillway, close } = await shop()
    const name = `<img src=x onerror=alert(1)>?&${'long'.repeat(30)}`
    await api.save([{ name, kind: 'rate', resource: name, by: 'caller', limit: 1, window: '1h' }])
    const timer = setInterval(() => calls(spillway, 1, name, { caller: name }), 100)
    afterTest(() => clearInterval(timer))
    await page.setViewportSize({ width: 360, height: 740 })
    await open()
    for (const screen of ['Overview', 'Resources', 'Refusals', 'Clients', 'Callers', 'Call tree', 'Rules']) {
      await go(screen)
      await page.getByRole('heading', { level: 1, name: screen }).waitFor()
      await see(name)
      expect(await page.locator('main img').count()).toBe(0)
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360)
    }
    close()
    await see('Disconnected')
  })

  it('waits for the first app, then shows a cluster, one of its instances, and one that has gone', async () => {
    const server = await command()
    await page.goto(`${server.url}/#token=${TOKEN}`)
    await see('No app has connected yet')
    const [one, two] = await Promise.all([instanceOf(server, 'web-1'), instanceOf(server, 'web-2')])
    await Promise.all([calls(one, 3, 'job'), calls(two, 4, 'job')])
    await cell(row('job'), '7').waitFor()
    await go('Instances')
    await page.getByRole('link', { name: 'web-2' }).click()
    await cell(row('job'), '4').waitFor()

    await page.getByLabel('Instance', { exact: true }).selectOption('')
    one.connection.close()
    await see(/the charts leave out web-1 \(gone since/)
  })
})
