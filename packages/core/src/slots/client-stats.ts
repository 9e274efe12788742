import { BoundedCache } from '../algorithms/bounded-cache'
import { displayKey, keyOf } from '../keys/key'
import { type ActiveAccessRule, type ActiveFlowRule, type ActiveRule, isFlowRule } from '../rules/compile'
import type { Snapshot } from '../stats/snapshot'
import { HotKeyTable } from '../stats/top-keys'
import type { Calendar } from '../time/calendar'
import { offendingValue } from './access-slot'
import type { Call } from './call'

const KEYS_SHOWN = 20
const MAX_PLANS = 50_000
const MAX_UNMASKED = 1_000

/** What a client's latest call said of it. */
export interface SeenPlan {
  readonly plan: string | undefined
  readonly calendar: Calendar | null | undefined
  readonly atMs: number
}

/** Each limiter finds plans in its own way. The rules on resources have theirs in common. */
function planKey({ limiter = '' }: ActiveFlowRule, key: string): string {
  return `${limiter}\n${key}`
}

function masksClients({ clients, definition }: ActiveRule): boolean {
  return clients!.selector.secret && !('reveal' in definition && definition.reveal)
}

/** What an engine has lately seen of single clients: the busiest keys of each rule, fair shares and plans. */
export class ClientStats {
  private readonly keys = new HotKeyTable()
  private readonly shares = new HotKeyTable()
  private readonly unmasked = new BoundedCache<string>(MAX_UNMASKED)
  private plans: BoundedCache<SeenPlan> | undefined
  /** By id, which the rules of several plans may share. */
  private rules = new Map<string, ActiveRule>()

  load(rules: readonly ActiveRule[]): void {
    this.rules = new Map(rules.map((rule) => [rule.id, rule]))
    for (const table of [this.keys, this.shares]) table.keepOnly(new Set(this.rules.keys()))
  }

  /** From now on, remembers each client's plan for look-ups. */
  rememberPlans(): void {
    this.plans ??= new BoundedCache(MAX_PLANS)
  }

  planOf(rule: ActiveFlowRule, key: string): SeenPlan | undefined {
    return this.plans?.get(planKey(rule, key))
  }

  /** A key counts as refused only where its own rule objected. */
  countKeys(call: Call, admitted: boolean): void {
    const { charges, now } = call
    for (let i = 0; i < charges.length; i++) {
      const { quota, key, rule } = charges[i]!
      let { allowed } = charges[i]!
      // The charge of a quota's twin follows its own.
      if (quota.banForMs > 0 && i + 1 < charges.length && charges[i + 1]!.quota === rule.quotas.twinOf(quota))
        allowed = charges[++i]!.allowed && allowed
      if (!quota.keyed) continue
      if (admitted || !allowed) this.keys.add(quota.id, key, allowed, now)
      if (rule.metered) this.plans?.set(planKey(rule, key), { plan: call.plan, calendar: call.calendar, atMs: now })
    }
  }

  /** Counts a call that an access rule has objected to. */
  countDenied(call: Call, rule: ActiveAccessRule): void {
    const value = offendingValue(rule, call)
    if (value) this.keys.add(rule.id, keyOf(value), false, call.now)
  }

  /** Counts a call towards its client's share of a rule with `fairBy`, if the rule applies to it. */
  countShare(call: Call, rule: ActiveRule, admitted: boolean): void {
    const client = isFlowRule(rule)
      ? call.charges.find((charge) => charge.rule === rule)?.common?.client
      : rule.clients!.of(call, undefined)
    if (client) this.shares.add(rule.id, client.key, admitted, call.now, client.weight)
  }

  /** The key that a mask stands for, if it is among a rule's busiest or has been asked for before. */
  unmask({ id }: ActiveRule, mask: string, now: number): string | undefined {
    const known = this.unmasked.get(mask)
    if (known !== undefined) return known
    const found = [this.keys, this.shares]
      .flatMap((table) => table.top(id, Infinity, now))
      .find(({ key }) => keyOf(key) === key && displayKey(key, true) === mask)
    return found && this.unmasked.set(mask, found.key)
  }

  report(snapshot: Snapshot): void {
    const rules = [...this.rules.values()]
    snapshot.hotKeys = rules.flatMap(({ id, label, masked, dryRun }) => {
      const keys = this.keys
        .top(id, KEYS_SHOWN, snapshot.nowMs)
        .map(({ key, admitted, refused }) => ({ key: displayKey(key, masked), admitted, refused }))
      return keys.length > 0 ? [{ rule: label, ...(dryRun && { dryRun }), keys }] : []
    })
    snapshot.fairShares = rules.flatMap((rule) => {
      const top = rule.clients ? this.shares.top(rule.id, KEYS_SHOWN, snapshot.nowMs) : []
      const clients = top.map((counts) => ({ ...counts, key: displayKey(counts.key, masksClients(rule)) }))
      return clients.length > 0 ? [{ rule: rule.label, clients }] : []
    })
  }
}
