/** Folds the items that share a key into one. */
export function mergeBy<T>(items: readonly T[], keyOf: (item: T) => unknown, merge: (one: T, other: T) => T): T[] {
  const groups = Map.groupBy(items, (item) => JSON.stringify(keyOf(item)))
  return Array.from(groups.values(), (same) => same.reduce(merge))
}
