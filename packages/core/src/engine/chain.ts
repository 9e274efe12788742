import type { AsyncLocalStorage } from 'node:async_hooks'
import { assertCost } from '../algorithms/charge'
import { displayKey } from '../rules/keys'
import type { Target } from '../rules/resource-pattern'
import type { Block } from '../slots/block'
import type { Scope, Slot, Step, Verdict } from '../slots/slot'
import type { Clock } from '../time/clock'
import type { EnterOptions } from './entry'
import type { Events } from './events'
import { Passage } from './passage'
import type { Reporter } from './reporter'
import { isThenable } from './thenable'

/** What all the chains of an engine share. */
export interface Runtime {
  readonly clock: Clock
  readonly slots: readonly Slot[]
  readonly events: Events
  readonly reporter: Reporter
  readonly context: AsyncLocalStorage<Passage>
}

const NO_STATES: unknown[] = []

/**
 * The steps that the calls of one scope run down, sorted by hook ahead of time so that a call visits only those with
 * work to do. It makes no promise until a step does.
 */
export class Chain {
  readonly needsExit: boolean
  /** Set while the engine follows calls across `await`. */
  readonly context: AsyncLocalStorage<Passage> | undefined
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
    this.needsExit = steps.some((step) => step.exit !== undefined)
    this.keyFunctions = [
      ...new Set([...scope.rules, ...scope.watchers].flatMap((rule) => rule.selector?.functions ?? [])),
    ]
    this.clock = runtime.clock
    this.context = scope.nested ? runtime.context : undefined
  }

  /** Decides on a call. Throws for a bad cost, an aborted signal, or a `by` function that throws. */
  enter(target: Target, options: EnterOptions): Passage | Promise<Passage> {
    const parent = target.inbound ? undefined : this.context?.getStore()
    const call = new Passage(this, target, options, parent, this.clock.now())
    assertCost(call.cost)
    options.signal?.throwIfAborted()
    return this.keyFunctions.length === 0 ? this.check(call, false) : this.computeKeys(call)
  }

  /** Has the steps whose checks a call passed give back what they took. */
  release(call: Passage): void {
    while (call.passed > 0) {
      const step = this.checking[--call.passed]!
      try {
        step.release?.(call)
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
        running[i]!.exit?.(call, states[i])
      } catch (error) {
        this.fault(running[i]!, error)
      }
    }
  }

  /** Runs before the slots, so that a function that throws fails its call and is not taken for a slot's fault. */
  private computeKeys(call: Passage): Passage | Promise<Passage> {
    const { keyFunctions } = this
    const subject = call.request ? call.request.subject : call
    const values: unknown[] = []
    try {
      for (const compute of keyFunctions) values.push(compute(subject))
    } catch (error) {
      void Promise.allSettled(values)
      throw error
    }
    const proceed = (computed: unknown[]): Passage | Promise<Passage> => {
      call.computed = new Map()
      for (let i = 0; i < computed.length; i++) call.computed.set(keyFunctions[i], computed[i])
      call.now = this.clock.now()
      return this.check(call, false)
    }
    return values.some(isThenable) ? Promise.all(values).then(proceed) : proceed(values)
  }

  private check(call: Passage, heldUp: boolean): Passage | Promise<Passage> {
    const { checking } = this
    for (; call.passed < checking.length; call.passed++) {
      const step = checking[call.passed]!
      let verdict: Verdict | Promise<Verdict>
      try {
        verdict = step.check!(call)
      } catch (error) {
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
        states[i] = running[i]!.start?.(call)
      } catch (error) {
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
    if (call.objections?.at(-1)?.block !== block) {
      ;(call.objections ??= []).push({ block, dryRun: false, key: undefined, masked: false })
    }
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
          step.refused!(call, objection)
        } catch (error) {
          this.fault(step, error)
        }
      }
      if (!events.has('blocked')) continue
      const { block, dryRun, key, masked } = objection
      const { kind, rule, resource, retryAfterMs } = block
      events.emit('blocked', {
        kind,
        rule,
        resource,
        retryAfterMs,
        dryRun,
        key: key && displayKey(key, masked),
        caller: call.caller,
      })
    }
  }

  private fault(step: Step, error: unknown): void {
    this.runtime.reporter.fault(`the slot '${this.slotNames.get(step)}'`, error)
  }
}
