import { inspect } from 'node:util'
import type { ExecutionContext } from '@nestjs/common'
import { parseOptions } from '@spillway/core/adapter'
import { type Endpoint, methodNames } from '../endpoints.ts'
import { assertHandler } from '../handlers.ts'
import { misuse } from '../metadata.ts'
import { without } from '../module-options.ts'
import { kindsOf, unsupported } from '../nest-internals.ts'
import { APP_LIMIT_FIELDS, type Declared, DECORATOR_FIELDS, type Limit, type Limits } from './limits.ts'
import { LIMITS, type RateLimitOptions, SKIPS } from './rate-limit.decorator.ts'

/** The limits of an endpoint. */
export interface EndpointLimits {
  readonly endpoint: Endpoint
  /** `Class.method`. */
  readonly label: string
  /** Those of the module. */
  readonly appWide: readonly Limit[]
  /** Those of its class, then its own. */
  readonly decorated: readonly Limit[]
}

/** The limits of one class. */
interface ClassLimits {
  /** For each endpoint's name. A GraphQL field without limits has none. */
  readonly byName: ReadonlyMap<string, EndpointLimits | undefined>
  readonly byHandler: Map<unknown, EndpointLimits | undefined>
}

/** The name of an endpoint, kept on its method. A wrapper that copies Nest's metadata copies this too. */
const ENDPOINT_NAME = Symbol.for('spillway.endpointName')

/** Some of an endpoint's limits: those that are decided before its guards, or those after. */
export function limitsAt(limits: readonly Limit[], afterGuards: boolean): Limit[] {
  return limits.filter((limit) => limit.afterGuards === afterGuards)
}

const NO_HANDLER =
  'it is for the handlers of routes, resolvers, gateways and microservices, and there is none here. ' +
  `To limit any other method, use @SentinelResource({ rules: [{ kind: 'rate', limit: 5, window: '1m' }] }).`

const ONE_LIMIT = ['limit', 'window', 'period', 'concurrency']

/** For each field that says what is limited, the fields that it takes the place of. */
const REPLACED = new Map([
  ['limits', [...ONE_LIMIT, 'plans', 'plan']],
  ['plans', [...ONE_LIMIT, 'limits']],
  ['limit', ['concurrency', 'maxQueue', 'fairBy', 'weights', 'limits', 'plans', 'plan']],
  ['window', ['period']],
  ['period', ['window', 'algorithm', 'burst']],
  ['concurrency', [...ONE_LIMIT, 'algorithm', 'burst', 'banFor', 'count', 'limits', 'plans', 'plan']],
])

function changed(original: RateLimitOptions, changes: Partial<RateLimitOptions>): RateLimitOptions {
  const replaced = Object.keys(changes).flatMap((name) => REPLACED.get(name) ?? [])
  const kept = Object.entries(original).filter(([name]) => name !== 'name' && !replaced.includes(name))
  return { ...Object.fromEntries(kept), ...changes } as RateLimitOptions
}

/** Reads `@RateLimit` and `@SkipRateLimit` at start-up, so that a call has only to look up its limits. */
export class LimitTable {
  readonly appWide: readonly Limit[]
  /** Those of the module, whether they are app-wide or not. */
  private readonly named = new Map<string, Declared>()
  private readonly byClass = new Map<unknown, ClassLimits>()

  constructor(
    private readonly limits: Limits,
    appWide: readonly RateLimitOptions[],
    named: Readonly<Record<string, RateLimitOptions>>,
  ) {
    const everywhere = appWide.map((it) => limits.declare('rateLimit of SpillwayModule', APP_LIMIT_FIELDS, 'app', it))
    this.appWide = everywhere.flatMap((declared) => declared.limits)
    for (const declared of everywhere) this.named.set(declared.name, declared)
    for (const [name, options] of Object.entries(named)) {
      const subject = `named.${name} of SpillwayModule`
      if (this.named.has(name)) throw misuse(subject, 'a limit in rateLimit has this name. Give one of them another.')
      parseOptions(subject, without(DECORATOR_FIELDS, ['name']), options)
      this.named.set(name, limits.declare(subject, DECORATOR_FIELDS, name, { ...options, name }))
    }
  }

