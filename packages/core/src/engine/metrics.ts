import type { Histogram } from '../stats/histogram'
import type { BreakerState, ResourceFigures, Snapshot } from '../stats/snapshot'
import type { RulesEvent } from './events'
import type { Spillway } from './spillway'

/** What tells the series of a metric apart. Callers and keys are left out, because clients choose them. */
export type MetricLabels = { readonly [Name in 'resource' | 'rule' | 'version']?: string }

/** The present value of one series. */
export interface Sample {
  readonly labels: MetricLabels
  readonly value: number
}

/** The times that one series of a histogram has counted. */
export interface Distribution {
  readonly labels: MetricLabels
  readonly count: number
  readonly sumMs: number
  readonly histogram: Histogram
}

/** What an exporter reads of an engine. */
export interface EngineReading extends Snapshot {
  /** Rule sets that were rejected since the exporter began to watch. */
  readonly rulesRejected: number
}

interface Described {
  /** Each system has naming conventions of its own. */
  readonly names: { readonly prometheus: string; readonly openTelemetry: string }
  /** In UCUM, where braces say what is counted. */
  readonly unit: string
  readonly help: string
  /** How series are combined. Amounts are summed, and states are not. */
  readonly aggregator: 'sum' | 'min' | 'max'
}

/** A metric with one number for each series. */
export interface ScalarMetric extends Described {
  readonly type: 'counter' | 'gauge'
  readonly samples: (reading: EngineReading) => Sample[]
}

/** A metric of response times. */
export interface HistogramMetric extends Described {
  readonly type: 'histogram'
  readonly boundsMs: readonly number[]
  readonly distributions: (reading: EngineReading) => Distribution[]
}

/** A metric, and how to read it from an engine. */
export type Metric = ScalarMetric | HistogramMetric

const COUNTER = { type: 'counter', aggregator: 'sum' } as const
const AMOUNT = { type: 'gauge', aggregator: 'sum' } as const
const BREAKER_STATES: Readonly<Record<BreakerState, number>> = { closed: 0, 'half-open': 1, open: 2 }

function byResource(valueOf: (figures: ResourceFigures) => number): ScalarMetric['samples'] {
  return ({ resources }) =>
    resources.map((figures) => ({ labels: { resource: figures.resource }, value: valueOf(figures) }))
}

function byRule(tally: 'refusedByRule' | 'dryRunByRule'): ScalarMetric['samples'] {
  return ({ resources }) =>
    resources.flatMap(({ resource, total }) =>
      Object.entries(total[tally]).map(([rule, value]) => ({ labels: { resource, rule }, value })),
    )
}

function byOutbound(count: 'retries' | 'retriesDenied' | 'timeouts' | 'pauses'): ScalarMetric['samples'] {
  return ({ outbound }) => outbound.map((status) => ({ labels: { resource: status.resource }, value: status[count] }))
}

