import type { Rule } from '../../rules/rule'

/** Rules that no match key pairs are compared pairwise, up to this many pairs. */
const MAX_COMPARISONS = 10_000

/** A value as text that is the same whatever the order of its fields. */
export function fingerprint(value: unknown): string {
  return JSON.stringify(value, (_key, inner: unknown) =>
    typeof inner === 'object' && inner !== null && !Array.isArray(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([one], [other]) => (one < other ? -1 : 1)))
      : inner,
  )
}

/** Whether two values would be stored as the same data. */
export function isSame(one: unknown, other: unknown): boolean {
  return fingerprint(one) === fingerprint(other)
}

/** Ways to tell that a new rule is an old one edited, surest first. */
const RULE_MATCH_KEYS: readonly ((rule: Rule) => unknown)[] = [
  (rule: Rule): unknown => rule,
  (rule: Rule): unknown => rule.name,
  (rule: Rule): unknown => ({ ...rule, name: undefined, dryRun: undefined, limit: undefined }),
  (rule: Rule): unknown => ({ ...rule, resource: undefined }),
  (rule: Rule): unknown => [rule.kind, 'resource' in rule && rule.resource],
]

/** For each new item, the index of the old one that it comes from, if any. No old item is given twice. */
export function pairUp<T>(
  before: readonly T[],
  after: readonly T[],
  matchKeys: readonly ((item: T) => unknown)[],
): (number | undefined)[] {
  const origins: (number | undefined)[] = after.map(() => undefined)
  const free = new Set(before.keys())
  for (const matchKey of matchKeys) {
    const candidates = new Map<string, number[]>()
    for (const i of [...free].reverse()) {
      const value = matchKey(before[i]!)
      if (value === undefined) continue
      const key = fingerprint(value)
      if (!candidates.get(key)?.push(i)) candidates.set(key, [i])
    }
    for (const [i, item] of after.entries()) {
      const origin = (origins[i] ??= candidates.get(fingerprint(matchKey(item)))?.pop())
      if (origin !== undefined) free.delete(origin)
    }
  }
  return origins
}

/** The share of two rules' fields in which they agree. */
function similarity(one: Rule, other: Rule): number {
  if (one.kind !== other.kind || (one.name !== undefined && other.name !== undefined)) return 0
  const names = [...new Set([...Object.keys(one), ...Object.keys(other)])] as (keyof Rule)[]
  return names.filter((name) => isSame(one[name], other[name])).length / names.length
}

/** For each new rule, the index of the old one that it is an edit of, if any. */
export function pairRules(before: readonly Rule[], after: readonly Rule[]): (number | undefined)[] {
  const origins = pairUp(before, after, RULE_MATCH_KEYS)
  const free = new Set(before.keys()).difference(new Set(origins))
  const unpaired = [...origins.keys()].filter((i) => origins[i] === undefined)
  if (free.size * unpaired.length > MAX_COMPARISONS) return origins
  for (const i of unpaired) {
    const [best] = Array.from(free, (origin) => ({ origin, score: similarity(before[origin]!, after[i]!) })).sort(
      (one, other) => other.score - one.score,
    )
    // Where one rule has taken the place of another, and no more has changed, little similarity is needed.
    const isOnlyChange = unpaired.length === 1 && before.length === after.length && best?.origin === i
    if (best && (best.score >= 0.5 || (isOnlyChange && best.score > 0))) free.delete((origins[i] = best.origin))
  }
  return origins
}
