import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createLimiter } from '@spillway/core'
import { until } from '../../../../test/support/redis-server'
import { closedLater } from '../../../redis/test/support/clients'
import { SILENT } from '../../../redis/test/support/stores'

/** A limiter of 10 an hour on a store, and what the store reports. */
export function instanceOn(store, budget = {}) {
  const events = []
  closedLater(store).watch((event) => events.push(event))
  const limiter = createLimiter({ name: 'api', limit: 10, window: '1h', store, logger: SILENT, ...budget })
  return {
    store,
    events,
    limiter,
    left: async (key = 'ada') => (await limiter.peek(key)).remaining,
    is: (status) => until(() => events.at(-1)?.status === status),
  }
}

/** Runs a task of instance.mjs in a process of its own. */
export function startProcess(...args) {
  const child = spawn(process.execPath, ['--no-warnings', join(__dirname, 'instance.mjs'), ...args], {
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  closedLater({ close: () => child.kill('SIGKILL') })
  let output = ''
  child.stdout.on('data', (text) => (output += text))
  return { child, lines: () => output.split('\n').slice(0, -1), closed: once(child, 'close') }
}

/** Four processes start together, and make 1,920 calls where 1,000 fit. Gives how many they admit, if nothing else was printed. */
export async function race(driver, place) {
  const instances = [0, 1, 2, 3].map(() => startProcess('race', driver, place))
  await until(() => instances.every(({ lines }) => lines().length > 0))
  for (const { child } of instances) child.stdin.end()
  await Promise.all(instances.map(({ closed }) => closed))
  const results = instances.flatMap(({ lines }) => lines().slice(1))
  return results.length === 4 ? results.reduce((sum, line) => sum + Number(line), 0) : results
}
