import { startInstance, startRedis } from './cluster.js'

for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit())

const redis = process.env.REDIS_URL ? { url: process.env.REDIS_URL } : await startRedis()
const firstPort = Number(process.env.PORT ?? 3000)
const instances = await Promise.all(
  [0, 1, 2].map((i) => startInstance({ REDIS_URL: redis.url, PORT: firstPort && firstPort + i })),
)

const urls = instances.map(({ url }) => url)
console.log(`Three instances share 10 requests a minute: ${urls.join(' ')}`)
console.log(`  Use them up:     curl -w '\\n' '{${urls.join()}}/products?n=[1-4]'`)
if (redis.child) {
  console.log(`  Raise the limit: REDIS_URL=${redis.url} node set-limit.js 20`)
  console.log(`  Freeze Redis:    kill -STOP ${redis.child.pid}   (and -CONT to bring it back)`)
}
