import { BoundedCache } from '../algorithms/bounded-cache'
import { type ClientAddress, parseAddress } from '../keys/address'
import { detach } from '../algorithms/detach'
import type { Connection, RequestAdapter } from './request-adapter'

/** All clients of a Unix socket count as one. */
const NO_ADDRESS: ClientAddress = { full: '', key: 'unknown', standing: 'known' }
const LOST: ClientAddress = { full: '', key: 'unknown', standing: 'lost' }
const MAX_CACHED_ADDRESSES = 10_000

const UNTRUSTED =
  'a request has a forwarding header, but no proxy is trusted, so all clients of that proxy share one address. ' +
  `Set the proxies option, or the framework's proxy setting, to the number of proxies in front of this server ` +
  '(0 for none). [WARN_SPILLWAY_UNTRUSTED_PROXY]'
const OVERTRUSTED =
  'the framework trusts every proxy, which would let a client choose its own address, so the right-most forwarded ' +
  'address is used. Set the proxies option to the number of proxies in front of this server. ' +
  '[WARN_SPILLWAY_ALL_PROXIES_TRUSTED]'

const UNLISTED =
  'a request has a forwarding header, but the framework does not trust the connection that it came on, so all clients ' +
  `of that proxy share one address. Add the proxy to the framework's setting, or set the proxies option. ` +
  '[WARN_SPILLWAY_UNTRUSTED_PROXY]'
const NO_HEADER =
  'the proxies option is set, but a request has no X-Forwarded-For header. If it came through the proxy, all clients ' +
  'share one address: have the proxy send the header. [WARN_SPILLWAY_NO_FORWARDED_HEADER]'
const BAD_ENTRY =
  `a forwarded entry is not an IP address, so its request counts under the proxy's address. Check the number of proxies, and ` +
  'what they write in the header. [WARN_SPILLWAY_BAD_FORWARDED_ADDRESS]'

/** The entry that the proxy `hops` away added, or the left-most if there are fewer. */
function entryAt(forwardedFor: string, hops: number): string {
  let end = forwardedFor.length
  let start = forwardedFor.lastIndexOf(',') + 1
  for (; hops > 1 && start > 1; hops--) {
    end = start - 1
    start = forwardedFor.lastIndexOf(',', end - 1) + 1
  }
  return forwardedFor.slice(start, end).trim()
}

function forwardingHeadersOf(adapter: RequestAdapter): Record<string, unknown> {
  return {
    'x-forwarded-for': adapter.header('x-forwarded-for'),
    forwarded: adapter.header('forwarded'),
    'x-real-ip': adapter.header('x-real-ip'),
  }
}

/** Works out who sent a request, believing only what the client cannot have forged. */
export class AddressReader {
  private readonly peers = new WeakMap<Connection, ClientAddress>()
  /** Parsing IPv6 takes microseconds, and a proxy's connection carries many clients. */
  private readonly forwardedIpv6 = new BoundedCache<ClientAddress>(MAX_CACHED_ADDRESSES)

  constructor(
    private readonly proxies: number | undefined,
    readonly ipv6Prefix: number | undefined,
    private readonly warnOnce: (message: string) => void,
  ) {}

  read(adapter: RequestAdapter): ClientAddress {
    const { proxies } = this
    const socket = adapter.connection()
    if (proxies === 0) return this.peer(socket)
    const headers = adapter.headers?.() ?? forwardingHeadersOf(adapter)
    const forwardedFor = adapter.forwardedFor
      ? adapter.forwardedFor()
      : (headers['x-forwarded-for'] as string | undefined)
    if (!forwardedFor) {
      if (proxies !== undefined) this.warnOnce(NO_HEADER)
      if ((headers.forwarded ?? headers['x-real-ip']) === undefined) return this.peer(socket)
      const trust = proxies ?? adapter.trust()
      if (trust === 0) return this.peer(socket)
      // A proxy stands in front, but has not said who its client is in the one header that is read.
      if (trust === 'none') this.warnOnce(UNTRUSTED)
      return doubted(this.peer(socket))
    }
    const trust = proxies ?? adapter.trust()
    switch (trust) {
      case 0:
        return this.peer(socket)
      case 'none':
        this.warnOnce(UNTRUSTED)
        return doubted(this.peer(socket))
      case 'all':
        this.warnOnce(OVERTRUSTED)
        return doubted(this.forwarded(entryAt(forwardedFor, 1), socket))
      case 'some':
        return this.vouchedFor(adapter.ip() ?? '', forwardedFor, socket)
      default:
        return this.forwarded(entryAt(forwardedFor, trust), socket)
    }
  }

  private peer(socket: Connection): ClientAddress {
    let address = this.peers.get(socket)
    if (!address) {
      const { remoteAddress } = socket
      if (socket.isTransient) return this.parse(remoteAddress ?? '') ?? NO_ADDRESS
      // A TCP socket that was reset has a local address still, and a Unix socket has neither.
      if (remoteAddress === undefined) return socket.destroyed || socket.localAddress !== undefined ? LOST : NO_ADDRESS
      this.peers.set(socket, (address = parseAddress(remoteAddress, this.ipv6Prefix) ?? NO_ADDRESS))
    }
    return address
  }

  /** A framework that gives the connection's own address, for all that a header names another, trusts no proxy here. */
  private vouchedFor(ip: string, forwardedFor: string, socket: Connection): ClientAddress {
    const address = this.forwarded(ip, socket)
    const peer = this.peer(socket)
    if (address.full !== peer.full || address.standing !== 'known') return address
    if (parseAddress(entryAt(forwardedFor, 1))?.full === peer.full) return address
    this.warnOnce(UNLISTED)
    return doubted(peer)
  }

  /** An entry that is no address is counted against the proxy that sent it, so that it cannot mint keys. */
  private forwarded(entry: string, socket: Connection): ClientAddress {
    const address = this.parse(entry)
    if (address) return address
    this.warnOnce(BAD_ENTRY)
    return doubted(this.peer(socket))
  }

  private parse(entry: string): ClientAddress | undefined {
    const ipv6 = entry.includes(':')
    const known = ipv6 ? this.forwardedIpv6.get(entry) : undefined
    if (known) return known
    const text = detach(entry)
    const address = parseAddress(text, this.ipv6Prefix)
    return address && ipv6 && !text.includes('.') ? this.forwardedIpv6.set(text, address) : address
  }
}

function doubted(address: ClientAddress): ClientAddress {
  return address.standing === 'known' ? { full: address.full, key: address.key, standing: 'doubtful' } : address
}
