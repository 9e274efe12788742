import { type CallTreeNode, ConfigError, type RulesEvent, type RuleSource, type Spillway } from '@spillway/core'
import {
  type Cancel,
  rememberPlans,
  rulesCovering,
  rulesOfSources,
  valuesOfShownKey,
  VitalsMonitor,
} from '@spillway/core/internal'
import {
  type Answer,
  DIRECT_SOURCE,
  MAX_LISTED,
  type Command,
  type Question,
  type Reply,
  type Report,
} from '../protocol'
import { act, explain } from './clients'
import { DirectSource } from './direct-source'
import { Meter } from './meter'
import { preview } from './preview'
import { RefusalSampler } from './refusal-sampler'
import { statusOf } from './status'

/** The call tree slows every promise, so it is built only for this long after someone last asked for it. */
const CALL_TREE_LEASE_MS = 5_000

function flatten(nodes: readonly CallTreeNode[], depth = 0): Answer<'call-tree'> {
  return nodes.flatMap(({ children, ...node }) => [{ depth, ...node }, ...flatten(children, depth + 1)])
}

/** Runs a dashboard's commands on an engine, over any transport. */
export class Agent {
  private readonly source: DirectSource
  private readonly meter = new Meter()
  private readonly refusals: RefusalSampler
  private readonly vitals = new VitalsMonitor()
  private readonly rejectedSources = new Set<string | undefined>()
  private unwatchCallTree: (() => void) | undefined
  private cancelLease: Cancel | undefined

  /** @param onClose Called when the engine closes. */
  constructor(
    private readonly spillway: Spillway,
    onClose: () => void,
  ) {
    this.source = new DirectSource(spillway, onClose)
    this.refusals = new RefusalSampler(spillway)
    spillway.on('rules', this.noteRules)
    rememberPlans(spillway)
  }

  /** Makes the next report start from now. */
  start(): void {
    this.report(0)
  }

  async handle(command: Command): Promise<Reply | undefined> {
    switch (command.type) {
      case 'tick':
        return this.report(command.second)
      case 'rules':
        await this.source.apply(command.set)
        return undefined
      case 'ask':
        return this.answer(command.question).then(
          (value) => ({ type: 'answer', id: command.id, value }),
          (error: Error) => ({
            type: 'failure',
            id: command.id,
            message: error.message,
            badQuestion: error instanceof RangeError || error instanceof ConfigError,
          }),
        )
    }
  }

  /** The rules that it was sent stay in force. */
  close(): void {
    this.spillway.off('rules', this.noteRules)
    this.refusals.stop()
    this.vitals.close()
    this.endCallTree()
  }

  private report(second: number): Report {
    const snapshot = this.spillway.snapshot({ seconds: 0 })
    const { eventLoopDelayMs, cpu } = this.vitals.read()
    const sources = Array.from(rulesOfSources(this.spillway), ([{ name }, set]) => ({
      name,
      version: set?.version,
      rejected: this.rejectedSources.has(name),
    }))
    return {
      type: 'report',
      second,
      rows: this.meter.read(snapshot.resources),
      refusals: this.refusals.take(),
      status: { ...statusOf(snapshot), eventLoopDelayMs, cpu, sources: sources.slice(0, MAX_LISTED) },
    }
  }

  private sourceNamed(name: string): RuleSource | undefined {
    return name === DIRECT_SOURCE ? this.source : this.spillway.sources().findLast((source) => source.name === name)
  }

  private async answer(question: Question): Promise<unknown> {
    const { spillway } = this
    switch (question.topic) {
      case 'in-force':
        return spillway.rules()
      case 'held':
        return rulesOfSources(spillway).get(this.sourceNamed(question.source)!) ?? null
      case 'preview': {
        const source = this.sourceNamed(question.source)
        if (!source) throw new Error(`it does not follow ${question.source}`)
        return preview(spillway, source, question)
      }
      case 'covering':
        return rulesCovering(spillway, question.resource, question.inbound)
      case 'call-tree':
        this.unwatchCallTree ??= spillway.watchCallTree()
        this.cancelLease?.()
        this.cancelLease = spillway.clock.schedule(CALL_TREE_LEASE_MS, () => this.endCallTree(), { background: true })
        return flatten(spillway.snapshot({ seconds: 0 }).callTree)
      case 'values':
        return valuesOfShownKey(spillway, question.rule, question.shown)
      case 'explain':
        return explain(spillway, question.client)
      case 'act':
        await act(spillway, question.action)
        return null
    }
  }

  private endCallTree(): void {
    this.cancelLease?.()
    this.unwatchCallTree?.()
    this.unwatchCallTree = undefined
  }

  /** Only the source's name is passed on. The error may quote a secret, and is in the instance's own log. */
  private readonly noteRules = ({ status, source }: RulesEvent): void => {
    if (status === 'rejected') this.rejectedSources.add(source)
    else this.rejectedSources.delete(source)
  }
}
