import type { Client } from '../../algorithms/fair-credits'
import { Fifo, type Linked } from '../../algorithms/fifo'
import { GuardedStore } from '../../stores/guarded-store'
import { MemoryStore } from '../../stores/memory-store'
import type { Store } from '../../stores/store'
import type { Cancel, Clock } from '../../time/clock'
import { startWait } from '../../time/sleep'
import type { Call, RuleCharge } from '../call'
import { FairQueue } from './fair-queue'

const DEFAULT_MAX_QUEUE = 10_000
/** A slot that another instance frees is found by asking again this often. */
const POLL_MS = 25
/** Of a call in a fair queue whose own rule has no `fairBy`, as on another engine of the store. */
const NO_CLIENT: Client = { key: '', weight: 1 }

interface QueuedCall extends Linked<QueuedCall> {
  readonly charge: RuleCharge
  readonly store: Store
  /** Set while it waits. Hears that it has had its final answer. */
  onAnswer: (() => void) | undefined
  /** Ends its wait with no slot. */
  refuse: () => void
  queue: Queue | undefined
}

/** The order in which calls get slots. */
type Order = Fifo<QueuedCall> | FairQueue<QueuedCall>

/** Whether a store's answer leaves nothing to wait for. */
function isFinal({ allowed, retryAfterMs, unavailable }: RuleCharge): boolean {
  return allowed || retryAfterMs === Infinity || unavailable
}

/** Acts on a final answer. A call that has left meanwhile hands its slot back. */
function finish({ charge, store, onAnswer }: QueuedCall): void {
  if (onAnswer) onAnswer()
  else store.settle(charge, true)
}

/** Counts a slot towards its client's share, once. */
function hold(order: FairQueue<QueuedCall>, { common }: RuleCharge): void {
  if (common?.client) common.release ??= order.hold(common.client)
}

/** The calls that wait for one key of one concurrency rule. */
class Queue {
  /** Whether the store has yet to answer, and whether to ask again when it has. */
  private asking = false
  private askAgain = false
  /** The cost that is thought to be free. A store that takes a round trip is asked for all of that at once. */
  private room = 0
  private cancelPoll: Cancel | undefined

  constructor(
    readonly calls: Order,
    /** Only for a store in which slots can come free without a word to this process. */
    private readonly pollClock: Clock | undefined,
    private readonly onEmpty: () => void,
  ) {}

  /** Admits calls from the front for as long as they fit. */
  advance(): void {
    this.askAgain = this.asking
    if (this.asking) return
    this.cancelPoll?.()
    for (let queued = this.calls.first; queued; queued = this.calls.first) {
      const answer = queued.store.take([queued.charge])
      if (answer) return this.awaitAnswers(queued, answer)
      if (!this.isDone(queued)) return this.poll()
    }
    this.onEmpty()
  }

  leave(queued: QueuedCall): void {
    const wasFirst = this.calls.first === queued
    if (this.calls.remove(queued) && wasFirst) this.advance()
  }

  private awaitAnswers(first: QueuedCall, answer: Promise<void>): void {
    const asked = [first]
    const answers = [answer]
    let room = this.room - first.charge.cost
    // In a fair queue, who is next depends on the answer.
    for (
      let queued = this.calls instanceof Fifo ? first.next : undefined;
      queued && (room -= queued.charge.cost) >= 0;
      queued = queued.next
    ) {
      asked.push(queued)
      answers.push(Promise.resolve(queued.store.take([queued.charge])))
    }
    this.asking = true
    const resume = (): void => {
      this.room = asked.at(-1)!.charge.remaining
      const done = asked.filter((queued) => this.isDone(queued))
      this.asking = false
      if (done.length === asked.length || this.askAgain) this.advance()
      else this.poll()
    }
    Promise.all(answers).then(resume, resume)
  }

  private poll(): void {
    this.cancelPoll = this.pollClock?.schedule(POLL_MS, () => this.advance())
  }

  private isDone(queued: QueuedCall): boolean {
    if (!isFinal(queued.charge)) return false
    if (queued.charge.held && queued.onAnswer && this.calls instanceof FairQueue) hold(this.calls, queued.charge)
    this.calls.remove(queued)
    finish(queued)
    return true
  }
}

const byStore = new WeakMap<Store, WaitQueues>()

/** Queues calls for the slots of concurrency rules, first come, first served or by `fairBy`. */
export class WaitQueues {
  /** By rule id, then by key. */
  private readonly queues = new Map<string, Map<string, Queue>>()
  /** By rule id and key. They also know who holds the slots, so they are there before any call waits. */
  private readonly fairQueues = new Map<string, FairQueue<QueuedCall>>()

  private constructor(private readonly inMemory: boolean) {}

