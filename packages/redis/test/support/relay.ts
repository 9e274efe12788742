import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { closedLater } from './clients'

/** A loopback hop in front of a test's own server, which can hold traffic up or lose a reply. */
export async function relayTo(server) {
  const sockets = new Set()
  let gate = Promise.resolve()
  let doomed
  const listener = createServer((near) => {
    const far = connect(server.port, server.host)
    let losing = false
    for (const socket of [near, far]) {
      sockets.add(socket.setNoDelay())
      socket.on('error', () => {}).on('close', () => [near, far].forEach((either) => either.destroy()))
    }
    near.on('data', (bytes) => {
      if (doomed?.test(String(bytes))) [losing, doomed] = [true, undefined]
      gate.then(() => far.write(bytes))
    })
    far.on('data', (bytes) => (losing ? near.destroy() : near.write(bytes)))
  }).listen(0, server.host)
  await once(listener, 'listening')

  return closedLater({
    host: server.host,
    port: listener.address().port,
    /** Holds commands back until the result is called. */
    hold() {
      let release
      gate = new Promise((resolve) => (release = resolve))
      return release
    },
    /** Lets the next such command through, and breaks the connection in place of its reply. */
    loseReplyTo(pattern) {
      doomed = pattern
    },
    close() {
      for (const socket of sockets) socket.destroy()
      listener.close()
    },
  })
}
