// All that this package assumes of Nest beyond its documented API, but for the parameter factories of the optional
// transports, which `messages/optional-peers.ts` imports. `assertNestInternals` stops start-up if Nest no longer has some part.
import {
  type ArgumentsHost,
  type ExecutionContext,
  Get,
  HttpStatus,
  RequestMethod,
  type Type,
  UseFilters,
  UseGuards,
  UseInterceptors,
} from '@nestjs/common'
import {
  EXCEPTION_FILTERS_METADATA,
  GUARDS_METADATA,
  HTTP_CODE_METADATA,
  INTERCEPTORS_METADATA,
  METHOD_METADATA,
  REDIRECT_METADATA,
  ROUTE_ARGS_METADATA,
} from '@nestjs/common/constants.js'
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum.js'
import {
  type AbstractHttpAdapter,
  type ApplicationConfig,
  type ContextId,
  type DiscoveryService,
  ExternalContextCreator,
  type HttpAdapterHost,
  type ModuleRef,
  type ParamsFactory,
} from '@nestjs/core'
import { ExceptionsHandler } from '@nestjs/core/exceptions/exceptions-handler.js'
import { ExecutionContextHost } from '@nestjs/core/helpers/execution-context-host.js'
import { RouteParamsFactory } from '@nestjs/core/router/route-params-factory.js'
import { ConfigError } from '@spillway/core'

/** Nest's record of a controller or a provider. */
export type Owner = ReturnType<DiscoveryService['getProviders']>[number]

/** How calls reach a method. A `field` is a GraphQL field below the root, for which Nest runs no guards by default. */
export type EndpointKind = 'http' | 'graphql' | 'field' | 'ws' | 'rpc'

// These keys are spelt out because their packages may not be installed.
const GATEWAY = 'websockets:is_gateway'
const WS_MESSAGE = 'websockets:message_mapping'
const RPC_PATTERN = 'microservices:pattern'
const RESOLVER_TYPE = 'graphql:resolver_type'
const RESOLVER_PROPERTY = 'graphql:resolve_property'
const RESOLVER_REFERENCE = 'graphql:resolve_reference'
const GRAPHQL_OPTIONS = 'GqlModuleOptions'
const ROOT_TYPES: readonly unknown[] = ['Query', 'Mutation', 'Subscription']

/** Where `@ApiResponse` keeps its responses, by status. */
export const SWAGGER_RESPONSES = 'swagger/apiResponse'

const ENHANCER_KEYS = { guard: GUARDS_METADATA, interceptor: INTERCEPTORS_METADATA, filter: EXCEPTION_FILTERS_METADATA }
const PIPES_ONLY = { guards: false, interceptors: false, filters: false }
const WRAPPED = Symbol.for('spillway.wrapped')

/** The types of `@Parent`, `@Args`, `@Context` and `@Info`. @nestjs/graphql does not export the factory that reads them. */
export const GRAPHQL_PARAM_TYPES: readonly number[] = [
  RouteParamtypes.REQUEST,
  RouteParamtypes.BODY,
  RouteParamtypes.RESPONSE,
  RouteParamtypes.NEXT,
]

/** The error for a Nest, or a platform, that works in a way which this package does not know. */
export function unsupported(what: string): ConfigError {
  const message = `${what}, so limits could be skipped. Use a version of Nest that @spillway/nestjs supports, or upgrade it.`
  return new ConfigError('SpillwayModule', [{ code: 'ERR_SPILLWAY_INVALID_OPTION', path: [], message }])
}

/** Whether a decorator still leaves its mark under the key that this package reads or writes. */
function marks(decorator: MethodDecorator, key: string): boolean {
  const target = { method(this: void): void {} }
  decorator(target, 'method', Object.getOwnPropertyDescriptor(target, 'method')!)
  return Reflect.hasMetadata(key, target.method)
}

