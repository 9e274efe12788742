import { deepStrictEqual } from 'node:assert'
import { ALGORITHMS } from '../algorithms/quota'
import type { Store } from '../stores/store'
import type { Clock } from '../time/clock'
import { ManualClock } from '../time/manual-clock'
import { algorithmCases } from './algorithm-cases'
import { RULE_CASES } from './rule-cases'
import { StoreFixture } from './store-fixture'

/** Makes an empty store whose counts go by the given clock. If it has a `close` method, that is called after the case. */
export type MakeStore = (clock: Clock) => Store | Promise<Store>

/** One case of a suite. `run` rejects if it fails. */
export interface TestCase {
  readonly title: string
  readonly run: () => Promise<void>
}

/**
 * What every store must do, for any test runner.
 *
 * @example
 * for (const { title, run } of storeSuite((clock) => new MyStore(clock))) test(title, run)
 */
export function storeSuite(makeStore: MakeStore): TestCase[] {
  const cases = [...ALGORITHMS.map(algorithmCases), RULE_CASES].flatMap((group) => Object.entries(group))
  return cases.map(([title, play]) => ({
    title,
    async run(): Promise<void> {
      const clock = new ManualClock()
      const store: Store & { close?(): unknown } = await makeStore(clock)
      const fixture = new StoreFixture(store, clock)
      try {
        await play(fixture)
        deepStrictEqual(fixture.errors, [])
      } finally {
        await fixture.close()
        await store.close?.()
      }
    },
  }))
}
