import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ConfigError, ManualClock, MemoryStore, Spillway } from '@spillway/core'
import { protect } from '@spillway/express'
import { registerMetrics } from '@spillway/prometheus'
import express from 'express'
import { AggregatorRegistry, register, Registry } from 'prom-client'
import request from 'supertest'

const logger = { warn() {}, error() {} }

function setUp(rules = [], options = {}) {
  const clock = new ManualClock()
  const spillway = new Spillway({ rules, clock, logger, ...options })
  const registry = new Registry()
  const unregister = registerMetrics(spillway, registry)
  const scrape = async () => {
    const lines = (await registry.metrics()).split('\n').filter((line) => line.startsWith('spillway_'))
    return Object.fromEntries(lines.map((line) => [line.replace(/ \S+$/, ''), Number(line.split(' ').at(-1))]))
  }
  return { clock, spillway, registry, unregister, scrape }
}

test('admitted, refused and dry-run calls are counted by resource and rule, and the totals outlast the minute', async () => {
  const { clock, spillway, scrape } = setUp([
    { kind: 'rate', name: 'trial', resource: 'search', limit: 1, window: '1s', dryRun: true },
    { kind: 'rate', name: 'cap', resource: 'pay', limit: 2, window: '1s' },
  ])
  for (let i = 0; i < 5; i++) for (const resource of ['search', 'pay']) spillway.enter(resource)
  const expected = {
    'spillway_admitted_total{resource="search"}': 5,
    'spillway_dry_run_refused_total{resource="search",rule="trial"}': 4,
    'spillway_admitted_total{resource="pay"}': 2,
    'spillway_refused_total{resource="pay",rule="cap"}': 3,
  }
  expect(await scrape()).toMatchObject(expected)
  await clock.advance('10m')
  expect(await scrape()).toMatchObject(expected)
})

test('calls in flight and in queues are read as they are at the scrape', async () => {
  const { spillway, scrape } = setUp([{ kind: 'concurrency', name: 'one', resource: 'job', limit: 1, maxWait: '1m' }])
  const [first, second, third] = [1, 2, 3].map(() => spillway.enter('job'))
  expect(await scrape()).toMatchObject({
    'spillway_in_flight{resource="job"}': 1,
    'spillway_queue_depth{rule="one"}': 2,
  })
  for (const entry of [first, second, third]) (await entry).exit()
  const after = await scrape()
  expect(after['spillway_in_flight{resource="job"}']).toBe(0)
  expect(after['spillway_queue_depth{rule="one"}']).toBeUndefined()
})

test('each response time falls in the right buckets, on a bound too', async () => {
  const { clock, spillway, scrape } = setUp()
  const timesMs = [0, 1, 2, 3, 64, 65, 1_000, 16_384, 20_000]
  for (const timeMs of timesMs) {
    const entry = await spillway.enter('job')
    await clock.advance(timeMs)
    entry.exit()
  }
  const metrics = await scrape()
  for (let boundMs = 1; boundMs <= 16_384; boundMs *= 2) {
    expect(metrics[`spillway_response_time_seconds_bucket{resource="job",le="${boundMs / 1_000}"}`]).toBe(
      timesMs.filter((timeMs) => timeMs <= boundMs).length,
    )
  }
  expect(metrics).toMatchObject({
    'spillway_response_time_seconds_bucket{resource="job",le="+Inf"}': 9,
    'spillway_response_time_seconds_count{resource="job"}': 9,
    'spillway_response_time_seconds_sum{resource="job"}': 37.519,
  })
})

test('a breaker reads 0, 2 and 1 as it opens and then probes', async () => {
  const { clock, spillway, scrape } = setUp([
    { kind: 'breaker', name: 'fuse', resource: 'pay', maxErrors: 0, minCalls: 1, openFor: '5s' },
  ])
  const state = 'spillway_breaker_state{resource="pay",rule="fuse"}'
  expect((await scrape())[state]).toBe(0)
  ;(await spillway.enter('pay')).exit(new Error('down'))
  expect(await scrape()).toMatchObject({ [state]: 2, 'spillway_errors_total{resource="pay"}': 1 })
  await clock.advance('5s')
  await spillway.enter('pay')
  expect((await scrape())[state]).toBe(1)
})

test('the store reads up and down, and is absent where there is none', async () => {
  let report
  const store = Object.assign(new MemoryStore(new ManualClock()), { watch: (listener) => void (report = listener) })
  const { scrape } = setUp([], { store })
  expect((await scrape()).spillway_store_up).toBe(1)
  report({ status: 'down', error: new Error('gone') })
  expect((await scrape()).spillway_store_up).toBe(0)
  expect(await setUp().scrape()).not.toHaveProperty('spillway_store_up')
})

