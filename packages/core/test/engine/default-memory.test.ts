import { execFile } from 'node:child_process'
import { promisify } from 'node:util'

const PROGRAM = `
  const { createLimiter } = require('@spillway/core')
  const inUse = () => (gc(), gc(), process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers)
  const logger = { warn() {}, error() {} }
  const limiters = Array.from({ length: 10 }, () => createLimiter({ limit: 5, window: '1h', logger }))
  const before = inUse()
  for (let i = 0; i < 100000; i++) for (const limiter of limiters) limiter.takeSync('key-' + i)
  console.log((inUse() - before) / require('node:v8').getHeapStatistics().heap_size_limit, limiters.length)
`

it('limiters that are given no maxMemory share a quarter of the heap limit', async () => {
  const flags = ['--expose-gc', '--max-old-space-size=64', '--max-semi-space-size=8']
  const { stdout } = await promisify(execFile)(process.execPath, [...flags, '-e', PROGRAM], { cwd: __dirname })
  expect(parseFloat(stdout)).toBeLessThan(0.25)
  expect(parseFloat(stdout)).toBeGreaterThan(0.1)
})
