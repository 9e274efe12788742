import { loadavg } from 'node:os'
import { type Client, FairCredits, reserveOf } from '../../algorithms/fair-credits'
import type { ActiveSystemRule } from '../../rules/compile'
import { msOr } from '../../time/duration'
import { RollingSum } from '../../stats/rolling-sum'
import { CpuMeter } from '../../stats/vitals'
import type { Clock } from '../../time/clock'
import type { Call } from '../call'
import type { Verdict } from '../slot'
import { LoadShedder } from './load-shedder'

/** Overload has no known end, so a refusal suggests this wait. */
const RETRY_AFTER_MS = 1_000
/** For this long after a priority call, ordinary ones leave a part of `maxRate` and `maxConcurrency` free. */
const PRIORITY_MEMORY_MS = 10_000
/** Priority calls bear this many times `maxResponseTime`. */
const PRIORITY_PATIENCE = 2
/** The delay that counts as beyond capacity, for a rule with `maxCpu` or `maxLoad` and no `maxEventLoopDelay`. */
const STRAINED_DELAY_MS = 20
const STRAIN_SAMPLE_MS = 250

/** The thresholds of one `system` rule, and the figures that they are compared with. */
export class SystemGuard {
  private maxRate = Infinity
  private maxConcurrency = Infinity
  private maxResponseTimeMs = Infinity
  private maxCpu = Infinity
  private maxLoad = Infinity

  private inFlight = 0
  private readonly admitted = new RollingSum(1_000)
  private readonly responseTimes = new RollingSum(1_000)
  private readonly credits = new FairCredits()
  private prioritySeenAt = -Infinity
  private shedder: LoadShedder | undefined
  private cpu: CpuMeter | undefined
  private strained = false
  private strainReadAt: number

  constructor(
    public rule: ActiveSystemRule,
    private readonly clock: Clock,
  ) {
    this.strainReadAt = clock.now()
    this.follow(rule)
  }

  /** Takes up a new version of the rule, and keeps the figures. */
  follow(rule: ActiveSystemRule): void {
    const { maxRate, maxConcurrency, maxResponseTime, maxEventLoopDelay, maxCpu, maxLoad } = rule.definition
    this.rule = rule
    this.maxRate = Number(maxRate ?? Infinity)
    this.maxConcurrency = Number(maxConcurrency ?? Infinity)
    this.maxResponseTimeMs = msOr(maxResponseTime, Infinity)
    this.maxCpu = Number(maxCpu ?? Infinity)
    this.maxLoad = Number(maxLoad ?? Infinity)
    if (maxCpu !== undefined) this.cpu ??= new CpuMeter()
    if ((maxEventLoopDelay ?? maxCpu ?? maxLoad) === undefined) {
      this.close()
    } else {
      const maxDelayMs = msOr(maxEventLoopDelay, STRAINED_DELAY_MS)
      ;(this.shedder ??= new LoadShedder(this.clock, maxDelayMs)).maxDelayMs = maxDelayMs
    }
  }

  /** Whether a call is within the thresholds on rate, concurrency and response time. It changes no count. */
  hasRoom(call: Call): boolean {
    const { admitted, responseTimes } = this
    const { now, cost } = call
    const client = this.clientOf(call)
    const priority = this.goesFirst(call, client)
    if (call.priority) this.prioritySeenAt = now
    const isContended = client !== undefined && this.credits.isContended(client, now)
    const reserving = !priority && (isContended || now < this.prioritySeenAt + PRIORITY_MEMORY_MS)
    const room = (max: number): number => (reserving ? max - reserveOf(max) : max)
    admitted.expire(now)
    responseTimes.expire(now)
    if (admitted.sum + cost > room(this.maxRate) || this.inFlight + 1 > room(this.maxConcurrency)) return false
    const meanMs = responseTimes.count === 0 ? 0 : responseTimes.sum / responseTimes.count
    return meanMs <= this.maxResponseTimeMs * (priority ? PRIORITY_PATIENCE : 1)
  }

  /** Whether the process can take on a call's work. */
  hasCapacity(call: Call): boolean | Promise<boolean> {
    if (!this.shedder) return true
    const { now, request } = call
    const priority = this.goesFirst(call, this.clientOf(call))
    const admitted = this.shedder.admits(now, priority, request?.opensConnection?.() ?? false)
    if (admitted === true) return true
    if (this.rule.definition.maxEventLoopDelay === undefined && !this.isStrained(now)) return true
    // A dry run holds nothing back, so it cannot wait to learn how long the queue is.
    return this.rule.dryRun ? admitted !== false : admitted
  }

  /** Has the rule object to a call. */
  object(call: Call): Verdict {
    return call.object(this.rule, RETRY_AFTER_MS, this.clientOf(call)?.key)
  }

  /** A call has passed the check. It ends in `release` or `exit`. */
  pass(call: Call): void {
    const client = this.clientOf(call)
    if (client) this.credits.admit(client)
    this.shedder?.begin()
  }

  release({ now }: Call): void {
    this.shedder?.finish(now)
  }

  start({ now, cost }: Call): void {
    this.inFlight++
    if (this.maxRate !== Infinity) this.admitted.add(cost, now)
  }

  exit(call: Call): void {
    const { now } = call
    this.inFlight--
    this.shedder?.finish(now)
    if (this.maxResponseTimeMs !== Infinity && call.ran) this.responseTimes.add(call.responseTimeMs(now), now)
  }

  close(): void {
    this.shedder?.close()
    this.shedder = undefined
  }

  private clientOf(call: Call): Client | undefined {
    return this.rule.clients?.of(call, undefined)
  }

  /** A client that is below its share is shed last, as a priority call is. */
  private goesFirst({ priority }: Call, client: Client | undefined): boolean {
    return priority || (client !== undefined && this.credits.hasCredit(client))
  }

  private isStrained(now: number): boolean {
    if (now >= this.strainReadAt + STRAIN_SAMPLE_MS) {
      this.strainReadAt = now
      this.strained = (this.cpu?.read() ?? 0) > this.maxCpu || loadavg()[0]! > this.maxLoad
    }
    return this.strained
  }
}
