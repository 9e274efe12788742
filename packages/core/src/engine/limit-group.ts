import type { ConfigIssue } from '../config/config-error'
import type { KeySource } from '../keys/selector'
import type { Target } from '../matching/resource-pattern'
import { buildKeys } from '../keys/key'
import type { ActiveFlowRule } from '../rules/compile'
import { spanOf, unitOf } from '../rules/identity'
import { type LabelledLimit, type LimitOwner, validateLimits, validatePlans } from '../rules/limits'
import { Plans } from '../rules/plans'
import type { CallOptions, Deciding, Path } from './call-context'
import type { CompiledRules, DeclaredLimiter } from './compiled-rules'
import { LimitHistory } from './limit-history'
import type { RuleRegistry } from './rule-registry'
import { ShapeMemo } from './shape-memo'
import { assertSupported } from './store-support'

/** How many different results of a `limits` function are listed, watched and open to overrides by label. */
const MAX_LISTED = 32

/** What a limiter declares on an engine. */
export interface LimitGroupOptions extends Omit<LimitOwner, 'name'> {
  /** A rule with this name overrides it. */
  readonly name: string | undefined
  /** A function stands for limits that come with each call. With neither this nor `plans`, `shared` is the one limit. */
  readonly limits: unknown
  readonly plans: Readonly<Record<string, unknown>> | undefined
  readonly onQuota: DeclaredLimiter['onQuota']
}

/** A list of limits, and its path under the rules that it last met. */
interface LimitSet {
  readonly limits: readonly LabelledLimit[]
  generation: number
  path: Path | undefined
}

function readsNoFunction({ selector }: ActiveFlowRule): boolean {
  return selector?.functions.length === 0
}

/** The keys that some rules know a client by: those of the first that has keys. */
function clientKeys(rules: readonly ActiveFlowRule[], sourcesFor: (rule: ActiveFlowRule) => KeySource[]): string[] {
  const keys: string[] = []
  const rule = rules.find(({ quotas }) => quotas.base.keyed) ?? rules[0]
  const sink = { addKey: (_source: unknown, _quota: unknown, key: string): void => void keys.push(key) }
  if (rule) for (const source of sourcesFor(rule)) buildKeys(rule, source, sink)
  return keys
}

/** The limits of one `rateLimit()`, `@RateLimit()` or `createLimiter()`: rules that apply where they stand, not to a resource. */
export class LimitGroup implements DeclaredLimiter, LimitOwner {
  readonly name: string
  readonly named: boolean
  readonly names = new Set<string>()
  readonly listed: (readonly LabelledLimit[])[] = []
  /** Only for a limiter whose limits come with each call. */
  readonly history: LimitHistory | undefined
  readonly isDynamic: boolean
  readonly keyIsGiven: boolean | undefined
  readonly shared: LimitOwner['shared']
  readonly subject: string
  readonly onQuota: DeclaredLimiter['onQuota']
  private readonly planNames: readonly string[]
  private readonly target: Target
  private readonly fixed: LimitSet | undefined
  private readonly sets = new ShapeMemo<LimitSet>()
  private readonly compiled = new WeakMap<readonly LabelledLimit[], { under: CompiledRules; rules: ActiveFlowRule[] }>()
  /** What tells apart the counts of the lists in `listed`. */
  private readonly shapes = new Set<string>()

  constructor(
    private readonly registry: RuleRegistry,
    { name, shared, limits, plans, keyIsGiven, subject, onQuota }: LimitGroupOptions,
  ) {
    const number = registry.limitersMade + 1
    this.named = name !== undefined
    this.name = name ?? (number === 1 ? 'rate-limit' : `rate-limit-${number}`)
    this.isDynamic = typeof limits === 'function'
    this.keyIsGiven = keyIsGiven
    this.shared = shared
    this.subject = subject
    this.onQuota = onQuota
    this.planNames = Object.keys(plans ?? {})
    this.target = { resource: this.name, inbound: false, routes: [] }
    this.names.add(this.name)
    if (this.isDynamic) this.history = new LimitHistory()
    else if (plans) this.fixed = this.setOf(validatePlans(this, plans))
    else
      this.fixed = this.setOf(
        limits ? validateLimits(this, limits as unknown[], ['limits']) : validateLimits(this, [{}], []),
      )
    registry.limitersMade = number
    registry.limiters.push(this)
    registry.invalidate()
  }

