// One instance of the shop. Run as many as you like on the same REDIS_URL.
import { Spillway } from '@spillway/core'
import { protect, rateLimit } from '@spillway/express'
import { redisSource, redisStore } from '@spillway/redis'
import express from 'express'
import { Redis } from 'ioredis'

const redis = new Redis(process.env.REDIS_URL)
// The engine reports an outage once, where the client would report each attempt to reconnect.
redis.on('error', () => {})

const spillway = new Spillway({ store: redisStore(redis, { prefix: 'shop:', timeout: process.env.REDIS_TIMEOUT }) })

const app = express()
app.get('/health', (req, res) => res.json({ redis: spillway.snapshot().store, rules: spillway.rules() }))
// This limit holds until a rule in Redis takes its name.
app.use(rateLimit({ name: 'api', limit: 10, window: '1m', spillway }))
app.use(protect(spillway))
app.get('/products', (req, res) => res.json({ products: ['kettle', 'teapot'], servedBy: process.pid }))

await spillway.follow(redisSource(redis, { app: 'shop' }))

const server = app.listen(process.env.PORT ?? 3000, '127.0.0.1', (error) => {
  if (error) throw error
  console.log(`http://127.0.0.1:${server.address().port}`)
})
