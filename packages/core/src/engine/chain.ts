import { assertCost } from '../algorithms/charge'
import type { Target } from '../rules/resource-pattern'
import type { Block } from '../slots/block'
import { Objection } from '../slots/objection'
import type { Scope, Slot, Step, Verdict } from '../slots/slot'
import type { Clock } from '../time/clock'
import { computeKeys } from './compute-keys'
import type { EnterOptions } from './entry'
import type { Events } from './events'
import type { Nesting } from './nesting'
import { Passage } from './passage'
import type { Reporter } from './reporter'
import { isThenable } from './thenable'

/** What all the chains of an engine share. */
export interface Runtime {
  readonly clock: Clock
  readonly slots: readonly Slot[]
  readonly events: Events
  readonly reporter: Reporter
  readonly nesting: Nesting<Passage>
}

const NO_STATES: unknown[] = []
/** The state of a step whose `start` threw. It gets no `exit`. */
const NOT_STARTED = Symbol('not started')

/**
 * The steps that the calls of one scope run down, sorted by hook ahead of time so that a call visits only those with
 * work to do. It makes no promise until a step does.
 */
export class Chain {
  /** Whether any rule bears on its calls. */
  readonly ruled: boolean
  readonly needsExit: boolean
  readonly nesting: Nesting<Passage>
  private readonly clock: Clock
  private readonly slotNames = new Map<Step, string>()
  private readonly checking: readonly Step[]
  private readonly waiting: readonly Step[]
  private readonly hearing: readonly Step[]
  private readonly running: readonly Step[]
  private readonly keyFunctions: readonly ((subject: unknown) => unknown)[]

  constructor(
    private readonly runtime: Runtime,
    scope: Scope,
    /** Whether the calls made within one of its own are nested under it. */
    readonly encloses: boolean,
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
    this.ruled = scope.rules.length + scope.watchers.length > 0
    this.needsExit = steps.some((step) => step.exit !== undefined)
    this.keyFunctions = [
      ...new Set([...scope.rules, ...scope.watchers].flatMap((rule) => rule.selector?.functions ?? [])),
    ]
    this.clock = runtime.clock
    this.nesting = runtime.nesting
  }

  /** Decides on a call. Throws for a bad cost, an aborted signal, or a `by` function that throws. */
  enter(target: Target, options: EnterOptions): Passage | Promise<Passage> {
    const parent = target.inbound ? undefined : this.nesting.current
    const call = new Passage(this, target, options, parent, this.clock.now())
    assertCost(call.cost)
    options.signal?.throwIfAborted()
    return this.keyFunctions.length === 0 ? this.check(call, false) : this.computeKeys(call)
  }

  /** Has the steps whose checks a call passed give back what they took. */
  release(call: Passage): void {
    while (call.passed > 0) {
      const step = this.checking[--call.passed]!
      if ((call.cancelled && step.exit) || call.unchecked?.includes(step)) continue
      try {
        this.watch(step, step.release?.(call))
      } catch (error) {
        this.fault(step, error)
      }
    }
  }

  exit(call: Passage): void {
    const { running } = this
    const states = call.states!
    call.states = undefined
    if (!this.needsExit) return
    call.now = this.clock.now()
    for (let i = running.length - 1; i >= 0; i--) {
      try {
        if (states[i] !== NOT_STARTED) this.watch(running[i]!, running[i]!.exit?.(call, states[i]))
      } catch (error) {
        this.fault(running[i]!, error)
      }
    }
  }

  /** Runs before the slots, so that a function that throws fails its call and is not taken for a slot's fault. */
  private computeKeys(call: Passage): Passage | Promise<Passage> {
    const proceed = (computed: Map<unknown, unknown>): Passage | Promise<Passage> => {
      call.computed = computed
      call.now = this.clock.now()
      return call.aborted ? this.giveUp(call) : this.check(call, false)
    }
    const computed = computeKeys(this.keyFunctions, call.request ? call.request.subject : call)
    return computed instanceof Map ? proceed(computed) : computed.then(proceed)
  }

  private check(call: Passage, heldUp: boolean): Passage | Promise<Passage> {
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
    return this.wait(call, 0, heldUp)
  }

  private wait(call: Passage, from: number, heldUp: boolean): Passage | Promise<Passage> {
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
      return this.resume(call, step, verdict, () =>
        call.signal?.aborted ? this.giveUp(call) : this.wait(call, i + 1, true),
      )
    }
    return heldUp ? this.confirm(call) : this.start(call)
  }

  private resume(
    call: Passage,
    step: Step,
    pending: Promise<Verdict>,
    next: () => Passage | Promise<Passage>,
  ): Promise<Passage> {
    const proceed = (block: Verdict): Passage | Promise<Passage> => {
      call.now = this.clock.now()
      return block ? this.refuse(call, block) : next()
    }
    return Promise.resolve(pending).then(proceed, (error) => {
      if (call.passed < this.checking.length) (call.unchecked ??= []).push(step)
      this.fault(step, error)
      return proceed(undefined)
    })
  }

  private confirm(call: Passage): Passage {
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

  private start(call: Passage): Passage {
    const { running } = this
    const states = running.length === 0 ? NO_STATES : new Array<unknown>(running.length)
    call.startedAt = call.now
    for (let i = 0; i < running.length; i++) {
      try {
        this.watch(running[i]!, (states[i] = running[i]!.start?.(call)))
      } catch (error) {
        states[i] = NOT_STARTED
        this.fault(running[i]!, error)
      }
    }
    call.states = states
    if (call.objections) this.announce(call)
    return call
  }

  private refuse(call: Passage, block: Block): Passage {
    this.release(call)
    call.blocked = block
    if (call.objections?.at(-1)?.block !== block) (call.objections ??= []).push(new Objection(block))
    this.announce(call)
    return call
  }

  private giveUp(call: Passage): never {
    this.release(call)
    throw call.signal!.reason
  }

  private announce(call: Passage): void {
    const { events } = this.runtime
    for (const objection of call.objections!) {
      for (const step of this.hearing) {
        try {
          this.watch(step, step.refused!(call, objection))
        } catch (error) {
          this.fault(step, error)
        }
      }
      if (!events.has('blocked')) continue
      const { block, dryRun, key } = objection
      const { kind, rule, resource, retryAfterMs } = block
      events.emit('blocked', { kind, rule, resource, retryAfterMs, dryRun, key, caller: call.caller })
    }
  }

  /** A hook that nobody awaits may still be an async function, whose rejection would end the process. */
  private watch(step: Step, result: unknown): void {
    if (result instanceof Promise) result.catch((error) => this.fault(step, error))
  }

  private fault(step: Step, error: unknown): void {
    this.runtime.reporter.fault(`the slot '${this.slotNames.get(step)}'`, error)
  }
}
