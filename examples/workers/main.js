// Stands in for PM2: it starts three workers, and replaces any that is killed.
import cluster from 'node:cluster'
import { join } from 'node:path'

const WORKERS = 3

cluster.setupPrimary({ exec: join(import.meta.dirname, 'worker.js') })
for (let i = 0; i < WORKERS; i++) cluster.fork()
cluster.on('exit', (worker, code, signal) => signal === 'SIGKILL' && cluster.fork())

let listening = 0
cluster.on('listening', (worker, { port }) => {
  if (++listening === WORKERS) console.log(`http://127.0.0.1:${port}/products`)
})
