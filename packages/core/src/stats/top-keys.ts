/** Keys tracked at once. A key with more than 1/128 of the traffic is never lost. */
const CAPACITY = 256
const PERIOD_MS = 30_000
/** Once keys have been dropped, one in this many admitted calls of untracked keys starts to track its key. */
const SAMPLING = 16
/** Rules tracked at once. */
const MAX_RULES = 256
const COMPARE_EVERY_MS = 1_000

/** What one key was seen to do. The figures are never too high, and are exact in a period with few keys. */
export interface KeyCounts {
  readonly key: string
  admitted: number
  refused: number
  /** Under `fairBy`: the weight of its latest call. */
  weight: number
}

interface Tracked extends KeyCounts {
  /** Its calls, plus as many as it may have made while it was not tracked. */
  rank: number
}

/** The busiest keys of a stream, in bounded memory: Space-Saving, evicting half at a time to keep the cost constant. */
class TopKeys {
  /** The calls since the table last compared its rules. */
  calls = 0
  private current = new Map<string, Tracked>()
  private previous = new Map<string, Tracked>()
  private floor = 0
  /** A linear congruential sequence, so that sampling keeps step with no pattern in the traffic. */
  private random = 0
  private endsAt = -Infinity

  add(key: string, admitted: boolean, now: number, weight: number): void {
    if (now >= this.endsAt) this.startPeriod(now)
    let tracked = this.current.get(key)
    this.calls++
    if (!tracked) {
      // Tracking each of many quiet keys would cost more than deciding on it. A busy one is soon sampled.
      if (this.floor > 0 && admitted && !this.isSampled()) return
      if (this.current.size >= CAPACITY) this.dropLighterHalf()
      this.current.set(key, (tracked = { key, admitted: 0, refused: 0, weight, rank: this.floor }))
    }
    tracked.rank++
    tracked.weight = weight
    if (admitted) tracked.admitted++
    else tracked.refused++
  }

  /** The busiest keys of this period and the last. */
  top(count: number, now: number): KeyCounts[] {
    if (now >= this.endsAt) this.startPeriod(now)
    const sums = new Map<string, KeyCounts>()
    for (const { key, admitted, refused, weight } of [...this.previous.values(), ...this.current.values()]) {
      const sum = sums.get(key)
      sums.set(key, { key, weight, admitted: admitted + (sum?.admitted ?? 0), refused: refused + (sum?.refused ?? 0) })
    }
    return [...sums.values()].sort((a, b) => b.admitted + b.refused - a.admitted - a.refused).slice(0, count)
  }

  private isSampled(): boolean {
    this.random = (Math.imul(this.random, 1_664_525) + 1_013_904_223) | 0
    return (this.random >>> 16) % SAMPLING === 0
  }

  private startPeriod(now: number): void {
    this.previous = now < this.endsAt + PERIOD_MS ? this.current : new Map<string, Tracked>()
    this.current = new Map()
    this.floor = 0
    this.endsAt = (Math.floor(now / PERIOD_MS) + 1) * PERIOD_MS
  }

  private dropLighterHalf(): void {
    const all = [...this.current.values()]
    const ranks = new Float64Array(all.length)
    for (let i = 0; i < all.length; i++) ranks[i] = all[i]!.rank
    this.floor = ranks.sort()[CAPACITY / 2]!
    this.current = new Map()
    for (const tracked of all) if (tracked.rank > this.floor) this.current.set(tracked.key, tracked)
  }
}

/** The busiest keys of each rule. Past a number of rules, the quieter half make room, at most once a second. */
export class HotKeyTable {
  private readonly byRule = new Map<string, TopKeys>()
  private comparedAt = -Infinity

  add(ruleId: string, key: string, admitted: boolean, now: number, weight = 1): void {
    ;(this.byRule.get(ruleId) ?? this.open(ruleId, now))?.add(key, admitted, now, weight)
  }

  top(ruleId: string, count: number, now: number): KeyCounts[] {
    return this.byRule.get(ruleId)?.top(count, now) ?? []
  }

  keepOnly(ruleIds: ReadonlySet<string>): void {
    for (const id of this.byRule.keys()) if (!ruleIds.has(id)) this.byRule.delete(id)
  }

  private open(ruleId: string, now: number): TopKeys | undefined {
    const { byRule } = this
    if (byRule.size >= MAX_RULES) {
      if (now < this.comparedAt + COMPARE_EVERY_MS) return undefined
      this.comparedAt = now
      const busiestFirst = [...byRule].sort(([, one], [, other]) => other.calls - one.calls)
      for (const [id] of busiestFirst.slice(MAX_RULES / 2)) byRule.delete(id)
      for (const top of byRule.values()) top.calls = 0
    }
    return byRule.set(ruleId, new TopKeys()).get(ruleId)
  }
}
