import type { RuleSource, SpillwayOptions } from '@spillway/core'
import { ENGINE_FIELDS, field, parseOptions, PROTECT_FIELDS, type ProtectOptions } from '@spillway/core/adapter'
import type { CallbackArgs, RateLimitOptions } from './limits/rate-limit.decorator.ts'

/** How clients are told apart, and told of their quota. */
export type ClientOptions = Pick<ProtectOptions, 'headers' | 'proxies' | 'ipv6Prefix'>

/** What `SpillwayModule.forRoot` takes. `headers`, `proxies` and `ipv6Prefix` are the defaults of every limit and rule. */
export interface SpillwayModuleOptions extends SpillwayOptions, ClientOptions {
  /** A limit, or several, for every handler of the app and for requests that match none. */
  readonly rateLimit?: RateLimitOptions<never> | readonly RateLimitOptions<never>[]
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

const FIELDS = {
  ...ENGINE_FIELDS,
  headers: PROTECT_FIELDS.headers!,
  proxies: PROTECT_FIELDS.proxies!,
  ipv6Prefix: PROTECT_FIELDS.ipv6Prefix!,
  rateLimit: field.optional(field.custom(`a limit, such as { limit: 100, window: '1m' }, or a list of them`, isObject)),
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
