import type { Cost } from '../../algorithms/cost'
import { field } from '../../config/fields'
import { type Fields, parseOptions, show } from '../../config/options'
import { type Block, retryAfterSeconds } from '../../slots/block'
import { refusalOf } from '../../slots/refusal'
import { dateOf } from '../../time/clock'
import { nextTurn } from '../../time/sleep'
import type { CallContext, CallOptions, Deciding } from '../call-context'
import type { RuleRegistry } from '../rule-registry'
import { askRetryIf, ATTEMPT_FIELDS, type AttemptOptions, type Timing, timingOf } from './attempt-options'
import { Attempts, type Ending, type Policy } from './attempts'
import { type FetchInput, FetchRequest } from './fetch-request'
import { cancelBody, followBody } from './follow-body'
import { pauseAskedBy } from './retry-after'
import { settleResult } from './settle-result'

/** A value, or a function that gives it from a copy of the request. */
export type OfRequest<T> = T | ((request: Request) => T | PromiseLike<T>)

/** What `wrapFetch` may be told. `maxWait` is 30 s by default, and `settle` gets a copy of each response. */
export interface FetchOptions extends AttemptOptions<Response> {
  /** The estimate that each attempt is charged. */
  readonly cost?: OfRequest<Cost>
  /** What sends the requests. Default: the global `fetch`. */
  readonly fetch?: typeof fetch
}

/** These reach no service. SDKs fetch one to learn what their `fetch` supports. */
const LOCAL_URL = /^(data|blob):/i

const SUBJECT = 'wrapFetch options'
const FIELDS: Fields = {
  ...ATTEMPT_FIELDS,
  cost: field.optional(
    field.custom('a cost, or a function', (it) => ['number', 'object', 'function'].includes(typeof it)),
  ),
  fetch: field.optional(field.callback()),
}

/** SDKs retry what `fetch` throws, and hide it. Those that know this header retry no response that has it. */
function responseTo(block: Block): Response {
  const { status, contentType, body } = refusalOf(block)
  const seconds = retryAfterSeconds(block)
  const headers = {
    'content-type': contentType,
    'x-should-retry': 'false',
    ...(seconds && { 'retry-after': `${seconds}` }),
  }
  return new Response(body, { status, headers })
}

class FetchPolicy implements Policy<Response, Response> {
  constructor(
    private readonly registry: RuleRegistry,
    private readonly resource: string,
    private readonly request: FetchRequest,
    private readonly options: FetchOptions,
    readonly timing: Timing,
  ) {}

  /** Beside a request to another service a read of the store is cheap, so no instance sends one during a pause. */
  enter(options: CallOptions): Deciding {
    const { registry, resource } = this
    return registry.enterAfter(registry.runtime.outbound.shared?.readOne(resource), resource, options)
  }

  async judge(response: Response, call: CallContext): Promise<Ending<Response>> {
    const { clock, outbound, reporter } = this.registry.runtime
    const { response: result, ended, copy } = followBody(response, clock, this.options.settle !== undefined)
    call.holdsSlotsUntil = ended
    if (copy) this.settle(copy, call)
    const forMs = pauseAskedBy(response, dateOf(clock))
    if (forMs > 0 && forMs > outbound.pauses.leftMs(this.resource, clock.now())) {
      // The pause holds here all the same, so an outage is no fault of this call.
      const unshared = ({ message }: Error): void =>
        reporter.warn(`the pause of ${show(this.resource)} is not shared. ${message}`)
      await outbound.pause(this.resource, forMs).catch(unshared)
    }
    // A body that came with its headers frees its slot now, for a caller that makes its next call without reading it.
    if (ended) await Promise.race([ended, nextTurn()])
    return { result, judgement: result.status === 429 ? 'throttled' : result.status >= 500 ? 'error' : 'success' }
  }

  late(response: Response, call: CallContext): void {
    if (this.options.settle) this.settle(response, call)
    else cancelBody(response)
  }

  discard(response: Response): void {
    cancelBody(response)
  }

  /** A request that cannot be made says nothing of the service. */
  ignores(error: unknown): boolean {
    return this.request.isCauseOf(error)
  }

  /** A service that answers 429 has not acted on the request. */
  retries(ending: Ending<Response>): unknown {
    const { request, options, registry } = this
    if (!request.canResend || !(ending.judgement === 'throttled' || request.isIdempotent)) return false
    return !('error' in ending) || (askRetryIf(options, ending.error, registry.runtime.reporter) ?? true)
  }

  conclude(outcome: Ending<Response> | Block): Response {
    if ('error' in outcome) throw outcome.error
    return 'result' in outcome ? outcome.result : responseTo(outcome)
  }

  private settle(response: Response, call: CallContext): void {
    void settleResult(call, response, this.options.settle!, this.registry.runtime.reporter).then(() =>
      cancelBody(response),
    )
  }
}

/** Makes a `fetch` whose requests are calls of a resource. Throws a `ConfigError` for bad options. */
export function wrapFetch(
  registry: RuleRegistry,
  name: OfRequest<string>,
  given: FetchOptions,
): typeof globalThis.fetch {
  if (typeof name !== 'function') parseOptions('wrapFetch arguments', { resource: field.text() }, { resource: name })
  const options = parseOptions(SUBJECT, FIELDS, given)
  const timing = timingOf(SUBJECT, { maxWait: '30s', ...options })
  // Taken now, so that the result can take the place of the global one.
  const { fetch = globalThis.fetch, cost: estimate = 1 } = options

  return async (input: FetchInput, init?: RequestInit): Promise<Response> => {
    if (LOCAL_URL.test(input instanceof Request ? input.url : String(input))) return fetch(input, init)
    const request = new FetchRequest(input, init ?? {})
    const resource = typeof name === 'function' ? await name(request.copy()) : name
    // A cost function that returns nothing has a bug, which must not pass for the default cost.
    const cost = typeof estimate === 'function' ? ((await estimate(request.copy())) ?? NaN) : estimate
    return new Attempts(
      registry.runtime,
      resource,
      ({ signal }) => request.send(fetch, signal),
      { cost, signal: request.signal },
      new FetchPolicy(registry, resource, request, options, timing),
    ).run()
  }
}
