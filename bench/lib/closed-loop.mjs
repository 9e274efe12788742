import { addresses } from './timing.mjs'

const DRAWS = 1 << 20

/** Seeded draws from some keys, of which the one of rank r has a weight of 1 / r^skew: 0 is uniform, and 1 is Zipf. */
export function drawsOf(keyCount, skew) {
  const keys = addresses(keyCount)
  let total = 0
  const bounds = keys.map((_, i) => (total += (i + 1) ** -skew))
  let seed = 1
  return Array.from({ length: DRAWS }, () => {
    const point = ((seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647) * total
    let [low, high] = [0, keyCount - 1]
    while (low < high) {
      const middle = (low + high) >> 1
      if (bounds[middle] < point) low = middle + 1
      else high = middle
    }
    return keys[low]
  })
}

/**
 * Gives a function that has some callers call in a loop for a time, each as soon as its last call is done. That resolves to
 * the number of calls, and their rate. Each run goes on through the keys from where the last one stopped.
 * @param wrong An outcome that no call may have.
 */
export function closedLoop(call, keys, inFlight, wrong) {
  let next = 0
  return async (durationMs) => {
    const [first, startedAt] = [next, performance.now()]
    const caller = async () => {
      for (let mine = 1; mine % 16 !== 0 || performance.now() < startedAt + durationMs; mine++) {
        if ((await call(keys[next++ % DRAWS])) === wrong) throw new Error('A call had the wrong outcome')
        // Calls that need no round trip would otherwise never let the event loop turn.
        if (mine % 64 === 0) await new Promise(setImmediate)
      }
    }
    await Promise.all(Array.from({ length: inFlight }, caller))
    return { calls: next - first, perSecond: ((next - first) * 1_000) / (performance.now() - startedAt) }
  }
}
