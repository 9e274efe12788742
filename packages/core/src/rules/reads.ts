import { type ActiveRule, selectorsOf } from './compile'

/** The parts of a request that some rules count by, such as `ip` and `body`. The value is false if only dry runs do. */
export type Reads = ReadonlyMap<string, boolean>

/** What some rules read of a request. */
export function readsOf(rules: readonly ActiveRule[]): Reads {
  const reads = new Map<string, boolean>()
  for (const rule of rules) {
    for (const source of selectorsOf(rule).flatMap(({ sources }) => sources))
      reads.set(source, reads.get(source) === true || !rule.dryRun)
  }
  return reads
}
