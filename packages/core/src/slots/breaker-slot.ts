import type { ActiveBreakerRule, ActiveRule } from '../rules/active-rule'
import { keyOf } from '../rules/keys'
import type { BreakerState, BreakerStatus, Snapshot } from '../stats/snapshot'
import { Breaker, BreakerPolicy, type Ticket } from './breaker'
import type { Call } from './call'
import type { Scope, Slot, Step, Verdict } from './slot'

/** For a rule with `by: 'resource'`. Past this, the oldest closed breaker makes room. */
const MAX_BREAKERS_A_RULE = 10_000

/** A breaker has changed its state. */
export interface BreakerEvent extends BreakerStatus {
  readonly previous: BreakerState
}

/** The breakers of one rule: one, or one for each resource. */
class Panel {
  readonly breakers = new Map<string, Breaker>()
  private policy!: BreakerPolicy
  private only: Breaker | undefined
  private evictable = this.breakers.entries()

  constructor(
    public rule: ActiveBreakerRule,
    private readonly emit: (event: BreakerEvent) => void,
  ) {
    this.follow(rule)
    if (!rule.selector) this.only = this.open(rule.pattern.text)
  }

  /** Takes up a new version of the rule, and keeps the states. */
  follow(rule: ActiveBreakerRule): void {
    this.rule = rule
    this.policy = new BreakerPolicy(rule)
    for (const breaker of this.breakers.values()) breaker.policy = this.policy
  }

  breakerFor(call: Call): Breaker {
    if (this.only) return this.only
    const resource = keyOf(call.resource)
    return this.breakers.get(resource) ?? this.open(resource)
  }

  status(key: string, state: BreakerState): BreakerStatus {
    return { rule: this.rule.label, resource: this.rule.selector ? key : this.rule.pattern.text, state }
  }

  private open(key: string): Breaker {
    if (this.breakers.size >= MAX_BREAKERS_A_RULE) this.evict()
    const breaker = new Breaker(this.policy, (state, previous) => this.emit({ ...this.status(key, state), previous }))
    this.breakers.set(key, breaker)
    return breaker
  }

  private evict(): void {
    for (let seen = 0; ; seen++) {
      const next = this.evictable.next().value
      if (!next) this.evictable = this.breakers.entries()
      else if (next[1].state === 'closed' || seen >= MAX_BREAKERS_A_RULE) return void this.breakers.delete(next[0])
    }
  }
}

/** A call is checked against every breaker before any gives it a ticket, so a refused call never uses up a probe. */
class BreakerStep implements Step<(Ticket | undefined)[]> {
  constructor(private readonly panels: readonly Panel[]) {}

  check(call: Call): Verdict {
    for (const panel of this.panels) {
      const retryAfterMs = panel.breakerFor(call).retryAfterMs(call.now)
      const block = retryAfterMs > 0 ? call.object(panel.rule, retryAfterMs) : undefined
      if (block) return block
    }
    return undefined
  }

  confirm(call: Call): Verdict {
    return this.check(call)
  }

  start(call: Call): (Ticket | undefined)[] {
    return this.panels.map((panel) => {
      const breaker = panel.breakerFor(call)
      // What a dry run would have refused must not count towards closing it.
      return panel.rule.dryRun && breaker.retryAfterMs(call.now) > 0 ? undefined : breaker.admit(call.now)
    })
  }

  exit(call: Call, tickets: (Ticket | undefined)[]): void {
    for (const ticket of tickets) ticket?.breaker.finish(ticket, call)
  }
}

/** Applies `breaker` rules. */
export class BreakerSlot implements Slot {
  readonly name = 'breaker'
  private panels = new Map<string, Panel>()

  constructor(private readonly emit: (event: BreakerEvent) => void) {}

  load(rules: readonly ActiveRule[]): void {
    const panels = new Map<string, Panel>()
    for (const rule of rules) {
      if (rule.kind !== 'breaker') continue
      const panel = this.panels.get(rule.id)
      panel?.follow(rule)
      panels.set(rule.id, panel ?? new Panel(rule, this.emit))
    }
    this.panels = panels
  }

  attach({ rules }: Scope): Step | undefined {
    const panels = rules.flatMap(({ id }) => this.panels.get(id) ?? [])
    return panels.length > 0 ? new BreakerStep(panels) : undefined
  }

  report(snapshot: Snapshot): void {
    snapshot.breakers = [...this.panels.values()].flatMap((panel) =>
      Array.from(panel.breakers, ([key, breaker]) => {
        breaker.retryAfterMs(snapshot.nowMs)
        return panel.status(key, breaker.state)
      }),
    )
  }
}