test('only the present version of the rules is shown, and bad ones are counted', async () => {
  const { spillway, scrape } = setUp()
  let listener
  await spillway.follow({ name: 'centre', watch: async (given) => ((listener = given), () => {}) })
  listener.update({ rules: [], version: '1' })
  await scrape()
  listener.update({ rules: [], version: '2' })
  listener.update({ rules: [{ kind: 'nonsense' }], version: '3' })
  expect(await scrape()).toEqual({
    spillway_keys: 0,
    'spillway_rules_info{version="2"}': 1,
    spillway_rules_rejected_total: 1,
  })
})

test('no address, key, caller or path of a client reaches a label', async () => {
  const { spillway, registry, scrape } = setUp([
    { kind: 'rate', resource: 'GET /users/:id', limit: 1, window: '1m', by: 'header.x-key', reveal: true },
  ])
  const app = express()
    .use(protect(spillway, { caller: (req) => req.get('x-key') }))
    .get('/users/:id', (_req, res) => res.end())
  const server = app.listen(0, '127.0.0.1')
  await new Promise((resolve) => server.once('listening', resolve))
  for (let i = 0; i < 10; i++) {
    for (const path of ['users', 'users', 'missing'])
      await request(server).get(`/${path}/secret${i}`).set('x-key', `secret${i}`)
  }
  await new Promise((resolve) => server.close(resolve))
  expect(await scrape()).toMatchObject({ 'spillway_admitted_total{resource="GET /users/:id"}': 10, spillway_keys: 10 })
  expect(await registry.metrics()).not.toMatch(/secret|127\.0\.0\.1/)
})

test('a flood of resource names makes a bounded number of series, and loses no call', async () => {
  const { spillway, scrape } = setUp()
  for (let i = 0; i < 5_000; i++) spillway.enter(`job-${i}`)
  const admitted = Object.entries(await scrape()).filter(([name]) => name.startsWith('spillway_admitted_total'))
  expect(admitted).toHaveLength(2_001)
  expect(admitted.reduce((sum, [, count]) => sum + count, 0)).toBe(5_000)
})

test('quotes and line breaks in a name stay inside its label', async () => {
  const { spillway, scrape } = setUp()
  spillway.enter('a"} 1\nspillway_keys\\')
  expect((await scrape())['spillway_admitted_total{resource="a\\"} 1\\nspillway_keys\\\\"}']).toBe(1)
})

test('calls take no snapshot, and a scrape takes one', async () => {
  const { spillway, scrape } = setUp()
  const snapshot = jest.spyOn(spillway, 'snapshot')
  await spillway.run('job', () => {})
  expect(snapshot).not.toHaveBeenCalled()
  await scrape()
  await scrape()
  expect(snapshot.mock.calls).toEqual([[{ seconds: 0 }], [{ seconds: 0 }]])
})

test('an OpenMetrics registry gets one _total on each counter, scrape after scrape', async () => {
  const { spillway, registry } = setUp()
  registry.setContentType(Registry.OPENMETRICS_CONTENT_TYPE)
  registry.setDefaultLabels({ app: 'shop' })
  spillway.enter('job')
  await registry.metrics()
  registry.resetMetrics()
  expect(await registry.metrics()).toContain(
    '# TYPE spillway_admitted counter\nspillway_admitted_total{resource="job",app="shop"} 1\n',
  )
})

test(`a cluster's counts are summed, and it shows its worst breaker`, async () => {
  const rules = [{ kind: 'breaker', name: 'fuse', resource: 'pay', maxErrors: 0, minCalls: 1 }]
  const workers = [setUp(rules), setUp(rules), setUp(rules)]
  for (const [i, { spillway }] of workers.entries()) (await spillway.enter('pay')).exit(i > 0 ? new Error() : undefined)
  const figures = await Promise.all(workers.map(({ registry }) => registry.getMetricsAsJSON()))
  const text = await AggregatorRegistry.aggregate(figures).metrics()
  expect(text).toContain('spillway_response_time_seconds_count{resource="pay"} 3\n')
  expect(text).toContain('spillway_breaker_state{resource="pay",rule="fuse"} 2\n')
})

test('the global registry is the default, and takes one engine at a time', async () => {
  const unregister = registerMetrics(new Spillway())
  expect(await register.metrics()).toContain('spillway_keys 0')
  expect(() => registerMetrics(new Spillway())).toThrow(/a registry of its own/)
  unregister()
  expect(register.getMetricsAsArray()).toEqual([])
})

test('what is not an engine or a registry is refused', () => {
  expect(() => registerMetrics(new Registry())).toThrow(ConfigError)
  expect(() => registerMetrics(new Spillway(), { registry: register })).toThrow(/is not a prom-client registry/)
})

test('the manual lists every metric and no other', () => {
  const page = readFileSync(join(__dirname, '../../../docs/metrics.md'), 'utf8')
  const listed = Array.from(page.matchAll(/^\| `(spillway_\w+)`/gm), ([, name]) => name)
  expect(listed).toEqual(
    setUp()
      .registry.getMetricsAsArray()
      .map(({ name }) => name),
  )
})
