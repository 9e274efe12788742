import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { useDraft } from '../drafts'
import { submitting, useAction } from '../hooks'
import { ProblemNotice } from '../parts/notice'
import { Panel } from '../parts/panel'
import type { Editor, Proposal } from './editor'
import { Review } from './review'

const SENTINEL_EXAMPLE = `{
  "flow": [{ "resource": "GET:/users/{id}", "count": 100 }],
  "degrade": [{ "resource": "payments", "grade": 1, "count": 0.5, "timeWindow": 30 }]
}`

export function ImportView({ editor, onSaved }: { editor: Editor; onSaved: () => void }): VNode {
  const [text = '', setDraft] = useDraft<string>(editor.app, 'import')
  const setText = (typed: string): void => setDraft(typed || undefined)
  const [proposal, setProposal] = useState<Proposal | undefined>(undefined)
  const action = useAction()
  const review = (): void => action.run(async () => setProposal(await editor.propose({ import: text }, 'Import rules')))
  const saved = (): void => {
    setText('')
    onSaved()
  }
  return (
    <Panel
      title="Import"
      hint="Sentinel's JSON, or a Spillway rule file. A rule that is here already is updated, and the others are added."
    >
      <form class="padded stack" onSubmit={submitting(review)}>
        <textarea
          aria-label="Rules to import"
          rows={14}
          wrap="off"
          spellcheck={false}
          required
          placeholder={SENTINEL_EXAMPLE}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <ProblemNotice problem={action.problem} />
        <div class="row spread">
          <input
            type="file"
            aria-label="File to import"
            accept=".json,.yaml,.yml"
            onChange={(event) => void event.currentTarget.files?.[0]?.text().then(setText)}
          />
          <button class="primary" disabled={!editor.canSave}>
            Review
          </button>
        </div>
      </form>
      {proposal && <Review editor={editor} proposal={proposal} onBack={() => setProposal(undefined)} onSaved={saved} />}
    </Panel>
  )
}
