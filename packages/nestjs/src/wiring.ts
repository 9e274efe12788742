import type { Type } from '@nestjs/common'
import type { ApplicationConfig, DiscoveryService, HttpAdapterHost, ModuleRef } from '@nestjs/core'
import { type Endpoint, endpointsOf, prototypeOfOwner } from './endpoints.ts'
import { type Enhancer, FirstGuard, LastGuard, MessageInterceptor } from './enhancers.ts'
import type { FlowControl } from './flow-control.ts'
import { fallbackFilter } from './http/fallback-response.ts'
import { mount } from './http/mount.ts'
import { RefusalFilter } from './http/refusal-filter.ts'
import type { EndpointLimits } from './limits/limit-table.ts'
import { isBound, misuse } from './metadata.ts'
import * as nest from './nest-internals.ts'
import type { Resources } from './resources/resources.ts'
import { documentRefusals } from './swagger.ts'
import { BINDING, FLOW_CONTROL } from './tokens.ts'

const isRoute = ({ kinds }: Endpoint): boolean => kinds.includes('http')

/**
 * Puts an app's flow control in its way at start-up. `APP_GUARD` would not do: it runs after the app's own guards, and
 * not at all for Nest 11's gateways or for the microservices of a hybrid app.
 */
export class Wiring {
  private readonly wired = new Map<nest.Owner, readonly Endpoint[]>()
  /** One GraphQL field below the root that has limits. */
  private limitedField: EndpointLimits | undefined
  private mounted = false

  constructor(
    private readonly flowControl: FlowControl,
    private readonly resources: Resources,
    private readonly discovery: DiscoveryService,
    private readonly config: ApplicationConfig,
    private readonly adapterHost: HttpAdapterHost,
    private readonly moduleRef: ModuleRef,
  ) {}

  /** Runs while providers are being made, because `connectMicroservice` reads its handlers before any hook is called. */
  async start(): Promise<this> {
    const { flowControl, config, adapterHost, discovery } = this
    nest.assertNestInternals(discovery, config, adapterHost)
    if (discovery.getProviders().filter(({ token }) => token === FLOW_CONTROL).length > 1) {
      const message = 'it is imported twice, so calls would be counted twice. Import it in the root module.'
      throw misuse('SpillwayModule', message)
    }
    const kinds = new Set(this.wire((owner) => !owner.inject).flatMap(({ endpoint }) => endpoint.kinds))
    await flowControl.messages.load(kinds)
    nest.addGlobally(config, this.make(FirstGuard), new RefusalFilter(flowControl))
    nest.onAdapterInit(adapterHost, (adapter) => {
      this.followWrappers()
      mount(adapter, config, flowControl)
      this.mounted = true
    })
    return this
  }

  /** Wires what factories have made meanwhile, and checks what could not be known before. */
  finish(): void {
    if (this.adapterHost.httpAdapter && !this.mounted) throw nest.unsupported(`Nest has not called its adapter's init`)
    this.wire(() => true)
    this.followWrappers()
    for (const owner of this.wired.keys()) {
      const instance = owner.instance as object | null
      // Nest sets no properties on values, or on the products of factories.
      if (instance && owner.isNotMetatype && isBound(instance)) Reflect.set(instance, BINDING, this.resources)
    }
    if (!this.limitedField || nest.enhancesFields(this.moduleRef)) return
    const fix = `Give GraphQLModule the option fieldResolverEnhancers: ['guards', 'interceptors'].`
    throw misuse(`@RateLimit on ${this.limitedField.label}`, `Nest would not run it for a field resolver. ${fix}`)
  }

  private wire(isReady: (owner: nest.Owner) => boolean): EndpointLimits[] {
    const { flowControl, discovery } = this
    const controllers = new Set<nest.Owner>(discovery.getControllers())
    const providers = discovery.getProviders()
    // A guard, a pipe or middleware may have a decorator that is wrong, or would be idle.
    const found = [...controllers, ...providers, ...nest.enhancerOwnersOf(providers)].flatMap((owner) => {
      const prototype = !this.wired.has(owner) && isReady(owner) && prototypeOfOwner(owner)
      return prototype ? [{ owner, prototype }] : []
    })
    for (const { prototype } of found) {
      for (const name of this.resources.add(prototype)) flowControl.limits.reserve(name)
    }
    return found.flatMap(({ owner, prototype }) => {
      const endpoints = endpointsOf(owner, prototype, controllers.has(owner))
      this.wired.set(owner, endpoints)
      if (endpoints.length > 0) this.provideEnhancers(owner)
      const limited = flowControl.table.add(prototype, endpoints)
      for (const limits of limited) this.enhance(limits, limits.endpoint.method)
      const counted = limited.filter(({ appWide, decorated }) =>
        [...appWide, ...decorated].some((limit) => limit.canRefuse !== false),
      )
      documentRefusals(
        prototype.constructor,
        endpoints.filter(isRoute),
        counted.map(({ endpoint }) => endpoint).filter(isRoute),
      )
      return limited
    })
  }

  /** Tracing libraries replace handlers, on the class or on the instance, after the app has been created. */
  private followWrappers(): void {
    for (const { owner, prototype, name, method } of [...this.wired.values()].flat()) {
      for (const holder of [prototype, (owner.instance as object | null) ?? prototype]) {
        const wrapper: unknown = Reflect.get(holder, name)
        if (wrapper === method || typeof wrapper !== 'function') continue
        const limits = this.flowControl.table.alias(prototype.constructor, name, wrapper)
        if (limits) this.enhance(limits, wrapper)
      }
    }
  }

  private enhance(limits: EndpointLimits, handler: object): void {
    const { prototype, kinds } = limits.endpoint
    nest.attach('last', 'guard', handler, LastGuard)
    if (kinds.includes('field')) this.limitedField ??= limits
    if (kinds.includes('ws') || kinds.includes('rpc')) nest.attach('first', 'guard', prototype.constructor, FirstGuard)
    if (kinds.some((kind) => kind !== 'http')) nest.attach('first', 'interceptor', handler, MessageInterceptor)
    const hasFallback = this.flowControl.fallbacks.ofModule ?? limits.decorated.some(({ fallback }) => fallback)
    if (kinds.includes('http') && hasFallback) nest.attach('last', 'filter', handler, fallbackFilter)
  }

  private provideEnhancers(owner: nest.Owner): void {
    nest.provide(owner, 'guard', FirstGuard, () => this.make(FirstGuard))
    nest.provide(owner, 'guard', LastGuard, () => this.make(LastGuard))
    nest.provide(owner, 'interceptor', MessageInterceptor, () => this.make(MessageInterceptor))
  }

  private make<T extends Enhancer>(type: Type<T>): T {
    return Object.assign(new type(), { injected: this.flowControl })
  }
}
