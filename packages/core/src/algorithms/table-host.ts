import type { Clock } from '../time/clock'
import type { MemoryBudget } from './memory-budget'
import type { Quota } from './quota'

/** What the key tables of one engine or limiter share. */
export interface TableHost {
  readonly clock: Clock
  readonly budget: MemoryBudget
  /** Hears that a table has no room. */
  readonly warn: (message: string) => void
  /** Whether calls may give the same string objects again, as a program does. Each request brings new ones. */
  readonly reusesStrings?: boolean
}

/** The host for the tables of one rule, whose warnings start with its label. */
export function hostFor(host: TableHost, { label }: Quota): TableHost {
  const subject = label ? `the rule ${JSON.stringify(label)}` : 'a limiter'
  return { ...host, warn: (message) => host.warn(`${subject} ${message}`) }
}
