import type { Attributes, BatchObservableCallback, Meter, Observable } from '@opentelemetry/api'
import type { Spillway, SpillwayEvents } from '@spillway/core'
import { type Cancel, EngineReader, type HistogramMetric, METRICS, type ScalarMetric } from '@spillway/core/internal'
import { BoundedAttributes, ObservedSeries } from './series'

function observableOf(meter: Meter, { names, type, aggregator, unit, help }: ScalarMetric): Observable {
  const options = { unit, description: help }
  if (type === 'counter') return meter.createObservableCounter(names.openTelemetry, options)
  return aggregator === 'sum'
    ? meter.createObservableUpDownCounter(names.openTelemetry, options)
    : meter.createObservableGauge(names.openTelemetry, options)
}

/** Each collection takes one reading, so calls pay nothing for these. */
function observeScalars(spillway: Spillway, meter: Meter, common: Attributes): Cancel {
  const reader = new EngineReader(spillway)
  const scalars = METRICS.filter((metric) => metric.type !== 'histogram')
  const observed = new Map(scalars.map((metric) => [observableOf(meter, metric), new ObservedSeries(metric, common)]))
  const collect: BatchObservableCallback = (result) => {
    const reading = reader.read()
    for (const [observable, series] of observed) {
      for (const [attributes, value] of series.update(series.metric.samples(reading)))
        result.observe(observable, value, attributes)
    }
  }
  const observables = [...observed.keys()]
  meter.addBatchObservableCallback(collect, observables)
  return () => {
    meter.removeBatchObservableCallback(collect, observables)
    reader.close()
  }
}

/** OpenTelemetry has no histogram that can be observed, so each call is recorded as it ends. */
function recordResponseTimes(spillway: Spillway, meter: Meter, common: Attributes, metric: HistogramMetric): Cancel {
  const histogram = meter.createHistogram(metric.names.openTelemetry, {
    unit: metric.unit,
    description: metric.help,
    advice: { explicitBucketBoundaries: metric.boundsMs.map((boundMs) => boundMs / 1_000) },
  })
  const attributes = new BoundedAttributes(common)
  const record = ({ resource, responseTimeMs }: SpillwayEvents['completed']): void =>
    histogram.record(responseTimeMs / 1_000, attributes.of(resource, { resource }))
  spillway.on('completed', record)
  return () => spillway.off('completed', record)
}

/** Gives a meter every metric of the core's table. */
export function exportMetrics(spillway: Spillway, meter: Meter, common: Attributes): Cancel {
  const histograms = METRICS.filter((metric) => metric.type === 'histogram')
  const stops = [
    observeScalars(spillway, meter, common),
    ...histograms.map((metric) => recordResponseTimes(spillway, meter, common, metric)),
  ]
  return () => stops.forEach((stop) => stop())
}
