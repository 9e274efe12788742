import { looksLikeAddress } from '../keys/address'
import type { KeyRule } from '../keys/key'
import { KeySelector } from '../keys/selector'
import { ValueMap } from '../keys/value-map'
import { ResourcePattern } from '../matching/resource-pattern'
import { msOr, toDuration, toMs } from '../time/duration'
import { Quotas } from './quotas'
import type { AccessRule, BreakerRule, ConcurrencyRule, RateRule, Rule, SystemRule } from './rule'
import type { Valid } from './validate'

/** What a rule in force goes by. */
export interface RuleNames {
  /** Counts and states follow this through reloads, and across instances. */
  readonly id: string
  /** Its name, or one made from its fields. Refusals, logs and figures carry it. */
  readonly label: string
}

interface Active<R extends Rule> extends RuleNames {
  readonly kind: R['kind']
  readonly definition: R
  readonly dryRun: boolean
  readonly pattern: ResourcePattern
  readonly selector: KeySelector | undefined
  /** Whether its keys are masked wherever they are shown. */
  readonly masked: boolean
}

/** A `rate` or `concurrency` rule in force. */
export interface ActiveFlowRule extends Active<RateRule | ConcurrencyRule>, KeyRule {
  readonly quotas: Quotas
  readonly entrance: ResourcePattern | undefined
  readonly related: ResourcePattern | undefined
  /** The name of its policy in response headers; undefined when it sends none. */
  readonly policy: string | undefined
}

/** An `access` rule in force. */
export interface ActiveAccessRule extends Active<AccessRule> {
  readonly selector: KeySelector
  readonly listed: ValueMap<true>
}

/** A `breaker` rule in force. */
export interface ActiveBreakerRule extends Active<BreakerRule> {
  readonly windowMs: number
  readonly exempt: readonly ResourcePattern[]
}

/** A `system` rule in force. */
export interface ActiveSystemRule extends Active<SystemRule> {
  readonly exempt: readonly ResourcePattern[]
}

/** A valid rule, with all that can be worked out ahead of its calls. */
export type ActiveRule = ActiveFlowRule | ActiveAccessRule | ActiveBreakerRule | ActiveSystemRule

const DEFAULT_BREAKER_WINDOW_MS = 10_000

/** Whether a rule is of kind `rate` or `concurrency`. */
export function isFlowRule(rule: ActiveRule): rule is ActiveFlowRule {
  return rule.kind === 'rate' || rule.kind === 'concurrency'
}

