// Plays seeded scenarios on each adapter and store, over real HTTP, and holds every step to the model. So no limit is
// ever passed, no slot leaks, each request is counted once with the answer that it got, and look-ups tell the truth.
// SEED and RUNS choose the scenarios. `npm run soak` plays many more.
import { isDeepStrictEqual } from 'node:util'
import { setTimeout } from 'node:timers/promises'
import { createLimiter, MemoryStore } from '@spillway/core'
import * as fc from 'fast-check'
import { closeAll } from '../../packages/redis/test/support/clients'
import { ALL, ONE_OF_EACH } from '../http/frameworks'
import { closeSites, createSite, figures } from '../http/site'
import { until } from '../support/redis-server'
import { describeEachSharedStore } from '../support/shared-stores'
import { Model } from './model'
import { CREDIT, QuotaModel } from './quota-model'
import { ROUTES, scenario, USERS } from './scenario'

const SEED = Number(process.env.SEED ?? 1)
const RUNS = Number(process.env.RUNS ?? 15)
const PATIENCE_MS = 10_000

const plain = (value) => JSON.parse(JSON.stringify(value))

/** An app with a scenario's rules and limiters, and the model beside it. */
class Player {
  connections = []
  /** By the number of its request: what lets a handler that has begun go on. */
  handlers = new Map()

  isDown = false

  /** @param setDown Takes the store's server out of use, or brings it back. */
  constructor(framework, storeFor, setDown, { rules, limiters, quota }) {
    this.setDown = setDown
    const site = (this.site = createSite(framework))
    const store = (this.store = storeFor(site.clock))
    const spillway = (this.spillway = site.engine(rules, { store }))
    this.model = new Model(rules, limiters, framework.handsBack, store && quota && new QuotaModel(quota))
    this.limiters = limiters.map((declared) => {
      const { name, onEngine, count, free, pro } = declared
      const limits = pro ? ({ query }) => ({ ...declared[query.plan] }) : [free]
      const options = { name, by: 'query.user', count, limits }
      const middleware = onEngine ? framework.rateLimit({ ...options, spillway }) : site.limit({ ...options, store })
      return { declared, middleware }
    })
    site.use(framework.protect(spillway), ...this.limiters.map(({ middleware }) => middleware))
    if (this.model.quota) {
      const daily = (limit) => [{ name: 'daily', unit: 'tokens', limit, period: 'day' }]
      const plans = { default: daily(quota.free), pro: daily(quota.pro) }
      const [plan, cost] = [({ query }) => query.plan, ({ query }) => ({ tokens: Number(query.tokens) })]
      site.use((this.meter = framework.rateLimit({ name: 'meter', by: 'query.user', plan, plans, cost, spillway })))
    }
    const handle = ({ subject, subject: { query } }) =>
      new Promise((resolve, reject) => {
        const answer = (status, tokens?) => {
          if (tokens !== undefined) void framework.settle(subject, { tokens })
          return status === 500 ? reject(new Error('failed')) : resolve(status)
        }
        this.handlers.set(Number(query.id), answer)
        if (query.status) answer(Number(query.status))
      })
    for (const route of ROUTES) site.route(`GET ${route}`, { handle })
  }

  /** Two queued requests of one user could reach its limiters in either order, so a user has at most one. */
  async send(step) {
    const { user, route, plan, tokens, status = '' } = step
    if (this.model.queue.some((request) => request.user === user)) return
    this.model.send(step)
    const path = `${route}?user=${user}&plan=${plan}&tokens=${tokens}&status=${status}&id=${this.connections.length}`
    this.connections.push(await this.site.open(path))
  }

  finish({ which, status, tokens }) {
    const id = this.pick(which, ['running', 'left'])
    if (id === undefined) return
    if (tokens !== undefined) this.model.quota?.settle(this.model.requests[id], tokens)
    this.model.finish(this.model.requests[id], status)
    this.handlers.get(id)(status, tokens)
  }

  async credit({ user, id }) {
    const crediting = this.meter?.credit(user, CREDIT, { id })
    if (this.meter && this.isDown) await expect(crediting).rejects.toThrow(/has not confirmed/)
    else expect(await crediting).toEqual(this.model.quota?.credit(user, id, this.model.now))
  }

  async hangUp({ which }) {
    const id = this.pick(which, ['running', 'queued'])
    if (id === undefined) return
    this.model.hangUp(this.model.requests[id])
    await this.connections[id].hangUp()
  }

  reload({ rules }) {
    this.model.reload(rules)
    this.spillway.setRules(rules)
  }

  /** Changes the numbers of the rules, and keeps their names. */
  edit({ limit, window }) {
    const [everything, ...rules] = this.model.rules
    const edited = rules.map((rule) => ({ ...rule, limit: limit ?? rule.limit, ...(rule.window && { window }) }))
    this.reload({ rules: [everything, ...edited] })
  }

  async advance({ seconds }) {
    const { model } = this
    for (const end = model.now + seconds; model.now < end;) {
      const time = Math.min(end, model.nextDeadline())
      await this.site.clock.advance((time - model.now) * 1_000)
      model.advanceTo(time)
      await this.agree()
    }
  }

