const { once } = require('node:events')
const { createServer } = require('node:net')

const given = new Set()

/** A loopback port that nothing listens on, and that it has not given before: that one may not be bound yet. */
async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  if (given.has(port)) return freePort()
  given.add(port)
  return port
}

module.exports = { freePort }
