// run and enter, statistics on.
import { Spillway } from '@spillway/core'
import { timing } from '../lib/floors.mjs'
import { flexibleLimiter, PLENTY } from '../lib/peers.mjs'
import { bytesInUse, nsPerCall } from '../lib/timing.mjs'

const work = async () => 42
const logger = { warn() {}, error: console.error }

const rate = (resource, more) => ({ kind: 'rate', resource, limit: PLENTY, window: '1m', ...more })
const breaker = (resource) => ({ kind: 'breaker', resource, maxErrorRatio: 0.5, window: '10s', openFor: '30s' })
const GUARDED = [rate('payments'), breaker('payments')]

function running(rules, optionsOf = () => undefined, prepare = () => {}) {
  return async () => {
    const spillway = new Spillway({ rules, logger })
    await prepare(spillway)
    return nsPerCall((i) => spillway.run('payments', work, optionsOf(i)))
  }
}

async function cockatielBreaker() {
  const { circuitBreaker, handleAll, SamplingBreaker } = await import('cockatiel')
  return circuitBreaker(handleAll, {
    halfOpenAfter: 30_000,
    breaker: new SamplingBreaker({ threshold: 0.5, duration: 10_000 }),
  })
}

const others = (count) => Array.from({ length: count }, (_, i) => rate(i % 2 ? `other-${i}` : `GET /other-${i}/:id`))
const SERVICES = Array.from({ length: 50 }, (_, i) => `service-${i}`)
const IDS = Array.from({ length: 10_000 }, (_, i) => ({ args: [`product-${i}`] }))
const CALLERS = Array.from({ length: 100 }, (_, i) => ({ caller: `service-${i}` }))
const SOLD_OUT = { onBlocked: () => 'sold out' }
const WITH_SIGNAL = { signal: new AbortController().signal }
const INBOUND = { inbound: true }

export default [
  {
    title: 'One rate rule and one breaker around an async function',
    unit: 'ns',
    contenders: {
      'spillway run': running(GUARDED),
      'rate-limiter-flexible with cockatiel': async () => {
        const [limiter, policy] = [await flexibleLimiter(PLENTY), await cockatielBreaker()]
        return nsPerCall(async () => {
          await limiter.consume('payments')
          return policy.execute(work)
        })
      },
      'rate-limiter-flexible with opossum': async () => {
        const { default: CircuitBreaker } = await import('opossum')
        const [limiter, circuit] = [await flexibleLimiter(PLENTY), new CircuitBreaker(work, { timeout: false })]
        return nsPerCall(async () => {
          await limiter.consume('payments')
          return circuit.fire()
        })
      },
      'floor: two clock reads and a promise': () => nsPerCall(timing(work)),
    },
  },
  {
    title: 'The same, over 50 resources in turn',
    unit: 'ns',
    contenders: {
      'spillway run': () => {
        const spillway = new Spillway({ rules: SERVICES.flatMap((name) => [rate(name), breaker(name)]), logger })
        return nsPerCall((i) => spillway.run(SERVICES[i % SERVICES.length], work))
      },
      'rate-limiter-flexible with cockatiel': async () => {
        const [limiter, policies] = [await flexibleLimiter(PLENTY), await Promise.all(SERVICES.map(cockatielBreaker))]
        return nsPerCall(async (i) => {
          await limiter.consume(SERVICES[i % SERVICES.length])
          return policies[i % SERVICES.length].execute(work)
        })
      },
    },
  },
  {
    title: 'The same, with a timeout and a retry',
    unit: 'ns',
    contenders: {
      'spillway run': running(GUARDED, () => ({ timeout: '2s', retry: 2 })),
      'rate-limiter-flexible with cockatiel': async () => {
        const { ExponentialBackoff, handleAll, retry, timeout, TimeoutStrategy, wrap } = await import('cockatiel')
        const limiter = await flexibleLimiter(PLENTY)
        const policy = wrap(
          retry(handleAll, { maxAttempts: 2, backoff: new ExponentialBackoff() }),
          await cockatielBreaker(),
          // By default it aborts each signal after a success too, which is work that `run` does not do.
          timeout(2_000, { strategy: TimeoutStrategy.Aggressive, abortOnReturn: false }),
        )
        return nsPerCall(async () => {
          await limiter.consume('payments')
          return policy.execute(work)
        })
      },
    },
  },
  {
    title: 'Refused, with a fallback',
    unit: 'ns',
    contenders: {
      'spillway run': running([rate('payments', { limit: 1 }), breaker('payments')], () => SOLD_OUT),
      'rate-limiter-flexible': async () => {
        const limiter = await flexibleLimiter(1)
        return nsPerCall(() => limiter.consume('payments').then(work, SOLD_OUT.onBlocked))
      },
    },
  },
  {
    title: 'Rules on other resources and routes',
    unit: 'ns',
    contenders: {
      '10 rules': running([...others(8), ...GUARDED]),
      '10,000 rules': running([...others(9_998), ...GUARDED]),
    },
  },
  {
    title: 'Other kinds of call',
    unit: 'ns',
    rounds: 1,
    contenders: {
      'run, rate rule and breaker': running(GUARDED),
      'the same with a signal, and so no shortcut': running(GUARDED, () => WITH_SIGNAL),
      'the same with the call tree on': running(GUARDED, undefined, (spillway) => spillway.watchCallTree()),
      'enter and exit, the same rules': () => {
        const spillway = new Spillway({ rules: GUARDED })
        return nsPerCall(() => spillway.enter('payments').exit())
      },
      'run, no rules': running([]),
      'run, concurrency rule': running([{ kind: 'concurrency', resource: 'payments', limit: 10 }]),
      'run, concurrency rule with a queue': running([
        { kind: 'concurrency', resource: 'payments', limit: 10, maxWait: '1s' },
      ]),
      'run, by arg.0 over 10,000 values': running([rate('payments', { by: 'arg.0' })], (i) => IDS[i % IDS.length]),
      'run, by caller over 100 callers': running(
        [rate('payments', { by: 'caller' })],
        (i) => CALLERS[i % CALLERS.length],
      ),
      'run, system rule': running([{ kind: 'system', maxEventLoopDelay: '1s', maxConcurrency: 100 }], () => INBOUND),
    },
  },
  {
    title: 'Memory held after 1,000,000 distinct names',
    unit: 'MB',
    rounds: 1,
    contenders: Object.fromEntries(
      Object.entries({
        resources: (spillway, i) => spillway.enter(`resource-${i}`),
        callers: (spillway, i) => spillway.enter('search', { caller: `caller-${i}` }),
      }).map(([name, enter]) => [
        name,
        async () => {
          const spillway = new Spillway({ rules: [rate('payments', { limit: 1, window: '1h' })], logger })
          const before = await bytesInUse()
          const startedAt = performance.now()
          for (let i = 0; i < 1_000_000; i++) enter(spillway, i).exit()
          const nsEach = performance.now() - startedAt
          const value = ((await bytesInUse()) - before) / 1e6
          if (spillway.enter('payments').blocked || !spillway.enter('payments').blocked)
            throw new Error('The rule broke')
          return { value, 'ns a call': nsEach }
        },
      ]),
    ),
  },
]
