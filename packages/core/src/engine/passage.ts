import { type Decision, decisionOf } from '../algorithms/charge'
import type { ActiveRule } from '../rules/active-rule'
import { type Target, targetOf } from '../rules/resource-pattern'
import type { RoutePath } from '../rules/route-path'
import type { RequestFacts } from '../rules/selector'
import { type Block, BlockedError } from '../slots/block'
import type { Call, Outcome, RuleCharge } from '../slots/call'
import { Objection } from '../slots/objection'
import type { Step } from '../slots/slot'
import type { Chain } from './chain'
import type { EnterOptions, Entry } from './entry'

const NO_CHARGES: readonly RuleCharge[] = []
/** A job that starts its own next run nests without end, and each run would keep all the earlier ones alive. */
const MAX_DEPTH = 16

/** Whether one answer is worse news for the client than another. */
export function isTighter(one: Decision, other: Decision): boolean {
  if (one.allowed !== other.allowed) return !one.allowed
  return one.allowed ? one.remaining < other.remaining : one.retryAfterMs > other.retryAfterMs
}

/** One call's way down a chain: to slots a `Call`, and to whoever made it an `Entry`. */
export class Passage implements Call, Entry {
  readonly resource: string
  readonly caller: string | undefined
  readonly entrance: Target
  readonly parent: Passage | undefined
  readonly args: readonly unknown[] | undefined
  readonly cost: number
  readonly inbound: boolean
  readonly priority: boolean
  readonly request: RequestFacts | undefined
  readonly route: RoutePath | undefined
  computed: Map<unknown, unknown> | undefined = undefined
  charges = NO_CHARGES
  blocked: Block | undefined = undefined
  startedAt: number
  outcome: Outcome = 'unknown'
  errored = false
  cancelled = false

  /** How many steps' checks it has passed. */
  passed = 0
  /** The steps whose checks threw, and so have nothing to give back. */
  unchecked: Step[] | undefined = undefined
  objections: Objection[] | undefined = undefined
  /** What each step's `start` returned. Set only while the call is running. */
  states: unknown[] | undefined = undefined
  private readonly depth: number
  private readonly givenSignal: AbortSignal | undefined

  constructor(
    private readonly chain: Chain,
    target: Target,
    options: EnterOptions,
    parent: Passage | undefined,
    public now: number,
  ) {
    const { caller, entrance, cost } = options
    this.resource = target.resource
    this.caller = (caller ?? '') === '' ? parent?.caller : String(caller)
    this.entrance = entrance ? targetOf(entrance, false) : (parent?.entrance ?? target)
    this.parent = parent?.depth === MAX_DEPTH ? parent.parent : parent
    this.depth = (this.parent?.depth ?? 0) + 1
    this.args = options.args
    this.cost = cost === undefined ? 1 : cost
    this.inbound = target.inbound
    this.priority = Boolean(options.priority)
    this.request = options.request
    this.route = target.routes[0]
    this.givenSignal = options.signal
    this.startedAt = now
  }

  get signal(): AbortSignal | undefined {
    return this.givenSignal ?? this.request?.signal()
  }

  /** Whether the caller's own signal has aborted. Unlike `signal`, this makes none for a request. */
  get aborted(): boolean {
    return this.givenSignal?.aborted === true
  }

  get needsExit(): boolean {
    return this.chain.needsExit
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

  object({ kind, label, dryRun, masked }: ActiveRule, retryAfterMs: number, key?: string): Block | undefined {
    const block = { kind, rule: label, resource: this.resource, retryAfterMs }
    const objection = new Objection(block, dryRun, key, masked)
    if (!this.objections) this.objections = [objection]
    else if (!dryRun || !this.objections.some((other) => other.block.rule === label)) this.objections.push(objection)
    return dryRun ? undefined : block
  }

  exit(error?: unknown, outcome?: Outcome): void {
    if (!this.states) return
    if (error) this.errored = !(error instanceof BlockedError)
    this.outcome = outcome ?? (this.errored ? 'failure' : error ? 'unknown' : 'success')
    this.chain.exit(this)
  }

  cancel(): void {
    if (!this.states) return
    this.cancelled = true
    this.chain.release(this)
    this.chain.exit(this)
  }

  within<T>(fn: () => T): T {
    return this.chain.encloses ? this.chain.nesting.within(this, fn) : fn()
  }
}
