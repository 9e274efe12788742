import type { AbstractHttpAdapter, ApplicationConfig } from '@nestjs/core'
import type { Checkpoints } from '../checkpoints.ts'
import { misuse } from '../metadata.ts'
import { expressPlatform } from './express-platform.ts'
import { fastifyPlatform } from './fastify-platform.ts'
import type { NotFoundHandler, Platform } from './platform.ts'

function platformOf(adapter: AbstractHttpAdapter): Platform {
  const type = adapter.getType()
  if (type === 'express') return expressPlatform(adapter)
  if (type === 'fastify') return fastifyPlatform(adapter)
  throw misuse('SpillwayModule', `it serves HTTP on Express and on Fastify, not on '${type}'.`)
}

/**
 * Has every request meet the engine on arrival. No lifecycle hook falls at the right moment, which is when `app.init()`
 * calls the adapter's `init`: after the CORS, logging and dashboard that `main.ts` mounts, and before the body parser.
 */
export function mount(adapter: AbstractHttpAdapter, config: ApplicationConfig, checkpoints: Checkpoints): void {
  const init = adapter.init.bind(adapter)
  const setNotFoundHandler = adapter.setNotFoundHandler.bind(adapter) as (...args: unknown[]) => unknown
  adapter.init = async () => {
    adapter.init = init
    await init()
    const platform = platformOf(adapter)
    const http = checkpoints.serveHttp(platform)
    checkpoints.messages.origins.watch(config.getIoAdapter())
    platform.onRequest((request, next) => http.arrive(request, next))
    adapter.setNotFoundHandler = (handler: NotFoundHandler, ...rest: unknown[]) =>
      setNotFoundHandler(
        platform.onNotFound((request, next) => http.miss(request, next), handler),
        ...rest,
      )
  }
}
