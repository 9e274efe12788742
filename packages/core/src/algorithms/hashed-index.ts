import { randomInt } from 'node:crypto'
import { fingerprint, WORDS } from './fingerprint'
import type { MemoryAccount } from './memory-budget'
import { MAX_KEYS } from './quota'
import { PAGE_BITS, PAGE_ROWS, rowOf } from './row-page'

const MIN_SLOTS = 16
/** A full shard of this size is split in two, which takes under a millisecond. */
const MAX_SLOTS = 8_192
/** Far more than the most keys need. Keys that are still too many for one shard make it larger. */
const MAX_DEPTH = 16
/** A slot holds a key's number in its low bits. The rest are from its fingerprint, so a search reads few others' prints. */
const NUMBER_MASK = 2 ** Math.ceil(Math.log2(MAX_KEYS + 1)) - 1

/** The keys whose hashes start with the same `depth` bits. */
interface Shard {
  /** An empty slot holds 0. */
  slots: Int32Array
  size: number
  readonly depth: number
  /** Those bits. */
  readonly prefix: number
}

/** How full a shard may be: from 0.45 to 0.9. Shards fill evenly, so with one figure they would all grow at once. */
function maxLoad({ depth, prefix }: Shard): number {
  return 0.45 * (1 + (prefix + 0.5) / 2 ** depth)
}

/**
 * Finds the numbers of many keys, by extendible hashing over shards with open addressing. It holds their fingerprints in
 * typed arrays, and not their text, so the garbage collector has nothing to visit. Its shards grow one at a time, so
 * growing never stalls the event loop.
 */
export class HashedIndex {
  /** The fingerprint of each number, in pages. */
  private readonly pages: Int32Array[] = []
  /** By the first `depth` bits of a hash. A shard of a lesser depth has several places. */
  private directory: Shard[]
  private depth = 0
  /** Differs between indexes, so that those which get the same keys do not all grow in the same call. */
  private readonly spread = randomInt(2 ** 31) * 2 + 1

  constructor(private readonly account: MemoryAccount) {
    this.directory = [this.newShard(MIN_SLOTS, 0, 0)]
  }

  /** The key's number, or 0. */
  find(key: string): number {
    const print = fingerprint(key)
    const { slots } = this.shardFor(print[1]!)
    const mask = slots.length - 1
    for (let slot = print[0]! & mask; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const number = slots[slot]! ^ (print[2]! & ~NUMBER_MASK)
      if ((number & ~NUMBER_MASK) !== 0) continue
      const page = this.pages[number >> PAGE_BITS]!
      const at = rowOf(number) * WORDS
      if (page[at] === print[0] && page[at + 1] === print[1] && page[at + 2] === print[2]) return number
    }
    return 0
  }

  /** Gives a free number to a key that has none. */
  add(key: string, number: number): void {
    const { pages } = this
    while (pages.length <= number >> PAGE_BITS) pages.push(this.account.hold(new Int32Array(PAGE_ROWS * WORDS)))
    const print = fingerprint(key)
    for (let word = 0; word < WORDS; word++) this.setWord(number, word, print[word]!)
    const shard = this.place(number | (print[2]! & ~NUMBER_MASK))
    const { length } = shard.slots
    if (shard.size <= length * maxLoad(shard)) return
    if (length < MAX_SLOTS || shard.depth === MAX_DEPTH) this.resize(shard, length * 2)
    else this.split(shard)
  }

  remove(number: number): void {
    const shard = this.shardOf(number)
    const { slots } = shard
    const mask = slots.length - 1
    let gap = this.slotOf(slots, number, number)
    // A search stops at an empty slot, so later keys of the same run move back across the gap.
    for (let slot = (gap + 1) & mask; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const displacement = (slot - this.word(slots[slot]! & NUMBER_MASK, 0)) & mask
      if (displacement >= ((slot - gap) & mask)) {
        slots[gap] = slots[slot]!
        gap = slot
      }
    }
    slots[gap] = 0
    if (--shard.size * 16 < slots.length && slots.length >= MIN_SLOTS * 4) this.resize(shard, slots.length / 4)
  }

  /** Gives a key a lower number, which must be free. */
  renumber(from: number, to: number): void {
    const { slots } = this.shardOf(from)
    slots[this.slotOf(slots, from, from)]! ^= from ^ to
    for (let word = 0; word < WORDS; word++) this.setWord(to, word, this.word(from, word))
  }

  /** Keeps that many pages. The numbers beyond them must be free. */
  trim(pages: number): void {
    while (this.pages.length > pages) this.account.release(this.pages.pop()!)
  }

  private newShard(length: number, depth: number, prefix: number): Shard {
    return { slots: this.account.hold(new Int32Array(length)), size: 0, depth, prefix }
  }

  /** Puts what a slot holds in its shard, and returns that. */
  private place(content: number): Shard {
    const number = content & NUMBER_MASK
    const shard = this.shardOf(number)
    shard.slots[this.slotOf(shard.slots, number, 0)] = content
    shard.size++
    return shard
  }

  private placeAgain(slots: Int32Array): void {
    for (let slot = 0; slot < slots.length; slot++) if (slots[slot] !== 0) this.place(slots[slot]!)
    this.account.release(slots)
  }

  private resize(shard: Shard, length: number): void {
    const { slots } = shard
    shard.slots = this.account.hold(new Int32Array(length))
    shard.size = 0
    this.placeAgain(slots)
  }

  private split({ slots, depth, prefix }: Shard): void {
    if (depth === this.depth) {
      this.directory = this.directory.flatMap((shard) => [shard, shard])
      this.depth++
    }
    const places = 2 ** (this.depth - depth - 1)
    for (const half of [prefix * 2, prefix * 2 + 1])
      this.directory.fill(this.newShard(slots.length, depth + 1, half), half * places, (half + 1) * places)
    this.placeAgain(slots)
  }

  /** The first slot on a key's search path that holds the number `wanted`. */
  private slotOf(slots: Int32Array, number: number, wanted: number): number {
    const mask = slots.length - 1
    let slot = this.word(number, 0) & mask
    while ((slots[slot]! & NUMBER_MASK) !== wanted) slot = (slot + 1) & mask
    return slot
  }

  private shardOf(number: number): Shard {
    return this.shardFor(this.word(number, 1))
  }

  private shardFor(word: number): Shard {
    // In two steps, because a shift by 32 is none.
    return this.directory[(Math.imul(word, this.spread) >>> 1) >>> (31 - this.depth)]!
  }

  private word(number: number, word: number): number {
    return this.pages[number >> PAGE_BITS]![rowOf(number) * WORDS + word]!
  }

  private setWord(number: number, word: number, value: number): void {
    this.pages[number >> PAGE_BITS]![rowOf(number) * WORDS + word] = value
  }
}
