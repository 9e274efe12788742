import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { connect } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { freePort } from './free-port.cjs'
import { describeWith } from './programs'

export { freePort }

const HOST = '127.0.0.1'
const BINARY = process.env.SPILLWAY_REDIS_SERVER || 'redis-server'
const SLOTS = 16_384

/** `describe` for a suite that needs a Redis server. */
export function describeWithRedis(title: string, suite: () => void): void {
  const advice =
    'Install it (apt install redis-server, brew install redis), or set SPILLWAY_REDIS_SERVER to the path of a Redis or ' +
    'Valkey server.'
  describeWith({ binary: BINARY, args: ['--version'], advice }, title, suite)
}

/** Polls until a condition holds. */
export async function until(condition: () => unknown, deadlineMs = 20_000): Promise<void> {
  const endAt = performance.now() + deadlineMs
  while (!(await condition())) {
    if (performance.now() > endAt) throw new Error(`Still false after ${deadlineMs} ms: ${String(condition)}`)
    await setTimeout(10)
  }
}

/** A real server on a free loopback port, which saves nothing unless its arguments say so. */
export class RedisServer {
  readonly host = HOST
  private child: ChildProcess | undefined
  private dir: string | undefined

  private constructor(
    readonly port: number,
    private readonly args: readonly string[],
    /** The lines of a file of settings, which only a Sentinel needs. */
    private readonly settings?: readonly string[],
  ) {}

  static async start(args: readonly string[] = [], settings?: readonly string[]): Promise<RedisServer> {
    const server = new RedisServer(await freePort(), args, settings)
    await server.restart()
    return server
  }

  get url(): string {
    return `redis://${HOST}:${this.port}`
  }

  /** Runs one inline command on a connection of its own, and gives the reply as it came over the wire. */
  async command(line: string): Promise<string> {
    const socket = connect(this.port, HOST).setEncoding('utf8')
    socket.write(`${line}\r\nQUIT\r\n`)
    return (await socket.toArray()).join('').replace(/\r\n\+OK\r\n$/, '')
  }

  /** Starts the server again on its port: empty or, after `crash`, with what it had saved. */
  async restart(): Promise<void> {
    if (this.child) await this.kill()
    const dir = (this.dir ??= mkdtempSync(join(tmpdir(), 'spillway-redis-')))
    const args = ['--bind', HOST, '--port', String(this.port), '--save', '', '--dir', dir, ...this.args]
    if (this.settings) {
      args.unshift(join(dir, 'settings.conf'))
      writeFileSync(args[0], this.settings.join('\n'))
    }
    const child = (this.child = spawn(BINARY, args, { stdio: ['ignore', 'pipe', 'inherit'] }))
    let log = ''
    child.stdout.on('data', (text) => (log += text))
    await until(() => {
      if (child.exitCode !== null) throw new Error(`${BINARY} did not start:\n${log}`)
      return /ready to accept connections|\+slave slave/i.test(log)
    })
  }

  /** Ends the server at once, and leaves its files. */
  async crash(): Promise<void> {
    const { child } = this
    this.child = undefined
    if (child?.kill('SIGKILL')) await once(child, 'exit')
  }

  /** Ends the server at once, and drops its files. Call it when a test is done, too. */
  async kill(): Promise<void> {
    await this.crash()
    if (this.dir) rmSync(this.dir, { recursive: true, force: true })
    this.dir = undefined
  }

  /** Waits until a replica has all that this server has written so far. */
  async replicatedTo(replica: RedisServer): Promise<void> {
    const offsetOf = async (node: RedisServer) =>
      Number(/master_repl_offset:(\d+)/.exec(await node.command('INFO replication'))![1])
    const written = await offsetOf(this)
    await until(async () => (await offsetOf(replica)) >= written)
  }

  /** The server keeps its connections, and answers nothing until `thaw`. */
  freeze(): void {
    this.child?.kill('SIGSTOP')
  }

  thaw(): void {
    this.child?.kill('SIGCONT')
  }
}

