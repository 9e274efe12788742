import { deepStrictEqual } from 'node:assert'
import type { Decision } from '../algorithms/charge'
import type { Entry } from '../engine/entry'
import { createLimiter } from '../engine/limiter'
import type { Limiter, LimiterOptions } from '../engine/limiter-types'
import { Spillway } from '../engine/spillway'
import type { Rule } from '../rules/rule'
import type { Store } from '../stores/store'
import type { ManualClock } from '../time/manual-clock'

/** The cases of the store suite, by their titles. */
export type Cases = Readonly<Record<string, (fixture: StoreFixture) => Promise<void>>>

/** Asserts that a value has the given fields, whatever else it has. */
export function assertHas(actual: object | undefined, expected: object): void {
  const fields = Object.keys(expected).map((name) => [name, (actual as Record<string, unknown> | undefined)?.[name]])
  deepStrictEqual(Object.fromEntries(fields), expected)
}

/** How many of some calls, all made at once, are admitted. */
export async function admitted(count: number, call: () => Promise<Decision> | Entry | Promise<Entry>): Promise<number> {
  const answers = await Promise.all(Array.from({ length: count }, async () => call()))
  return answers.filter((answer) => ('allowed' in answer ? answer.allowed : !answer.blocked)).length
}

/** Whether a call to `job`, for the key `ada`, is admitted. */
export async function passes(engine: Spillway): Promise<boolean> {
  return !(await engine.enter('job', { args: ['ada'] })).blocked
}

/** A rule on the resource `job`, of kind `rate` unless it says otherwise. */
export function onJob(fields: object): Rule {
  return { kind: 'rate', resource: 'job', ...fields } as Rule
}

/** Limiters and engines on the store under test. */
export class StoreFixture {
  /** What the engines have logged as errors. A store that throws shows here, since they then count for themselves. */
  readonly errors: string[] = []
  private readonly engines: Spillway[] = []
  private readonly logger = { warn: (): void => undefined, error: (line: string): number => this.errors.push(line) }

  constructor(
    readonly store: Store,
    readonly clock: ManualClock,
  ) {}

  limiter(options: LimiterOptions): Limiter {
    return createLimiter({ name: 'test', store: this.store, clock: this.clock, logger: this.logger, ...options })
  }

  engine(...rules: object[]): Spillway {
    const engine = new Spillway({ rules: rules.map(onJob), store: this.store, clock: this.clock, logger: this.logger })
    this.engines.push(engine)
    return engine
  }

  async close(): Promise<void> {
    for (const engine of this.engines) await engine.close()
  }
}
