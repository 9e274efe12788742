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
  /** The time for which it has held slots, over its weight, since the queue formed. */
  usedMs = 0
  usedAt = 0
  /** The queue's `epoch` as of `usedMs`. */
  epoch = -1
  /** Its place in the queue, and among equals. */
  rank = 0
  turn = 0
  heapIndex = -1
  readonly waiting = new Fifo<Waiter>()

  constructor(
    readonly key: string,
    public weight: number,
  ) {}
}

/** A slot that a client holds. */
interface Hold<Waiter extends Linked<Waiter>> extends Linked<Hold<Waiter>> {
  readonly client: Client
  share: Share<Waiter> | undefined
}

/**
 * The calls that wait for the slots of one limit. The next is that of the client which has held slots for the least time,
 * by its weight. A client that has had no call waiting starts level with the last one served, so it neither saves up nor
 * pays for room that nobody else wanted.
 */
export class FairQueue<Waiter extends Linked<Waiter>> {
  size = 0
  private readonly shares = new Map<string, Share<Waiter>>()
  private readonly order = new Heap<Share<Waiter>>(
    (one, other) => one.rank < other.rank || (one.rank === other.rank && one.turn < other.turn),
  )
  /** Those taken while no call waits. Most are freed before one does, and then no client needs to be looked up. */
  private readonly uncounted = new Fifo<Hold<Waiter>>()
  /** Of those that have lately joined, the client with the most calls waiting. */
  private greediest: Share<Waiter> | undefined
  private servedMs = 0
  private callMs = LEAST_CALL_MS
  /** Rises each time that a call joins it when it is empty. */
  private epoch = 0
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
      this.epoch++
      this.servedMs = 0
    }
    const now = this.clock.now()
    for (let hold = this.uncounted.first; hold; hold = this.uncounted.first) {
      this.uncounted.remove(hold)
      this.count(hold, now)
    }
    this.update(share, now)
    if (share.waiting.size === 0) {
      share.usedMs = Math.max(share.usedMs, this.servedMs)
      share.turn = this.turns++
    }
    share.waiting.push(waiter)
    this.update(share, now)
    if (backlogOf(share) >= backlogOf(this.greediest)) this.greediest = share
  }

  /** Whether it was in the queue. */
  remove(waiter: Waiter): boolean {
    const share = this.shares.get(this.clientOf(waiter).key)
    if (!share?.waiting.remove(waiter)) return false
    this.size--
    if (share.waiting.size === 0) this.order.remove(share)
    this.forgetIfIdle(share)
    return true
  }

  /** The call to refuse so that a client's can join a full queue, unless that is the client's own. */
  surplusFor(client: Client): Waiter | undefined {
    const own = ((this.shares.get(client.key)?.waiting.size ?? 0) + 1) / client.weight
    return backlogOf(this.greediest) > own ? this.greediest!.waiting.last : undefined
  }

  /** A client has taken a slot. Returns what to call when it frees it. */
  hold(client: Client): () => void {
    const hold: Hold<Waiter> = { client, share: undefined, previous: undefined, next: undefined }
    const heldAt = this.clock.now()
    if (this.size === 0) this.uncounted.push(hold)
    else this.count(hold, heldAt)
    return () => this.release(hold, heldAt)
  }

  private count(hold: Hold<Waiter>, now: number): void {
    const share = (hold.share = this.shareOf(hold.client))
    this.update(share, now)
    if (share.waiting.size > 0) this.servedMs = Math.max(this.servedMs, share.usedMs)
    share.inFlight++
    share.usedMs += LEAST_CALL_MS / 1_000 / share.weight
    share.turn = this.turns++
    this.update(share, now)
  }

  private release(hold: Hold<Waiter>, heldAt: number): void {
    const { share } = hold
    const now = this.clock.now()
    this.callMs += (Math.max(now - heldAt, LEAST_CALL_MS) - this.callMs) * SMOOTHING
    if (share) {
      this.update(share, now)
      share.inFlight--
      this.update(share, now)
    } else {
      this.uncounted.remove(hold)
    }
    this.forgetIfIdle(share)
  }

  private shareOf({ key, weight }: Client): Share<Waiter> {
    let share = this.shares.get(key)
    if (!share) this.shares.set(key, (share = new Share(key, weight)))
    share.weight = weight
    return share
  }

  /** Its calls in flight are counted as if each had the usual time still to run. */
  private update(share: Share<Waiter>, now: number): void {
    const slots = share.inFlight / share.weight
    share.usedMs = share.epoch === this.epoch ? share.usedMs + slots * (now - share.usedAt) : 0
    share.usedAt = now
    share.epoch = this.epoch
    share.rank = share.usedMs + slots * this.callMs
    if (share.waiting.size > 0) this.order.place(share)
  }

  private forgetIfIdle(share: Share<Waiter> | undefined): void {
    if (share?.inFlight === 0 && share.waiting.size === 0) this.shares.delete(share.key)
    if (this.shares.size + this.uncounted.size === 0) this.onEmpty()
  }
}

function backlogOf(
  share: { readonly waiting: { readonly size: number }; readonly weight: number } | undefined,
): number {
  return share ? share.waiting.size / share.weight : 0
}
