import { Fifo, type Linked } from '../../algorithms/fifo'
import { type Cancel, systemClock } from '../../time/clock'
import type { Client } from './backend'

/** Talks to the database. `progress` starts the deadline again. */
export type Exchange<T> = (progress: () => void) => Promise<T>

interface Request extends Linked<Request> {
  readonly weight: number
  readonly shard: string
  readonly exchange: Exchange<unknown>
  readonly resolve: (value: unknown) => void
  readonly reject: (error: unknown) => void
  /** When it was queued or, after that, sent. In active time. */
  since: number
}

const TICK_MS = 10
/** Of a longer gap between two ticks, the rest is this process's fault and not the database's. */
const MAX_GAP_MS = 20
/** How long a request waits unsent: for a first connection, or behind others that are being answered. */
const MAX_QUEUED_MS = 1_000
/** A burst is fed to the database this many rows at a time, so that its own length does not time it out. */
const MAX_WEIGHT_IN_FLIGHT = 1_024

const timeouts = new WeakSet<object>()

/** Whether a request failed only because a connected database was slow. */
export function isTimeout(error: unknown): boolean {
  return timeouts.has(error as object)
}

/**
 * Puts a deadline on requests, and hands them only to a client that is ready, so that none enters its offline queue.
 * Deadlines run in active time, which leaves out stalls of the event loop. One timer serves all.
 */
export class RequestQueue {
  private readonly waiting = new Fifo<Request>()
  private readonly sent = new Fifo<Request>()
  private weightInFlight = 0
  private activeMs = 0
  private tickedAt = 0
  private cancelTick: Cancel | undefined

  constructor(
    private readonly client: Client,
    private readonly timeoutMs: number,
  ) {}

  /**
   * @param weight The number of rows in it.
   * @param shard When a request is late, those of its shard that have not been sent are given up with it.
   */
  request<T>(exchange: Exchange<T>, weight = 1, shard = ''): Promise<T> {
    return new Promise<unknown>((resolve, reject) => {
      if (!this.cancelTick) this.scheduleTick(TICK_MS)
      const since = this.now()
      this.waiting.push({ weight, shard, exchange, resolve, reject, since, previous: undefined, next: undefined })
      this.pump()
    }) as Promise<T>
  }

  /** Rejects the requests that have not been sent: those of one shard, or all. */
  dropWaiting(error: unknown, shard?: string): void {
    for (let request = this.waiting.first, next; request; request = next) {
      next = request.next
      if ((shard ?? request.shard) !== request.shard) continue
      this.waiting.remove(request)
      request.reject(error)
    }
  }

  private unavailable(message: string): Error {
    const { delay, errorCode } = this.client
    return Object.assign(new Error(delay ? `${message}: ${delay}` : message), { code: errorCode })
  }

  private timeout(message: string): Error {
    const error = this.unavailable(message)
    timeouts.add(error)
    return error
  }

  private now(): number {
    return this.activeMs + Math.min(systemClock.now() - this.tickedAt, MAX_GAP_MS)
  }

  private pump(): void {
    while (this.waiting.first && this.weightInFlight < MAX_WEIGHT_IN_FLIGHT) {
      const { state, name } = this.client
      if (state === 'lazy') this.client.wake()
      if (state === 'closed') this.dropWaiting(this.unavailable(`The ${name} client is closed`))
      if (state !== 'ready') return
      this.send(this.waiting.first)
    }
  }

  private send(request: Request): void {
    this.waiting.remove(request)
    this.sent.push(request)
    this.weightInFlight += request.weight
    request.since = this.now()
    const progress = (): void => {
      if (!this.sent.remove(request)) return
      this.sent.push(request)
      request.since = this.now()
    }
    request.exchange(progress).then(
      (value) => this.finish(request, request.resolve, value),
      (error) => this.finish(request, request.reject, error),
    )
  }

  private finish(request: Request, settle: (outcome: unknown) => void, outcome: unknown): void {
    if (!this.sent.remove(request)) return
    this.weightInFlight -= request.weight
    settle(outcome)
    this.pump()
  }

  private scheduleTick(delayMs: number): void {
    this.tickedAt = systemClock.now()
    // Timers run before sockets are read, so an answer that has arrived gets its turn first.
    this.cancelTick = systemClock.schedule(delayMs, () => setImmediate(() => this.tick()))
  }

  private tick(): void {
    const now = this.now()
    const { timeoutMs, waiting, sent } = this
    const { state, name } = this.client
    const maxQueuedMs = state === 'lost' ? timeoutMs : Math.max(timeoutMs, MAX_QUEUED_MS)
    if (waiting.first && now >= waiting.first.since + maxQueuedMs) {
      const trouble = state === 'ready' ? `${name} did not catch up` : `The ${name} client did not connect`
      this.dropWaiting(this.unavailable(`${trouble} within ${maxQueuedMs} ms`))
    }
    for (let request = sent.first; request && now >= request.since + timeoutMs; request = sent.first) {
      const error = this.timeout(`${name} did not answer within ${timeoutMs} ms`)
      this.dropWaiting(error, request.shard)
      this.finish(request, request.reject, error)
    }
    this.pump()

    this.activeMs = now
    this.cancelTick = undefined
    if (sent.first) this.scheduleTick(Math.min(TICK_MS, sent.first.since + timeoutMs - now))
    else if (waiting.first) this.scheduleTick(TICK_MS)
  }
}
