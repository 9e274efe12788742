import { randomUUID } from 'node:crypto'
import { createLimiter, Spillway } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { until } from '../../../../test/support/redis-server'
import { CLIENTS, closedLater } from './clients'
import { withSimulatedTime } from './simulated-time'

export const SILENT = { warn() {}, error() {} }

/** A store whose deadline a loaded machine does not reach. */
export function patientStore(client, options = {}) {
  return closedLater(redisStore(client, { timeout: '20s', ...options }))
}

/** A store with keys of its own, on a Redis whose clock follows `clock`, or `now`. */
export function storeOnClock(server, clock, now = () => clock.now(), options = {}) {
  const client = withSimulatedTime(CLIENTS.ioredis(server), now)
  return closedLater(redisStore(client, { prefix: `${randomUUID()}:`, clock, timeout: '1y', lease: '1y', ...options }))
}

export function engineOn(store, rules, options = {}) {
  return closedLater(new Spillway({ store, rules, logger: SILENT, ...options }))
}

/** The statuses that a store reports from now on. */
export function statusesOf(store) {
  const statuses = []
  store.watch(({ status }) => statuses.push(status))
  return statuses
}

/** How many of some calls, all made at once, are admitted. */
export async function admitted(count, call) {
  const answers = await Promise.all(Array.from({ length: count }, (_, i) => call(i)))
  return answers.filter((answer) => answer.allowed ?? !answer.blocked).length
}

/** Collects the keys of each batch that an ioredis client sends, but for the names that they had in format 1. */
export function batchesOf(client) {
  const batches = []
  const evalsha = client.evalsha.bind(client)
  client.evalsha = (sha, keyCount, args) => {
    if (!args[0].endsWith('$instances')) batches.push(args.slice(1, keyCount).filter((key) => !key.includes('v1:')))
    return evalsha(sha, keyCount, args)
  }
  return batches
}

/** An instance of an app: a store, a limiter of 10 an hour on it, and what the store reports and logs. */
export function instanceOn(client, options = {}, budget = {}) {
  const store = closedLater(redisStore(client, { timeout: '400ms', ...options }))
  const statuses = statusesOf(store)
  const warnings = []
  const logger = { warn: (line) => warnings.push(line), error: (line) => warnings.push(line) }
  const limiter = createLimiter({ name: 'api', limit: 10, window: '1h', store, logger, ...budget })
  return { store, statuses, warnings, limiter, is: (status) => until(() => statuses.at(-1) === status, 40_000) }
}
