import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { MemoryStore } from '@spillway/core'
import { dashboard } from '@spillway/dashboard'
import express from 'express'
import { createShop } from '../express/app.js'
import { createPartnerApi } from './partners.js'
import { MINUTES, startTraffic } from './traffic.js'

// The traffic is refused on purpose. The dashboard shows that, so the log of refusals is left out.
const { app: shop, spillway } = createShop({ logger: { warn() {}, error: console.error }, store: new MemoryStore() })
spillway.declare([
  {
    name: 'stricter-per-client',
    kind: 'rate',
    resource: 'GET /products',
    by: 'ip',
    limit: 5,
    window: '10s',
    dryRun: true,
  },
])

const token = randomBytes(16).toString('hex')
const app = express()
// Before the shop, so that none of its limits applies to the dashboard.
app.use('/spillway', dashboard(spillway, { token, app: 'shop' }))
app.use('/partners', createPartnerApi(spillway))
app.use(shop)

const port = process.env.PORT || 3000
const server = app.listen(port, '127.0.0.1')
await once(server, 'listening').catch((error) => {
  console.error(`Cannot listen on port ${port} (${error.code}). Choose another, as in: PORT=3001 npm start`)
  process.exit(1)
})
const url = `http://127.0.0.1:${server.address().port}`
const stopTraffic = startTraffic(url, spillway)

async function stop() {
  stopTraffic()
  server.close()
  server.closeAllConnections()
  await spillway.close()
}
process.once('SIGINT', stop).once('SIGTERM', stop)

console.log(`
  Dashboard  ${url}/spillway/#token=${token}
  Shop       ${url}/products

Made-up customers will use the shop for ${MINUTES} minutes, and run into each kind of rule.
Each client may make 20 requests in 10 seconds, so the last five of these get a 429:

  curl -s -o /dev/null -w '%{http_code}\\n' '${url}/products?n=[1-25]'

Ctrl-C stops it all.`)
