import { isDeepStrictEqual } from 'node:util'
import { type Attributes, createNoopMeter, type MeterProvider, metrics } from '@opentelemetry/api'
import { ConfigError, type Spillway } from '@spillway/core'
import { field, parseOptions } from '@spillway/core/internal'
import { exportMetrics } from './metrics'
import { ATTRIBUTE_NAMES } from './series'
import { markSpans } from './spans'

/** The options of `instrument`. */
export interface InstrumentOptions {
  /** Default: the global one, so start the SDK first. */
  readonly meterProvider?: MeterProvider
  /** Added to every series and span event of this engine. Engines that share a provider must differ in them. */
  readonly attributes?: Readonly<Record<string, string | number | boolean>>
}

const SUBJECT = 'instrument arguments'
const SCOPE = '@spillway/opentelemetry'
const OWN_ATTRIBUTES: readonly string[] = Object.values(ATTRIBUTE_NAMES)
const NO_PROVIDER =
  'instrument found no meter provider, so it marks spans and exports no metrics. Call it after the SDK has started. ' +
  'For spans alone, pass meterProvider: metrics.getMeterProvider(). [WARN_SPILLWAY_NO_METER_PROVIDER]'

function areAttributes(value: unknown): boolean {
  if (Object.prototype.toString.call(value) !== '[object Object]') return false
  return Object.entries(value as object).every(
    ([name, each]) => !OWN_ATTRIBUTES.includes(name) && ['string', 'number', 'boolean'].includes(typeof each),
  )
}

const ENGINE_FIELDS = { spillway: field.instance('a Spillway engine', ['snapshot', 'on', 'off']) }
const OPTION_FIELDS = {
  meterProvider: field.optional(field.instance('an OpenTelemetry MeterProvider', ['getMeter'])),
  attributes: field.optional(
    field.custom(`an object of text, numbers and booleans, with none of ${OWN_ATTRIBUTES.join(', ')}`, areAttributes),
  ),
}

/** The attributes of the engines that each provider has. */
const enginesOf = new WeakMap<MeterProvider, Set<Attributes>>()

/**
 * Exports an engine's metrics through OpenTelemetry, and marks its refusals and waits on the active span. The function
 * that it returns stops both.
 *
 * @example
 * instrument(spillway)
 *
 * @example
 * instrument(jobs, { meterProvider, attributes: { engine: 'jobs' } })
 */
export function instrument(spillway: Spillway, options: InstrumentOptions = {}): () => void {
  parseOptions(SUBJECT, ENGINE_FIELDS, { spillway })
  const given = parseOptions<InstrumentOptions>(SUBJECT, OPTION_FIELDS, options)
  const provider = given.meterProvider ?? metrics.getMeterProvider()
  const attributes = { ...given.attributes }
  const meter = provider.getMeter(SCOPE)
  if (meter === createNoopMeter()) {
    if (!given.meterProvider) spillway.registry.runtime.reporter.warn(NO_PROVIDER)
    return markSpans(spillway, attributes)
  }

  const engines = enginesOf.getOrInsert(provider, new Set())
  // The SDK would let the values of one replace those of the other.
  if (engines.values().some((other) => isDeepStrictEqual(other, attributes))) {
    const message = `it already has an engine with the same attributes. Give each its own, as in attributes: { engine: 'jobs' }.`
    throw new ConfigError(SUBJECT, [{ code: 'ERR_SPILLWAY_DUPLICATE_NAME', path: ['meterProvider'], message }])
  }
  engines.add(attributes)
  const stopMetrics = exportMetrics(spillway, meter, attributes)
  const stopSpans = markSpans(spillway, attributes)
  return () => {
    engines.delete(attributes)
    stopMetrics()
    stopSpans()
  }
}
