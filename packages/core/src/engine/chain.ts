import { assertCost, type Cost } from '../algorithms/cost'
import { digestOf } from '../keys/mask'
import { selectorsOf } from '../rules/compile'
import { type Reads, readsOf } from '../rules/reads'
import type { Block } from '../slots/block'
import { Objection } from '../slots/call'
import type { Scope, Step, Verdict } from '../slots/slot'
import type { Clock } from '../time/clock'
import { isThenable } from '../time/thenable'
import {
  type CallChain,
  CallContext,
  type CallOptions,
  type Deciding,
  type Path,
  type RunningCall,
} from './call-context'
import { computeKeys } from './compute-keys'
import type { Runtime } from './runtime'
import { Shortcut } from './shortcut'
import { trueCostOf } from './true-cost'

const NO_STATES: unknown[] = []
const SETTLED = Promise.resolve()
/** The state of a step whose `start` threw. It gets no `exit`. */
const NOT_STARTED = Symbol('not started')

/**
 * The steps that the calls of one scope run down, sorted by hook ahead of time so that a call visits only those with
 * work to do. It makes no promise until a step does.
 */
export class Chain implements CallChain {
  readonly ruled: boolean
  readonly needsExit: boolean
  private readonly generation: number
  private digest: string | undefined
  private knownReads: Reads | undefined
  private readonly clock: Clock
  private readonly slotNames = new Map<Step, string>()
  private readonly checking: readonly Step[]
  private readonly waiting: readonly Step[]
  private readonly hearing: readonly Step[]
  private readonly running: readonly Step[]
  private readonly settling: readonly Step[]
  private readonly keyFunctions: readonly ((subject: unknown) => unknown)[]
  private readonly shortcut: Shortcut | undefined
  /** Whether it has refused its latest call. The next is then likely to be refused too, which no shortcut does. */
  private isRefusing = false

  constructor(
    private readonly runtime: Runtime,
    private readonly scope: Scope,
    /** Sees each call before any step does, and may fail it by throwing. */
    private readonly inspect?: (call: CallContext) => void,
  ) {
    for (const slot of runtime.slots) {
      try {
        const step = slot.attach(scope)
        if (step) this.slotNames.set(step, slot.name)
      } catch (error) {
        runtime.reporter.fault(`the slot '${slot.name}'`, error)
      }
    }
    const steps = [...this.slotNames.keys()]
    this.checking = steps.filter((step) => step.check !== undefined)
    this.waiting = steps.filter((step) => step.wait !== undefined)
    this.hearing = steps.filter((step) => step.refused !== undefined)
    this.running = steps.filter((step) => step.start !== undefined || step.exit !== undefined)
    this.settling = steps.filter((step) => step.settle !== undefined)
    this.ruled = scope.rules.length + scope.watchers.length > 0
    this.needsExit = steps.some((step) => step.exit !== undefined)
    this.keyFunctions = [
      ...new Set([...scope.rules, ...scope.watchers].flatMap(selectorsOf).flatMap(({ functions }) => functions)),
    ]
    this.shortcut = Shortcut.of(runtime, scope)
    this.clock = runtime.clock
    this.generation = runtime.generation
  }

  get fingerprint(): string {
    const rules = [...this.scope.rules, ...this.scope.watchers]
    return (this.digest ??= digestOf(JSON.stringify(rules.map(({ id, definition }) => [id, definition]))))
  }

  get reads(): Reads {
    return (this.knownReads ??= readsOf([...this.scope.rules, ...this.scope.watchers]))
  }

  /** Decides on a call. Throws for a bad cost, a plan that is not listed, an aborted signal, or a `by` function that throws. */
  enter(path: Path, options: CallOptions, previous?: CallContext): Deciding {
    const parent = previous ? previous.parent : path.target.inbound ? undefined : this.runtime.nesting.current
    const call = new CallContext(path, options, parent, this.clock.now())
    if (previous) call.queuedMs = previous.queuedMs + call.now - previous.startedAt
    else if (options.immediate) call.queuedMs = Infinity
    if (options.cost !== undefined) assertCost(options.cost)
    if (typeof options.cost === 'object') this.runtime.units.noteGiven(options.cost)
    this.scope.plans?.assertTakes(call.plan)
    options.signal?.throwIfAborted()
    return this.keyFunctions.length === 0 ? this.begin(call) : this.computeKeys(call)
  }

  admitPlain(resource: string): RunningCall | undefined {
    return this.isRefusing ? undefined : this.shortcut?.admit(resource)
  }

