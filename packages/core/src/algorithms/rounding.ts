/** Sums of fractional costs and times are off by far less than this, and no real one is as small. */
export const EPSILON = 1e-7

/** Rounds up to a whole number of at least 0, forgiving floating-point error. */
export function roundUp(value: number): number {
  return value > EPSILON ? Math.ceil(value - EPSILON) : 0
}

/** Rounds down to a whole number of at least 0, forgiving floating-point error. */
export function roundDown(value: number): number {
  return value > 0 ? Math.floor(value + EPSILON) : 0
}
