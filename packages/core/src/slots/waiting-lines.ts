import { Fifo, type Linked } from '../algorithms/fifo'
import type { ActiveFlowRule } from '../rules/active-rule'
import { MemoryStore } from '../stores/memory-store'
import type { Store } from '../stores/store'
import type { Cancel, Clock } from '../time/clock'
import type { Call, RuleCharge } from './call'

const DEFAULT_MAX_QUEUE = 10_000
/** A place that another instance frees is found by asking again this often. */
const POLL_MS = 25

interface Waiter extends Linked<Waiter> {
  readonly charge: RuleCharge
  /** Leaves the line. Returns false if it had left already. */
  leave(admitted: boolean): boolean
}

/** The calls that wait for one key of one concurrency rule. */
class Line {
  readonly waiters = new Fifo<Waiter>()
  /** Whether the store has yet to answer for the first waiter, and whether to ask again when it has. */
  private asking = false
  private askAgain = false
  private cancelPoll: Cancel | undefined

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
    private readonly onEmpty: () => void,
  ) {}

  /** Admits waiters from the front for as long as they fit. */
  advance(): void {
    this.askAgain = this.asking
    if (this.asking) return
    this.cancelPoll?.()
    for (let waiter = this.waiters.first; waiter; waiter = this.waiters.first) {
      const answer = this.store.take([waiter.charge])
      if (answer) return this.awaitAnswer(waiter, answer)
      if (!this.settle(waiter)) return
    }
    this.onEmpty()
  }

  private awaitAnswer(waiter: Waiter, answer: Promise<void>): void {
    this.asking = true
    const resume = (): void => {
      this.asking = false
      if (this.settle(waiter) || this.askAgain) this.advance()
      else this.cancelPoll = this.clock.schedule(POLL_MS, () => this.advance())
    }
    answer.then(resume, resume)
  }

  /** Acts on the store's answer. Returns whether the waiter is done with. */
  private settle(waiter: Waiter): boolean {
    const { charge } = waiter
    if (!charge.allowed && charge.retryAfterMs !== Infinity) return false
    if (!waiter.leave(charge.allowed)) this.store.settle(charge, true)
    return true
  }
}

/** Queues calls for the places of concurrency rules, first come, first served. */
export class WaitingLines {
  /** By rule id, then by key. */
  private readonly lines = new Map<string, Map<string, Line>>()

  constructor(private readonly clock: Clock) {}

  /** Takes a place, waiting for one if need be. False if the line is full, the time runs out or the caller gives up. */
  acquire(charge: RuleCharge, store: Store, call: Call): boolean | Promise<boolean> {
    charge.allowed = false
    let line = this.lines.get(charge.quota.id)?.get(charge.key)
    // With nobody ahead and an answer to be had at once, there is no need for a line.
    if (!line && store instanceof MemoryStore) {
      store.take([charge])
      if (charge.allowed) return true
    }
    const { definition } = charge.rule
    const maxQueue = Number(('maxQueue' in definition ? definition.maxQueue : undefined) ?? DEFAULT_MAX_QUEUE)
    if (line && line.waiters.size >= maxQueue) return false

    let result: boolean | undefined
    let onLeave: ((admitted: boolean) => void) | undefined
    line ??= this.open(charge, store)
    const { waiters } = line
    const waiter: Waiter = {
      charge,
      previous: undefined,
      next: undefined,
      leave: (admitted) => {
        if (!waiters.remove(waiter)) return false
        onLeave?.(admitted)
        result = admitted
        return true
      },
    }
    waiters.push(waiter)
    if (waiters.first === waiter) line.advance()
    if (result !== undefined) return result

    const { signal } = call
    return new Promise((resolve) => {
      const giveUp = (): void => {
        const wasFirst = waiters.first === waiter
        if (waiter.leave(false) && wasFirst) line.advance()
      }
      const cancel = this.clock.schedule(charge.maxWaitMs, giveUp)
      signal?.addEventListener('abort', giveUp)
      onLeave = (admitted) => {
        cancel()
        signal?.removeEventListener('abort', giveUp)
        resolve(admitted)
      }
      if (signal?.aborted) giveUp()
    })
  }

  /** A place of this charge's key has been freed. */
  freed({ quota, key }: RuleCharge): void {
    this.lines.get(quota.id)?.get(key)?.advance()
  }

  /** Puts those who wait under a new version of their rule. */
  follow(rule: ActiveFlowRule): void {
    for (const [key, line] of this.lines.get(rule.id) ?? []) {
      for (let waiter = line.waiters.first; waiter; waiter = waiter.next) waiter.charge.quota = rule.quotas.of(key)
      line.advance()
    }
  }

  private open({ quota: { id }, key }: RuleCharge, store: Store): Line {
    const byKey = this.lines.get(id) ?? new Map<string, Line>()
    const line = new Line(store, this.clock, () => {
      if (byKey.get(key) === line) byKey.delete(key)
      if (this.lines.get(id)?.size === 0) this.lines.delete(id)
    })
    this.lines.set(id, byKey.set(key, line))
    return line
  }
}