/** Every metric. Both exporters read this table. */
export const METRICS: readonly Metric[] = [
  {
    ...COUNTER,
    names: { prometheus: 'spillway_admitted_total', openTelemetry: 'spillway.call.admitted' },
    unit: '{call}',
    help: 'Calls that were admitted.',
    samples: byResource(({ total }) => total.admitted),
  },
  {
    ...COUNTER,
    names: { prometheus: 'spillway_refused_total', openTelemetry: 'spillway.call.refused' },
    unit: '{call}',
    help: 'Calls that were refused, by the rule that refused them.',
    samples: byRule('refusedByRule'),
  },
  {
    ...COUNTER,
    names: { prometheus: 'spillway_dry_run_refused_total', openTelemetry: 'spillway.call.dry_run_refused' },
    unit: '{call}',
    help: 'Calls that a dry-run rule would have refused.',
    samples: byRule('dryRunByRule'),
  },
  {
    ...COUNTER,
    names: { prometheus: 'spillway_errors_total', openTelemetry: 'spillway.call.errors' },
    unit: '{error}',
    help: 'Admitted calls that ended in an error.',
    samples: byResource(({ total }) => total.errors),
  },
  {
    ...AMOUNT,
    names: { prometheus: 'spillway_in_flight', openTelemetry: 'spillway.call.active' },
    unit: '{call}',
    help: 'Calls that have been admitted and have not ended.',
    samples: byResource(({ inFlight }) => inFlight),
  },
  {
    type: 'histogram',
    aggregator: 'sum',
    names: { prometheus: 'spillway_response_time_seconds', openTelemetry: 'spillway.call.duration' },
    unit: 's',
    help: 'How long admitted calls took, without their wait in a queue.',
    // From 1 ms to 16 s. Each is also a bound of the engine's own buckets, so no count is an estimate.
    boundsMs: Array.from({ length: 15 }, (_, i) => 2 ** i),
    distributions: ({ resources }) =>
      resources.map(({ resource, total: { completed, responseTime, histogram } }) => ({
        labels: { resource },
        count: completed,
        sumMs: responseTime.sumMs,
        histogram,
      })),
  },
  {
    ...AMOUNT,
    names: { prometheus: 'spillway_queue_depth', openTelemetry: 'spillway.call.queued' },
    unit: '{call}',
    help: 'Calls that are waiting, for each rule that has some.',
    samples: ({ queues }) => queues.map(({ rule, waiting }) => ({ labels: { rule }, value: waiting })),
  },
  {
    type: 'gauge',
    aggregator: 'max',
    names: { prometheus: 'spillway_breaker_state', openTelemetry: 'spillway.breaker.state' },
    unit: '{state}',
    help: '0 for a closed breaker, 1 for a half-open one, 2 for an open one.',
    samples: ({ breakers }) =>
      breakers.map(({ resource, rule, state }) => ({ labels: { resource, rule }, value: BREAKER_STATES[state] })),
  },
  {
    ...COUNTER,
    names: { prometheus: 'spillway_retries_total', openTelemetry: 'spillway.retry.attempts' },
    unit: '{attempt}',
    help: 'Retries that were made.',
    samples: byOutbound('retries'),
  },
  {
    ...COUNTER,
    names: { prometheus: 'spillway_retries_denied_total', openTelemetry: 'spillway.retry.denied' },
    unit: '{attempt}',
    help: 'Retries that were over the budget, and not made.',
    samples: byOutbound('retriesDenied'),
  },
  {
    ...COUNTER,
    names: { prometheus: 'spillway_timeouts_total', openTelemetry: 'spillway.call.timeouts' },
    unit: '{timeout}',
    help: 'Attempts that timed out.',
    samples: byOutbound('timeouts'),
  },
  {
    ...COUNTER,
    names: { prometheus: 'spillway_pauses_total', openTelemetry: 'spillway.pause.started' },
    unit: '{pause}',
    help: 'Pauses that began, or whose end was moved.',
    samples: byOutbound('pauses'),
  },
  {
    type: 'gauge',
    aggregator: 'max',
    names: { prometheus: 'spillway_paused_seconds', openTelemetry: 'spillway.pause.remaining' },
    unit: 's',
    help: 'What is left of the pause of a resource.',
    samples: ({ outbound }) =>
      outbound.map(({ resource, pausedForMs }) => ({ labels: { resource }, value: pausedForMs / 1_000 })),
  },
  {
    ...AMOUNT,
    names: { prometheus: 'spillway_auto_limit', openTelemetry: 'spillway.concurrency.limit' },
    unit: '{call}',
    help: 'The limit in force, for each concurrency rule with an automatic one.',
    samples: ({ autoLimits }) => autoLimits.map(({ rule, limit }) => ({ labels: { rule }, value: limit })),
  },
  {
    type: 'gauge',
    aggregator: 'min',
    names: { prometheus: 'spillway_store_up', openTelemetry: 'spillway.store.up' },
    unit: '{store}',
    help: '1 while the shared store answers, and 0 during an outage.',
    samples: ({ store }) => (store ? [{ labels: {}, value: Number(store === 'up') }] : []),
  },
  {
    ...AMOUNT,
    names: { prometheus: 'spillway_keys', openTelemetry: 'spillway.key.count' },
    unit: '{key}',
    help: 'Keys held in the memory of this process.',
    samples: ({ keys }) => [{ labels: {}, value: keys }],
  },
  {
    type: 'gauge',
    aggregator: 'max',
    names: { prometheus: 'spillway_rules_info', openTelemetry: 'spillway.rule_set.info' },
    unit: '{rule_set}',
    help: '1 for the version of the rules that came from sources.',
    samples: ({ rulesVersion: version }) => (version === undefined ? [] : [{ labels: { version }, value: 1 }]),
  },
  {
    ...COUNTER,
    names: { prometheus: 'spillway_rules_rejected_total', openTelemetry: 'spillway.rule_set.rejected' },
    unit: '{rule_set}',
    help: 'Times that a source gave bad rules or could not be read.',
    samples: ({ rulesRejected }) => [{ labels: {}, value: rulesRejected }],
  },
]

/** Gives readings of an engine, until it is closed. */
export class EngineReader {
  private rulesRejected = 0

  constructor(private readonly spillway: Spillway) {
    spillway.on('rules', this.onRules)
  }

  read(): EngineReading {
    return { ...this.spillway.snapshot({ seconds: 0 }), rulesRejected: this.rulesRejected }
  }

  close(): void {
    this.spillway.off('rules', this.onRules)
  }

  private readonly onRules = ({ status }: RulesEvent): void => {
    if (status === 'rejected') this.rulesRejected++
  }
}
