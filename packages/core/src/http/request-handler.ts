import type { Cost } from '../algorithms/cost'
import type { CallContext, Deciding } from '../engine/call-context'
import type { LimitGroup } from '../engine/limit-group'
import type { Spillway } from '../engine/spillway'
import { cleanSelector, KeySelector, type SelectorName } from '../keys/selector'
import type { Reads } from '../rules/reads'
import type { Block } from '../slots/block'
import { RequestRecord } from '../stats/request-record'
import type { Calendar } from '../time/calendar'
import { isThenable } from '../time/thenable'
import { AddressReader } from './client-address'
import type { Framework } from './framework'
import type { HandlerOptions } from './handler-options'
import type { HeaderStyle } from './header-styles'
import { OrderCheck } from './order-check'
import { blameFor, noteUser } from './outcome'
import { RequestReader, type Sources } from './request-reader'
import type { Decider, RequestState } from './request-state'
import type { Routes } from './routes'

/** A block to answer with; `gone` if nobody is left to answer; or nothing, for a request that may go on. */
export type HandlerResult = Block | 'gone' | undefined

/** What a handler applies: a limiter's limits or, without one, the engine's rules for the request's route. */
export interface Policy {
  readonly limiter?: LimitGroup
  readonly routes: Routes
  readonly framework: Framework
  /** Whether it lets every request pass, as a limiter that is not enabled does. */
  readonly lifted?: boolean
  /** The option whose value the decision needs: `limits` for a limiter, and else `caller`. */
  readonly input: unknown
  /** Whether a request that it admits is to leave no trace, as one that is skipped must not. */
  readonly onlyRefuses?: boolean
  /** False on a limiter's own engine, which keeps no statistics. */
  readonly counted: boolean
  /** Has the last word on a request that `skip` has let pass. */
  readonly whenSkipped?: (state: RequestState) => HandlerResult | Promise<HandlerResult>
}

/**
 * Decides on requests, for every middleware, decorator, stage and transport. It runs the user's callbacks, asks
 * the engine, and leaves the decision in the request's state. It makes no promise unless a callback, a store
 * or a queue does.
 */
export class RequestHandler implements Decider {
  readonly styles: readonly HeaderStyle[]
  readonly headersAsked: boolean
  readonly mayWaive: boolean
  /** Logs a warning, unless this handler has logged it before. */
  readonly warnOnce: (message: string) => void
  private readonly sources: Sources
  /** What is worked out for each request, in order: `skip`, `cost`, `priority`, the policy's own and, if given, `plan` and `calendar`. */
  private readonly inputs: readonly unknown[]
  private readonly constant: boolean
  private readonly planSelector: KeySelector | undefined
  private readonly failed: HandlerOptions['failed']

  constructor(
    readonly spillway: Spillway,
    private readonly policy: Policy,
    {
      skip,
      cost = 1,
      priority,
      plan,
      calendar,
      failed,
      headers,
      proxies,
      ipv6Prefix,
      onBlocked,
    }: HandlerOptions & { readonly onBlocked?: unknown },
  ) {
    const warned = new Set<string>()
    const warnOnce = (this.warnOnce = (message: string): void => {
      if (warned.size < warned.add(message).size) spillway.registry.runtime.reporter.warn(message)
    })
    this.styles = headers === false ? [] : [headers ?? 'draft-10'].flat()
    this.headersAsked = headers !== undefined
    this.mayWaive = onBlocked !== undefined
    this.sources = {
      addresses: new AddressReader(proxies as number | undefined, ipv6Prefix as number | undefined, warnOnce),
      body: new OrderCheck('body', warnOnce),
      user: new OrderCheck('user', warnOnce),
      routes: policy.routes,
      warnOnce,
    }
    this.inputs = [skip, cost, priority, policy.input, ...((plan ?? calendar) ? [plan, calendar] : [])]
    this.planSelector = typeof plan === 'string' ? new KeySelector(cleanSelector(plan) as SelectorName) : undefined
    this.constant = !this.inputs.some((input) => typeof input === 'function')
    this.failed = failed
  }

  /** Decides on a request, unless it has passed here before. Throws or rejects if one of the user's callbacks does. */
  handle(state: RequestState): HandlerResult | Promise<HandlerResult> {
    const { limiter, routes, lifted } = this.policy
    if (lifted || state.hasPassed(this.spillway, this) || (!limiter && !routes.concerns(state))) return undefined
    return this.constant ? this.decide(state, this.inputs) : this.gather(state, [])
  }

  /** Adds where the plan is to what some rules read. */
  withPlan(reads: Reads): Reads {
    const source = this.planSelector?.sources[0]
    return source === undefined || reads.get(source) ? reads : new Map(reads).set(source, true)
  }

