import { FOUNDATION_FIELDS, NAME_NEEDED } from '../engine/engine-options'
import { LimitGroup } from '../engine/limit-group'
import type { Logger } from '../engine/reporter'
import { Spillway } from '../engine/spillway'
import type { ConfigIssue } from '../rules/config-error'
import { field } from '../rules/fields'
import { type Fields, parseOptions } from '../rules/options'
import type { Limit } from '../rules/rule'
import { LIMIT_FIELDS } from '../rules/schema'
import type { Store } from '../stores/store'
import type { Clock } from '../time/clock'
import { GATE_FIELDS, type GateOptions, type RequestCallback } from './gate-options'

/** A list of limits, all charged or none, each of which inherits the fields beside `limits`. */
type Limits<Subject> = readonly Limit<Subject>[]

/** One limit, or `limits`: a list, or a function that gives each request its own. An empty result means no limit. */
type LimitOrLimits<Args extends unknown[]> =
  | (Limit<Args[0]> & { readonly limits?: undefined })
  | (Omit<Limit<Args[0]>, 'limit' | 'window'> & {
      readonly limits: Limits<Args[0]> | RequestCallback<Args, Limits<Args[0]> | Limit<Args[0]>>
    })

/** What a limiter stands on: an engine of its own, or one that you give it. */
interface Foundation {
  /** Shares the counts between instances. It needs `name`. */
  readonly store?: Store
  readonly clock?: Clock
  /** Gets warnings and, when it is given or the limit is a dry run, a line a second of refusals. Default `console`. */
  readonly logger?: Logger
  /** Puts the limit on this engine, where it is watched, and can be overridden live by its `name`. */
  readonly spillway?: Spillway
}

/** What `rateLimit` takes in any framework. `by` is `'ip'` unless given; `by: []` makes one budget for all. */
export type LimitOptions<Args extends unknown[] = never[]> = LimitOrLimits<Args> & GateOptions<Args> & Foundation

/** The field for an engine. */
export const SPILLWAY_FIELD = field.custom('an engine made with new Spillway()', (value) => value instanceof Spillway)

const isLimits = (value: unknown): boolean => typeof value === 'function' || (Array.isArray(value) && value.length > 0)

/** The fields of `LimitOptions`. */
export const LIMITER_FIELDS: Fields = {
  ...LIMIT_FIELDS,
  ...GATE_FIELDS,
  ...FOUNDATION_FIELDS,
  spillway: field.optional(SPILLWAY_FIELD),
  limits: field.optional(field.custom('a list of at least one limit, or a function of the request', isLimits)),
}

const ONLY_IN_LIMITS = field.optional(field.custom('allowed beside limits. Put it in each of them', () => false))
const FIELDS_WITH_LIMITS: Fields = { ...LIMITER_FIELDS, limit: ONLY_IN_LIMITS, window: ONLY_IN_LIMITS }

function checkFoundation(options: LimitOptions, issues: ConfigIssue[]): void {
  const { spillway, limits } = options
  const conflict = (name: string, message: string): void =>
    void issues.push({ code: 'ERR_SPILLWAY_CONFLICTING_OPTIONS', path: [name], message })
  for (const name of ['store', 'clock', 'logger'] as const) {
    if (spillway && options[name]) conflict(name, 'it cannot go with spillway. Give it to new Spillway() instead.')
  }
  for (const name of ['caller', 'entrance', 'related'] as const) {
    const given = [options, ...(Array.isArray(limits) ? (limits as Limits<never>) : [])].some(
      (limit) => limit?.[name] !== undefined,
    )
    if (given && !spillway) conflict(name, 'it needs spillway: an engine that sees the other calls through protect().')
  }
  if ((options.store ?? spillway?.store) && !options.local && options.name === undefined) issues.push(NAME_NEEDED)
}

/** An engine with only the slots that a lone limiter needs, so that a request pays for nothing else. */
function ownEngine({ store, clock, logger, dryRun, limits }: LimitOptions): Spillway {
  const logs =
    logger !== undefined ||
    dryRun === true ||
    (Array.isArray(limits) && (limits as Limits<never>).some((it) => it?.dryRun))
  return new Spillway({
    store,
    clock,
    logger,
    slots: (all) => all.filter(({ name }) => name === 'flow' || (logs && name === 'log')),
  })
}

/** Checks the options of a limiter, and puts its limits on an engine. Gates of several transports can share one. */
export class DeclaredLimit {
  readonly options: GateOptions
  readonly spillway: Spillway
  readonly group: LimitGroup
  /** The `limits` option, if it is a function. */
  readonly limitsOf: unknown

  /** Throws a `ConfigError` for bad options. */
  constructor(given: LimitOptions) {
    const fields = (given as LimitOptions | undefined)?.limits === undefined ? LIMITER_FIELDS : FIELDS_WITH_LIMITS
    const options = parseOptions('rateLimit options', fields, given ?? {}, checkFoundation)
    const { name, limits } = options
    const dynamic = typeof limits === 'function'
    const shared = Object.fromEntries(Object.entries(options).filter(([key]) => key in LIMIT_FIELDS && key !== 'name'))
    this.options = options
    this.spillway = options.spillway ?? ownEngine(options)
    this.limitsOf = dynamic ? limits : undefined
    this.group = new LimitGroup(this.spillway.book, {
      name,
      shared: { by: 'ip', ...shared },
      limits: dynamic ? undefined : (limits ?? []),
    })
  }
}
