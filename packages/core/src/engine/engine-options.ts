import { MemoryBudget } from '../algorithms/memory-budget'
import type { ConfigIssue } from '../config/config-error'
import { CLOCK_FIELD, field } from '../config/fields'
import type { Fields } from '../config/options'
import type { Rule } from '../rules/rule'
import type { Slot } from '../slots/slot'
import type { Store } from '../stores/store'
import type { Clock } from '../time/clock'
import type { Logger } from './reporter'

/** What `new Spillway()` takes. */
export interface SpillwayOptions {
  readonly rules?: readonly Rule[]
  /** Shares counts between instances. Default none: each process counts for itself. */
  readonly store?: Store
  readonly clock?: Clock
  /** Gets warnings, faults in your own code, and a line a second for each rule that refuses. Default `console`. */
  readonly logger?: Logger
  /**
   * The most memory for the keys of all rules: bytes, or text such as `'256MB'`. By default all the engines and limiters
   * of the process share a quarter of the heap's limit.
   */
  readonly maxMemory?: number | string
  /** False lifts all but the access rules, as for tests. Default true. */
  readonly enabled?: boolean | (string & {})
  /** Adds, drops or reorders the slots: `call-tree`, `stats`, `log`, `access`, `system`, `flow`, `breaker`. */
  readonly slots?: (builtIn: Slot[]) => Slot[]
}

/** The options that a limiter has in common with an engine. */
export const RUNTIME_FIELDS = {
  store: field.unquoted(
    field.optional(field.instance('a Spillway store, such as redisStore(client)', ['take', 'settle', 'reset'])),
  ),
  clock: CLOCK_FIELD,
  logger: field.optional(field.instance('a logger with warn and error methods, such as console', ['warn', 'error'])),
  maxMemory: field.optional(field.size()),
} satisfies Fields

/** The fields of `SpillwayOptions`. */
export const ENGINE_FIELDS: Fields = {
  rules: field.optional(field.custom('a list of rules', Array.isArray)),
  ...RUNTIME_FIELDS,
  enabled: field.optional(field.flag()),
  slots: field.optional(field.callback()),
}

/** The warning for `enabled: false`. */
export function describeDisabled(subject: string): string {
  return `${subject} has enabled: false, so it limits nothing. Access rules still apply. [WARN_SPILLWAY_DISABLED]`
}

/** What is wrong with a limiter that has a store and no name. */
export const NAME_NEEDED: ConfigIssue = {
  code: 'ERR_SPILLWAY_MISSING_OPTION',
  path: ['name'],
  message: `a limiter with a store needs one, so that instances can find its counts. Give one such as name: 'api'.`,
}

/** Puts some stores under one budget, if a checked `maxMemory` gives them one of their own. */
export function shareBudget(maxMemory: unknown, clock: Clock, stores: readonly (Store | undefined)[]): void {
  if (maxMemory === undefined) return
  const budget = MemoryBudget.of(maxMemory as number, clock)
  for (const store of stores) store?.useBudget?.(budget)
}
