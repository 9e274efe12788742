// An open-loop load generator: requests fall due whether or not earlier ones were answered, and latency is counted from
// when they were due. It speaks just enough HTTP to leave the other core to the server.
import { connect } from 'node:net'
import { setTimeout } from 'node:timers/promises'

/** How long answers are awaited after the last request fell due. */
const DRAIN_MS = 500

/** Seeded, so that every contender meets the same traffic. */
export function randomNumbers(seed) {
  return () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647
}

/** Sends each `{ dueMs, path }`, in order of `dueMs`, and gives it a `status` and a `latencyMs` if it is answered. */
export async function offer(port, requests, { connections = 256, keepAlive = true } = {}) {
  const sockets = new Set()
  const idle = []
  let startedAt
  let sent = 0
  let answered = 0

  function open() {
    const socket = connect(port, '127.0.0.1').setNoDelay()
    const connection = { socket, request: undefined }
    sockets.add(socket)
    // Every response is small enough to come in one piece.
    socket.on('data', (data) => {
      const { request } = connection
      if (!request) return
      connection.request = undefined
      request.status = Number(data.toString('latin1', 9, 12))
      request.latencyMs = performance.now() - startedAt - request.dueMs
      answered++
      if (keepAlive) idle.push(connection)
      else socket.resetAndDestroy()
      sendDue()
    })
    socket.on('error', () => {}).on('close', () => sockets.delete(socket))
    return connection
  }

  function sendDue() {
    const nowMs = performance.now() - startedAt
    while (sent < requests.length && requests[sent].dueMs <= nowMs) {
      const connection = keepAlive ? idle.shift() : sockets.size < connections && open()
      if (!connection) return
      connection.request = requests[sent++]
      connection.socket.write(`GET ${connection.request.path} HTTP/1.1\r\nHost: bench\r\n\r\n`)
    }
  }

  if (keepAlive) idle.push(...Array.from({ length: connections }, open))
  await setTimeout(200)
  startedAt = performance.now()
  const endMs = requests.at(-1).dueMs + DRAIN_MS
  while (answered < requests.length && performance.now() - startedAt < endMs) {
    sendDue()
    await setTimeout(1)
  }
  for (const socket of sockets) socket.destroy()
}
