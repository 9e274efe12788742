import type { ActiveRule } from '@spillway/core'
import { planOf } from '@spillway/core/internal'
import type { LogContents } from '../logs/log-contents'
import type { LoggedRequest } from '../logs/logged-request'
import { describeRule, type RuleFile } from '../rule-file'
import type { ReplayClock } from './replay-clock'
import { type Answer, ReplayServer, type ServerOptions } from './replay-server'
import type { RuleReport, RuleSetReport } from './report'
import { caveatsOf, type Timing, whyNeverMatched, whyNotReplayed } from './rule-needs'
import { type RuleTally, TallySlot } from './tally-slot'
import type { Timeline } from './timeline'

/** What the replays of all rule files on one log share. */
export interface ReplayContext extends Omit<ServerOptions, 'applies' | keyof Timing>, Timing {
  readonly log: LogContents
  readonly clock: ReplayClock
  readonly timeline: Timeline
}

/** Sends requests through the rules of one file, and reports the results. */
export class RuleSetReplay {
  private readonly server: ReplayServer
  private readonly slot: TallySlot
  private readonly reasonsLeftOut = new Map<ActiveRule, string | undefined>()
  private admitted = 0
  private refused = 0
  private failed = 0
  private readonly refusedOverTime: number[]

  constructor(
    private readonly file: RuleFile,
    private readonly context: ReplayContext,
  ) {
    const { clock, timeline } = context
    this.slot = new TallySlot(timeline, clock.originMs)
    this.refusedOverTime = timeline.newCounts()
    const applies = (rule: ActiveRule): boolean => this.whyLeftOut(rule) === undefined
    this.server = new ReplayServer(file.rules, clock, this.slot, { ...context, applies })
  }

  send(request: LoggedRequest): Answer | Promise<Answer> {
    const answer = this.server.send(request)
    return typeof answer === 'string' ? this.count(answer) : answer.then((late) => this.count(late))
  }

  report(): RuleSetReport {
    const { admitted, refused, failed, refusedOverTime } = this
    const { dryRunRefused, tallies } = this.slot
    const rules = Array.from(tallies.values(), (tally) => this.reportOf(tally))
    return { file: this.file.path, admitted, refused, failed, dryRunRefused, rules, refusedOverTime }
  }

  private count(answer: Answer): Answer {
    if (answer === 'admitted') this.admitted++
    else if (answer === 'failed') this.failed++
    else {
      this.refused++
      this.context.timeline.count(this.refusedOverTime, this.context.clock.date())
    }
    return answer
  }

  private whyLeftOut(rule: ActiveRule): string | undefined {
    const { log, routes } = this.context
    return this.reasonsLeftOut.getOrInsertComputed(rule, () => whyNotReplayed(rule, log, routes !== undefined))
  }

  private reportOf({ rule, matched, clients, firstRefusalMs, lastRefusalMs, refusedOverTime }: RuleTally): RuleReport {
    const { label: name, kind, dryRun } = rule
    const summary = { name, kind, plan: planOf(rule), dryRun, description: describeRule(rule) }
    const notReplayed = this.whyLeftOut(rule) ?? (matched === 0 ? whyNeverMatched(rule) : undefined)
    if (notReplayed)
      return { ...summary, notReplayed, matched: null, refused: null, clientsRefused: null, topClients: [] }
    return {
      ...summary,
      matched,
      refused: clients.total,
      clientsRefused: clients.clients,
      approximate: clients.isApproximate || undefined,
      topClients: clients.top(),
      firstRefusal: refusedOverTime && new Date(firstRefusalMs).toISOString(),
      lastRefusal: refusedOverTime && new Date(lastRefusalMs).toISOString(),
      refusedOverTime: refusedOverTime ?? [],
      caveats: caveatsOf(rule, this.context.log, this.context),
    }
  }
}
