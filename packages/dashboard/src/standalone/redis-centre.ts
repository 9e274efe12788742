import type { Logger } from '@spillway/core'
// eslint-disable-next-line no-restricted-imports -- the command is an application, which puts packages together
import { redisSource } from '@spillway/redis'
import { Cluster, Redis, type RedisOptions } from 'ioredis'
import type { ConfigCentre } from './server'

/** How to reach Redis. */
export interface RedisSettings {
  /** One server, or some nodes of a Cluster, or some Sentinels. */
  readonly urls: readonly string[]
  readonly prefix: string | undefined
  readonly cluster: boolean | undefined
  /** The name under which the Sentinels know the master. */
  readonly sentinel: string | undefined
  readonly sentinelPassword: string | undefined
}

/** The first URL's user, password, database and TLS are those of the servers that hold the data. */
function connect({ urls, cluster, sentinel, sentinelPassword }: RedisSettings): Redis | Cluster {
  if (!cluster && sentinel === undefined) return new Redis(urls[0]!)
  const parsed = urls.map((url) => new URL(url))
  const { protocol, username, password, pathname } = parsed[0]!
  const tls = protocol === 'rediss:' ? {} : undefined
  const access: Pick<RedisOptions, 'username' | 'password' | 'tls'> = {
    username: decodeURIComponent(username) || undefined,
    password: decodeURIComponent(password) || undefined,
    tls,
  }
  const nodes = parsed.map(({ hostname, port }) => ({
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port) || (cluster ? 6379 : 26379),
  }))
  // A certificate is for a name, so the client must not turn that into an address first.
  if (cluster) return new Cluster(nodes, { redisOptions: access, dnsLookup: (name, found) => found(null, name) })
  const sentinels = { sentinels: nodes, name: sentinel, sentinelPassword, sentinelTLS: tls }
  return new Redis({
    ...access,
    ...sentinels,
    db: Number(pathname.slice(1)),
    enableTLSForSentinelMode: tls !== undefined,
  })
}

/** The config centre of `--redis`. This file is loaded only for that flag, so its imports are optional. */
export function openRedisCentre(settings: RedisSettings, logger: Logger): { centre: ConfigCentre; close: () => void } {
  const { prefix } = settings
  const client = connect(settings)
  let warned = false
  client.on('ready', () => (warned = false))
  client.on('error', (error: NodeJS.ErrnoException) => {
    if (!warned) logger.warn(`spillway: Redis cannot be reached (${error.code ?? error.message}); still trying`)
    warned = true
  })
  return { centre: (app) => redisSource(client, { app, prefix }), close: () => client.disconnect() }
}
