// A resource of some workers with a queue of its own, behind the real engine, in simulated time.
import { Spillway } from '@spillway/core'

/** Seeded numbers from 0 up to 1. */
export function randomOf(seed) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0
    let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1)
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61)
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32
  }
}

/** Unlike a ManualClock, it takes no turn of the event loop for each timer. Timers are kept by the millisecond. */
class SimulatedClock {
  time = 0
  buckets = new Map()

  now() {
    return this.time
  }

  schedule(delayMs, callback) {
    const timer = { at: this.time + delayMs, callback }
    const bucket = this.buckets.getOrInsert(Math.floor(timer.at), [])
    bucket.splice(bucket.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer)
    return () => void (timer.callback = undefined)
  }

  async runUntil(endMs) {
    for (let ms = Math.floor(this.time); ms < endMs; this.buckets.delete(ms++)) {
      for (let timer; (timer = this.buckets.get(ms)?.shift());) {
        this.time = timer.at
        if (!timer.callback) continue
        timer.callback()
        for (let tick = 0; tick < 8; tick++) await undefined
      }
    }
  }
}

/**
 * Arrivals are Poisson, and service times lognormal. A phase is `{ seconds, workers, serviceMs, rates, failing }`, where
 * `rates` has the calls a second of each client, and `failing` is the share of calls that fail at once.
 * It gives each phase's counts. Latency is from admission to the end, over the mean service time.
 */
export async function simulate({ rule, phases, sigma = 0.3, seed = 1, slowness = {} }) {
  const random = randomOf(seed)
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random())
  const clock = new SimulatedClock()
  const spillway = new Spillway({ rules: [rule], clock, logger: { warn() {}, error: console.error } })
  const queue = []
  let [phase, counts, busy] = [undefined, undefined, 0]

  function work() {
    while (busy < phase.workers && queue.length > 0) {
      const { entry, client, startedAt } = queue.shift()
      const timeMs = phase.serviceMs * (slowness[client] ?? 1) * Math.exp(sigma * normal() - sigma ** 2 / 2)
      busy++
      clock.schedule(timeMs, () => {
        busy--
        counts.served[client] = (counts.served[client] ?? 0) + 1
        counts.latency += (clock.now() - startedAt) / phase.serviceMs
        entry.exit()
        work()
      })
    }
  }

  function decided(entry, client) {
    if (entry.blocked) return void (counts.refused[client] = (counts.refused[client] ?? 0) + 1)
    if (random() < (phase.failing ?? 0))
      return void clock.schedule(phase.serviceMs / 50, () => entry.exit(new Error('failed')))
    queue.push({ entry, client, startedAt: clock.now() })
    work()
  }

  function arrive(own, client, rate) {
    clock.schedule((-Math.log(1 - random()) * 1_000) / rate, () => {
      if (phase !== own) return
      const entry = spillway.enter('db', { args: [client], inbound: true })
      if (entry instanceof Promise) void entry.then((it) => decided(it, client))
      else decided(entry, client)
      arrive(own, client, rate)
    })
  }

  const results = []
  let endMs = 0
  for (phase of phases) {
    counts = { served: {}, refused: {}, latency: 0 }
    for (const [client, rate] of Object.entries(phase.rates)) arrive(phase, client, rate)
    work()
    await clock.runUntil((endMs += phase.seconds * 1_000))
    results.push({ ...phase, ...counts, limit: spillway.snapshot().autoLimits[0]?.limit })
  }
  await spillway.close()
  return results
}

export const sum = (values) => Object.values(values).reduce((total, value) => total + value, 0)

/**
 * Of some phases together: the share of the possible throughput, the latency, and the share of calls refused. A phase gets
 * no credit for serving the queue that the one before has left.
 */
export function summaryOf(results) {
  const total = (valueOf) => sum(results.map(valueOf))
  const possible = ({ rates, workers, serviceMs, seconds, failing = 0 }) =>
    Math.min(sum(rates) * (1 - failing), (workers * 1_000) / serviceMs) * seconds
  const [served, refused] = [total((it) => sum(it.served)), total((it) => sum(it.refused))]
  return {
    throughput: total((it) => Math.min(sum(it.served), possible(it))) / total(possible),
    latency: total((it) => it.latency) / served,
    refused: refused / (served + refused),
  }
}

const phase = (workers, serviceMs, rate, seconds = 60, more = {}) => ({
  seconds,
  workers,
  serviceMs,
  rates: { all: rate },
  ...more,
})

/** The loads that the automatic limit was designed on. */
export const LOADS = {
  'three times capacity': [phase(20, 20, 3_000)],
  '60% of capacity': [phase(100, 50, 1_200)],
  '40, 10 and 40 workers': [40, 10, 40].map((workers) => phase(workers, 20, 1_500, 30)),
  'work turns three times slower': [phase(40, 20, 1_400, 30), phase(120, 60, 1_400, 30)],
  'five workers, twice capacity': [phase(5, 20, 500)],
}

/** Loads drawn at random, for a check on some that nobody has tuned to. */
export function randomLoad(seed) {
  const random = randomOf(seed * 7_919)
  const between = (least, most) => least * (most / least) ** random()
  const [workers, serviceMs] = [between(3, 200), between(5, 300)]
  return Array.from({ length: 3 }, () => {
    const own = [Math.round(workers * between(0.6, 1.7)), serviceMs * between(0.6, 1.7)]
    const capacity = (own[0] * 1_000) / own[1]
    return phase(
      ...own,
      capacity * (random() < 0.3 ? between(0.3, 0.8) : between(1.2, 4)),
      Math.max(20_000, 200 * own[0]) / capacity,
    )
  })
}
