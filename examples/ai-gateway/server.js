import { DatabaseSync } from 'node:sqlite'
import { sqliteStore } from '@spillway/sql'
import { createApp } from './app.js'

const store = sqliteStore(new DatabaseSync(process.env.USAGE_FILE ?? 'usage.db'))
const app = createApp({ store, billingToken: process.env.BILLING_TOKEN ?? 'billing-key', notify: console.log })

const server = app.listen(process.env.PORT ?? 3000, '127.0.0.1', (error) => {
  if (error) throw error
  console.log(`http://127.0.0.1:${server.address().port}`)
})

// Calls in flight settle before the store closes.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => server.close(() => store.close()))
