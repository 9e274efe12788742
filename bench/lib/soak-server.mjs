// The server that the soak loads: every kind of state, on Redis and in memory, under rules that keep changing.
import { setTimeout } from 'node:timers/promises'
import { fileSource, Spillway } from '@spillway/core'
import { protect, rateLimit } from '@spillway/express'
import { redisStore } from '@spillway/redis'
import express from 'express'
import { Redis } from 'ioredis'
import { announce } from './server-process.mjs'
import { bytesInUse } from './timing.mjs'

const [redisPort, rulesFile] = process.argv.slice(2)
const seen = { faults: 0, reloads: 0, outages: 0, recoveries: 0 }

function fault(error) {
  seen.faults++
  console.error(error)
}
process.on('unhandledRejection', fault).on('warning', fault)

const client = new Redis(Number(redisPort), '127.0.0.1').on('error', () => {})
const spillway = new Spillway({ store: redisStore(client), logger: { warn() {}, error: fault } })
  .on('rules', () => seen.reloads++)
  .on('store', ({ status }) => seen[status === 'down' ? 'outages' : 'recoveries']++)
await spillway.follow(fileSource(rulesFile))

const app = express()
app.use(protect(spillway, { caller: (req) => req.get('x-caller') }))
app.use(
  rateLimit({
    name: 'attempts',
    spillway,
    by: 'header.x-key',
    limit: 5,
    window: '2s',
    count: 'failures',
    banFor: '3s',
  }),
)
app.get('/items/:id', async (req, res) => {
  const { ms, fail } = req.query
  const work = async () => {
    await setTimeout(Number(ms))
    if (fail) throw new Error('The backend failed')
    return 200
  }
  res.sendStatus(await spillway.run('backend', work, { args: [req.params.id], fallback: () => 500 }))
})

process.on('message', async () => {
  const { resources, queues, keys } = spillway.snapshot({ seconds: 0 })
  const sum = (items, valueOf) => items.reduce((total, item) => total + valueOf(item), 0)
  process.send({
    heapMb: Number(((await bytesInUse()) / 1e6).toFixed(1)),
    inFlight: sum(resources, ({ inFlight }) => inFlight),
    waiting: sum(queues, ({ waiting }) => waiting),
    keys,
    ...seen,
  })
})
await announce(app.listen(0, '127.0.0.1'))
