import { rateLimit, settle } from '@spillway/express'
import express from 'express'
import { complete, countTokens } from './model.js'

/** By API key. A real app has them in its database. */
const CUSTOMERS = new Map([
  ['free-key', { tenant: 'hobby', plan: 'free', subscribedAt: '2026-03-09T14:00:00Z', timeZone: 'Asia/Kolkata' }],
  ['pro-key', { tenant: 'acme', plan: 'pro', subscribedAt: '2026-08-31T07:00:00Z', timeZone: 'Europe/Berlin' }],
])

const monthly = (limit) => ({ name: 'monthly', unit: 'tokens', limit, period: 'month', notifyAt: [0.8, 1] })
const calendarOf = ({ subscribedAt, timeZone }) => ({ anchor: subscribedAt, timeZone })
const tokenOf = (req) => req.get('authorization')?.replace(/^Bearer /, '')

function authenticate(req, res, next) {
  req.user = CUSTOMERS.get(tokenOf(req))
  if (req.user) next()
  else res.status(401).json({ error: 'Unknown API key' })
}

function checkPrompt(req, res, next) {
  const { prompt, maxTokens = 20 } = req.body ?? {}
  if (typeof prompt !== 'string' || !Number.isSafeInteger(maxTokens) || maxTokens < 1) {
    return res.status(400).json({ error: 'Send { prompt, maxTokens }' })
  }
  req.body = { prompt, maxTokens }
  next()
}

export function createApp({ store, clock, billingToken, notify }) {
  const api = rateLimit({
    name: 'api',
    store,
    clock,
    by: 'user.tenant',
    plan: 'user.plan',
    plans: {
      default: [{ limit: 10, window: '1s' }, monthly(100)],
      pro: [
        { limit: 100, window: '1s' },
        { concurrency: 8, maxWait: '2s' },
        { name: 'tpm', unit: 'tokens', limit: 200_000, window: '1m' },
        monthly(50_000_000),
      ],
    },
    // The most that the call can cost, so that calls which run together cannot pass the limit.
    cost: ({ body }) => ({ tokens: countTokens(body.prompt) + body.maxTokens }),
    calendar: (req) => calendarOf(req.user),
    onQuota: ({ key, share, used, limit }) => notify(`${key} has reached ${share * 100}%: ${used} of ${limit} tokens`),
  })

  const app = express().use(express.json())

  app.post('/chat', authenticate, checkPrompt, api, async (req, res) => {
    const { prompt, maxTokens } = req.body
    const hangUp = new AbortController()
    res.on('close', () => hangUp.abort())
    let written = 0
    try {
      for await (const word of complete(prompt, { maxTokens, signal: hangUp.signal })) {
        res.write(word)
        written++
      }
    } catch (error) {
      if (!hangUp.signal.aborted) throw error
    } finally {
      // A call that got no answer is free. One that hung up pays for what it got.
      await settle(req, { tokens: written > 0 ? countTokens(prompt) + written : 0 })
    }
    res.end('\n')
  })

  app.get('/usage', authenticate, async ({ user }, res) => {
    const rows = await api.peek(user.tenant, { plan: user.plan, calendar: calendarOf(user) })
    const { used, limit, resetsAt } = rows.find(({ rule }) => rule === 'monthly')
    res.json({ used, limit, resetsAt })
  })

  // The payment provider calls this, and calls it again until it gets a 200.
  app.post('/top-ups', async (req, res) => {
    if (tokenOf(req) !== billingToken) return res.sendStatus(401)
    const { tenant, tokens, invoice } = req.body
    res.json(await api.credit(tenant, tokens, { rule: 'monthly', id: invoice }))
  })

  return app
}
