import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Socket } from 'node:net'
import type { Cancel, Clock } from '../time/clock'
import { peek } from './peek'

/** How long a handler may go on after its client has hung up before it is taken to have ended. */
const HANG_UP_GRACE_MS = 30_000

/** For each connection, the pipelined responses that still wait for their turn on it. */
const pipelined = new WeakMap<Socket, Set<() => void>>()

function pipelinedOn(socket: Socket): Set<() => void> {
  let waiting = pipelined.get(socket)
  if (!waiting) {
    const listeners = (waiting = new Set())
    pipelined.set(socket, listeners)
    socket.once('close', () => listeners.forEach((listener) => listener()))
  }
  return waiting
}

/** Calls back once, when a response has been sent or its client has gone; at once if that has happened already. */
export function onClose(request: IncomingMessage, response: ServerResponse, listener: () => void): void {
  const socket = peek(request, 'socket')
  if (peek(response, 'closed') || socket.destroyed) return listener()
  if (peek(response, 'socket')) return void response.on('close', listener)
  // Node tells only the response at the front of a connection that the connection has closed.
  const waiting = pipelinedOn(socket)
  const once = (): void => {
    if (waiting.delete(once)) listener()
  }
  waiting.add(once)
  response.on('close', once)
}

/** No event marks the end of a response that has lost its connection, or that still waits for its turn on it. */
function afterEnd(response: ServerResponse, listener: () => void): void {
  const end = response.end.bind(response) as (...args: unknown[]) => ServerResponse
  response.end = (...args: unknown[]): ServerResponse => {
    const result = end(...args)
    listener()
    return result
  }
}

/**
 * Tells when the work on a request is over: when its handler ends the response, however slowly the client then reads it,
 * or a bounded time after a hang-up.
 */
export class ResponseEnd {
  private stage: 'responding' | 'hung-up' | 'over' = 'responding'
  private handled = false
  private cancelGrace: Cancel | undefined

  /** @param onEnd Told whether the response was finished with its client still there. */
  constructor(
    request: IncomingMessage,
    private readonly response: ServerResponse,
    private readonly clock: Clock,
    private readonly onEnd: (delivered: boolean) => void,
  ) {
    const socket = peek(request, 'socket')
    const ended = (): void => this.end(this.stage === 'responding' && !socket.destroyed)
    if (peek(response, 'socket')) response.on('prefinish', ended)
    else afterEnd(response, ended)
    onClose(request, response, () => this.closed())
  }

  /** For a framework that knows when its handler has returned, and may then never end the response. */
  handlerEnded(): void {
    this.handled = true
    if (this.stage === 'hung-up') this.end(false)
  }

  private closed(): void {
    if (this.stage === 'over') return
    const { response } = this
    if (response.writableEnded || this.handled) return this.end(response.writableEnded)
    this.stage = 'hung-up'
    const abandon = (): void => this.end(false)
    this.cancelGrace = this.clock.schedule(HANG_UP_GRACE_MS, abandon, { background: true })
    afterEnd(response, abandon)
    // A stream that was piped to the response lets go of it now, and will never end it.
    response.once('unpipe', abandon)
  }

  private end(delivered: boolean): void {
    if (this.stage === 'over') return
    this.stage = 'over'
    this.cancelGrace?.()
    this.onEnd(delivered)
  }
}
