import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { Logger, WritableRuleSource } from '@spillway/core'
import { systemClock } from '@spillway/core/internal'
import { Hub } from '../hub/hub'
import { type Archive, DirectRules } from '../rules/direct-rules'
import { sourceStorage, type RuleStorage } from '../rules/rule-storage'
import { endpoints } from '../web/api'
import { SessionAuth } from '../web/session-auth'
import { middlewareFor } from '../web/middleware'
import { Site } from '../web/site'
import { InstanceConnections } from './instance-connections'

/** Gives the source that an app's instances follow. */
export type ConfigCentre = (app: string) => WritableRuleSource

export interface ServerOptions {
  readonly host: string
  readonly port: number
  readonly token: string
  readonly instanceToken: string
  readonly rules: ConfigCentre | Archive
  readonly logger: Logger
}

export interface RunningServer {
  readonly port: number
  close(): Promise<void>
}

/** Starts a dashboard for many apps. */
export async function startServer({
  host,
  port,
  token,
  instanceToken,
  rules,
  logger,
}: ServerOptions): Promise<RunningServer> {
  const hub = new Hub(systemClock)
  const direct = new DirectRules(hub, typeof rules === 'function' ? undefined : rules)
  const storageOf = (app: string): RuleStorage =>
    typeof rules === 'function' ? sourceStorage(rules(app)) : direct.storageOf(app)
  const site = new Site(new SessionAuth(token, systemClock), endpoints(hub, storageOf, logger), logger)
  const connections = new InstanceConnections(
    hub,
    instanceToken,
    (app, instance) => direct.sendRules(app, instance),
    logger,
  )

  const serve = middlewareFor(site)
  const server = createServer((request, response) => serve(request, response))
  server.on('upgrade', (request, stream, head) => connections.upgrade(request, stream, head))
  await once(server.listen(port, host), 'listening')

  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      const closed = once(server.close(), 'close')
      hub.close()
      server.closeAllConnections()
      await closed
    },
  }
}
