import { once } from 'node:events'
import {
  Agent,
  createServer,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type OutgoingHttpHeaders,
  request,
} from 'node:http'
import { type AddressInfo, connect, type ListenOptions, type Socket } from 'node:net'
import { text } from 'node:stream/consumers'
import { setTimeout } from 'node:timers/promises'
import type { SpillwayOptions } from '../engine/engine-options'
import { Spillway } from '../engine/spillway'
import type { LimitOptions } from '../http/limit-handler'
import type { ProtectOptions } from '../http/protect-handler'
import type { Rule } from '../rules/rule'
import { ManualClock } from '../time/manual-clock'
import type { AdapterDriver, Answer, TestApp } from './adapter-driver'

const TIMEOUT_MS = 15_000

interface SendOptions {
  readonly headers?: OutgoingHttpHeaders
  readonly json?: unknown
}

/** A request target, with a method before it unless that is GET; or the options of a request for `/`; or both. */
type Sent = string | SendOptions | readonly [string, SendOptions]

interface Received {
  readonly status: number
  readonly headers: IncomingHttpHeaders
  readonly body: string
}

interface OpenConnection {
  readonly socket: Socket
  /** Those that have arrived. */
  statuses(): number[]
  /** Resolves when the server has seen it. */
  hangUp(): Promise<void>
}

type Address = { readonly socketPath: string } | { readonly host: string; readonly port: number }

/** Waits for a condition, in real time. */
export async function until(condition: () => unknown): Promise<void> {
  const deadline = performance.now() + TIMEOUT_MS
  while (!(await condition())) {
    if (performance.now() > deadline) throw new Error(`Timed out waiting for ${String(condition)}`)
    await setTimeout(2)
  }
}

/** Holds up whoever calls `wait`, until `open`. */
export class Latch {
  arrived = 0
  private readonly opened = Promise.withResolvers<Answer>()

  readonly open = (answer?: Answer): void => this.opened.resolve(answer)

  readonly wait = (): Promise<Answer> => {
    this.arrived++
    return this.opened.promise
  }
}

/** The options of a request that a proxy has forwarded. */
export function from(address: string | string[]): SendOptions {
  return { headers: { 'x-forwarded-for': address } }
}

/** An app on a manual clock, with its client. It listens on loopback from the first request on. */
export class TestSite {
  readonly clock = new ManualClock({ date: '2027-01-31T23:59:00Z' })
  readonly warnings: string[] = []
  /** What has been logged as an error. */
  readonly faults: string[] = []
  /** What has reached the framework's error handler. */
  readonly errors: unknown[] = []
  readonly logger = {
    warn: (line: string): void => void this.warnings.push(line),
    error: (line: string): void => void this.faults.push(line),
  }

  readonly app: TestApp<object>
  private readonly agent = new Agent({ keepAlive: true })
  /** The server's ends of all connections, in their order. */
  private readonly peers: Socket[] = []
  private readonly cleanUps: (() => unknown)[] = []
  private listening: Promise<Address> | undefined

  constructor(readonly driver: AdapterDriver) {
    this.app = driver.create(this.errors)
  }

  /** A limiter on the site's clock. */
  readonly limit = (options: LimitOptions): object =>
    this.driver.rateLimit({ clock: this.clock, logger: this.logger, ...options })

  engine(rules: readonly Rule[] = [], options: SpillwayOptions = {}): Spillway {
    const spillway = new Spillway({ rules, clock: this.clock, logger: this.logger, ...options })
    this.cleanUps.push(() => spillway.close())
    return spillway
  }

  /** Puts the whole app under some rules. */
  protect(rules: readonly Rule[], options?: ProtectOptions): Spillway {
    const spillway = this.engine(rules)
    this.app.use(this.driver.protect(spillway, options))
    return spillway
  }

  listen(where: ListenOptions = { host: '127.0.0.1', port: 0 }): Promise<Address> {
    return (this.listening ??= this.start(where))
  }

  /** @param line A request target, sent as it is, with a method before it unless that is GET. */
  async send(line = '/', { headers, json }: SendOptions = {}): Promise<Received> {
    const [path, method = 'GET'] = line.split(' ').reverse()
    const sent = request({ ...(await this.listen()), agent: this.agent, method, path, headers })
    if (json) sent.setHeader('content-type', 'application/json')
    const [response] = (await once(sent.end(JSON.stringify(json)), 'response')) as [IncomingMessage]
    return { status: response.statusCode!, headers: response.headers, body: await text(response) }
  }

  /** Sends requests in turn. */
  async statuses(...requests: Sent[]): Promise<number[]> {
    const statuses: number[] = []
    for (const it of requests) {
      const [line, options] = typeof it === 'string' ? [it] : 'length' in it ? it : ['/', it]
      statuses.push((await this.send(line, options)).status)
    }
    return statuses
  }

  repeat(count: number, it: Sent = '/'): Promise<number[]> {
    return this.statuses(...Array<Sent>(count).fill(it))
  }

  /** Pipelines GET requests on a connection of their own. */
  async open(...paths: string[]): Promise<OpenConnection> {
    const index = this.peers.length
    const socket = connect((await this.listen()) as { port: number })
    let received = ''
    socket.on('data', (chunk) => (received += String(chunk)))
    this.cleanUps.unshift(() => socket.destroy())
    await until(() => this.peers[index])
    socket.write(paths.map((path) => `GET ${path} HTTP/1.1\r\nHost: localhost\r\n\r\n`).join(''))
    return {
      socket,
      statuses: () => Array.from(received.matchAll(/HTTP\/1\.1 (\d{3})/g), ([, status]) => Number(status)),
      hangUp: () =>
        new Promise((resolve) => {
          this.peers[index]!.once('close', () => resolve())
          socket.destroy()
        }),
    }
  }

  async close(): Promise<void> {
    for (const cleanUp of this.cleanUps.splice(0)) await cleanUp()
  }

  private async start(where: ListenOptions): Promise<Address> {
    const server = createServer(await this.app.listener()).on('connection', (socket) => this.peers.push(socket))
    this.cleanUps.push(async () => {
      this.agent.destroy()
      server.closeAllConnections()
      await once(server.close(), 'close')
      await this.app.close?.()
    })
    await once(server.listen(where), 'listening')
    return where.path ? { socketPath: where.path } : { host: where.host!, port: (server.address() as AddressInfo).port }
  }
}

/** Cases by their titles. */
export type AdapterCases = Readonly<Record<string, (site: TestSite) => Promise<void>>>
