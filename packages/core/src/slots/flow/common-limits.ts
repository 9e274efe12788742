import { AutoLimit } from '../../algorithms/auto-limit'
import { FairCredits } from '../../algorithms/fair-credits'
import type { Quota } from '../../algorithms/quota'
import { type ActiveFlowRule, type ActiveRule, isFlowRule } from '../../rules/compile'
import type { Snapshot } from '../../stats/snapshot'

/** An automatic limit, and the quota that its charges have. Queued ones hold that too, so it is changed in place. */
export interface Tuned {
  readonly auto: AutoLimit
  readonly quota: Omit<Quota, 'limit'> & { limit: number }
  label: string
}

/** What concurrency rules with `auto` or `fairBy` have learnt. It belongs to their identity, and so outlives a reload. */
export class CommonLimits {
  private readonly tuned = new Map<string, Tuned>()
  private readonly credits = new Map<string, FairCredits>()

  /** Undefined unless the rule's limit is automatic. */
  tunedOf({ id, label, bounds, quotas }: ActiveFlowRule): Tuned | undefined {
    if (!bounds) return undefined
    const tuned = this.tuned.getOrInsertComputed(id, () => ({
      auto: new AutoLimit(bounds.min, bounds.max),
      quota: { ...quotas.base },
      label,
    }))
    tuned.auto.setBounds(bounds.min, bounds.max)
    tuned.quota.limit = tuned.auto.limit
    tuned.label = label
    return tuned
  }

  /** Undefined unless the rule has `fairBy`, and its calls never queue. */
  creditsOf({ id, clients, dryRun, quotas }: ActiveFlowRule): FairCredits | undefined {
    return clients && (dryRun || quotas.maxWaitMs === 0)
      ? this.credits.getOrInsertComputed(id, () => new FairCredits())
      : undefined
  }

  load(rules: readonly ActiveRule[]): void {
    const keepOnly = (states: Map<string, unknown>, hasState: (rule: ActiveFlowRule) => unknown): void => {
      const ids = new Set(
        rules
          .filter(isFlowRule)
          .filter(hasState)
          .map(({ id }) => id),
      )
      for (const id of states.keys()) if (!ids.has(id)) states.delete(id)
    }
    keepOnly(this.tuned, (rule) => this.tunedOf(rule))
    keepOnly(this.credits, (rule) => this.creditsOf(rule))
  }

  report(): Snapshot['autoLimits'] {
    return Array.from(this.tuned.values(), ({ label, auto }) => ({
      rule: label,
      limit: auto.limit,
      inFlight: auto.inFlight,
    }))
  }
}
