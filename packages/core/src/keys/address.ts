import { isIP, isIPv4 } from 'node:net'
import type { IPv4, IPv6 } from 'ipaddr.js'
import { ipaddr, onFirstUse } from '../config/libraries'

/** The size of the IPv6 network that counts as one client, unless `ipv6Prefix` says otherwise. */
const DEFAULT_IPV6_PREFIX = 56

/** Who sent a request. */
export interface ClientAddress {
  /** The whole address in its one canonical spelling; empty when the connection has none, as on a Unix socket. */
  readonly full: string
  /** What rate rules count by: the address for IPv4, its network for IPv6. */
  readonly key: string
  /** `doubtful` when the proxy settings cannot vouch for it; `lost` when the client hung up before it was read. */
  readonly standing: 'known' | 'doubtful' | 'lost'
}

type Address = IPv4 | IPv6

/** Proxies may add a port, and then put IPv6 in brackets. */
const WITH_PORT = /^(?:\[([^\]]+)\](?::\d+)?|([\d.]+):\d+)$/
const MAX_ADDRESS_LENGTH = 80

function isIPv6(address: Address): address is IPv6 {
  return address.kind() === 'ipv6'
}

function parse(text: string): Address | undefined {
  if (text.length > MAX_ADDRESS_LENGTH) return undefined
  const match = WITH_PORT.exec(text)
  const bare = match?.[1] ?? match?.[2] ?? text
  // ipaddr.js alone would also take '42' and '0x7f.1' for addresses.
  if (!isIPv4(bare) && !ipaddr().IPv6.isValid(bare)) return undefined
  // It would also take the obsolete `::a.b.c.d`, which proves nothing, for that IPv4 address.
  const address = ipaddr().process(bare.replace(/^::(?=\d+\.)/, '0::'))
  return isIPv6(address) ? new (ipaddr().IPv6)(address.parts) : address
}

function network({ parts }: IPv6, prefix: number): string {
  const masked = parts.map((part, i) => part & ~(0xffff >> Math.min(16, Math.max(0, prefix - i * 16))))
  return `${new (ipaddr().IPv6)(masked).toString()}/${prefix}`
}

/** IPv4 addresses that no translator may stand for (RFC 6052, section 3.1). */
const NOT_GLOBAL = ['unspecified', 'private', 'loopback', 'linkLocal', 'carrierGradeNat']
/** The /96 prefixes of NAT64 and of SIIT, in which a translator puts the address of an IPv4 client. */
const translatedRanges = onFirstUse(() =>
  ['64:ff9b::/96', '::ffff:0:0:0/96'].map((range) => ipaddr().IPv6.parseCIDR(range)),
)
/** NAT64 within one network. Where the IPv4 address stands is that network's choice. */
const localRange = onFirstUse(() => ipaddr().IPv6.parseCIDR('64:ff9b:1::/48'))

function isTranslated(address: IPv6): boolean {
  return address.parts[0]! <= 0x64 && translatedRanges().some((range) => address.match(range))
}

/** The IPv4 client that a translator has given an IPv6 address. */
function translatedFrom(address: Address): string | undefined {
  if (!isIPv6(address) || !isTranslated(address)) return undefined
  const original = new (ipaddr().IPv4)(address.toByteArray().slice(12))
  return NOT_GLOBAL.includes(original.range()) ? undefined : original.toString()
}

/** The IPv4 address behind one of NAT64, in any spelling. Tunnels have none: their senders can forge it. */
export function ipv4Behind(text: string): string | undefined {
  const address = parse(text)
  return address && translatedFrom(address)
}

/** What an IPv6 client counts as: all the addresses that it can choose from, and as few others as can be told. */
function clientOf(address: IPv6, prefix: number): string {
  const { parts } = address
  if (isTranslated(address) || address.match(localRange())) return translatedFrom(address) ?? address.toString()
  // 6to4 gives a /48 to each IPv4 address.
  if (parts[0] === 0x2002) return network(address, Math.min(prefix, 48))
  // A Teredo client chooses its server, flags and port. Only the last 32 bits are its own address.
  if (parts[0] === 0x2001 && parts[1] === 0)
    return new (ipaddr().IPv6)([0x2001, 0, 0, 0, 0, 0, ...parts.slice(6)]).toString()
  return network(address, prefix)
}

