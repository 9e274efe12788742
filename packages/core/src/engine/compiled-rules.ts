import { BoundedCache } from '../algorithms/bounded-cache'
import type { ConfigIssue } from '../config/config-error'
import { show } from '../config/options'
import { PatternIndex } from '../matching/pattern-index'
import { type Target, targetOf } from '../matching/resource-pattern'
import {
  type ActiveFlowRule,
  type ActiveRule,
  compileRule,
  isFlowRule,
  type Limiter,
  Namespace,
  selectorsOf,
} from '../rules/compile'
import { latestOf, overrideLimits, unmatched } from '../rules/limit-overrides'
import type { LabelledLimit } from '../rules/limits'
import { type LayeredRule, overlay } from '../rules/overrides'
import { planOf, Plans } from '../rules/plans'
import type { FlowRule, Origin, Rule } from '../rules/rule'
import type { CallContext, Path } from './call-context'
import { Chain } from './chain'
import type { Runtime } from './runtime'

const MAX_CACHED = 20_000
const MAX_CACHED_NAME_LENGTH = 512

/** A rule in force, and where it came from. */
export interface ListedRule<R extends ActiveRule = ActiveRule> {
  readonly active: R
  readonly origin: Origin
}

/** What a limiter has declared on an engine. */
export interface DeclaredLimiter extends Limiter {
  /** Whether its limits come with each call, so that `listed` may lack some. */
  readonly isDynamic: boolean
  /** The names by which rules can override its limits. */
  readonly names: ReadonlySet<string>
  /** Its limits or, for a `limits` function, the different lists that it has given. */
  readonly listed: readonly (readonly LabelledLimit[])[]
}

/** A share of the rules, for an adapter that decides on a request in stages. */
export interface Stage {
  applies(rule: ActiveRule): boolean
  /** Whether it is the stage at which requests arrive. */
  readonly first: boolean
}

/** That of an adapter which decides once. */
export const ONLY_STAGE: Stage = { applies: () => true, first: true }

/** Whether a rule may need to know what a call inherits from the calls around it. */
function needsContext(rule: ActiveRule): boolean {
  if (isFlowRule(rule) && rule.entrance) return true
  const usesCaller =
    selectorsOf(rule).some((it) => it.usesCaller) || (isFlowRule(rule) && rule.definition.caller !== undefined)
  // Inbound calls inherit nothing, and only requests are named with a method.
  return usesCaller && !rule.pattern.inbound && rule.pattern.route?.method === undefined
}

/** A dry run names none, so that it does not take its caller out from under the rule for `other` ones. */
function callersNamedBy(rules: readonly ActiveRule[]): Set<string> {
  const callers = rules.flatMap((rule) => (isFlowRule(rule) && !rule.dryRun ? (rule.definition.caller ?? []) : []))
  return new Set(callers.filter((caller) => caller !== 'other'))
}

/** The names by which a concurrency rule overrides a limiter. For one with no such limit, it is a rule of its own. */
function concurrencyNamesOf({ name, listed }: DeclaredLimiter): string[] {
  return listed.flat().flatMap(({ rule, label }) => (rule.kind === 'concurrency' ? [name, label] : []))
}

class ResourcePath implements Path {
  readonly target: Target

  constructor(
    private readonly matched: Target,
    readonly chain: Chain,
    private readonly stage: Stage,
    private readonly inForce: () => CompiledRules,
  ) {
    this.target = stage.first ? matched : { ...matched, inbound: false }
  }

  current(): Path {
    return this.inForce().pathOf(this.matched, this.stage)
  }
}

/** All the rules in force at one moment, indexed. A reload compiles them again; calls in flight finish under theirs. */
export class CompiledRules {
  /** The rules that apply to resources. */
  readonly placed: ListedRule[] = []
  /** Those, and the limits of limiters. */
  readonly listed: ListedRule[]
  readonly nested: boolean
  /** About rules that are valid, and unlikely to do what was meant. */
  readonly warnings = new Set<string>()
  /** What is wrong with the overrides that were left out. */
  readonly issues: ConfigIssue[] = []
  /** The rules that stand in for limits declared in code, by name. */
  private readonly overrides: ReadonlyMap<string, LayeredRule<FlowRule>[]>
  private readonly matchedOverrides = new Set<LayeredRule>()
  private readonly rules = new PatternIndex<ActiveRule>()
  private readonly watchers = new PatternIndex<ActiveFlowRule>()
  private readonly numbers = new Map<ActiveRule, number>()
  private readonly chains = new BoundedCache<Chain>(MAX_CACHED)
  private readonly inboundPaths = new BoundedCache<Path>(MAX_CACHED)
  private readonly outboundPaths = new BoundedCache<Path>(MAX_CACHED)

