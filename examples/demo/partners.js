import { setTimeout as sleep } from 'node:timers/promises'
import { protect, rateLimit } from '@spillway/express'
import express from 'express'

/** The plan of each partner. A real app would tell partners apart by a secret API key. */
const PLANS = { 'hobby-site': 'free', 'corner-shop': 'free', 'price-checker': 'pro', marketplace: 'pro' }

/** An API that the shop sells: each partner has a plan, and all share the export workers fairly. */
export function createPartnerApi(spillway) {
  spillway.declare([
    {
      name: 'export-workers',
      kind: 'concurrency',
      resource: 'GET /partners/export',
      limit: 4,
      maxWait: '500ms',
      fairBy: 'header.x-partner',
      weights: { marketplace: 3 },
      reveal: true,
    },
    { name: 'inventory-pool', kind: 'concurrency', resource: 'inventory', limit: 'auto' },
  ])
  const plans = rateLimit({
    spillway,
    name: 'partner-plans',
    by: 'header.x-partner',
    reveal: true,
    plan: (req) => PLANS[req.get('x-partner')] ?? 'free',
    plans: {
      free: [{ name: 'monthly', limit: 50, period: 'month' }],
      pro: [{ name: 'monthly', limit: 1_000_000, period: 'month' }],
    },
  })

  const api = express().set('trust proxy', 'loopback').use(protect(spillway))
  api.get('/prices', plans, (req, res) => res.json([]))
  api.get('/export', async (req, res) => res.json(await sleep(200, [])))
  return api
}
