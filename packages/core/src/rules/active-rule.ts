import { toDuration, toMs } from '../time/duration'
import { msOr, Quotas } from './quotas'
import { ResourcePattern } from './resource-pattern'
import type { AccessRule, BreakerRule, ConcurrencyRule, RateRule, Rule, SystemRule } from './rule'
import { KeySelector } from './selector'
import { ValueMap } from './value-map'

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
export interface ActiveFlowRule extends Active<RateRule | ConcurrencyRule> {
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

/** The text that counts follow. It is in the names of Redis keys, so a change to it starts all shared counts afresh. */
export function identityOf(
  nameOrPlace: unknown,
  by: string | undefined,
  algorithm: string,
  windowMs: number | undefined,
): string {
  return JSON.stringify([nameOrPlace, by, algorithm, windowMs])
}

function selectorOf(rule: Rule): KeySelector | undefined {
  if (rule.kind === 'access') return new KeySelector(rule.by ?? 'caller', 'full')
  return rule.kind === 'system' || [rule.by ?? []].flat().length === 0 ? undefined : new KeySelector(rule.by!)
}

function exemptOf({ exempt = [] }: BreakerRule | SystemRule): ResourcePattern[] {
  return exempt.map((resource) => new ResourcePattern(resource))
}

function windowMsOf(rule: Rule): number | undefined {
  if (rule.kind === 'breaker') return msOr(rule.window, DEFAULT_BREAKER_WINDOW_MS)
  return rule.kind === 'rate' ? toMs(rule.window) : undefined
}

/** Gives rules their names, and tells apart by their order those that would share one. */
export class RuleActivator {
  private readonly ids = new Map<string, number>()
  private readonly labels = new Map<string, number>()

  /**
   * @param rule A rule that has been validated.
   * @param naming For a limit declared in code: the label to use, and a name for its policy in headers.
   */
  activate(rule: Rule, naming?: { readonly label: string; readonly policy: string | undefined }): ActiveRule {
    const pattern = new ResourcePattern(rule.kind === 'system' ? '*' : rule.resource)
    const selector = selectorOf(rule)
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
    const identity = identityOf(rule.name ?? place, selector?.text, flow ? algorithm : rule.kind, windowMs)
    const description = [...place, selector && `by ${selector.text}`, rule.kind === 'rate' && `per ${window}`]
    const common = {
      id: unique(identity, this.ids),
      label: unique(naming?.label ?? rule.name ?? description.filter(Boolean).join(' '), this.labels),
      dryRun: rule.dryRun ?? false,
      pattern,
      selector,
      masked: (selector?.secret ?? false) && !('reveal' in rule && rule.reveal),
    }

    switch (rule.kind) {
      case 'system':
        return { ...common, kind: rule.kind, definition: rule, exempt: exemptOf(rule) }
      case 'breaker':
        return { ...common, kind: rule.kind, definition: rule, windowMs: windowMs!, exempt: exemptOf(rule) }
      case 'access': {
        const entries = (rule.allow ?? rule.deny ?? []).map((value) => [String(value), true] as const)
        const listed = new ValueMap(entries, (text) => selector!.normalize(text))
        return { ...common, kind: rule.kind, definition: rule, selector: selector!, listed }
      }
      default: {
        const traits = {
          id: common.id,
          algorithm,
          refundable: rule.kind === 'rate' && (rule.count ?? 'all') !== 'all',
          keyed: selector !== undefined || (rule.caller === 'other' && !related),
          secret: selector?.secret ?? false,
        } as const
        const quotas = new Quotas(rule, traits, selector && ((text) => selector.normalize(text)))
        const perClient =
          rule.kind === 'rate' && !rule.dryRun && !related && (selector?.perClient ?? rule.caller !== undefined)
        const policy = perClient ? ((naming ? naming.policy : rule.name) ?? `${rule.limit}-per-${window}`) : undefined
        return { ...common, kind: rule.kind, definition: rule, quotas, entrance, related, policy }
      }
    }
  }
}

function unique(text: string, seen: Map<string, number>): string {
  const count = (seen.get(text) ?? 0) + 1
  seen.set(text, count)
  return count === 1 ? text : `${text} #${count}`
}