/** Throws unless Nest has every part that the rest of this file uses. */
export function assertNestInternals(
  discovery: DiscoveryService,
  config: ApplicationConfig,
  host: HttpAdapterHost,
): void {
  const has = (object: unknown, name: string): boolean => typeof Reflect.get(object ?? {}, name) === 'function'
  const [provider] = discovery.getProviders()
  const parts: Record<string, boolean> = {
    'route metadata': marks(Get(), METHOD_METADATA),
    'guard metadata': marks(UseGuards({ canActivate: () => true }), GUARDS_METADATA),
    'interceptor metadata': marks(UseInterceptors({ intercept: (_, next) => next.handle() }), INTERCEPTORS_METADATA),
    'filter metadata': marks(UseFilters({ catch: () => undefined }), EXCEPTION_FILTERS_METADATA),
    'live list of global guards': config.getGlobalGuards() === config.getGlobalGuards(),
    'live list of global filters': config.getGlobalFilters() === config.getGlobalFilters(),
    'Module.addInjectable': has(provider?.host, 'addInjectable') && has(provider?.host?.injectables, 'has'),
    'Module.middlewares': has(provider?.host?.middlewares, 'values'),
    'InstanceWrapper.isDependencyTreeStatic': has(provider, 'isDependencyTreeStatic'),
    'HttpAdapterHost.init$': has(host.init$, 'subscribe'),
    'ExceptionsHandler.next': has(ExceptionsHandler.prototype, 'next'),
    'ExternalContextCreator.getContextModuleKey': has(ExternalContextCreator.prototype, 'getContextModuleKey'),
    'RouteParamsFactory.exchangeKeyForValue': has(RouteParamsFactory.prototype, 'exchangeKeyForValue'),
  }
  const missing = Object.keys(parts).filter((name) => !parts[name])
  if (missing.length > 0) throw unsupported(`this version of Nest has no ${missing.join(', and no ')}`)
}

/** The ways in which Nest would call a method of a class. */
export function kindsOf(method: object, type: object, isController: boolean): EndpointKind[] {
  const has = (key: string): boolean => Reflect.getMetadata(key, method) !== undefined
  const field = has(RESOLVER_PROPERTY) || has(RESOLVER_REFERENCE)
  const found: Record<EndpointKind, boolean> = {
    http: isController && has(METHOD_METADATA),
    rpc: isController && has(RPC_PATTERN),
    ws: has(WS_MESSAGE) && Reflect.hasMetadata(GATEWAY, type),
    graphql: !isController && !field && ROOT_TYPES.includes(Reflect.getMetadata(RESOLVER_TYPE, method)),
    field: !isController && field,
  }
  return (Object.keys(found) as EndpointKind[]).filter((kind) => found[kind])
}

/** Guards, pipes and middleware, which are no providers. */
export function enhancerOwnersOf(providers: readonly Owner[]): Owner[] {
  const modules = [...new Set(providers.map(({ host }) => host!))]
  return modules.flatMap(({ injectables, middlewares }) => [
    ...injectables.values(),
    ...middlewares.values(),
  ]) as Owner[]
}

/** Puts an enhancer at one end of the list that `@UseGuards` and its kin keep on a class or a method. */
export function attach(
  end: 'first' | 'last',
  kind: keyof typeof ENHANCER_KEYS,
  target: object,
  enhancer: object,
): void {
  const key = ENHANCER_KEYS[kind]
  const others = ((Reflect.getMetadata(key, target) ?? []) as object[]).filter((other) => other !== enhancer)
  Reflect.defineMetadata(key, end === 'first' ? [enhancer, ...others] : [...others, enhancer], target)
}

/** Gives an owner's module an enhancer. Nest has already scanned it for those that it must make. */
export function provide({ host }: Owner, kind: 'guard' | 'interceptor', type: Type, make: () => object): void {
  if (!host!.injectables.has(type)) host!.addInjectable({ provide: type, useValue: make() }, kind)
}

/** Adds a guard that runs before the app's own, and a filter that is tried after them: Nest tries the last one first. */
export function addGlobally(
  config: ApplicationConfig,
  guard: Parameters<ApplicationConfig['addGlobalGuard']>[0],
  filter: Parameters<ApplicationConfig['addGlobalFilter']>[0],
): void {
  config.getGlobalGuards().unshift(guard)
  config.getGlobalFilters().unshift(filter)
}

/** Whether Nest runs guards and interceptors for GraphQL fields below the root. */
export function enhancesFields(moduleRef: ModuleRef): boolean {
  const options = moduleRef.get<{ fieldResolverEnhancers?: string[] }>(GRAPHQL_OPTIONS, { strict: false })
  return ['guards', 'interceptors'].every((name) => options.fieldResolverEnhancers?.includes(name))
}

/**
 * Calls back when `app.init()` calls the adapter's `init`: after the CORS, logging and dashboard that `main.ts` mounts,
 * and before the body parser and the routes. No lifecycle hook falls there. A testing module gets its adapter late.
 */
