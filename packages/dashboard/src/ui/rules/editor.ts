import type { Draft, ReviewView, RulesView } from '../../api-types'
import { ApiError, call, withQuery } from '../api'

export const MAX_NOTE_LENGTH = 200
const MAX_TRIES = 4
const RETRY_MS = 1_000
const UNKNOWN =
  'It is not known yet whether this was saved. It is safe to save again: that never makes the change twice.'

/** A rule as a form or the API has it. */
export type Fields = Readonly<Record<string, unknown>>

/** A change, with what it would do to the rules as they were when it was checked. */
export interface Proposal {
  readonly draft: Draft
  readonly note: string
  readonly review: ReviewView
}

/** The rules of one app as they were last seen, and the ways to change them. */
export class Editor {
  constructor(
    readonly app: string,
    readonly view: RulesView,
    private readonly onSaved: (version: string) => void,
  ) {}

  get canSave(): boolean {
    return this.view.readOnly === undefined
  }

  async propose(draft: Draft, note: string): Promise<Proposal> {
    const review = await call<ReviewView>('POST', withQuery('check', { app: this.app }), draft)
    return { draft, note: note.slice(0, MAX_NOTE_LENGTH), review }
  }

  /** With no answer, it sends the same again. The server knows a save that it has made, and says so. */
  async save({ draft, note, review }: Proposal): Promise<void> {
    const body = { ...draft, replaces: review.version, note: note || undefined }
    for (let tries = 1; ; tries++) {
      try {
        const { version } = await call<{ version: string }>('PUT', withQuery('rules', { app: this.app }), body)
        return this.onSaved(version)
      } catch (error) {
        const { status } = (error as ApiError).problem
        if (!(status === 0 || status === 504 || (tries > 1 && status >= 500))) throw error
        if (tries === MAX_TRIES) throw new ApiError({ status: 504, detail: UNKNOWN })
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS))
    }
  }
}
