import { setImmediate } from 'node:timers/promises'
import { shareMachine } from './turns.mjs'

const WARM_UP_MS = 250
const MEASURE_MS = 600

/** The middle item, by `valueOf`. */
export function median(items, valueOf = (item) => item) {
  return items.toSorted((a, b) => valueOf(a) - valueOf(b))[items.length >> 1]
}

/** Keeps results alive, so that the compiler cannot drop the work that makes them. */
export const sink = { last: undefined }

/** The mean time of a call, garbage collection and timers included. `batch(n)` makes n calls, and may time itself. */
export async function nsPerBatchCall(batch, { size = 10_000, warmUpMs = WARM_UP_MS, measureMs = MEASURE_MS } = {}) {
  const runFor = async (durationMs) => {
    let calls = 0
    let ownMs = 0
    let elapsedMs = 0
    for (; elapsedMs < durationMs; calls += size) {
      await shareMachine()
      const startedAt = performance.now()
      ownMs += (await batch(size)) ?? 0
      await setImmediate()
      elapsedMs += performance.now() - startedAt
    }
    return ((ownMs || elapsedMs) * 1e6) / calls
  }
  await runFor(warmUpMs)
  return runFor(measureMs)
}

/** The mean time of `call(i)`, for i = 0, 1, 2… If it returns a promise, each call is awaited. */
export function nsPerCall(call, options) {
  let next = 0
  const direct = (size) => {
    for (const end = next + size; next < end; next++) sink.last = call(next)
  }
  const awaited = async (size) => {
    for (const end = next + size; next < end; next++) sink.last = await call(next)
  }
  return nsPerBatchCall(call(next++) instanceof Promise ? awaited : direct, options)
}

/** Distinct IPv4 addresses as flat strings, in a fixed order that has nothing to do with their places in memory. */
export function addresses(count) {
  const list = Array.from({ length: count }, (_, i) => [10, i >> 16, (i >> 8) & 255, i & 255].join('.'))
  return list.map((_, i) => list[(i * 7_919) % count])
}

/** The bytes in use on the heap and in buffers, after a full collection. */
export async function bytesInUse() {
  for (let i = 0; i < 3; i++) {
    globalThis.gc()
    await setImmediate()
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers
}
