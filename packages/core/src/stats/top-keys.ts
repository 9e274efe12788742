/** Keys tracked at once. A key with more than 1/128 of the traffic is never lost. */
const CAPACITY = 256
const PERIOD_MS = 30_000

/** What one key was seen to do. The figures are never too high, and are exact for a key that was never dropped. */
export interface KeyCounts {
  readonly key: string
  admitted: number
  refused: number
}

interface Tracked extends KeyCounts {
  /** Its calls, plus as many as it may have made while it was not tracked. */
  weight: number
}

/** The busiest keys of a stream, in bounded memory: Space-Saving, evicting half at a time to keep the cost constant. */
export class TopKeys {
  private current = new Map<string, Tracked>()
  private previous = new Map<string, Tracked>()
  private floor = 0
  private endsAt = -Infinity

  add(key: string, admitted: boolean, now: number): void {
    if (now >= this.endsAt) this.startPeriod(now)
    let tracked = this.current.get(key)
    if (!tracked) {
      if (this.current.size >= CAPACITY) this.dropLighterHalf()
      this.current.set(key, (tracked = { key, admitted: 0, refused: 0, weight: this.floor }))
    }
    tracked.weight++
    if (admitted) tracked.admitted++
    else tracked.refused++
  }

  /** The busiest keys of this period and the last. */
  top(count: number, now: number): KeyCounts[] {
    if (now >= this.endsAt) this.startPeriod(now)
    const sums = new Map<string, KeyCounts>()
    for (const { key, admitted, refused } of [...this.previous.values(), ...this.current.values()]) {
      const sum = sums.get(key)
      sums.set(key, { key, admitted: admitted + (sum?.admitted ?? 0), refused: refused + (sum?.refused ?? 0) })
    }
    return [...sums.values()].sort((a, b) => b.admitted + b.refused - a.admitted - a.refused).slice(0, count)
  }

  private startPeriod(now: number): void {
    this.previous = now < this.endsAt + PERIOD_MS ? this.current : new Map<string, Tracked>()
    this.current = new Map()
    this.floor = 0
    this.endsAt = (Math.floor(now / PERIOD_MS) + 1) * PERIOD_MS
  }

  private dropLighterHalf(): void {
    const all = [...this.current.values()]
    const weights = new Float64Array(all.length)
    for (let i = 0; i < all.length; i++) weights[i] = all[i]!.weight
    this.floor = weights.sort()[CAPACITY / 2]!
    this.current = new Map()
    for (const tracked of all) if (tracked.weight > this.floor) this.current.set(tracked.key, tracked)
  }
}
