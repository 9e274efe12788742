// One worker of the shop. All that open the same file share their counts.
import { DatabaseSync } from 'node:sqlite'
import { rateLimit } from '@spillway/express'
import { sqliteStore } from '@spillway/sql'
import express from 'express'

const store = sqliteStore(new DatabaseSync(process.env.LIMITS_FILE ?? 'limits.db'))

const app = express()
app.use(rateLimit({ name: 'api', limit: 10, window: '1m', store }))
app.get('/products', (req, res) => res.json({ products: ['kettle', 'teapot'], servedBy: process.pid }))
app.listen(process.env.PORT ?? 3000, '127.0.0.1')
