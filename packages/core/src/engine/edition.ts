import { type ActiveFlowRule, type ActiveRule, isFlowRule, RuleActivator } from '../rules/active-rule'
import { show } from '../rules/options'
import { type LayeredRule, overlay } from '../rules/overriding'
import { PatternIndex } from '../rules/pattern-index'
import { type Target, targetOf } from '../rules/resource-pattern'
import type { RateRule } from '../rules/rule'
import { BoundedCache } from './bounded-cache'
import { Chain, type Runtime } from './chain'
import type { LimitGroup } from './limit-group'

const MAX_CACHED = 20_000
const MAX_CACHED_NAME_LENGTH = 512

/** A target, and the chain for its calls. */
export interface Path {
  readonly target: Target
  readonly chain: Chain
}

/** A rule in force, and where it came from. */
export interface ListedRule {
  readonly active: ActiveRule
  readonly origin: LayeredRule['origin']
}

/** Whether a rule may need to know what a call inherits from the calls around it. */
function needsContext(rule: ActiveRule): boolean {
  if (isFlowRule(rule) && rule.entrance) return true
  const usesCaller = rule.selector?.usesCaller === true || (isFlowRule(rule) && rule.definition.caller !== undefined)
  // Inbound calls inherit nothing, and only requests are named with a method.
  return usesCaller && !rule.pattern.inbound && rule.pattern.route?.method === undefined
}

/** A dry run names none, so that it does not take its caller out from under the rule for `other` ones. */
function callersNamedBy(rules: readonly ActiveRule[]): Set<string> {
  const callers = rules.flatMap((rule) => (isFlowRule(rule) && !rule.dryRun ? (rule.definition.caller ?? []) : []))
  return new Set(callers.filter((caller) => caller !== 'other'))
}

/** All the rules in force at one moment, indexed. A reload makes a new edition; calls in flight finish under theirs. */
export class Edition {
  readonly listed: ListedRule[] = []
  readonly nested: boolean
  /** About rules that are valid, and unlikely to do what was meant. */
  readonly warnings = new Set<string>()
  /** The rules that stand in for limits declared in code, by name. */
  private readonly overrides = new Map<string, LayeredRule<RateRule>[]>()
  private readonly rules = new PatternIndex<ActiveRule>()
  private readonly watchers = new PatternIndex<ActiveFlowRule>()
  private readonly numbers = new Map<ActiveRule, number>()
  private readonly chains = new BoundedCache<Chain>(MAX_CACHED)
  private readonly inboundPaths = new BoundedCache<Path>(MAX_CACHED)
  private readonly outboundPaths = new BoundedCache<Path>(MAX_CACHED)

  constructor(
    private readonly runtime: Runtime,
    layers: readonly LayeredRule[],
    groups: readonly LimitGroup[],
    watchingCallTree: boolean,
  ) {
    const declaredNames = new Set(groups.flatMap((group) => [...group.names]))
    const activator = new RuleActivator()
    for (const { rule, origin } of overlay(layers)) {
      if (rule.kind === 'rate' && rule.name !== undefined && declaredNames.has(rule.name)) {
        this.overrides.set(rule.name, [...this.overridesOf(rule.name), { rule, origin }])
      } else {
        const active = activator.activate(rule)
        this.listed.push({ active, origin })
        this.rules.add(active.pattern, active)
        const { name } = active.pattern
        if (rule.kind === 'rate' && origin !== 'declared' && name && declaredNames.has(name)) {
          this.warnings.add(
            `the rule ${show(active.label)} does not apply to the limiter ${show(name)}, only to other calls of that ` +
              `name. To override the limiter, give the rule name: ${show(name)}. [WARN_SPILLWAY_NOT_AN_OVERRIDE]`,
          )
        }
      }
    }
    for (const group of groups) this.listed.push(...group.rulesUnder(this))

    const watched = new Set<string>()
    for (const { active } of this.listed) {
      this.numbers.set(active, this.numbers.size)
      if (!isFlowRule(active) || !active.related || watched.has(active.id)) continue
      watched.add(active.id)
      this.watchers.add(active.related, active)
    }
    this.nested = watchingCallTree || this.listed.some(({ active }) => needsContext(active))
  }

  overridesOf(name: string): readonly LayeredRule<RateRule>[] {
    return this.overrides.get(name) ?? []
  }

  /** The path for a call that is known by its name. */
  pathOf(resource: string, inbound: boolean): Path {
    const paths = inbound ? this.inboundPaths : this.outboundPaths
    let path = paths.get(resource)
    if (!path) {
      const target = targetOf(resource, inbound)
      path = { target, chain: this.chainOf(target) }
      if (resource.length <= MAX_CACHED_NAME_LENGTH) paths.set(resource, path)
    }
    return path
  }

  /**
   * Targets that match the same rules share one chain.
   * @param applies For an adapter that decides in stages: which of the rules belong to this one.
   */
  chainOf(target: Target, applies: (rule: ActiveRule) => boolean = () => true): Chain {
    const isExempt = (rule: ActiveRule): boolean => 'exempt' in rule && rule.exempt.some((it) => it.matches(target))
    const matching = this.rules.find(target).filter((rule) => !isExempt(rule))
    const rules = matching.filter(applies)
    const watchers = this.watchers.find(target).filter(applies)
    const key = `${this.numbersOf(rules)}/${this.numbersOf(watchers)}/${this.numbersOf(matching)}`
    const known = this.chains.get(key)
    if (known) return known
    const scope = { rules, watchers, namedCallers: callersNamedBy(matching), nested: this.nested }
    return this.chains.set(key, new Chain(this.runtime, scope, true))
  }

  /** The chain of a limiter. It is no resource, so what runs after it is not nested under it. */
  chainFor(rules: readonly ActiveRule[]): Chain {
    const scope = { rules, watchers: [], namedCallers: callersNamedBy(rules), nested: this.nested }
    return new Chain(this.runtime, scope, false)
  }

  /** The longest route pattern among the rules that a target matches, to label a request that no router knows. */
  patternOf(target: Target): string | undefined {
    const patterns = this.rules
      .find(target)
      .flatMap(({ pattern }) => (pattern.route && !pattern.route.open ? [pattern.text] : []))
    return patterns.sort((one, other) => other.length - one.length)[0]
  }

  private numbersOf(rules: readonly ActiveRule[]): string {
    let text = ''
    for (const rule of rules) text += `${this.numbers.get(rule)},`
    return text
  }
}
