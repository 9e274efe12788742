import { show } from '../config/options'
import type { ActiveRule } from './compile'
import { planIn } from './identity'

/** The plan of calls that have none, or one that is not listed. */
export const DEFAULT_PLAN = 'default'

/** Which rules apply to the calls of each plan, among some that apply together. */
export class Plans {
  /** The plans that have rules of their own, and `default`. */
  readonly names: ReadonlySet<string>
  /** A dry run lists none, so that it does not take its plan's calls out from under `default`. */
  private readonly listed: ReadonlySet<string>
  /** Whether a call whose plan is not listed fails. */
  private readonly isStrict: boolean

  private constructor(rules: readonly ActiveRule[], given: readonly string[]) {
    const enforced = rules.filter(({ dryRun }) => !dryRun)
    this.listed = new Set([...given, ...plansOf(enforced)])
    this.names = new Set([...given, ...plansOf(rules), DEFAULT_PLAN])
    this.isStrict =
      this.listed.size > 0 && !this.listed.has(DEFAULT_PLAN) && (enforced.length > 0 || rules.length === 0)
  }

  /** @param given A limiter's plans, some of which may have no limits. */
  static of(rules: readonly ActiveRule[], given: readonly string[] = []): Plans | undefined {
    return given.length > 0 || rules.some((rule) => planOf(rule) !== undefined) ? new Plans(rules, given) : undefined
  }

  /** Whether a call of this plan can be decided on. */
  takes(plan: string | undefined): boolean {
    return !this.isStrict || this.listed.has(plan!)
  }

  /** Throws unless it can: such a call would pass with no limit. */
  assertTakes(plan: string | undefined): void {
    if (this.takes(plan)) return
    const trouble = plan === undefined ? 'This call has no plan' : `The plan ${show(plan)} is not listed`
    const error = new RangeError(`${trouble}, and there is no plan 'default'. The plans are ${show([...this.listed])}`)
    throw Object.assign(error, { code: 'ERR_SPILLWAY_UNKNOWN_PLAN' })
  }

  applies(rule: ActiveRule, plan: string = DEFAULT_PLAN): boolean {
    const own = planOf(rule)
    return own === undefined || own === ((rule.dryRun ? this.names : this.listed).has(plan) ? plan : DEFAULT_PLAN)
  }
}

/** The plan that a rule is for, unless it is for all. */
export function planOf(rule: ActiveRule): string | undefined {
  return planIn(rule.definition)
}

function plansOf(rules: readonly ActiveRule[]): string[] {
  return rules.flatMap((rule) => planOf(rule) ?? [])
}

/** A call's plan as text. Anything but text or a number is none, so that no shape of a client's input can pass for one. */
export function toPlan(value: unknown): string | undefined {
  return typeof value === 'string' ? value || undefined : typeof value === 'number' ? String(value) : undefined
}
