import { type Cost, REQUESTS } from '../../algorithms/cost'
import { show } from '../../config/options'
import type { ActiveFlowRule, ActiveRule } from '../../rules/compile'
import { unitOf } from '../../rules/identity'

/** This many calls that have ended with no amount for a unit, and none with one, are more likely a mistake than free. */
const SUSPICIOUS_CALLS = 10
const MAX_UNITS = 1_000

/** Warns, once for each unit, of one that no limit has, and of one that no call gives. */
export class UnitWatch {
  private counted = new Set([REQUESTS])
  private readonly given = new Set([REQUESTS])
  private readonly settledPlainly = new Set<string>()
  /** By unit that has never been given: its calls so far. */
  private readonly calls = new Map<string, number>()

  constructor(private readonly warn: (message: string) => void) {}

  load(rules: readonly ActiveRule[]): void {
    this.counted = new Set([REQUESTS, ...rules.flatMap(({ definition }) => unitOf(definition) ?? [])])
  }

  /** @param others Those of other engines that the same cost is for. */
  noteGiven(cost: Cost, others: readonly UnitWatch[] = []): void {
    if (typeof cost === 'number') return
    const { given } = this
    for (const unit in cost) {
      if (given.has(unit) || given.size >= MAX_UNITS) continue
      const all = [this, ...others]
      for (const each of all) each.given.add(unit)
      if (all.some(({ counted }) => counted.has(unit))) continue
      this.warn(
        `a cost gives the unit ${show(unit)}, which no limit has. Check the spelling. [WARN_SPILLWAY_UNKNOWN_UNIT]`,
      )
    }
  }

  /** A call under a rule with a unit has been settled with a plain number, which is not in that unit. */
  notePlain({ label, quotas }: ActiveFlowRule): void {
    const unit = quotas.base.unit!
    if (this.settledPlainly.size === this.settledPlainly.add(unit).size) return
    this.warn(
      `settle was given a plain number, which is a cost in requests, and the rule ${show(label)} counts ${unit}. ` +
        `Give { ${unit}: n }, or { requests: n } if that is intended. [WARN_SPILLWAY_PLAIN_COST]`,
    )
  }

  /** A call under a rule with a unit has ended. */
  noteEnd({ label, quotas }: ActiveFlowRule): void {
    const unit = quotas.base.unit!
    if (this.given.has(unit)) return
    const calls = (this.calls.get(unit) ?? 0) + 1
    this.calls.set(unit, calls)
    if (calls !== SUSPICIOUS_CALLS) return
    this.warn(
      `the rule ${show(label)} counts ${unit}, and none of its first ${SUSPICIOUS_CALLS} calls has given any. A plain number ` +
        `is a cost in requests: give cost or settle an object, as in { ${unit}: 100 }. [WARN_SPILLWAY_UNIT_NEVER_GIVEN]`,
    )
  }
}
