import type { ConfigIssue } from '../config/config-error'
import { field } from '../config/fields'
import { type Fields, isRecord } from '../config/options'
import type { QuotaEvent } from '../rules/compile'
import type { AnyLimit, ConcurrencyLimit, Limit, RateFields } from '../rules/rule'
import { CONCURRENCY_LIMIT_FIELDS, fieldsFor, LIMIT_FIELDS } from '../rules/schema'

/** A list of limits, all charged or none, each of which inherits the fields beside the list. */
export type Limits<Subject, Rest extends unknown[]> = readonly AnyLimit<Subject, Rest>[]

type Shared<Subject, Rest extends unknown[]> = Omit<RateFields<Subject, Rest>, 'limit' | 'window' | 'period'>

/** What every limiter takes: one limit, `limits` or `plans`. */
export type LimitChoice<Subject, Rest extends unknown[] = [], MoreLimits = never> = (
  | (Limit<Subject, Rest> & { readonly limits?: undefined; readonly plans?: undefined })
  | (ConcurrencyLimit<Subject, Rest> & { readonly limits?: undefined; readonly plans?: undefined })
  | (Shared<Subject, Rest> & { readonly limits: Limits<Subject, Rest> | MoreLimits; readonly plans?: undefined })
  | (Shared<Subject, Rest> & {
      /** The limits of each plan. `default` takes calls with no plan, or with one that is not here. */
      readonly plans: Readonly<Record<string, Limits<Subject, Rest>>>
      readonly limits?: undefined
    })
) & {
  /** Hears once that a key has used a share in `notifyAt`. */
  readonly onQuota?: (event: QuotaEvent) => unknown
}

const isPlans = (value: unknown): boolean =>
  isRecord(value) && !(Symbol.iterator in value) && Object.keys(value).length > 0
const ONLY_IN_LISTS = field.optional(field.custom('allowed beside limits or plans. Put it in each limit', () => false))

const LIST_FIELDS: Fields = {
  plans: field.optional(field.custom('an object with a list of limits for each plan', isPlans)),
  onQuota: field.optional(field.callback()),
}

/** All the fields that any `LimitChoice` may have, but for `limits`. None is required. */
export const CHOICE_FIELDS: Fields = {
  ...LIMIT_FIELDS,
  limit: field.optional(LIMIT_FIELDS.limit!),
  concurrency: field.optional(CONCURRENCY_LIMIT_FIELDS.concurrency!),
  maxQueue: CONCURRENCY_LIMIT_FIELDS.maxQueue!,
  fairBy: CONCURRENCY_LIMIT_FIELDS.fairBy!,
  weights: CONCURRENCY_LIMIT_FIELDS.weights!,
  ...LIST_FIELDS,
}

/** The fields of the choice that some options make, but for `limits`. */
export function fieldsOfChoice(options: unknown): Fields {
  const { limits, plans, concurrency } = (options ?? {}) as Record<string, unknown>
  if ((limits ?? plans) !== undefined) {
    const own = ['limit', 'window', 'period', 'concurrency'].map((name) => [name, ONLY_IN_LISTS] as const)
    return { ...LIMIT_FIELDS, ...Object.fromEntries(own), ...LIST_FIELDS }
  }
  if (concurrency !== undefined) return { ...CONCURRENCY_LIMIT_FIELDS, ...LIST_FIELDS }
  return { ...fieldsFor(options ?? {}, LIMIT_FIELDS), ...LIST_FIELDS }
}

/** Checks that options make one choice. */
export function checkChoice(
  { limits, plans }: { readonly limits?: unknown; readonly plans?: unknown },
  issues: ConfigIssue[],
): void {
  const message = 'it cannot be used with plans. Put the limits in each plan.'
  if (limits && plans) issues.push({ code: 'ERR_SPILLWAY_CONFLICTING_OPTIONS', path: ['limits'], message })
}

/** What a limiter's limits inherit of its options. */
export function sharedOf(options: object): Record<string, unknown> {
  const isOfLimit = (name: string): boolean =>
    name !== 'name' && (name in LIMIT_FIELDS || name in CONCURRENCY_LIMIT_FIELDS)
  return Object.fromEntries(Object.entries(options).filter(([name]) => isOfLimit(name)))
}
