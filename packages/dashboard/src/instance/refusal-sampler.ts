import type { BlockedEvent, Spillway } from '@spillway/core'
import { MAX_NAME_LENGTH, MAX_REFUSALS, type Refusal } from '../protocol'

const MAX_EVENTS_HEARD = 200

/** Keeps a few unlike refusals between reports. In a flood it stops listening, so that refusing stays cheap. */
export class RefusalSampler {
  private readonly sample = new Map<string, Refusal>()
  private heard = 0

  constructor(private readonly spillway: Spillway) {}

  /** Gives the sample so far, and starts another. */
  take(): Refusal[] {
    const refusals = [...this.sample.values()]
    this.stop()
    this.sample.clear()
    this.heard = 0
    this.spillway.on('blocked', this.hear)
    return refusals
  }

  stop(): void {
    this.spillway.off('blocked', this.hear)
  }

  private readonly hear = ({ kind, rule, resource, route = resource, key, caller, dryRun }: BlockedEvent): void => {
    const refusal = {
      kind,
      rule,
      resource: route.slice(0, MAX_NAME_LENGTH),
      key,
      caller: caller?.slice(0, MAX_NAME_LENGTH),
      dryRun,
    }
    this.sample.set(JSON.stringify(refusal), refusal)
    if (++this.heard === MAX_EVENTS_HEARD || this.sample.size === MAX_REFUSALS) this.stop()
  }
}
