import { errorMonitor } from 'node:events'
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Socket } from 'node:net'
import type { Readable } from 'node:stream'
import * as timers from 'node:timers'
import { inRootContext } from '../time/clock'
import { isHangUpError } from './hang-up'
import type { Ending, RequestListener } from './request-adapter'

/** Taken now, before a test runner can put a fake in its place. */
const { setImmediate } = timers

const EVENT_STREAM = /text\/event-stream/i
const SOURCE_CLOSED = new Error('The source of the response closed before its end')

/** What Node keeps of a response's head. HTTP/2 has neither, and sends the head at once. */
interface Head {
  readonly _header?: string | null
  readonly _headerSent?: boolean
}

/** For each connection, the pipelined responses that still wait for their turn on it. */
const pipelined = new WeakMap<Socket, Set<() => void>>()

/** For each HTTP/1 connection that has carried a long response: whether it has timed out. */
const timeouts = new WeakMap<Socket, boolean>()

function noteTimeout(this: Socket): void {
  timeouts.set(this, true)
}

/** Calls back once, when a response has been sent or its client has gone; at once if that has happened already. */
function onClose(socket: Socket, response: ServerResponse, listener: () => void): void {
  if (response.closed || socket.destroyed) return listener()
  if (response.socket) return void response.on('close', listener)
  // Node tells only the response at the front of a connection that the connection has closed.
  const waiting = pipelined.get(socket) ?? new Set()
  if (!pipelined.has(socket)) socket.once('close', () => waiting.forEach((each) => each()))
  const once = (): void => {
    if (waiting.delete(once)) listener()
  }
  pipelined.set(socket, waiting.add(once))
  response.on('close', once)
}

/** Calls back after each call of a method, for what no event marks. */
function after(
  response: ServerResponse,
  name: 'write' | 'flushHeaders' | 'writeHead' | 'end',
  listener: () => void,
): void {
  const method = Reflect.get(response, name) as (...args: unknown[]) => unknown
  Reflect.set(response, name, (...args: unknown[]): unknown => {
    const result = method.apply(response, args)
    listener()
    return result
  })
}

/** The watchers that began in this turn of the event loop. */
let unhooked: ResponseWatcher[] = []

function hookAll(): void {
  const watchers = unhooked
  unhooked = []
  for (const watcher of watchers) watcher.hook()
}

/**
 * Tells of the life of one of Node's responses. Its work is over when its handler ends it, however slowly the client
 * then reads. Most end in the turn in which they began, so the dearer hooks are set only on those that outlive it.
 */
export class ResponseWatcher {
  private stage: 'working' | 'responding' | 'hung-up' | 'over' = 'working'
  private handled = false
  private sourceBroke = false
  /** Whether it hears the handler's own call of `end`. */
  private hearsEnd = false
  private readonly socket: Socket
  /** Set while a stream is piped to the response. */
  private forgetSource: (() => void) | undefined = undefined

  constructor(
    private readonly request: IncomingMessage,
    private readonly response: ServerResponse,
    private readonly listener: RequestListener,
    /** Called once an error could no longer be told from the response alone. */
    private readonly onErrorsHidden: () => void,
  ) {
    this.socket = request.socket
    // No event marks the end of a response that still waits for its turn on its connection, or that middleware such as
    // `compression` holds back until the client has read it.
    if (!response.socket || Object.hasOwn(response, 'end')) this.hearEnd()
    else response.on('prefinish', () => this.end('answered'))
    response.on('pipe', (source) => this.piped(source))
    if (unhooked.push(this) === 1) inRootContext(() => setImmediate(hookAll))
  }

  /** For a framework that knows when its handler has returned, and may then never end the response. */
  handlerEnded(): void {
    this.handled = true
    if (this.stage === 'hung-up') this.end('answered')
  }

  /** The handler, or the source of the response, has failed. Until the head is sent, the app may yet answer as it likes. */
  fail(error: unknown): void {
    if (this.stage === 'over') return
    this.listener.noteError(error)
    if (this.response.headersSent) this.end('broken')
  }

