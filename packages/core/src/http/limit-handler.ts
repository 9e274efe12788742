import { describeDisabled, RUNTIME_FIELDS, NAME_NEEDED } from '../engine/engine-options'
import type { CreditOptions, LookUpOptions, Standing } from '../engine/key-admin'
import { LimitGroup } from '../engine/limit-group'
import {
  checkChoice,
  CHOICE_FIELDS,
  fieldsOfChoice,
  type LimitChoice,
  type Limits,
  sharedOf,
} from '../engine/limit-options'
import type { KeyValue } from '../engine/look-up'
import type { Logger } from '../engine/reporter'
import { Spillway } from '../engine/spillway'
import type { ConfigIssue } from '../config/config-error'
import { field } from '../config/fields'
import { type Fields, parseOptions, show } from '../config/options'
import type { AnySubject } from '../keys/selector'
import { isCommon } from '../rules/concurrency'
import { readsOf } from '../rules/reads'
import type { AnyLimit } from '../rules/rule'
import type { Store } from '../stores/store'
import type { Clock } from '../time/clock'
import type { Duration } from '../time/duration'
import type { Framework } from './framework'
import {
  defaultsOf,
  HANDLER_FIELDS,
  type HandlerOptions,
  type RequestCallback,
  SPILLWAY_FIELD,
} from './handler-options'
import { RequestHandler } from './request-handler'
import { Routes } from './routes'

type RestOf<Args> = Args extends [unknown, ...infer Rest] ? Rest : AnySubject[]

/** Gives each request its own limits. An empty result means no limit. */
type LimitsFunction<Args extends unknown[]> = RequestCallback<
  Args,
  Limits<Args[0], RestOf<Args>> | AnyLimit<Args[0], RestOf<Args>>
>

/** The options of a limiter's own engine, or an engine that you give it. */
interface EngineOptions {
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
export type LimitOptions<Args extends unknown[] = never[]> = LimitChoice<Args[0], RestOf<Args>, LimitsFunction<Args>> &
  HandlerOptions<Args> &
  EngineOptions

const isLimits = (value: unknown): boolean => typeof value === 'function' || (Array.isArray(value) && value.length > 0)

const OWN_FIELDS: Fields = {
  ...HANDLER_FIELDS,
  ...RUNTIME_FIELDS,
  spillway: field.optional(SPILLWAY_FIELD),
  limits: field.optional(field.custom('a list of at least one limit, or a function of the request', isLimits)),
}

/** All the fields that `LimitOptions` may have. None is required. */
export const LIMITER_FIELDS: Fields = { ...CHOICE_FIELDS, ...OWN_FIELDS }

/** The options themselves and the limits that they list, none of which has been checked yet. */
function fixedLimitsOf(options: LimitOptions): (Partial<AnyLimit<never>> | undefined)[] {
  const lists: unknown[][] = [options.limits, ...Object.values(options.plans ?? {})].filter(Array.isArray)
  return [options, ...lists.flat()] as Partial<AnyLimit<never>>[]
}

function checkTogether(options: LimitOptions, issues: ConfigIssue[]): void {
  const { spillway, plans, plan } = options
  checkChoice(options, issues)
  if (plans && !plan) {
    const message = `it is required with plans. Give a selector such as 'user.plan', or a function of the request.`
    issues.push({ code: 'ERR_SPILLWAY_MISSING_OPTION', path: ['plan'], message })
  }
  const conflict = (name: string, message: string): void =>
    void issues.push({ code: 'ERR_SPILLWAY_CONFLICTING_OPTIONS', path: [name], message })
  if (plan && !plans) conflict('plan', 'it needs plans.')
  for (const name of ['store', 'clock', 'logger', 'maxMemory'] as const) {
    if (spillway && options[name]) conflict(name, 'it cannot be used with spillway. Give it to new Spillway() instead.')
  }
  for (const name of ['caller', 'entrance', 'related'] as const) {
    const given = fixedLimitsOf(options).some((limit) => limit?.[name] !== undefined)
    if (given && !spillway) conflict(name, 'it needs spillway: an engine that sees the other calls through protect().')
  }
  if ((options.store ?? spillway?.store) && !options.local && options.name === undefined) issues.push(NAME_NEEDED)
}

/** An engine with only the slots that a lone limiter needs, so that a request pays for nothing else. */
function ownEngine(options: LimitOptions): Spillway {
  const { store, clock, logger, maxMemory } = options
  const logs = logger !== undefined || fixedLimitsOf(options).some((limit) => limit?.dryRun)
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
  /** Raises a client's limit for its open period, or else for the next to open. In an outage it rejects. */
  credit(key: KeyValue, amount: number, options?: CreditOptions): Promise<{ applied: boolean }>
  /** Refuses a client for a time. `'0s'` lifts its ban. */
  ban(key: KeyValue, duration: Duration, options?: LookUpOptions): Promise<void>
  /** Forgets what a client has used, closes its period, and lifts its ban. */
  reset(key: KeyValue, options?: LookUpOptions): Promise<void>
  /** For a limiter that is no longer used: frees its memory and timers, or takes it off its engine. A store stays open. */
  close(): Promise<void>
}

/** For the process, since each such limiter is gone after one request. */
let warnedOfRequest = false

/** Makes the handler behind `rateLimit`, and puts its limits on an engine. Throws a `ConfigError` for bad options. */
export function limitHandler(
  given: LimitOptions,
  framework: Framework = {},
): { readonly handler: RequestHandler; readonly controls: KeyControls } {
  const options = parseOptions(
    'rateLimit options',
    { ...fieldsOfChoice(given), ...OWN_FIELDS, ...framework.fields },
    given ?? {},
    checkTogether,
  )
  const { name, limits, plans, onQuota } = options
  const spillway = options.spillway ?? ownEngine(options)
  const { registry, keys } = spillway
  const shared = { by: isCommon(options as object) ? [] : 'ip', ...sharedOf(options) }
  const limiter = new LimitGroup(registry, { name, shared, limits, plans, onQuota, subject: 'rate limit options' })
  keys.limiters.set(limiter, defaultsOf(options))

  const counted = options.spillway !== undefined
  const lifted = options.enabled === false || !registry.runtime.enabled
  const input = limiter.isDynamic ? limits : undefined
  const policy = { limiter, routes: new Routes(spillway, options.route), framework, input, counted, lifted }
  const handler = new RequestHandler(spillway, policy, options)
  const close = async (): Promise<void> => {
    keys.limiters.delete(limiter)
    limiter.close()
    if (!counted) await spillway.close()
  }
  try {
    framework.check?.(handler.withPlan(readsOf(limiter.listed.flatMap((each) => limiter.rulesOf(each)))))
  } catch (error) {
    void close()
    throw error
  }
  if (options.enabled === false) handler.warnOnce(describeDisabled(`the limiter ${show(limiter.name)}`))
  if (!warnedOfRequest && framework.requestFrames?.test(new Error().stack ?? '')) {
    warnedOfRequest = true
    handler.warnOnce(
      'a limiter was made while a request was being handled. One that is made for each request counts nothing. ' +
        'Make it once, and give limits a function if they vary. [WARN_SPILLWAY_MADE_IN_REQUEST]',
    )
  }
  const controls: KeyControls = {
    peek: (key, lookUp) => keys.peek({ key, limiter, options: lookUp }),
    credit: (key, amount, credit) => keys.credit({ key, limiter, options: credit }, amount),
    ban: (key, duration, lookUp) => keys.ban({ key, limiter, options: lookUp }, duration),
    reset: (key, lookUp) => keys.reset({ key, limiter, options: lookUp }),
    close,
  }
  return { handler, controls }
}
