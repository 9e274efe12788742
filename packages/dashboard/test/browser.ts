import { spawnSync } from 'node:child_process'
import { dashboard } from '@spillway/dashboard'
import { protect, rateLimit } from '@spillway/express'
import express from 'express'
import { type Browser, chromium, type Page } from 'playwright-core'
import { describeWith } from '../../../test/support/programs'
import { apiAt, engine, listen, quiet, TOKEN, until } from './support'

const findChromium = () =>
  spawnSync('sh', ['-c', 'command -v chromium || command -v chromium-browser || command -v google-chrome'], {
    encoding: 'utf8',
  }).stdout?.trim()
const executablePath = process.env.SPILLWAY_CHROMIUM || findChromium()
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
]

const CHROMIUM = {
  binary: executablePath || 'chromium',
  args: ['--version'],
  advice: 'Install it (apt install chromium), or set SPILLWAY_CHROMIUM to its path.',
}

jest.setTimeout(60_000)

/** That of the test which is running. */
export let page: Page

/** A suite whose tests each get a page in a real browser. A script error fails them. */
export function describeInBrowser(title: string, suite: () => void) {
  describeWith(CHROMIUM, title, () => {
    let browser: Browser
    let faults: string[]

    beforeAll(async () => void (browser = await chromium.launch({ executablePath, args: FLAGS })))
    afterAll(() => browser.close())
    beforeEach(async () => {
      page = await browser.newPage()
      page.setDefaultTimeout(20_000)
      faults = []
      page.on('pageerror', (error) => faults.push(error.message))
      page.on('console', (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()))
    })
    afterEach(async () => {
      await page.close()
      expect(faults).toEqual([])
    })

    suite()
  })
}

export const press = (name: string) => page.getByRole('button', { name, exact: true }).last().click()
export const go = (name: string) => page.getByRole('navigation').getByRole('link', { name, exact: true }).click()
export const row = (text: string) => page.getByRole('row').filter({ hasText: text })
export const field = (name: string) => page.getByLabel(name, { exact: true })
export const see = (text: string | RegExp) => page.getByText(text).first().waitFor()
export const save = async () => {
  await press('Save')
  await page.getByRole('dialog').first().waitFor({ state: 'detached' })
}

export async function shop(options = {}) {
  const spillway = engine(options)
  const app = express()
    .use('/ops/spillway', dashboard(spillway, { token: TOKEN, app: 'shop', logger: quiet }))
    .use(protect(spillway))
    .get('/products', (_req, res) => res.end())
    .get('/login', rateLimit({ spillway, name: 'login', limit: 1, window: '1h', banFor: '2h' }), (_req, res) =>
      res.end(),
    )
  const { url, close } = await listen(app)
  const base = `${url}/ops/spillway`
  const statuses = async (path: string, count: number) => {
    const seen: number[] = []
    while (seen.length < count) seen.push((await fetch(url + path)).status)
    return seen
  }
  return { spillway, base, close, statuses, api: apiAt(base), open: () => page.goto(`${base}/#token=${TOKEN}`) }
}

export const cell = (within, name: string) => within.getByRole('cell', { name, exact: true }).first()
export const dialog = (name: string) => page.getByRole('dialog', { name })

/** Waits until a table has these rows, as the text of the columns that they name. */
export async function expectTable(title: string | RegExp, rows: Record<string, string>[]) {
  const read = () =>
    page
      .getByRole('region', { name: title, exact: true })
      .locator('tbody tr')
      .evaluateAll((trs) =>
        trs.map((tr) => Object.fromEntries(Array.from(tr.children, (td) => [td.dataset.title, td.textContent.trim()]))),
      )
  const matches = (shown) =>
    shown.length === rows.length &&
    rows.every((it, i) => Object.entries(it).every(([name, text]) => shown[i][name] === text))
  await until(async () => matches(await read())).catch(async () => expect(await read()).toMatchObject(rows))
}

/** Presses a button, and the one of the same name in the dialog that then asks. */
export async function confirm(name: string) {
  await press(name)
  await page.getByRole('dialog').getByRole('button', { name, exact: true }).click()
}
