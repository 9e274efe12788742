import type { ServerResponse } from 'node:http'
import type { ExecutionContext } from '@nestjs/common'
import type { Block, Spillway } from '@spillway/core'
import {
  type Checkpoint,
  type Halt,
  LimitGate,
  type Passing,
  type ProtectOptions,
  refusalOf,
  retryAfterSeconds,
  StagedRouteGate,
  toError,
} from '@spillway/core/kit'
import { exceptionOf, hungUp, stackless } from '../blocked.exception.ts'
import type { Fallbacks } from '../limits/fallbacks.ts'
import { Gates } from '../limits/gates.ts'
import type { Limit } from '../limits/limits.ts'
import type { Plan } from '../limits/plans.ts'
import { FallbackResponse } from './filters.ts'
import { type Next, type Platform, writeRefusal } from './platform.ts'
import { RequestVisit } from './request-visit.ts'
import { routeParams } from './route-params.ts'

const VISIT = Symbol('spillway.visit')

/** Where HTTP requests meet the engine's rules and the limits: on arrival, before the guards and after them. */
export class HttpCheckpoints {
  private readonly rules: StagedRouteGate<object>
  private readonly onArrival: readonly Checkpoint<object>[]
  private readonly onMiss: readonly Checkpoint<object>[]
  private readonly gates: Gates<object>

  constructor(
    readonly platform: Platform,
    private readonly spillway: Spillway,
    protect: ProtectOptions,
    appWide: readonly Limit[],
    private readonly fallbacks: Fallbacks,
  ) {
    const { framework } = platform
    this.rules = new StagedRouteGate(framework, spillway, protect)
    this.gates = new Gates((limit) => new LimitGate(framework, limit))
    this.onArrival = [this.rules]
    this.onMiss = appWide.filter(({ afterGuards }) => !afterGuards).map((limit) => this.gates.gateOf(limit))
  }

  /** Applies the engine's rules that need neither body nor user. */
  arrive(request: object, next: Next): void {
    this.step(request, this.onArrival, next)
  }

  /** Applies the module's limits to a request that no handler has taken. */
  miss(request: object, next: Next): void {
    this.step(request, this.onMiss, next)
  }

  /** Applies a handler's limits, and the rules that had to wait. A refusal is thrown. */
  guard(context: ExecutionContext, plan: Plan, afterGuards: boolean): boolean | Promise<boolean> {
    const limits = this.gates.of(plan, afterGuards)
    const gates = this.rules.staged ? [this.laterRules(afterGuards), ...limits] : limits
    if (gates.length === 0) return true
    const visit = this.visitOf(context.getArgByIndex<object>(0))
    // The first guard stands twice before a controller that also handles messages.
    if (!afterGuards && visit.plan === plan) return true
    visit.plan = plan
    const passing = visit.meet(gates)
    if (!passing) return true
    if (!(passing instanceof Promise)) return this.halt(passing, context, plan)
    return passing.then((halt) => !halt || this.halt(halt, context, plan))
  }

  /** Applies the rules that had to wait to a GraphQL request, once for all its resolvers. */
  resolve(request: object, afterGuards: boolean): Passing<object> {
    const visit = this.visitOf(request)
    const gate = this.laterRules(afterGuards)
    return ((visit.resolved ??= [])[afterGuards ? 1 : 0] ??= { passing: visit.meet([gate]) }).passing
  }

  /**
   * Sends the default response to a refusal.
   * @param given The response that goes with a request of Node's own, which is what middleware gets on Fastify.
   */
  refuse(request: object, block: Block, given?: ServerResponse & { readonly raw?: ServerResponse }): void {
    const { platform } = this
    const raw = platform.isRequest(request) ? undefined : (given?.raw ?? given)
    const response = raw ?? platform.framework.response(request)
    if (response.headersSent) return void (response.writableEnded || response.destroy())
    const seconds = retryAfterSeconds(block)
    const headers = raw ?? platform.framework.headers?.(request) ?? response
    if (seconds) headers.setHeader('Retry-After', `${seconds}`)
    if (raw) writeRefusal(raw, refusalOf(block))
    else platform.refuse(request, refusalOf(block))
  }

  private laterRules(afterGuards: boolean): Checkpoint<object> {
    return this.rules.later[afterGuards ? 'authenticated' : 'parsed']
  }

  private visitOf(request: object): RequestVisit {
    const { framework } = this.platform
    const response = framework.response(request)
    const locals = framework.locals(request, response)
    return (locals[VISIT] ??= new RequestVisit(request, response, framework, this.spillway.clock)) as RequestVisit
  }

  private step(request: object, gates: readonly Checkpoint<object>[], next: Next): void {
    const visit = this.visitOf(request)
    let passing: Passing<object>
    try {
      passing = visit.meet(gates)
    } catch (error) {
      return next(toError(error))
    }
    if (!(passing instanceof Promise)) return this.proceed(visit, passing, next)
    passing.then((halt) => this.proceed(visit, halt, next)).catch((error) => next(toError(error)))
  }

  private proceed(visit: RequestVisit, halt: Halt<object> | undefined, next: Next): void {
    if (!halt) return visit.within(next)
    if (halt === 'gone') return
    // An overloaded process has no time for exceptions and their filters.
    if (halt.block.kind === 'system') this.refuse(visit.context, halt.block)
    else next(exceptionOf(halt.block))
  }

  private halt(halt: Halt<object>, context: ExecutionContext, plan: Plan): Promise<never> {
    if (halt === 'gone') throw hungUp()
    const fallback = this.gates.fallbackOf(halt.gate)
    if (!fallback) throw exceptionOf(halt.block)

    const { platform } = this
    const request = context.getArgByIndex<object>(0)
    const response = platform.framework.response(request)
    response.statusCode = refusalOf(halt.block).status
    const call = { endpoint: plan.endpoint, context, params: routeParams, scope: request }
    return this.fallbacks.run(fallback, halt.block, call).then((result) => {
      if (!result) throw exceptionOf(halt.block)
      throw stackless(() => new FallbackResponse(() => response.headersSent || platform.send(request, result.body)))
    })
  }
}
