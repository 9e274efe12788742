import { REQUESTS } from '../../algorithms/cost'
import { type NoticeListener, PeriodCall } from '../../algorithms/period-call'
import type { Quota } from '../../algorithms/quota'
import { show } from '../../config/options'
import { splitValues } from '../../keys/selector'
import type { ActiveFlowRule, QuotaEvent } from '../../rules/compile'
import type { CalendarFault } from '../../rules/rule-calendar'
import { type Clock, dateOf } from '../../time/clock'
import type { Call } from '../call'

const MAX_WARNINGS = 1_000

/** Hears of a notice, with the key as it is. */
export type QuotaListener = (rule: ActiveFlowRule, event: QuotaEvent) => void

/** Gives the charges of rules with a period their dates, and turns what stores note of them into events. */
export class PeriodCalls {
  private readonly warned = new Set<string>()
  /** The rule whose calendar is being read. */
  private rule: ActiveFlowRule | undefined

  constructor(
    private readonly clock: Clock,
    private readonly warn: (message: string) => void,
    private readonly listener: QuotaListener,
  ) {}

  /** @param value What the key was built from. Without it, nobody hears of a notice. */
  of(
    rule: ActiveFlowRule,
    quota: Quota,
    { calendar, plan }: Pick<Call, 'calendar' | 'plan'>,
    value?: string,
  ): PeriodCall {
    const date = dateOf(this.clock)
    this.rule = rule
    const bounds = rule.calendar!.boundsAt(date, calendar, this.onFault)
    return new PeriodCall(
      date,
      bounds,
      quota.notifyAt && value !== undefined ? this.announcer(rule, quota, plan, value) : undefined,
    )
  }

  /** A write-back may keep it for long, so it keeps nothing of the call. */
  private announcer(rule: ActiveFlowRule, quota: Quota, plan: string | undefined, value: string): NoticeListener {
    return (notices, used, limit, endsAt) => {
      const key = (rule.selector?.size ?? 0) > 1 ? splitValues(value) : value
      for (const share of quota.notifyAt!.filter((_, i) => notices & (1 << i))) {
        const event = {
          rule: rule.label,
          key,
          plan,
          unit: quota.unit ?? REQUESTS,
          share,
          used,
          limit,
          resetsAt: new Date(endsAt),
        }
        // A store is in the middle of a decision.
        queueMicrotask(() => this.listener(rule, event))
      }
    }
  }

  private readonly onFault: CalendarFault = (name, message) => {
    const { warned } = this
    const { label } = this.rule!
    if (warned.size >= MAX_WARNINGS || warned.size === warned.add(`${name} ${label}`).size) return
    this.warn(
      `the rule ${show(label)} was given an invalid ${name}, and uses its own instead: ${message()}. [WARN_SPILLWAY_INVALID_CALENDAR]`,
    )
  }
}
