import type { ArgumentsHost, CallHandler, ExecutionContext } from '@nestjs/common'
import type { Block, Spillway } from '@spillway/core'
import { type Cancel, type Checkpoint, MessageGate, type ProtectOptions, Visit } from '@spillway/core/kit'
import { catchError, type Observable, tap, throwError } from 'rxjs'
import { blockOf, detailsOf, hungUp, stackless } from '../blocked.exception.ts'
import type { EndpointKind } from '../endpoints.ts'
import type { HttpCheckpoints } from '../http/http-checkpoints.ts'
import type { Fallbacks } from '../limits/fallbacks.ts'
import { Gates } from '../limits/gates.ts'
import type { Plan } from '../limits/plans.ts'
import type { Dialect } from './dialect.ts'
import { graphqlDialect } from './graphql-dialect.ts'
import { untilAnswered } from './leaving.ts'
import { Envelope, transport } from './message.ts'
import { BROKER, Origins } from './origins.ts'

/** Nothing tells when another guard rejects a message. One that has not reached its handler by then has failed. */
const GUARDS_DEADLINE_MS = 5_000

/** A message's visit. It may meet one guard twice: as a global guard, and on its class. */
class MessageVisit extends Visit<Envelope> {
  stage: 'new' | 'before-guards' | 'after-guards' | 'handler' = 'new'
  cancelDeadline: Cancel | undefined = undefined

  constructor(
    message: Envelope,
    readonly plan: Plan,
  ) {
    super(message)
  }
}

/** Where GraphQL fields, socket messages and RPC calls meet the limits and the engine's rules. */
export class MessageCheckpoints {
  readonly origins = new Origins(() => this.http()?.platform)
  private readonly dialects: Record<string, Dialect> = { graphql: graphqlDialect }
  private readonly gates = new Gates<Envelope>((limit) => MessageGate.forLimit(transport, limit))
  private readonly rules: readonly Checkpoint<Envelope>[]
  /** By the list of arguments, which is all that a call's guards and interceptors share. */
  private readonly visits = new WeakMap<object, MessageVisit>()
  private readonly brokerPlans = new Map<Plan, Plan>()

  constructor(
    private readonly spillway: Spillway,
    protect: ProtectOptions,
    private readonly fallbacks: Fallbacks,
    private readonly http: () => HttpCheckpoints | undefined,
  ) {
    this.rules = [MessageGate.forRules(transport, spillway, protect)]
  }

  /** Loads the optional peers that the app's endpoints show it to have. */
  async load(kinds: ReadonlySet<EndpointKind>): Promise<void> {
    if (kinds.has('ws')) this.dialects.ws = (await import('./ws-dialect.ts')).dialect
    if (kinds.has('rpc')) this.dialects.rpc = (await import('./rpc-dialect.ts')).dialect
  }

  /** Applies a handler's limits. A refusal is thrown. */
  async guard(context: ExecutionContext, plan: Plan, afterGuards: boolean): Promise<boolean> {
    const visit = this.visits.get(context.getArgs()) ?? this.begin(context, plan)
    const stage = afterGuards ? 'after-guards' : 'before-guards'
    if (visit.stage === stage) return true
    visit.stage = stage
    visit.cancelDeadline?.()
    try {
      const { request } = visit.context.origin
      const halt = request && (await this.http()!.resolve(request, afterGuards))
      if (halt === 'gone') throw hungUp()
      if (halt) throw this.refusal(context, halt.block)
      await this.pass(visit, this.gates.of(visit.plan, afterGuards))
      return true
    } finally {
      const fail = (): void => this.fail(visit, undefined)
      visit.cancelDeadline = visit.open
        ? this.spillway.clock.schedule(GUARDS_DEADLINE_MS, fail, { background: true })
        : undefined
    }
  }

  /** Applies the engine's rules, which must hear of the end of every call that they admit, and ends the visit. */
  async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    const visit = this.visits.get(context.getArgs())
    if (!visit || visit.stage === 'handler') return next.handle()
    visit.stage = 'handler'
    visit.cancelDeadline?.()
    visit.context.failed = false
    try {
      await this.pass(visit, this.rules)
    } catch (error) {
      this.fail(visit, error)
      throw error
    }
    const handled = visit
      .within(() => next.handle())
      .pipe(
        tap({
          complete: () => visit.end(true),
          error: (error) => this.fail(visit, error ?? 'rejected'),
          unsubscribe: () => visit.end(false),
        }),
        catchError((error: unknown) => {
          const block = blockOf(error)
          return throwError(() => (block ? this.refusal(context, block) : error))
        }),
      )
    return visit.plan.endpoint.async ? untilAnswered(handled, this.spillway.clock) : handled
  }

  /** For an exception filter: tells the client of a refusal. */
  report(host: ArgumentsHost, block: Block): unknown {
    return this.dialects[host.getType()]!.report(this.refusal(host, block), host)
  }

  /** The exception that suits a call's transport. */
  private refusal(host: ArgumentsHost, block: Block, body?: unknown): Error {
    return stackless(() => this.dialects[host.getType()]!.refusal(host.getArgs(), block, detailsOf(block, body)))
  }

  private begin(context: ExecutionContext, plan: Plan): MessageVisit {
    const dialect = this.dialects[context.getType()]!
    const message = new Envelope(context, dialect, dialect.origin(context.getArgs(), this.origins), plan.label)
    const fromBroker = message.origin === BROKER && context.getType() === 'rpc'
    const visit = new MessageVisit(message, fromBroker ? this.forBroker(plan) : plan)
    this.visits.set(context.getArgs(), visit)
    return visit
  }

  /** The module's limit is meant for each client. A broker's messages would all share it, and be lost beyond it. */
  private forBroker(plan: Plan): Plan {
    if (!this.brokerPlans.has(plan)) this.brokerPlans.set(plan, { ...plan, appWide: [] })
    return this.brokerPlans.get(plan)!
  }

  private async pass(visit: MessageVisit, gates: readonly Checkpoint<Envelope>[]): Promise<void> {
    const halt = await visit.pass(gates)
    if (!halt) return
    if (halt === 'gone') throw hungUp()
    const { context, dialect } = visit.context
    const fallback = this.gates.fallbackOf(halt.gate)
    const call = {
      endpoint: visit.plan.endpoint,
      context,
      params: dialect.params,
      scope: dialect.scope(context.getArgs()),
    }
    const result = fallback && (await this.fallbacks.run(fallback, halt.block, call))
    throw this.refusal(context, halt.block, result ? result.body : undefined)
  }

  private fail(visit: MessageVisit, error: unknown): void {
    visit.context.failed = true
    visit.context.error = error
    visit.end(true)
  }
}
