// One instance of an app, on the built packages. It does what its arguments say, and prints the result.
import { once } from 'node:events'
import { Spillway } from '@spillway/core'
import { redisSource, redisStore } from '@spillway/redis'
import { Redis } from 'ioredis'
import { createClient } from 'redis'

const [task, clientName, url, options] = process.argv.slice(2)
const client = clientName === 'ioredis' ? new Redis(url) : createClient({ url })
if (clientName !== 'ioredis') client.connect()
const spillway = new Spillway({
  store: redisStore(client, JSON.parse(options)),
  rules: [
    { kind: 'rate', resource: 'race', limit: 1_000, window: '1h' },
    { kind: 'concurrency', resource: 'hold', limit: 1 },
  ],
})

const tasks = {
  async race() {
    await spillway.follow(redisSource(client, { app: 'shop', timeout: '20s' }))
    console.log('ready')
    await once(process.stdin.resume(), 'end')
    let admitted = 0
    const caller = async () => {
      for (let i = 0; i < 100; i++) if (!(await spillway.enter('race')).blocked) admitted++
    }
    await Promise.all(Array.from({ length: 10 }, caller))
    console.log(admitted)
    // Neither the store, the source nor the engine is closed: none may keep the process alive.
    await client.quit()
  },

  async hold() {
    console.log((await spillway.enter('hold')).blocked ? 'refused' : 'holding')
  },
}
await tasks[task]()
