import Router from '@koa/router'
import { type Decision, type Limit, Spillway } from '@spillway/core'
import { protect, rateLimit } from '@spillway/koa'
import Koa from 'koa'

interface State {
  user: { id: string; plan: 'free' | 'pro' }
  rateLimit?: Decision
}

const spillway = new Spillway()
const plans: Record<State['user']['plan'], Limit[]> = { free: [{ limit: 5, window: '1m' }], pro: [] }

new Koa().use(rateLimit({ limit: 100, window: '1m', by: (ctx) => ctx.get('x-key') })).use((ctx) => {
  const remaining: number | undefined = ctx.state.rateLimit?.remaining
  ctx.body = { remaining }
})

const app = new Koa<State>()
app.use(
  protect(spillway, {
    caller: (ctx) => ctx.get('x-service'),
    failed: (ctx) => ctx.status === 401,
    onBlocked(ctx, _next, block) {
      ctx.body = { waitMs: block.retryAfterMs }
    },
  }),
)

const limiter = rateLimit<State>({ by: 'user.id', limits: (ctx) => plans[ctx.state.user.plan] })
const router = new Router<State>()
router.use(protect(spillway))
router.post('/x/:id', limiter, async (ctx) => {
  const plan: 'free' | 'pro' = ctx.state.user.plan
  await limiter.reset(ctx.state.user.id)
  ctx.body = { plan, id: ctx.params.id, remaining: ctx.state.rateLimit?.remaining }
})
app.use(router.routes())

new Router().get('/y/:id', rateLimit({ limit: 5, window: '1m', by: (ctx) => ctx.params.id }), (ctx) => {
  ctx.body = ctx.params.id
})

// @ts-expect-error a duration needs its unit
rateLimit({ limit: 5, window: 60 })
// @ts-expect-error the state has no such member
rateLimit<State>({ limit: 5, window: '1m', by: (ctx) => ctx.state.account })
