import * as fc from 'fast-check'

const { array, boolean, constant, constantFrom, integer, nat, oneof, option, record, tuple } = fc

export const ROUTES = ['/a', '/b']
export const USERS = ['ada', 'bob', 'cy']

const limit = integer({ min: 1, max: 5 })
const window = constantFrom('10s', '40s')
const count = constantFrom('all', 'all', 'failures', 'successes')
const user = constantFrom('ada', ...USERS)
const status = constantFrom(200, 200, 302, 404, 404, 500, 503)
const maybe = (arbitrary, freq = 2) => option(arbitrary, { nil: undefined, freq })
const defined = (object) => Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined))

const rateRule = (name) =>
  record({
    kind: constant('rate'),
    name: constant(name),
    resource: constantFrom('/*', 'GET /a'),
    limit: constantFrom(1, 2, 3, 6, 10),
    window,
    by: constantFrom('query.user', 'query.user', undefined),
    count,
    banFor: constantFrom(undefined, '25s', '25s'),
    dryRun: constantFrom(false, false, false, true),
  }).map((rule) => defined({ ...rule, banFor: rule.by && rule.count !== 'successes' ? rule.banFor : undefined }))

/** The wait ends between two seconds, so that it never ties with anything else. */
const slots = record({
  kind: constant('concurrency'),
  name: constant('slots'),
  resource: constant('/*'),
  limit: integer({ min: 1, max: 3 }),
  maxWait: constantFrom('20500ms', '20500ms', undefined),
}).map(defined)

const override = (name) =>
  record({ kind: constant('rate'), name: constant(name), resource: constant(name), limit, window })

/** Every request meets this, so that all take the same number of trips to the store, and keep their order. */
const EVERYTHING = { kind: 'rate', name: 'all', resource: '/*', limit: 1_000, window: '10s' }

const rules = tuple(
  maybe(rateRule('first'), 4),
  maybe(rateRule('second')),
  maybe(slots, 4),
  maybe(override('outer')),
  maybe(override('inner')),
).map((list) => [EVERYTHING, ...list.filter(Boolean)])

const budget = record({ limit, window })

/** One with `pro` takes its limits from a function. */
const limiter = (name) => record({ name: constant(name), onEngine: boolean(), count, free: budget, pro: maybe(budget) })

const tokens = constantFrom(0, 0, 3, 10, 25)

const step = (weight, type, fields = {}) => ({ weight, arbitrary: record({ type: constant(type), ...fields }) })
const request = { user, route: constantFrom(...ROUTES), plan: constantFrom('free', 'pro'), tokens }

/** A stack of rules and limiters, and what then happens to it. */
export const scenario = record({
  rules,
  limiters: tuple(maybe(limiter('outer'), 3), maybe(limiter('inner'))).map((list) => list.filter(Boolean)),
  /** Tokens a day in each plan, for a last limiter. The first day ends after a minute. */
  quota: maybe(record({ free: constantFrom(10, 30), pro: constantFrom(20, 60) })),
  steps: array(
    oneof(
      step(6, 'send', { ...request, status }),
      step(6, 'send', request),
      step(4, 'finish', { which: nat(5), status, tokens: maybe(tokens) }),
      step(1, 'credit', { user, id: nat(2) }),
      step(2, 'hangUp', { which: nat(5) }),
      step(1, 'reload', { rules }),
      step(2, 'edit', { limit: maybe(limit), window }),
      step(2, 'peek', { user }),
      step(1, 'reset', { user }),
      step(1, 'outage'),
      step(2, 'advance', { seconds: constantFrom(1, 4, 9, 10, 21, 30) }),
    ),
    { minLength: 20, maxLength: 50, size: 'max' },
  ),
})
