import { Inject, Injectable } from '@nestjs/common'
import { Spillway } from '@spillway/core'

/**
 * Tells @nestjs/terminus whether the store answers. The module provides it.
 *
 * @example
 * this.health.check([() => this.spillwayHealth.pingCheck('rateLimitStore')])
 */
@Injectable()
export class SpillwayHealthIndicator {
  constructor(@Inject(Spillway) private readonly spillway: Spillway) {}

  /** Asks the store, within its timeout. An app without a store is `up`. */
  async pingCheck<Key extends string>(key: Key): Promise<Record<Key, { status: 'up' | 'down' }>> {
    return { [key]: { status: await this.spillway.pingStore() } } as Record<Key, { status: 'up' | 'down' }>
  }
}
