import { once } from 'node:events'
import { Agent, createServer, request } from 'node:http'
import { connect } from 'node:net'
import { text } from 'node:stream/consumers'
import { setTimeout } from 'node:timers/promises'
import { ManualClock, Spillway } from '@spillway/core'

const cleanUps = []

export async function closeSites() {
  for (const cleanUp of cleanUps.splice(0)) await cleanUp()
}

afterEach(closeSites)

export async function until(condition) {
  const deadline = performance.now() + 15_000
  while (!(await condition())) {
    if (performance.now() > deadline) throw new Error(`Timed out waiting for ${condition}`)
    await setTimeout(2)
  }
}

/** Holds up whoever calls `wait`, until `open`. */
export function latch() {
  let open
  const opened = new Promise((resolve) => (open = resolve))
  const self = {
    arrived: 0,
    open,
    wait() {
      self.arrived++
      return opened
    },
  }
  return self
}

export const from = (address) => ({ headers: { 'x-forwarded-for': address } })

/** A handler that answers with the status in the query. */
export const echoStatus = { handle: ({ subject }) => Number(subject.query.status ?? 200) }

/** An app on a manual clock, with its client. It listens on loopback from the first request on. */
export function createSite(framework) {
  const clock = new ManualClock({ date: '2027-01-31T23:59:00Z' })
  const [warnings, faults, errors] = [[], [], []]
  const logger = { warn: (line) => warnings.push(line), error: (line) => faults.push(line) }
  const app = framework.create(errors)
  const agent = new Agent({ keepAlive: true })
  const peers = new Map()
  let listening

  async function listen(where) {
    const server = createServer(await app.listener()).on('connection', (socket) => peers.set(peers.size, socket))
    cleanUps.push(async () => {
      agent.destroy()
      server.closeAllConnections()
      await once(server.close(), 'close')
      await app.close?.()
    })
    await once(server.listen(where), 'listening')
    return where.path ? { socketPath: where.path } : { host: where.host, port: server.address().port }
  }

  const site = {
    ...app,
    /** Whether a request can be passed on to a second route of the same path. */
    fallsThrough: framework.passBlocked !== undefined,
    clock,
    logger,
    warnings,
    faults,
    errors,
    listen: (where = { host: '127.0.0.1', port: 0 }) => (listening ??= listen(where)),
    limit: (options) => framework.rateLimit({ clock, logger, ...options }),

    engine(rules = [], options = {}) {
      const spillway = new Spillway({ rules, clock, logger, ...options })
      cleanUps.push(() => spillway.close())
      return spillway
    },

    /** Puts the whole app under some rules. */
    protect(rules, options) {
      const spillway = site.engine(rules)
      app.use(framework.protect(spillway, options))
      return spillway
    },

    /** @param line A request target, sent as it is, with a method before it unless that is GET. */
    async send(line = '/', { headers, json } = {}) {
      const [path, method = 'GET'] = line.split(' ').reverse()
      const sent = request({ ...(await site.listen()), agent, method, path, headers })
      if (json) sent.setHeader('content-type', 'application/json')
      const [response] = await once(sent.end(JSON.stringify(json)), 'response')
      return { status: response.statusCode, headers: response.headers, body: await text(response) }
    },

    /** Sends requests in turn. Each is a line, the options of a request for `/`, or a list of both. */
    async statuses(...requests) {
      const statuses = []
      for (const it of requests) {
        const args = Array.isArray(it) ? it : typeof it === 'string' ? [it] : ['/', it]
        statuses.push((await site.send(...args)).status)
      }
      return statuses
    },

    repeat: (count, it = '/') => site.statuses(...Array(count).fill(it)),

    /** Pipelines GET requests on a connection of their own. */
    async open(...paths) {
      const index = peers.size
      const socket = connect(await site.listen())
      let received = ''
      socket.on('data', (chunk) => (received += chunk))
      cleanUps.unshift(() => socket.destroy())
      await until(() => peers.has(index))
      socket.write(paths.map((path) => `GET ${path} HTTP/1.1\r\nHost: localhost\r\n\r\n`).join(''))
      return {
        socket,
        statuses: () => Array.from(received.matchAll(/HTTP\/1\.1 (\d{3})/g), ([, status]) => Number(status)),
        /** Resolves when the server has seen it. */
        async hangUp() {
          const closed = new Promise((resolve) => peers.get(index).once('close', resolve))
          socket.destroy()
          await closed
        },
      }
    },
  }
  return site
}

/** Runs a table of cases on each framework, with a new site for each case. */
export function conformance(frameworks, cases) {
  for (const framework of frameworks) {
    describe(framework.name, () => {
      for (const [title, run] of Object.entries(cases)) test(title, () => run(createSite(framework), framework))
    })
  }
}

/** The figures of an engine's resources, by name. */
export function figures(spillway) {
  return Object.fromEntries(spillway.snapshot().resources.map((it) => [it.resource, it]))
}
