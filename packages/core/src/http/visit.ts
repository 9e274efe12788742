import type { Entry } from '../engine/entry'
import type { Block } from '../slots/block'
import type { Admission, Checkpoint } from './checkpoint'
import type { HeaderSink } from './framework'
import { handBack } from './hand-back'

/** Why a call goes no further: a gate refused it, or its client hung up while it waited. */
export type Halt<Context> = { readonly gate: Checkpoint<Context>; readonly block: Block } | 'gone'

/** A halt, or nothing for a call that may go on. */
export type Passing<Context> = Halt<Context> | undefined | Promise<Halt<Context> | undefined>

/** A gate that has admitted a call. They are linked, because an array takes room for seventeen at its first push. */
interface Stop<Context> {
  readonly gate: Checkpoint<Context>
  readonly entry: Entry
  readonly previous: Stop<Context> | undefined
}

/**
 * One call's way through several gates, which it may meet at different times. Each counts it once. If one refuses it, the
 * others hand back what they charged.
 */
export class Visit<Context> {
  private latest: Stop<Context> | undefined = undefined

  constructor(readonly context: Context) {}

  /** Whether any gate has admitted it, and is yet to hear how it ended. */
  get open(): boolean {
    return this.latest !== undefined
  }

  /** Takes the call through gates, in order. Throws or rejects if one of the user's callbacks does. */
  pass(gates: readonly Checkpoint<Context>[], from = 0): Passing<Context> {
    for (let i = from; i < gates.length; i++) {
      const gate = gates[i]!
      if (this.hasPassed(gate)) continue
      const admission = gate.admit(this.context)
      if (admission instanceof Promise) return this.resume(admission, gates, i)
      const halt = this.note(gate, admission)
      if (halt) return halt
    }
    return undefined
  }

  /** Runs a function so that the calls which it makes are nested under the latest entry. */
  within<T>(fn: () => T): T {
    return this.latest ? this.latest.entry.within(fn) : fn()
  }

  /**
   * Ends the entries that it has so far.
   * @param answered False if nothing is known of the outcome, as after a hang-up.
   */
  end(answered: boolean): void {
    for (let stop = this.leave(); stop; stop = stop.previous) {
      if (answered) stop.gate.finish(this.context, stop.entry)
      else stop.entry.exit(undefined, 'unknown')
    }
  }

  /** The headers in which its gates have told the client of its quota, while they can still be changed. */
  protected unsentHeaders(): HeaderSink | undefined {
    return undefined
  }

  private hasPassed(gate: Checkpoint<Context>): boolean {
    let stop = this.latest
    while (stop && stop.gate !== gate) stop = stop.previous
    return stop !== undefined
  }

  private resume(admission: Promise<Admission>, gates: readonly Checkpoint<Context>[], i: number): Passing<Context> {
    return admission.then((decided) => this.note(gates[i]!, decided) ?? this.pass(gates, i + 1))
  }

  private note(gate: Checkpoint<Context>, admission: Admission): Halt<Context> | undefined {
    if (admission === 'skipped') return undefined
    if (admission === 'gone') return this.turnBack('gone')
    if (admission.blocked) return this.turnBack({ gate, block: admission.blocked })
    this.latest = { gate, entry: admission, previous: this.latest }
    return undefined
  }

  private turnBack(halt: Halt<Context>): Halt<Context> {
    for (let stop = this.leave(); stop; stop = stop.previous) handBack(stop.entry, this.unsentHeaders())
    return halt
  }

  private leave(): Stop<Context> | undefined {
    const { latest } = this
    this.latest = undefined
    return latest
  }
}
