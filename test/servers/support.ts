import { once } from 'node:events'
import { createServer } from 'node:http'
import { ManualClock, Spillway } from '@spillway/core'

export { Latch, until } from '../../packages/core/src/suites/test-site'

const cleanUps = []
afterEach(async () => {
  while (cleanUps.length > 0) await cleanUps.pop()()
})

export const onEnd = (cleanUp) => void cleanUps.push(cleanUp)

/** An engine on a manual clock, and what it logs. */
export function engine(rules = [], options = {}) {
  const clock = new ManualClock({ date: '2027-01-15' })
  const logged = []
  const logger = { warn: (line) => logged.push(line), error: (line) => logged.push(line) }
  const spillway = new Spillway({ rules, clock, logger, ...options })
  onEnd(() => spillway.close())
  return { spillway, clock, logger, logged }
}

/** Starts a server, or one for a listener, on a loopback port. */
export async function serve(given) {
  const server = typeof given === 'function' ? createServer(given) : given
  const sockets = new Set()
  server.on('connection', (socket) => sockets.add(socket))
  onEnd(async () => {
    for (const socket of sockets) socket.destroy()
    await once(server.close(), 'close')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address()
  return { server, port, url: `http://127.0.0.1:${port}` }
}

/** The statuses of calls made in turn. */
export async function statusesOf(send, ...calls) {
  const statuses = []
  for (const call of calls) statuses.push((await send(call)).status)
  return statuses
}

export const statisticsOf = (spillway) => spillway.snapshot().resources[0]