  within<T>(call: CallContext, fn: () => T): T {
    return this.scope.ownResource ? this.runtime.nesting.within(call, fn) : fn()
  }

  /** Has the steps whose checks a call passed give back what they took. */
  release(call: CallContext): void {
    while (call.passed > 0) {
      const step = this.checking[--call.passed]!
      if ((call.cancelled && step.exit) || call.unchecked?.includes(step)) continue
      try {
        this.catchRejection(step, step.release?.(call))
      } catch (error) {
        this.fault(step, error)
      }
    }
  }

  exit(call: CallContext): void {
    const { running } = this
    const states = call.states!
    call.states = undefined
    if (!this.needsExit) return
    call.now = this.clock.now()
    // A request may be several calls, so its state tells of its end.
    if (call.ran && !call.record)
      this.runtime.events.completed(call.resource, call.responseTimeMs(call.now), call.errored)
    for (let i = running.length - 1; i >= 0; i--) {
      try {
        if (states[i] !== NOT_STARTED) this.catchRejection(running[i]!, running[i]!.exit?.(call, states[i]))
      } catch (error) {
        this.fault(running[i]!, error)
      }
    }
  }

  settle(calls: readonly CallContext[], given: unknown): Promise<void> {
    const cost = trueCostOf(given, this.runtime.reporter)
    let told: Promise<unknown> | undefined
    this.runtime.units.noteGiven(
      cost,
      calls.length > 1 ? calls.map(({ path }) => (path.chain as Chain).runtime.units) : undefined,
    )
    for (const call of calls) {
      const settled = call.blocked || call.cancelled ? undefined : (call.path.chain as Chain).settleOne(call, cost)
      if (settled) told = told ? Promise.all([told, settled]) : settled
    }
    return told ? told.then(() => undefined) : SETTLED
  }

  private settleOne(call: CallContext, cost: Cost): Promise<unknown> | undefined {
    let told: Promise<unknown> | undefined
    for (const step of this.settling) {
      try {
        const settled = step.settle!(call, cost)
        if (isThenable(settled)) told = Promise.all([told, settled.then(undefined, (error) => this.fault(step, error))])
      } catch (error) {
        this.fault(step, error)
      }
    }
    return told
  }

  /** Runs before the slots, so that a function that throws fails its call and is not taken for a slot's fault. */
  private computeKeys(call: CallContext): Deciding {
    const proceed = (computed: Map<unknown, unknown>): Deciding => {
      call.computed = computed
      call.now = this.clock.now()
      return call.aborted ? this.giveUp(call) : this.begin(call)
    }
    const computed = computeKeys(this.keyFunctions, call)
    return computed instanceof Map ? proceed(computed) : computed.then(proceed)
  }

  private begin(call: CallContext): Deciding {
    this.inspect?.(call)
    return this.pausedForMs(call) > 0 ? this.waitOutPause(call) : this.check(call, false)
  }

  /** A pause is for the calls that this process makes, and not for the requests that it serves. */
  private pausedForMs(call: CallContext): number {
    const leftMs = this.runtime.outbound.pauses.leftMs(call.resource, call.now)
    return leftMs > 0 && this.runtime.enabled && !call.request && !call.given ? leftMs : 0
  }

  /** It takes nothing from any rule until the pause is over, so the rules still spread the calls that have waited. */
  private waitOutPause(call: CallContext): Deciding {
    const { resource, options } = call
    const { pauseWait } = options
    const retryAfterMs = this.pausedForMs(call)
    const fits = pauseWait && retryAfterMs <= pauseWait.leftMs
    const waiting = fits && this.runtime.outbound.wait(resource, retryAfterMs, options.signal)
    if (!waiting) return this.refuse(call, { kind: 'pause', rule: 'pause', resource, retryAfterMs })
    this.release(call)
    return waiting.then(() => {
      this.announceWait(call, 'pause')
      pauseWait.leftMs -= this.clock.now() - call.now
      const path = call.path.current()
      return path.chain.enter(path, options)
    })
  }

