import {
  type Distribution,
  type EngineReading,
  type HistogramMetric,
  type Metric,
  METRICS,
} from '@spillway/core/internal'

/** One line of a scrape. */
export interface Sample {
  readonly labels: Readonly<Record<string, string | number>>
  readonly value: number
  /** For the parts of a histogram, whose names have a suffix. */
  readonly metricName?: string
}

/** A metric in Prometheus's terms. */
export interface Family extends Pick<Metric, 'help' | 'type' | 'aggregator'> {
  readonly name: string
  readonly samples: (reading: EngineReading) => Sample[]
}

function linesOf({ names, boundsMs }: HistogramMetric, { labels, count, sumMs, histogram }: Distribution): Sample[] {
  const name = names.prometheus
  const bucket = (le: number | string, value: number): Sample => ({
    metricName: `${name}_bucket`,
    labels: { ...labels, le },
    value,
  })
  const countUpTo = (boundMs: number): number =>
    histogram.reduce((sum, [upToMs, calls]) => (upToMs <= boundMs ? sum + calls : sum), 0)
  return [
    ...boundsMs.map((boundMs) => bucket(boundMs / 1_000, countUpTo(boundMs))),
    bucket('+Inf', count),
    { metricName: `${name}_sum`, labels, value: sumMs / 1_000 },
    { metricName: `${name}_count`, labels, value: count },
  ]
}

function familyOf(metric: Metric): Family {
  const { names, help, type, aggregator } = metric
  const samples: Family['samples'] =
    metric.type === 'histogram'
      ? (reading) => metric.distributions(reading).flatMap((distribution) => linesOf(metric, distribution))
      : metric.samples
  return { name: names.prometheus, help, type, aggregator, samples }
}

/** The names of the labels that the metrics set themselves. */
export const OWN_LABELS: readonly string[] = ['resource', 'rule', 'le', 'version']

/** Every metric of the core's table. */
export const FAMILIES: readonly Family[] = METRICS.map(familyOf)
