import type { ActiveBreakerRule, ActiveRule } from '../../rules/compile'
import { displayKey, keyOf } from '../../keys/key'
import { targetOf } from '../../matching/resource-pattern'
import type { BreakerState, BreakerStatus, Snapshot } from '../../stats/snapshot'
import { Breaker, BreakerPolicy, type Ticket, type TimedCall } from './breaker'
import type { Call } from '../call'
import type { Scope, Slot, Step, Verdict } from '../slot'

/** For a rule with `by: 'resource'`. Past this, the one that is least missed among the next few makes room. */
const MAX_BREAKERS_A_RULE = 10_000
const EVICTION_CANDIDATES = 64

/** A breaker has changed its state. */
export interface BreakerEvent extends BreakerStatus {
  readonly previous: BreakerState
}

/** What `setBreaker` does to a breaker. */
export type BreakerSetting = 'open' | 'closed' | 'auto'

/** The breakers of one rule: one, or one for each resource. */
class RuleBreakers {
  readonly breakers = new Map<string, Breaker>()
  private policy!: BreakerPolicy
  private only: Breaker | undefined
  private cursor: Iterator<[string, Breaker], undefined> | undefined
  private newest = ''
  /** The state in which all are held, those still to come too. */
  private forced: 'open' | 'closed' | undefined

  constructor(
    public rule: ActiveBreakerRule,
    private readonly emit: (event: BreakerEvent) => void,
  ) {
    this.follow(rule)
    if (!rule.selector) this.only = this.open(rule.pattern.text, 0)
  }

  /** Takes up a new version of the rule, and keeps the states. */
  follow(rule: ActiveBreakerRule): void {
    this.rule = rule
    this.policy = new BreakerPolicy(rule)
    for (const breaker of this.breakers.values()) breaker.policy = this.policy
  }

  find(resource: string): Breaker | undefined {
    return this.only ?? this.breakers.get(keyOf(resource))
  }

  breakerFor(resource: string, now: number): Breaker {
    return this.find(resource) ?? this.open(keyOf(resource), now)
  }

  forceAll(state: 'open' | 'closed' | undefined, now: number): void {
    this.forced = state
    for (const breaker of this.breakers.values()) breaker.force(state, now)
  }

  /** Takes over what `setBreaker` has done to the breakers of an earlier version of the rule, whose counts do not carry over. */
  keepHolds({ forced, breakers, only }: RuleBreakers): void {
    this.forceAll(only?.forced ? (only.state as 'open' | 'closed') : forced, 0)
    if (this.only || only) return
    for (const [key, breaker] of breakers) {
      const state = breaker.forced ? (breaker.state as 'open' | 'closed') : undefined
      if (state !== forced) this.open(key, 0).force(state, 0)
    }
  }

  status(key: string, { state, forced }: Breaker): BreakerStatus {
    return {
      rule: this.rule.label,
      resource: this.rule.selector ? displayKey(key, false) : this.rule.pattern.text,
      state,
      ...(forced && { forced }),
    }
  }

  private open(key: string, now: number): Breaker {
    if (this.breakers.size >= MAX_BREAKERS_A_RULE) this.evict(now)
    const breaker: Breaker = new Breaker(this.policy, (previous) =>
      this.emit({ ...this.status(key, breaker), previous }),
    )
    this.breakers.set(key, breaker)
    this.newest = key
    breaker.force(this.forced, now)
    return breaker
  }

  /** Among equals the newest goes, so that a flood of failing names cannot wash out the breakers from before it. */
  private evict(now: number): void {
    let victim = this.newest
    let least = this.breakers.get(victim)!.worth(now)
    for (let seen = 0; seen < EVICTION_CANDIDATES; seen++) {
      const [key, breaker] = this.cursor?.next().value ?? (this.cursor = this.breakers.entries()).next().value!
      const worth = breaker.worth(now)
      if (worth < least || worth === 0) [victim, least] = [key, worth]
      if (worth === 0) break
    }
    this.breakers.delete(victim)
  }
}

