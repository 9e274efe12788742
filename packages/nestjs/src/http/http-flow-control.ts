import type { ServerResponse } from 'node:http'
import type { ExecutionContext } from '@nestjs/common'
import type { ModuleRef } from '@nestjs/core'
import type { Block, Spillway } from '@spillway/core'
import {
  type Next,
  protectHandler,
  type ProtectOptions,
  refusalOf,
  type RequestState,
  toError,
  writeRefusal,
} from '@spillway/core/adapter'
import { blockOf, exceptionOf, hungUp, stackless } from '../blocked.exception.ts'
import { type SpillwayContext, withProviders } from '../context.ts'
import { type Fallbacks, routeParams } from '../limits/fallbacks.ts'
import { type Check, type Halt, handleAll, type Passing } from '../limits/handle-all.ts'
import { type EndpointLimits, limitsAt } from '../limits/limit-table.ts'
import { type Limit, refundProvisional, warnOfRejection } from '../limits/limits.ts'
import { rulesAt, type StageName } from '../limits/stage.ts'
import { contextBeforeRouting } from '../nest-internals.ts'
import { FallbackResponse } from './fallback-response.ts'
import type { HttpState, Platform } from './platform.ts'

/** Something for before the guards, and something for after them. */
type ByGuards<T> = [before: T, after: T]

interface EndpointChecks {
  readonly checks: ByGuards<readonly Check[]>
  readonly provisional: readonly Limit[]
  readonly missing: readonly Limit[]
}

/** Where HTTP requests meet the engine's rules and the limits: on arrival, before the guards and after them. */
export class HttpFlowControl {
  private readonly onArrival: readonly Check[]
  private readonly onMiss: readonly Check[]
  private readonly laterRules: ByGuards<Check>
  private readonly checks = new Map<EndpointLimits, EndpointChecks>()
  /** The requests that are among the guards, with the limits that would miss a rejection there. */
  private readonly amongGuards = new WeakMap<RequestState, readonly Limit[]>()
  /** The answers of the later rules to a GraphQL request, which all its resolvers share. */
  private readonly resolved = new WeakMap<HttpState, Partial<ByGuards<{ readonly passing: Passing }>>>()
  /** The refusals that the module's fallback has had. It may have thrown them on. */
  private readonly offered = new WeakSet<Block>()

  constructor(
    readonly platform: Platform,
    spillway: Spillway,
    protect: ProtectOptions,
    appWide: readonly Limit[],
    private readonly fallbacks: Fallbacks,
    private readonly moduleRef: ModuleRef,
  ) {
    const rules = (name: StageName): Check => {
      const [options, stage] = rulesAt(name, protect)
      return { handler: protectHandler(spillway, options, undefined, stage) }
    }
    this.onArrival = [rules('arrived')]
    this.laterRules = [rules('parsed'), rules('authenticated')]
    this.onMiss = limitsAt(appWide, false).filter(({ provisional }) => !provisional)
  }

  /** Applies the engine's rules that need neither body nor user. */
  arrive(state: HttpState, next: Next): void {
    this.step(state, this.onArrival, next)
  }

  /** Applies the module's limits to a request that no handler has taken. */
  miss(state: HttpState, next: Next): void {
    this.step(state, this.onMiss, next)
  }

  /** Applies the rules that had to wait, and a handler's limits. A refusal is thrown. */
  guard(context: ExecutionContext, limits: EndpointLimits, afterGuards: boolean): boolean | Promise<boolean> {
    const request = context.getArgByIndex<object>(0)
    const state = this.platform.stateOf(request)!
    state.lastArgument = () => withProviders(context, this.moduleRef, request)
    const { checks, provisional, missing } = this.checksOf(limits)
    if (afterGuards) refundProvisional(state, provisional)
    if (missing.length > 0) {
      this.amongGuards.set(state, afterGuards ? [] : missing)
      state.afterEnd(this.noteRejection)
    }
    const passing = handleAll(state, checks[afterGuards ? 1 : 0])
    if (!passing) return true
    if (!(passing instanceof Promise)) return this.halt(passing, state, context, limits)
    return passing.then((halt) => !halt || this.halt(halt, state, context, limits))
  }

