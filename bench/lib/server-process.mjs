import { fork } from 'node:child_process'
import { once } from 'node:events'

/** Runs a server module in a process of its own while `use(port, child)` runs. The module calls `announce`. */
export async function withServer(moduleUrl, args, use) {
  const child = fork(moduleUrl, args, { execArgv: ['--expose-gc'] })
  try {
    const [port] = await Promise.race([
      once(child, 'message'),
      once(child, 'exit').then(() => Promise.reject(new Error('The server exited'))),
    ])
    return await use(port, child)
  } finally {
    child.kill('SIGKILL')
  }
}

/** Tells the parent process the port, and exits with it. */
export async function announce(server) {
  if (!server.listening) await once(server, 'listening')
  server.keepAliveTimeout = 60_000
  process.on('disconnect', () => process.exit())
  process.send(server.address().port)
}
