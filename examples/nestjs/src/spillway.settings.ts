import { Injectable } from '@nestjs/common'
import type { SpillwayModuleOptions, SpillwayOptionsFactory } from '@spillway/nestjs'

@Injectable()
export class SpillwaySettings implements SpillwayOptionsFactory {
  createSpillwayOptions(): SpillwayModuleOptions {
    return {
      rateLimit: { limit: process.env.RATE_LIMIT ?? 100, window: '1m' },
      rules: [{ kind: 'system', maxEventLoopDelay: '100ms', exempt: ['GET /health'] }],
    }
  }
}
