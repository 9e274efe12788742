import { randomUUID } from 'node:crypto'
import type { Logger, RuleSource, Spillway, WritableRuleSource } from '@spillway/core'
import { field, parseOptions } from '@spillway/core/internal'
import { Hub } from './hub/hub'
import { Agent } from './instance/agent'
import { checkEngine, checkToken, defaultInstanceName, LOGGER, NAME } from './option-fields'
import type { Command } from './protocol'
import { DirectRules } from './rules/direct-rules'
import { sourceStorage, type RuleStorage } from './rules/rule-storage'
import { endpoints } from './web/api'
import { SessionAuth } from './web/session-auth'
import { type Middleware, middlewareFor } from './web/middleware'
import { Site } from './web/site'

/** What `dashboard` takes. */
export interface DashboardOptions {
  /** Whoever has it can see all traffic and change every rule. */
  readonly token: string
  /** What the page calls this app. Default `app`. */
  readonly app?: string
  /** The whole path to serve at. Needed where nothing takes it off the URL, as on Koa, Fastify, Hono and Next.js. */
  readonly path?: string
  /** Gets a line for each thing that an operator does, and the dashboard's own faults. Default `console`. */
  readonly logger?: Logger
}

/** What `dashboard` returns: middleware for any of the frameworks. */
export interface Dashboard extends Middleware {
  /** Stops watching the engine, as `spillway.close()` does too. Edited rules stay in force. */
  close(): void
}

const FIELDS = {
  token: field.text(),
  app: field.optional(NAME),
  path: field.optional(
    field.custom(`a path such as '/spillway'`, (it) => typeof it === 'string' && /^\/[^?#]*$/.test(it)),
  ),
  logger: field.optional(LOGGER),
}

function isWritable(source: RuleSource): source is WritableRuleSource {
  return 'read' in source && 'write' in source && 'history' in source
}

/**
 * Serves the dashboard from inside an app, for that one process. Edits go to the last writable source that the engine
 * follows, or else straight to the engine.
 *
 * @example
 * app.use('/spillway', dashboard(spillway, { token })) // Express and Nest
 * app.use(dashboard(spillway, { token, path: '/spillway' })) // Koa and Hono
 * app.addHook('onRequest', dashboard(spillway, { token, path: '/spillway' })) // Fastify
 */
export function dashboard(spillway: Spillway, options: DashboardOptions): Dashboard {
  checkEngine('dashboard arguments', spillway)
  const {
    token,
    app = 'app',
    path,
    logger = console,
  } = parseOptions('dashboard options', FIELDS, options, (it, issues) => checkToken('token', it.token, issues))

  const hub = new Hub(spillway.clock)
  const close = (): void => {
    hub.close()
    agent.close()
  }
  const agent = new Agent(spillway, close)
  const send = (command: Command): void =>
    void agent.handle(command).then(
      (reply) => reply && instance.receive(reply),
      (error: Error) => logger.error(`spillway: the dashboard could not read the engine: ${error.stack}`),
    )
  const instance = hub.join({ app, id: randomUUID(), name: defaultInstanceName() }, { send, drop: () => undefined })
  agent.start()

  const direct = new DirectRules(hub)
  const storageOf = (): RuleStorage => {
    const source = spillway.sources().findLast(isWritable)
    return source ? sourceStorage(source) : direct.storageOf(app)
  }
  const site = new Site(new SessionAuth(token, spillway.clock), endpoints(hub, storageOf, logger), logger)
  return Object.assign(middlewareFor(site, path?.replace(/\/+$/, '')), { close })
}
