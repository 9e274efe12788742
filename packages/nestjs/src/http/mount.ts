import type { ServerResponse } from 'node:http'
import type { ArgumentsHost } from '@nestjs/common'
import type { AbstractHttpAdapter, ApplicationConfig } from '@nestjs/core'
import { findConnectState } from '@spillway/core/adapter'
import { findState as findFastifyState } from '@spillway/fastify/adapter'
import { BlockedException, blockOf, exceptionOf } from '../blocked.exception.ts'
import type { FlowControl } from '../flow-control.ts'
import { misuse } from '../metadata.ts'
import { beforeFilters, wrapNotFound } from '../nest-internals.ts'
import { expressPlatform } from './express-platform.ts'
import { fastifyPlatform } from './fastify-platform.ts'
import type { NotFoundHandler, Platform } from './platform.ts'

function platformOf(adapter: AbstractHttpAdapter): Platform {
  const type = adapter.getType()
  if (type === 'express') return expressPlatform(adapter)
  if (type === 'fastify') return fastifyPlatform(adapter)
  throw misuse('SpillwayModule', `it serves HTTP on Express and on Fastify, not on '${type}'.`)
}

/** Whichever filter answers a refusal, it gets a `BlockedException`, and the client gets `Retry-After`. */
function prepareException(exception: unknown, host: ArgumentsHost): unknown {
  const [request, response] = host.getArgs<[object, ServerResponse & { readonly raw?: ServerResponse }]>()
  ;(findConnectState(response) ?? findFastifyState(request))?.adapter.handlerFailed(exception)
  const block = blockOf(exception)
  if (!block) return exception
  const refusal = exception instanceof BlockedException ? exception : exceptionOf(block)
  const raw = response.raw ?? response
  const seconds = refusal.headers['Retry-After']
  if (seconds && !raw.headersSent) raw.setHeader('Retry-After', seconds)
  return refusal
}

/** Has every request meet the engine on arrival, and those that match no route meet the module's limits. */
export function mount(adapter: AbstractHttpAdapter, config: ApplicationConfig, flowControl: FlowControl): void {
  const platform = platformOf(adapter)
  const http = flowControl.serveHttp(platform)
  flowControl.messages.origins.watch(config.getIoAdapter())
  platform.onRequest(http.arrive.bind(http))
  wrapNotFound<NotFoundHandler>(adapter, (handler) => platform.onNotFound(http.miss.bind(http), handler))
  beforeFilters(prepareException)
}
