import { AsyncLocalStorage } from 'node:async_hooks'
import { type Decision, decisionOf, isTighter } from '../algorithms/charge'
import { amountOf, type Cost } from '../algorithms/cost'
import type { ClientAddress } from '../keys/address'
import type { RequestFacts } from '../keys/selector'
import { type Target, targetOf } from '../matching/resource-pattern'
import type { RoutePath } from '../matching/route-path'
import type { ActiveRule } from '../rules/compile'
import { toPlan } from '../rules/plans'
import type { Reads } from '../rules/reads'
import { type Block, BlockedError, type BlockedLimit } from '../slots/block'
import { type Blame, type Call, Objection, type Outcome, type RuleCharge, type Settled } from '../slots/call'
import type { Step } from '../slots/slot'
import type { RequestRecord } from '../stats/request-record'
import type { Calendar } from '../time/calendar'
import type { EnterOptions, Entry } from './entry'

const NO_CHARGES: readonly RuleCharge[] = []
/** A job that starts its own next run nests without end, and each run would keep all the earlier ones alive. */
const MAX_DEPTH = 16

/** What the request handler and `createLimiter` may tell the engine besides. */
export interface CallOptions extends EnterOptions {
  readonly record?: RequestRecord | undefined
  /** For `createLimiter`: the key; whether the call is counted even if it does not fit; whether it must not wait. */
  readonly given?: readonly string[]
  readonly forced?: boolean
  readonly immediate?: boolean
  /** How long it may yet wait for pauses to end. Its attempts share this. */
  readonly pauseWait?: { leftMs: number }
}

/** A call, as soon as it has been decided on. It is a promise only if something had to be awaited. */
export type Deciding = CallContext | Promise<CallContext>

/** What `run` needs of a call that has been admitted. */
export type RunningCall = Pick<Entry, 'within' | 'exit'>

/** What a call needs of the chain that it runs down. */
export interface CallChain {
  readonly needsExit: boolean
  /** Whether any rule bears on its calls. */
  readonly ruled: boolean
  /** The same for chains that apply the same rules. */
  readonly fingerprint: string
  readonly reads: Reads
  /** @param previous The same call under the rules before a reload. */
  enter(path: Path, options: CallOptions, previous?: CallContext): Deciding
  /** Admits a call with no options by a shorter way, if there is one and it would admit. */
  admitPlain(resource: string): RunningCall | undefined
  release(call: CallContext): void
  exit(call: CallContext): void
  /** @param calls Those of one request, on this engine and others. */
  settle(calls: readonly CallContext[], cost: unknown): Promise<void>
  within<T>(call: CallContext, fn: () => T): T
}

/** A target, and the chain for its calls. */
export interface Path {
  readonly target: Target
  readonly chain: CallChain
  /** The same path under the rules that are in force now. */
  current(): Path
}

/** Follows calls across `await`. While AsyncLocalStorage is in use it slows every promise in the process. */
export class Nesting {
  private readonly storage = new AsyncLocalStorage<CallContext>()
  private on = false

  /** The call that the running code is under. */
  get current(): CallContext | undefined {
    return this.on ? this.storage.getStore() : undefined
  }

  /** Once it is off, not even a call from before can bring AsyncLocalStorage back into use. */
  turn(on: boolean): void {
    this.on = on
    if (!on) this.storage.disable()
  }

  within<T>(call: CallContext, fn: () => T): T {
    return this.on ? this.storage.run(call, fn) : fn()
  }
}

function requestsIn(cost: Cost | undefined): number {
  return (cost && amountOf(cost)) ?? 1
}

/** The outcome of a call that ended with that error, or with none. A refusal further in says nothing of it. */
export function outcomeOf(error: unknown): Outcome {
  if (!error) return 'success'
  return error instanceof BlockedError ? 'unknown' : 'failure'
}

/** One call's way down a chain: to slots a `Call`, and to whoever made it an `Entry`. */
export class CallContext implements Call, Entry {
  readonly resource: string
  caller: string | undefined = undefined
  entrance: Target
  parent: CallContext | undefined = undefined
  readonly cost: number
  readonly forced: boolean
  readonly priority: boolean
  readonly request: RequestFacts | undefined
  readonly record: RequestRecord | undefined
  computed: Map<unknown, unknown> | undefined = undefined
  charges = NO_CHARGES
  settlements: (Settled | undefined)[] | undefined = undefined
  blocked: Block | undefined = undefined
  startedAt: number
  outcome: Outcome = 'unknown'
  blame: Blame = 'client'
  errored = false
  cancelled = false
  ran = true
  finished = false
  responded = false
  holdsSlotsUntil: Promise<void> | undefined = undefined
  /** Whether its request is over, so that only the user's `failed` callback keeps it from its exit. */
  ending = false
  /** Its request's user when it was admitted, if a redirect may have to be judged by that. */
  user: unknown = undefined
  queuedMs = 0
  queuedBy: string | undefined = undefined
  interrupt: (() => void) | undefined = undefined

