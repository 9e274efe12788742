import { isDeepStrictEqual } from 'node:util'
import { ConfigError, type Spillway } from '@spillway/core'
import { EngineReader, type EngineReading, field, parseOptions } from '@spillway/core/internal'
import { type Metric, register, type Registry, type RegistryContentType } from 'prom-client'
import { FAMILIES, type Family, OWN_LABELS } from './families'
import { type RegisteredEngine, SnapshotMetric } from './snapshot-metric'

type AnyRegistry = Registry<RegistryContentType>
type Labels = RegisteredEngine['labels']

/** The options of `registerMetrics`. */
export interface MetricsOptions {
  /** Default: prom-client's global registry. */
  readonly registry?: AnyRegistry
  /** Added to every series of this engine. Engines that share a registry must differ in them. */
  readonly labels?: Readonly<Record<string, string | number>>
}

const SUBJECT = 'registerMetrics arguments'
const ENGINE_FIELDS = { spillway: field.instance('a Spillway engine', ['snapshot', 'on', 'off']) }
const OPTION_FIELDS = {
  registry: field.optional(
    field.instance('a prom-client registry', ['registerMetric', 'getSingleMetric', 'removeSingleMetric']),
  ),
  labels: field.optional(
    field.custom('a plain object', (value) => Object.prototype.toString.call(value) === '[object Object]'),
  ),
}
/** Prometheus keeps the names that start with two underscores for itself. */
const LABEL_NAME = /^(?!__)[A-Za-z_]\w*$/

function isRegistry(target: AnyRegistry | MetricsOptions): target is AnyRegistry {
  return typeof (target as Partial<AnyRegistry> | null)?.registerMetric === 'function'
}

function parseLabels(labels: MetricsOptions['labels'] = {}): Labels {
  const names = Object.keys(labels)
  const fields = Object.fromEntries(names.map((name) => [name, field.text()]))
  return parseOptions('registerMetrics labels', fields, labels as Labels, (_, issues) => {
    for (const name of names.filter((it) => !LABEL_NAME.test(it) || OWN_LABELS.includes(it))) {
      const message =
        `it cannot be a label's name. Use letters, digits and _, with no digit or __ at the start, ` +
        `and none of ${OWN_LABELS.join(', ')}.`
      issues.push({ code: 'ERR_SPILLWAY_INVALID_OPTION', path: [name], message })
    }
  })
}

/** The registry itself holds this, so that its `clear` forgets the engines. */
function enginesIn(registry: AnyRegistry, { name }: Family): readonly RegisteredEngine[] {
  const metric: unknown = registry.getSingleMetric(name)
  return metric instanceof SnapshotMetric ? metric.engines : []
}

/** Replaces the metric instead of changing it, because `Registry.merge` shares metrics between registries. */
function setEngines(registry: AnyRegistry, family: Family, engines: readonly RegisteredEngine[]): void {
  registry.removeSingleMetric(family.name)
  if (engines.length > 0) registry.registerMetric(new SnapshotMetric(family, engines) as unknown as Metric)
}

/** Prometheus cannot take two series with the same name and labels. */
function refuseDuplicates(registry: AnyRegistry, labels: Labels): void {
  for (const family of FAMILIES) {
    const engines = enginesIn(registry, family)
    if (engines.length === 0 && registry.getSingleMetric(family.name)) {
      const message = `it has another metric named ${family.name}. Remove that, or use another registry.`
      throw new ConfigError(SUBJECT, [{ code: 'ERR_SPILLWAY_DUPLICATE_NAME', path: ['registry'], message }])
    }
    if (engines.some((engine) => isDeepStrictEqual(engine.labels, labels))) {
      const message = `it already has an engine with the same labels. Give each its own, as in labels: { engine: 'jobs' }.`
      throw new ConfigError(SUBJECT, [{ code: 'ERR_SPILLWAY_DUPLICATE_NAME', path: ['registry'], message }])
    }
  }
}

/** A registry asks all its metrics in one turn of the event loop, so they share a reading, and agree. */
function oncePerScrape(read: () => EngineReading): () => EngineReading {
  let reading: EngineReading | undefined
  return () => {
    if (!reading) queueMicrotask(() => (reading = undefined))
    return (reading ??= read())
  }
}

/**
 * Adds an engine's metrics to a prom-client registry, by default the global one. They are read at each scrape, so calls
 * pay nothing more. The function that it returns takes them out again.
 *
 * @example
 * registerMetrics(spillway)
 * app.get('/metrics', async (req, res) => res.type(register.contentType).send(await register.metrics()))
 *
 * @example
 * registerMetrics(web, { registry, labels: { engine: 'web' } })
 * registerMetrics(jobs, { registry, labels: { engine: 'jobs' } })
 */
export function registerMetrics(spillway: Spillway, registryOrOptions: AnyRegistry | MetricsOptions = {}): () => void {
  parseOptions(SUBJECT, ENGINE_FIELDS, { spillway })
  const given = isRegistry(registryOrOptions) ? { registry: registryOrOptions } : registryOrOptions
  const options = parseOptions<MetricsOptions>(SUBJECT, OPTION_FIELDS, given)
  const registry = options.registry ?? register
  const labels = parseLabels(options.labels)
  refuseDuplicates(registry, labels)

  const reader = new EngineReader(spillway)
  const engine = { labels, read: oncePerScrape(() => reader.read()) }
  for (const family of FAMILIES) setEngines(registry, family, [...enginesIn(registry, family), engine])

  return () => {
    reader.close()
    for (const family of FAMILIES) {
      const engines = enginesIn(registry, family)
      const others = engines.filter((other) => other !== engine)
      if (others.length < engines.length) setEngines(registry, family, others)
    }
  }
}
