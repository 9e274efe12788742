import { AddressRange, parseAddress } from './address'
import { digestOf, isDigest } from './keys'

/** Looks up a call's value among those that a rule lists: as text, by digest, or as an address in a range. */
export class ValueMap<T> {
  private readonly byText = new Map<string, T>()
  private readonly byDigest = new Map<string, T>()
  private readonly byAddress = new Map<string, T>()
  private readonly byRange: { readonly range: AddressRange; readonly value: T }[] = []

  /** @param normalize Does to a listed value what the rule's selector does to a call's. */
  constructor(entries: Iterable<readonly [string, T]>, normalize: (text: string) => string = (text) => text) {
    for (const [text, value] of entries) {
      const range = AddressRange.parse(text)
      const address = parseAddress(text)
      if (isDigest(text)) this.byDigest.set(text.toLowerCase(), value)
      else if (range) this.byRange.push({ range, value })
      else if (address?.full === text && !text.includes(':')) this.byText.set(text, value)
      else if (address) this.byAddress.set(address.full, value)
      else this.byText.set(normalize(text), value)
    }
    this.byRange.sort((one, other) => other.range.bits - one.range.bits)
  }

  get(text: string): T | undefined {
    let value = this.byText.get(text)
    if (this.byDigest.size > 0) value ??= this.byDigest.get(digestOf(text))
    if (this.byAddress.size > 0) value ??= this.byAddress.get(parseAddress(text)?.full ?? '')
    if (this.byRange.length > 0) value ??= AddressRange.find(this.byRange, text)?.value
    return value
  }
}
