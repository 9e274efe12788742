import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { metrics } from '@opentelemetry/api'
import { PrometheusSerializer } from '@opentelemetry/exporter-prometheus'
import { AggregationTemporality, MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics'
import { ConfigError, ManualClock, MemoryStore, Spillway } from '@spillway/core'
import { METRICS } from '@spillway/core/internal'
import { protect, rateLimit } from '@spillway/express'
import { instrument } from '@spillway/opentelemetry'
import { registerMetrics } from '@spillway/prometheus'
import express from 'express'
import { Registry } from 'prom-client'
import request from 'supertest'

const logger = { warn() {}, error() {} }

class Reader extends MetricReader {
  async onForceFlush() {}
  async onShutdown() {}
}

function sdk(temporality = AggregationTemporality.CUMULATIVE) {
  const reader = new Reader({ aggregationTemporalitySelector: () => temporality })
  const meterProvider = new MeterProvider({ readers: [reader] })
  const all = async () => {
    const { resourceMetrics, errors } = await reader.collect()
    expect(errors).toEqual([])
    return resourceMetrics.scopeMetrics.flatMap((scope) => scope.metrics)
  }
  /** The points of one metric, by the values of their attributes. */
  const read = async (name) => {
    const points = (await all()).find(({ descriptor }) => descriptor.name === name)?.dataPoints ?? []
    return Object.fromEntries(points.map(({ attributes, value }) => [Object.values(attributes).join(), value]))
  }
  return { reader, meterProvider, all, read }
}

function setUp(rules = [], temporality) {
  const clock = new ManualClock()
  const spillway = new Spillway({ rules, clock, logger, store: new MemoryStore(clock) })
  const parts = sdk(temporality)
  return { clock, spillway, stop: instrument(spillway, { meterProvider: parts.meterProvider }), ...parts }
}

/** A source whose rules the test gives. */
async function follow(spillway) {
  let listener
  await spillway.follow({
    name: 'test',
    watch: async (given) => {
      ;(listener = given).update({ rules: [], version: 'v1' })
      return () => {}
    },
  })
  return listener
}

/** An engine on which every metric has a series. */
async function busyEngine() {
  const parts = setUp([
    { kind: 'rate', name: 'cap', resource: 'GET /users/:id', limit: 2, window: '1m', by: 'ip' },
    { kind: 'rate', name: 'trial', resource: 'GET /users/:id', limit: 1, window: '1m', dryRun: true },
    { kind: 'concurrency', name: 'one', resource: 'job', limit: 1, maxWait: '1h' },
    { kind: 'concurrency', name: 'auto', resource: 'db', limit: 'auto' },
    { kind: 'breaker', name: 'fuse', resource: 'pay', maxErrors: 1, minCalls: 1 },
  ])
  const { spillway, clock } = parts
  const registry = new Registry()
  registerMetrics(spillway, registry)
  const app = express()
    .use(protect(spillway), rateLimit({ spillway, name: 'api', limit: 3, window: '1m' }))
    .get('/users/:id', (_req, res) => clock.advance(30).then(() => res.send('ok')))
    .get('/fail', (_req, res) => res.sendStatus(500))
  for (const path of ['/users/1', '/users/2', '/users/3', '/fail', '/fail']) await request(app).get(path)
  ;(await spillway.enter('db')).cancel()
  for (let i = 0; i < 3; i++) void spillway.enter('job')
  const options = { timeout: '1s', retry: { times: 1, if: () => true }, fallback: () => {} }
  const hangs = ({ signal }) =>
    new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)))
  await Promise.all([spillway.run('pay', hangs, options), clock.advance('5s')])
  await spillway.pause('llm', '20s')
  ;(await follow(spillway)).error(new Error('bad'))
  return { ...parts, registry }
}

test('every metric has the values that Prometheus has', async () => {
  const { registry, read } = await busyEngine()
  for (const { names, type } of METRICS) {
    const { values } = await registry.getSingleMetric(names.prometheus).get()
    const points = await read(names.openTelemetry)
    expect(Object.keys(points)).not.toEqual([])
    if (type !== 'histogram') {
      expect(points).toEqual(
        Object.fromEntries(values.map(({ labels, value }) => [Object.values(labels).join(), value])),
      )
      continue
    }
    for (const [resource, lines] of Map.groupBy(values, ({ labels }) => labels.resource)) {
      const [count, sum, ...buckets] = lines.map(({ value }) => value).reverse()
      expect(points[resource]?.count ?? 0).toBe(count)
      if (count === 0) continue
      let total = 0
      expect(points[resource].sum).toBeCloseTo(sum)
      expect(points[resource].buckets.counts.map((each) => (total += each))).toEqual(buckets.reverse())
    }
  }
  expect(await read('spillway.call.refused')).toEqual({ 'GET /users/:id,cap': 1, 'GET /fail,api': 1 })
  expect((await read('spillway.call.duration'))['GET /users/:id']).toMatchObject({ count: 2, sum: 0.06 })
})

