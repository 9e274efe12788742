import type { ActiveRule, Cost, Rule, Slot, Spillway } from '@spillway/core'
import {
  type HandlerResult,
  protectHandler,
  type ProtectOptions,
  type RequestHandler,
  RequestState,
} from '@spillway/core/adapter'
import { type ResourcePattern, RoutePath } from '@spillway/core/internal'
import { type LoggedRequest, NO_STATUS } from '../logs/logged-request'
import { engineFor } from '../rule-file'
import { LogAdapter } from './log-adapter'
import type { ReplayClock } from './replay-clock'

/** What became of a request. */
export type Answer = 'admitted' | 'refused' | 'failed'

/** How the app is set up. */
export interface ServerOptions extends Pick<ProtectOptions, 'proxies' | 'ipv6Prefix'> {
  /** Its route templates, in the order in which its router tries them. */
  readonly routes?: readonly ResourcePattern[]
  /** The fields that rules need, among which `plan`, `caller` and costs are options of `protect`. */
  readonly fields: readonly string[]
  /** Whether to ignore the part of a duration that is under a second. */
  readonly truncatesDurations?: boolean
  /** Whether to apply a rule. */
  readonly applies: (rule: ActiveRule) => boolean
  readonly warn: (message: string) => void
}

/** nginx's status for a client that left before its answer. */
const CLIENT_LEFT = 499
/** The errors with which the live middleware fails a request. */
const FAILURES = new Map([
  ['ERR_SPILLWAY_AMBIGUOUS_TARGET', 'Some requests failed because routers could read their paths in two ways.'],
  [
    'ERR_SPILLWAY_UNKNOWN_PLAN',
    `Some requests failed because no rule lists their plan, and there is no plan 'default'.`,
  ],
  ['ERR_SPILLWAY_INVALID_COST', 'Some requests failed because their cost is not a number of at least 0.'],
])

function costIn({ details }: LogAdapter, fields: readonly string[]): Cost {
  const cost: Record<string, number> = {}
  for (const field of fields)
    if (details[field] !== undefined) cost[field.slice('cost.'.length)] = Number(details[field])
  return cost
}

function templateOf(adapter: LogAdapter, routes: readonly ResourcePattern[]): string | undefined {
  const path = new RoutePath(adapter.method(), adapter.path())
  return routes.find(({ route }) => route!.matches(path))?.text.replace(/^[A-Z-]+ /, '')
}

function protectOptionsOf({ proxies, ipv6Prefix, routes, fields }: ServerOptions): ProtectOptions<[LogAdapter]> {
  const costs = fields.filter((field) => field.startsWith('cost.'))
  return {
    proxies,
    ipv6Prefix,
    headers: false,
    route: routes && ((adapter) => templateOf(adapter, routes)),
    plan: fields.includes('plan') ? ({ details }) => details.plan : undefined,
    caller: fields.includes('caller') ? ({ details }) => details.caller : undefined,
    cost: costs.length > 0 ? (adapter) => costIn(adapter, costs) : undefined,
  }
}

function end(state: RequestState<LogAdapter>): void {
  const { status } = state.adapter.subject
  state.end(status === NO_STATUS || status === CLIENT_LEFT ? 'abandoned' : 'answered')
}

/** Simulates an app behind `protect`, whose handlers take as long as the log says, and answer as it says. */
export class ReplayServer {
  readonly engine: Spillway
  private readonly handler: RequestHandler

  constructor(
    rules: readonly Rule[],
    private readonly clock: ReplayClock,
    watcher: Slot,
    private readonly options: ServerOptions,
  ) {
    this.engine = engineFor(rules, clock, watcher, options.warn)
    // A rule that is left out in this way does not change the labels of the others.
    const stage = { first: true, applies: options.applies }
    this.handler = protectHandler(this.engine, protectOptionsOf(options), {}, stage)
  }

  /** Handles a request at the clock's time. It gives a promise only if the request waits in a queue. */
  send(request: LoggedRequest): Answer | Promise<Answer> {
    const state = new RequestState(new LogAdapter(request))
    let result: HandlerResult | Promise<HandlerResult>
    try {
      result = this.handler.handle(state)
    } catch (error) {
      const failure = FAILURES.get((error as { code?: string }).code ?? '')
      if (!failure) throw error
      this.options.warn(failure)
      return 'failed'
    }
    if (!(result instanceof Promise)) return this.answer(state, result)
    return this.clock.waitFor(result.then((late) => this.answer(state, late)))
  }

  private answer(state: RequestState<LogAdapter>, result: HandlerResult): Answer {
    if (result) return 'refused'
    const loggedMs = state.adapter.subject.durationMs
    const durationMs = this.options.truncatesDurations ? loggedMs - (loggedMs % 1_000) : loggedMs
    if (state.watched && durationMs > 0) this.clock.schedule(durationMs, () => end(state))
    else if (state.watched) end(state)
    return 'admitted'
  }
}
