import { show } from '../../config/options'
import type { ActiveFlowRule, ActiveRule } from '../../rules/compile'
import type { Plans } from '../../rules/plans'
import type { Call } from '../call'

/** This many calls without a value, and none with one, is more likely a typo than anonymous traffic. */
const SUSPICIOUS_CALLS = 50
/** The results of a `limits` function have no bound of their own. */
const MAX_RULES_WATCHED = 100_000
const FOUND = -1
const WARNED = -2

/** Warns, once for each rule, of calls that lack the value of its `by` where that looks like a mistake. */
export class MissingValues {
  /** By rule id: its calls so far, all without a value; or FOUND, or WARNED. */
  private readonly states = new Map<string, number>()
  /** By the names of some plans: their calls so far, all without a plan; or FOUND. */
  private readonly plans = new Map<string, { calls: number }>()

  constructor(private readonly warn: (message: string) => void) {}

  noteFound({ id }: ActiveFlowRule): void {
    if (this.states.get(id) !== WARNED && this.states.size < MAX_RULES_WATCHED) this.states.set(id, FOUND)
  }

  /** @param pooled Whether the call had no address to be counted by either. */
  noteMissing({ id, label, selector, definition }: ActiveFlowRule, call: Call, pooled: boolean): void {
    const state = this.states.get(id) ?? 0
    if (state === WARNED || definition.ifMissing !== undefined || this.states.size >= MAX_RULES_WATCHED) return
    const { text } = selector!
    let complaint: string | undefined
    if (pooled) {
      complaint = `got a call with no ${text}. All such calls share one budget; to pass them, set ifMissing: 'skip'. [WARN_SPILLWAY_VALUE_MISSING]`
    } else if (selector!.hasIncompleteUser(call)) {
      complaint = `got a user with no ${text}, and counts such users by address. Check the spelling, or set ifMissing. [WARN_SPILLWAY_VALUE_MISSING]`
    } else if (state + 1 === SUSPICIOUS_CALLS) {
      complaint =
        `has found no ${text} in any of its first ${SUSPICIOUS_CALLS} calls. Check the spelling, or set ifMissing ` +
        'if that is intended. [WARN_SPILLWAY_VALUE_NEVER_FOUND]'
    }
    if (complaint) this.warn(`the rule ${show(label)} ${complaint}`)
    this.states.set(id, complaint ? WARNED : state === FOUND ? FOUND : state + 1)
  }

  /** Gives a function to call with the plan of each call that these plans apply to. */
  watchPlans({ names }: Plans): (plan: string | undefined) => void {
    const id = JSON.stringify([...names])
    const state = this.plans.getOrInsert(id, { calls: names.size > 1 ? 0 : FOUND })
    return (plan) => {
      if (plan !== undefined) state.calls = FOUND
      if (state.calls === FOUND || ++state.calls < SUSPICIOUS_CALLS) return
      state.calls = FOUND
      this.warn(
        `none of the first ${SUSPICIOUS_CALLS} calls under the plans ${show([...names])} had a plan, so all used 'default'. ` +
          `Give the option plan, and check its spelling. [WARN_SPILLWAY_PLAN_NEVER_FOUND]`,
      )
    }
  }

  keepOnly(rules: readonly ActiveRule[]): void {
    const ids = new Set(rules.map(({ id }) => id))
    for (const id of this.states.keys()) if (!ids.has(id)) this.states.delete(id)
  }
}
