import type { IncomingMessage } from 'node:http'
import type { WebSocketAdapter } from '@nestjs/common'
import { onClose, type ProxyTrust } from '@spillway/core/kit'
import type { Connection, Platform } from '../http/platform.ts'
import { signalOf } from './leaving.ts'

/** Where a message came from. */
export interface Origin {
  readonly connection: Connection
  /** The HTTP request that it is a part of. */
  readonly request: object | undefined
  trust(): ProxyTrust
  ip(): string | undefined
  user(): unknown
  /** Aborts when its HTTP request is over. */
  signal?(): AbortSignal
}

function originOn(connection: Connection): Origin {
  return { connection, request: undefined, trust: () => 'none', ip: () => undefined, user: () => undefined }
}

/** That of a message from a broker. All its senders count as one client. */
export const BROKER = originOn({ socket: {}, headers: {} } as Connection)

/** Finds the origins of messages. */
export class Origins {
  private readonly handshakes = new WeakMap<object, IncomingMessage>()

  constructor(private readonly platform: () => Platform | undefined) {}

  /** A plain WebSocket keeps no record of its handshake, so it is noted when the client connects. */
  watch(adapter: WebSocketAdapter | null): void {
    if (!adapter) return
    const bind = adapter.bindClientConnect.bind(adapter)
    adapter.bindClientConnect = (server: unknown, callback: (...args: unknown[]) => unknown): unknown =>
      bind(server, (client: object, request?: IncomingMessage, ...rest: unknown[]) => {
        if (request?.headers) this.handshakes.set(client, request)
        return callback(client, request, ...rest)
      })
  }

  handshakeOf(client: object): IncomingMessage | undefined {
    return this.handshakes.get(client)
  }

  /** The origin of a message within an HTTP request; undefined if the value is no request of the app's platform. */
  request(request: object): Origin | undefined {
    const platform = this.platform()
    if (!platform?.isRequest(request)) return undefined
    const { framework } = platform
    return {
      connection: framework.request(request),
      request,
      trust: () => framework.trust(request),
      ip: () => framework.ip(request),
      user: () => framework.user(request),
      signal: () =>
        signalOf(request, (closed) => onClose(framework.request(request), framework.response(request), closed)),
    }
  }

  /** The origin of a message on a socket. It follows the proxy setting of the app's platform. */
  handshake(handshake: Connection & { readonly user?: unknown }): Origin {
    const platform = this.platform()
    return {
      connection: handshake,
      request: undefined,
      trust: () => platform?.framework.trust(platform.requestOn(handshake)) ?? 'none',
      ip: () => platform?.framework.ip(platform.requestOn(handshake)),
      user: () => handshake.user,
    }
  }

  /** The origin of a message that has a peer but no handshake. The platform's proxy setting does not apply. */
  peer(socket: { readonly remoteAddress?: string | undefined }, headers: object = {}): Origin {
    return originOn({ socket, headers } as Connection)
  }
}
