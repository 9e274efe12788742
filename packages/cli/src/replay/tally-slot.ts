import type { ActiveRule, Call, Objection, Scope, Slot, Step } from '@spillway/core'
import { ClientTally } from './client-tally'
import type { Timeline } from './timeline'

/** What one rule has done. */
export class RuleTally {
  matched = 0
  readonly clients = new ClientTally()
  firstRefusalMs = NaN
  lastRefusalMs = NaN
  refusedOverTime: number[] | undefined = undefined

  constructor(readonly rule: ActiveRule) {}
}

/** Whether a rule is for only some of the calls of its resource. */
function isSelective({ definition }: ActiveRule): boolean {
  return 'plan' in definition || 'caller' in definition || 'entrance' in definition
}

/** Counts what each rule matches and refuses. It must come first in the chain. */
export class TallySlot implements Slot {
  readonly name = 'tally'
  readonly tallies = new Map<ActiveRule, RuleTally>()
  /** The admitted calls that some dry run would have refused. */
  dryRunRefused = 0
  private lastDryRunCall: Call | undefined

  /** @param originMs The Unix time at which the engine's clock reads 0. */
  constructor(
    private readonly timeline: Timeline,
    private readonly originMs: number,
  ) {}

  load(rules: readonly ActiveRule[]): void {
    for (const rule of rules) this.tallies.set(rule, new RuleTally(rule))
  }

  attach({ rules, plans }: Scope): Step | undefined {
    if (rules.length === 0) return undefined
    const tallies = rules.map((rule) => this.tallies.get(rule)!)
    const general = tallies.filter(({ rule }) => !isSelective(rule))
    const selective = tallies.filter(({ rule }) => isSelective(rule))
    // Which of those a call has met shows in its charges.
    const countSelective = ({ charges }: Call): void => {
      for (const tally of selective) if (charges.some(({ rule }) => rule === tally.rule)) tally.matched++
    }
    return {
      check: (): undefined => {
        for (const tally of general) tally.matched++
      },
      start: selective.length > 0 ? countSelective : undefined,
      refused: (call, objection) => {
        if (!objection.dryRun) countSelective(call)
        // Rules of different plans may have one label.
        const tally = tallies.find(
          ({ rule }) => rule.label === objection.block.rule && (plans?.applies(rule, call.plan) ?? true),
        )
        this.countRefusal(tally!, call, objection)
      },
    }
  }

  private countRefusal(tally: RuleTally, call: Call, objection: Objection): void {
    const timeMs = this.originMs + call.now
    // Under a rule with one budget for all, clients go by their addresses.
    tally.clients.add(objection.key ?? call.address()!.key)
    tally.firstRefusalMs ||= timeMs
    tally.lastRefusalMs = timeMs
    this.timeline.count((tally.refusedOverTime ??= this.timeline.newCounts()), timeMs)
    if (objection.dryRun && call.running && call !== this.lastDryRunCall) this.dryRunRefused++
    this.lastDryRunCall = call
  }
}
