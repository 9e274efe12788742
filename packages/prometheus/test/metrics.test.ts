import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ConfigError, ManualClock, MemoryStore, Spillway } from '@spillway/core'
import { protect } from '@spillway/express'
import { registerMetrics } from '@spillway/prometheus'
import express from 'express'
import { AggregatorRegistry, Gauge, register, Registry } from 'prom-client'
import request from 'supertest'

const logger = { warn() {}, error() {} }

async function samplesOf(registry) {
  const lines = (await registry.metrics()).split('\n').filter((line) => line.startsWith('spillway_'))
  return Object.fromEntries(lines.map((line) => [line.replace(/ \S+$/, ''), Number(line.split(' ').at(-1))]))
}

function setUp(rules = [], options = {}) {
  const clock = new ManualClock()
  const spillway = new Spillway({ rules, clock, logger, ...options })
  const registry = new Registry()
  const unregister = registerMetrics(spillway, registry)
  return { clock, spillway, registry, unregister, scrape: () => samplesOf(registry) }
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

test('every metric is combined over a cluster in the way that keeps its meaning', async () => {
  const worker = async (version, healthy) => {
    let report, listener
    const store = Object.assign(new MemoryStore(new ManualClock()), { watch: (given) => void (report = given) })
    const rules = [
      { kind: 'breaker', name: 'fuse', resource: 'pay', maxErrors: 0, minCalls: 1 },
      { kind: 'concurrency', name: 'one', resource: 'job', limit: 1, maxWait: '1m', local: true },
      { kind: 'rate', name: 'shut', resource: 'old', limit: 0, window: '1s', local: true },
      { kind: 'rate', name: 'trial', resource: 'new', limit: 0, window: '1s', local: true, dryRun: true },
    ]
    const { spillway, registry, scrape } = setUp(rules, { store })
    await spillway.follow({ name: 'centre', watch: async (given) => ((listener = given), () => {}) })
    listener.update({ rules: [], version })
    listener.update({ rules: [{ kind: 'nonsense' }], version: 'bad' })
    for (const resource of ['job', 'job', 'old', 'new']) spillway.enter(resource)
    ;(await spillway.enter('pay')).exit(healthy ? undefined : new Error())
    if (!healthy) report({ status: 'down', error: new Error('gone') })
    return { json: await registry.getMetricsAsJSON(), keys: (await scrape()).spillway_keys }
  }
  const workers = [await worker('1', true), await worker('1', false), await worker('2', false)]
  expect(workers[0].keys).toBeGreaterThan(0)
  expect(await samplesOf(AggregatorRegistry.aggregate(workers.map(({ json }) => json)))).toMatchObject({
    'spillway_admitted_total{resource="pay"}': 3,
    'spillway_refused_total{resource="old",rule="shut"}': 3,
    'spillway_dry_run_refused_total{resource="new",rule="trial"}': 3,
    'spillway_errors_total{resource="pay"}': 2,
    'spillway_in_flight{resource="job"}': 3,
    'spillway_response_time_seconds_bucket{resource="pay",le="+Inf"}': 3,
    'spillway_queue_depth{rule="one"}': 3,
    'spillway_breaker_state{resource="pay",rule="fuse"}': 2,
    spillway_store_up: 0,
    spillway_keys: 3 * workers[0].keys,
    'spillway_rules_info{version="1"}': 1,
    'spillway_rules_info{version="2"}': 1,
    spillway_rules_rejected_total: 3,
  })
})

test('the global registry is the default', async () => {
  const unregister = [registerMetrics(new Spillway()), registerMetrics(new Spillway(), { labels: { engine: 'jobs' } })]
  expect(await samplesOf(register)).toMatchObject({ spillway_keys: 0, 'spillway_keys{engine="jobs"}': 0 })
  for (const each of unregister) each()
  expect(register.getMetricsAsArray()).toEqual([])
})

describe('two engines in one registry', () => {
  function setUpTwo() {
    const registry = new Registry()
    const [web, jobs] = ['web', 'jobs'].map((engine, i) => {
      const spillway = new Spillway({ logger })
      for (let calls = 0; calls <= i; calls++) spillway.enter('pay').exit()
      return { spillway, unregister: registerMetrics(spillway, { registry, labels: { engine } }) }
    })
    return { registry, web, jobs }
  }

  test('are told apart by their labels, under one heading for each metric', async () => {
    const { registry, jobs } = setUpTwo()
    let listener
    await jobs.spillway.follow({ name: 'centre', watch: async (given) => ((listener = given), () => {}) })
    listener.update({ rules: [], version: '1' })
    listener.update({ rules: [{ kind: 'nonsense' }], version: '2' })
    expect(await samplesOf(registry)).toMatchObject({
      'spillway_admitted_total{resource="pay",engine="web"}': 1,
      'spillway_admitted_total{resource="pay",engine="jobs"}': 2,
      'spillway_response_time_seconds_count{resource="pay",engine="jobs"}': 2,
      'spillway_rules_rejected_total{engine="web"}': 0,
      'spillway_rules_rejected_total{engine="jobs"}': 1,
    })
    expect((await registry.metrics()).match(/^# TYPE spillway_admitted_total /gm)).toHaveLength(1)
  })

  test('stay apart in a cluster', async () => {
    const workers = await Promise.all([setUpTwo(), setUpTwo()].map(({ registry }) => registry.getMetricsAsJSON()))
    expect(await samplesOf(AggregatorRegistry.aggregate(workers))).toMatchObject({
      'spillway_admitted_total{resource="pay",engine="web"}': 2,
      'spillway_admitted_total{resource="pay",engine="jobs"}': 4,
    })
  })

  test('leave one at a time, and leaving twice does not take out a successor', async () => {
    const { registry, web } = setUpTwo()
    web.unregister()
    expect(await registry.metrics()).not.toContain('engine="web"')
    registerMetrics(new Spillway(), { registry, labels: { engine: 'web' } })
    web.unregister()
    expect(await samplesOf(registry)).toMatchObject({
      'spillway_keys{engine="web"}': 0,
      'spillway_admitted_total{resource="pay",engine="jobs"}': 2,
    })
  })

  test('can be joined by a third after an OpenMetrics scrape', async () => {
    const { registry } = setUpTwo()
    registry.setContentType(Registry.OPENMETRICS_CONTENT_TYPE)
    await registry.metrics()
    registerMetrics(new Spillway(), { registry, labels: { engine: 3 } })
    expect(await samplesOf(registry)).toMatchObject({
      'spillway_rules_rejected_total{engine="web"}': 0,
      'spillway_rules_rejected_total{engine="3"}': 0,
    })
    expect((await registry.metrics()).match(/^# TYPE spillway_rules_rejected /gm)).toHaveLength(1)
  })

  test('are forgotten when it is cleared', async () => {
    const { registry, jobs } = setUpTwo()
    registry.clear()
    registerMetrics(jobs.spillway, { registry, labels: { engine: 'web' } })
    expect(await samplesOf(registry)).toMatchObject({ 'spillway_admitted_total{resource="pay",engine="web"}': 2 })
  })

  test.each([
    [undefined, {}],
    [
      { a: 'x', b: 1 },
      { b: '1', a: 'x' },
    ],
  ])('cannot have the same labels: %j and %j', (first, second) => {
    const registry = new Registry()
    registerMetrics(new Spillway(), { registry, labels: first })
    expect(() => registerMetrics(new Spillway(), { registry, labels: second })).toThrow(/labels: \{ engine: 'jobs' \}/)
  })
})

test(`a registry that has another's metric of the same name is refused, and left as it was`, () => {
  const registry = new Registry()
  const gauge = new Gauge({ name: 'spillway_keys', help: 'Not ours.', registers: [registry] })
  expect(() => registerMetrics(new Spillway(), registry)).toThrow(/another metric named spillway_keys/)
  expect(registry.getMetricsAsArray()).toEqual([gauge])
})

test.each([
  [{ registry: {} }, /is not a prom-client registry/],
  [{ lables: {} }, /Did you mean labels/],
  ['jobs', /is not an object/],
  [{ labels: new Map([['engine', 'jobs']]) }, /is not a plain object/],
  [{ labels: { engine: '' } }, /engine: '' is not text/],
  [{ labels: { engine: undefined } }, /engine: it is missing/],
  ...['my-engine', '__name__', 'resource', 'rule', 'le', 'version'].map((name) => [
    { labels: { [name]: 'a' } },
    /cannot be a label's name/,
  ]),
])('the options %j are refused', (options, message) => {
  expect(() => registerMetrics(new Spillway(), options)).toThrow(message)
})

test('what is not an engine is refused', () => {
  expect(() => registerMetrics(new Registry())).toThrow(ConfigError)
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

test('retries, timeouts, pauses and automatic limits are shown', async () => {
  const { clock, spillway, scrape } = setUp([{ kind: 'concurrency', name: 'pool', resource: 'db', limit: 'auto' }])
  const retry = { times: 12, delay: '0s', if: () => true }
  const ending = spillway.run('db', () => new Promise(() => {}), { timeout: '10ms', retry }).catch(String)
  await clock.advance('1s')
  await ending
  await spillway.pause('db', '20s')
  expect(await scrape()).toMatchObject({
    'spillway_retries_total{resource="db"}': 10,
    'spillway_retries_denied_total{resource="db"}': 1,
    'spillway_timeouts_total{resource="db"}': 11,
    'spillway_pauses_total{resource="db"}': 1,
    'spillway_paused_seconds{resource="db"}': 20,
    'spillway_auto_limit{rule="pool"}': 20,
  })
})