  /** Decides on a call. `limits` is what a `limits` function gave for it: a list or one limit, checked when first seen. */
  enter(options: CallOptions, limits?: unknown): Deciding {
    const path = this.pathFor(limits)
    return path.chain.enter(path, options)
  }

  /** The path that such a call takes. */
  pathFor(limits: unknown): Path {
    return this.pathOf(this.fixed ?? this.setFor(limits))
  }

  /** Takes its limits off the engine's list. */
  close(): void {
    const { limiters } = this.registry
    if (limiters.includes(this)) limiters.splice(limiters.indexOf(this), 1)
    this.registry.invalidate()
  }

  /** Checks what a `limits` function might give. Throws a `ConfigError`. */
  validate(limits: unknown): readonly LabelledLimit[] {
    return this.setFor(limits).limits
  }

  /** The rules in force for some of its limits, overrides included. */
  rulesOf(limits: readonly LabelledLimit[]): ActiveFlowRule[] {
    const { rules } = this.registry
    const known = this.compiled.get(limits)
    if (known?.under === rules) return known.rules
    const issues: ConfigIssue[] = []
    const own = rules.limitsOf(this, limits, issues).map(({ active }) => active)
    this.registry.reportLeftOut(issues)
    this.compiled.set(limits, { under: rules, rules: own })
    return own
  }

  /** Which of some rules in force apply to each plan. */
  plansOf(rules: readonly ActiveFlowRule[]): Plans | undefined {
    return Plans.of(rules, this.planNames)
  }

  /** The limits under which this process last counted a client, if it remembers. */
  latestLimitsOf(sourcesFor: (rule: ActiveFlowRule) => KeySource[]): readonly LabelledLimit[] | undefined {
    const keys = this.listed.flatMap((limits) => clientKeys(this.rulesOf(limits), sourcesFor))
    return keys.map((key) => this.history?.latestOf(key)).find(Boolean)
  }

  private pathOf(set: LimitSet): Path {
    const { registry, history } = this
    if (set.generation === registry.runtime.generation) return set.path!
    const rules = this.rulesOf(set.limits)
    // A client with no limits must not be remembered under its old ones. No `by` function is called for that, though.
    const keyed =
      rules.length > 0 ? rules : this.listed.flatMap((limits) => this.rulesOf(limits)).filter(readsNoFunction)
    const note = (call: KeySource): void => {
      for (const key of clientKeys(keyed, () => [call])) history!.note(key, set.limits)
    }
    registry.runtime.advisor.checkProtect()
    const chain = registry.rules.chainFor(rules, this.plansOf(rules), history && note)
    set.generation = registry.runtime.generation
    return (set.path = { target: this.target, chain, current: () => this.pathOf(set) })
  }

  private setFor(limits: unknown): LimitSet {
    const list: readonly unknown[] = Array.isArray(limits) ? limits : [limits]
    return this.sets.get(list, () => this.setOf(validateLimits(this, list, ['limits()'])))
  }

  private setOf(limits: readonly LabelledLimit[]): LimitSet {
    assertSupported(
      this.subject,
      limits.map(({ rule }) => rule),
      this.registry.runtime.store,
      () => [],
    )
    const shape = JSON.stringify(
      limits.map(({ label, rule }) => [
        label,
        spanOf(rule),
        unitOf(rule),
        rule.kind === 'rate' && rule.algorithm,
        rule.by,
      ]),
    )
    if (!this.shapes.has(shape) && this.shapes.size < MAX_LISTED) {
      this.shapes.add(shape)
      this.listed.push(limits)
      this.registry.runtime.advisor.noteLimits(this, limits)
      for (const { label } of limits) this.names.add(label)
      this.registry.invalidate()
    }
    return { limits, generation: -1, path: undefined }
  }
}
