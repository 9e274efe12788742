import { Cluster, Redis } from 'ioredis'
import { Cluster as Cluster5, Redis as Redis5 } from 'ioredis5'
import { createClient, createCluster, createSentinel } from 'redis'
import { createClient as createClient5, createCluster as createCluster5 } from 'redis5'

const ignore = () => undefined
const opened = []

function ioredis(client) {
  opened.push(() => client.disconnect())
  return client.on('error', ignore)
}

function nodeRedis(client) {
  opened.push(() => client.isOpen && client.destroy())
  client.on('error', ignore).connect().catch(ignore)
  return client
}

const quickRetry = { retryStrategy: () => 20, disconnectTimeout: 0 }
const socketOf = ({ host, port }) => ({ host, port, reconnectStrategy: 20 })
const rootsOf = ({ masters }) => masters.map(({ host, port }) => ({ host, port }))
const clusterOf = ({ masters }) => ({ rootNodes: masters.map(({ url }) => ({ url })) })

/** Each makes a client that is still connecting. They retry sooner than by default, only to keep the tests short. */
export const CLIENTS = {
  ioredis: ({ host, port }, options = {}) => ioredis(new Redis({ host, port, ...quickRetry, ...options })),
  'node-redis': (server, options = {}) => nodeRedis(createClient({ socket: socketOf(server), ...options })),
  'ioredis 5': ({ host, port }) => ioredis(new Redis5({ host, port, ...quickRetry })),
  'node-redis 5': (server) => nodeRedis(createClient5({ socket: socketOf(server) })),
}

export const CLUSTER_CLIENTS = {
  ioredis: (cluster, options = {}) => ioredis(new Cluster(rootsOf(cluster), options)),
  'node-redis': (cluster, options = {}) => nodeRedis(createCluster({ ...clusterOf(cluster), ...options })),
  'ioredis 5': (cluster) => ioredis(new Cluster5(rootsOf(cluster))),
  'ioredis 5, auto-pipelining': (cluster) => ioredis(new Cluster5(rootsOf(cluster), { enableAutoPipelining: true })),
  'node-redis 5': (cluster) => nodeRedis(createCluster5(clusterOf(cluster))),
}

/** With the settings for a failover that docs/clusters.md gives. */
export const FAILOVER_CLIENTS = {
  ioredis: {
    sentinel: ({ host, port }) =>
      ioredis(
        new Redis({
          name: 'main',
          sentinels: [{ host, port }],
          failoverDetector: true,
          reconnectOnError: ({ message }) => message.includes('READONLY'),
        }),
      ),
    cluster: (cluster) => CLUSTER_CLIENTS.ioredis(cluster, { slotsRefreshInterval: 1_000 }),
  },
  'node-redis': {
    sentinel: ({ host, port }) =>
      nodeRedis(
        createSentinel({ name: 'main', sentinelRootNodes: [{ host, port }], reserveClient: true, scanInterval: 1_000 }),
      ),
    cluster: (cluster) =>
      CLUSTER_CLIENTS['node-redis'](cluster, { topologyRefreshOnReconnectionAttemptStrategy: 1_000 }),
  },
}

export const MAIN_CLIENTS = ['ioredis', 'node-redis']

/** Has `closeAll` close a store or an engine. */
export function closedLater(closable) {
  opened.push(() => closable.close())
  return closable
}

/** Closes all that was opened here, the latest first. */
export async function closeAll() {
  for (const close of opened.splice(0).reverse()) await close()
}
