import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fromSentinel } from '@spillway/core'
import { setUp } from '../engine/set-up'

const FOLDER = join(__dirname, '../fixtures/sentinel')

/** The recordings of Sentinel, by name. Their format is in the folder's README. */
export const traces = Object.fromEntries(
  readdirSync(FOLDER)
    .filter((file) => file.endsWith('.json'))
    .map((file) => [file.slice(0, -'.json'.length), JSON.parse(readFileSync(join(FOLDER, file), 'utf8'))]),
)

export const tagged = (tag) => Object.keys(traces).filter((name) => traces[name].about.startsWith(`[${tag}]`))

const SENTINEL_KINDS = { access: 'authority', breaker: 'degrade', system: 'system' }

function verdictOf(spillway, { kind, rule }) {
  const { by } = spillway.rules().find(({ label }) => label === rule).rule
  return SENTINEL_KINDS[kind] ?? (String(by).includes('arg.') ? 'param' : 'flow')
}

const answer = (verdict, waitMs = 0) => (waitMs > 1e-4 ? `${verdict} after ${Number(waitMs.toFixed(3))}` : verdict)

/** What Sentinel answered to each call, by its id. */
export function recorded(name) {
  const enters = traces[name].events.filter(({ op }) => op === 'enter')
  return Object.fromEntries(enters.map(({ id, expect, waitMs }) => [id, answer(expect, waitMs)]))
}

/** What Spillway answers to each call, by its id. A call that only Spillway admits, and so has no exit, exits at once. */
export async function replay(name) {
  const { rules, events } = traces[name]
  const { spillway, clock } = setUp(fromSentinel(rules))
  const entries = new Map()
  const answers = {}
  for (const { t, op, id, resource, origin, context, args, count, inbound, prioritized, ...event } of events) {
    await clock.advance(t - clock.now())
    if (op === 'exit') {
      entries.get(id).exit(event.error ? new Error('failed') : undefined)
      continue
    }
    const options = { caller: origin, entrance: context, args, cost: count, inbound, priority: prioritized }
    void Promise.resolve(spillway.enter(resource, options)).then((entry) => {
      entries.set(id, entry)
      answers[id] = answer(entry.blocked ? verdictOf(spillway, entry.blocked) : 'pass', clock.now() - t)
      if (event.exit === 'now' || event.expect !== 'pass') entry.exit()
    })
  }
  await clock.advance('1m')
  return answers
}

/** The calls that Spillway admits in each second of a load, by when they are released and by when they came. */
export async function replayLoad(name) {
  const { rules, load, passedPerSecond } = traces[name]
  const { spillway, clock } = setUp(fromSentinel(rules))
  const released = passedPerSecond.map(() => 0)
  const byArrival = Array(load.reduce((sum, { forMs }) => sum + forMs, 0) / 1000).fill(0)
  const count = (seconds, atMs) => {
    const second = Math.floor((atMs + 1e-4) / 1000)
    seconds[second] = (seconds[second] ?? 0) + 1
  }
  let startMs = 0
  for (const { resource, everyMs, forMs } of load) {
    for (let k = 0; resource && k * everyMs < forMs; k++) {
      const atMs = startMs + k * everyMs
      await clock.advance(atMs - clock.now())
      void Promise.resolve(spillway.enter(resource)).then((entry) => {
        if (entry.blocked) return
        count(released, clock.now())
        count(byArrival, atMs)
        entry.exit()
      })
    }
    startMs += forMs
  }
  await clock.advance('1m')
  return { released, byArrival }
}
