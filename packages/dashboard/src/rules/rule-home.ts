import type { RuleSet, WritableRuleSource } from '@spillway/core'
import type { Destination } from '../api-types'

/** Where an app's rules are kept, and so where edits go. */
export interface RuleHome {
  readonly destination: Destination
  readonly source: Pick<WritableRuleSource, 'write' | 'history'> & {
    read(): Promise<RuleSet & { readonly unrecorded?: boolean }>
  }
}

/** The home of rules that instances follow for themselves. */
export function homeAt(source: WritableRuleSource): RuleHome {
  return { destination: { mode: 'source', name: source.name }, source }
}
