import assert from 'node:assert/strict'
import { execFile, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout } from 'node:timers/promises'
import { promisify } from 'node:util'
import { NO_REDIS, REDIS_SERVER, startInstance, startRedis } from '../cluster.js'

const skip = !process.env.CI && spawnSync(REDIS_SERVER, ['--version']).status !== 0 && NO_REDIS

test('three instances share a limit, follow a change, and outlive Redis', { skip, timeout: 60_000 }, async (t) => {
  const redis = await startRedis()
  t.after(() => redis.child.kill())
  const env = { ...process.env, REDIS_URL: redis.url, REDIS_TIMEOUT: '2s', PORT: 0 }
  const instances = await Promise.all([0, 1, 2].map(() => startInstance(env, 'ignore')))
  t.after(() => instances.forEach(({ child }) => child.kill()))

  const [first, second, third] = instances
  const admitted = async (count, { url }) => {
    const responses = await Promise.all(Array.from({ length: count }, () => fetch(`${url}/products`)))
    return responses.filter(({ ok }) => ok).length
  }
  assert.deepEqual([await admitted(4, first), await admitted(4, second), await admitted(4, third)], [4, 4, 2])

  await promisify(execFile)(process.execPath, [join(import.meta.dirname, '../set-limit.js'), '25'], { env })
  for (const { url } of instances) {
    while (!(await (await fetch(`${url}/health`)).text()).includes('"limit":25')) await setTimeout(20)
  }
  assert.equal(await admitted(30, first), 15)

  redis.child.kill('SIGKILL')
  await once(redis.child, 'exit')
  // On its own, an instance goes on from the count of eight that it last saw.
  assert.equal(await admitted(30, second), 17)
})
