import type { KeyRule } from '../keys/key'
import type { KeySelector } from '../keys/selector'
import { ValueMap } from '../keys/value-map'
import { ResourcePattern } from '../matching/resource-pattern'
import { type Bounds, boundsOf, Clients } from './concurrency'
import { Identity, isFlow, isMetered, listOf, type Owner, spanOf } from './identity'
import { Quotas } from './quotas'
import type { AccessRule, BreakerRule, Count, FlowRule, Rule, SystemRule } from './rule'
import { RuleCalendar } from './rule-calendar'
import type { Valid } from './validate'

/** A key has used a share of a period's limit. */
export interface QuotaEvent {
  readonly rule: string
  /** What `by` gave. For a `by` that is a list, a list. */
  readonly key: string | readonly string[]
  readonly plan: string | undefined
  readonly unit: string
  /** One of the rule's `notifyAt`. */
  readonly share: number
  readonly used: number
  /** The limit in force, with the key's credit. */
  readonly limit: number
  readonly resetsAt: Date
}

/** What a rule in force goes by. */
export interface RuleNames {
  /** Counts and states follow this through reloads, and across instances. */
  readonly id: string
  /** Its name, or one made from its fields. Refusals, logs and statistics carry it. */
  readonly label: string
}

interface Active<R extends Rule> extends RuleNames {
  readonly kind: R['kind']
  readonly definition: R
  readonly dryRun: boolean
  readonly pattern: ResourcePattern
  readonly selector: KeySelector | undefined
  /** Only for a rule with `fairBy`. */
  readonly clients: Clients | undefined
  /** Whether its keys are masked wherever they are shown. */
  readonly masked: boolean
  readonly exempt: readonly ResourcePattern[]
}

/** A `rate` or `concurrency` rule in force. */
export interface ActiveFlowRule extends Active<FlowRule>, KeyRule {
  readonly quotas: Quotas
  /** Only for an automatic concurrency limit. */
  readonly bounds: Bounds | undefined
  /** Whether it counts in this process, even if there is a store. */
  readonly local: boolean
  readonly entrance: ResourcePattern | undefined
  readonly related: ResourcePattern | undefined
  /** The name of its policy in response headers; undefined when it sends none. */
  readonly policy: string | undefined
  /** Whether it has a plan, a unit or a period. */
  readonly metered: boolean
  /** Only for a rule with a period. */
  readonly calendar: RuleCalendar | undefined
  /** The name of its limiter, if it is a limit of one. */
  readonly limiter: string | undefined
  /** Its limiter's. */
  readonly onQuota: Limiter['onQuota']
}

/** An `access` rule in force. */
export interface ActiveAccessRule extends Active<AccessRule> {
  readonly selector: KeySelector
  readonly listed: ValueMap<true>
}

/** A `breaker` rule in force. */
export interface ActiveBreakerRule extends Active<BreakerRule> {
  readonly windowMs: number
}

/** A `system` rule in force. */
export type ActiveSystemRule = Active<SystemRule>

/** A valid rule, with all that can be worked out ahead of its calls. */
export type ActiveRule = ActiveFlowRule | ActiveAccessRule | ActiveBreakerRule | ActiveSystemRule

/** Whether a rule is of kind `rate` or `concurrency`. */
export function isFlowRule(rule: ActiveRule): rule is ActiveFlowRule {
  return rule.kind === 'rate' || rule.kind === 'concurrency'
}

/** Every selector that a rule reads. */
export function selectorsOf({ selector, clients }: ActiveRule): KeySelector[] {
  return [selector ?? [], clients?.selector ?? []].flat()
}

/** For a concurrency rule with `auto` or `fairBy`. */
const DEFAULT_MAX_WAIT = '1s'
const NOTHING_EXEMPT: readonly ResourcePattern[] = []

/**
 * Gives out the ids and labels of rules that apply together, and tells apart by their order those that would share one.
 * Rules of different plans never apply together, so they do share.
 */
export class Namespace {
  /** By text, for each of its numbers: the plans that have it, or nothing for a rule of all plans. */
  private readonly uses = {
    id: new Map<string, (Set<string> | undefined)[]>(),
    label: new Map<string, (Set<string> | undefined)[]>(),
  }

  unique(kind: 'id' | 'label', text: string, plan: string | undefined): string {
    const uses = this.uses[kind].getOrInsert(text, [])
    const free = plan === undefined ? -1 : uses.findIndex((plans) => plans && !plans.has(plan))
    const number = free >= 0 ? free + 1 : uses.push(plan === undefined ? undefined : new Set())
    uses[number - 1]?.add(plan!)
    return number === 1 ? text : `${text} #${number}`
  }
}

