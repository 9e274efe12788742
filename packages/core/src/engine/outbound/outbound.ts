import { BoundedCache } from '../../algorithms/bounded-cache'
import type { OutboundStatus } from '../../stats/snapshot'
import type { GuardedStore } from '../../stores/guarded-store'
import type { Clock } from '../../time/clock'
import type { Events } from '../events'
import { OutboundLog } from './outbound-log'
import { Pauses } from './pauses'
import { RetryBudget } from './retry-budget'
import { REFRESH_MS, SharedPauses } from './shared-pauses'

const MAX_BUDGETS = 10_000

/** What an engine knows of the services that it calls. */
export class Outbound {
  readonly log: OutboundLog
  readonly pauses: Pauses
  /** Undefined unless there is a store that can hold pauses. */
  readonly shared: SharedPauses | undefined
  private readonly budgets = new BoundedCache<RetryBudget>(MAX_BUDGETS)

  constructor(
    private readonly clock: Clock,
    events: Events,
    store: GuardedStore | undefined,
  ) {
    this.log = new OutboundLog(events)
    this.pauses = new Pauses(clock, this.log)
    this.shared = store?.store.ban ? new SharedPauses(store, clock, this.pauses) : undefined
  }

  budgetOf(resource: string): RetryBudget {
    return this.budgets.get(resource) ?? this.budgets.set(resource, new RetryBudget())
  }

  /** The pause holds in this process at once, even if the store then fails to take it. */
  async pause(resource: string, forMs: number): Promise<void> {
    this.pauses.set(resource, forMs)
    await this.shared?.write(resource, forMs)
  }

  /** Resolves when a call should look at its pause again: another instance may change that. Undefined if too many wait. */
  wait(resource: string, leftMs: number, signal: AbortSignal | undefined): Promise<unknown> | undefined {
    const { pauses, shared } = this
    if (!shared) return pauses.wait(resource, leftMs, signal)
    return pauses.wait(resource, Math.min(leftMs, REFRESH_MS), signal)?.then(() => shared.catchUp(resource))
  }

  report(): OutboundStatus[] {
    const now = this.clock.now()
    return this.log.report((resource) => this.pauses.leftMs(resource, now))
  }
}
