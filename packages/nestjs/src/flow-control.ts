import type { ExternalContextCreator, ModuleRef } from '@nestjs/core'
import type { Spillway } from '@spillway/core'
import { parseOptions, PROTECT_FIELDS, type ProtectOptions } from '@spillway/core/adapter'
import { HttpFlowControl } from './http/http-flow-control.ts'
import type { Platform } from './http/platform.ts'
import { Fallbacks } from './limits/fallbacks.ts'
import { Limits } from './limits/limits.ts'
import { LimitTable } from './limits/limit-table.ts'
import { MessageFlowControl } from './messages/message-flow-control.ts'
import { type SpillwayModuleOptions, without } from './module-options.ts'
import { coreHeaders } from './throttler-headers.ts'
import { IS_REAL } from './tokens.ts'

/** Where the requests and messages of one app meet its limits and rules. */
export class FlowControl {
  readonly [IS_REAL] = true
  readonly limits: Limits
  readonly table: LimitTable
  readonly messages: MessageFlowControl
  /** Set once the app has an HTTP server. */
  http: HttpFlowControl | undefined
  private readonly protect: ProtectOptions
  readonly fallbacks: Fallbacks

  constructor(
    private readonly spillway: Spillway,
    { headers, proxies, ipv6Prefix, rateLimit = [], named = {}, fallback, protect = {} }: SpillwayModuleOptions,
    contexts: ExternalContextCreator,
    private readonly moduleRef: ModuleRef,
  ) {
    const defaults = { headers, proxies, ipv6Prefix }
    const fields = without(PROTECT_FIELDS, ['onBlocked'])
    this.protect = {
      ...defaults,
      headers: coreHeaders(headers),
      ...parseOptions('protect of SpillwayModule', fields, protect as ProtectOptions),
    }
    this.fallbacks = new Fallbacks(contexts, moduleRef, fallback)
    this.limits = new Limits(spillway, defaults)
    this.table = new LimitTable(this.limits, [rateLimit].flat(), named)
    this.messages = new MessageFlowControl(spillway, this.protect, this.fallbacks, moduleRef, () => this.http)
  }

  serveHttp(platform: Platform): HttpFlowControl {
    return (this.http = new HttpFlowControl(
      platform,
      this.spillway,
      this.protect,
      this.table.appWide,
      this.fallbacks,
      this.moduleRef,
    ))
  }
}