/** A call is checked against every breaker before any gives it a ticket, so a refused call never uses up a probe. */
export class BreakerStep implements Step<Ticket | undefined> {
  constructor(private readonly groups: readonly RuleBreakers[]) {}

  check(call: Call): Verdict {
    const { groups } = this
    for (let i = 0; i < groups.length; i++) {
      const group = groups[i]!
      const retryAfterMs = group.breakerFor(call.resource, call.now).retryAfterMs(call.now)
      const block = retryAfterMs > 0 ? call.object(group.rule, retryAfterMs) : undefined
      if (block) return block
    }
    return undefined
  }

  /** Whether a resource has all its breakers, and none has anything against a call, not even in a dry run. */
  admits(resource: string, now: number): boolean {
    const { groups } = this
    for (let i = 0; i < groups.length; i++) if (groups[i]!.find(resource)?.retryAfterMs(now) !== 0) return false
    return true
  }

  confirm(call: Call): Verdict {
    return this.check(call)
  }

  start(call: TimedCall): Ticket | undefined {
    let ticket: Ticket | undefined
    const { groups } = this
    for (let i = 0; i < groups.length; i++) {
      const group = groups[i]!
      const breaker = group.breakerFor(call.resource, call.now)
      // What a dry run would have refused must not count towards closing it.
      if (!group.rule.dryRun || breaker.retryAfterMs(call.now) === 0) ticket = breaker.admit(call, ticket)
    }
    return ticket
  }

  exit(call: TimedCall, ticket: Ticket | undefined): void {
    for (; ticket; ticket = ticket.sibling) ticket.breaker.finish(ticket, call)
  }
}

/** Applies `breaker` rules. */
export class BreakerSlot implements Slot {
  readonly name = 'breaker'
  private groups = new Map<string, RuleBreakers>()

  constructor(private readonly emit: (event: BreakerEvent) => void) {}

  load(rules: readonly ActiveRule[]): void {
    const groups = new Map<string, RuleBreakers>()
    const byLabel = new Map(this.groups.values().map((group) => [group.rule.label, group]))
    for (const rule of rules) {
      if (rule.kind !== 'breaker') continue
      const known = this.groups.get(rule.id)
      const group = known ?? new RuleBreakers(rule, this.emit)
      if (known) known.follow(rule)
      else if (byLabel.has(rule.label)) group.keepHolds(byLabel.get(rule.label)!)
      groups.set(rule.id, group)
    }
    this.groups = groups
  }

  attach({ rules }: Scope): BreakerStep | undefined {
    const groups = rules.flatMap(({ id }) => this.groups.get(id) ?? [])
    return groups.length > 0 ? new BreakerStep(groups) : undefined
  }

  /** Sets the breakers of the rules with a name, or else those that guard a resource. Returns whether there are any. */
  set(name: string, setting: BreakerSetting, now: number): boolean {
    const state = setting === 'auto' ? undefined : setting
    const groups = [...this.groups.values()]
    const named = groups.filter(({ rule }) => rule.label === name || rule.definition.name === name)
    for (const group of named) group.forceAll(state, now)
    if (named.length > 0) return true
    const guarding = groups.filter(
      ({ rule }) => rule.pattern.text === name || rule.pattern.matches(targetOf(name, false)),
    )
    for (const group of guarding) {
      if (group.rule.pattern.text === name) group.forceAll(state, now)
      else group.breakerFor(name, now).force(state, now)
    }
    return guarding.length > 0
  }

  report(snapshot: Snapshot): void {
    snapshot.breakers = [...this.groups.values()].flatMap((group) =>
      Array.from(group.breakers, ([key, breaker]) => {
        breaker.retryAfterMs(snapshot.nowMs)
        return group.status(key, breaker)
      }),
    )
  }
}