/** Whether calls that match a pattern are likely to be requests. */
function isForRequests({ route, inbound, regex, text }: ResourcePattern): boolean {
  return route !== undefined || inbound || (regex !== undefined && text.includes('/'))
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

function selectorOf(rule: Rule, pattern: ResourcePattern): KeySelector | undefined {
  if (rule.kind === 'system') return undefined
  if (rule.kind === 'access') {
    if (rule.by !== undefined) return new KeySelector(rule.by, 'full')
    const values = listOf(rule)
    if (values.length === 0 || !values.every(looksLikeAddress)) return new KeySelector('caller')
    return new KeySelector('ip', isForRequests(pattern) && !pattern.regex ? 'full' : 'full-or-caller')
  }
  const by = rule.by ?? (punishes(rule) && isForRequests(pattern) ? 'ip' : [])
  return [by].flat().length === 0 ? undefined : new KeySelector(by)
}

function exemptOf({ exempt = [] }: BreakerRule | SystemRule): ResourcePattern[] {
  return exempt.map((resource) => new ResourcePattern(resource))
}

function windowMsOf(rule: Rule): number | undefined {
  if (rule.kind === 'breaker') return msOr(rule.window, DEFAULT_BREAKER_WINDOW_MS)
  return rule.kind === 'rate' ? toMs(rule.window) : undefined
}

/** Gives out the ids and labels of rules that apply together, and tells apart by their order those that would share one. */
export class Namespace {
  private readonly uses = { id: new Map<string, number>(), label: new Map<string, number>() }

  unique(kind: 'id' | 'label', text: string): string {
    const count = (this.uses[kind].get(text) ?? 0) + 1
    this.uses[kind].set(text, count)
    return count === 1 ? text : `${text} #${count}`
  }
}

/** What a limiter says of its limit, in place of what would be made from the rule's fields. */
export interface LimitNames {
  readonly label: string
  /** The name of its policy in headers. */
  readonly policy?: string | undefined
  /** For a limiter that is given its keys: what stands for `by` in its identity. */
  readonly givenKey?: string
}

/**
 * Works out all that can be known of a rule ahead of its calls, whoever declared it. Its `id` and `banId` are in the
 * names of stored keys, so a change to how they are made would reset all shared counts.
 */
export function compileRule(rule: Valid, names: Namespace, limit?: LimitNames): ActiveRule {
  const pattern = new ResourcePattern(rule.kind === 'system' ? '*' : rule.resource)
  const selector = selectorOf(rule, pattern)
  const windowMs = windowMsOf(rule)
  const flow = rule.kind === 'rate' || rule.kind === 'concurrency' ? rule : undefined
  const entrance = flow?.entrance === undefined ? undefined : new ResourcePattern(flow.entrance)
  const related = flow?.related === undefined ? undefined : new ResourcePattern(flow.related)
  const algorithm = rule.kind === 'rate' ? (rule.algorithm ?? 'sliding-window') : 'concurrency'
  const window = windowMs === undefined ? undefined : toDuration(windowMs)

  const place = [
    rule.kind === 'system' ? rule.kind : `${rule.kind} ${pattern.text}`,
    flow?.caller && `from ${flow.caller}`,
    entrance && `under ${entrance.text}`,
    related && `related to ${related.text}`,
  ]
  const by = limit?.givenKey ?? selector?.text
  const description = [...place, by && `by ${by}`, rule.kind === 'rate' && `per ${window}`]
  const common = {
    id: names.unique('id', JSON.stringify([rule.name ?? place, by, flow ? algorithm : rule.kind, windowMs])),
    label: names.unique('label', limit?.label ?? rule.name ?? description.filter(Boolean).join(' ')),
    dryRun: rule.dryRun ?? false,
    pattern,
    selector,
    masked: (selector?.secret ?? false) && !('reveal' in rule && rule.reveal),
  }

  // Not spread: V8 would give each rule a shape of its own, which slows every read of it.
  switch (rule.kind) {
    case 'system':
      return Object.assign(common, { kind: rule.kind, definition: rule, exempt: exemptOf(rule) })
    case 'breaker':
      return Object.assign(common, { kind: rule.kind, definition: rule, windowMs: windowMs!, exempt: exemptOf(rule) })
    case 'access': {
      const entries = listOf(rule).map((value) => [value, true] as const)
      const listed = new ValueMap(entries, (text) => selector!.normalize(text))
      return Object.assign(common, { kind: rule.kind, definition: rule, selector: selector!, listed })
    }
    default: {
      const given = limit?.givenKey !== undefined
      const perCaller = rule.caller === 'other' && !related
      const traits = {
        id: common.id,
        label: common.label,
        // A ban that a dry run would have given must never refuse anybody.
        banId: rule.name === undefined ? common.id : JSON.stringify([rule.name, by, common.dryRun ? 'dry run' : 'ban']),
        algorithm,
        refundable: rule.kind === 'rate' && (rule.count ?? 'all') !== 'all',
        keyed: given || selector !== undefined || perCaller,
        secret: given || (selector?.secret ?? false),
      } as const
      const quotas = new Quotas(rule, traits, selector && ((text) => selector.normalize(text)))
      const perClient =
        rule.kind === 'rate' && !rule.dryRun && !related && (selector?.perClient ?? rule.caller !== undefined)
      const policy = perClient ? ((limit ? limit.policy : rule.name) ?? `${rule.limit}-per-${window}`) : undefined
      const skipsMissing = rule.ifMissing === 'skip'
      return Object.assign(common, {
        kind: rule.kind,
        definition: rule,
        quotas,
        entrance,
        related,
        policy,
        perCaller,
        skipsMissing,
        separatesPreflights: rule.kind === 'rate' && traits.keyed,
      })
    }
  }
}
