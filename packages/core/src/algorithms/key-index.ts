import { HashedIndex } from './hashed-index'

/** Up to this many keys, a Map rehashes in under a millisecond. */
const MAX_MAP_CAPACITY = 16_384

/** Numbers keys 1, 2, 3… with no gaps. */
export interface KeyIndex {
  readonly size: number
  /** By number. */
  readonly keys: readonly string[]
  /** The key's number, or 0. */
  find(key: string): number
  /** Gives the next number to a key that has none. There must be room for it. */
  add(key: string): number
  /** Forgets a key. The key with the highest number takes over its number. */
  remove(number: number): void
}

/** The faster index for few keys, because V8 remembers the hash of a string that it has seen. */
export class MapIndex implements KeyIndex {
  readonly keys = ['']
  private readonly numbers = new Map<string, number>()

  get size(): number {
    return this.numbers.size
  }

  find(key: string): number {
    return this.numbers.get(key) ?? 0
  }

  add(key: string): number {
    const number = this.keys.push(key) - 1
    this.numbers.set(key, number)
    return number
  }

  remove(number: number): void {
    this.numbers.delete(this.keys[number]!)
    const last = this.keys.pop()!
    if (number < this.keys.length) this.numbers.set((this.keys[number] = last), number)
  }
}

/** An index of the same keys and numbers, with room for the numbers below `capacity`, a power of two. */
export function resized(index: KeyIndex, capacity: number): KeyIndex {
  const Kind = capacity > MAX_MAP_CAPACITY ? HashedIndex : MapIndex
  const result: KeyIndex = index instanceof Kind ? index : new Kind()
  if (result instanceof HashedIndex) result.resize(capacity)
  while (result.size < index.size) result.add(index.keys[result.size + 1]!)
  return result
}
