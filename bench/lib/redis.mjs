// Real Redis servers on loopback, for the length of one measure.
import { fork, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { freePort } from '../../test/support/free-port.cjs'

const BINARY = process.env.SPILLWAY_REDIS_SERVER || 'redis-server'
const HOST = '127.0.0.1'
const SLOTS = 16_384

/** Why the measures that need Redis cannot run, or false. */
export const skip = spawnSync(BINARY, ['--version']).status !== 0 && `${BINARY} was not found`

/** Runs `use` with an ioredis client on a new server. */
export async function withRedis(use, args = []) {
  const { Redis } = await import('ioredis')
  const port = await freePort()
  const dir = mkdtempSync(join(tmpdir(), 'spillway-bench-'))
  const server = spawn(BINARY, ['--bind', HOST, '--port', port, '--save', '', '--dir', dir, ...args], {
    stdio: 'ignore',
  })
  const redis = new Redis(port, HOST).on('error', () => {})
  try {
    await redis.ping()
    return await use(redis)
  } finally {
    redis.disconnect()
    server.kill()
    await once(server, 'exit')
    rmSync(dir, { recursive: true })
  }
}

/** The same, through a process that holds each reply back for about 2 ms. */
export function withDistantRedis(use) {
  return withRedis(async (near) => {
    const relay = fork(new URL('delaying-relay.mjs', import.meta.url), [near.options.port])
    const [port] = await once(relay, 'message')
    const redis = near.duplicate({ port })
    try {
      await redis.ping()
      return await use(redis)
    } finally {
      redis.disconnect()
      relay.kill()
    }
  })
}

/** The same, on a Cluster of three masters. */
export async function withCluster(use, nodes = []) {
  if (nodes.length < 3) {
    const busPort = await freePort()
    const join = async (node) => {
      const edge = (i) => Math.floor((i * SLOTS) / 3)
      await node.cluster('ADDSLOTSRANGE', edge(nodes.length), edge(nodes.length + 1) - 1)
      for (const other of nodes) await other.cluster('MEET', HOST, node.options.port, busPort)
      return withCluster(use, [...nodes, node])
    }
    return withRedis(join, ['--cluster-enabled', 'yes', '--cluster-port', busPort])
  }
  for (const node of nodes) while (!(await node.cluster('INFO')).includes('state:ok')) await setTimeout(50)
  const { Cluster } = await import('ioredis')
  const cluster = new Cluster([{ host: HOST, port: nodes[0].options.port }])
  try {
    await once(cluster, 'ready')
    return await use(cluster)
  } finally {
    cluster.disconnect()
  }
}
