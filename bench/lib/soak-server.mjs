// The server that the soak loads: every kind of state, on Redis and in memory, under rules that keep changing.
import { setTimeout } from 'node:timers/promises'
import { fileSource, Spillway } from '@spillway/core'
import { dashboard } from '@spillway/dashboard'
import { protect, rateLimit, settle } from '@spillway/express'
import { registerMetrics } from '@spillway/prometheus'
import { redisStore } from '@spillway/redis'
import express from 'express'
import { Redis } from 'ioredis'
import { Registry } from 'prom-client'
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

const registry = new Registry()
registerMetrics(spillway, { registry })

const app = express()
app.use('/spillway', dashboard(spillway, { token: 'soak', logger: { warn() {}, error: fault } }))
app.get('/metrics', async (req, res) => res.send(await registry.metrics()))
// What the app calls: it is sometimes slow, and sometimes asks for a pause.
app.get('/provider', async (req, res) => {
  await setTimeout(Number(req.query.ms))
  if (Math.random() < 0.002) res.status(429).set('Retry-After', '1')
  res.json({ tokens: 7 })
})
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
const daily = (limit) => ({ name: 'daily', unit: 'tokens', limit, period: 'day', notifyAt: [0.5] })
const plans = rateLimit({
  name: 'plans',
  spillway,
  by: 'header.x-caller',
  plan: (req) => (req.get('x-caller') < 'caller-4' ? 'pro' : 'default'),
  plans: { default: [daily(5_000)], pro: [daily(1e9), { concurrency: 4, maxWait: '50ms' }] },
  cost: { tokens: 10 },
})
const provider = spillway.wrapFetch('provider', { timeout: '18ms', retry: 1 })
app.get('/chat/:id', plans, async (req, res) => {
  try {
    const response = await provider(`http://127.0.0.1:${req.socket.localPort}/provider?ms=${Number(req.query.ms)}`)
    await settle(req, await response.json())
    res.end()
  } catch {
    res.sendStatus(502)
  }
})
app.get('/items/:id', async (req, res) => {
  const { ms, fail } = req.query
  const work = async () => {
    await setTimeout(Number(ms))
    if (fail) throw new Error('The backend failed')
    return 200
  }
  res.sendStatus(
    await spillway.run('backend', work, { args: [req.params.id], timeout: '1s', retry: 1, fallback: () => 500 }),
  )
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
