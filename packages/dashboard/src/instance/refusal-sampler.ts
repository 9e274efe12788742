import type { BlockedEvent, Spillway } from '@spillway/core'
import { MAX_NAME_LENGTH, MAX_REFUSALS, type Refusal } from '../protocol'

const MAX_EVENTS = 200

/** Keeps a few distinct refusals between reports. In a flood it stops listening, so that refusing stays cheap. */
export class RefusalSampler {
  private readonly sample = new Map<string, Refusal>()
  private events = 0

  constructor(private readonly spillway: Spillway) {}

  /** Gives the sample so far, and starts another. */
  take(): Refusal[] {
    const refusals = [...this.sample.values()]
    this.stop()
    this.sample.clear()
    this.events = 0
    this.spillway.on('blocked', this.onBlocked)
    return refusals
  }

  stop(): void {
    this.spillway.off('blocked', this.onBlocked)
  }

  private readonly onBlocked = ({
    kind,
    rule,
    resource,
    route = resource,
    key,
    caller,
    dryRun,
  }: BlockedEvent): void => {
    const refusal = {
      kind,
      rule,
      resource: route.slice(0, MAX_NAME_LENGTH),
      key,
      caller: caller?.slice(0, MAX_NAME_LENGTH),
      dryRun,
    }
    this.sample.set(JSON.stringify(refusal), refusal)
    if (++this.events === MAX_EVENTS || this.sample.size === MAX_REFUSALS) this.stop()
  }
}
