import type { ExecutionContext } from '@nestjs/common'
import { ContextIdFactory, type ExternalContextCreator, type ModuleRef, type ParamsFactory } from '@nestjs/core'
import type { Block } from '@spillway/core'
import { type BlockedException, exceptionOf } from '../blocked.exception.ts'
import { type SpillwayContext, withProviders } from '../context.ts'
import type { Endpoint } from '../endpoints.ts'
import { callHandler } from '../handlers.ts'
import { arityOf, copyMetadata, type Handler } from '../metadata.ts'
import { resolveArguments, routeParam } from '../nest-internals.ts'

/** An argument that must not be awaited or piped, such as Fastify's reply, which is a thenable. */
class Unpiped {
  constructor(readonly value: unknown) {}
}

/** How Nest gives a controller's methods their arguments. */
export const routeParams: ParamsFactory = {
  exchangeKeyForValue(type, data, args: unknown[]) {
    const value = routeParam(type, data, args)
    return value === args[1] ? new Unpiped(value) : value
  },
}

/** Gives the body of any refusal that has no fallback of its own. */
export type ModuleFallback = (exception: BlockedException, context: SpillwayContext) => unknown

interface Answer {
  readonly body: unknown
}

/** A refused call, and how its transport gives a handler its arguments. */
interface RefusedCall {
  readonly endpoint: Endpoint
  readonly context: ExecutionContext
  readonly params: ParamsFactory
  /** The object by which Nest finds the call's request-scoped providers. */
  readonly scope: object
}

/**
 * Runs the `fallback` of a limit or of the module. A refused call must not go on through the guards, whose answer would tell a right
 * password from a wrong one, so its arguments are worked out here.
 */
export class Fallbacks {
  constructor(
    private readonly contexts: ExternalContextCreator,
    private readonly moduleRef: ModuleRef,
    /** The module's, for a refusal that has none of its own. */
    readonly ofModule: ModuleFallback | undefined,
  ) {}

  /** Runs a limit's own fallback, or else the module's. Resolves with nothing if there is neither. Rejects if it does. */
  async run(own: Handler | undefined, block: Block, call: RefusedCall): Promise<Answer | undefined> {
    const answer = own && (await this.runOwn(own, block, call))
    return answer || this.runOfModule(block, withProviders(call.context, this.moduleRef, call.scope))
  }

  /** The same where there is no handler. */
  async runOfModule(block: Block, context: SpillwayContext): Promise<Answer | undefined> {
    if (!this.ofModule) return undefined
    return { body: await this.contexts.transformToResult(await this.ofModule(exceptionOf(block), context)) }
  }

  /** Resolves with nothing if the arguments cannot be had, as when a pipe rejects them. */
  private async runOwn(fallback: Handler, block: Block, call: RefusedCall): Promise<Answer | undefined> {
    const { owner, prototype, name, method } = call.endpoint
    const { contextId, instance } = await this.instanceFor(call)
    const collect = (...args: unknown[]): unknown[] => args.map((arg) => (arg instanceof Unpiped ? arg.value : arg))
    copyMetadata(method, collect)
    const target = { owner, instance, name, contextId, collect }
    const resolving = resolveArguments(this.contexts, call.context, call.params, target)
    const args = (await resolving.catch(() => undefined)) as unknown[] | undefined
    if (!args) return undefined
    const arity = arityOf(prototype, name, method)
    const result = await callHandler(
      fallback,
      instance,
      arity.hasRest ? args : args.slice(0, arity.count),
      arity,
      exceptionOf(block),
    )
    return { body: await this.contexts.transformToResult(result) }
  }

  private async instanceFor({ endpoint: { owner }, scope }: RefusedCall): Promise<Resolved> {
    if (owner.isDependencyTreeStatic()) return { instance: owner.instance as Resolved['instance'] }
    const contextId = ContextIdFactory.getByRequest(scope)
    return { contextId, instance: await this.moduleRef.resolve(owner.token, contextId, { strict: false }) }
  }
}

interface Resolved {
  readonly contextId?: ReturnType<typeof ContextIdFactory.create>
  readonly instance: Record<string, (...args: unknown[]) => unknown>
}
