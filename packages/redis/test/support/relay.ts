import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { setTimeout } from 'node:timers/promises'
import { closedLater } from './clients'

/** A loopback hop in front of a test's own server, which can hold traffic up, delay it, drop it or cut it. */
export async function relayTo(server) {
  const sockets = new Set()
  let gate = Promise.resolve()
  let doomed
  let delayOf = () => 0
  let dropping
  const listener = createServer((near) => {
    const far = connect(server.port, server.host)
    let losing = false
    let deaf = false
    let replies = Promise.resolve()
    for (const socket of [near, far]) {
      sockets.add(socket.setNoDelay())
      socket.on('error', () => {}).on('close', () => [near, far].forEach((either) => either.destroy()))
    }
    near.on('data', (bytes) => {
      if (doomed?.test(String(bytes))) [losing, doomed] = [true, undefined]
      deaf ||= dropping === 'commands'
      if (!deaf) gate.then(() => far.write(bytes))
    })
    far.on('data', (bytes) => {
      if (losing) return near.destroy()
      if (dropping === 'replies') return far.pause()
      const delayMs = delayOf()
      const due = delayMs > 0 && setTimeout(delayMs)
      replies = replies.then(() => due).then(() => near.write(bytes))
    })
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
    /** Delays each reply, and those behind it, by what a function gives. */
    delay(delayMsOf) {
      delayOf = delayMsOf
    },
    /** Lets no more `commands`, or `replies`, through until `cut`. */
    drop(what) {
      dropping = what
    },
    /** Breaks every connection. */
    cut() {
      dropping = undefined
      for (const socket of sockets) socket.destroy()
      sockets.clear()
    },
    close() {
      this.cut()
      listener.close()
    },
  })
}
