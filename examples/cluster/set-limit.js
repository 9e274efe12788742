// Changes the limit on every instance: node set-limit.js 20
import { redisSource } from '@spillway/redis'
import { Redis } from 'ioredis'

const limit = process.argv[2]
const redis = new Redis(process.env.REDIS_URL)
const source = redisSource(redis, { app: 'shop' })
try {
  const { rules, version } = await source.read()
  const others = rules.filter(({ name }) => name !== 'api')
  const api = { kind: 'rate', name: 'api', resource: '*', by: 'ip', limit, window: '1m' }
  const saved = await source.write([...others, api], { replaces: version, note: `${limit} a minute` })
  console.log(`Saved version ${saved.version}`)
} finally {
  redis.disconnect()
}
