import type { Attributes } from '@opentelemetry/api'
import type { MetricLabels, Sample, ScalarMetric } from '@spillway/core/internal'

/** The attribute that stands for each label. */
export const ATTRIBUTE_NAMES = {
  resource: 'spillway.resource.name',
  rule: 'spillway.rule.name',
  version: 'spillway.rule_set.version',
} as const satisfies Required<MetricLabels>

/** For each metric of an engine. The SDK holds 2,000 by default, and never forgets one. */
const MAX_SERIES = 1_900
/** As in the engine's own statistics. */
const MAX_LABEL_LENGTH = 200
const OTHER = '(other)'

const COMBINE = { sum: (one: number, other: number) => one + other, min: Math.min, max: Math.max }

/** Gives the attributes of a metric's series, and one set for all series past the bound. */
export class BoundedAttributes {
  private readonly known = new Map<string, Attributes>()
  private overflow: Attributes | undefined

  /** @param common Added to every series. */
  constructor(private readonly common: Attributes) {}

  /**
   * The same object each time.
   * @param key Stands for the labels.
   */
  of(key: string, labels: MetricLabels): Attributes {
    const known = this.known.get(key)
    if (known) return known
    if (this.known.size >= MAX_SERIES) return (this.overflow ??= this.translate(labels, OTHER))
    return this.known.getOrInsert(key, this.translate(labels))
  }

  private translate(labels: MetricLabels, fixedValue?: string): Attributes {
    const attributes = { ...this.common }
    for (const [label, value] of Object.entries(labels))
      attributes[ATTRIBUTE_NAMES[label as keyof MetricLabels]] = fixedValue ?? value.slice(0, MAX_LABEL_LENGTH)
    return attributes
  }
}

/**
 * Turns the samples of a metric into what the SDK needs. The engine forgets series, and the SDK goes on exporting their
 * last values. So a gauge that has gone reads 0, and a counter that starts again adds to its total.
 */
export class ObservedSeries {
  private readonly attributes: BoundedAttributes
  private readonly values = new Map<Attributes, number>()
  private lastCounts = new Map<string, number>()

  constructor(
    readonly metric: ScalarMetric,
    common: Attributes,
  ) {
    this.attributes = new BoundedAttributes(common)
  }

  /** The value of every series that there has been, as of these samples. */
  update(samples: readonly Sample[]): ReadonlyMap<Attributes, number> {
    if (this.metric.type === 'counter') this.addGrowth(samples)
    else this.replace(samples)
    return this.values
  }

  private addGrowth(samples: readonly Sample[]): void {
    const counts = new Map<string, number>()
    for (const { labels, value } of samples) {
      const key = JSON.stringify(labels)
      const series = this.attributes.of(key, labels)
      const last = this.lastCounts.get(key) ?? 0
      this.values.set(series, (this.values.get(series) ?? 0) + (value < last ? value : value - last))
      counts.set(key, value)
    }
    this.lastCounts = counts
  }

  private replace(samples: readonly Sample[]): void {
    for (const series of this.values.keys()) this.values.set(series, 0)
    const bySeries = Map.groupBy(samples, ({ labels }) => this.attributes.of(JSON.stringify(labels), labels))
    const combine = COMBINE[this.metric.aggregator]
    for (const [series, group] of bySeries) {
      this.values.set(
        series,
        group.map(({ value }) => value).reduce((one, other) => combine(one, other)),
      )
    }
  }
}
