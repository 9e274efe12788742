import type { Logger } from '@spillway/core'
// eslint-disable-next-line no-restricted-imports -- the command is an application, which puts packages together
import { redisSource } from '@spillway/redis'
import { Redis } from 'ioredis'
import type { ConfigCentre } from './server'

/** The config centre of `--redis`. This file is loaded only for that flag, so its imports are optional. */
export function openRedisCentre(
  url: string,
  prefix: string | undefined,
  logger: Logger,
): { centre: ConfigCentre; close: () => void } {
  const client = new Redis(url)
  let complained = false
  client.on('ready', () => (complained = false))
  client.on('error', (error: NodeJS.ErrnoException) => {
    if (!complained) logger.warn(`spillway: Redis cannot be reached (${error.code ?? error.message}); still trying`)
    complained = true
  })
  return { centre: (app) => redisSource(client, { app, prefix }), close: () => client.disconnect() }
}
