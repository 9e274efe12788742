import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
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
  const [text, setText] = useState('')
  const [proposal, setProposal] = useState<Proposal | undefined>(undefined)
  const action = useAction()
  const review = (): void =>
    action.run(async () => setProposal(await editor.propose({ rules: editor.view.rules, text }, 'Import rules')))
  return (
    <Panel title="Import" hint="Sentinel's JSON, or a Spillway rule file. Its rules are added to those that are here.">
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
          <button class="primary">Review</button>
        </div>
      </form>
      {proposal && (
        <Review editor={editor} proposal={proposal} onBack={() => setProposal(undefined)} onSaved={onSaved} />
      )}
    </Panel>
  )
}