  /** Sets the hooks that only a response which has outlived its first turn needs. */
  hook(): void {
    const { response, socket } = this
    if (this.stage === 'over') return
    if (response.writableEnded) return this.end('answered', false)
    if (Object.hasOwn(response, 'end')) this.hearEnd()
    if (((response as Head)._headerSent ?? response.headersSent) || this.isCompressing()) {
      this.wrote()
    } else {
      after(response, 'write', () => this.wrote())
      after(response, 'flushHeaders', () => this.wrote())
    }
    if (this.request.httpVersionMajor === 1 && !timeouts.has(socket)) {
      timeouts.set(socket, false)
      socket.once('timeout', noteTimeout)
    }
    onClose(socket, response, () => this.closed())
  }

  private hearEnd(): void {
    if (!this.hearsEnd) after(this.response, 'end', () => this.end('answered'))
    this.hearsEnd = true
  }

  /** A compressor has taken the handler's output, and passes it on as a stream. */
  private isCompressing(): boolean {
    return this.response.headersSent && this.response.hasHeader('content-encoding')
  }

  /**
   * Whether this process has broken the response off, as frameworks do when a handler fails after the head is sent. A
   * client that leaves ends the connection, or makes it fail. A timeout is as likely to be the client's doing.
   */
  private isBrokenOff(): boolean {
    const { response, socket } = this
    if (this.sourceBroke || (response.errored && !isHangUpError(response.errored))) return true
    return timeouts.get(socket) === false && !socket.readableEnded && !socket.errored && response.headersSent
  }

  private wrote(): void {
    if (this.stage !== 'working') return
    this.stage = 'responding'
    this.listener.respond()
    this.hearDestroy()
    this.onErrorsHidden()
  }

  /** Servers pass the error of a web stream to `destroy`. While the client is there, even a reset is not its doing. */
  private hearDestroy(): void {
    const { response } = this
    const destroy = response.destroy.bind(response)
    response.destroy = (error) => {
      this.sourceBroke ||= Boolean(error) && !this.socket.destroyed && !this.socket.readableEnded
      return destroy(error)
    }
  }

  private piped(source: Readable): void {
    const { response, socket } = this
    if (this.stage === 'hung-up') return this.end('abandoned')
    if (this.stage === 'over') return
    this.forgetSource?.()
    const broke = (error: unknown = SOURCE_CLOSED): void => {
      if (socket.destroyed) return
      forget()
      this.sourceBroke = true
      this.fail(error)
    }
    // A hang-up unpipes too, and then `closed` must still know that there was a source.
    const unpiped = (stream: Readable): void => void (stream === source && !socket.destroyed && forget())
    const forget = (this.forgetSource = (): void => {
      this.forgetSource = undefined
      source.off(errorMonitor, broke).off('close', broke).off('end', forget)
      response.off('unpipe', unpiped)
    })
    // Unlike a listener for `error`, the monitor leaves an unhandled error unhandled.
    source.on(errorMonitor, broke).on('close', broke).on('end', forget)
    response.on('unpipe', unpiped)
  }

  private closed(): void {
    const { response } = this
    if (this.stage === 'over') return
    if (response.writableEnded) return this.end('answered', false)
    if (this.isBrokenOff()) return this.end('broken', false)
    this.stage = 'hung-up'
    this.listener.hangUp()
    if (this.handled) return this.end('answered')
    // Nothing will ever end a stream whose reader has gone.
    const endIfStream = (): void => {
      const type = response.getHeader('content-type') ?? (response as Head)._header
      if (this.forgetSource || this.isCompressing() || EVENT_STREAM.test(String(type))) this.end('abandoned')
    }
    endIfStream()
    if (this.stage !== 'hung-up') return
    after(response, 'writeHead', endIfStream)
    this.hearEnd()
    this.onErrorsHidden()
  }

  private end(ending: Ending, clientLeft: boolean = this.socket.destroyed): void {
    if (this.stage === 'over') return
    if (clientLeft && this.stage !== 'hung-up') this.listener.hangUp()
    this.stage = 'over'
    this.forgetSource?.()
    this.listener.end(ending)
  }
}
