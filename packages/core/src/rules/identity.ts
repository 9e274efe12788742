import { REQUESTS } from '../algorithms/cost'
import type { Quota } from '../algorithms/quota'
import { isAddressOrRange, looksLikeAddress } from '../keys/address'
import { KeySelector } from '../keys/selector'
import { ResourcePattern } from '../matching/resource-pattern'
import { msOr, toDuration } from '../time/duration'
import type { AccessRule, FlowRule, Rule } from './rule'

const DEFAULT_BREAKER_WINDOW_MS = 10_000

/** What a limiter says of itself, for the identity of its limits. */
export interface Owner {
  readonly name: string
  /** Whether each call gives its key, so that its limits have no `by`. */
  readonly keyIsGiven?: boolean | undefined
}

/** Whether a rule is of kind `rate` or `concurrency`. */
export function isFlow(rule: Rule): rule is FlowRule {
  return rule.kind === 'rate' || rule.kind === 'concurrency'
}

/** The plan that a rule is for, unless it is for all. */
export function planIn(rule: Rule): string | undefined {
  return isFlow(rule) ? rule.plan : undefined
}

/** What a rule counts, unless that is requests. */
export function unitOf(rule: Rule): string | undefined {
  return rule.kind === 'rate' && rule.unit !== REQUESTS ? rule.unit : undefined
}

/** Whether a rule is part of what a customer buys: it has a plan, a unit or a period. */
export function isMetered(rule: Rule): boolean {
  return isFlow(rule) && (rule.plan ?? unitOf(rule) ?? (rule.kind === 'rate' ? rule.period : undefined)) !== undefined
}

/** Whether a rule holds what a client has done against it. With one budget for all, one client would lock all out. */
export function punishes(rule: Rule): boolean {
  const unkeyed = rule.kind === 'rate' && rule.by === undefined && rule.caller === undefined && !rule.related
  return unkeyed && (rule.banFor !== undefined || rule.count === 'failures')
}

/** The values that an access rule lists, as text. */
export function listOf({ allow, deny }: AccessRule): string[] {
  return (allow ?? deny ?? []).map(String)
}

/** A rule's period, or its window in the one spelling that equal ones have. */
export function spanOf(rule: Rule): string | undefined {
  return rule.kind === 'rate' ? (rule.period ?? toDuration(msOr(rule.window, 0))) : undefined
}

/** Whether calls that match a pattern are likely to be requests. */
function isForRequests({ route, inbound, regex, text }: ResourcePattern): boolean {
  return route !== undefined || inbound || (regex !== undefined && text.includes('/'))
}

function selectorOf(rule: Rule, pattern: ResourcePattern): KeySelector | undefined {
  if (rule.kind === 'system') return undefined
  if (rule.kind === 'access') {
    if (rule.by !== undefined) return new KeySelector(rule.by, 'full')
    const values = listOf(rule)
    const hasNames = !values.every(looksLikeAddress)
    if (hasNames && rule.deny && values.some(isAddressOrRange)) return new KeySelector('ip', 'full-and-caller')
    if (hasNames || values.length === 0) return new KeySelector('caller')
    return new KeySelector('ip', isForRequests(pattern) && !pattern.regex ? 'full' : 'full-or-caller')
  }
  const by = rule.by ?? (punishes(rule) && isForRequests(pattern) ? 'ip' : [])
  return [by].flat().length === 0 ? undefined : new KeySelector(by)
}

/** What tells a rule's counts from all others, and the parts that it is made of. */
export class Identity {
  readonly pattern: ResourcePattern
  readonly selector: KeySelector | undefined
  readonly entrance: ResourcePattern | undefined
  readonly related: ResourcePattern | undefined
  readonly algorithm: Quota['algorithm']
  readonly windowMs: number | undefined
  /** It is in the names of stored keys, so a change to how it is made would reset all shared counts. So is `banId`. */
  readonly id: string
  private readonly place: readonly (string | undefined)[]
  private readonly by: string | undefined
  /** The limiter that a named limit belongs to. Other limits of one name are shared by all that have it. */
  private readonly owners: readonly string[]

  constructor(
    private readonly rule: Rule,
    owner?: Owner,
  ) {
    const flow = isFlow(rule) ? rule : undefined
    const rate = rule.kind === 'rate' ? rule : undefined
    const pattern = (this.pattern = new ResourcePattern(rule.kind === 'system' ? '*' : rule.resource))
    this.selector = owner?.keyIsGiven ? undefined : selectorOf(rule, pattern)
    this.entrance = flow?.entrance === undefined ? undefined : new ResourcePattern(flow.entrance)
    this.related = flow?.related === undefined ? undefined : new ResourcePattern(flow.related)
    this.algorithm = !rate ? 'concurrency' : rate.period ? 'period' : (rate.algorithm ?? 'sliding-window')
    if (rule.kind === 'breaker') this.windowMs = msOr(rule.window, DEFAULT_BREAKER_WINDOW_MS)
    else this.windowMs = rate?.window && msOr(rate.window, 0)
    this.place = [
      rule.kind === 'system' ? rule.kind : `${rule.kind} ${pattern.text}`,
      flow?.caller && `from ${flow.caller}`,
      this.entrance && `under ${this.entrance.text}`,
      this.related && `related to ${this.related.text}`,
    ]
    this.by = owner?.keyIsGiven ? 'key' : this.selector?.text
    this.owners = owner && owner.name !== rule.name && isMetered(rule) ? [owner.name] : []
    const measure = (unitOf(rule) ?? rate?.period) === undefined ? [] : [unitOf(rule) ?? REQUESTS, rate?.period]
    const counted = [rule.name ?? this.place, this.by, flow ? this.algorithm : rule.kind, this.windowMs]
    this.id = JSON.stringify([...counted, ...measure, ...this.owners])
  }

  /** A named rule keeps its bans when its window changes. Those that a dry run would have given must never refuse anybody. */
  get banId(): string | undefined {
    const { name, dryRun } = this.rule
    return name === undefined ? undefined : JSON.stringify([name, this.by, dryRun ? 'dry run' : 'ban', ...this.owners])
  }

  /** What a rule goes by if it has no name. */
  get description(): string {
    const { rule, place, by } = this
    return [...place, by && `by ${by}`, unitOf(rule), rule.kind === 'rate' && `per ${spanOf(rule)}`]
      .filter(Boolean)
      .join(' ')
  }
}
