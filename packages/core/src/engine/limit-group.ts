import { RuleActivator } from '../rules/active-rule'
import { type LabelledLimit, overrideLimits } from '../rules/overriding'
import { parseLimits } from '../rules/parse-limits'
import type { Target } from '../rules/resource-pattern'
import type { Limit } from '../rules/rule'
import type { Chain } from './chain'
import type { Edition, ListedRule } from './edition'
import type { EnterOptions, Entry } from './entry'
import type { RuleBook } from './rule-book'
import { ShapeMemo } from './shape-memo'

/** How many different results of a `limits` function are listed, watched and open to overrides by label. */
const MAX_LISTED_PLANS = 32

/** What a limiter declares on an engine. */
export interface LimitGroupOptions {
  /** The resource that its calls are counted under. A rule with this name overrides it. */
  readonly name: string | undefined
  /** The fields that all its limits have in common. */
  readonly shared: Partial<Limit>
  /** Its limits, unless they come with each call. Leave it empty to have `shared` be the one limit. */
  readonly limits: readonly unknown[] | undefined
}

/** A list of limits, and its chain under the edition that last used it. */
class Plan {
  edition: Edition | undefined = undefined
  chain: Chain | undefined = undefined

  constructor(readonly limits: readonly LabelledLimit[]) {}
}

/** The limits of one `rateLimit()` or `@RateLimit()`: rate rules that apply where they stand, not to a resource. */
export class LimitGroup {
  readonly name: string
  /** The names by which rules can override its limits. */
  readonly names = new Set<string>()
  private readonly named: boolean
  private readonly shared: Partial<Limit>
  private readonly target: Target
  private readonly fixed: Plan | undefined
  private readonly plans = new ShapeMemo<Plan>()
  /** By what tells their counts apart. */
  private readonly listedPlans = new Map<string, Plan>()

  constructor(
    private readonly book: RuleBook,
    { name, shared, limits }: LimitGroupOptions,
  ) {
    this.named = name !== undefined
    this.name = name ?? (book.groups.length === 0 ? 'rate-limit' : `rate-limit-${book.groups.length + 1}`)
    this.shared = shared
    this.target = { resource: this.name, inbound: false, routes: [] }
    this.names.add(this.name)
    if (limits) this.fixed = limits.length > 0 ? this.planOf(limits, ['limits']) : this.planOf([{}], [])
    book.groups.push(this)
    book.invalidate()
  }

  /** Decides on a call. `limits` is what a `limits` function gave for it: a list or one limit, checked when first seen. */
  enter(options: EnterOptions, limits?: unknown): Entry | Promise<Entry> {
    const plan = this.fixed ?? this.planFor(Array.isArray(limits) ? limits : [limits])
    const { edition } = this.book
    if (plan.edition !== edition) {
      plan.chain = edition.chainFor(this.activate(plan, edition).map(({ active }) => active))
      plan.edition = edition
    }
    return plan.chain!.enter(this.target, options)
  }

  /** Its rules in force under an edition, overrides included. */
  rulesUnder(edition: Edition): ListedRule[] {
    const rules = [...this.listedPlans.values()].flatMap((plan) => this.activate(plan, edition))
    return [...new Map(rules.map((rule) => [`${rule.active.label}\n${rule.active.id}`, rule])).values()]
  }

  private planFor(limits: readonly unknown[]): Plan {
    return this.plans.get(limits, () => this.planOf(limits, ['limits()']))
  }

  private planOf(inputs: readonly unknown[], path: readonly string[]): Plan {
    const plan = new Plan(parseLimits(this.name, this.shared, inputs, path))
    const shape = JSON.stringify(plan.limits.map(({ label, rule }) => [label, rule.window, rule.algorithm, rule.by]))
    if (!this.listedPlans.has(shape) && this.listedPlans.size < MAX_LISTED_PLANS) {
      this.listedPlans.set(shape, plan)
      for (const { label } of plan.limits) this.names.add(label)
      this.book.invalidate()
    }
    return plan
  }

  private activate(plan: Plan, edition: Edition): ListedRule[] {
    const names = new Set([this.name, ...plan.limits.map(({ label }) => label)])
    const overrides = [...names].flatMap((name) => edition.overridesOf(name))
    const activator = new RuleActivator()
    return overrideLimits(this.name, plan.limits, overrides).map(({ rule, label, origin }) => {
      const policy = this.named || rule.name !== this.name ? label : undefined
      return { active: activator.activate(rule, { label, policy }), origin }
    })
  }
}
