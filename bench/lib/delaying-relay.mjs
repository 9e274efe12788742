// Stands in for a network: relays to a loopback port, and holds each reply back.
import { connect, createServer } from 'node:net'

const DELAY_MS = 2

const server = createServer({ noDelay: true }, (near) => {
  const far = connect({ port: Number(process.argv[2]), host: '127.0.0.1', noDelay: true })
  for (const socket of [near, far]) socket.on('error', () => {})
  near.pipe(far)
  far.on('data', (bytes) => setTimeout(() => near.write(bytes), DELAY_MS))
}).listen(0, '127.0.0.1', () => process.send(server.address().port))
process.on('disconnect', () => process.exit())
