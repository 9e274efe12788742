import type { RuleSource, SpillwayOptions } from '@spillway/core'
import {
  ENGINE_FIELDS,
  type Field,
  field,
  parseOptions,
  PROTECT_FIELDS,
  type ProtectOptions,
} from '@spillway/core/adapter'
import type { ModuleFallback } from './limits/fallbacks.ts'
import type { CallbackArgs, RateLimitOptions } from './limits/rate-limit.decorator.ts'
import type { Headers } from './throttler-headers.ts'

/** How clients are told apart, and told of their quota. */
export interface ClientOptions extends Pick<ProtectOptions, 'proxies' | 'ipv6Prefix'> {
  readonly headers?: Headers
}

/** What `SpillwayModule.forRoot` takes. `headers`, `proxies` and `ipv6Prefix` are the defaults of every limit and rule. */
export interface SpillwayModuleOptions extends SpillwayOptions, ClientOptions {
  /** A limit, or several, for every handler of the app and for requests that match none. */
  readonly rateLimit?: RateLimitOptions<never> | readonly RateLimitOptions<never>[]
  /** Limits that apply only where `@RateLimit('name')` says so. */
  readonly named?: Readonly<Record<string, RateLimitOptions>>
  /** Gives the body of any refusal that has no fallback of its own. */
  readonly fallback?: ModuleFallback
  /** Rule sources to follow from start-up, such as `fileSource('rules.yaml')`. */
  readonly sources?: readonly RuleSource[]
  /** How the engine's rules read requests and messages: `skip`, `cost`, `priority`, `failed`, `caller`, `plan` and `calendar`. */
  readonly protect?: ProtectOptions<CallbackArgs>
}

/** A class that `forRootAsync` takes as `useClass` or `useExisting`. */
export interface SpillwayOptionsFactory {
  createSpillwayOptions(): SpillwayModuleOptions | Promise<SpillwayModuleOptions>
}

const isObject = (value: unknown): boolean => typeof value === 'object' && value !== null
const isSource = (value: unknown): boolean => typeof (value as RuleSource | undefined)?.watch === 'function'

/** The field of the option `headers`. The core checks the styles, once `'throttler'` has been translated. */
export const HEADERS: Field = field.optional(
  field.custom(`a style such as 'throttler' or 'draft-10', a list of them, or false`, (it) => it !== true),
)

const FIELDS = {
  ...ENGINE_FIELDS,
  headers: HEADERS,
  proxies: PROTECT_FIELDS.proxies!,
  ipv6Prefix: PROTECT_FIELDS.ipv6Prefix!,
  rateLimit: field.optional(field.custom(`a limit, such as { limit: 100, window: '1m' }, or a list of them`, isObject)),
  named: field.optional(
    field.custom('an object with a limit for each name', (it) => isObject(it) && !Array.isArray(it)),
  ),
  fallback: field.optional(field.callback()),
  sources: field.optional(field.custom('a list of rule sources', (it) => Array.isArray(it) && it.every(isSource))),
  protect: field.optional(field.custom('an object of options', isObject)),
}

/** Throws a `ConfigError` for bad options. */
export function parseModuleOptions(options: SpillwayModuleOptions): SpillwayModuleOptions {
  return parseOptions('SpillwayModule options', FIELDS, options)
}

/** The fields of an object, but for those named. */
export function without<T extends object>(object: T, names: readonly string[]): T {
  return Object.fromEntries(Object.entries(object).filter(([name]) => !names.includes(name))) as T
}
