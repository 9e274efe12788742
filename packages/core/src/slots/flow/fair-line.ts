import type { Client } from '../../algorithms/fair-credits'
import { Fifo, type Linked } from '../../algorithms/fifo'
import { Heap } from '../../algorithms/heap'
import type { Clock } from '../../time/clock'

/** What a call is taken to last at least, so that shares hold where no time passes. */
const LEAST_CALL_MS = 1
const SMOOTHING = 0.05

/** What one client has of a concurrency limit. It is kept only while the client has calls. */
class Share<Waiter extends Linked<Waiter>> {
  inFlight = 0
  /** The time for which it has held slots, over its weight, since the line formed. */
  usedMs = 0
  usedAt = 0
  /** The number of the line that `usedMs` belongs to. */
  line = -1
  /** Its place in the line, and among equals. */
  rank = 0
  turn = 0
  heapIndex = -1
  readonly waiting = new Fifo<Waiter>()

  constructor(
    readonly key: string,
    public weight: number,
  ) {}
}

/**
 * The calls that wait for the slots of one limit. The next is that of the client which has held slots for the least time,
 * by its weight. A client that has had no call waiting starts level with the last one served, so it neither saves up nor
 * pays for room that nobody else wanted.
 */
export class FairLine<Waiter extends Linked<Waiter>> {
  size = 0
  private readonly shares = new Map<string, Share<Waiter>>()
  private readonly order = new Heap<Share<Waiter>>(
    (one, other) => one.rank < other.rank || (one.rank === other.rank && one.turn < other.turn),
  )
  /** Of those that have lately joined, the client with the most calls waiting. */
  private greediest: Share<Waiter> | undefined
  private servedMs = 0
  private callMs = LEAST_CALL_MS
  private lines = 0
  private turns = 0

  constructor(
    private readonly clock: Clock,
    private readonly clientOf: (waiter: Waiter) => Client,
    /** Hears that no client has any call. */
    private readonly onEmpty: () => void,
  ) {}

  /** A client's time grows between its calls, so that of the first is brought up to date until it stays first. */
  get first(): Waiter | undefined {
    const now = this.clock.now()
    let share = this.order.first
    for (; share && share.inFlight > 0 && share.usedAt < now; share = this.order.first) this.update(share, now)
    return share?.waiting.first
  }

  push(waiter: Waiter): void {
    const share = this.shareOf(this.clientOf(waiter))
    if (this.size++ === 0) {
      this.lines++
      this.servedMs = 0
    }
    const now = this.clock.now()
    this.update(share, now)
    if (share.waiting.size === 0) {
      share.usedMs = Math.max(share.usedMs, this.servedMs)
      share.turn = this.turns++
    }
    share.waiting.push(waiter)
    this.update(share, now)
    if (backlogOf(share) >= backlogOf(this.greediest)) this.greediest = share
  }

  /** Whether it was in the line. */
  remove(waiter: Waiter): boolean {
    const share = this.shares.get(this.clientOf(waiter).key)
    if (!share?.waiting.remove(waiter)) return false
    this.size--
    if (share.waiting.size === 0) this.order.remove(share)
    this.forgetIfIdle(share)
    return true
  }

  /** The call to refuse so that a client's can join a full line, unless that is the client's own. */
  surplusFor(client: Client): Waiter | undefined {
    const own = ((this.shares.get(client.key)?.waiting.size ?? 0) + 1) / client.weight
    return backlogOf(this.greediest) > own ? this.greediest!.waiting.last : undefined
  }

  /** A client has taken a slot. Returns what to call when it frees it. */
  hold(client: Client): () => void {
    const share = this.shareOf(client)
    const heldAt = this.clock.now()
    this.update(share, heldAt)
    if (share.waiting.size > 0) this.servedMs = Math.max(this.servedMs, share.usedMs)
    share.inFlight++
    share.usedMs += LEAST_CALL_MS / 1_000 / share.weight
    share.turn = this.turns++
    this.update(share, heldAt)
    return () => {
      const now = this.clock.now()
      this.callMs += (Math.max(now - heldAt, LEAST_CALL_MS) - this.callMs) * SMOOTHING
      this.update(share, now)
      share.inFlight--
      this.update(share, now)
      this.forgetIfIdle(share)
    }
  }

  private shareOf({ key, weight }: Client): Share<Waiter> {
    const share = this.shares.get(key) ?? new Share<Waiter>(key, weight)
    this.shares.set(key, share)
    share.weight = weight
    return share
  }

  /** Its calls in flight are counted as if each had the usual time still to run. */
  private update(share: Share<Waiter>, now: number): void {
    const slots = share.inFlight / share.weight
    share.usedMs = share.line === this.lines ? share.usedMs + slots * (now - share.usedAt) : 0
    share.usedAt = now
    share.line = this.lines
    share.rank = share.usedMs + slots * this.callMs
    if (share.waiting.size > 0) this.order.place(share)
  }

  private forgetIfIdle(share: Share<Waiter>): void {
    if (share.inFlight > 0 || share.waiting.size > 0) return
    this.shares.delete(share.key)
    if (this.shares.size === 0) this.onEmpty()
  }
}

function backlogOf(
  share: { readonly waiting: { readonly size: number }; readonly weight: number } | undefined,
): number {
  return share ? share.waiting.size / share.weight : 0
}
