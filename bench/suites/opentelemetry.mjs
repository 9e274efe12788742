// What `instrument` adds to a call, with the real SDK.
import { Spillway } from '@spillway/core'
import { PLENTY } from '../lib/peers.mjs'
import { nsPerCall } from '../lib/timing.mjs'

const logger = { warn() {}, error: console.error }

async function startSdk() {
  const { context, trace } = await import('@opentelemetry/api')
  const { AsyncLocalStorageContextManager } = await import('@opentelemetry/context-async-hooks')
  const { MeterProvider, MetricReader } = await import('@opentelemetry/sdk-metrics')
  const { TracerProvider } = await import('@opentelemetry/sdk-trace')
  const { instrument } = await import('@spillway/opentelemetry')
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable())
  const meterProvider = new MeterProvider({ readers: [new MetricReader()] })
  const tracer = new TracerProvider().getTracer('bench')
  return {
    instrument: (spillway) => instrument(spillway, { meterProvider }),
    inSpan(call) {
      const span = tracer.startSpan('request')
      context.with(trace.setSpan(context.active(), span), call)
      span.end()
    },
  }
}

function calling(limit, prepare) {
  return async () => {
    const spillway = new Spillway({ rules: [{ kind: 'rate', resource: 'job', limit, window: '1m' }], logger })
    const call = () => spillway.enter('job').exit()
    const value = await nsPerCall((await prepare(spillway, call)) ?? call)
    const { admitted, refused } = spillway.snapshot().resources[0].total
    if ((limit === 0 ? admitted : refused) > 0) throw new Error('Some calls had the other outcome')
    return value
  }
}

function inSpans(isInstrumented) {
  return async (spillway, call) => {
    const sdk = await startSdk()
    if (isInstrumented) sdk.instrument(spillway)
    return () => sdk.inSpan(call)
  }
}

export default [
  {
    title: 'enter and exit, admitted',
    unit: 'ns',
    contenders: {
      'not instrumented': calling(PLENTY, () => {}),
      'instrumented, then stopped': calling(PLENTY, async (spillway) => void (await startSdk()).instrument(spillway)()),
      instrumented: calling(PLENTY, async (spillway) => void (await startSdk()).instrument(spillway)),
    },
  },
  {
    title: 'A sampled span around a refused call',
    unit: 'ns',
    contenders: { 'not instrumented': calling(0, inSpans(false)), instrumented: calling(0, inSpans(true)) },
  },
]
