import type { VNode } from 'preact'
import { useDraft } from '../drafts'
import { submitting } from '../hooks'
import { ProblemNotice } from '../parts/notice'
import { Panel } from '../parts/panel'
import type { Editor } from './editor'
import { useReview } from './review'

const SENTINEL_EXAMPLE = `{
  "flow": [{ "resource": "GET:/users/{id}", "count": 100 }],
  "degrade": [{ "resource": "payments", "grade": 1, "count": 0.5, "timeWindow": 30 }]
}`

export function ImportView({ editor, onSaved }: { editor: Editor; onSaved: () => void }): VNode {
  const [text = '', setDraft] = useDraft<string>(editor.app, 'import')
  const setText = (typed: string): void => setDraft(typed || undefined)
  const { propose, problem, dialog } = useReview(editor, () => {
    setText('')
    onSaved()
  })
  return (
    <Panel
      title="Import"
      hint="Sentinel's JSON, or a Spillway rule file. A rule that is here already is updated, and the others are added."
    >
      <form class="padded stack" onSubmit={submitting(() => propose({ import: text }, 'Import rules'))}>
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
        <ProblemNotice problem={problem} />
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
      {dialog}
    </Panel>
  )
}