  /** Applies the rules that had to wait to a GraphQL request, once for all its resolvers. */
  resolve(state: HttpState, afterGuards: boolean): Passing {
    const answers = this.resolved.get(state) ?? []
    const side = afterGuards ? 1 : 0
    this.resolved.set(state, answers)
    return (answers[side] ??= { passing: handleAll(state, [this.laterRules[side]]) }).passing
  }

  /**
   * Answers a refusal that no filter has caught.
   * @param given The response that goes with a request of Node's own, which is what middleware gets on Fastify.
   */
  refuse(request: object, block: Block, given: ServerResponse & { readonly raw?: ServerResponse }): void {
    const state = this.platform.stateOf(request)
    const response = state?.adapter.response ?? given.raw ?? given
    if (response.headersSent) return void (response.writableEnded || response.destroy())
    if (!state) return writeRefusal(response, refusalOf(block))
    if (!this.fallbacks.ofModule || this.offered.has(block)) return state.adapter.refuse(refusalOf(block))
    this.fallBack(state, block).catch((error) => {
      if (!blockOf(error)) this.onArrival[0]!.handler.fault(`the module's fallback`, error)
      this.refuse(request, block, given)
    })
  }

  private readonly noteRejection = (state: RequestState): void => {
    if ([401, 403].includes(state.adapter.status())) warnOfRejection(this.amongGuards.get(state)!)
  }

  private checksOf(limits: EndpointLimits): EndpointChecks {
    let found = this.checks.get(limits)
    if (!found) {
      const all = [...limits.appWide, ...limits.decorated]
      const [parsed, authenticated] = this.laterRules
      found = {
        checks: [
          [parsed, ...limitsAt(all, false)],
          [authenticated, ...limitsAt(all, true)],
        ],
        provisional: all.filter(({ provisional }) => provisional),
        missing: all.filter(({ missesRejections }) => missesRejections !== undefined),
      }
      this.checks.set(limits, found)
    }
    return found
  }

  private step(state: HttpState, checks: readonly Check[], next: Next): void {
    let passing: Passing
    state.lastArgument ??= () => this.contextOf(state)
    try {
      passing = handleAll(state, checks)
    } catch (error) {
      return next(toError(error))
    }
    if (!(passing instanceof Promise)) return this.proceed(state, passing, next)
    passing.then((halt) => this.proceed(state, halt, next)).catch((error) => next(toError(error)))
  }

  private proceed(state: HttpState, halt: Halt | undefined, next: Next): void {
    if (!halt) return state.within(next)
    if (halt === 'gone') return
    if (this.fallbacks.ofModule) return void this.fallBack(state, halt.block).catch((error) => next(toError(error)))
    // An overloaded process has no time for exceptions and their filters.
    if (halt.block.kind === 'system') state.adapter.refuse(refusalOf(halt.block))
    else next(exceptionOf(halt.block))
  }

  private contextOf({ adapter }: HttpState): SpillwayContext {
    return withProviders(adapter.invoke(contextBeforeRouting), this.moduleRef, adapter.subject as object)
  }

  /** Answers with the module's fallback. */
  private async fallBack(state: HttpState, block: Block): Promise<void> {
    this.prepareFallback(state, block)
    const answer = await this.fallbacks.runOfModule(
      block,
      (state.lastArgument?.() as SpillwayContext | undefined) ?? this.contextOf(state),
    )
    this.send(state, answer!.body)
  }

  private prepareFallback({ adapter }: HttpState, block: Block): void {
    adapter.response.statusCode = refusalOf(block).status
    this.offered.add(block)
  }

  private send({ adapter }: HttpState, body: unknown): void {
    if (!adapter.headersSent()) this.platform.send(adapter.subject as object, body)
  }

  private halt(halt: Halt, state: HttpState, context: ExecutionContext, { endpoint }: EndpointLimits): Promise<never> {
    if (halt === 'gone') throw hungUp()
    const { block, fallback } = halt
    if (!fallback && !this.fallbacks.ofModule) throw exceptionOf(block)

    this.prepareFallback(state, block)
    return this.fallbacks
      .run(fallback, block, { endpoint, context, params: routeParams, scope: context.getArgByIndex<object>(0) })
      .then((result) => {
        if (!result) throw exceptionOf(block)
        throw stackless(() => new FallbackResponse(() => this.send(state, result.body)))
      })
  }
}
