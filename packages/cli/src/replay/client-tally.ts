import { detach } from '@spillway/core/internal'
import { ClientSample } from './client-sample'
import type { ClientCount } from './report'

const MAX_COUNTED = 100_000
const TOP_CLIENTS = 10

/** Counts refusals by client. Past a bound it forgets those with the fewest, so a count may be low, and is never high. */
export class ClientTally {
  total = 0
  private readonly counts = new Map<string, { refused: number }>()
  private readonly distinct = new ClientSample(() => true)

  get clients(): number {
    return this.distinct.clients
  }

  get isApproximate(): boolean {
    return this.distinct.weight > 1
  }

  add(key: string): void {
    this.total++
    const known = this.counts.get(key)
    if (known) return void known.refused++
    if (this.counts.size >= MAX_COUNTED)
      for (const { key } of this.ranked().slice(MAX_COUNTED / 2)) this.counts.delete(key)
    this.counts.set(detach(key), { refused: 1 })
    this.distinct.get(key)
  }

  top(): ClientCount[] {
    return this.ranked().slice(0, TOP_CLIENTS)
  }

  private ranked(): ClientCount[] {
    return Array.from(this.counts, ([key, { refused }]) => ({ key, refused })).sort(
      (one, other) => other.refused - one.refused,
    )
  }
}
