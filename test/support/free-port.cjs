const { once } = require('node:events')
const { createServer } = require('node:net')

/** A loopback port that nothing listens on. */
async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

module.exports = { freePort }
