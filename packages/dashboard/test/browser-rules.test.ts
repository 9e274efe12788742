import { writeFileSync } from 'node:fs'
import { dashboard } from '@spillway/dashboard'
import { protect, rateLimit } from '@spillway/express'
import express from 'express'
import { cell, describeInBrowser, dialog, expectTable, field, go, page, press, row, save, see, shop } from './browser'
import { apiAt, engine, following, listen, quiet, TOKEN, until } from './support'

const FILE = `rules:
  # Agreed with sales.
  - { name: api, kind: rate, resource: /api/*, limit: 100, window: 1m, by: header.x-key, overrides: { sk_live_1: 500 } }
`

async function editing(text = FILE, name?) {
  const setUp = await following(text, {}, name)
  await page.goto(`${setUp.url}/#token=${TOKEN}`)
  await go('Rules')
  return setUp
}

describeInBrowser('changing rules', () => {
  it('lets a person sign in, see traffic, add a rule, see 429s begin, and roll back', async () => {
    const { base, statuses } = await shop()
    await page.goto(base)
    await field('Token').fill('wrong')
    await page.keyboard.press('Enter')
    await see('That token is wrong.')
    await field('Token').fill(TOKEN)
    await page.keyboard.press('Enter')

    expect(await statuses('/products', 3)).toEqual([200, 200, 200])
    await cell(row('GET /products'), '3').waitFor()
    await row('GET /products').getByRole('link', { name: 'Add a rule' }).click()
    await field('limit').fill('2')
    await field('window').fill('60')
    await press('Review')
    await page.locator('#field-window[aria-invalid=true]:focus ~ p', { hasText: 'is not a duration' }).waitFor()
    await field('window').fill('1h')
    await page.keyboard.press('Enter')
    await page.locator('ins', { hasText: 'window: 1h' }).waitFor()
    await save()
    expect(await statuses('/products', 3)).toEqual([200, 200, 429])

    await go('Refusals')
    await page.getByRole('region', { name: 'Recent refusals' }).getByText('rate GET /products per 1h').waitFor()
    await go('Rules')
    await go('History')
    await press('Roll back')
    await page.locator('del', { hasText: 'limit: 2' }).waitFor()
    await save()
    expect(await statuses('/products', 3)).toEqual([200, 200, 200])

    await press('Sign out')
    await field('Token').waitFor()
    await page.reload()
    await field('Token').waitFor()
  })

  it('shows what a dry run would refuse, and enforces it', async () => {
    const { open, api, statuses } = await shop()
    await api.save([{ name: 'trial', kind: 'rate', resource: 'GET /products', limit: 1, window: '1h', dryRun: true }])
    expect(await statuses('/products', 3)).toEqual([200, 200, 200])
    await open()
    await go('Rules')
    expect(page.url()).not.toContain(TOKEN)
    await see('would refuse 2')
    await press('Enforce')
    await save()
    await until(async () => (await statuses('/products', 1))[0] === 429)
  })

  /** An app whose one route is limited in code, with the Rules screen open. */
  async function limitedBy(limiterOf) {
    const spillway = engine()
    const app = express()
      .use('/spillway', dashboard(spillway, { token: TOKEN, app: 'shop', logger: quiet }))
      .get('/items/:id', limiterOf(spillway), (_req, res) => res.end())
    const { url } = await listen(app)
    await page.goto(`${url}/spillway/#token=${TOKEN}`)
    await go('Rules')
    return { api: apiAt(`${url}/spillway`), status: async () => (await fetch(`${url}/items/1`)).status }
  }
  const hourly = { limit: 50, window: '1h' }
  const engineRule = { name: 'api', kind: 'rate', resource: 'GET /items/:id', by: 'ip', ...hourly }

  it.each([
    ['a named limit', (spillway) => rateLimit({ spillway, name: 'api', ...hourly })],
    ['a limit by a function', (spillway) => rateLimit({ spillway, by: () => 'all', ...hourly })],
    ['a limit by a parameter', (spillway) => rateLimit({ spillway, name: 'api', by: 'param.id', ...hourly })],
    [
      'a stacked limit',
      (spillway) => rateLimit({ spillway, name: 'api', limits: [{ limit: 40, window: '1m' }, hourly] }),
    ],
    [`an engine's rule`, (spillway) => (spillway.setRules([engineRule]), protect(spillway))],
  ])('tries an override of %s as a dry run, and then enforces it', async (_title, limiterOf) => {
    const { status } = await limitedBy(limiterOf)
    await row('50 per 1h').getByRole('button', { name: 'Override' }).click()
    await field('limit').fill('1')
    await field('dryRun').check()
    await press('Review')
    await save()
    expect([await status(), await status(), await status()]).toEqual([200, 200, 200])
    await row('1 per 1h').getByText('would refuse 2').waitFor()

    await press('Enforce')
    await save()
    await row('50 per 1h').waitFor({ state: 'detached' })
    expect(await status()).toBe(429)
    await cell(row('1 per 1h'), '1').waitFor()
  })

  it('tries a further change beside an enforced override, which holds meanwhile', async () => {
    const { api, status } = await limitedBy((spillway) => rateLimit({ spillway, name: 'api', ...hourly }))
    await api.save([{ name: 'api', kind: 'rate', resource: 'api', limit: 2, window: '1h' }])
    await row('2 per 1h').getByRole('button', { name: 'Try a change' }).click()
    await field('limit').fill('4')
    await press('Review')
    await save()
    expect([await status(), await status(), await status()]).toEqual([200, 200, 429])

    await press('Enforce')
    await save()
    await row('2 per 1h').waitFor({ state: 'detached' })
    expect([await status(), await status(), await status()]).toEqual([200, 200, 429])
  })

  it('enforces a dry run that is declared in code', async () => {
    const { status } = await limitedBy((spillway) => rateLimit({ spillway, limit: 1, window: '1h', dryRun: true }))
    expect([await status(), await status()]).toEqual([200, 200])
    await see('would refuse 1')
    await press('Enforce')
    await save()
    await until(async () => (await status()) === 429)
  })

  it('gives each of two like rules its own count, among thousands', async () => {
    const { api, status } = await limitedBy(protect)
    const twin = { kind: 'rate', resource: 'GET /items/:id', limit: 0, window: '1h' }
    const others = Array.from({ length: 5_000 }, (_, i) => ({ kind: 'concurrency', resource: `job${i}`, limit: 1 }))
    await api.save([twin, twin, ...others])
    expect(await status()).toBe(429)
    await cell(row('0 per 1h'), '1').waitFor()
    expect(await row('0 per 1h').locator('td.number').allInnerTexts()).toEqual(['1', '0'])
  })

  it('enforces one dry run for a double-click, after a review', async () => {
    const { open, api } = await shop()
    const trial = (name) => ({ name, kind: 'concurrency', resource: `/${name}`, limit: 1, dryRun: true })
    await api.save([trial('one'), trial('two')])
    await open()
    await go('Rules')
    await row('one').getByRole('button', { name: 'Enforce' }).dblclick({ delay: 100 })
    await dialog('Review the change').waitFor()
    expect((await api.get('history')).length).toBe(2)
    await page.getByRole('button', { name: 'Save' }).dblclick()
    await see('Saved as version')
    expect([(await api.get('rules')).rules.map(({ dryRun }) => dryRun), (await api.get('history')).length]).toEqual([
      [undefined, true],
      3,
    ])
  })

  it('shows the second of two editors both versions, and saves on top', async () => {
    const { api, stored } = await editing()
    await press('Edit')
    await field('limit').fill('300')
    await press('Review')
    await page.locator('ins', { hasText: 'limit: 300' }).waitFor()
    const [rule] = (await api.get('rules')).rules
    await api.save([{ ...rule, limit: 200, window: '2m' }])
    await press('Save')
    await see('Yours are not saved yet')
    expect(await page.locator('.notice dd').allTextContents()).toEqual(
      ['100 per 1m', '200 per 2m', '300 per 1m'].map((it) => expect.stringContaining(it)),
    )
    expect(await page.content()).not.toContain('sk_live')
    await save()
    expect(stored()).toBe(FILE.replace('100, window: 1m', '300, window: 2m'))
  })

  it('keeps drafts through other tabs, Escape, a new sign-in and a save by somebody else', async () => {
    const { api, stored } = await editing()
    await go('YAML')
    const typed = `${await field('Rules as YAML').inputValue()}# Mine.\n`
    await field('Rules as YAML').fill(typed)
    await go('Import')
    await field('Rules to import').fill('{ "flow": [{ "resource": "search", "count": 20 }] }')
    await go('List')
    await press('Edit')
    await field('limit').fill('7')
    await page.keyboard.press('Escape')
    await go('Overview')
    await page.context().clearCookies()
    await field('Token').fill(TOKEN)
    await page.keyboard.press('Enter')

    await go('Rules')
    await press('Go back to it')
    expect(await field('limit').inputValue()).toBe('7')
    await press('Review')
    await save()
    await go('Import')
    await press('Review')
    await save()
    await go('YAML')
    expect(await field('Rules as YAML').inputValue()).toBe(typed)
    await see('Somebody saved this change while you were typing')
    await press('Review')
    await save()
    expect([(await api.get('rules')).rules.map(({ limit }) => limit), stored().includes('# Mine.')]).toEqual([
      [7, 20],
      true,
    ])
  })

  it('asks before the page is left with a draft', async () => {
    await editing()
    await go('Import')
    await field('Rules to import').click()
    await page.keyboard.type('rules: []')
    const asked = page.waitForEvent('dialog')
    await page.evaluate('setTimeout(() => location.reload())')
    expect((await asked).type()).toBe('beforeunload')
    await (await asked).dismiss()
    expect(await field('Rules to import').inputValue()).toBe('rules: []')
  })

  it('finds out that a save was made when its answer is lost', async () => {
    const { api } = await editing()
    await page.route('**/api/rules?*', async (route) => {
      if (route.request().method() !== 'PUT') return route.continue()
      await route.fetch()
      await route.abort()
      await page.unroute('**/api/rules?*')
    })
    await press('Add a rule')
    for (const [name, text] of Object.entries({ resource: '/new', limit: '1', window: '1s' }))
      await field(name).fill(text)
    await press('Review')
    await save()
    await see('Saved as version')
    expect((await api.get('rules')).rules.length).toBe(2)
  })

  it('has a careful form', async () => {
    const { api } = await editing('rules: []\n')
    await press('Add a rule')
    await field('resource').fill('/search')
    await field('window').fill('1h')
    await press('Review')
    await page.locator('#field-limit:focus ~ p', { hasText: 'Fill this in' }).waitFor()

    await page.getByRole('radio', { name: 'breaker' }).check()
    expect([await field('resource').inputValue(), await field('window').inputValue()]).toEqual(['/search', ''])
    await page.getByRole('radio', { name: 'rate' }).check()
    await field('by').fill('ip')
    await page.getByText('More fields').click()
    await field('overrides').fill('1.2.3.4')
    await press('Review')
    await see(`'1.2.3.4' needs a value and then a number`)
    await field('overrides').fill('1.2.3.4 500')

    await field('limit').fill('5')
    await page.keyboard.press('Enter')
    await field('Note for the history').press('Enter')
    await page.locator(':focus', { hasText: 'Saved as version' }).waitFor()
    expect((await api.get('rules')).rules).toEqual([
      { kind: 'rate', resource: '/search', limit: 5, window: '1h', by: 'ip', overrides: { '1.2.3.4': 500 } },
    ])
  })

  it('lists an override as it is in force, with the field that it could not clear', async () => {
    const { open, statuses } = await shop()
    await open()
    await go('Rules')
    await row('login').getByRole('button', { name: 'Override' }).click()
    await field('limit').fill('3')
    await field('banFor').fill('')
    await press('Review')
    await see('keeps banFor from the limit in code')
    await see('replaces the rule in code')
    await save()
    await expectTable('Edited rules', [{ Rule: 'login', 'What it does': '3 per 1h · banFor 2h · by ip' }])
    expect(await statuses('/login', 4)).toEqual([200, 200, 200, 429])
  })

  it('says beforehand that a file is read-only', async () => {
    await editing('[{ "resource": "search", "count": 20 }]', 'flow.json')
    await see(/is read-only: it holds Sentinel's rules/)
    for (const name of ['Add a rule', 'Edit', 'Remove'])
      expect(await page.getByRole('button', { name }).isDisabled()).toBe(true)
  })

  it('shows the cause, the rules in force and the history while the file has a typo', async () => {
    const { path } = await editing()
    writeFileSync(path, FILE.replace('window', 'windw'))
    await see('Did you mean window?')
    await expectTable('Rules in force', [{ Rule: 'api' }])
    await expectTable('History', [{ Rules: '1' }])
    writeFileSync(path, FILE)
    await expectTable('Edited rules', [{ Rule: 'api' }])
  })
})
