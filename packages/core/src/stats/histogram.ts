/** Four buckets to a doubling, so a percentile is within 9% of the truth. */
const BUCKETS_PER_DOUBLING = 4
const FIRST_BOUND_MS = 1 / 8

/** The last bucket starts at about half an hour. */
export const BUCKETS = 96

/** Response times, as pairs of a bucket's upper bound in milliseconds and its count, in rising order. */
export type Histogram = readonly (readonly [upToMs: number, count: number])[]

/** The bucket that holds a time. */
export function bucketOf(timeMs: number): number {
  if (timeMs <= FIRST_BOUND_MS) return 0
  return Math.min(BUCKETS - 1, Math.ceil(Math.log2(timeMs / FIRST_BOUND_MS) * BUCKETS_PER_DOUBLING))
}

/** The buckets that are in use. */
export function toHistogram(counts: ArrayLike<number>): Histogram {
  const histogram: [number, number][] = []
  for (let bucket = 0; bucket < counts.length; bucket++) {
    if (counts[bucket]) histogram.push([FIRST_BOUND_MS * 2 ** (bucket / BUCKETS_PER_DOUBLING), counts[bucket]!])
  }
  return histogram
}

/** The time that a share of the calls did not exceed: the middle of its bucket, or 0 when there were no calls. */
export function percentile(histogram: Histogram, share: number): number {
  let wanted = share * histogram.reduce((sum, [, count]) => sum + count, 0)
  const upToMs = histogram.find(([, count]) => (wanted -= count) <= 0)?.[0] ?? 0
  return upToMs / 2 ** (0.5 / BUCKETS_PER_DOUBLING)
}