export function onAdapterInit(host: HttpAdapterHost, listener: (adapter: AbstractHttpAdapter) => void): void {
  host.init$.subscribe(() => {
    const adapter = host.httpAdapter as AbstractHttpAdapter | undefined
    if (!adapter) return
    const init = adapter.init.bind(adapter)
    adapter.init = async () => {
      adapter.init = init
      await init()
      listener(adapter)
    }
  })
}

/** Replaces the handler that Nest is about to set for requests that match no route. */
export function wrapNotFound<Handler>(adapter: AbstractHttpAdapter, wrap: (handler: Handler) => Handler): void {
  const set = adapter.setNotFoundHandler.bind(adapter) as (...args: unknown[]) => unknown
  adapter.setNotFoundHandler = (handler: unknown, ...rest: unknown[]) => set(wrap(handler as Handler), ...rest)
}

/**
 * Shows each exception of an HTTP request to a function before any filter, which then gets what that returns. Only one
 * filter runs for an exception, so none of ours could see what the app's own catch. It is done once for the process.
 */
export function beforeFilters(prepare: (exception: unknown, host: ArgumentsHost) => unknown): void {
  const prototype = ExceptionsHandler.prototype
  const next = Reflect.get(prototype, 'next') as (this: unknown, exception: unknown, host: ArgumentsHost) => void
  if (WRAPPED in prototype) return
  Reflect.set(prototype, WRAPPED, true)
  prototype.next = function (exception: unknown, host: ArgumentsHost): void {
    next.call(this, prepare(exception, host), host)
  }
}

/** Fastify keeps `trustProxy` nowhere but in the getters of its request class, and that class under a private symbol. */
export function fastifyRequestPrototypeOf(app: object): object {
  const key = Object.getOwnPropertySymbols(app).find(({ description }) => description === 'fastify.Request')
  const prototype = key && (Reflect.get(app, key) as { prototype?: object } | undefined)?.prototype
  if (!prototype) throw unsupported('this version of Fastify hides its request class elsewhere')
  return prototype
}

/** The status that Nest gives a route's result. */
export function successStatusOf(method: object): number {
  const redirect = Reflect.getMetadata(REDIRECT_METADATA, method) as { statusCode?: number } | undefined
  if (redirect) return redirect.statusCode ?? HttpStatus.FOUND
  const isPost = Reflect.getMetadata(METHOD_METADATA, method) === RequestMethod.POST
  return (
    (Reflect.getMetadata(HTTP_CODE_METADATA, method) as number | undefined) ??
    (isPost ? HttpStatus.CREATED : HttpStatus.OK)
  )
}

/** They have no metadata. `Reflector` would throw for a context without a class and a handler. */
class NoController {}
function noHandler(): void {}

/** The context of a request that Nest has not given to a handler. */
export function contextBeforeRouting(request: unknown, response: unknown): ExecutionContext {
  return new ExecutionContextHost([request, response], NoController, noHandler)
}

/** What Nest would give a controller's parameter. */
export function routeParam(type: number, data: unknown, [req, res, next]: readonly unknown[]): unknown {
  const args = { req, res, next } as Parameters<RouteParamsFactory['exchangeKeyForValue']>[2]
  return new RouteParamsFactory().exchangeKeyForValue(type, data as string, args)
}

/** A method, and the instance and scope in which to work out its arguments. */
interface ArgumentsOf {
  readonly owner: Owner
  readonly instance: object
  readonly name: string
  readonly contextId: ContextId | undefined
  /** Carries the method's metadata, and is called with the arguments. */
  readonly collect: (...args: unknown[]) => unknown
}

/** Works out a method's arguments as Nest would, with its pipes and without its guards. */
export function resolveArguments(
  creator: ExternalContextCreator,
  context: ExecutionContext,
  params: ParamsFactory,
  { owner, instance, name, contextId, collect }: ArgumentsOf,
): Promise<unknown> {
  // Nest 11 looks for the pipes' module among providers alone, and would skip a controller's pipes.
  const contexts = Object.create(creator) as ExternalContextCreator
  contexts.getContextModuleKey = () => owner.host!.token
  const inquirer = contextId && owner.id
  const rest = [contextId, inquirer, PIPES_ONLY, context.getType()] as const
  const resolve = contexts.create(instance, collect, name, ROUTE_ARGS_METADATA, params, ...rest)
  return resolve(...context.getArgs<unknown[]>())
}