  /** Adds the endpoints of a class, once. Throws a `ConfigError` for a decorator that is wrong, or would be idle. */
  add(prototype: object, endpoints: readonly Endpoint[]): EndpointLimits[] {
    if (this.byClass.has(prototype.constructor)) return []
    const className = prototype.constructor.name
    const isField = ({ kinds }: Endpoint): boolean => kinds.includes('field')
    const stray = methodNames(prototype).find(
      (name) => LIMITS.of(prototype, name).length > 0 && !endpoints.some((endpoint) => endpoint.name === name),
    )
    if (stray) throw misuse(`@RateLimit on ${className}.${stray}`, NO_HANDLER)
    const ofClass = this.declare(className, prototype)
    if (ofClass.length > 0 && endpoints.every(isField)) throw misuse(`@RateLimit on ${className}`, NO_HANDLER)

    const underClass = this.remaining(this.appWide, className, prototype)
    const limited = endpoints.flatMap((endpoint): EndpointLimits[] => {
      const label = `${className}.${endpoint.name}`
      const own = this.declare(label, prototype, endpoint.name)
      // A field is resolved for each item of a list, under a root field that the outer limits have counted.
      if (isField(endpoint) && own.length === 0) return []
      const outer = isField(endpoint)
        ? []
        : this.remaining([...underClass, ...ofClass], label, prototype, endpoint.name)
      const appWide = outer.filter((limit) => !ofClass.includes(limit))
      return [{ endpoint, label, appWide, decorated: [...outer.filter((limit) => ofClass.includes(limit)), ...own] }]
    })
    const byName = new Map(endpoints.map(({ name }) => [name, limited.find(({ endpoint }) => endpoint.name === name)]))
    const byHandler = new Map(endpoints.map(({ method, name }) => [method, byName.get(name)]))
    for (const { method, name } of endpoints) Reflect.defineMetadata(ENDPOINT_NAME, name, method)
    if (endpoints.length > 0) this.byClass.set(prototype.constructor, { byName, byHandler })
    return limited
  }

  /** Has a function stand for an endpoint, in place of its method. Returns the endpoint's limits. */
  alias(type: object, name: string, handler: object): EndpointLimits | undefined {
    const { byName, byHandler } = this.byClass.get(type)!
    byHandler.set(handler, byName.get(name))
    return byName.get(name)
  }

  /** Finds a handler that has been wrapped too, as tracing libraries do. Throws if it cannot tell whose wrapper it is. */
  of(context: ExecutionContext): EndpointLimits | undefined {
    const type = context.getClass()
    const handler = context.getHandler()
    const limits = this.byClass.get(type)
    if (!limits) return undefined
    const known = limits.byHandler.get(handler)
    if (known || limits.byHandler.has(handler)) return known

    const names = [...limits.byName.keys()]
    const name =
      names.find((each) => Reflect.get(type.prototype as object, each) === handler) ??
      names.find((each) => each === (Reflect.getMetadata(ENDPOINT_NAME, handler) ?? handler.name))
    if (name !== undefined) return this.alias(type, name, handler)
    // Other libraries run guards for methods that are no endpoints.
    const kinds = [true, false].flatMap((isController) => kindsOf(handler, type, isController))
    if (context.getType() !== 'http' && kinds.length === 0) return undefined
    throw unsupported(`Nest has called a handler of ${type.name} that is not one of its methods`)
  }

  private declare(place: string, prototype: object, method?: string): Limit[] {
    const subject = `@RateLimit on ${place}`
    const limits = LIMITS.of(prototype, method).flatMap(([first, changes]) => {
      if (typeof first !== 'string') return this.limits.declare(subject, DECORATOR_FIELDS, place, first).limits
      const original = this.named.get(first)
      if (!original) throw unknownName(subject, first, this.named.keys())
      if (changes === undefined) return original.limits
      const options = changed(original.given, changes)
      return this.limits.declare(subject, DECORATOR_FIELDS, place, options, original).limits
    })
    for (const { fallback } of limits) assertHandler(subject, 'fallback', fallback, prototype)
    return limits
  }

  /** The outer limits that a class or a method neither skips nor applies by name. */
  private remaining(outer: readonly Limit[], place: string, prototype: object, method?: string): Limit[] {
    const skips = SKIPS.of(prototype, method)
    const ofClass = LIMITS.of(prototype).flatMap(([first]) => (typeof first === 'string' ? [] : (first.name ?? [])))
    const known = new Set([...this.named.keys(), ...ofClass, ...outer.map(({ name }) => name)])
    const skipped = skips.flat()
    for (const name of skipped) if (!known.has(name)) throw unknownName(`@SkipRateLimit on ${place}`, name, known)
    if (skips.some((names) => names.length === 0)) return []
    const gone: unknown[] = [...skipped, ...LIMITS.of(prototype, method).map(([first]) => first)]
    return outer.filter(({ name }) => !gone.includes(name))
  }
}

function unknownName(subject: string, name: unknown, known: Iterable<string>): Error {
  const names = [...known].map((each) => inspect(each)).join(', ')
  return misuse(
    subject,
    `no limit is named ${inspect(name)}. ${names ? `Use one of ${names}.` : `Add it to the module's named.`}`,
  )
}
