// Serves one request through two limiters and an engine, then closes the server and nothing else.
const { get } = require('node:http')
const { Spillway } = require('@spillway/core')

const [framework, adapter] = process.argv.slice(2)
const { protect, rateLimit } = require(adapter)
const create = require(framework)
const app = adapter.endsWith('koa') ? new create() : create()

app.use(protect(new Spillway({ rules: [{ kind: 'system', maxEventLoopDelay: '10s' }] })))
app.use(rateLimit({ limit: 1, window: '30 days' }))
app.use(rateLimit({ limit: 0, window: '1h', banFor: '1h', logger: { warn() {}, error() {} } }))

const server = app.listen(0, '127.0.0.1', () => {
  get({ host: '127.0.0.1', port: server.address().port, agent: false }, (response) => {
    console.log(response.resume().statusCode)
    server.close()
  })
})
