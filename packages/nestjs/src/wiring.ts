import type { Type } from '@nestjs/common'
import { EXCEPTION_FILTERS_METADATA, GUARDS_METADATA, INTERCEPTORS_METADATA } from '@nestjs/common/constants.js'
import type { ApplicationConfig, DiscoveryService, HttpAdapterHost, ModuleRef } from '@nestjs/core'
import type { Checkpoints } from './checkpoints.ts'
import { endpointsOf, type Owner, prototypeOfOwner } from './endpoints.ts'
import { type Enhancer, FirstGuard, LastGuard, MessageInterceptor } from './enhancers.ts'
import { fallbackFilter, RefusalFilter } from './http/filters.ts'
import { mount } from './http/mount.ts'
import type { Plan } from './limits/plans.ts'
import { isBound, misuse } from './metadata.ts'
import type { Resources } from './resources/resources.ts'
import { BINDING, CHECKPOINTS } from './tokens.ts'

const GRAPHQL_OPTIONS = 'GqlModuleOptions'

/** Puts an enhancer at one end of the list that `@UseGuards` and its kin keep on a class or a method. */
function attach(end: 'first' | 'last', key: string, target: object, enhancer: object): void {
  const others = ((Reflect.getMetadata(key, target) ?? []) as object[]).filter((other) => other !== enhancer)
  Reflect.defineMetadata(key, end === 'first' ? [enhancer, ...others] : [...others, enhancer], target)
}

/**
 * Sets an app's checkpoints in its way at start-up. `APP_GUARD` would not do: it runs after the app's own guards, and
 * not at all for Nest 11's gateways or for the microservices of a hybrid app.
 */
export class Wiring {
  private readonly wired = new Set<Owner>()
  /** Those of GraphQL fields below the root. */
  private readonly fieldPlans: Plan[] = []

  constructor(
    private readonly checkpoints: Checkpoints,
    private readonly resources: Resources,
    private readonly discovery: DiscoveryService,
    private readonly config: ApplicationConfig,
    private readonly adapterHost: HttpAdapterHost,
    private readonly moduleRef: ModuleRef,
  ) {}

  /** Runs while providers are being made, because `connectMicroservice` reads its handlers before any hook is called. */
  async start(): Promise<this> {
    const { checkpoints, config, adapterHost } = this
    if (this.discovery.getProviders().filter(({ token }) => token === CHECKPOINTS).length > 1) {
      throw misuse(
        'SpillwayModule',
        'it is imported twice, so calls would be counted twice. Import it in the root module.',
      )
    }
    const kinds = new Set(this.wire((owner) => !owner.inject).flatMap(({ endpoint }) => endpoint.kinds))
    await checkpoints.messages.load(kinds)
    config.getGlobalGuards().unshift(this.make(FirstGuard))
    // Nest tries the last filter first, so the app's own filters come before this one.
    config.getGlobalFilters().unshift(new RefusalFilter(checkpoints))
    // A testing module gets its adapter only after it has been compiled.
    adapterHost.init$.subscribe(() => adapterHost.httpAdapter && mount(adapterHost.httpAdapter, config, checkpoints))
    return this
  }

  /** Wires what factories have made meanwhile, and checks what could not be known before. */
  finish(): void {
    this.wire(() => true)
    for (const owner of this.wired) {
      const instance = owner.instance as object | null
      // Nest sets no properties on values, or on the products of factories.
      if (instance && owner.isNotMetatype && isBound(instance)) Reflect.set(instance, BINDING, this.resources)
    }
    const [plan] = this.fieldPlans
    if (!plan) return
    const options = this.moduleRef.get<{ fieldResolverEnhancers?: string[] }>(GRAPHQL_OPTIONS, { strict: false })
    if (['guards', 'interceptors'].every((name) => options.fieldResolverEnhancers?.includes(name))) return
    const mend = `Give GraphQLModule the option fieldResolverEnhancers: ['guards', 'interceptors'].`
    throw misuse(`@RateLimit on ${plan.label}`, `Nest would not run it for a field resolver. ${mend}`)
  }

  private wire(isReady: (owner: Owner) => boolean): Plan[] {
    const { checkpoints, discovery } = this
    const controllers = new Set<Owner>(discovery.getControllers())
    const providers = discovery.getProviders()
    // Guards, pipes and middleware are no providers, and may have a decorator that is wrong or would be idle.
    const modules = [...new Set(providers.map(({ host }) => host!))]
    const others = modules.flatMap(({ injectables, middlewares }) => [...injectables.values(), ...middlewares.values()])
    const found = [...controllers, ...providers, ...(others as Owner[])].flatMap((owner) => {
      const prototype = !this.wired.has(owner) && isReady(owner) && prototypeOfOwner(owner)
      return prototype ? [{ owner, prototype }] : []
    })
    for (const { prototype } of found)
      for (const name of this.resources.add(prototype)) checkpoints.limits.reserve(name)
    return found.flatMap(({ owner, prototype }) => {
      this.wired.add(owner)
      const endpoints = endpointsOf(owner, prototype, controllers.has(owner))
      if (endpoints.length > 0) this.provideEnhancers(owner)
      const plans = checkpoints.plans.add(prototype, endpoints)
      for (const plan of plans) this.enhance(plan)
      return plans
    })
  }

  private enhance(plan: Plan): void {
    const { prototype, method, kinds } = plan.endpoint
    attach('last', GUARDS_METADATA, method, LastGuard)
    if (kinds.includes('field')) this.fieldPlans.push(plan)
    if (kinds.includes('ws') || kinds.includes('rpc'))
      attach('first', GUARDS_METADATA, prototype.constructor, FirstGuard)
    if (kinds.some((kind) => kind !== 'http')) attach('first', INTERCEPTORS_METADATA, method, MessageInterceptor)
    if (kinds.includes('http') && plan.decorated.some(({ fallback }) => fallback)) {
      attach('last', EXCEPTION_FILTERS_METADATA, method, fallbackFilter)
    }
  }

  /** Nest has already scanned the module for the enhancers that it must make. */
  private provideEnhancers({ host }: Owner): void {
    const subtypes = [
      [FirstGuard, 'guard'],
      [LastGuard, 'guard'],
      [MessageInterceptor, 'interceptor'],
    ] as const
    for (const [type, subtype] of subtypes) {
      if (!host!.injectables.has(type))
        host!.addInjectable({ provide: type, useValue: this.make<Enhancer>(type) }, subtype)
    }
  }

  private make<T extends Enhancer>(type: Type<T>): T {
    return Object.assign(new type(), { checkpoints: this.checkpoints })
  }
}
