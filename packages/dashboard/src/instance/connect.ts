import { randomUUID } from 'node:crypto'
import type { Logger, Spillway } from '@spillway/core'
import { type Cancel, field, parseOptions, systemClock } from '@spillway/core/internal'
import type * as Ws from 'ws'
import { checkEngine, checkToken, defaultInstanceName, LOGGER, NAME } from '../option-fields'
import {
  CONNECT_PATH,
  MAX_MESSAGE_BYTES,
  MAX_UNSENT_BYTES,
  type Command,
  PROTOCOL_FORMAT,
  type Reply,
  SILENCE_MS,
} from '../protocol'
import { Agent } from './agent'

/** What `connectDashboard` takes. */
export interface ConnectOptions {
  /** Where `spillway-dashboard` listens, such as `http://dashboard.internal:7070`. */
  readonly url: string
  /** The dashboard's instance token, which cannot edit rules or use the API. */
  readonly token: string
  /** Instances with the same app are summed, and share their rules. */
  readonly app: string
  /** Default `hostname:pid`. */
  readonly instance?: string
  /** Is told once when the dashboard cannot be reached. Default `console`. */
  readonly logger?: Logger
}

/** What `connectDashboard` returns. */
export interface DashboardConnection {
  /** Stops reporting, as `spillway.close()` does too. Rules that the dashboard sent stay in force. */
  close(): void
}

const FIELDS = {
  url: field.custom('an http or https URL', (it) => typeof it === 'string' && /^https?:/i.test(it) && URL.canParse(it)),
  token: field.text(),
  app: NAME,
  instance: field.optional(NAME),
  logger: field.optional(LOGGER),
}

const FIRST_RETRY_MS = 250
const LAST_RETRY_MS = 5_000
/** Ticks that piled up during a stall get one report between them. */
const MIN_REPORT_GAP_MS = 200
const BACKGROUND = { background: true }

const REASON_BY_STATUS: Readonly<Record<number, string>> = {
  401: 'the token is not its instance token',
  426: 'it runs a different release',
}

/** A report that is too large goes without its callers and response times, so that its counts stay true. */
function encode(reply: Reply): string {
  const text = JSON.stringify(reply)
  if (Buffer.byteLength(text) <= MAX_MESSAGE_BYTES) return text
  if (reply.type !== 'report')
    return JSON.stringify({ type: 'failure', id: reply.id, message: 'its answer is too large' })
  const rows = reply.rows.flatMap((row) => (row.caller === undefined ? { ...row, times: undefined } : []))
  return JSON.stringify({ ...reply, rows })
}

class Connection implements DashboardConnection {
  private readonly agent: Agent
  private socket: Ws.WebSocket | undefined
  private cancelTimer: Cancel | undefined
  private retryMs = FIRST_RETRY_MS
  private reportedAt = -Infinity
  private warned = false
  private closed = false

  constructor(
    spillway: Spillway,
    private readonly url: URL,
    private readonly token: string,
    private readonly logger: Logger,
  ) {
    this.agent = new Agent(spillway, () => this.close())
    this.connect()
  }

  close(): void {
    this.closed = true
    this.cancelTimer?.()
    this.socket?.terminate()
    this.agent.close()
  }

  private connect(): void {
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- a mounted dashboard does without it
    const { WebSocket } = require('ws') as typeof Ws
    const socket = (this.socket = new WebSocket(this.url, {
      headers: { authorization: `Bearer ${this.token}` },
      maxPayload: MAX_MESSAGE_BYTES,
      perMessageDeflate: false,
      finishRequest: (request) => request.once('socket', (tcp) => tcp.unref()).end(),
    }))
    const drop = (reason: string): void => {
      this.warnOnce(reason)
      socket.terminate()
    }
    const expectCommand = (): void => this.after(SILENCE_MS, () => drop('it has stopped responding'))

    expectCommand()
    socket.on('open', () => this.agent.start())
    socket.on('message', (data: Buffer) => {
      expectCommand()
      this.handle(socket, data).catch((error: Error) => drop(error.message))
    })
    socket.on('error', (error: NodeJS.ErrnoException) => this.warnOnce(error.code ?? error.message))
    socket.on('unexpected-response', (_request, { statusCode }) =>
      drop(REASON_BY_STATUS[statusCode!] ?? `it answered with status ${statusCode}`),
    )
    socket.on('close', () => {
      // The jitter keeps a cluster from returning all at once.
      this.after(this.retryMs * (0.5 + Math.random() / 2), () => this.connect())
      this.retryMs = Math.min(2 * this.retryMs, LAST_RETRY_MS)
    })
  }

  private async handle(socket: Ws.WebSocket, data: Buffer): Promise<void> {
    const command = JSON.parse(data.toString()) as Command
    if (command.type === 'tick') {
      if (socket.bufferedAmount > 0 || systemClock.now() < this.reportedAt + MIN_REPORT_GAP_MS) return
      this.reportedAt = systemClock.now()
      this.retryMs = FIRST_RETRY_MS
      this.warned = false
    } else if (socket.bufferedAmount > MAX_UNSENT_BYTES) {
      throw new Error('it does not read what it is sent')
    }
    const reply = await this.agent.handle(command)
    if (reply) socket.send(encode(reply))
  }

  private after(delayMs: number, callback: () => void): void {
    this.cancelTimer?.()
    if (!this.closed) this.cancelTimer = systemClock.schedule(delayMs, callback, BACKGROUND)
  }

  /** Logs the reason once for each outage. */
  private warnOnce(reason: string): void {
    if (this.closed || this.warned) return
    this.warned = true
    this.logger.warn(`spillway: not connected to the dashboard at ${this.url.host} (${reason}); still trying`)
  }
}

/**
 * Reports to a `spillway-dashboard` server, and takes its rules. It connects out and opens no port. A dashboard that is slow
 * or gone holds up no call, and the connection does not keep the process alive.
 *
 * @example
 * connectDashboard(spillway, { url: 'http://dashboard.internal:7070', token: process.env.SPILLWAY_INSTANCE_TOKEN, app: 'shop' })
 */
export function connectDashboard(spillway: Spillway, options: ConnectOptions): DashboardConnection {
  checkEngine('connectDashboard arguments', spillway)
  const {
    url,
    token,
    app,
    instance = defaultInstanceName(),
    logger = console,
  } = parseOptions('connectDashboard options', FIELDS, options, (it, issues) => checkToken('token', it.token, issues))
  const target = new URL(url)
  target.pathname = target.pathname.replace(/\/?$/, `/${CONNECT_PATH}`)
  target.search = new URLSearchParams({ format: PROTOCOL_FORMAT, app, name: instance, id: randomUUID() }).toString()
  target.hash = ''
  return new Connection(spillway, target, token, logger)
}
