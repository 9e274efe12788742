import { randomUUID } from 'node:crypto'
import { Spillway } from '@spillway/core'
import { redisStore } from '@spillway/redis'
import { CLIENTS, closedLater } from './clients'
import { withSimulatedTime } from './simulated-time'

export const SILENT = { warn() {}, error() {} }

/** A store whose deadline a loaded machine does not reach. */
export function patientStore(client, options = {}) {
  return closedLater(redisStore(client, { timeout: '20s', ...options }))
}

/** A store with keys of its own, on a Redis whose clock follows `clock`, or `now`. */
export function storeOnClock(server, clock, now = () => clock.now()) {
  const client = withSimulatedTime(CLIENTS.ioredis(server), now)
  return closedLater(redisStore(client, { prefix: `${randomUUID()}:`, clock, timeout: '1y', lease: '1y' }))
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

/** Collects the keys of each batch that an ioredis client sends. */
export function batchesOf(client) {
  const batches = []
  const evalsha = client.evalsha.bind(client)
  client.evalsha = (sha, keyCount, args) => {
    if (!args[0].endsWith('$instances')) batches.push(args.slice(1, keyCount))
    return evalsha(sha, keyCount, args)
  }
  return batches
}
