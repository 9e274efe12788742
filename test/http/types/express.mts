import { type Limit, Spillway } from '@spillway/core'
import { protect, rateLimit } from '@spillway/express'
import express, { type Request, type Response } from 'express'

const app = express()
const spillway = new Spillway()
const plans: Record<'free' | 'pro', Limit[]> = { free: [{ limit: 5, window: '1m' }], pro: [] }
const constantPlans = { free: [{ limit: 5, window: '1m' }], pro: [{ limit: 9, window: '1h' }] } as const
const planOf = (req: Request): 'free' | 'pro' => (req.get('x-plan') === 'pro' ? 'pro' : 'free')

app.use(rateLimit({ limit: process.env.LIMIT ?? 100, window: '1m' }))
app.use('/api', rateLimit({ limit: 5, window: '1m', by: (req) => req.get('x-key') }))
app.use(rateLimit({ limit: 5, window: '1m', by: ['ip', async (req) => req.hostname] }))
app.use(rateLimit({ by: 'user.id', limits: (req) => plans[planOf(req)] }))
app.use(rateLimit({ limits: async (req) => constantPlans[planOf(req)] }))
app.use(rateLimit({ limits: (req) => [{ limit: req.secure ? 9 : 5, window: '1m' }] }))
app.use(rateLimit({ limits: [{ limit: 5, window: '1m', by: (req) => req.path }] }))
app.use(
  protect(spillway, {
    caller: (req) => req.get('x-service'),
    skip: (req) => req.path === '/health',
    cost: (req) => req.path.length,
    failed: (_req, res) => res.statusCode === 401,
    onBlocked: (_req, res, _next, block) => res.status(429).json({ waitMs: block.retryAfterMs }),
  }),
)

const limiter = rateLimit({ limit: 5, window: '15m', count: 'failures' })
const router = express.Router()
router.post('/x/:id', limiter, protect(spillway), async (req, res) => {
  const id: string = req.params.id
  const remaining: number | undefined = res.locals.rateLimit?.remaining
  // @ts-expect-error the route has no such parameter
  void req.params.other
  await limiter.reset(id)
  res.json({ remaining, standings: await limiter.peek(id) })
})

type Typed = Request<{ id: number }, { ok: boolean }, { name: string }, { page: number }>
router.put('/x/:id', limiter, (req: Typed, res: Response<{ ok: boolean }>) => res.json({ ok: req.query.page > 0 }))

// @ts-expect-error a duration needs its unit
rateLimit({ limit: 5, window: 60 })
// @ts-expect-error window has no default
rateLimit({ limit: 5 })
// @ts-expect-error a request has no such member
rateLimit({ limit: 5, window: '1m', by: (req) => req.nothing })
// @ts-expect-error no such selector
rateLimit({ limit: 5, window: '1m', by: 'address' })