test('names follow the conventions, stay apart in Prometheus, and are all in the manual', async () => {
  const { all, reader } = await busyEngine()
  const manual = readFileSync(join(__dirname, '../../../docs/metrics.md'), 'utf8')
  for (const { descriptor, dataPoints, isMonotonic } of await all()) {
    const attributes = dataPoints.flatMap((point) => Object.keys(point.attributes))
    for (const name of [descriptor.name, ...attributes]) {
      expect(name).toMatch(/^spillway(\.[a-z]+(_[a-z]+)*)+$/)
      expect(name).not.toMatch(/total|seconds/)
      expect(manual).toContain(`\`${name}\``)
    }
    expect(descriptor.unit).toMatch(/^(s|\{[a-z_]+\})$/)
    if (isMonotonic === false) expect(descriptor.name).not.toMatch(/s$/)
  }
  const text = new PrometheusSerializer().serialize((await reader.collect()).resourceMetrics)
  expect(new Set(text.match(/^# TYPE spillway\S+/gm)).size).toBe(METRICS.length)
})

test('a queue that has emptied, and rules that were replaced, read 0', async () => {
  const { spillway, read } = setUp([{ kind: 'concurrency', name: 'one', resource: 'job', limit: 1, maxWait: '1m' }])
  const source = await follow(spillway)
  const [first, second] = [spillway.enter('job'), spillway.enter('job')]
  expect(await read('spillway.call.queued')).toEqual({ one: 1 })
  for (const entry of [first, second]) (await entry).exit()
  source.update({ rules: [], version: 'v2' })
  expect(await read('spillway.call.queued')).toEqual({ one: 0 })
  expect(await read('spillway.rule_set.info')).toEqual({ v1: 0, v2: 1 })
})

test('a backend that takes deltas gets each call once', async () => {
  const { spillway, read } = setUp([], AggregationTemporality.DELTA)
  for (const calls of [3, 0, 2]) {
    for (let i = 0; i < calls; i++) spillway.enter('job').exit()
    expect(await read('spillway.call.admitted')).toEqual({ job: calls })
  }
})

test('a flood of names makes a bounded number of series, and no call is lost', async () => {
  const { spillway, clock, read } = setUp()
  for (let round = 1; round <= 3; round++) {
    for (let i = 0; i < 2_500; i++) spillway.enter(`${round} ${i} ${'x'.repeat(i % 300)}`).exit()
    const [admitted, durations] = [await read('spillway.call.admitted'), await read('spillway.call.duration')]
    expect(Object.values(admitted).reduce((sum, value) => sum + value)).toBe(round * 2_500)
    expect(Object.values(durations).reduce((sum, { count }) => sum + count, 0)).toBe(round * 2_500)
    for (const names of [Object.keys(admitted), Object.keys(durations)]) {
      expect(names).toHaveLength(1_901)
      expect(names.filter((name) => name.length > 200 || !/^\d/.test(name))).toEqual(['(other)'])
    }
    // The engine now gives the room of idle resources to new ones.
    await clock.advance('2m')
  }
})

test('engines that share a provider need attributes of their own', async () => {
  const { meterProvider, read } = sdk()
  const [web, jobs] = [new Spillway(), new Spillway()]
  const stop = instrument(web, { meterProvider, attributes: { engine: 'web' } })
  expect(() => instrument(jobs, { meterProvider, attributes: { engine: 'web' } })).toThrow(ConfigError)
  instrument(jobs, { meterProvider, attributes: { engine: 'jobs' } })
  for (const engine of [web, jobs, jobs]) engine.enter('a').exit()
  expect(await read('spillway.call.admitted')).toEqual({ 'web,a': 1, 'jobs,a': 2 })
  stop()
  expect(() => instrument(web, { meterProvider, attributes: { engine: 'web' } })).not.toThrow()
})

test('once stopped, it records nothing', async () => {
  const { spillway, stop, all } = setUp()
  stop()
  spillway.enter('job').exit()
  expect(await all()).toEqual([])
})

test('it takes the global provider, and warns if there is none yet', async () => {
  const warnings = []
  const spillway = new Spillway({ logger: { ...logger, warn: (message) => warnings.push(message) } })
  instrument(spillway)
  instrument(spillway, { meterProvider: metrics.getMeterProvider() })
  const { meterProvider, read } = sdk()
  metrics.setGlobalMeterProvider(meterProvider)
  instrument(spillway)
  metrics.disable()
  spillway.enter('job').exit()
  expect(await read('spillway.call.admitted')).toEqual({ job: 1 })
  expect(warnings).toEqual([expect.stringContaining('WARN_SPILLWAY_NO_METER_PROVIDER')])
})

test.each([
  [{}],
  [new Spillway(), { meterProvder: {} }],
  [new Spillway(), { meterProvider: {} }],
  [new Spillway(), { attributes: { 'spillway.rule.name': 'a' } }],
])('bad arguments are a ConfigError (%#)', (...args) => expect(() => instrument(...args)).toThrow(ConfigError))
