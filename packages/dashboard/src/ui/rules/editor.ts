import type { CheckedRules, RulesView } from '../../api-types'
import { call, withQuery } from '../api'

/** A rule as a form or the API has it. */
export type Fields = Readonly<Record<string, unknown>>

/** A checked change, with the version that it was made from. */
export interface Proposal {
  readonly base: Pick<RulesView, 'version' | 'yaml'>
  readonly next: CheckedRules
  readonly note: string
}

export type Draft = { readonly rules?: readonly unknown[]; readonly text?: string }

export const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other)

/** The rules of one app as they were last seen, and the ways to change them. */
export class Editor {
  constructor(
    private readonly app: string,
    readonly view: RulesView,
    private readonly refresh: () => void,
  ) {}

  async propose(draft: Draft, note: string, base: Proposal['base'] = this.view): Promise<Proposal> {
    return { base, note, next: await call<CheckedRules>('POST', withQuery('check', { app: this.app }), draft) }
  }

  async save(rules: readonly unknown[], note: string, replaces = this.view.version): Promise<void> {
    const body = { rules, replaces, note: note.slice(0, 200) || undefined }
    await call('PUT', withQuery('rules', { app: this.app }), body).finally(this.refresh)
  }
}