  private check(call: CallContext, heldUp: boolean): Deciding {
    const { checking } = this
    for (; call.passed < checking.length; call.passed++) {
      const step = checking[call.passed]!
      let verdict: Verdict | Promise<Verdict>
      try {
        verdict = step.check!(call)
      } catch (error) {
        ;(call.unchecked ??= []).push(step)
        this.fault(step, error)
      }
      if (!verdict) continue
      if (!isThenable(verdict)) return this.refuse(call, verdict)
      return this.resume(call, step, verdict, () => {
        call.passed++
        return call.aborted ? this.giveUp(call) : this.check(call, true)
      })
    }
    if (this.waiting.length === 0 && !heldUp) return this.start(call)
    // A reload during the checks must not leave a call to queue under rules that have gone.
    const outdated = this.waiting.length > 0 && this.generation !== this.runtime.generation
    return (outdated && this.runtime.queued.restart(call)) || this.wait(call, 0, heldUp)
  }

  private wait(call: CallContext, from: number, heldUp: boolean): Deciding {
    const { waiting } = this
    for (let i = from; i < waiting.length; i++) {
      const step = waiting[i]!
      let verdict: Verdict | Promise<Verdict>
      try {
        verdict = step.wait!(call)
      } catch (error) {
        this.fault(step, error)
      }
      if (!verdict) continue
      if (!isThenable(verdict)) return this.refuse(call, verdict)
      this.runtime.queued.add(call)
      return this.resume(call, step, verdict, () => (call.withdrawn ? this.giveUp(call) : this.wait(call, i + 1, true)))
    }
    return heldUp ? this.confirm(call) : this.start(call)
  }

  private resume(call: CallContext, step: Step, pending: Promise<Verdict>, next: () => Deciding): Promise<CallContext> {
    const proceed = (block: Verdict): Deciding => {
      this.runtime.queued.delete(call)
      if (call.queuedBy !== undefined) this.announceWait(call, call.queuedBy)
      call.queuedBy = undefined
      if (call.successor) return call.successor
      call.now = this.clock.now()
      return block ? this.refuse(call, block) : next()
    }
    return Promise.resolve(pending).then(proceed, (error) => {
      if (call.passed < this.checking.length) (call.unchecked ??= []).push(step)
      this.fault(step, error)
      return proceed(undefined)
    })
  }

  private confirm(call: CallContext): Deciding {
    if (this.pausedForMs(call) > 0) return this.waitOutPause(call)
    for (const step of this.checking) {
      try {
        const block = step.confirm?.(call)
        if (block) return this.refuse(call, block)
      } catch (error) {
        this.fault(step, error)
      }
    }
    return this.start(call)
  }

  private start(call: CallContext): CallContext {
    const { running } = this
    const states = running.length === 0 ? NO_STATES : new Array<unknown>(running.length)
    call.startedAt = call.now
    for (let i = 0; i < running.length; i++) {
      try {
        this.catchRejection(running[i]!, (states[i] = running[i]!.start?.(call)))
      } catch (error) {
        states[i] = NOT_STARTED
        this.fault(running[i]!, error)
      }
    }
    call.states = states
    this.isRefusing = false
    if (call.objections) this.announce(call)
    return call
  }

  private refuse(call: CallContext, block: Block): CallContext {
    this.release(call)
    this.isRefusing = true
    call.blocked = block
    if (call.objections?.at(-1)?.block !== block) (call.objections ??= []).push(new Objection(block))
    this.announce(call)
    return call
  }

  private giveUp(call: CallContext): never {
    this.release(call)
    throw call.signal!.reason
  }

  private announce(call: CallContext): void {
    const { events } = this.runtime
    const { hearing } = this
    for (const objection of call.objections!) {
      for (let i = 0; i < hearing.length; i++) {
        const step = hearing[i]!
        try {
          this.catchRejection(step, step.refused!(call, objection))
        } catch (error) {
          this.fault(step, error)
        }
      }
      if (!events.has('blocked')) continue
      const { block, dryRun, key } = objection
      const { kind, rule, resource, retryAfterMs, limit } = block
      const route = call.record?.resource ?? resource
      events.emit('blocked', {
        kind,
        rule,
        resource,
        ...(route !== resource && { route }),
        retryAfterMs,
        dryRun,
        key,
        caller: call.caller,
        ...(limit && { limit }),
      })
    }
  }

  private announceWait({ resource, now }: CallContext, rule: string): void {
    const { events } = this.runtime
    if (events.has('waited')) events.emit('waited', { resource, rule, waitedMs: this.clock.now() - now })
  }

  /** A hook that nobody awaits may still be an async function, whose rejection would end the process. */
  private catchRejection(step: Step, result: unknown): void {
    if (isThenable(result) && result instanceof Promise) result.catch((error) => this.fault(step, error))
  }

  private fault(step: Step, error: unknown): void {
    this.runtime.reporter.fault(`the slot '${this.slotNames.get(step)}'`, error)
  }
}
