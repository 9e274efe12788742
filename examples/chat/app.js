import { createServer } from 'node:http'
import { createLimiter, Spillway } from '@spillway/core'
import { protect } from '@spillway/core/node'
import { WebSocketServer } from 'ws'

export function createChat({ clock, denied = ['192.0.2.0/24'] } = {}) {
  const spillway = new Spillway({
    clock,
    rules: [
      { kind: 'access', resource: '/*', deny: denied },
      { kind: 'rate', resource: 'GET /chat', limit: 10, window: '1m', by: 'ip' },
      { kind: 'concurrency', resource: 'GET /chat', limit: 2, by: 'ip' },
    ],
  })
  const guard = protect(spillway)
  const messages = createLimiter({ limit: 5, window: '10s', clock })
  const wss = new WebSocketServer({ noServer: true })

  function join(client, req) {
    const sender = req.socket.remoteAddress
    client.on('error', console.error).on('message', (text) => {
      if (!messages.takeSync(sender).allowed) return client.send('Slow down.')
      for (const each of wss.clients) each.send(String(text))
    })
  }

  const server = createServer((req, res) => guard(req, res, (error) => res.writeHead(error ? 400 : 426).end()))
  return server.on('upgrade', async (req, socket, head) => {
    if (!(await guard.upgrade(req, socket))) return
    if (req.url === '/chat') wss.handleUpgrade(req, socket, head, join)
    else socket.end('HTTP/1.1 404 Not Found\r\nConnection: close\r\n\r\n')
  })
}