/** A limiter, as its limits see it. */
export interface Limiter extends Owner {
  /** Whether its name was given, and not made up. */
  readonly named: boolean
  readonly onQuota: ((event: QuotaEvent) => unknown) | undefined
}

/** For a limit: its limiter, and its label there. */
export interface LimitPlace {
  readonly limiter: Limiter
  readonly label: string
}

/** Works out all that can be known of a rule ahead of its calls, whoever declared it. */
export function compileRule(rule: Valid, names: Namespace, place?: LimitPlace): ActiveRule {
  const identity = new Identity(rule, place?.limiter)
  const { pattern, selector } = identity
  const plan = isFlow(rule) ? rule.plan : undefined
  const common = {
    id: names.unique('id', identity.id, plan),
    label: names.unique('label', place?.label ?? rule.name ?? identity.description, plan),
    dryRun: rule.dryRun ?? false,
    pattern,
    selector,
    clients: 'fairBy' in rule && rule.fairBy !== undefined ? new Clients(rule) : undefined,
    masked: hasSecretKeys(identity, place) && !('reveal' in rule && rule.reveal),
    exempt: rule.exempt?.map((resource) => new ResourcePattern(resource)) ?? NOTHING_EXEMPT,
  }

  // Not spread: V8 would give each rule a shape of its own, which slows every read of it.
  switch (rule.kind) {
    case 'system':
      return Object.assign(common, { kind: rule.kind, definition: rule })
    case 'breaker':
      return Object.assign(common, { kind: rule.kind, definition: rule, windowMs: identity.windowMs! })
    case 'access': {
      const entries = listOf(rule).map((value) => [value, true] as const)
      const listed = new ValueMap(entries, (text) => selector!.normalize(text))
      return Object.assign(common, { kind: rule.kind, definition: rule, selector: selector!, listed })
    }
    default:
      return compileFlowRule(rule, common, identity, place)
  }
}

function hasSecretKeys({ selector }: Identity, place: LimitPlace | undefined): boolean {
  return place?.limiter.keyIsGiven === true || (selector?.secret ?? false)
}

function compileFlowRule(
  rule: FlowRule,
  { id, label, dryRun, clients, masked, exempt }: Omit<Active<FlowRule>, 'kind' | 'definition'>,
  identity: Identity,
  place: LimitPlace | undefined,
): ActiveFlowRule {
  const { pattern, selector, entrance, related } = identity
  const keyIsGiven = place?.limiter.keyIsGiven === true
  const perCaller = rule.caller === 'other' && !related
  const traits = {
    id,
    label,
    banId: identity.banId ?? id,
    algorithm: identity.algorithm,
    refundable: rule.kind === 'rate' && (rule.count ?? 'all') !== 'all',
    keyed: keyIsGiven || selector !== undefined || perCaller,
    secret: hasSecretKeys(identity, place),
  }
  const bounds = boundsOf(rule)
  const queueing = (bounds ?? clients) && { maxWait: rule.maxWait ?? DEFAULT_MAX_WAIT }
  const budget = { ...rule, ...queueing, limit: bounds?.max ?? (rule.limit as Count) }
  const perClient = rule.kind === 'rate' && !dryRun && !related && (selector?.perClient ?? rule.caller !== undefined)
  // One literal: with this many fields added by `Object.assign`, V8 would make it a dictionary, and every call reads it.
  return {
    id,
    label,
    dryRun,
    pattern,
    selector,
    clients,
    masked,
    exempt,
    kind: rule.kind,
    definition: rule,
    quotas: new Quotas(budget, traits, selector && ((text) => selector.normalize(text))),
    bounds,
    local: bounds !== undefined || rule.local === true,
    entrance,
    related,
    policy: perClient ? policyOf(rule, place) : undefined,
    calendar: rule.kind === 'rate' && rule.period ? new RuleCalendar(rule.period, rule) : undefined,
    metered: isMetered(rule),
    limiter: place?.limiter.name,
    onQuota: place?.limiter.onQuota,
    keyIsGiven,
    perCaller,
    skipsMissing: rule.ifMissing === 'skip',
    separatesPreflights: rule.kind === 'rate' && traits.keyed,
  }
}

/** A name that was made up says nothing to a client, and a description would say too much. */
function policyOf(rule: FlowRule, place: LimitPlace | undefined): string {
  const name = place ? (place.limiter.named || rule.name !== place.limiter.name ? place.label : undefined) : rule.name
  return name ?? `${rule.limit as Count}-per-${spanOf(rule)}`
}
