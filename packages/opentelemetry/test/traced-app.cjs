// Serves some requests under the real HTTP instrumentation, and prints their spans. That patches Node's modules as
// they load, which it cannot do inside jest.
const { context, metrics, SpanKind, trace } = require('@opentelemetry/api')
const { AsyncLocalStorageContextManager } = require('@opentelemetry/context-async-hooks')
const { HttpInstrumentation } = require('@opentelemetry/instrumentation-http')
const { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } = require('@opentelemetry/sdk-trace')

const exporter = new InMemorySpanExporter()
const provider = new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] })
context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable())
trace.setGlobalTracerProvider(provider)
new HttpInstrumentation().enable()

const { once } = require('node:events')
const { get } = require('node:http')
const { ManualClock, Spillway } = require('@spillway/core')
const { protect } = require('@spillway/express')
const { instrument } = require('@spillway/opentelemetry')
const express = require('express')

const slots = { kind: 'concurrency', name: 'slots', resource: '/slow/*', limit: 1, maxWait: '1500ms' }
const clock = new ManualClock()
const spillway = new Spillway({
  clock,
  logger: { warn() {}, error: console.error },
  rules: [
    slots,
    {
      kind: 'rate',
      name: 'cap',
      resource: '/fast/*',
      limit: 2,
      window: '1m',
      algorithm: 'fixed-window',
      by: 'header.x-api-key',
    },
    { kind: 'rate', name: 'trial', resource: '/fast/*', limit: 1, window: '1m', dryRun: true },
  ],
})
instrument(spillway, { meterProvider: metrics.getMeterProvider(), attributes: { engine: 'web' } })

const server = express()
  .use(protect(spillway))
  .get('/fast/:id', (_req, res) => res.end())
  .get('/slow/:id', (_req, res) => clock.schedule(1_000, () => res.end()))
  .get('/outbound', async (_req, res) => res.end(await spillway.run('llm', () => 'ok', { maxWait: '1m' })))
  .get('/reload', (_req, res) =>
    res.end(spillway.setRules([slots, { kind: 'access', name: 'closed', resource: '/slow/*', deny: ['127.0.0.1'] }])),
  )
  .listen(0, '127.0.0.1', main)

const answers = []
async function send(path) {
  const request = get({ host: '127.0.0.1', port: server.address().port, path, headers: { 'x-api-key': 'hunter2' } })
  answers.push(once(request, 'response').then(([response]) => once(response.resume(), 'end')))
  await once(server, 'request')
}

async function main() {
  await spillway.pause('llm', '3s')
  for (const path of ['/fast/1', '/fast/2', '/fast/3', '/slow/1', '/slow/2', '/slow/3', '/outbound']) await send(path)
  await clock.advance('5s')
  for (const path of ['/slow/4', '/slow/5']) await send(path)
  await clock.advance('250ms')
  await send('/reload')
  await clock.advance('5s')
  await Promise.all(answers)
  await once(server.close(), 'close')
  await provider.forceFlush()
  const spans = exporter.getFinishedSpans().filter(({ kind }) => kind === SpanKind.SERVER)
  console.log(JSON.stringify(spans.map(({ attributes, events, status }) => ({ attributes, events, status }))))
}
