import type { ActiveRule, Call, Scope, Slot, Step } from '@spillway/core'
import { ClientSample } from '../replay/client-sample'

/**
 * Finds the most that each client has had in a window of each rule. The engine does the counting, so a limit refuses a
 * client exactly if its peak is higher.
 */
export class PeakSlot implements Slot, Step<void> {
  readonly name = 'peaks'
  /** For each client: its peak under each rule, in the order of the rules. */
  readonly peaks = new ClientSample<number[]>(() => new Array<number>(this.places.size).fill(0))
  private places = new Map<ActiveRule, number>()

  load(rules: readonly ActiveRule[]): void {
    this.places = new Map(rules.map((rule, place) => [rule, place]))
  }

  attach({ rules }: Scope): Step | undefined {
    return rules.length > 0 ? this : undefined
  }

  start({ charges }: Call): void {
    for (const { rule, key, limit, remaining } of charges) {
      const peaks = this.peaks.get(key)
      const place = this.places.get(rule)!
      if (peaks) peaks[place] = Math.max(peaks[place]!, limit - remaining)
    }
  }
}
