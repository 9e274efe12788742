import type { ArgumentsHost, CallHandler, ExecutionContext } from '@nestjs/common'
import type { ModuleRef } from '@nestjs/core'
import type { Block, Spillway } from '@spillway/core'
import { type Cancel, protectHandler, type ProtectOptions, RequestState } from '@spillway/core/adapter'
import { catchError, type Observable, tap, throwError } from 'rxjs'
import { blockOf, detailsOf, hungUp, stackless } from '../blocked.exception.ts'
import { withProviders } from '../context.ts'
import type { HttpFlowControl } from '../http/http-flow-control.ts'
import type { Fallbacks } from '../limits/fallbacks.ts'
import { type Check, handleAll, type Passing } from '../limits/handle-all.ts'
import { type EndpointLimits, limitsAt } from '../limits/limit-table.ts'
import { type Limit, refundProvisional } from '../limits/limits.ts'
import type { EndpointKind } from '../nest-internals.ts'
import { noteMessage } from '../settle.ts'
import type { Dialect } from './dialect.ts'
import { graphqlDialect } from './graphql-dialect.ts'
import { untilAnswered } from './leaving.ts'
import { NestMessageAdapter } from './message.ts'
import { BROKER, Origins } from './origins.ts'
import { loadRpcDialect } from './rpc-dialect.ts'
import { loadWsDialect } from './ws-dialect.ts'

/** Nothing tells when another guard rejects a message. One that has not reached its handler by then has failed. */
const GUARDS_DEADLINE_MS = 5_000

/** How far a message has come. It may meet one guard twice: as a global guard, and on its class. */
interface Progress {
  readonly state: RequestState<NestMessageAdapter>
  readonly endpoint: EndpointLimits['endpoint']
  readonly limits: readonly Limit[]
  stage: 'new' | 'before-guards' | 'after-guards' | 'handler'
  cancelDeadline: Cancel | undefined
}

/** Where GraphQL fields, socket messages and RPC calls meet the limits and the engine's rules. */
export class MessageFlowControl {
  readonly origins = new Origins(() => this.http()?.platform)
  private readonly dialects: Record<string, Dialect> = { graphql: graphqlDialect }
  private readonly rules: readonly Check[]
  /** By the list of arguments, which is all that a call's guards and interceptors share. */
  private readonly messages = new WeakMap<object, Progress>()

  constructor(
    private readonly spillway: Spillway,
    protect: ProtectOptions,
    private readonly fallbacks: Fallbacks,
    private readonly moduleRef: ModuleRef,
    private readonly http: () => HttpFlowControl | undefined,
  ) {
    this.rules = [{ handler: protectHandler(spillway, protect) }]
  }

  /** Loads the optional peers that the app's endpoints show it to have. */
  async load(kinds: ReadonlySet<EndpointKind>): Promise<void> {
    if (kinds.has('ws')) this.dialects.ws = await loadWsDialect()
    if (kinds.has('rpc')) this.dialects.rpc = await loadRpcDialect()
  }

  /** Applies a handler's limits. A refusal is thrown. */
  async guard(context: ExecutionContext, limits: EndpointLimits, afterGuards: boolean): Promise<boolean> {
    const message = this.messages.get(context.getArgs()) ?? this.begin(context, limits)
    const stage = afterGuards ? 'after-guards' : 'before-guards'
    if (!this.advance(message, stage)) return true
    const { state } = message
    if (afterGuards) refundProvisional(state, message.limits)
    try {
      const request = state.adapter.origin.state
      if (request) await this.pass(message, this.http()!.resolve(request, afterGuards))
      await this.pass(message, handleAll(state, limitsAt(message.limits, afterGuards)))
      return true
    } finally {
      // The time until the deadline must not pass for response time.
      state.pause()
      const fail = (): void => this.fail(message, undefined)
      if (state.open)
        message.cancelDeadline = this.spillway.clock.schedule(GUARDS_DEADLINE_MS, fail, { background: true })
    }
  }

  /** Applies the engine's rules, which must hear of the end of every call that they admit, and ends the message. */
  async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    const message = this.messages.get(context.getArgs())
    if (!message || !this.advance(message, 'handler')) return next.handle()
    const { state } = message
    state.adapter.failed = false
    try {
      await this.pass(message, handleAll(state, this.rules))
    } catch (error) {
      this.fail(message, error)
      throw error
    }
    const handled = state
      .within(() => next.handle())
      .pipe(
        tap({
          complete: () => state.end('answered'),
          error: (error) => this.fail(message, error ?? 'rejected'),
          unsubscribe: () => state.end('abandoned'),
        }),
        catchError((error: unknown) => {
          const block = blockOf(error)
          return throwError(() => (block ? this.refusal(context, block) : error))
        }),
      )
    return message.endpoint.async ? untilAnswered(handled, this.spillway.clock) : handled
  }

  /** For an exception filter: tells the client of a refusal. */
  report(host: ArgumentsHost, block: Block): unknown {
    return this.dialects[host.getType()]!.report(this.refusal(host, block), host)
  }

  /** The exception that suits a call's transport. */
  private refusal(host: ArgumentsHost, block: Block, body?: unknown): Error {
    return stackless(() => this.dialects[host.getType()]!.refusal(host.getArgs(), block, detailsOf(block, body)))
  }

  private begin(context: ExecutionContext, { endpoint, label, appWide, decorated }: EndpointLimits): Progress {
    const dialect = this.dialects[context.getType()]!
    const origin = dialect.origin(context.getArgs(), this.origins)
    // The module's limit is meant for each client. A broker's messages would all share it, and be lost beyond it.
    const limits = origin === BROKER && context.getType() === 'rpc' ? decorated : [...appWide, ...decorated]
    const state = new RequestState(new NestMessageAdapter(context, dialect, origin, label), origin.state)
    const message: Progress = { state, endpoint, limits, stage: 'new', cancelDeadline: undefined }
    const args = context.getArgs()
    state.lastArgument = () => withProviders(context, this.moduleRef, dialect.scope(args))
    this.messages.set(args, message)
    noteMessage(context.getType<string>() === 'graphql' ? args.at(-1) : dialect.body(args), state)
    return message
  }

  /** False if it has been at that stage already. */
  private advance(message: Progress, stage: Progress['stage']): boolean {
    if (message.stage === stage) return false
    message.stage = stage
    message.cancelDeadline?.()
    message.state.resume()
    return true
  }

  private async pass({ state, endpoint }: Progress, passing: Passing): Promise<void> {
    const halt = await passing
    if (!halt) return
    if (halt === 'gone') throw hungUp()
    const { block, fallback } = halt
    const { dialect, subject } = state.adapter
    const { context } = subject
    const call = { endpoint, context, params: dialect.params, scope: dialect.scope(context.getArgs()) }
    throw this.refusal(context, block, (await this.fallbacks.run(fallback, block, call))?.body)
  }

  private fail({ state }: Progress, error: unknown): void {
    state.adapter.failed = true
    state.adapter.subject.error = error
    state.end('answered')
  }
}