/** Reads an address in any spelling: with a port, in brackets, or IPv4 mapped into IPv6. */
export function parseAddress(
  text: string,
  ipv6Prefix: number = DEFAULT_IPV6_PREFIX,
  standing: ClientAddress['standing'] = 'known',
): ClientAddress | undefined {
  const plain = text.startsWith('::ffff:') ? text.slice(7) : text
  if (isIPv4(plain)) return { full: plain, key: plain, standing }
  const address = parse(text)
  if (!address) return undefined
  const full = address.toString()
  return { full, key: isIPv6(address) ? clientOf(address, ipv6Prefix) : full, standing }
}

/** The network of text that is an IPv6 client's address. Any other text stays as it is, an address of IPv4 too. */
export function networkOf(text: string, ipv6Prefix: number | undefined): string {
  const address = isIP(text) === 6 ? parseAddress(text, ipv6Prefix) : undefined
  return address?.full.includes(':') ? address.key : text
}

const WIDTHS = { ipv4: 32, ipv6: 128 } as const

/** An address as a number, under two leading bits that keep the two families, and prefixes of different lengths, apart. */
function toNumber(address: Address): bigint {
  const family = address.kind() === 'ipv4' ? 0b10n : 0b11n
  return address.toByteArray().reduce((number, byte) => (number << 8n) | BigInt(byte), family)
}

/** Whether text is an address or a CIDR range. */
export function isAddressOrRange(text: string): boolean {
  return (parseAddress(text) ?? AddressRange.parse(text)) !== undefined
}

const MISTYPED_IPV4 = /^(\d+(\.[\d*]+){3,}([\s,;/-][\s\d.,;/-]*)?|\d+\.[\d.]+\/\d+)$/
const MISTYPED_IPV6 = /^(?=.*::)[\s\da-f:,;/-]+$/i

/** Whether text is an address or a range, or was meant as one: `10.0.0.0/33`, `10.0.0.*`, `10.0.0.1-10.0.0.9`. */
export function looksLikeAddress(text: string): boolean {
  return isAddressOrRange(text) || MISTYPED_IPV4.test(text) || MISTYPED_IPV6.test(text)
}

/** A CIDR range. */
export class AddressRange {
  private constructor(
    readonly base: Address,
    readonly bits: number,
  ) {}

  static parse(text: string): AddressRange | undefined {
    const [, written = '', prefix] = /^([^/]+)\/(\d{1,3})$/.exec(text) ?? []
    const base = parse(written)
    if (!base) return undefined
    const mapped = base.kind() === 'ipv4' && written.includes(':')
    const bits = Number(prefix) - (mapped ? 96 : 0)
    return bits >= 0 && bits <= WIDTHS[base.kind()] ? new AddressRange(base, bits) : undefined
  }
}

/** Finds the narrowest range that holds an address, with one look-up for each prefix length in use. */
export class RangeMap<T> {
  private readonly byPrefix = new Map<bigint, T>()
  /** For each family, the numbers of bits that follow a prefix, in rising order. */
  private readonly shifts = { ipv4: [] as bigint[], ipv6: [] as bigint[] }

  get size(): number {
    return this.byPrefix.size
  }

  set({ base, bits }: AddressRange, value: T): void {
    const shift = BigInt(WIDTHS[base.kind()] - bits)
    const shifts = this.shifts[base.kind()]
    if (!shifts.includes(shift)) shifts.splice(shifts.findLastIndex((other) => other < shift) + 1, 0, shift)
    this.byPrefix.set(toNumber(base) >> shift, value)
  }

  get(text: string): T | undefined {
    const address = parse(text)
    if (!address) return undefined
    const number = toNumber(address)
    for (const shift of this.shifts[address.kind()]) {
      const value = this.byPrefix.get(number >> shift)
      if (value !== undefined) return value
    }
    return undefined
  }
}
