// One instance of an app, on the built packages. It does what its arguments say, and prints the result.
import { once } from 'node:events'
import { writeSync } from 'node:fs'
import { createLimiter, Spillway } from '@spillway/core'
import { postgresStore, sqliteStore } from '@spillway/sql'

const [task, driver, place] = process.argv.slice(2)
const stores = {
  async pg() {
    const { table, ...settings } = JSON.parse(place)
    return postgresStore(new (await import('pg')).Pool({ ...settings, allowExitOnIdle: true }), {
      table,
      timeout: '5s',
    })
  },
  'better-sqlite3': async () => sqliteStore(new (await import('better-sqlite3')).default(place)),
  'node:sqlite': async () => sqliteStore(new (await import('node:sqlite')).DatabaseSync(place)),
}
const store = await stores[driver]()
store.watch(({ error }) => console.log(String(error)))

const tasks = {
  /** Each call needs room in two rows, which it names in either order. */
  async race() {
    const rules = ['arg.0', 'arg.1'].map((by) => ({ kind: 'rate', resource: 'job', by, limit: 200, window: '1h' }))
    const logger = { warn() {}, error: console.log }
    const spillway = new Spillway({ store, logger, rules: process.pid % 2 ? rules : rules.toReversed() })
    console.log('ready')
    await once(process.stdin.resume(), 'end')
    let admitted = 0
    const caller = async (_, id) => {
      for (let i = id; i < id + 60; i++)
        if (!(await spillway.enter('job', { args: [i % 5, (i * 2) % 5] })).blocked) admitted++
    }
    await Promise.all(Array.from({ length: 8 }, caller))
    console.log(admitted)
    // The store is not closed: it may not keep the process alive.
  },
  /** Prints a line for each call that is admitted, until it is killed. */
  async count() {
    const limiter = createLimiter({
      name: 'api',
      limit: 100_000,
      window: '1h',
      algorithm: 'fixed-window',
      banFor: '1m',
      store,
    })
    while ((await limiter.take('ada')).allowed) writeSync(1, 'admitted\n')
  },
}
await tasks[task]()
