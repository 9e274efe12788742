import type { EngineReading } from '@spillway/core/internal'
import type { Family, Sample } from './families'

/** An engine as a registry knows it. */
export interface RegisteredEngine {
  /** Added to each of its samples. */
  readonly labels: Readonly<Record<string, string>>
  readonly read: () => EngineReading
}

/** What a metric hands to a prom-client registry. */
interface Reading {
  readonly name: string
  readonly help: string
  readonly type: string
  readonly aggregator: string
  readonly values: Sample[]
}

/** What a registry needs of a metric. prom-client's own histogram cannot be given totals that were counted elsewhere. */
export class SnapshotMetric {
  /** An OpenMetrics registry takes `_total` off a counter's name. */
  name: string
  readonly type: Family['type']

  constructor(
    private readonly family: Family,
    readonly engines: readonly RegisteredEngine[],
  ) {
    this.name = family.name
    this.type = family.type
  }

  get(): Promise<Reading> {
    const { help, aggregator, samples } = this.family
    const values = this.engines.flatMap(({ labels, read }) =>
      samples(read()).map((sample) => ({ ...sample, labels: { ...sample.labels, ...labels } })),
    )
    return Promise.resolve({ name: this.name, help, type: this.type, aggregator, values })
  }

  reset(): void {
    // The engine owns the values, so there is nothing to reset.
  }
}
