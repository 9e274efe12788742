import type { RuleSet, WritableRuleSource } from '@spillway/core'
import type { Destination } from '../api-types'

/** The rules that an edit starts from. */
export interface CurrentRules extends RuleSet {
  /** Set if only instances hold them. */
  readonly unrecorded?: boolean
}

/** Where an app's rules are kept, and so where edits go. */
export interface RuleStorage {
  readonly destination: Destination
  readonly source: Omit<WritableRuleSource, 'watch' | 'read'> & { read(): Promise<CurrentRules> }
}

/** The storage of rules that instances follow for themselves. */
export function sourceStorage(source: WritableRuleSource): RuleStorage {
  return { destination: { mode: 'source', name: source.name }, source }
}

/** The note of the revision that records what the first save replaced. */
export const FIRST_NOTE = 'Before the first edit'

/** How many saves a version counts, where it counts them: Redis and the dashboard do. */
export function countOf(version: string | undefined): number {
  return Number(/^\d+(?=-)/.exec(version ?? '') ?? 0)
}
