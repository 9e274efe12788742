import { randomFillSync } from 'node:crypto'

/** The 32-bit words in a fingerprint. */
export const WORDS = 3

/** One for each word and each position in a key. They are secret, so clients cannot choose keys that collide. */
let multipliers = new Int32Array(0)
const result = new Int32Array(WORDS)
/** The key that `result` is of. A call asks for the same one for each of its rules. */
let lastKey = ''

function extendTo(length: number): void {
  const longer = randomFillSync(new Int32Array(length * WORDS))
  longer.set(multipliers)
  multipliers = longer
}

/**
 * 96 bits that stand for a key, valid until the next call. Each word is a multilinear hash, which is universal: any two
 * ASCII keys collide with a chance of at most 2^-75, and any two keys at all with at most 2^-48.
 */
export function fingerprint(key: string): Int32Array {
  if (key === lastKey) return result
  lastKey = key
  if (multipliers.length < key.length * WORDS) extendTo(key.length * 2)
  const factors = multipliers
  let a = 0
  let b = 0
  let c = 0
  for (let i = 0, at = 0; i < key.length; i++, at += WORDS) {
    const code = key.charCodeAt(i) + 1
    a = (a + Math.imul(factors[at]!, code)) | 0
    b = (b + Math.imul(factors[at + 1]!, code)) | 0
    c = (c + Math.imul(factors[at + 2]!, code)) | 0
  }
  // The first word picks a slot. A reversible mix keeps similar keys from landing in runs.
  a = Math.imul(a ^ (a >>> 16), 0x9e3779b1)
  result[0] = a ^ (a >>> 15)
  result[1] = b
  result[2] = c
  return result
}