  async peek({ user }) {
    const { model } = this
    const findingsOf = async (name, options?) =>
      (await this.spillway.explain(user, options)).findings.filter(({ rule }) => rule === name)
    for (const rule of this.keyedRules()) {
      expect(await this.spillway.peek(user, rule.name)).toMatchObject([model.lookUp(rule, user)])
      expect(await findingsOf(rule.name)).toMatchObject([model.lookUp(rule, user)])
    }
    for (const plan of this.meter ? ['free', 'pro'] : []) {
      expect(await this.meter.peek(user, { plan })).toMatchObject([model.quota.standing(user, plan, model.now)])
      expect(await findingsOf('daily', { plan })).toMatchObject([model.quota.standing(user, plan, model.now)])
    }
    for (const { declared, middleware } of this.limiters) {
      const standingUnder = (plan) => [model.standing(model.limitOf(declared, plan), user)]
      const latest = declared.pro ? model.latestPlans.get(`${declared.name} ${user}`) : 'free'
      if (latest) expect(await middleware.peek(user)).toMatchObject(standingUnder(latest))
      if (declared.pro)
        expect(await middleware.peek(user, { limits: declared.pro })).toMatchObject(standingUnder('pro'))
    }
  }

  async reset({ user }) {
    const rules = this.keyedRules()
    const fixed = this.limiters.filter(({ declared }) => !declared.pro)
    this.model.reset([...rules, ...fixed.map(({ declared }) => this.model.limitOf(declared))], user)
    for (const { name } of rules) await this.spillway.reset(user, name)
    for (const { middleware } of fixed) await middleware.reset(user)
  }

  /** Begins an outage, or ends one. With one instance, the model holds all through it and afterwards. */
  async outage() {
    if (!this.setDown) return
    await this.setDown((this.isDown = !this.isDown))
    if (this.isDown) await createLimiter({ name: 'canary', limit: 100, window: '1s', store: this.store }).take('canary')
    await until(() => this.spillway.snapshot().store === (this.isDown ? 'down' : 'up'))
  }

  /** Ends all requests, and then takes every slot: a leaked one would be missing, and one freed twice too many. */
  async drain() {
    if (this.isDown) await this.outage()
    while (this.pick(0, ['running', 'left']) !== undefined) {
      this.finish({ which: 0, status: 200 })
      await this.agree()
    }
    for (const user of USERS) await this.peek({ user })
    this.spillway.setRules([{ kind: 'concurrency', name: 'slots', resource: 'job', limit: 2 }])
    const refusals = []
    for (let i = 0; i < 3; i++) refusals.push((await this.spillway.enter('job')).blocked?.kind)
    expect([refusals, this.site.faults]).toEqual([[undefined, undefined, 'concurrency'], []])
  }

  /** Waits until the app shows what the model does. */
  async agree() {
    const expected = this.expected()
    const deadline = performance.now() + PATIENCE_MS
    await this.site.clock.advance(0)
    while (!isDeepStrictEqual(plain(this.observed()), expected) && performance.now() < deadline) await setTimeout(1)
    expect(plain(this.observed())).toEqual(expected)
  }

  private expected() {
    const { requests, queue, totals } = this.model
    const inFlight = (route) => requests.filter((it) => it.route === route && ['running', 'left'].includes(it.stage))
    return plain({
      requests: requests.map(({ answer, ran = false }) => ({ answer, ran })),
      queued: queue.length,
      routes: ROUTES.map((route) => ({ ...totals[route], inFlight: inFlight(route).length })),
      otherResources: [],
    })
  }

  private observed() {
    const all = figures(this.spillway)
    return {
      requests: this.connections.map((it, id) => ({ answer: it.statuses()[0], ran: this.handlers.has(id) })),
      queued: this.spillway.snapshot({ seconds: 0 }).queues[0]?.waiting ?? 0,
      routes: ROUTES.map((route) => {
        const { inFlight = 0, total = {} } = all[`GET ${route}`] ?? {}
        const { admitted = 0, refused = 0, completed = 0, errors = 0 } = total
        return { admitted, refused, completed, errors, inFlight }
      }),
      otherResources: Object.keys(all).filter((name) => !ROUTES.includes(name.slice('GET '.length))),
    }
  }

  private keyedRules() {
    return this.model.rules.filter(({ by, dryRun }) => by && !dryRun)
  }

  private pick(which, stages) {
    const ids = this.model.requests.flatMap(({ stage }, id) => (stages.includes(stage) ? [id] : []))
    return ids[which % ids.length]
  }
}

function playOn(frameworks, storeFor, setDown?) {
  test.each(frameworks)(
    '$name does what the model does',
    async (framework) => {
      const property = fc.asyncProperty(scenario, async ({ steps, ...stack }) => {
        const player = new Player(framework, storeFor, setDown, plain(stack))
        let done = 0
        try {
          await player.site.listen()
          for (const step of plain(steps)) {
            await player[step.type](step)
            await player.agree()
            done++
          }
          await player.drain()
        } catch (cause) {
          throw new Error(`After ${done} steps, at ${JSON.stringify(steps[done])}: ${cause.message}`, { cause })
        } finally {
          await setDown?.(false)
          await closeSites()
          await closeAll()
        }
      })
      await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true })
    },
    30_000 + RUNS * 3_000,
  )
}

describe('with no store', () => playOn(ALL, () => undefined))

describe('with a MemoryStore', () => playOn(ALL, (clock) => new MemoryStore(clock)))

describeEachSharedStore('with', ({ newCounts, setDown }) => playOn(ONE_OF_EACH, (clock) => newCounts(clock)(), setDown))
