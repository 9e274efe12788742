import { randomInt } from 'node:crypto'
import { fingerprint, WORDS } from './fingerprint'
import type { MemoryAccount } from './memory-budget'
import { MAX_KEYS } from './quota'
import { PAGE_BITS, PAGE_ROWS, rowOf } from './row-page'

/** Growing a shard takes about a millisecond at this many keys. Each shard has its overhead, so their number is bounded. */
const KEYS_PER_SHARD = 4_096
const MIN_SHARD_BITS = 8
const MAX_SHARD_BITS = 12
const MIN_SLOTS = 16
/** The least that a key takes, with its row. */
const MIN_KEY_BYTES = 32
/** A slot holds a key's number in its low bits. The rest are from its fingerprint, so a search reads few others' prints. */
const NUMBER_MASK = 2 ** Math.ceil(Math.log2(MAX_KEYS + 1)) - 1

/** How full a shard may be: from 0.43 to 0.86. Shards fill evenly, so with one figure they would all grow at once. */
function maxLoad(shard: number, shards: number): number {
  return 0.43 * (1 + shard / shards)
}

/**
 * Finds the numbers of many keys, by open addressing. It holds their fingerprints in typed arrays, and not their text,
 * so the garbage collector has nothing to visit. Its shards grow one at a time, so growing never stalls the event loop.
 */
export class HashedIndex {
  /** The fingerprint of each number, in pages. */
  private readonly pages: Int32Array[] = []
  /** An empty slot holds 0. */
  private readonly shards: Int32Array[]
  private readonly shardSizes: Int32Array
  private readonly shardBits: number
  /** Differs between indexes, so that those which get the same keys do not all grow in the same call. */
  private readonly spread = randomInt(2 ** 31) * 2 + 1

  constructor(
    private readonly account: MemoryAccount,
    maxKeys: number,
  ) {
    const mostKeys = Math.min(maxKeys, account.freeBytes / MIN_KEY_BYTES)
    const bits = Math.ceil(Math.log2(mostKeys / KEYS_PER_SHARD))
    this.shardBits = Math.min(Math.max(bits, MIN_SHARD_BITS), MAX_SHARD_BITS)
    this.shardSizes = new Int32Array(1 << this.shardBits)
    // One empty array serves all shards until each gets its first key.
    this.shards = new Array<Int32Array>(1 << this.shardBits).fill(new Int32Array(1))
  }

  /** The key's number, or 0. */
  find(key: string): number {
    const print = fingerprint(key)
    const slots = this.shards[this.shardFor(print[1]!)]!
    const mask = slots.length - 1
    for (let slot = print[0]! & mask; ; slot = (slot + 1) & mask) {
      if (slots[slot] === 0) return 0
      const number = slots[slot]! ^ (print[2]! & ~NUMBER_MASK)
      if ((number & ~NUMBER_MASK) !== 0) continue
      const page = this.pages[number >> PAGE_BITS]!
      const at = rowOf(number) * WORDS
      if (page[at] === print[0] && page[at + 1] === print[1] && page[at + 2] === print[2]) return number
    }
  }

  /** Gives a free number to a key that has none. */
  add(key: string, number: number): void {
    const { pages } = this
    while (pages.length <= number >> PAGE_BITS) pages.push(this.account.hold(new Int32Array(PAGE_ROWS * WORDS)))
    const print = fingerprint(key)
    for (let word = 0; word < WORDS; word++) this.setWord(number, word, print[word]!)
    const shard = this.shardOf(number)
    const { length } = this.shards[shard]!
    if (++this.shardSizes[shard]! > length * maxLoad(shard, this.shards.length))
      this.resize(shard, Math.max(MIN_SLOTS, length * 2))
    const slots = this.shards[shard]!
    slots[this.slotOf(slots, number, 0)] = number | (print[2]! & ~NUMBER_MASK)
  }

  remove(number: number): void {
    const shard = this.shardOf(number)
    const slots = this.shards[shard]!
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
    if (--this.shardSizes[shard]! * 16 < slots.length && slots.length >= MIN_SLOTS * 4) {
      this.resize(shard, slots.length / 4)
    }
  }

  /** Gives a key a lower number, which must be free. */
  renumber(from: number, to: number): void {
    const slots = this.shards[this.shardOf(from)]!
    slots[this.slotOf(slots, from, from)]! ^= from ^ to
    for (let word = 0; word < WORDS; word++) this.setWord(to, word, this.word(from, word))
  }

  /** Keeps that many pages. The numbers beyond them must be free. */
  trim(pages: number): void {
    while (this.pages.length > pages) this.account.release(this.pages.pop()!)
  }

  private resize(shard: number, length: number): void {
    const old = this.shards[shard]!
    const slots = (this.shards[shard] = this.account.hold(new Int32Array(length)))
    for (const content of old) if (content !== 0) slots[this.slotOf(slots, content & NUMBER_MASK, 0)] = content
    if (old.length >= MIN_SLOTS) this.account.release(old)
  }

  /** The first slot on a key's search path that holds the number `wanted`. */
  private slotOf(slots: Int32Array, number: number, wanted: number): number {
    const mask = slots.length - 1
    let slot = this.word(number, 0) & mask
    while ((slots[slot]! & NUMBER_MASK) !== wanted) slot = (slot + 1) & mask
    return slot
  }

  private shardOf(number: number): number {
    return this.shardFor(this.word(number, 1))
  }

  private shardFor(word: number): number {
    return Math.imul(word, this.spread) >>> (32 - this.shardBits)
  }

  private word(number: number, word: number): number {
    return this.pages[number >> PAGE_BITS]![rowOf(number) * WORDS + word]!
  }

  private setWord(number: number, word: number, value: number): void {
    this.pages[number >> PAGE_BITS]![rowOf(number) * WORDS + word] = value
  }
}
