import { setMaxListeners } from 'node:events'
import { type Decision, isTighter } from '../algorithms/charge'
import type { Cost } from '../algorithms/cost'
import type { CallContext } from '../engine/call-context'
import type { Spillway } from '../engine/spillway'
import { type Block, retryAfterSeconds } from '../slots/block'
import type { RuleCharge } from '../slots/call'
import type { RequestRecord } from '../stats/request-record'
import type { Cancel } from '../time/clock'
import { HANG_UP_GRACE_MS, HUNG_UP, isHangUpError } from './hang-up'
import { correctQuotaHeaders, type HeaderOptions, type Told, writeQuotaHeaders } from './quota-headers'
import type { Ending, HttpAdapter, RequestAdapter, RequestListener } from './request-adapter'

/** What a request's state needs of a handler that has decided on it. */
export interface Decider extends HeaderOptions {
  readonly spillway: Spillway
  /** Whether `onBlocked` may let a request that it has refused go on. */
  readonly mayWaive: boolean
  /** Ends a call whose request was answered with its client still there. */
  exit(state: RequestState, call: CallContext, error: unknown, status: number): void
}

/** A decision on a request. They are linked, because an array takes room for seventeen at its first push. */
interface Decided {
  readonly by: Decider
  readonly call: CallContext
  readonly previous: Decided | undefined
}

/** Stands for the error of a request that ended in a 5xx, or broke off. */
const SERVER_ERROR = new Error('The response had a 5xx status, or was cut short')

/**
 * All that is known of one request, shared by every `protect`, limiter and stage that it meets: their decisions, its one
 * outcome, its waits and its end. An adapter makes one for each request, and keeps it where its next middleware finds it.
 */
export class RequestState<Adapter extends RequestAdapter = RequestAdapter> implements RequestListener {
  /** Whether its adapter is reporting on it, which it does only if something depends on how it ends. */
  watched = false
  /** The signal that its waits have used, if it has had to wait. */
  waitSignal: AbortSignal | undefined = undefined
  /** For a framework that is built on another: gives the argument that its callbacks get after the other's. */
  lastArgument: (() => unknown) | undefined = undefined
  private told: Told | undefined = undefined
  private latest: Decided | undefined = undefined
  /** The limiters that have admitted it, and need hear of nothing but its true cost. */
  private passed: Decided | undefined = undefined
  private refusal: Block | undefined = undefined
  private decision: Decision | undefined = undefined
  private hungUp = false
  private error: unknown = undefined
  private waits: AbortController | undefined = undefined
  private cancelGrace: Cancel | undefined = undefined
  private endListeners: Set<(state: RequestState) => void> | undefined = undefined

  /** @param parent For a message within an HTTP request: that request, whose response gets its headers. */
  constructor(
    readonly adapter: Adapter,
    private readonly parent?: RequestState,
  ) {}

  /** Calls a function of the user's. */
  invoke<T>(callback: (...args: never[]) => T): T {
    const { adapter, lastArgument } = this
    if (!lastArgument) return adapter.invoke(callback)
    return adapter.invoke((...args) => callback(...args, lastArgument() as never))
  }

  /** Whether any call has admitted it, and is yet to hear how it ended. */
  get open(): boolean {
    let each = this.latest
    while (each && !each.call.running) each = each.previous
    return each !== undefined
  }

  /** Whether it has got past a handler or, without one, past any `protect` on an engine. */
  hasPassed(spillway: Spillway, handler?: Decider): boolean {
    for (let each = this.passed; each; each = each.previous) if (each.by === handler) return true
    for (let each = this.latest; each; each = each.previous) {
      const same = handler ? each.by === handler : each.by.spillway === spillway && each.call.inbound
      if (same && !each.call.cancelled && (!each.call.blocked || each.call.blocked !== this.refusal)) return true
    }
    return false
  }

  /** Where an engine that it has met counts it. */
  recordOn(spillway: Spillway): RequestRecord | undefined {
    let each = this.latest
    while (each && each.by.spillway !== spillway) each = each.previous
    return each?.call.record
  }

  /** Takes note of a decision, and tells the client of it. */
  add(by: Decider, call: CallContext): void {
    const { blocked } = call
    if (call.record || call.needsExit) this.latest = { by, call, previous: this.latest }
    else if (!blocked) this.passed = { by, call, previous: this.passed }
    if (blocked) this.refuse(blocked, by)
    else if (call.needsExit) this.watch()
    const owner = this.parent ?? this
    const { adapter } = owner
    if (adapter.kind !== 'http') return
    try {
      owner.writeHeaders(adapter, by, call)
    } catch (error) {
      // Something else, such as a timeout, may have answered already. It is cheaper to find that out afterwards.
      if (!adapter.headersSent()) throw error
    }
  }

  /** Runs a function so that the calls which it makes are nested under the latest decision. */
  within<T>(fn: () => T): T {
    return this.latest ? this.latest.call.within(fn) : fn()
  }

  /** Gives its true cost to all that have admitted it. Never rejects. */
  async settle(cost: Cost): Promise<void> {
    const calls: CallContext[] = []
    for (const first of [this.latest, this.passed])
      for (let each = first; each; each = each.previous) calls.push(each.call)
    await calls[0]?.path.chain.settle(calls, cost)
  }

  /** Lets a refused request go on after all, as `onBlocked` may. The refusal then counts as a dry run's. */
  waiveRefusal(): void {
    const { refusal } = this
    if (!refusal) return
    this.refusal = undefined
    this.resume()
    for (const [record, now] of this.records()) record.noteDryRun(now, refusal)
  }

