import { randomBytes } from 'node:crypto'
import { type Client, type ClientState, field, parseOptions } from '@spillway/core/store'
import type { Script } from './script'

/** An ioredis `Redis` or `Cluster`, or what node-redis's `createClient` or `createCluster` returns. */
export type RedisClient = { readonly evalsha: unknown } | { readonly evalSha: unknown }

interface Emitter {
  once(event: 'reconnecting', listener: () => void): unknown
}

type IoredisScript<Result> = (script: string, keyCount: number, keysAndArgs: string[]) => Result

interface Ioredis extends Emitter, Record<'eval' | 'evalsha', IoredisScript<Promise<unknown>>> {
  readonly options?: { readonly enableAutoPipelining?: boolean }
  readonly status: string
  readonly isCluster: boolean
  connect(): Promise<unknown>
  pipeline(): Record<'eval' | 'evalsha', IoredisScript<{ exec(): Promise<[[Error | null, unknown]]> }>>
}

interface NodeRedis extends Emitter {
  readonly isOpen: boolean
  /** Version 5 has none on a cluster. */
  readonly isReady?: boolean
  readonly masters?: readonly unknown[]
  eval(source: string, options: { keys: string[]; arguments: string[] }): Promise<unknown>
  evalSha(sha: string, options: { keys: string[]; arguments: string[] }): Promise<unknown>
}

/** What differs between the clients. Keys go through their own script commands, which route and prefix them. */
interface Driver {
  readonly isCluster: boolean
  state(): ClientState
  wake?(): void
  eval(source: string, keys: string[], args: string[]): Promise<unknown>
  evalSha(sha: string, keys: string[], args: string[]): Promise<unknown>
}

const IOREDIS_STATES: Readonly<Record<string, ClientState>> = {
  wait: 'lazy',
  connecting: 'starting',
  connect: 'starting',
  ready: 'ready',
  end: 'closed',
}

/** Up to 5.10.1, auto-pipelining on a Cluster routes a script by its digest. A pipeline of our own goes by the keys. */
async function runInOwnPipeline(
  client: Ioredis,
  command: 'eval' | 'evalsha',
  ...args: Parameters<Ioredis['eval']>
): Promise<unknown> {
  const pipeline = client.pipeline()
  const [[error, reply]] = await pipeline[command](...args).exec()
  if (error) throw error
  return reply
}

function ioredisDriver(client: Ioredis): Driver {
  const isMisrouted = client.isCluster && client.options?.enableAutoPipelining
  const runner =
    (command: 'eval' | 'evalsha'): Driver['eval'] =>
    (script, keys, args) =>
      isMisrouted
        ? runInOwnPipeline(client, command, script, keys.length, keys.concat(args))
        : client[command](script, keys.length, keys.concat(args))
  return {
    isCluster: client.isCluster,
    state: () => IOREDIS_STATES[client.status] ?? 'lost',
    // A failure shows in the client's state, and in its own error event.
    wake: () => void client.connect().catch(() => undefined),
    eval: runner('eval'),
    evalSha: runner('evalsha'),
  }
}

function nodeRedisDriver(client: NodeRedis): Driver {
  const isReady = (): boolean => client.isReady ?? client.masters?.length !== 0
  return {
    isCluster: client.masters !== undefined,
    state: () => (!client.isOpen ? 'closed' : isReady() ? 'ready' : 'starting'),
    eval: (source, keys, args) => client.eval(source, { keys, arguments: args }),
    evalSha: (sha, keys, args) => client.evalSha(sha, { keys, arguments: args }),
  }
}

function isIoredis(client: unknown): client is Ioredis {
  const { evalsha, once, status } = (client ?? {}) as Partial<Ioredis>
  return typeof evalsha === 'function' && typeof once === 'function' && typeof status === 'string'
}

function isNodeRedis(client: unknown): client is NodeRedis {
  const { evalSha, once, isOpen } = (client ?? {}) as Partial<NodeRedis>
  return typeof evalSha === 'function' && typeof once === 'function' && typeof isOpen === 'boolean'
}

const CLIENT = field.custom('an ioredis or node-redis client', (client) => isIoredis(client) || isNodeRedis(client))

const connections = new WeakMap<RedisClient, Connection>()

/** The user's client, whichever it is. It is never closed or reconfigured from here. */
export class Connection implements Client {
  readonly name = 'Redis'
  readonly errorCode = 'ERR_SPILLWAY_REDIS_UNAVAILABLE'
  /** Stands for this instance of the app, however many stores it makes on the client. */
  readonly id = randomBytes(9).toString('base64url')
  readonly isCluster: boolean
  private readonly driver: Driver
  private hasRetried = false

  private constructor(client: Ioredis | NodeRedis) {
    this.driver = isIoredis(client) ? ioredisDriver(client) : nodeRedisDriver(client)
    this.isCluster = this.driver.isCluster
    client.once('reconnecting', () => (this.hasRetried = true))
  }

  /** @param subject Names the caller in the `ConfigError` for what is no client. */
  static of(client: RedisClient, subject: string): Connection {
    parseOptions(subject, { client: field.unquoted(CLIENT) }, { client })
    const connection = connections.get(client) ?? new Connection(client as Ioredis | NodeRedis)
    connections.set(client, connection)
    return connection
  }

  get state(): ClientState {
    const state = this.driver.state()
    return state === 'starting' && this.hasRetried ? 'lost' : state
  }

  /** Connects a `lazy` client, as its first command would. */
  wake(): void {
    this.driver.wake?.()
  }

  /** Runs a script, and sends its source to a server that does not have it. It then calls `progress`. */
  run({ source, sha }: Script, keys: string[], args: string[], progress?: () => void): Promise<unknown> {
    return this.driver.evalSha(sha, keys, args).catch((error: unknown) => {
      if (!String(error).includes('NOSCRIPT')) throw error
      progress?.()
      return this.driver.eval(source, keys, args)
    })
  }
}