/** A real master and its replica, watched by one Sentinel under the name `main`. */
export async function startSentinel() {
  const master = await RedisServer.start(['--repl-diskless-sync-delay', '0'])
  const replica = await RedisServer.start(['--replicaof', HOST, String(master.port)])
  await until(async () => (await master.command('INFO replication')).includes('state=online'))
  const sentinel = await RedisServer.start(
    ['--sentinel'],
    [`sentinel monitor main ${HOST} ${master.port} 1`, 'sentinel down-after-milliseconds main 1000'],
  )
  return { master, replica, sentinel, kill: () => Promise.all([master, replica, sentinel].map((it) => it.kill())) }
}

/** A real Redis Cluster of three masters. */
export class RedisCluster {
  readonly masters: RedisServer[] = []
  private readonly nodes: RedisServer[] = []

  static async start(): Promise<RedisCluster> {
    const cluster = new RedisCluster()
    try {
      for (let i = 0; i < 3; i++) {
        const [first, last] = [Math.floor((i * SLOTS) / 3), Math.floor(((i + 1) * SLOTS) / 3) - 1]
        cluster.masters.push(
          await cluster.addNode([`CLUSTER SET-CONFIG-EPOCH ${i + 1}`, `CLUSTER ADDSLOTSRANGE ${first} ${last}`]),
        )
      }
      await cluster.healthy()
      return cluster
    } catch (error) {
      // A node that is left running keeps jest from ending.
      await cluster.kill()
      throw error
    }
  }

  /** Adds a replica of a master, and waits until every master knows it and it has the data. */
  async addReplica(master: RedisServer): Promise<RedisServer> {
    const replica = await this.addNode([])
    const id = await idOf(master)
    await until(async () => (await replica.command(`CLUSTER REPLICATE ${id}`)) === '+OK')
    await until(async () => (await replica.command('INFO replication')).includes('master_link_status:up'))
    for (const node of this.masters) await until(async () => (await node.command('CLUSTER NODES')).includes('slave'))
    await this.healthy()
    return replica
  }

  /** Moves the slot of a key to another master, one key at a time, and calls `between` after each. */
  async moveSlotOf(key: string, between: () => Promise<unknown>): Promise<void> {
    const slot = (await this.masters[0].command(`CLUSTER KEYSLOT ${key}`)).slice(1)
    const owner = Math.floor(((Number(slot) + 1) * 3 - 1) / SLOTS)
    const [from, to] = [this.masters[owner], this.masters[(owner + 1) % 3]]
    await to.command(`CLUSTER SETSLOT ${slot} IMPORTING ${await idOf(from)}`)
    await from.command(`CLUSTER SETSLOT ${slot} MIGRATING ${await idOf(to)}`)
    for (;;) {
      const name = (await from.command(`CLUSTER GETKEYSINSLOT ${slot} 1`)).split('\r\n')[2]
      if (name === undefined) break
      await from.command(`MIGRATE ${HOST} ${to.port} "${name}" 0 5000`)
      await between()
    }
    for (const node of new Set([to, ...this.masters]))
      await node.command(`CLUSTER SETSLOT ${slot} NODE ${await idOf(to)}`)
  }

  async kill(): Promise<void> {
    await Promise.all(this.nodes.map((node) => node.kill()))
  }

  private async addNode(setUp: readonly string[]): Promise<RedisServer> {
    const busPort = await freePort()
    const node = await RedisServer.start(
      `--cluster-enabled yes --cluster-port ${busPort} --cluster-node-timeout 2000 --repl-diskless-sync-delay 0`.split(
        ' ',
      ),
    )
    for (const line of setUp) await node.command(line)
    for (const other of this.nodes) await other.command(`CLUSTER MEET ${HOST} ${node.port} ${busPort}`)
    this.nodes.push(node)
    return node
  }

  private async healthy(): Promise<void> {
    for (const node of this.nodes) await until(async () => (await node.command('CLUSTER INFO')).includes('state:ok'))
  }
}

async function idOf(node: RedisServer): Promise<string> {
  return (await node.command('CLUSTER MYID')).split('\r\n')[1]
}
