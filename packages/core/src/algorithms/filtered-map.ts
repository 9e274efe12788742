import { fingerprint } from './fingerprint'

const FILTER_BITS = 8_192

function bitOf(key: string): number {
  return fingerprint(key)[0]! & (FILTER_BITS - 1)
}

/**
 * A map of a few hundred keys that a flood of others may ask for. V8 copies each new string that a Map is asked for into its
 * table of strings, which stalls the event loop as it grows and is swept. A Bloom filter keeps most of them away.
 */
export class FilteredMap<T> extends Map<string, T> {
  private filter: Uint8Array | undefined = undefined

  get isFiltered(): boolean {
    return this.filter !== undefined
  }

  override get(key: string): T | undefined {
    if (!this.filter) return super.get(key)
    const bit = bitOf(key)
    return this.filter[bit >> 3]! & (1 << (bit & 7)) ? super.get(key) : undefined
  }

  override set(key: string, value: T): this {
    this.addToFilter(key)
    return super.set(key, value)
  }

  /** Starts the filter, which costs each `get` a hash. Call it again after deleting keys, since those stay in the filter. */
  rebuildFilter(): void {
    this.filter = new Uint8Array(FILTER_BITS / 8)
    for (const key of this.keys()) this.addToFilter(key)
  }

  private addToFilter(key: string): void {
    if (!this.filter) return
    const bit = bitOf(key)
    this.filter[bit >> 3]! |= 1 << (bit & 7)
  }
}
