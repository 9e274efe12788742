// What it costs a process to start with a limiter.
import 'node:crypto'
import 'node:http'
import { createRequire } from 'node:module'

const require = createRequire(import.meta.url)

/** Node's own modules that any server has are loaded already. */
function cpuMs(start) {
  return () => {
    const [before, modules] = [process.cpuUsage(), Object.keys(require.cache).length]
    start()
    const { user, system } = process.cpuUsage(before)
    return { value: (user + system) / 1_000, files: Object.keys(require.cache).length - modules }
  }
}

export default [
  {
    title: 'CPU time to load the package and make one limiter',
    unit: 'ms',
    rounds: 11,
    contenders: {
      spillway: cpuMs(() => require('@spillway/express').rateLimit({ limit: 100, window: '1m' })),
      'express-rate-limit': cpuMs(() => require('express-rate-limit').rateLimit({ limit: 100, windowMs: 60_000 })),
    },
  },
]
