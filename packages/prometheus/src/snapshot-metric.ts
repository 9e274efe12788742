import type { Snapshot } from '@spillway/core'
import type { Family, Sample } from './families'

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
    private readonly snapshot: () => Snapshot,
  ) {
    this.name = family.name
    this.type = family.type
  }

  get(): Promise<Reading> {
    const { help, aggregator = 'sum', samples } = this.family
    return Promise.resolve({ name: this.name, help, type: this.type, aggregator, values: samples(this.snapshot()) })
  }

  reset(): void {
    // The figures are the engine's.
  }
}
