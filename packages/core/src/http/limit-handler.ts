import { FOUNDATION_FIELDS, NAME_NEEDED } from '../engine/engine-options'
import type { KeyValue, LookUpOptions, Standing } from '../engine/key-admin'
import { LimitGroup } from '../engine/limit-group'
import type { Logger } from '../engine/reporter'
import { Spillway } from '../engine/spillway'
import type { ConfigIssue } from '../config/config-error'
import { field } from '../config/fields'
import { type Fields, parseOptions } from '../config/options'
import type { Limit } from '../rules/rule'
import { LIMIT_FIELDS } from '../rules/schema'
import type { Store } from '../stores/store'
import type { Clock } from '../time/clock'
import {
  defaultsOf,
  HANDLER_FIELDS,
  type HandlerOptions,
  type RequestCallback,
  SPILLWAY_FIELD,
} from './handler-options'
import { RequestHandler } from './request-handler'
import { Routes } from './routes'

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
  /** The most memory for its keys: bytes, or text such as `'64MB'`. By default it shares the budget of the process. */
  readonly maxMemory?: number | string
  /** Puts the limit on this engine, where it is watched, and can be overridden live by its `name`. */
  readonly spillway?: Spillway
}

/** What `rateLimit` takes in any framework. `by` is `'ip'` unless given; `by: []` makes one budget for all. */
export type LimitOptions<Args extends unknown[] = never[]> = LimitOrLimits<Args> & HandlerOptions<Args> & Foundation

const isLimits = (value: unknown): boolean => typeof value === 'function' || (Array.isArray(value) && value.length > 0)

/** The fields of `LimitOptions`. */
export const LIMITER_FIELDS: Fields = {
  ...LIMIT_FIELDS,
  ...HANDLER_FIELDS,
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
  for (const name of ['store', 'clock', 'logger', 'maxMemory'] as const) {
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
function ownEngine({ store, clock, logger, maxMemory, dryRun, limits }: LimitOptions): Spillway {
  const logs =
    logger !== undefined ||
    dryRun === true ||
    (Array.isArray(limits) && (limits as Limits<never>).some((it) => it?.dryRun))
  return new Spillway({
    store,
    clock,
    logger,
    maxMemory,
    slots: (all) => all.filter(({ name }) => name === 'flow' || (logs && name === 'log')),
  })
}

/** What a `rateLimit` middleware can do besides limiting. */
export interface KeyControls {
  /** Where a client stands with each limit. `key` is what `by` gives for it, such as its address. */
  peek(key: KeyValue, options?: LookUpOptions): Promise<Standing[]>
  /** Forgets what a client has used, and lifts its ban. */
  reset(key: KeyValue, options?: LookUpOptions): Promise<void>
}

/** For the process, since each such limiter is gone after one request. */
let warnedOfRequest = false

/**
 * Makes the handler behind `rateLimit`, and puts its limits on an engine. Throws a `ConfigError` for bad options.
 * @param requestFrames Matches a stack trace that runs through the framework's dispatch of a request.
 */
export function limitHandler(
  given: LimitOptions,
  requestFrames?: RegExp,
): { readonly handler: RequestHandler; readonly controls: KeyControls } {
  const fields = (given as LimitOptions | undefined)?.limits === undefined ? LIMITER_FIELDS : FIELDS_WITH_LIMITS
  const options = parseOptions('rateLimit options', fields, given ?? {}, checkFoundation)
  const { name, limits } = options
  const dynamic = typeof limits === 'function'
  const shared = Object.fromEntries(Object.entries(options).filter(([key]) => key in LIMIT_FIELDS && key !== 'name'))
  const spillway = options.spillway ?? ownEngine(options)
  const { registry, keys } = spillway
  const limiter = new LimitGroup(registry, {
    name,
    shared: { by: 'ip', ...shared },
    limits: dynamic ? undefined : (limits ?? []),
  })
  keys.limiters.set(limiter, defaultsOf(options))

  const counted = options.spillway !== undefined
  const policy = { limiter, routes: new Routes(spillway), input: dynamic ? limits : undefined, counted }
  const handler = new RequestHandler(spillway, policy, options)
  if (!warnedOfRequest && requestFrames?.test(new Error().stack ?? '')) {
    warnedOfRequest = true
    handler.warnOnce(
      'a limiter was made while a request was being handled. One that is made for each request counts nothing. ' +
        'Make it once, and give limits a function if they vary. [WARN_SPILLWAY_MADE_IN_REQUEST]',
    )
  }
  const controls: KeyControls = {
    peek: (key, lookUp) => keys.peek({ key, limiter, options: lookUp }),
    reset: (key, lookUp) => keys.reset({ key, limiter, options: lookUp }),
  }
  return { handler, controls }
}
