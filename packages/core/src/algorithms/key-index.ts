import { detach } from './detach'
import { HashedIndex } from './hashed-index'
import type { MemoryAccount } from './memory-budget'

/** From this many keys, hashes take less memory than a Map. For a string that is new to V8, they are faster too. */
const MIN_HASHED_SIZE = 1_000
/** For strings that are used again, a Map is the faster. Up to this many, it rehashes in under a millisecond. */
const MAX_MAP_SIZE = 16_000
/** How many keys leave the Map for each that is added to a larger index. */
const MOVED_PER_ADD = 2

/** The most that a key takes in the Map: its text, its entry, and the spare entries that removals leave. */
export function bytesInMap(length: number): number {
  return 144 + 2 * length
}

/**
 * Numbers keys 1, 2, 3… with no gaps. A few keys are held in a Map. Once they are many, or memory is short, they move to
 * a `HashedIndex`, a few at a time.
 */
export class KeyIndex {
  size = 0
  private readonly numbers = new Map<string, number>()
  /** By number, the keys that are in the Map. */
  private readonly keys: (string | undefined)[] = [undefined]
  private hashed: HashedIndex | undefined = undefined

  constructor(
    private readonly account: MemoryAccount,
    private readonly reusesStrings: boolean,
  ) {}

  /** The key's number, or 0. */
  find(key: string): number {
    const { numbers, hashed } = this
    // A rule with one budget has one key, which is quicker to compare than to hash.
    if (hashed === undefined) return this.size === 1 ? Number(this.keys[1] === key) : (numbers.get(key) ?? 0)
    return hashed.find(key) || (numbers.size > 0 ? (numbers.get(key) ?? 0) : 0)
  }

  /** Gives the next number to a key that has none. */
  add(key: string): number {
    const number = ++this.size
    if (
      this.hashed === undefined &&
      number <= (this.reusesStrings && !this.account.isTight ? MAX_MAP_SIZE : MIN_HASHED_SIZE)
    ) {
      this.numbers.set((this.keys[number] = detach(key)), number)
      this.account.add(bytesInMap(key.length))
      return number
    }
    const hashed = (this.hashed ??= new HashedIndex(this.account))
    hashed.add(key, number)
    for (let i = 0; i < MOVED_PER_ADD && this.keys.length > 1; i++) {
      const moved = this.keys.pop()
      if (moved === undefined) continue
      this.leaveMap(moved)
      hashed.add(moved, this.keys.length)
    }
    return number
  }

  /** Forgets a key. The key with the highest number takes over its number. */
  remove(number: number): void {
    const { keys } = this
    const last = this.size--
    const removed = number < keys.length ? keys[number] : undefined
    const renumbered = last < keys.length ? keys.pop() : undefined
    if (removed === undefined) this.hashed!.remove(number)
    else this.leaveMap(removed)
    if (number === last) return
    if (number < keys.length) keys[number] = renumbered
    if (renumbered === undefined) this.hashed!.renumber(last, number)
    else this.numbers.set(renumbered, number)
  }

  /** Frees what it holds for the numbers beyond that many pages. */
  trim(pages: number): void {
    this.hashed?.trim(pages)
  }

  private leaveMap(key: string): void {
    this.numbers.delete(key)
    this.account.add(-bytesInMap(key.length))
  }
}
