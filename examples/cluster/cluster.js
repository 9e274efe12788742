// Stands in for an orchestrator: it starts the processes, and stops them.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { createInterface } from 'node:readline'

export const REDIS_SERVER = process.env.SPILLWAY_REDIS_SERVER || 'redis-server'
export const NO_REDIS = `${REDIS_SERVER} was not found. Install it (apt install redis-server, brew install redis).`

/** Starts a process that ends with this one, and gives its first line that matches. */
async function start(command, args, ready, env, log = 'inherit') {
  const child = spawn(command, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', log] })
  process.once('exit', () => child.kill())
  await once(child, 'spawn')
  for await (const line of createInterface(child.stdout)) if (ready.test(line)) return { child, line }
  throw new Error(`${command} ended before it was ready`)
}

export async function startRedis() {
  const free = createServer().listen(0, '127.0.0.1')
  await once(free, 'listening')
  const { port } = free.address()
  await once(free.close(), 'close')
  const args = ['--bind', '127.0.0.1', '--port', port, '--save', '']
  const { child } = await start(REDIS_SERVER, args, /ready to accept/i).catch((cause) => {
    throw cause.code === 'ENOENT' ? new Error(NO_REDIS) : cause
  })
  return { child, url: `redis://127.0.0.1:${port}` }
}

export async function startInstance(env, log) {
  const { child, line } = await start(process.execPath, [join(import.meta.dirname, 'instance.js')], /^http/, env, log)
  return { child, url: line }
}
