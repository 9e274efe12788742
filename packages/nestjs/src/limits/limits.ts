import { type AnyLimit, type ConcurrencyLimit, ConfigError, type Limit as Budget, type Spillway } from '@spillway/core'
import {
  field,
  type Fields,
  LIMITER_FIELDS,
  limitHandler,
  type LimitOptions,
  parseOptions,
  type RequestState,
} from '@spillway/core/adapter'
import { HANDLER } from '../handlers.ts'
import { type ClientOptions, HEADERS, without } from '../module-options.ts'
import { coreHeaders } from '../throttler-headers.ts'
import type { Check } from './handle-all.ts'
import type { RateLimitOptions } from './rate-limit.decorator.ts'
import { stageOf } from './stage.ts'

/** A limit on an app's engine. */
export interface Limit extends Check {
  /** What `@RateLimit` and `@SkipRateLimit` call it. */
  readonly name: string
  readonly afterGuards: boolean
  /** False for a dry run, and for a limit that is not enabled. */
  readonly canRefuse?: boolean
  /** Whether it charges the address only until the guards have passed, in place of a limit that comes after them. */
  readonly provisional?: boolean
  /** The name of a limit that comes after the guards without having been told to, and so misses what they reject. */
  readonly missesRejections?: string | undefined
}

/** The fields of a limit in the module's options. */
export const APP_LIMIT_FIELDS: Fields = {
  ...without(LIMITER_FIELDS, ['store', 'clock', 'logger', 'maxMemory', 'spillway', 'onBlocked']),
  headers: HEADERS,
  afterGuards: field.optional(field.flag()),
}

/** The fields of `@RateLimit`. */
export const DECORATOR_FIELDS: Fields = { ...APP_LIMIT_FIELDS, fallback: field.optional(HANDLER) }

/** The options in one place, and the limits that they have made. */
export interface Declared {
  readonly name: string
  readonly given: RateLimitOptions
  readonly limits: readonly Limit[]
}

type Part = readonly [options: LimitOptions, afterGuards: boolean]

/** A list of limits is cut in two if only some need the user, so that the others still count what the guards reject. */
function partsOf(options: LimitOptions, afterGuards: boolean | undefined): Part[] {
  const { limits, plans, plan, calendar } = options
  const needsUser = (limit?: Partial<AnyLimit<never>>): boolean =>
    stageOf([limit?.by ?? options.by, ((limit ?? options) as ConcurrencyLimit<never>).fairBy, plan, calendar]) ===
    'authenticated'
  if (afterGuards !== undefined) return [[options, afterGuards]]
  if (typeof limits === 'function') return [[options, true]]
  if (!limits)
    return [
      [
        options,
        needsUser() ||
          Object.values(plans ?? {})
            .flat()
            .some(needsUser),
      ],
    ]
  return [false, true]
    .map((late) => [{ ...options, limits: limits.filter((limit) => needsUser(limit) === late) }, late] as const)
    .filter(([part]) => part.limits.length > 0)
}

/** Whether a limit is after the guards only because it has a function. One by the user is there for a reason. */
function hasFunction({ by, limits }: LimitOptions): boolean {
  const all = [by, ...(Array.isArray(limits) ? (limits as Budget<never>[]).map((limit) => limit.by) : [])]
  return typeof limits === 'function' || all.flat().some((selector) => typeof selector === 'function')
}

/** The limits by address that stand in, before the guards, for those of some options that guard against guessing. */
function standInsFor(options: LimitOptions): Budget<never>[] {
  const { limits = [{}] } = options
  if (typeof limits === 'function' || options.plans) return []
  return limits.flatMap((own) => {
    const { limit, window, algorithm, burst, banFor, count, dryRun, local } = { ...options, ...own } as Budget<never>
    if (window === undefined || (count !== 'failures' && banFor === undefined)) return []
    return [{ limit, window, algorithm, burst, banFor, dryRun, local, by: 'ip', count: 'failures' } as const]
  })
}

/** Puts limits on an engine, each under a name that is the same on every instance of the app. */
export class Limits {
  private readonly uses = new Map<string, number>()

  constructor(
    private readonly spillway: Spillway,
    private readonly defaults: ClientOptions,
  ) {}

  /** Keeps a name, under which something else is counted, from being given to a limit. */
  reserve(name: string): void {
    this.uses.set(name, this.uses.get(name) ?? 1)
  }

  /**
   * Throws a `ConfigError` for bad options.
   * @param subject Where the options stand, for that error.
   * @param place The name of a limit that has none.
   * @param original For a changed copy: the limit that it takes the place of.
   */
  declare(subject: string, fields: Fields, place: string, given: RateLimitOptions, original?: Declared): Declared {
    const { fallback, afterGuards, headers = this.defaults.headers, ...own } = parseOptions(subject, fields, given)
    const options = { ...own, headers: coreHeaders(headers, (original?.given ?? own).name) } as LimitOptions
    const name = options.name ?? this.unique(place)
    const { proxies = this.defaults.proxies, ipv6Prefix = this.defaults.ipv6Prefix } = options
    const shared = { name: original?.name ?? name, fallback, canRefuse: options.enabled !== false && !options.dryRun }
    const handlerOf = (part: LimitOptions, ownName: string): Limit['handler'] => {
      try {
        return limitHandler({ proxies, ipv6Prefix, ...part, name: ownName, spillway: this.spillway }).handler
      } catch (error) {
        throw error instanceof ConfigError ? new ConfigError(subject, error.issues) : error
      }
    }
    const limits = partsOf(options, afterGuards).flatMap(([part, late], i): Limit[] => {
      const limit = { ...shared, handler: handlerOf(part, i === 0 ? name : `${name}-after-guards`), afterGuards: late }
      if (!late || afterGuards !== undefined || !hasFunction(part)) return [limit]
      const limits = standInsFor(part)
      if (limits.length === 0) return [{ ...limit, missesRejections: name }]
      const handler = handlerOf({ limits, enabled: part.enabled, headers: false }, `${name}-before-guards`)
      return [{ ...shared, handler, afterGuards: false, provisional: true }, limit]
    })
    return { name: shared.name, given, limits }
  }

  private unique(name: string): string {
    const uses = (this.uses.get(name) ?? 0) + 1
    this.uses.set(name, uses)
    return uses === 1 ? name : `${name}#${uses}`
  }
}

/** The guards have let a call pass, so its address is refunded. */
export function refundProvisional(state: RequestState, limits: readonly Limit[]): void {
  for (const { handler, provisional } of limits) if (provisional) state.handBack(handler)
}

/** A guard has rejected a call. */
export function warnOfRejection(limits: readonly Limit[]): void {
  for (const { handler, missesRejections } of limits) {
    if (missesRejections === undefined) continue
    handler.warnOnce(
      `a guard has rejected a call that the limit '${missesRejections}' did not count: it has a function, so it comes ` +
        'after the guards. Give it afterGuards: false to count such calls, or true if that is intended. ' +
        '[WARN_SPILLWAY_AFTER_GUARDS]',
    )
  }
}
