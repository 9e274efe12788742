import type { ExternalContextCreator, ModuleRef } from '@nestjs/core'
import type { Spillway } from '@spillway/core'
import { parseOptions, PROTECT_FIELDS, type ProtectOptions } from '@spillway/core/kit'
import { HttpCheckpoints } from './http/http-checkpoints.ts'
import type { Platform } from './http/platform.ts'
import { Fallbacks } from './limits/fallbacks.ts'
import { Limits } from './limits/limits.ts'
import { Plans } from './limits/plans.ts'
import { MessageCheckpoints } from './messages/message-checkpoints.ts'
import { type SpillwayModuleOptions, without } from './module-options.ts'

/** Where the requests and messages of one app meet its limits and rules. */
export class Checkpoints {
  readonly limits: Limits
  readonly plans: Plans
  readonly messages: MessageCheckpoints
  /** Set once the app has an HTTP server. */
  http: HttpCheckpoints | undefined
  private readonly protect: ProtectOptions
  private readonly fallbacks: Fallbacks

  constructor(
    private readonly spillway: Spillway,
    { headers, proxies, ipv6Prefix, rateLimit = [], protect = {} }: SpillwayModuleOptions,
    contexts: ExternalContextCreator,
    moduleRef: ModuleRef,
  ) {
    const defaults = { headers, proxies, ipv6Prefix }
    const fields = without(PROTECT_FIELDS, ['onBlocked'])
    this.protect = { ...defaults, ...parseOptions('protect of SpillwayModule', fields, protect as ProtectOptions) }
    this.fallbacks = new Fallbacks(contexts, moduleRef)
    this.limits = new Limits(spillway, defaults)
    this.plans = new Plans(this.limits, [rateLimit].flat())
    this.messages = new MessageCheckpoints(spillway, this.protect, this.fallbacks, () => this.http)
  }

  serveHttp(platform: Platform): HttpCheckpoints {
    return (this.http = new HttpCheckpoints(platform, this.spillway, this.protect, this.plans.appWide, this.fallbacks))
  }
}
