import { type IncomingMessage, STATUS_CODES } from 'node:http'
import type { Duplex } from 'node:stream'
import type { Logger } from '@spillway/core'
import * as v from 'valibot'
import { type WebSocket, WebSocketServer } from 'ws'
import { HttpError } from '../http-error'
import type { Hub, Identity } from '../hub/hub'
import type { Instance, Channel } from '../hub/instance'
import { isName } from '../option-fields'
import { CONNECT_PATH, MAX_MESSAGE_BYTES, MAX_UNSENT_BYTES, PROTOCOL_FORMAT, Reply } from '../protocol'
import { splitTarget } from '../web/exchange'
import { bearerOf, TokenCheck } from '../web/token-check'

/** Parsing takes time for each object and list, and one can be written in two bytes. */
const MAX_PARTS = 300_000

function hasTooManyParts(message: Buffer): boolean {
  let parts = 0
  for (const bracket of ['{', '['].map((it) => it.charCodeAt(0))) {
    for (let at = message.indexOf(bracket); at >= 0 && parts <= MAX_PARTS; at = message.indexOf(bracket, at + 1))
      parts++
  }
  return parts > MAX_PARTS
}

/** Takes the connections of instances, and joins them to a hub. */
export class InstanceConnections {
  private readonly sockets = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload: MAX_MESSAGE_BYTES,
  })
  private readonly token: TokenCheck

  constructor(
    private readonly hub: Hub,
    token: string,
    private readonly onJoin: (app: string, instance: Instance) => void,
    private readonly logger: Logger,
  ) {
    this.token = new TokenCheck(token, hub.clock)
  }

  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    stream.on('error', () => stream.destroy())
    try {
      const identity = this.identify(request)
      this.hub.makeRoom(identity)
      this.sockets.handleUpgrade(request, stream, head, (socket) => this.join(identity, socket))
    } catch (error) {
      const status = error instanceof HttpError ? error.status : 500
      const answer = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`
      stream.end(answer, () => stream.destroy())
    }
  }

  private identify(request: IncomingMessage): Identity {
    const { path, query } = splitTarget(request.url)
    if (path !== `/${CONNECT_PATH}`) throw new HttpError(404, 'Instances do not connect here.')
    this.token.verify(request, bearerOf(request) ?? '')
    if (query.get('format') !== PROTOCOL_FORMAT) throw new HttpError(426, 'The two releases differ.')
    const [app, id, name] = ['app', 'id', 'name'].map((key) => query.get(key))
    if (!isName(app) || !isName(id) || !isName(name)) throw new HttpError(400, 'An instance must say who it is.')
    return { app, id, name }
  }

  private join(identity: Identity, socket: WebSocket): void {
    const channel: Channel = {
      send: (command) => {
        if (socket.bufferedAmount > MAX_UNSENT_BYTES) socket.terminate()
        else socket.send(JSON.stringify(command))
      },
      drop: () => socket.terminate(),
    }
    const instance = this.hub.join(identity, channel)
    const refuse = (fault: string): void => {
      this.logger.warn(`spillway: dropped ${JSON.stringify(identity.name)} for a message that ${fault}`)
      socket.terminate()
    }
    socket.on('message', (data: Buffer) => {
      if (socket.readyState !== socket.OPEN) return
      if (hasTooManyParts(data)) return refuse(`has more than ${MAX_PARTS} objects and lists`)
      try {
        instance.receive(v.parse(Reply, JSON.parse(data.toString()), { abortEarly: true }))
      } catch {
        refuse('cannot be read')
      }
    })
    socket.on('error', ({ code }: NodeJS.ErrnoException) => {
      if (code === 'WS_ERR_UNSUPPORTED_MESSAGE_LENGTH') refuse(`is larger than ${MAX_MESSAGE_BYTES} bytes`)
      else socket.terminate()
    })
    socket.on('close', () => instance.detach(channel))
    this.onJoin(identity.app, instance)
  }
}
