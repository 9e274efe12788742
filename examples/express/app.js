import { Spillway } from '@spillway/core'
import { protect, rateLimit } from '@spillway/express'
import express from 'express'
import { createBackend } from './backend.js'
import { rules } from './rules.js'

/** A small shop. Tests give it a `ManualClock` and a quiet logger. */
export function createShop({ clock, logger, store } = {}) {
  const spillway = new Spillway({ rules, clock, logger, store })
  const backend = createBackend(spillway.clock)
  const app = express()
  // As behind a reverse proxy on the same machine.
  app.set('trust proxy', 'loopback')

  app.use(protect(spillway))
  app.get('/health', (req, res) => res.json({ status: 'ok' }))

  // A limit with a name, on the engine, shows in its figures and can be overridden live.
  app.use(rateLimit({ spillway, name: 'per-client', limit: 20, window: '10s' }))
  app.use(express.json())

  const guesses = rateLimit({ spillway, name: 'login', limit: 3, window: '15m', count: 'failures', banFor: '1h' })
  app.post('/login', guesses, (req, res) => {
    const { user, password } = req.body ?? {}
    if (backend.checkPassword(user, password)) res.json({ user })
    else res.status(401).json({ error: 'Wrong user or password', triesLeft: res.locals.rateLimit.remaining })
  })

  app.get('/products', (req, res) => res.json(backend.products()))

  app.get('/products/:id', (req, res) => {
    const product = backend.product(req.params.id)
    if (product) res.json(product)
    else res.status(404).json({ error: 'No such product' })
  })

  app.post('/orders', async (req, res) => {
    const product = backend.product(String(req.body?.product))
    if (!product) return res.status(400).json({ error: 'No such product' })
    const payment = await spillway.run('payments', () => backend.charge(product), { fallback: () => 'invoiced' })
    res.status(201).json({ product: product.name, payment })
  })

  app.get('/admin/report', async (req, res) => res.json(await backend.report()))

  return { app, spillway }
}
