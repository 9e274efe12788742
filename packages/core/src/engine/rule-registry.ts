import { show } from '../config/options'
import { ConfigError, type ConfigIssue } from '../config/config-error'
import type { ActiveRule } from '../rules/compile'
import { type LayeredRule, withTrialsLast } from '../rules/overrides'
import type { Origin } from '../rules/rule'
import type { RuleSource } from '../rules/rule-source'
import { Duplicates, type Valid } from '../rules/validate'
import type { Slot } from '../slots/slot'
import { CompiledRules, type DeclaredLimiter, type ListedRule } from './compiled-rules'
import type { CallOptions, Deciding, Path, RunningCall } from './call-context'
import type { Runtime } from './runtime'
import { assertSupported } from './store-support'

/** The rules that a source last gave. */
interface SourceRules {
  readonly rules: readonly Valid[]
  readonly version: string
}

function activeOf(rules: readonly ListedRule[]): ActiveRule[] {
  return rules.map(({ active }) => active)
}

function describe(issue: ConfigIssue): string {
  return new ConfigError('rules', [issue]).message
}

/** Gathers valid rules from everywhere that they come from, and keeps them compiled. */
export class RuleRegistry {
  readonly limiters: DeclaredLimiter[] = []
  private readonly declared: Valid[] = []
  /** In the order in which they were followed: a later source overrides an earlier one. */
  readonly sources = new Map<RuleSource, SourceRules | undefined>()
  callTreeWatchers = 0
  /** How many limiters it has had, closed ones included. */
  limitersMade = 0
  private readonly checks: ((rules: readonly ActiveRule[]) => void)[] = []
  private code: readonly Valid[] = []
  /** What has been logged of the overrides that are left out. */
  private faults = new Set<string>()
  private compiled: CompiledRules | undefined

  constructor(readonly runtime: Runtime) {}

  /** Decides on a call of a resource, by the rules in force. */
  enter(resource: string, options: CallOptions): Deciding {
    const path = this.pathNamed(resource, options.inbound === true)
    return path.chain.enter(path, options)
  }

  /** The same, once a read of the store has ended, if there is one. */
  enterAfter(reading: Promise<void> | undefined, resource: string, options: CallOptions): Deciding {
    return reading ? reading.then(() => this.enter(resource, options)) : this.enter(resource, options)
  }

  /** Admits a call with no options, if its chain has a shortcut that would. Any other is for `enter` to decide on. */
  admitPlain(resource: string): RunningCall | undefined {
    return this.pathNamed(resource, false).chain.admitPlain(resource)
  }

  /** Compiled when first needed, so that declaring many limits at start-up indexes the rules once. */
  get rules(): CompiledRules {
    return this.compiled ?? this.publish()
  }

  /** The versions of all sources, or undefined if none has given rules. */
  get version(): string | undefined {
    return [...this.sources.values()].flatMap((set) => set?.version ?? []).join('+') || undefined
  }

  /** Call this after a change to `limiters`, `sources` or `callTreeWatchers`. */
  invalidate(): void {
    this.compiled = undefined
    this.runtime.generation++
  }

  /** Makes a change to rules that are in force, and logs what it has changed. */
  reload(change: () => void): void {
    const before = activeOf(this.rules.listed)
    change()
    this.runtime.advisor.noteReload(before, activeOf(this.rules.listed))
  }

  /** Replaces the rules in code. Throws, and changes nothing, if an override among them makes an invalid rule. */
  setCode(rules: readonly Valid[]): void {
    this.assertSupported(rules)
    const compiled = this.tryOut(rules, this.sources)
    this.code = rules
    this.publish(compiled)
  }

  /** The same for the rules of a source. */
  setSource(source: RuleSource, set: SourceRules): void {
    const compiled = this.trySource(source, set)
    this.sources.set(source, set)
    this.publish(compiled)
  }

  /** What `setSource` would put in force, or throw. With `asLast`, as if the source came after all others. */
  trySource(source: RuleSource, set: SourceRules, asLast = false): CompiledRules {
    const sources = new Map(this.sources)
    if (asLast) sources.delete(source)
    this.assertSupported(set.rules)
    return this.tryOut(this.code, sources.set(source, set))
  }

  /** Adds rules that `setCode` leaves alone. Throws for a name that is taken. */
  declare(rules: readonly Valid[]): void {
    const issues: ConfigIssue[] = []
    const duplicates = new Duplicates(issues)
    for (const rule of this.declared) duplicates.checkName(rule, [], 'a rule that is already declared')
    rules.forEach((rule, i) => duplicates.checkName(rule, ['rules', i], `rules[${i}]`))
    if (issues.length > 0) throw new ConfigError('rules', issues)
    this.assertSupported(rules)
    this.declared.push(...rules)
    this.invalidate()
  }

  /** Has a function see the rules in force, and each change before it is made. It refuses them by throwing. */
  addCheck(check: (rules: readonly ActiveRule[]) => void): void {
    check(activeOf(this.rules.placed))
    this.checks.push(check)
  }

  /** Puts the rules in force now. */
  publish(compiled: CompiledRules = this.compile(this.code, this.sources)): CompiledRules {
    const { runtime } = this
    this.invalidate()
    this.compiled = compiled
    runtime.nesting.turn(compiled.nested)

    this.reportLeftOut(compiled.issues)
    this.faults = new Set(compiled.issues.map(describe))

    const rules = activeOf(compiled.listed)
    runtime.advisor.review(compiled, rules)
    this.eachSlot((slot) => slot.load?.(rules))
    runtime.queued.restartAll()
    return compiled
  }

  /** Logs overrides that came before the limits which they do not fit. It is too late to refuse those. */
  reportLeftOut(issues: readonly ConfigIssue[]): void {
    for (const message of issues.map(describe)) {
      if (this.faults.has(message)) continue
      this.faults.add(message)
      this.runtime.reporter.error(`an override was ignored, and the rule in code stays active. ${message}`)
    }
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

  private pathNamed(resource: string, inbound: boolean): Path {
    if (typeof resource !== 'string') throw new TypeError(`A resource name must be a string, not ${show(resource)}`)
    return this.rules.pathNamed(resource, inbound)
  }

  private assertSupported(rules: readonly Valid[]): void {
    assertSupported('rules', rules, this.runtime.store, (i) => ['rules', i])
  }

  /** Only new faults refuse a change, so that one bad override cannot hold up all others. */
  private tryOut(code: readonly Valid[], sources: RuleRegistry['sources']): CompiledRules {
    const compiled = this.compile(code, sources)
    for (const check of this.checks) check(activeOf(compiled.placed))
    if (compiled.issues.length === 0) return compiled
    const known = new Set(this.rules.issues.map(describe))
    const issues = new Map(compiled.issues.map((issue) => [describe(issue), issue]))
    for (const message of known) issues.delete(message)
    if (issues.size > 0) throw new ConfigError('rules', [...issues.values()])
    return compiled
  }

  private compile(code: readonly Valid[], sources: RuleRegistry['sources']): CompiledRules {
    const layer = (rules: readonly Valid[], origin: Origin): LayeredRule[] =>
      withTrialsLast(rules).map((rule) => ({ rule, origin }))
    const sourced = [...sources.values()].flatMap((set) => layer(set?.rules ?? [], 'source'))
    const layers = [...layer(this.declared, 'declared'), ...layer(code, 'code'), ...sourced]
    return new CompiledRules(this.runtime, () => this.rules, layers, this.limiters, this.callTreeWatchers > 0)
  }
}