  /** All the engines that use one store share its queues, so a slot that one frees goes to a call of any. */
  static of(given: Store): WaitQueues {
    const store = given instanceof GuardedStore ? given.store : given
    if (!byStore.has(store)) byStore.set(store, new WaitQueues(store instanceof MemoryStore))
    return byStore.get(store)!
  }

  /** Takes a slot, waiting for one if need be. False if the queue is full, the time runs out or the call withdraws. */
  acquire(charge: RuleCharge, store: Store, call: Call, clock: Clock): boolean | Promise<boolean> {
    // It may have been asked for with the call's other charges, and found no slot free.
    const wasRefused = charge.retryAfterMs > 0
    charge.allowed = false
    // With nobody waiting, calls ask side by side. A queue forms only when the limit is full.
    const answer = wasRefused || this.queueOf(charge) ? undefined : store.take([charge])
    if (!answer && (isFinal(charge) || charge.maxWaitMs === 0 || this.isFull(charge))) return charge.allowed

    const queued: QueuedCall = {
      charge,
      store,
      onAnswer: undefined,
      refuse: () => call.interrupt?.(),
      queue: undefined,
      previous: undefined,
      next: undefined,
    }
    return new Promise((resolve) => {
      const end = (admitted: boolean): void => {
        queued.onAnswer = undefined
        queued.queue?.leave(queued)
        resolve(admitted)
      }
      queued.onAnswer = () => {
        stop()
        end(charge.allowed)
      }
      const stop = startWait(clock, charge.maxWaitMs, call, () => end(false))
      const answered = (): void => {
        // A cheaper call may have got past an earlier one, which now waits.
        if (charge.held && this.queueOf(charge)) {
          store.settle(charge, true)
          charge.allowed = false
        }
        if (isFinal(charge) || !queued.onAnswer || this.isFull(charge)) finish(queued)
        else this.join(queued, clock)
      }
      if (answer) answer.then(answered, answered)
      else answered()
    })
  }

  has(charge: RuleCharge): boolean {
    return this.queueOf(charge) !== undefined
  }

  /** A call of a rule with `fairBy` has been admitted. */
  hold(charge: RuleCharge, clock: Clock): void {
    if (!charge.common!.release) hold(this.fairQueueOf(charge, clock), charge)
  }

  /** A slot of this charge's key has been freed. */
  freed(charge: RuleCharge): void {
    const { common } = charge
    common?.release?.()
    if (common) common.release = undefined
    this.queueOf(charge)?.advance()
  }

  private queueOf({ quota, key }: RuleCharge): Queue | undefined {
    return this.queues.size === 0 ? undefined : this.queues.get(quota.id)?.get(key)
  }

  private fairQueueOf({ quota, key }: RuleCharge, clock: Clock): FairQueue<QueuedCall> {
    const name = key === '' ? quota.id : `${quota.id} ${key}`
    const clientOf = ({ charge }: QueuedCall): Client => charge.common?.client ?? NO_CLIENT
    return this.fairQueues.getOrInsertComputed(name, () => {
      const order: FairQueue<QueuedCall> = new FairQueue(clock, clientOf, () => {
        if (this.fairQueues.get(name) === order) this.fairQueues.delete(name)
      })
      return order
    })
  }

  /** In a fair queue, it first makes room by refusing a call of a client that has more waiting. */
  private isFull(charge: RuleCharge): boolean {
    const { definition } = charge.rule
    const maxQueue = Number(('maxQueue' in definition ? definition.maxQueue : undefined) ?? DEFAULT_MAX_QUEUE)
    const order = this.queueOf(charge)?.calls
    if (!order || order.size < maxQueue) return false
    const surplus = order instanceof FairQueue && order.surplusFor(charge.common?.client ?? NO_CLIENT)
    if (surplus) surplus.refuse()
    return !surplus
  }

  private join(queued: QueuedCall, clock: Clock): void {
    const queue = (queued.queue = this.queueOf(queued.charge) ?? this.open(queued.charge, clock))
    queue.calls.push(queued)
    if (queue.calls.first === queued) queue.advance()
  }

  private open(charge: RuleCharge, clock: Clock): Queue {
    const {
      quota: { id },
      key,
    } = charge
    const order = charge.common?.client ? this.fairQueueOf(charge, clock) : new Fifo<QueuedCall>()
    const byKey = this.queues.get(id) ?? new Map<string, Queue>()
    const queue = new Queue(order, this.inMemory ? undefined : clock, () => {
      if (byKey.get(key) === queue) byKey.delete(key)
      if (this.queues.get(id)?.size === 0) this.queues.delete(id)
    })
    this.queues.set(id, byKey.set(key, queue))
    return queue
  }
}
