import type { BreakerState, ResourceFigures, Snapshot } from '@spillway/core'

/** One line of a scrape. */
export interface Sample {
  readonly labels: Readonly<Record<string, string | number>>
  readonly value: number
  /** For the parts of a histogram, whose names have a suffix. */
  readonly metricName?: string
}

/** What a scrape reads of one engine. */
export interface EngineReading extends Snapshot {
  /** Rule sets that were rejected since the engine was registered. */
  readonly rulesRejected: number
}

/** A metric, and how to read it from an engine. */
export interface Family {
  readonly name: string
  readonly help: string
  readonly type: 'counter' | 'gauge' | 'histogram'
  /** How prom-client combines the workers of a Node cluster. Amounts are summed, and states are not. */
  readonly aggregator: 'sum' | 'min' | 'max'
  readonly samples: (reading: EngineReading) => Sample[]
}

const RESPONSE_TIME = 'spillway_response_time_seconds'
/** From 1 ms to 16 s. Each is also a bound of the engine's own buckets, so no count is an estimate. */
const BOUNDS_MS = Array.from({ length: 15 }, (_, i) => 2 ** i)

const BREAKER_STATES: Readonly<Record<BreakerState, number>> = { closed: 0, 'half-open': 1, open: 2 }

function byResource(valueOf: (figures: ResourceFigures) => number): Family['samples'] {
  return ({ resources }) =>
    resources.map((figures) => ({ labels: { resource: figures.resource }, value: valueOf(figures) }))
}

function byRule(tally: 'refusedByRule' | 'dryRunByRule'): Family['samples'] {
  return ({ resources }) =>
    resources.flatMap(({ resource, total }) =>
      Object.entries(total[tally]).map(([rule, value]) => ({ labels: { resource, rule }, value })),
    )
}

function outbound(name: string, help: string, count: 'retries' | 'retriesDenied' | 'timeouts' | 'pauses'): Family {
  const samples: Family['samples'] = (reading) =>
    reading.outbound.map((status) => ({ labels: { resource: status.resource }, value: status[count] }))
  return { name, help, type: 'counter', aggregator: 'sum', samples }
}

function responseTimes({ resource, total: { histogram, completed, responseTime } }: ResourceFigures): Sample[] {
  const bucket = (le: number | string, value: number): Sample => ({
    metricName: `${RESPONSE_TIME}_bucket`,
    labels: { resource, le },
    value,
  })
  const countUpTo = (boundMs: number): number =>
    histogram.reduce((sum, [upToMs, count]) => (upToMs <= boundMs ? sum + count : sum), 0)
  return [
    ...BOUNDS_MS.map((boundMs) => bucket(boundMs / 1_000, countUpTo(boundMs))),
    bucket('+Inf', completed),
    { metricName: `${RESPONSE_TIME}_sum`, labels: { resource }, value: responseTime.sumMs / 1_000 },
    { metricName: `${RESPONSE_TIME}_count`, labels: { resource }, value: completed },
  ]
}

/** The names of the labels that the metrics set themselves. */
export const OWN_LABELS: readonly string[] = ['resource', 'rule', 'le', 'version']

/** Every metric. Callers and hot keys are left out, because clients choose them. */
export const FAMILIES: readonly Family[] = [
  {
    name: 'spillway_admitted_total',
    help: 'Calls that were admitted.',
    type: 'counter',
    aggregator: 'sum',
    samples: byResource(({ total }) => total.admitted),
  },
  {
    name: 'spillway_refused_total',
    help: 'Calls that were refused, by the rule that refused them.',
    type: 'counter',
    aggregator: 'sum',
    samples: byRule('refusedByRule'),
  },
  {
    name: 'spillway_dry_run_refused_total',
    help: 'Calls that a dry-run rule would have refused.',
    type: 'counter',
    aggregator: 'sum',
    samples: byRule('dryRunByRule'),
  },
  {
    name: 'spillway_errors_total',
    help: 'Admitted calls that ended in an error.',
    type: 'counter',
    aggregator: 'sum',
    samples: byResource(({ total }) => total.errors),
  },
  {
    name: 'spillway_in_flight',
    help: 'Calls that have been admitted and have not ended.',
    type: 'gauge',
    aggregator: 'sum',
    samples: byResource(({ inFlight }) => inFlight),
  },
  {
    name: RESPONSE_TIME,
    help: 'How long admitted calls took, without their wait in a queue.',
    type: 'histogram',
    aggregator: 'sum',
    samples: ({ resources }) => resources.flatMap(responseTimes),
  },
  {
    name: 'spillway_queue_depth',
    help: 'Calls that are waiting, for each rule that has some.',
    type: 'gauge',
    aggregator: 'sum',
    samples: ({ queues }) => queues.map(({ rule, waiting }) => ({ labels: { rule }, value: waiting })),
  },
  {
    name: 'spillway_breaker_state',
    help: '0 for a closed breaker, 1 for a half-open one, 2 for an open one.',
    type: 'gauge',
    aggregator: 'max',
    samples: ({ breakers }) =>
      breakers.map(({ resource, rule, state }) => ({ labels: { resource, rule }, value: BREAKER_STATES[state] })),
  },
  outbound('spillway_retries_total', 'Retries that were made.', 'retries'),
  outbound('spillway_retries_denied_total', 'Retries that were over the budget, and not made.', 'retriesDenied'),
  outbound('spillway_timeouts_total', 'Attempts that timed out.', 'timeouts'),
  outbound('spillway_pauses_total', 'Pauses that began, or whose end was moved.', 'pauses'),
  {
    name: 'spillway_paused_seconds',
    help: 'What is left of the pause of a resource.',
    type: 'gauge',
    aggregator: 'max',
    samples: ({ outbound }) =>
      outbound.map(({ resource, pausedForMs }) => ({ labels: { resource }, value: pausedForMs / 1_000 })),
  },
  {
    name: 'spillway_auto_limit',
    help: 'The limit in force, for each concurrency rule with an automatic one.',
    type: 'gauge',
    aggregator: 'sum',
    samples: ({ autoLimits }) => autoLimits.map(({ rule, limit }) => ({ labels: { rule }, value: limit })),
  },
  {
    name: 'spillway_store_up',
    help: '1 while the shared store answers, and 0 during an outage.',
    type: 'gauge',
    aggregator: 'min',
    samples: ({ store }) => (store ? [{ labels: {}, value: Number(store === 'up') }] : []),
  },
  {
    name: 'spillway_keys',
    help: 'Keys held in the memory of this process.',
    type: 'gauge',
    aggregator: 'sum',
    samples: ({ keys }) => [{ labels: {}, value: keys }],
  },
  {
    name: 'spillway_rules_info',
    help: 'Always 1. Its label is the version of the rules that came from sources.',
    type: 'gauge',
    aggregator: 'max',
    samples: ({ rulesVersion: version }) => (version === undefined ? [] : [{ labels: { version }, value: 1 }]),
  },
  {
    name: 'spillway_rules_rejected_total',
    help: 'Times that a source gave bad rules or could not be read.',
    type: 'counter',
    aggregator: 'sum',
    samples: ({ rulesRejected }) => [{ labels: {}, value: rulesRejected }],
  },
]
