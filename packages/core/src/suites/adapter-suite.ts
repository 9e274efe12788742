import type { AdapterDriver } from './adapter-driver'
import { LIFETIME_CASES } from './lifetime-cases'
import { REQUEST_CASES } from './request-cases'
import type { TestCase } from './store-suite'
import { TestSite } from './test-site'

/**
 * What every adapter must do, for any test runner. Each case starts an app on a loopback port.
 *
 * @example
 * for (const { title, run } of adapterSuite(myDriver)) test(title, run)
 */
export function adapterSuite<Middleware extends object>(driver: AdapterDriver<Middleware>): TestCase[] {
  return Object.entries({ ...REQUEST_CASES, ...LIFETIME_CASES }).map(([title, play]) => ({
    title,
    async run(): Promise<void> {
      const site = new TestSite(driver as unknown as AdapterDriver)
      try {
        await play(site)
      } finally {
        await site.close()
      }
    },
  }))
}