  /** Logs an error that no framework will. */
  fault(what: string, error: unknown): void {
    this.spillway.registry.runtime.reporter.fault(what, error)
  }

  /** @internal */
  exit(state: RequestState, call: CallContext, error: unknown, status: number): void {
    if (!this.failed || !call.needsExit) {
      call.blame = blameFor(status, state.adapter, call, this.warnOnce)
      return call.exit(error, status >= 400 ? 'failure' : 'success')
    }

    const exit = (failed: unknown): void => call.exit(error, failed ? 'failure' : 'success')
    // The answer has gone, so a callback that throws has no request left to fail. It earns no refund.
    const fault = (thrown: unknown): void => {
      this.fault('the failed option', thrown)
      call.exit(error, 'unknown')
    }
    call.pause(this.spillway.clock.now())
    try {
      const failed = state.invoke(this.failed)
      if (isThenable(failed)) failed.then(exit, fault)
      else exit(failed)
    } catch (thrown) {
      fault(thrown)
    }
  }

  private gather(state: RequestState, values: unknown[]): HandlerResult | Promise<HandlerResult> {
    const { inputs } = this
    while (values.length < inputs.length && !values[0]) {
      const input = inputs[values.length]
      const value = typeof input === 'function' ? state.invoke(input as () => unknown) : input
      if (isThenable(value)) return Promise.resolve(value).then((settled) => this.gather(state, [...values, settled]))
      values.push(value)
    }
    return values[0] ? this.policy.whenSkipped?.(state) : this.decide(state, values)
  }

  private decide(state: RequestState, values: readonly unknown[]): HandlerResult | Promise<HandlerResult> {
    const loading = this.policy.framework.load?.(state.adapter, this.readsFor(state, values[3]))
    if (loading) return loading.then(() => this.decide(state, values))
    const deciding = this.enter(new RequestReader(state, this.sources), values)
    if (!(deciding instanceof Promise)) return this.conclude(state, deciding)
    state.pause()
    return deciding.then(
      (call) => {
        state.resume()
        return this.conclude(state, call)
      },
      (error: unknown) => {
        state.resume()
        if (!state.waitSignal?.aborted || error !== state.waitSignal.reason) throw error
        return 'gone'
      },
    )
  }

  private readsFor({ adapter }: RequestState, limits: unknown): Reads {
    const { limiter, routes } = this.policy
    const { reads } = (limiter ? limiter.pathFor(limits) : routes.pathOf(adapter)).chain
    return this.withPlan(reads)
  }

  private enter(request: RequestReader, values: readonly unknown[]): Deciding {
    // Thrown in a slot, an error of the option `route` would be taken for the slot's fault, and let the request pass.
    if (this.policy.limiter && this.policy.routes.hasCallback) request.resource()
    const { spillway, planSelector } = this
    // A cost function that returns nothing has a bug, which must not pass for the default cost.
    const cost = (values[1] ?? NaN) as Cost
    const priority = Boolean(values[2])
    const caller = this.policy.limiter ? undefined : (values[3] as string | undefined)
    let plan: string | undefined, calendar: Calendar | undefined
    if (values.length > 4) {
      const source = { resource: '', caller, request, address: () => request.address() }
      plan = (planSelector ? planSelector.values(source, undefined) : values[4]) as string | undefined
      calendar = values[5] as Calendar | undefined
    }
    const { limiter, routes, counted } = this.policy
    let record = counted ? request.state.recordOn(spillway) : undefined
    if (limiter) {
      // An engine that has a `protect` counts all its requests by route, whichever middleware they meet first.
      if (counted)
        record ??= new RequestRecord(
          spillway.keys.protects.length > 0 ? routes.pathOf(request.state.adapter).target.resource : limiter.name,
        )
      return limiter.enter({ cost, priority, request, record, plan, calendar }, values[3])
    }
    const path = routes.pathOf(request.state.adapter)
    record ??= new RequestRecord(path.target.resource)
    record.resource = path.target.resource
    return path.chain.enter(path, { cost, priority, request, record, plan, calendar, caller })
  }

  private conclude(state: RequestState, call: CallContext): HandlerResult {
    const { adapter } = state
    if (this.policy.onlyRefuses && !call.blocked) {
      call.cancel()
      if (!state.recordOn(this.spillway)) call.record!.end(call.now)
      return undefined
    }
    if (call.charges[0]?.quota.refundable || call.charges.length > 1) noteUser(adapter, call)
    state.add(this, call)
    return call.blocked && adapter.kind === 'http' && adapter.headersSent() ? 'gone' : call.blocked
  }
}
