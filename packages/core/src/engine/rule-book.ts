import { type LayeredRule, withTrialsLast } from '../rules/overriding'
import type { Rule } from '../rules/rule'
import type { RuleSet, RuleSource } from '../rules/rule-source'
import type { Slot } from '../slots/slot'
import type { Runtime } from './chain'
import { Edition } from './edition'
import type { LimitGroup } from './limit-group'

/** Gathers valid rules from everywhere that they come from, and keeps the edition that they make. */
export class RuleBook {
  readonly groups: LimitGroup[] = []
  readonly declared: Rule[] = []
  code: readonly Rule[] = []
  /** In the order in which they were followed: a later source overrides an earlier one. */
  readonly sources = new Map<RuleSource, RuleSet | undefined>()
  callTreeWatchers = 0
  private warned: ReadonlySet<string> = new Set()
  private current: Edition | undefined

  constructor(readonly runtime: Runtime) {}

  /** Made when first needed, so that declaring many limits at start-up indexes the rules once. */
  get edition(): Edition {
    return this.current ?? this.publish()
  }

  /** The versions of all sources, or undefined if none has given rules. */
  get version(): string | undefined {
    return [...this.sources.values()].flatMap((set) => set?.version ?? []).join('+') || undefined
  }

  /** Call this after any change. */
  invalidate(): void {
    this.current = undefined
  }

  /** Puts the rules in force now. */
  publish(): Edition {
    const { runtime } = this
    const layer = (rules: readonly Rule[], origin: LayeredRule['origin']): LayeredRule[] =>
      withTrialsLast(rules).map((rule) => ({ rule, origin }))
    const sourced = [...this.sources.values()].flatMap((set) => layer(set?.rules ?? [], 'source'))
    const layers = [...layer(this.declared, 'declared'), ...layer(this.code, 'code'), ...sourced]
    const edition = (this.current = new Edition(runtime, layers, this.groups, this.callTreeWatchers > 0))
    runtime.nesting.turn(edition.nested)

    for (const message of edition.warnings) if (!this.warned.has(message)) runtime.reporter.warn(message)
    this.warned = edition.warnings

    const rules = edition.listed.map(({ active }) => active)
    this.eachSlot((slot) => slot.load?.(rules))
    return edition
  }

  /** Makes sure that the slots have heard of the latest rules. */
  refresh(): void {
    if (!this.current) this.publish()
  }

  /** Visits every slot. One that throws is reported, and keeps nothing from the others. */
  eachSlot(visit: (slot: Slot) => unknown): void {
    for (const slot of this.runtime.slots) {
      const fault = (error: unknown): void => this.runtime.reporter.fault(`the slot '${slot.name}'`, error)
      try {
        const result = visit(slot)
        if (result instanceof Promise) result.catch(fault)
      } catch (error) {
        fault(error)
      }
    }
  }
}
