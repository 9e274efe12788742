import type { IncomingMessage } from 'node:http'
import type { Socket } from 'node:net'
import { importWebSockets } from './optional-peers.ts'
import type { Dialect } from './dialect.ts'
import { signalOf } from './leaving.ts'

/** A client of socket.io or of ws. */
interface Client {
  readonly user?: unknown
  /** socket.io. */
  readonly connected?: boolean
  readonly request?: IncomingMessage
  readonly data?: { readonly user?: unknown }
  readonly handshake?: { readonly user?: unknown }
  /** ws. */
  readonly _socket?: Socket
  readonly readyState?: unknown
  send(text: string): void
  on(event: 'exception' | 'disconnect' | 'close', listener: (payload: object) => void): void
}

/** The `readyState` of a WebSocket that has not begun to close. */
const OPEN = 1

const refusals = new WeakSet<object>()
const forwarding = new WeakSet<Client>()

/** Nest 12 sends an exception to a plain WebSocket. Nest 11 only emits it on the server's side, so it is sent from here. */
function forwardRefusals(client: Client): void {
  if (typeof client.readyState !== 'number' || forwarding.has(client)) return
  forwarding.add(client)
  client.on('exception', (data) => {
    if (refusals.has(data)) client.send(JSON.stringify({ event: 'exception', data }))
  })
}

/** WebSocket gateways. */
export async function loadWsDialect(): Promise<Dialect> {
  const { BaseWsExceptionFilter, WsException, WsParamsFactory } = await importWebSockets()
  return {
    params: new WsParamsFactory() as Dialect['params'],
    origin([client]: [Client], origins) {
      const handshake = origins.handshakeOf(client) ?? client.request
      return handshake ? origins.handshake(handshake) : origins.peer(client._socket ?? {})
    },
    body: (args) => args[1],
    user: ([client]: [Client]) => client.user ?? client.data?.user ?? client.handshake?.user,
    signal: ([client]: [Client]) =>
      signalOf(client, (closed) => {
        if (client.connected === false || Number(client.readyState) > OPEN) closed()
        else client.on(client.connected ? 'disconnect' : 'close', closed)
      }),
    scope: ([client]: [Client]) => client,
    blamesClient: (error) => error instanceof WsException,
    refusal(args, block, details) {
      const payload = { status: 'error', ...details, pattern: args.at(-1) }
      refusals.add(payload)
      forwardRefusals(args[0] as Client)
      return Object.assign(new WsException(payload), { block })
    },
    report: (exception, host) => new BaseWsExceptionFilter().catch(exception, host),
  }
}
