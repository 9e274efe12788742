import type { RuleSet, WritableRuleSource } from '@spillway/core'
import type { Destination } from '../api-types'

/** The rules that an edit starts from. */
export interface PresentRules extends RuleSet {
  /** Set if only instances hold them. */
  readonly unrecorded?: boolean
}

/** Where an app's rules are kept, and so where edits go. */
export interface RuleHome {
  readonly destination: Destination
  readonly source: Omit<WritableRuleSource, 'watch' | 'read'> & { read(): Promise<PresentRules> }
}

/** The home of rules that instances follow for themselves. */
export function homeAt(source: WritableRuleSource): RuleHome {
  return { destination: { mode: 'source', name: source.name }, source }
}

/** The note of the revision that stands for what the first save replaced. */
export const FIRST_NOTE = 'Before the first edit'

/** How many saves a version counts, where it counts them: Redis and the dashboard do. */
export function countOf(version: string | undefined): number {
  return Number(/^\d+(?=-)/.exec(version ?? '') ?? 0)
}
