import type { ExecutionContext } from '@nestjs/common'
import { type Endpoint, methodNames } from '../endpoints.ts'
import { assertHandler } from '../handlers.ts'
import { misuse } from '../metadata.ts'
import { APP_LIMIT_FIELDS, DECORATOR_FIELDS, type Limit, type Limits } from './limits.ts'
import { LIMITS, type RateLimitOptions, SKIPS } from './rate-limit.decorator.ts'

/** The limits of an endpoint. */
export interface Plan {
  readonly endpoint: Endpoint
  /** `Class.method`. */
  readonly label: string
  /** Those of the module. */
  readonly appWide: readonly Limit[]
  /** Those of its class, then its own. */
  readonly decorated: readonly Limit[]
}

const NO_HANDLER =
  'it is for the handlers of routes, resolvers, gateways and microservices, and there is none here. ' +
  `To limit any other method, use @SentinelResource({ rules: [{ kind: 'rate', limit: 5, window: '1m' }] }).`

/** Reads `@RateLimit` and `@SkipRateLimit` at start-up, so that a call has only to look up its plan. */
export class Plans {
  readonly appWide: readonly Limit[]
  private readonly byClass = new Map<unknown, Map<unknown, Plan>>()

  constructor(
    private readonly limits: Limits,
    appWide: readonly RateLimitOptions[],
  ) {
    this.appWide = appWide.flatMap((it) => limits.declare('rateLimit of SpillwayModule', APP_LIMIT_FIELDS, 'app', it))
  }

  /** Plans the endpoints of a class, once. Throws a `ConfigError` for a decorator that is wrong, or would be idle. */
  add(prototype: object, endpoints: readonly Endpoint[]): Plan[] {
    if (this.byClass.has(prototype.constructor)) return []
    const className = prototype.constructor.name
    const isField = ({ kinds }: Endpoint): boolean => kinds.includes('field')
    const stray = methodNames(prototype).find(
      (name) => LIMITS.of(prototype, name).length > 0 && !endpoints.some((endpoint) => endpoint.name === name),
    )
    if (stray) throw misuse(`@RateLimit on ${className}.${stray}`, NO_HANDLER)
    const ofClass = this.declare(className, prototype)
    if (ofClass.length > 0 && endpoints.every(isField)) throw misuse(`@RateLimit on ${className}`, NO_HANDLER)

    const classSkips = SKIPS.of(prototype).length > 0
    const plans = endpoints.flatMap((endpoint): Plan[] => {
      const label = `${className}.${endpoint.name}`
      const own = this.declare(label, prototype, endpoint.name)
      // A field is resolved for each item of a list, under a root field that the outer limits have counted.
      if (isField(endpoint) && own.length === 0) return []
      const skips = isField(endpoint) || SKIPS.of(prototype, endpoint.name).length > 0
      const appWide = skips || classSkips ? [] : this.appWide
      return [{ endpoint, label, appWide, decorated: skips ? own : [...ofClass, ...own] }]
    })
    const keyed = plans.flatMap((plan) => [plan.endpoint.method, plan.endpoint.name].map((key) => [key, plan] as const))
    if (endpoints.length > 0) this.byClass.set(prototype.constructor, new Map(keyed))
    return plans
  }

  /** A handler that was wrapped after start-up, as tracing libraries do, is still found by its name. */
  of(context: ExecutionContext): Plan | undefined {
    const plans = this.byClass.get(context.getClass())
    const handler = context.getHandler()
    return plans?.get(handler) ?? plans?.get(handler.name)
  }

  private declare(place: string, prototype: object, method?: string): Limit[] {
    const subject = `@RateLimit on ${place}`
    const limits = LIMITS.of(prototype, method).flatMap((it) =>
      this.limits.declare(subject, DECORATOR_FIELDS, place, it),
    )
    for (const { fallback } of limits) assertHandler(subject, 'fallback', fallback, prototype)
    return limits
  }
}
