import type { Clock } from '@spillway/core'
import { systemClock } from '@spillway/core/internal'
import * as v from 'valibot'
import type { Health } from '../api-types'
import { HttpError } from '../http-error'
import {
  type Answer,
  ANSWERS,
  type Command,
  type Question,
  type Reply,
  type Report,
  SILENCE_MS,
  type Status,
} from '../protocol'
import type { Traffic } from './traffic'

/** The connection to an instance: a socket, or a call in this process. */
export interface Channel {
  send(command: Command): void
  drop(): void
}

const ANSWER_DEADLINE_MS = 3_000
const LATE_AFTER_MS = 3_500
const MAX_SPAN_SECONDS = 30

/** What the dashboard knows of one process. */
export class Instance {
  status: Status | undefined
  seenAt: number
  /** The last second that it has reported. */
  reported = 0
  private channel: Channel | undefined
  /** The last second that it was asked to report. */
  private asked = 0
  private missedTicks = 0
  private lastQuestion = 0
  /** How many answers may still come. A question that has timed out counts, since its answer may come late. */
  private pendingAnswers = 0
  private readonly waiting = new Map<number, (reply: Exclude<Reply, Report> | undefined) => void>()

  constructor(
    readonly id: string,
    readonly name: string,
    readonly traffic: Traffic,
    private readonly appTraffic: Traffic,
    private readonly clock: Clock,
  ) {
    this.seenAt = clock.now()
  }

  get connected(): boolean {
    return this.channel !== undefined
  }

  get health(): Health {
    if (!this.channel) return 'gone'
    if (this.clock.now() - this.seenAt > LATE_AFTER_MS) return 'late'
    return this.status?.store === 'down' || this.status?.sources.some(({ rejected }) => rejected)
      ? 'degraded'
      : 'healthy'
  }

  /** The versions of all its sources, joined. */
  get rulesVersion(): string | undefined {
    return this.status?.sources.flatMap(({ version }) => version ?? []).join('+') || undefined
  }

  /** Undefined if it does not follow a source, or has yet to report. */
  source(name: string): Status['sources'][number] | undefined {
    return this.status?.sources.findLast((source) => source.name === name)
  }

  /** Whether it follows a source, as far as is known. */
  mayFollow(name: string): boolean {
    return !this.status || this.source(name) !== undefined
  }

  /** @param second The last second that has ended. */
  attach(channel: Channel, second: number): void {
    this.drop()
    this.channel = channel
    this.reported = this.asked = second
    this.missedTicks = this.pendingAnswers = 0
    this.seenAt = this.clock.now()
  }

  /** Does nothing if it has since come back on another channel. */
  detach(channel: Channel): void {
    if (this.channel !== channel) return
    this.channel = undefined
    for (const settle of this.waiting.values()) settle(undefined)
  }

  drop(): void {
    const { channel } = this
    if (!channel) return
    this.detach(channel)
    channel.drop()
  }

  /** Silence is counted in ticks, so that a stall of this process does not disconnect instances. */
  tick(second: number): void {
    if (++this.missedTicks * 1_000 > SILENCE_MS) this.drop()
    this.asked = second
    this.send({ type: 'tick', second })
  }

  send(command: Command): void {
    this.channel?.send(command)
  }

  receive(reply: Reply): void {
    const isAskedFor =
      reply.type === 'report' ? reply.second > this.reported && reply.second <= this.asked : this.pendingAnswers-- > 0
    if (!isAskedFor) this.drop()
    else if (reply.type === 'report') this.record(reply)
    else this.waiting.get(reply.id)?.(reply)
  }

  async ask<Topic extends Question['topic']>(question: Question & { readonly topic: Topic }): Promise<Answer<Topic>> {
    const id = ++this.lastQuestion
    const reply = await new Promise<Exclude<Reply, Report> | undefined>((resolve) => {
      const cancel = systemClock.schedule(ANSWER_DEADLINE_MS, () => this.waiting.get(id)?.(undefined))
      this.waiting.set(id, (outcome) => {
        cancel()
        this.waiting.delete(id)
        resolve(outcome)
      })
      this.pendingAnswers++
      this.send({ type: 'ask', id, question })
    })
    if (!reply) throw new HttpError(504, `${this.name} did not answer.`)
    if (reply.type === 'failure') throw new HttpError(reply.badQuestion ? 422 : 502, `${this.name}: ${reply.message}`)
    const answer = v.safeParse(ANSWERS[question.topic], reply.value, { abortEarly: true })
    if (!answer.success) throw new HttpError(502, `${this.name} gave an answer that cannot be read.`)
    return answer.output
  }

  private record(report: Report): void {
    const span = { first: Math.max(this.reported, report.second - MAX_SPAN_SECONDS) + 1, last: report.second }
    const refusals = report.refusals.map((refusal) => ({ ...refusal, at: Date.now(), instance: this.name }))
    this.traffic.add(span, report, refusals)
    this.traffic.closeSecond()
    this.appTraffic.add(span, report, refusals)
    this.status = report.status
    this.reported = report.second
    this.missedTicks = 0
    this.seenAt = this.clock.now()
  }
}
