import type { Entry } from '../engine/entry'
import type { Block } from '../slots/block'
import type { Admission, Checkpoint } from './checkpoint'

/** Why a call goes no further: a gate refused it, or its client hung up while it waited. */
export type Halt<Context> = { readonly gate: Checkpoint<Context>; readonly block: Block } | 'gone'

/** A halt, or nothing for a call that may go on. */
export type Passing<Context> = Halt<Context> | undefined | Promise<Halt<Context> | undefined>

/**
 * One call's way through several gates, which it may meet at different times. If one refuses it, the others hand back
 * what they charged.
 */
export class Visit<Context> {
  private gates: Checkpoint<Context>[] = []
  private entries: Entry[] = []

  constructor(readonly context: Context) {}

  /** Whether any gate has admitted it, and is yet to hear how it ended. */
  get open(): boolean {
    return this.entries.length > 0
  }

  /** Takes the call through gates, in order. Throws or rejects if one of the user's callbacks does. */
  pass(gates: readonly Checkpoint<Context>[], from = 0): Passing<Context> {
    for (let i = from; i < gates.length; i++) {
      const gate = gates[i]!
      const admission = gate.admit(this.context)
      if (admission instanceof Promise) {
        return admission.then((decided) => this.note(gate, decided) ?? this.pass(gates, i + 1))
      }
      const halt = this.note(gate, admission)
      if (halt) return halt
    }
    return undefined
  }

  /** Runs a function so that the calls which it makes are nested under the latest entry. */
  within<T>(fn: () => T): T {
    const entry = this.entries.at(-1)
    return entry ? entry.within(fn) : fn()
  }

  /**
   * Ends the entries that it has so far.
   * @param answered False if nothing is known of the outcome, as after a hang-up.
   */
  end(answered: boolean): void {
    const { gates, entries } = this
    this.forget()
    for (let i = entries.length - 1; i >= 0; i--) {
      if (answered) gates[i]!.finish(this.context, entries[i]!)
      else entries[i]!.exit(undefined, 'unknown')
    }
  }

  private note(gate: Checkpoint<Context>, admission: Admission): Halt<Context> | undefined {
    if (admission === 'skipped') return undefined
    if (admission === 'gone') return this.turnBack('gone')
    if (admission.blocked) return this.turnBack({ gate, block: admission.blocked })
    this.gates.push(gate)
    this.entries.push(admission)
    return undefined
  }

  private turnBack(halt: Halt<Context>): Halt<Context> {
    const { entries } = this
    this.forget()
    for (let i = entries.length - 1; i >= 0; i--) entries[i]!.cancel()
    return halt
  }

  private forget(): void {
    this.gates = []
    this.entries = []
  }
}