  constructor(
    private readonly runtime: Runtime,
    /** Gives whichever rules are in force when it is called. */
    private readonly inForce: () => CompiledRules,
    layers: readonly LayeredRule[],
    limiters: readonly DeclaredLimiter[],
    watchingCallTree: boolean,
  ) {
    const declaredNames = new Set(limiters.flatMap((limiter) => [...limiter.names]))
    const names = new Namespace()
    const concurrencyNames = new Set(limiters.flatMap(concurrencyNamesOf))
    const isOverride = ({ kind, name }: Rule): boolean =>
      name !== undefined &&
      (kind === 'rate' ? declaredNames.has(name) : kind === 'concurrency' && concurrencyNames.has(name))
    const overrides = layers.filter(({ rule }) => isOverride(rule)) as LayeredRule<FlowRule>[]
    this.overrides = Map.groupBy(latestOf(overrides), ({ rule }) => rule.name!)
    for (const { rule, origin } of overlay(
      layers.filter(({ rule }) => !isOverride(rule)),
      this.issues,
    )) {
      const active = compileRule(rule, names)
      this.placed.push({ active, origin })
      this.rules.add(active.pattern, active)
      const { name } = active.pattern
      if (rule.kind === 'rate' && origin !== 'declared' && name && declaredNames.has(name)) {
        this.warnings.add(
          `the rule ${show(active.label)} does not apply to the limiter ${show(name)}, only to other calls of that ` +
            `name. To override the limiter, give the rule name: ${show(name)}. [WARN_SPILLWAY_NOT_AN_OVERRIDE]`,
        )
      }
    }
    this.listed = this.placed.concat(
      limiters.flatMap((limiter) => {
        const rules = limiter.listed.flatMap((limits) => this.limitsOf(limiter, limits, this.issues))
        return [
          ...new Map(
            rules.map((rule) => [`${rule.active.label}\n${rule.active.id}\n${planOf(rule.active)}`, rule]),
          ).values(),
        ]
      }),
    )

    for (const override of [...this.overrides.values()].flat()) {
      const mayYetMatch = (): boolean =>
        limiters.some(({ isDynamic, names }) => isDynamic && names.has(override.rule.name!))
      if (!this.matchedOverrides.has(override) && !mayYetMatch()) this.issues.push(unmatched(override.rule))
    }

    const watched = new Set<string>()
    for (const { active } of this.listed) {
      this.numbers.set(active, this.numbers.size)
      if (!isFlowRule(active) || !active.related || watched.has(active.id)) continue
      watched.add(active.id)
      this.watchers.add(active.related, active)
    }
    this.nested = watchingCallTree || this.listed.some(({ active }) => needsContext(active))
  }

  /** Compiles some limits of a limiter, with their overrides. The faults of those that do not fit go to `issues`. */
  limitsOf(
    limiter: DeclaredLimiter,
    limits: readonly LabelledLimit[],
    issues: ConfigIssue[],
  ): ListedRule<ActiveFlowRule>[] {
    const labels = new Set([limiter.name, ...limits.map(({ label }) => label)])
    const overrides = [...labels].flatMap((label) => this.overrides.get(label) ?? [])
    const names = new Namespace()
    return overrideLimits(limiter, limits, overrides, issues, this.matchedOverrides).map(({ rule, label, origin }) => ({
      active: compileRule(rule, names, { limiter, label }) as ActiveFlowRule,
      origin,
    }))
  }

  /** The path for a call that is known by its name. */
  pathNamed(resource: string, inbound: boolean): Path {
    const paths = inbound ? this.inboundPaths : this.outboundPaths
    let path = paths.get(resource)
    if (!path) {
      path = this.pathOf(targetOf(resource, inbound))
      if (inbound || path.target.routes.length > 0) this.runtime.advisor.noteRequests()
      if (resource.length <= MAX_CACHED_NAME_LENGTH) paths.set(resource, path)
    }
    return path
  }

  /** The path for a target's calls. Only at its first stage is a call inbound. */
  pathOf(target: Target, stage: Stage = ONLY_STAGE): Path {
    return new ResourcePath(target, this.chainOf(target, stage), stage, this.inForce)
  }

  /** The chain of a limiter. It is no resource, so what runs after it is not nested under it. */
  chainFor(rules: readonly ActiveRule[], plans: Plans | undefined, inspect?: (call: CallContext) => void): Chain {
    const scope = {
      rules,
      watchers: [],
      namedCallers: callersNamedBy(rules),
      plans,
      nested: this.nested,
      ownResource: false,
    }
    return new Chain(this.runtime, scope, inspect)
  }

  /** The longest route pattern among the rules that a target matches, to label a request that no router knows. */
  patternOf(target: Target): string | undefined {
    const patterns = this.rules
      .find(target)
      .flatMap(({ pattern }) => (pattern.route && !pattern.route.open ? [pattern.text] : []))
    return patterns.sort((one, other) => other.length - one.length)[0]
  }

  /** The rules whose resource covers a target, and which do not exempt it. */
  matching(target: Target): ActiveRule[] {
    return this.rules.find(target).filter(({ exempt }) => !exempt.some((it) => it.matchesEveryReading(target)))
  }

  /** Targets that match the same rules share one chain. */
  private chainOf(target: Target, stage: Stage): Chain {
    const matching = this.matching(target)
    const applies = (rule: ActiveRule): boolean =>
      stage.applies(rule) && (this.runtime.enabled || rule.kind === 'access')
    const rules = matching.filter(applies)
    const watchers = this.watchers.find(target).filter(applies)
    const key = `${stage.first}/${this.numbersOf(rules)}/${this.numbersOf(watchers)}/${this.numbersOf(matching)}`
    const known = this.chains.get(key)
    if (known) return known
    const { nested } = this
    // A stage with no rule for a plan may come before the plan is known.
    const plans = rules.some((rule) => planOf(rule) !== undefined) ? Plans.of(matching) : undefined
    const scope = { rules, watchers, namedCallers: callersNamedBy(matching), plans, nested, ownResource: stage.first }
    return this.chains.set(key, new Chain(this.runtime, scope))
  }

  private numbersOf(rules: readonly ActiveRule[]): string {
    let text = ''
    for (const rule of rules) text += `${this.numbers.get(rule)},`
    return text
  }
}