  /** How many steps' checks it has passed. */
  passed = 0
  /** The steps whose checks threw, and so have nothing to give back. */
  unchecked: Step[] | undefined = undefined
  objections: Objection[] | undefined = undefined
  /** What each step's `start` returned. Set only while the call is running. */
  states: unknown[] | undefined = undefined
  /** The same call under newer rules, once a reload has taken it out of its queue. */
  successor: Promise<CallContext> | undefined = undefined
  private depth = 1
  /** While its response time stands still: since when. */
  private pausedAt: number | undefined = undefined
  private pausedMs = 0

  constructor(
    readonly path: Path,
    readonly options: CallOptions,
    parent: CallContext | undefined,
    public now: number,
  ) {
    const { cost } = options
    this.resource = path.target.resource
    this.entrance = path.target
    this.cost = typeof cost === 'number' ? cost : requestsIn(cost)
    this.forced = options.forced === true
    this.priority = Boolean(options.priority)
    this.request = options.request
    this.record = options.record
    this.startedAt = now
    // Apart, which keeps the constructor small enough for V8 to inline.
    if (parent || options.caller !== undefined || options.entrance) this.inherit(parent)
  }

  private inherit(parent: CallContext | undefined): void {
    const { caller, entrance } = this.options
    this.caller = (caller ?? '') === '' ? parent?.caller : String(caller)
    this.entrance = entrance ? targetOf(entrance, false) : (parent?.entrance ?? this.entrance)
    this.parent = parent?.depth === MAX_DEPTH ? parent.parent : parent
    this.depth = (this.parent?.depth ?? 0) + 1
  }

  get args(): readonly unknown[] | undefined {
    return this.options.args
  }

  get inbound(): boolean {
    return this.path.target.inbound
  }

  get route(): RoutePath | undefined {
    return this.path.target.routes[0]
  }

  get estimate(): Cost {
    return this.options.cost ?? 1
  }

  get plan(): string | undefined {
    return toPlan(this.options.plan)
  }

  get calendar(): Calendar | null | undefined {
    return this.options.calendar
  }

  get given(): readonly string[] | undefined {
    return this.options.given
  }

  get ipv6Prefix(): number | undefined {
    return this.request?.ipv6Prefix
  }

  get signal(): AbortSignal | undefined {
    return this.options.signal ?? this.request?.signal()
  }

  /** Whether the caller's own signal has aborted. Unlike `signal`, this makes none for a request. */
  get aborted(): boolean {
    return this.options.signal?.aborted === true
  }

  get withdrawn(): boolean {
    return this.successor !== undefined || this.signal?.aborted === true
  }

  /** Whether it has been admitted, and has not ended. */
  get running(): boolean {
    return this.states !== undefined
  }

  get needsExit(): boolean {
    return this.path.chain.needsExit
  }

  get decision(): Decision | undefined {
    let tightest: RuleCharge | undefined
    for (const charge of this.charges) {
      if (charge.rule.kind !== 'rate' || charge.mode === 'record') continue
      // A dry run's answer is given only where there is no real one.
      const better = !tightest || (tightest.dryRun === charge.dryRun ? isTighter(charge, tightest) : tightest.dryRun)
      if (better) tightest = charge
    }
    return tightest && decisionOf(tightest)
  }

  address(): ClientAddress | undefined {
    return this.request?.address()
  }

  isPreflight(): boolean {
    return this.request?.isPreflight?.() === true
  }

  responseTimeMs(now: number): number {
    return (this.pausedAt ?? now) - this.startedAt - this.pausedMs
  }

  /** Stops its response time: its request waits, has been refused, or has begun its response. */
  pause(now: number): void {
    this.pausedAt ??= now
  }

  resume(now: number): void {
    if (this.pausedAt === undefined || this.responded) return
    this.pausedMs += now - this.pausedAt
    this.pausedAt = undefined
  }

  object(
    rule: ActiveRule,
    retryAfterMs: number,
    key?: string,
    kind: Block['kind'] = rule.kind,
    limit?: BlockedLimit,
  ): Block | undefined {
    const { label, dryRun, masked } = rule
    const plain = { kind, rule: label, resource: this.resource, retryAfterMs }
    const block = limit ? { ...plain, limit } : plain
    const objection = new Objection(block, dryRun, key, masked)
    if (!this.objections) this.objections = [objection]
    else if (!dryRun || !this.objections.some((other) => other.block.rule === label)) this.objections.push(objection)
    return dryRun ? undefined : block
  }

  exit(error?: unknown, outcome?: Outcome): void {
    if (!this.states) return
    const own = outcomeOf(error)
    this.errored = own === 'failure'
    this.outcome = outcome ?? own
    this.finished ||= this.outcome !== 'unknown'
    this.path.chain.exit(this)
  }

  settle(cost: Cost): Promise<void> {
    return this.path.chain.settle([this], cost)
  }

  cancel(): void {
    if (!this.states) return
    this.cancelled = true
    this.ran = false
    this.path.chain.release(this)
    this.path.chain.exit(this)
  }

  within<T>(fn: () => T): T {
    return this.path.chain.within(this, fn)
  }
}