  /** Hands back what it has been charged, by one handler or by all, and corrects the headers that told its client otherwise. */
  handBack(only?: Decider): void {
    const { adapter, told } = this.parent ?? this
    const held: RuleCharge[] = []
    for (let each = this.latest; each; each = each.previous) {
      if (only && each.by !== only) continue
      if (each.call.running) held.push(...each.call.charges.filter((charge) => charge.held))
      each.call.cancel()
    }
    if (held.length > 0 && adapter.kind === 'http' && !adapter.headersSent()) correctQuotaHeaders(adapter, told, held)
  }

  /** Aborts when nobody is left to wait for. */
  signal(): AbortSignal | undefined {
    const { adapter } = this
    if (adapter.kind === 'message') return (this.waitSignal ??= adapter.signal())
    if (!this.waits) {
      setMaxListeners(0, (this.waitSignal = (this.waits = new AbortController()).signal))
      if (this.hungUp) this.waits.abort(HUNG_UP)
      else this.watch()
    }
    return this.waitSignal
  }

  /** It waits for a decision, or has been refused. Neither is response time of the calls that have admitted it. */
  pause(): void {
    for (let each = this.latest; each; each = each.previous) each.call.pause(each.by.spillway.clock.now())
  }

  resume(): void {
    for (let each = this.latest; each; each = each.previous) each.call.resume(each.by.spillway.clock.now())
  }

  afterEnd(listener: (state: RequestState) => void): void {
    ;(this.endListeners ??= new Set()).add(listener)
    this.watch()
  }

  respond(): void {
    this.pause()
    for (let each = this.latest; each; each = each.previous) each.call.responded = !this.refusal
    for (const [record, now] of this.records()) record.answer(now, this.refusal)
  }

  upgrade(closed: Promise<void>): void {
    for (let each = this.latest; each; each = each.previous) each.call.holdsSlotsUntil = closed
    this.end('answered')
  }

  hangUp(): void {
    this.hungUp = true
    this.waits?.abort(HUNG_UP)
    this.startGrace()
  }

  noteError(error: unknown): void {
    this.error = error
  }

  /** Its client left while it waited, so it never ran and got no answer. It keeps what it has been charged. */
  drop(): void {
    for (let each = this.latest; each; each = each.previous) {
      each.call.ran = false
      each.call.exit(undefined, 'unknown')
      each.call.record?.end(each.by.spillway.clock.now())
    }
    this.cancelGrace?.()
  }

  end(ending: Ending): void {
    const { adapter, refusal, hungUp } = this
    this.watched = false
    this.cancelGrace?.()
    const status = ending === 'broken' ? 500 : adapter.status()
    const excused = hungUp && isHangUpError(this.error)
    const error = status >= 500 && !refusal && !excused ? SERVER_ERROR : undefined
    for (let each = this.latest; each; each = each.previous) {
      const { by, call } = each
      const { record, running } = call
      // The first call on an engine has run for longest, so it gives the request's response time.
      if (record?.placed && !hasRecord(each.previous, record)) {
        const now = by.spillway.clock.now()
        record.answer(now, refusal)
        const responseTimeMs = refusal || call.cancelled ? undefined : call.responseTimeMs(now)
        const errored = error !== undefined
        record.end(now, responseTimeMs, errored)
        if (responseTimeMs !== undefined)
          by.spillway.registry.runtime.events.completed(record.resource, responseTimeMs, errored)
      }
      if (!running || call.ending) continue
      call.ending = true
      call.ran = !refusal
      call.finished = !excused && (ending !== 'abandoned' || call.responded)
      if (hungUp || ending === 'abandoned') call.exit(error, 'unknown')
      else by.exit(this, call, error, status)
    }
    this.waits?.abort(HUNG_UP)
    if (this.endListeners) for (const listener of this.endListeners) listener(this)
  }

  private refuse(block: Block, by: Decider): void {
    this.refusal = block
    if (by.mayWaive) {
      this.pause()
      if (this.latest) this.watch()
      return
    }
    for (let each = this.latest; each; each = each.previous) {
      const { call } = each
      const now = call.blocked === block ? call.now : each.by.spillway.clock.now()
      call.pause(now)
      call.record?.answer(now, block)
      call.record?.end(now)
    }
  }

  private watch(): void {
    if (this.hungUp) this.startGrace()
    if (this.watched || this.adapter.kind !== 'http') return
    this.watched = true
    this.adapter.watch(this)
  }

  private startGrace(): void {
    const abandon = (): void => this.end('abandoned')
    this.cancelGrace?.()
    this.cancelGrace = this.latest?.by.spillway.clock.schedule(HANG_UP_GRACE_MS, abandon, { background: true })
  }

  /** Its record on each engine, with that engine's time. */
  private records(): Map<RequestRecord, number> {
    const records = new Map<RequestRecord, number>()
    for (let each = this.latest; each; each = each.previous) {
      if (each.call.record) records.set(each.call.record, each.by.spillway.clock.now())
    }
    return records
  }

  private writeHeaders(adapter: HttpAdapter, by: Decider, call: CallContext): void {
    // After another kind of refusal the charges have been handed back, so their answers no longer hold.
    const decision = (!call.blocked || call.blocked.kind === 'rate') && call.decision
    if (decision) {
      const earlier = this.decision
      if (!earlier || isTighter(decision, earlier)) adapter.setDecision((this.decision = decision))
      this.told = writeQuotaHeaders(adapter, by, call.charges, this.told)
    }
    const seconds = call.blocked && retryAfterSeconds(call.blocked)
    if (seconds) adapter.setHeader('Retry-After', `${seconds}`)
  }
}

function hasRecord(from: Decided | undefined, record: RequestRecord): boolean {
  while (from && from.call.record !== record) from = from.previous
  return from !== undefined
}
